"""A library's tagged translations: the concordance of a Strong's number or a word, and interlinear verses."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..indexer.disk import check_name
from ..indexer.strongs.lexicon import Definition, installed_lexicon, read_lexicon
from ..indexer.strongs.parallel import Parallel, in_parallel, source_words
from ..indexer.strongs.store import TagStore
from ..indexer.strongs.tags import WORD, bare, given_spans, strongs_number
from ..scripture.canon import Canon, label
from ..scripture.errors import InputError
from ..scripture.translations import Translation
from .home import Home
from .library import Library

_MOST_ENTRIES, _LEAST_SHARE, _MOST_VERSES = 8, 0.03, 200


@dataclass(frozen=True)
class Count:
    text: str
    count: int


@dataclass(frozen=True)
class ParallelVerse:
    id: str
    reference: str
    translations: tuple[Parallel, ...]


@dataclass(frozen=True)
class ConcordanceEntry:
    number: str
    lemma: str
    transliteration: str
    meaning: str
    """Without a lexicon, the lemma is the commonest source form, and the meaning the commonest renderings."""
    forms: tuple[Count, ...]
    renderings: dict[str, tuple[Count, ...]]
    """By translation."""
    total: int
    """How many verses there are in all."""
    verses: tuple[ParallelVerse, ...]


@dataclass(frozen=True)
class Concordance:
    query: str
    entries: tuple[ConcordanceEntry, ...]

    def to_json(self) -> dict[str, Any]:
        return _plain(asdict(self))


@dataclass(frozen=True)
class InterlinearWord:
    form: str
    number: str
    morphology: str
    gloss: str
    """The commonest rendering of its number."""
    renderings: dict[str, str]
    """How each translation renders it here."""


@dataclass(frozen=True)
class InterlinearVerse(ParallelVerse):
    words: tuple[InterlinearWord, ...]


@dataclass(frozen=True)
class Interlinear:
    verses: tuple[InterlinearVerse, ...]

    def to_json(self) -> dict[str, Any]:
        return _plain(asdict(self))


def tag_store(home: Home, library_name: str) -> TagStore:
    """It lies outside the library, so that it serves a starter or a cluster too, and outlasts a rebuild."""
    return TagStore(home.folder / "tags" / f"{check_name(library_name)}.sqlite")


def keep_tags(home: Home, library_name: str, translations: Iterable[Translation]) -> None:
    """Keeps the tags that these translations came with."""
    for translation in translations:
        if translation.spans and translation.shown:
            tagged = {verse: given_spans(spans) for verse, spans in translation.spans.items()}
            tag_store(home, library_name).keep(translation.name, tagged, {}, {})


def drop_tags(home: Home, library_name: str) -> None:
    tag_store(home, library_name).path.unlink(missing_ok=True)


def tagged_translations(library: Library) -> list[str]:
    return tag_store(library.home, library.manifest.name).translations()


def concordance(
    library: Library,
    query: str,
    top: int = 20,
    offset: int = 0,
    within: str | Sequence[str] = (),
    without: str | Sequence[str] = (),
    lexicon: Sequence[str | Path] = (),
) -> Concordance:
    """The entry of a number, or those of a word: a rendering, or Greek or Hebrew. Each lists `top` verses."""
    if top < 0 or offset < 0:
        raise InputError(f"Can't give {top} verses from number {offset} on. Neither may be below 0.")
    store = _tagged(library)
    number = strongs_number(query)
    definitions = _definitions(store, lexicon, number[:1] or "GH")
    filters = [[given] if isinstance(given, str) else given for given in (within, without)]
    books = library.store.profile.canon.select_books(*filters)
    numbers = [number] if number else _numbers_for(query.strip(), store, definitions)
    entries = [_entry(store, each, definitions.get(each), books, slice(offset, offset + top)) for each in numbers]
    entries = [entry for entry in entries if entry.total or (number and entry.meaning)]
    if not entries:
        where = f"the tagged translations ({', '.join(store.translations())}){' in those books' if books else ''}"
        raise InputError(f"Found no {query[:60]!r} in {where}. Give a number such as G26, or a word that they use.")
    return Concordance(query, tuple(entries))


def interlinear(library: Library, reference: str) -> Interlinear:
    """The source words of each verse, with what each tagged translation makes of them."""
    store = _tagged(library)
    ids = list(dict.fromkeys(verse.id for passage in library.show(reference) for verse in passage.verses))
    if len(ids) > _MOST_VERSES:
        raise InputError(f"{reference[:60]} has {len(ids):,} verses. Ask for a chapter at most.")
    stored = store.verses(ids)
    if not stored:
        raise InputError(f"No tagged translation has {reference[:60]}. {_how_to_tag(library)}")
    words = {verse: source_words(stored[verse]) for verse in ids if verse in stored}
    glosses = store.commonest_rendering({word.number for each in words.values() for word in each})
    formless = {word.number[:1] for each in words.values() for word in each if not word.form}
    definitions = _definitions(store, (), "".join(formless)) if formless else {}
    verses = []
    for verse, originals in words.items():
        texts = in_parallel(stored[verse])
        columns = (
            InterlinearWord(
                word.form or definitions.get(word.number, Definition()).lemma,
                word.number,
                word.morphology,
                glosses.get(word.number, ""),
                {text.name: text.rendering(place) for text in texts},
            )
            for place, word in enumerate(originals)
        )
        verses.append(InterlinearVerse(verse, label(verse), texts, tuple(columns)))
    return Interlinear(tuple(verses))


def _tagged(library: Library) -> TagStore:
    if not tagged_translations(library):
        raise InputError(f"The library {library.manifest.name!r} has no tagged translation. {_how_to_tag(library)}")
    return tag_store(library.home, library.manifest.name)


def _how_to_tag(library: Library) -> str:
    command = f"versewise tag {library.manifest.translations[0]} --source tr --library {library.manifest.name}"
    return f"Tag one with `{command}`, naming its file if it is your own. For the Old Testament, add `--source wlc`."


def _definitions(store: TagStore, named: Sequence[str | Path], letters: str) -> dict[str, Definition]:
    """A lexicon that is named comes first, then one that was kept with the tags, then an installed one."""
    definitions = store.lexicon()
    for name in named:
        definitions |= read_lexicon(name)
    return installed_lexicon("".join(set(letters) - {number[0] for number in definitions})) | definitions


def _numbers_for(word: str, store: TagStore, definitions: Mapping[str, Definition]) -> list[str]:
    if word.isdecimal():
        return [number for letter in "GH" if (number := strongs_number(letter + word))]
    counts = store.numbers_for(word) if WORD.search(word) else []
    common = [number for number, count in counts if count >= _LEAST_SHARE * counts[0][1]]
    spelled = bare(word)
    lemmas = [
        n for n, entry in definitions.items() if word and spelled in (bare(entry.lemma), bare(entry.transliteration))
    ]
    return list(dict.fromkeys([*common, *lemmas]))[:_MOST_ENTRIES]


def _entry(
    store: TagStore, number: str, definition: Definition | None, books: Sequence[str] | None, page: slice
) -> ConcordanceEntry:
    uses = [use for use in store.uses(number) if books is None or use.verse.partition(".")[0] in books]
    by_name = {name: [use for use in uses if use.translation == name] for name in store.translations()}
    renderings = {name: _counted(use.rendering for use in own) for name, own in by_name.items() if own}
    forms = max((_counted(use.form for use in own) for own in by_name.values()), key=lambda c: sum(n.count for n in c))
    ids = Canon.of(use.verse for use in uses).ids
    stored = store.verses(ids[page])
    known, commonest = definition or Definition(), _counted(use.rendering for use in uses)[:3]
    return ConcordanceEntry(
        number,
        known.lemma or (forms[0].text if forms else ""),
        known.transliteration,
        known.meaning or ", ".join(each.text for each in commonest),
        forms,
        renderings,
        len(ids),
        tuple(ParallelVerse(verse, label(verse), in_parallel(stored[verse])) for verse in ids[page] if verse in stored),
    )


def _counted(texts: Iterable[str]) -> tuple[Count, ...]:
    """`Love` counts with `love`, under the commoner spelling."""
    counts, spellings = Counter[str](), {}
    for text, count in Counter(filter(None, texts)).most_common():
        counts[spellings.setdefault(bare(text), text)] += count
    return tuple(Count(*pair) for pair in counts.most_common())


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value
