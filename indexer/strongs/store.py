"""Keeps a library's tagged translations, their source words and a lexicon in one SQLite file."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

from ...scripture.errors import LibraryError
from .lexicon import Definition
from .renderings import Renderings
from .tags import IS_ORIGINAL, WORD, Source, SourceWord, Span, Tagged, bare

FORMAT = 1
_TABLES = """
    CREATE TABLE verses (translation TEXT, verse TEXT, spans TEXT, words TEXT, PRIMARY KEY (verse, translation));
    CREATE TABLE uses (translation TEXT, verse TEXT, number TEXT, rendering TEXT, folded TEXT, form TEXT, bare TEXT);
    CREATE INDEX by_number ON uses (number);
    CREATE TABLE translations (name TEXT PRIMARY KEY);
    CREATE TABLE lexicon (number TEXT PRIMARY KEY, meaning TEXT, lemma TEXT, transliteration TEXT, renderings TEXT)
"""


@dataclass(frozen=True)
class StoredVerse:
    translation: str
    spans: list[Span]
    words: list[SourceWord]


@dataclass(frozen=True)
class Use:
    """One place where a translation renders a number."""

    translation: str
    verse: str
    rendering: str
    form: str


class TagStore:
    """Each call has its own connection and is one transaction, so threads and processes may share the file."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def keep(self, name: str, tagged: Tagged, source: Source, lexicon: Mapping[str, Definition]) -> None:
        """Replaces these verses of the translation and leaves its others, so that each testament can come alone."""
        renderings = Renderings(tagged)
        verses, uses = [], []
        for verse, spans in tagged.items():
            # Where the source is a translation, its words are not the Greek or the Hebrew.
            words = [w if IS_ORIGINAL.search(w.form) else w._replace(form="") for w in source.get(verse, ())]
            if any(span.numbers for span in spans):
                verses.append((name, verse, _packed(spans), _packed(words)))
                uses += [(name, verse, *use) for use in _uses(spans, words, renderings)]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._connected() as database:
            database.execute("BEGIN IMMEDIATE")
            if not self._format(database):
                for statement in (*_TABLES.split(";"), f"PRAGMA user_version = {FORMAT}"):
                    database.execute(statement)
            for table in "verses", "uses":
                where = "translation = ? AND verse IN (SELECT value FROM json_each(?))"
                database.execute(f"DELETE FROM {table} WHERE {where}", (name, json.dumps(list(tagged))))
            database.execute("INSERT OR IGNORE INTO translations VALUES (?)", (name,))
            database.executemany("INSERT INTO verses VALUES (?, ?, ?, ?)", verses)
            database.executemany("INSERT INTO uses VALUES (?, ?, ?, ?, ?, ?, ?)", uses)
            entries = ((number, *astuple(entry)) for number, entry in lexicon.items())
            database.executemany("INSERT OR REPLACE INTO lexicon VALUES (?, ?, ?, ?, ?)", entries)

    def translations(self) -> list[str]:
        """In the order in which they were first kept."""
        return [name for (name,) in self._rows("SELECT name FROM translations ORDER BY rowid")]

    def verses(self, ids: Collection[str]) -> dict[str, list[StoredVerse]]:
        found: dict[str, list[StoredVerse]] = {}
        for verse, name, spans, words in self._rows(
            """SELECT verse, name, spans, words FROM verses JOIN translations ON name = translation
            WHERE verse IN (SELECT value FROM json_each(?)) ORDER BY translations.rowid""",
            json.dumps(list(ids)),
        ):
            spans = [Span(text, *map(tuple, rest)) for text, *rest in json.loads(spans)]
            found.setdefault(verse, []).append(StoredVerse(name, spans, [SourceWord(*w) for w in json.loads(words)]))
        return found

    def uses(self, number: str) -> list[Use]:
        query = "SELECT translation, verse, rendering, form FROM uses WHERE number = ? ORDER BY rowid"
        return [Use(*row) for row in self._rows(query, number)]

    def commonest_rendering(self, numbers: Collection[str]) -> dict[str, str]:
        """In the first translation that renders the number."""
        query = """SELECT number, folded, max(rendering) FROM uses JOIN translations ON name = translation
            WHERE number IN (SELECT value FROM json_each(?))
            GROUP BY number, name, folded ORDER BY translations.rowid DESC, count(*), folded DESC"""
        return {number: rendering for number, _, rendering in self._rows(query, json.dumps(list(numbers)))}

    def numbers_for(self, words: str) -> list[tuple[str, int]]:
        """The numbers with these words in a rendering, or as their source form, the commonest first."""
        query = """SELECT number, count(*) FROM uses WHERE instr(folded, ?) OR bare = ?
            GROUP BY number ORDER BY 2 DESC, number"""
        return self._rows(query, _folded(words), bare(words))

    def lexicon(self) -> dict[str, Definition]:
        return {number: Definition(*rest) for number, *rest in self._rows("SELECT * FROM lexicon")}

    def _rows(self, query: str, *values: str) -> list[tuple]:
        if not self.path.is_file():
            return []
        with self._connected() as database:
            return database.execute(query, values).fetchall() if self._format(database) else []

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                yield database
        except sqlite3.OperationalError as error:
            raise LibraryError(f"Can't use the tags in {self.path}: {error}. Check the disk and its folder.") from None
        except sqlite3.DatabaseError:
            raise LibraryError(f"{self.path} is damaged. Delete it, and run `versewise tag` again.") from None

    def _format(self, database: sqlite3.Connection) -> int:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise LibraryError(f"{self.path} is from a newer Versewise. Upgrade Versewise, or delete that file.")
        return version


def _packed(rows: Iterable[tuple]) -> str:
    return json.dumps(list(rows), ensure_ascii=False, separators=(",", ":"))


def _folded(text: str) -> str:
    return f" {' '.join(map(bare, WORD.findall(text)))} "


def _uses(spans: Sequence[Span], words: Sequence[SourceWord], renderings: Renderings) -> Iterator[tuple[str, ...]]:
    """A source word whose rendering is split, as in `should not perish`, is used once."""
    parts: dict[tuple[str, int], list[Span]] = {}
    for place, span in enumerate(spans):
        for number, word in zip(span.numbers, span.words or [-1 - place] * len(span.numbers), strict=True):
            parts.setdefault((number, word if word >= 0 else -1 - place), []).append(span)
    for (number, word), pieces in parts.items():
        rendering = renderings.of(pieces[0]._replace(text=" ".join(piece.text for piece in pieces)), number)
        original = words[word] if word >= 0 else SourceWord("", number)
        # A text that gives ἐστίν its own number is still found under the lemma's.
        for each in dict.fromkeys((number, original.number or number)):
            yield each, rendering, _folded(rendering), original.form, bare(original.form)
