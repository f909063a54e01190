"""Reads Maurice Robinson's parsed Textus Receptus: a .UTR file for each book, in Latin letters."""

import re
from pathlib import Path

from ...scripture.books import BOOKS
from ...scripture.errors import InputError
from ...scripture.files import read_text
from .tags import SourceWord

_NAMES = "MT MR LU JOH AC RO 1CO 2CO GA EPH PHP COL 1TH 2TH 1TI 2TI TIT PHM HEB JAS 1PE 2PE 1JO 2JO 3JO JUDE RE"
FILE_NAMES = dict(zip((b.id for b in BOOKS.values() if b.volume == "New Testament"), _NAMES.split(), strict=True))
_GREEK = str.maketrans("abgdezhqiklmnxoprsvtufcyw", "αβγδεζηθικλμνξοπρσςτυφχψω")
_VERSE = re.compile(r"^[ \t]*(\d{1,3}):(\d{1,3})\s", re.M)
# `| Stephanus's reading | Scrivener's |`. Scrivener's is the text behind the KJV.
_VARIANT = re.compile(r"\|[^|]*\|([^|]*)\|")
# A verb's number is followed by a code for its tense.
_WORD = re.compile(r"([a-z]+)\]?\s+(?:0\s+)*(\d{1,4})[\d\s]*\{([^{}]*)\}")


def read_robinson(path: Path) -> dict[str, list[SourceWord]]:
    book = next((book for book, name in FILE_NAMES.items() if name == path.stem.upper()), None)
    if not book:
        raise InputError(f"Can't tell the book of {path}. Keep Robinson's names for the files, such as MT.UTR.")
    _, *parts = _VERSE.split(read_text(path))
    return {
        f"{book}.{int(chapter)}.{int(verse)}": [
            SourceWord(form.translate(_GREEK), f"G{number}" if int(number) else "", code)
            for form, number, code in _WORD.findall(_VARIANT.sub(r" \1 ", text))
        ]
        for chapter, verse, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    }
