"""A PNG writer that compresses a picture in bands, so that an unchanged band can be used again.

Pillow's writer starts from the top every time, and holds the GIL while it works; zlib does not.
"""

import struct
from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

try:
    # Intel's deflate is three times as fast as zlib's, for a file a tenth larger.
    from isal import isal_zlib as zlib
except ModuleNotFoundError:  # it is built for x86-64 and 64-bit Arm only
    import zlib  # type: ignore[no-redef]

Tile = tuple[bytes, ...]
"""A rectangle of palette indices, as its rows from the top."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER = b"\x78\x01"
_LAST_BLOCK = b"\x03\x00"
_NO_FILTER = b"\x00"
_ADLER_BASE = 65521
_LEVEL = 2  # a fast one in both libraries


class Band(NamedTuple):
    """Whole rows of a picture, as deflate blocks that refer to nothing outside themselves."""

    width: int
    height: int
    blocks: bytes
    adler: int


def compress(tiles: Sequence[Tile]) -> Band:
    """The band that `tiles`, all of one height, make side by side."""
    height = len(tiles[0])
    rows = b"".join(chain.from_iterable(zip(repeat(_NO_FILTER, height), *tiles, strict=True)))
    deflater = zlib.compressobj(_LEVEL, wbits=-zlib.MAX_WBITS)
    # A sync flush ends on a byte boundary without ending the stream.
    blocks = deflater.compress(rows) + deflater.flush(zlib.Z_SYNC_FLUSH)
    return Band(len(rows) // height - 1, height, blocks, zlib.adler32(rows))


def encode(bands: Sequence[Band], colours: bytes) -> bytes:
    """The PNG file of `bands` from top to bottom, with `colours` as its palette."""
    height = sum(band.height for band in bands)
    header = struct.pack(">IIBBBBB", bands[0].width, height, 8, 3, 0, 0, 0)  # 8 bits, indexed
    blocks = (band.blocks for band in bands)
    stream = b"".join((_ZLIB_HEADER, *blocks, _LAST_BLOCK, _checksum(bands)))
    chunks = ((b"IHDR", header), (b"PLTE", colours), (b"IDAT", stream), (b"IEND", b""))
    return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks)


def _checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all the rows, from that of each band: zlib's adler32_combine."""
    low, high = 1, 0
    for band in bands:
        high += (band.adler >> 16) + (low - 1) * (band.width + 1) * band.height
        low += (band.adler & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER_BASE, low % _ADLER_BASE)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
