"""The translations: a gettext .po file for each language, compiled when it is first needed."""

import os
import re
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path

FOLDER = Path(__file__).parent


def sources() -> dict[str, Path]:
    """By language code."""
    return {path.stem: path for path in sorted(FOLDER.glob("*.po"))}


def own_name(source: Path) -> str:
    """The language's own name, from the file's header. CLDR's would cost 1 MB a language."""
    with source.open(encoding="utf-8") as file:
        named = re.search(r'"Language-Team: ([^<\\]+)', file.read(2000))
    return named[1].strip() if named else source.stem


def compiled_path(source: Path) -> Path:
    """Named by its source's contents, so that a stale one is never used."""
    return source.with_suffix(f".{zlib.crc32(source.read_bytes()):08x}.mo")


def compiled(source: Path) -> bytes:
    """The catalogue as a .mo file. A wheel ships these, and a writable clone caches them."""
    target = compiled_path(source)
    with suppress(FileNotFoundError):
        return target.read_bytes()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    made = BytesIO()
    write_mo(made, read_po(BytesIO(source.read_bytes())))
    with suppress(OSError):
        draft = target.with_suffix(f".{os.getpid()}.draft")
        draft.write_bytes(made.getvalue())
        draft.replace(target)
    return made.getvalue()
