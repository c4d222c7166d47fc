import io
import random
import zlib

from PIL import Image

from render import png


def test_bands_of_tiles_decode_as_one_picture_with_true_checksums():
    rng = random.Random(2)
    colours = rng.randbytes(3 * 256)
    layout = [
        [tuple(rng.randbytes(width) for _ in range(height)) for width in widths]
        for height, widths in ((1, (300,)), (250, (1, 200, 99)), (7, (150, 150)))
    ]
    rows = [b"".join(pieces) for band in layout for pieces in zip(*band, strict=True)]

    file = png.encode(layout, colours)

    Image.open(io.BytesIO(file)).verify()
    picture = Image.open(io.BytesIO(file))
    assert (picture.size, picture.tobytes()) == ((300, 258), b"".join(rows))
    assert bytes(picture.getpalette()) == colours
    # Pillow stops at the last pixel; a browser reads on to the Adler-32, as zlib does.
    stream = file[file.index(b"IDAT") + 4 : -16]
    assert zlib.decompress(stream) == b"".join(b"\0" + row for row in rows)
