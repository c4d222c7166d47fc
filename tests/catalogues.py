"""The catalogue's template, extracted from the source.

After a change to anything that a player reads, this renews messages.pot and every .po file, in
which the tests then name what is left to translate:

    python -m tests.catalogues
"""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from render import catalogues

ROOT = Path(__file__).parents[1]
TEMPLATE = catalogues.FOLDER / "messages.pot"
KEYWORDS = {
    "say": (1,),
    "say_as": ((1, "c"), 2),
    "plural": (1, 2),
    "Phrase": (1,),
    "Plural": (1, 2),
    "locale_str": (1,),
}


def source_files():
    return [
        path for top in ("oddeven", "render", "bot") for path in sorted((ROOT / top).rglob("*.py"))
    ]


def extract():
    template = Catalog(project="Oddeven", header_comment="# Oddeven's messages.", charset="utf-8")
    for path in source_files():
        found = extract_from_file(
            "python", path, KEYWORDS, ("Translators:",), strip_comment_tags=True
        )
        for _, text, comments, context in found:
            place = path.relative_to(ROOT).as_posix(), None
            template.add(text, locations=[place], auto_comments=comments, context=context)
    return template


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(path, catalogue):
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True)


if __name__ == "__main__":
    template = extract()
    write(TEMPLATE, template)
    for source in catalogues.sources().values():
        catalogue = read(source)
        catalogue.update(template, update_creation_date=False)
        write(source, catalogue)
