"""What the taggers read from a morphology code, be it Robinson's (`V-2AAI-3S`) or the OSHB's (`HC/Vqw3ms`)."""

import re
from functools import cache

_HEBREW = re.compile(r"[HA](?:[A-Z][a-z0-9]*/)*[A-Z][a-z0-9]*")
_GREEK_PARTS = {"N": "noun", "V": "verb", "A": "adjective", "T": "article", "PREP": "preposition", "ADV": "adverb"}
_GREEK_PARTS |= dict.fromkeys(("CONJ", "COND"), "conjunction") | dict.fromkeys("PRCDKIXQFS", "pronoun")
_HEBREW_PARTS = {"N": "noun", "V": "verb", "A": "adjective", "P": "pronoun", "R": "preposition", "D": "adverb"}
_HEBREW_PARTS |= {"C": "conjunction"}


def _segments(code: str) -> tuple[str, str, str]:
    """A Hebrew word's prefixes, stem and suffixes."""
    parts = code[1:].split("/")
    stem = max((place for place, part in enumerate(parts) if part[0] != "S"), default=0)
    return "/".join(parts[:stem]), parts[stem], "/".join(parts[stem + 1 :])


@cache
def part_of_speech(code: str) -> str:
    if _HEBREW.fullmatch(code):
        return _HEBREW_PARTS.get(_segments(code)[1][0], "particle")
    return _GREEK_PARTS.get(code.partition("-")[0], "particle") if code else ""


def lead(code: str) -> str:
    """What a translation renders with a preposition, conjunction or auxiliary: case, tense and mood, or prefixes."""
    if _HEBREW.fullmatch(code):
        prefixes, stem, _ = _segments(code)
        return f"{prefixes}/{stem[0]}{stem[2:3] if stem[0] == 'V' else ''}"
    part, *rest = code.split("-")
    if not rest:
        return part
    return part + (rest[0].lstrip("2") if part == "V" else rest[0].lstrip("123")[:1])


def person(code: str) -> str:
    """What a translation renders with a pronoun: a verb's person and number, or a suffix."""
    if _HEBREW.fullmatch(code):
        _, stem, suffixes = _segments(code)
        return f"{stem[3:] if stem[0] == 'V' else stem[0] + stem[-1]}/{suffixes}"
    part, *rest = code.split("-")
    return part + "".join(rest[1:2] if part == "V" else rest[:1])
