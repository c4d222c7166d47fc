"""A PNG writer for pictures whose pixels are palette indices.

Pillow's writer can't use the faster deflate.
"""

import struct

from PIL import Image

try:
    # Intel's deflate is three times as fast as zlib's, for a file a tenth larger.
    from isal import isal_zlib as zlib
except ModuleNotFoundError:  # it is built for x86-64 and 64-bit Arm only
    import zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_LEVEL = 1  # the fastest that both libraries compress at


def encode(image: Image.Image, colours: bytes) -> bytes:
    """The PNG file of `image`, with `colours` as its palette."""
    header = struct.pack(">IIBBBBB", *image.size, 8, 3, 0, 0, 0)  # 8 bits, indexed
    # Each row starts with a zero, for "no filter". Cropping beyond the left edge supplies it.
    stream = zlib.compress(image.crop((-1, 0, *image.size)).tobytes(), _LEVEL)
    chunks = ((b"IHDR", header), (b"PLTE", colours), (b"IDAT", stream), (b"IEND", b""))
    return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
