"""References to books that sound like scripture's, and that no canon has."""

import re
from collections.abc import Sequence

from ...scripture.canon import Canon
from ...scripture.references import Reference

_INVENTED = re.compile(
    r"\b(Hezekiah|Noah|Elijah|Elisha|David|Paul|Aaron|Gideon|Lazarus|Stephen|Nicodemus|Goliath"
    r"|(?:[3-9]|III|Third) (?:Samuel|Chronicles|Corinthians|Thessalonians|Timothy|Peter)) (\d{1,3}):(\d{1,3})\b"
    r"(?! ?[ap]\.?m\b)"
)


def with_invented(text: str, references: Sequence[Reference], canon: Canon) -> list[Reference]:
    """`references`, and those such as Hezekiah 3:16 or 3 Timothy 1:2, in order."""
    invented = [
        Reference(found.start(), found.end(), found[1], (), (".".join(found.groups()),))
        for found in _INVENTED.finditer(text)
        if all(other.end <= found.start() or found.end() <= other.start for other in references)
        and not canon.declared_book(found[1])
    ]
    return sorted([*references, *invented], key=lambda reference: reference.start)
