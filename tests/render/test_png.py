import io
import random
import zlib

from PIL import Image

from render import png


def test_an_image_decodes_as_it_was_with_true_checksums():
    rng = random.Random(2)
    colours, rows = rng.randbytes(3 * 256), [rng.randbytes(300) for _ in range(258)]

    file = png.encode(Image.frombytes("L", (300, 258), b"".join(rows)), colours)

    Image.open(io.BytesIO(file)).verify()
    picture = Image.open(io.BytesIO(file))
    assert (picture.size, picture.tobytes()) == ((300, 258), b"".join(rows))
    assert bytes(picture.getpalette()) == colours
    # Pillow stops at the last pixel; a browser reads on to the Adler-32, as zlib does.
    stream = file[file.index(b"IDAT") + 4 : -16]
    assert zlib.decompress(stream) == b"".join(b"\0" + row for row in rows)
