"""Tags a translation with Strong's numbers, writes the result, and scores tags."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..indexer.strongs.crf import tag_by_crf
from ..indexer.strongs.dictionary import DISTANCES, tag_by_dictionary
from ..indexer.strongs.editions import read_sources
from ..indexer.strongs.lexicon import installed_lexicon, read_lexicon
from ..indexer.strongs.outputs import Output
from ..indexer.strongs.pairing import Pairing, named_books, pair, read_texts, testaments
from ..indexer.strongs.scoring import TagScores, score
from ..indexer.strongs.tagger import FEWEST_TAUGHT, Aligned, find_misnumbered, tag_by_alignment
from ..indexer.strongs.tags import WORD, Source, Span, Tagged, given_spans, text_of
from ..opensearch.settings import Connection
from ..scripture.bibles import read_bible
from ..scripture.errors import InputError, unknown
from ..scripture.progress import Progress, silent
from .home import Home
from .opening import library_name, open_library
from .starters import STARTERS
from .word_study import tag_store

TAG_METHODS = ("aligner", "dictionary", "crf")
_FEW_VERSES = 1000


@dataclass(frozen=True)
class Tagging:
    name: str
    verses: dict[str, list[Span]]
    """Every verse of the text. One that was left untagged is a single span."""
    not_in_source: tuple[str, ...]
    not_in_text: tuple[str, ...]
    """Verses of the source that the text lacks, in the books that it has."""
    misnumbered: tuple[str, ...]
    """Verses whose number means another verse in the source."""
    notes: tuple[str, ...]
    files: tuple[Path, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """The report, without the verses."""
        spans = [span for verse in self.verses.values() for span in verse]
        return {
            "name": self.name,
            "verses": len(self.verses),
            "tagged_verses": sum(any(span.numbers for span in verse) for verse in self.verses.values()),
            "tags": sum(len(span.numbers) for span in spans),
            "not_in_source": self.not_in_source,
            "not_in_text": self.not_in_text,
            "misnumbered": self.misnumbered,
            "notes": self.notes,
            "files": [str(file) for file in self.files],
        }


def tag_translation(
    text: str | Path,
    source: str | Path | Sequence[str | Path],
    learn: Sequence[str | Path] = (),
    *,
    method: str = "aligner",
    within: str | Sequence[str] = (),
    out: str | Path | None = None,
    format: str | None = None,
    library: str | None = None,
    lexicon: Sequence[str | Path] = (),
    min_confidence: float = 0.0,
    renumber: bool = False,
    language: str | None = None,
    distance: str = "levenshtein",
    opensearch: str | Connection | None = None,
    home: str | Path | None = None,
    progress: Progress = silent,
) -> Tagging:
    """Tags `text`, which is a file, `NAME=FILE` or a packaged text, with the numbers of `source`.

    A source is a file, or `tr` or `wlc`. The result goes to the file `out`, and into the concordance of `library`,
    where those are given. `within` names the books or the testament to tag. With `renumber`, Hebrew and Greek verse
    numbers become the KJV's first.
    """
    for kind, name, choices in ("method", method, TAG_METHODS), ("distance", distance, DISTANCES):
        if name not in choices:
            raise unknown(kind, name, choices)
    if not 0 <= min_confidence <= 1:
        raise InputError(f"A confidence of {min_confidence} is out of range. Give a number from 0 to 1.")
    place, sources = Home.find(home), [source] if isinstance(source, str | Path) else source
    output = Output.checked(Path(out), format, [text, *sources, *learn, *lexicon]) if out else None
    store = tag_store(place, _existing(library, place, opensearch)) if library else None
    definitions = {number: entry for name in lexicon for number, entry in read_lexicon(name).items()}

    progress("Reading", 0, 1)
    texts = read_texts(text, renumber).within([within] if isinstance(within, str) else within)
    if output:
        output.check_text(texts.verses)
    originals = read_sources(sources, texts.books, place.cache / "editions", progress)
    pairing = pair(texts, originals)
    lessons = [_lesson(Path(path), pairing.source) for path in learn]
    progress("Reading", 1, 1)

    tagged: dict[str, list[Span]] = {}
    misnumbered, notes = set(pairing.misnumbered), list(texts.notes)
    for letter, verses in testaments(pairing.source).items():
        part = {verse: texts.verses[verse] for verse in pairing.shared if verse in verses}
        taught = [some for lesson in lessons if (some := {v: spans for v, spans in lesson.items() if v in verses})]
        if not part:
            continue
        if method == "aligner":
            aligned = tag_by_alignment(part, pairing.source, taught, progress)
            tagged |= aligned.tagged
            misnumbered.update(aligned.misnumbered)
            notes += _advice(letter, aligned, bool(lessons))
            continue
        misnumbered.update(find_misnumbered(part, pairing.source, progress))
        part = {verse: words for verse, words in part.items() if verse not in misnumbered}
        if method == "crf":
            tagged |= tag_by_crf(part, pairing.source, taught, progress)
        else:
            entries = definitions or ({} if taught else installed_lexicon(letter))
            tagged |= tag_by_dictionary(part, pairing.source, taught, entries, language, distance, progress)

    verses = {v: _surer(tagged[v], min_confidence) if v in tagged else [Span(t)] for v, t in texts.verses.items()}
    files = output.write(verses, texts.name, language) if output else ()
    if store:
        progress("Keeping the tags", 0, 1)
        covered = _in_books(verses, pairing)
        store.keep(texts.name, covered, pairing.source, definitions)
        progress("Keeping the tags", 1, 1)
    wrong = tuple(verse for verse in verses if verse in misnumbered)
    return Tagging(texts.name, verses, pairing.not_in_source, pairing.not_in_text, wrong, tuple(notes), files)


def score_tags(gold: str | Path, tagged: str | Path, books: Sequence[str] = (), mistakes: int = 15) -> TagScores:
    """Scores the file `tagged` against `gold`, in `books` or else in all the books that both have."""
    right, ours = _all_spans(Path(gold)), _all_spans(Path(tagged))
    if not any(span.numbers for spans in right.values() for span in spans):
        raise InputError(f"{gold} has no Strong's numbers. Name the file with the right tags first.")
    wanted = named_books(right if books else ours, books)
    right = {verse: spans for verse, spans in right.items() if verse.partition(".")[0] in wanted}
    if right.keys().isdisjoint(ours):
        raise InputError(f"{tagged} has none of the verses of {gold} that are to be scored. Check the two files.")
    return score(right, ours, mistakes)


def _existing(library: str, home: Home, opensearch: str | Connection | None) -> str:
    """A mistyped name is refused before the work. Only a library that the home lacks is looked for in a cluster."""
    name = library_name(library, home)
    if name not in STARTERS and not home.shelf.holds(name):
        open_library(name, opensearch=opensearch, home=home.folder)
    return name


def _all_spans(path: Path) -> dict[str, list[Span]]:
    bible = read_bible(path, renumber=False)
    return {verse: given_spans(bible.spans.get(verse, [(text, ())])) for verse, text in bible.verses.items()}


def _lesson(path: Path, source: Source) -> Tagged:
    spans = read_bible(path).spans
    if not spans:
        raise InputError(f"{path} has no Strong's numbers to learn from. Name a tagged text, or leave out --learn.")
    lesson = {verse: given_spans(spans[verse]) for verse in spans if verse in source}
    if not lesson:
        raise InputError(f"{path} shares no tagged verse with the source, so nothing can be learned from it.")
    return {verse: spans for verse, spans in lesson.items() if WORD.search(text_of(spans))}


def _advice(letter: str, aligned: Aligned, has_lessons: bool) -> list[str]:
    language = "Greek" if letter == "G" else "Hebrew"
    notes = []
    if has_lessons and aligned.taught < FEWEST_TAUGHT:
        notes.append(f"--learn has under {FEWEST_TAUGHT} verses with {language} tags, too few to learn a style from.")
    if aligned.aligned < _FEW_VERSES:
        notes.append(
            f"The aligner learns from the text itself, and had only {aligned.aligned:,} verses of {language}. "
            "For better tags, give it the whole testament, or --learn."
        )
    return notes


def _surer(spans: list[Span], least: float) -> list[Span]:
    kept = []
    for span in spans if least else ():
        tags = [tag for tag in zip(*span[1:], strict=True) if tag[1] >= least]
        if tags or not kept or kept[-1].numbers:
            kept.append(Span(span.text, *zip(*tags, strict=True)))
        else:
            kept[-1] = Span(kept[-1].text + span.text)
    return kept or spans


def _in_books(verses: Tagged, pairing: Pairing) -> Tagged:
    """Tagging one testament must not wipe what was kept of the other."""
    books = {verse.partition(".")[0] for verse in pairing.shared}
    return {verse: spans for verse, spans in verses.items() if verse.partition(".")[0] in books}
