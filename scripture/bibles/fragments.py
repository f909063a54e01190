"""Markup inside one verse's text, as SWORD modules and exported tables have it: OSIS, ThML, GBF or HTML.

A fragment need not be well formed, since an element may open in one verse and close in another.
"""

import html
import re

from .osis import BLOCKS, LEFT_OUT
from .spans import BREAK, NOTE, Span, plain, strongs_numbers, tidy

_TOKEN = re.compile(r"<S>(\d+)</S>|<(/?)([A-Za-z][\w:]*)((?:\s[^<>]*)?/?)>|\{(\(?[GH]\d+\)?)\}")
_ATTRIBUTE = re.compile(r"""\b(lemma|savlm|value|marker)=["']([^"']*)["']""")
_NUMBER_TAG = re.compile(r"W?([GH]\d+)")
_LEFT_OUT = LEFT_OUT | {"scripRef", "sup", "f", "h", "h1", "h2", "h3", "h4", "RF", "RX", "TS"}
_BREAKS = BLOCKS | {"br", "pb", "CM", "CL", "CI"}
_STYLES = re.compile(
    r"[ibuqwJet]|em|strong|span|font|small|hi|seg|transChange|divineName|foreign|milestone|name|sync|F[A-Za-z]|WT\w+"
)


def read_fragment(text: str, book: str, all_markup: bool = False) -> list[Span]:
    """Unless it is `all_markup`, whatever is not a known tag stays in the text: `x <y> z` may be what was meant."""
    if not all_markup and not (("<" in text or "{" in text) and any(map(_is_known, _TOKEN.finditer(text)))):
        return plain(text)
    pieces: list[Span] = []
    numbers: tuple[str, ...] = ()
    cursor, aside = 0, ""
    for token in _TOKEN.finditer(text):
        if not all_markup and not _is_known(token):
            continue
        if not aside and token.start() > cursor:
            pieces.append((html.unescape(text[cursor : token.start()]), numbers))
        cursor = token.end()
        bare, closes, tag, rest, braced = (part or "" for part in token.groups())
        if aside:  # GBF closes <RF> with <Rf>
            aside = "" if (closes and tag == aside) or (aside.isupper() and tag == aside.title()) else aside
        elif tag == "w":
            lemma = "" if closes or rest.endswith("/") else dict(_ATTRIBUTE.findall(rest)).get("lemma", "")
            numbers = strongs_numbers(lemma, book)
        elif tag in _LEFT_OUT and not closes and not rest.endswith("/"):
            aside = tag
            pieces.append(NOTE)
        elif tag in _BREAKS:
            pieces.append(BREAK)
        elif tag == "q":
            pieces.append((html.unescape(dict(_ATTRIBUTE.findall(rest)).get("marker", "")), ()))
        else:
            after = _NUMBER_TAG.fullmatch(tag)
            given = bare or braced or (after[1] if after else dict(_ATTRIBUTE.findall(rest)).get("value", ""))
            _tag_last_word(pieces, strongs_numbers(given, book))
    return tidy(pieces if aside else [*pieces, (html.unescape(text[cursor:]), numbers)])


def _is_known(token: re.Match[str]) -> bool:
    tag = token[3]
    return (
        not tag
        or tag in _LEFT_OUT
        or tag in _BREAKS
        or tag in ("Rf", "Rx", "Ts")
        or bool(_STYLES.fullmatch(tag) or _NUMBER_TAG.fullmatch(tag))
    )


def _tag_last_word(pieces: list[Span], numbers: tuple[str, ...]) -> None:
    """These formats put a number after its word."""
    while numbers and len(pieces) > 1 and pieces[-1][0].isspace():
        pieces.pop()
    if not numbers or not pieces or pieces[-1] == NOTE:
        return
    text, had = pieces.pop()
    before, space, word = ("", "", text) if had else text.rstrip().rpartition(" ")
    pieces += [(before + space, ()), (word, tuple(dict.fromkeys(had + numbers)))]
