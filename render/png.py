"""A PNG writer for pictures that are already rows of palette indices.

Pillow's writer would need them copied into an image, and can't use the faster deflate.
"""

import struct
from collections.abc import Sequence
from itertools import chain, repeat

try:
    # Intel's deflate is three times as fast as zlib's, for a file a tenth larger.
    from isal import isal_zlib as zlib
except ModuleNotFoundError:  # it is built for x86-64 and 64-bit Arm only
    import zlib  # type: ignore[no-redef]

Tile = tuple[bytes, ...]
"""A rectangle of palette indices, as its rows from the top."""

Band = tuple[Tile, ...]
"""Tiles of one height, from the left."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_NO_FILTER = b"\x00"
_LEVEL = 1  # the fastest that both libraries compress at


def encode(bands: Sequence[Band], colours: bytes) -> bytes:
    """The PNG file of `bands` from top to bottom, with `colours` as its palette."""
    width, height = sum(len(tile[0]) for tile in bands[0]), sum(len(band[0]) for band in bands)
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)  # 8 bits, indexed
    # A band at a time, because the whole picture's rows would not stay in the processor's cache.
    deflater = zlib.compressobj(_LEVEL)
    stream = b"".join([deflater.compress(_rows(band)) for band in bands]) + deflater.flush()
    chunks = ((b"IHDR", header), (b"PLTE", colours), (b"IDAT", stream), (b"IEND", b""))
    return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks)


def _rows(band: Band) -> bytes:
    return b"".join(chain.from_iterable(zip(repeat(_NO_FILTER, len(band[0])), *band, strict=True)))


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
