"""Takes references out of a text."""

import re
from collections.abc import Iterable

from .reference import Reference

_BARE_NUMBERS = re.compile(r"\b\d{1,3}:\d{1,3}[a-c]?(?:\s*[-–,:]\s*\d{1,3}[a-c]?)*\b")
_SIGNPOSTS = r"see|also|cf|cp|compare|and|or|e\.g|emphasis|italics|added|verses?|vv?"
_VERSIONS = r"[a-z]{2,3}[vb]|nlt"
_EMPTIED_BRACKETS = re.compile(rf"\((?:[^\w()]|\d|(?:{_SIGNPOSTS}|comp|{_VERSIONS})\b)*\)", re.I)
# The drafts protocol is defined with this narrower rule, so it must stay as it is.
_LEFT_BY_CITATIONS = re.compile(rf"\((?:[\W\d]|{_SIGNPOSTS})*\)", re.I)


def strip_references(text: str, references: Iterable[Reference]) -> str:
    """`text` on one line, without the references found in it and the brackets that they leave empty."""
    pieces, cursor = [], 0
    for reference in references:
        pieces.append(text[cursor : reference.start])
        cursor = reference.end
    rest = _BARE_NUMBERS.sub(" ", " ".join([*pieces, text[cursor:]]))
    return " ".join(_EMPTIED_BRACKETS.sub(" ", rest).split())


def remove_printed(text: str, printed: Iterable[str]) -> str:
    """`text` on one line, without references that are known by how they are printed."""
    for reference in sorted(set(filter(None, printed)), key=lambda reference: (-len(reference), reference)):
        if reference in text:
            text = re.sub(rf"(?<!\w){re.escape(reference)}(?!\w)", " ", text)
    return " ".join(_LEFT_BY_CITATIONS.sub(" ", text).split())
