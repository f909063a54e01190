"""The words of a text as a quotation is compared: without case, punctuation, contractions or old spellings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...indexer.words import modern_words

# Unlike the indexer's, a word here keeps its soft hyphens and loose accents, since it is found before it is folded.
WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u00ad\u200b-\u200d]|['’ʼ`](?=[^\W\d_]))*")

NEGATIONS = frozenset({"not", "no", "never", "nor", "neither", "none", "nothing", "without", "lest", "unless"})

_APOSTROPHES = str.maketrans("’ʼ`", "'''")
_WHOLE = {
    "cannot": ("can", "not"),
    "can't": ("can", "not"),
    "won't": ("will", "not"),
    "shan't": ("shall", "not"),
    "let's": ("let", "us"),
    "art": ("are",),
    "oh": ("o",),
} | {f"{word}'s": (word, "is") for word in ("it", "he", "she", "that", "there", "what", "who", "here")}
_ENDINGS = {"n't": "not", "'ll": "will", "'m": "am", "'re": "are", "'ve": "have", "'d": "would"}


@lru_cache(maxsize=1 << 16)
def forms_of(word: str) -> tuple[str, ...]:
    """`Loveth` is `loves`, and `don’t` is `do not`."""
    plain = word.casefold().translate(_APOSTROPHES)
    if plain in _WHOLE:
        return _WHOLE[plain]
    for ending, form in _ENDINGS.items():
        if plain.endswith(ending):
            return (*modern_words(plain.removesuffix(ending)), form)
    return tuple(modern_words(plain))


@lru_cache(maxsize=1 << 16)
def is_old(word: str) -> bool:
    """Whether today's English has another word for it: `thou`, `loveth`, `unto`. British spelling is not old."""
    plain = word.casefold()
    if not (plain.isascii() and plain.isalpha()) or plain in ("brethren", "cannot", "oh", "yahweh", "yah"):
        return False
    return forms_of(word) not in ((plain,), (plain.replace("our", "or"),))


@dataclass(frozen=True, slots=True)
class Word:
    form: str
    spelled: str
    start: int
    end: int

    @property
    def is_old(self) -> bool:
        return is_old(self.spelled)


def read_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    found = WORD.finditer(text, start, len(text) if end is None else end)
    return [Word(form, word[0], word.start(), word.end()) for word in found for form in forms_of(word[0])]


def spelled_out(words: Sequence[Word], text: str) -> str:
    """The part of `text` that `words` cover, on one line."""
    return " ".join(text[words[0].start : words[-1].end].split()) if words else ""
