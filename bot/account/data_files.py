"""A user's data as files that Discord will take, however much of it there is."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from storage.database import Value

STEM = "oddeven-data"


@dataclass(frozen=True)
class DataFile:
    name: str
    data: bytes
    number: int
    is_last: bool


class DataWriter:
    """One JSON document, compressed as it is written: a user's id, and lists of rows."""

    def __init__(self, user_id: int, number: int = 1) -> None:
        self.number = number
        self._name = f"{STEM}-{number}"
        self._buffer = BytesIO()
        self._archive = ZipFile(self._buffer, "w", ZIP_DEFLATED)
        self._document = self._archive.open(f"{self._name}.json", "w")
        self._document.write(f'{{"user_id": "{user_id}"'.encode())
        self._section: str | None = None
        self._comma = ""

    @property
    def size(self) -> int:
        return self._buffer.tell()

    def add(self, section: str, rows: Iterable[Mapping[str, Value]]) -> None:
        text = []
        if section != self._section:
            text.append(f'{"]" if self._section else ""},\n"{section}": [')
            self._section, self._comma = section, ""
        for row in rows:
            text.append(f"{self._comma}\n {json.dumps(_ids_as_text(row), ensure_ascii=False)}")
            self._comma = ","
        self._document.write("".join(text).encode())

    def finish(self, *, is_last: bool, plain_up_to: int = 0) -> DataFile:
        self._document.write(b"]}\n" if self._section else b"}\n")
        self._document.close()
        (entry,) = self._archive.infolist()
        with self._archive:
            if self.number == 1 and is_last and entry.file_size <= plain_up_to:
                return DataFile(f"{STEM}.json", self._archive.read(entry), 1, is_last)
        return DataFile(f"{self._name}.zip", self._buffer.getvalue(), self.number, is_last)

    def __del__(self) -> None:
        # Left half written, the archive would complain of its open document.
        self._document.close()


def _ids_as_text(row: Mapping[str, Value]) -> dict[str, Value]:
    """Writes ids as strings, as Discord does, since JavaScript would round the numbers."""
    return {
        name: str(value) if value is not None and name.split("_")[-1] == "id" else value
        for name, value in row.items()
    }
