"""Quotations for `check` to judge: right ones, and ones with a planted fault. Verses are split by their ids."""

import random
import re
from collections.abc import Callable, Mapping, Sequence

from versewise.scripture.canon import Canon, label

FRAMES = (
    "As it is written, “{words}” ({reference}).",
    'We often forget this. "{words}" ({reference}) That is worth a second reading.',
    "In {reference} we read: “{words}” Think about that this week.",
    '{reference} says, "{words}"',
    "“{words}” — {reference}",
    "> {words}\n\n({reference})",
    "The text puts it plainly: “{words}”[^1]\n\n[^1]: {reference}.",
)
_WORD = re.compile(r"[A-Za-z’']+")
_SMALL = ("the", "a", "and", "but", "in", "on", "of", "to", "for", "with", "his", "my", "your", "our", "all", "that")
_VERBS = r"\b(?:shall|will|is|are|was|were|have|has|hath|had|do|did|may|should|shalt)\b(?! not)"


def excerpt(text: str, chance: random.Random) -> str:
    """The whole verse, or half the time some of its clauses, of eight words or more."""
    clauses = re.split(r"(?<=[,;:.?!]) ", text)
    first = chance.randrange(len(clauses))
    part = " ".join(clauses[first : chance.randint(first + 1, len(clauses))]).rstrip(",;:")
    return part if chance.random() < 0.5 and len(part.split()) >= 8 else text


def framed(words: str, passage: str, chance: random.Random) -> str:
    return chance.choice(FRAMES).format(words=words, reference=label(passage))


def wrong_references(canon: Canon, chance: random.Random) -> dict[str, Callable[[int], int | None]]:
    """Each gives the row to cite in a row's place."""

    def like(row: int, differing: int) -> int | None:
        parts = canon.ids[row].split(".")
        options = canon.books if differing == 0 else [str(int(parts[1]) + step) for step in (-2, -1, 1, 2)]
        ids = [".".join([*parts[:differing], option, *parts[differing + 1 :]]) for option in options]
        rows = [canon.row[verse] for verse in ids if canon.row.get(verse, row) != row]
        return chance.choice(rows) if rows else None

    return {
        "neighbouring verse": lambda row: min(len(canon) - 1, max(0, row + chance.choice((-1, 1)))),
        "other chapter": lambda row: like(row, 1),
        "other book": lambda row: like(row, 0),
    }


def changed_words(stock: Sequence[str], chance: random.Random) -> Mapping[str, Callable[[str], str]]:
    """Each changes a text, unless it lacks what that needs. New words are drawn from `stock`."""

    def edit(text: str, wanted: Callable[[str], bool], new: Callable[[str], str], inner: bool = False) -> str:
        words = list(_WORD.finditer(text))
        fit = [word for word in (words[1:-1] if inner else words) if wanted(word[0])]
        if not fit:
            return text
        word = chance.choice(fit)
        return " ".join(f"{text[: word.start()]}{new(word[0])}{text[word.end() :]}".split())

    def swap(text: str) -> str:
        return edit(text, lambda word: len(word) > 3, lambda _: chance.choice(stock))

    def negate(text: str) -> str:
        return text.replace(" not ", " ", 1) if " not " in text else re.sub(_VERBS, r"\g<0> not", text, count=1)

    return {
        "word swapped": swap,
        "two words swapped": lambda text: swap(swap(text)),
        "word dropped": lambda text: edit(text, lambda word: len(word) > 3, lambda _: "", inner=True),
        "phrase dropped": lambda text: re.sub(
            rf"^((?:\S+ ){{{chance.randint(3, 6)}}})(?:\S+ ){{3,5}}(?=\S+ \S+ )", r"\1", text
        ),
        "word added": lambda text: edit(text, bool, lambda word: f"{word} {chance.choice(stock)}", inner=True),
        "negation": negate,
        "small word swapped": lambda text: edit(
            text, _SMALL.__contains__, lambda word: chance.choice([small for small in _SMALL if small != word])
        ),
        "words transposed": lambda text: re.sub(r"(?<= )([a-z]{3,}) ([a-z]{4,})(?= )", r"\2 \1", text, count=1),
    }
