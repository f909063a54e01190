"""Numbers in Roman numerals and in English words."""

import re

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_RANKS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {word: n for n, word in enumerate(f"{_UNITS} eighteen nineteen".split(), 1)}
_CARDINALS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_ORDINALS = {word: n for n, word in enumerate(_RANKS.split(), 1)}
_ORDINALS |= {f"{re.sub('y$', 'ie', word)}th": n for word, n in _CARDINALS.items() if n > 14}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_WELL_FORMED = re.compile(r"c?(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")

# Each branch starts with a digit or a space, so that the search passes over letters at full speed.
ANCHOR = re.compile(
    r"[\d\s](?:(?<=\d)\d*|(?=[ivxlcIVXLCsSpPaA])(?:(?P<roman>[ivxlc]{1,8}|[IVXLC]{2,8})\b(?![.,:]?\s?\d|[’'])"
    r"|(?P<word>[Cc]hapter|[Ss]ection|[Pp]salm|[Aa]rticle)\b(?!\s\d)))"
)
"""Where a reference may have its first number: digits, a Roman numeral, or a word that a number goes with."""

_LEAD = rf"(?:(?:one |a )?hundred (?:and )?)?(?:(?:{_TENS.replace(' ', '|')})[- ])?"
CARDINAL = rf"{_LEAD}(?:{'|'.join(_CARDINALS)})\b"
ORDINAL = rf"(?:\d{{1,3}}(?:st|nd|rd|th)|{_LEAD}(?:{'|'.join(_ORDINALS)}))\b"


def spelled_value(number: str) -> int:
    """`23`, `23rd`, `twenty-three` or `twenty-third`."""
    if digits := re.match(r"\d+", number):
        return int(digits[0])
    _, hundred, rest = number.lower().rpartition("hundred")
    return 100 * bool(hundred) + sum(_CARDINALS.get(word) or _ORDINALS.get(word, 0) for word in re.split("[- ]", rest))


def roman_value(numeral: str) -> int:
    """0 for a word that only has a numeral's letters: "ill", "civil"."""
    if not ((numeral.islower() or numeral.isupper()) and _WELL_FORMED.fullmatch(numeral.lower())):
        return 0
    values = [_ROMAN[letter] for letter in numeral.lower()]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
