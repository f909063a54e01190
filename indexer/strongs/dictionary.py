"""The dictionary method of Dörpinghaus and Düing (2021, algorithm 1).

Part of speech by part of speech, each source word takes the word of its verse whose lemma is nearest to one that
the dictionary lists for its number. The paper sets no bound on that distance and no rule for ties. Here a match
must be half alike, and ties go to the commoner rendering and then the nearer place.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from math import sqrt

from ...scripture.errors import InputError
from ...scripture.progress import Progress, tracked
from .lexicon import Definition
from .morphology import part_of_speech
from .renderings import Renderings
from .tags import WORD, Source, SourceWord, Span, Tag, Tagged, spans_of

NEEDS_EXTRA = "The paper's methods need more packages. Run: pip install '.[paper]'"
_ORDER = ("noun", "verb", "adjective", "adverb", "pronoun", "preposition", "conjunction", "particle", "article", "")
_PENN = {"NN": "noun", "VB": "verb", "MD": "verb", "JJ": "adjective", "CD": "adjective", "RB": "adverb"}
_PENN |= {"PR": "pronoun", "WP": "pronoun", "IN": "preposition", "TO": "preposition", "CC": "conjunction"}
_PENN |= {"DT": "article"}
_LANGUAGES = ("en", "de", "es", "fr")
_LEAST_LIKENESS, _MOST_ENTRIES = 0.5, 12


def levenshtein(first: str, second: str) -> float:
    """A likeness: 1 less the edit distance as a share of the longer word."""
    row = list(range(len(second) + 1))
    for done, letter in enumerate(first, 1):
        above, row = row, [done]
        for place, other in enumerate(second):
            row.append(min(above[place] + (letter != other), above[place + 1] + 1, row[-1] + 1))
    return 1 - row[-1] / max(len(first), len(second))


def cosine(first: str, second: str) -> float:
    """Of the words' sets of letter pairs."""
    return len(_pairs(first) & _pairs(second)) / sqrt(len(_pairs(first)) * len(_pairs(second)))


@cache
def _pairs(word: str) -> frozenset[tuple[str, str]]:
    return frozenset(zip(f" {word}", f"{word} ", strict=True))


DISTANCES = {"levenshtein": levenshtein, "cosine": cosine}


def tag_by_dictionary(
    texts: Mapping[str, str],
    source: Source,
    lessons: Sequence[Tagged],
    lexicon: Mapping[str, Definition],
    language: str | None,
    distance: str,
    progress: Progress,
) -> dict[str, list[Span]]:
    """The dictionary is gathered from `lessons`, or without them from the lexicon's renderings."""
    language, lemma = _lemmatizer(language, " ".join(list(texts.values())[:100]))
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number, rendering in _listed(lessons, lexicon):
        counts[number].update(map(lemma, WORD.findall(rendering)))
    if not counts:
        raise InputError("The dictionary method needs a dictionary. Add --learn with a tagged text, or --lexicon.")
    entries = {number: [word for word, _ in each.most_common(_MOST_ENTRIES)] for number, each in counts.items()}
    parts = _tagger(language, lemma, counts, source)
    likeness = cache(DISTANCES[distance])

    @cache
    def match(number: str, word: str) -> tuple[float, int]:
        if count := counts[number][word]:
            return 1.0, count
        # Words that share no pair of letters are not half alike, and most pairs of words share none.
        near = (entry for entry in entries.get(number, ()) if len(_pairs(entry) & _pairs(word)) > 1)
        return max((likeness(entry, word) for entry in near), default=0.0), 0

    tagged = {}
    for verse in tracked(texts, "Matching words", progress):
        words = WORD.findall(texts[verse])
        tagged[verse] = spans_of(texts[verse], _match(list(map(lemma, words)), parts(words), source[verse], match))
    return tagged


def _match(
    lemmas: list[str],
    parts: list[str],
    originals: Sequence[SourceWord],
    match: Callable[[str, str], tuple[float, int]],
) -> list[list[Tag]]:
    tags: list[list[Tag]] = [[] for _ in lemmas]
    wanted = [(part_of_speech(word.morphology), place, word.number) for place, word in enumerate(originals)]
    for part, place, number in sorted(wanted, key=lambda each: _ORDER.index(each[0])):
        free = [n for n in range(len(lemmas)) if not tags[n]]
        for pool in [n for n in free if parts[n] == part], free:
            ranked = ((*match(number, lemmas[n]), -abs(n / len(lemmas) - place / len(originals)), n) for n in pool)
            alike, *_, best = max(ranked, default=(0.0, 0))
            if alike > _LEAST_LIKENESS:
                tags[best].append(Tag(number, alike, place))
                break
    return tags


def _listed(lessons: Sequence[Tagged], lexicon: Mapping[str, Definition]) -> Iterator[tuple[str, str]]:
    for lesson in lessons:
        renderings = Renderings(lesson)
        spans = (span for spans in lesson.values() for span in spans)
        yield from ((number, renderings.of(span, number)) for span in spans for number in span.numbers)
    if not lessons:
        yield from ((number, entry.renderings or entry.meaning) for number, entry in lexicon.items())


def _lemmatizer(language: str | None, sample: str) -> tuple[str, Callable[[str], str]]:
    try:
        import simplemma
    except ImportError:
        raise InputError(NEEDS_EXTRA) from None
    known = (each for each in _LANGUAGES if simplemma.in_target_language(sample, each) > 0.8)
    code = language or next(known, "")
    if not code:
        return "", str.lower
    try:
        simplemma.lemmatize("a", code)
    except ValueError:
        raise InputError(f"There are no lemmas for the language {code!r}. Give a code such as en or de.") from None
    return code, cache(lambda word: simplemma.lemmatize(word, code).lower())


def _tagger(
    language: str, lemma: Callable[[str], str], counts: Mapping[str, Counter[str]], source: Source
) -> Callable[[list[str]], list[str]]:
    """TextBlob's tagger for English. Elsewhere a word has the part of speech of the number that it renders most."""
    if language == "en":
        try:
            from textblob.en import parser
        except ImportError:
            raise InputError(NEEDS_EXTRA) from None
        return lambda words: [_PENN.get(tag[:2], "particle") for _, tag in parser.find_tags(words)]
    codes = {word.number: word.morphology for words in source.values() for word in words}
    uses = sorted((count, word, number) for number, words in counts.items() for word, count in words.items())
    parts = {word: part_of_speech(codes[number]) for _, word, number in uses if number in codes}
    return lambda words: [parts.get(lemma(word), "") for word in words]
