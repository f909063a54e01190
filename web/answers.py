"""What each route answers. A function's name and its docstring are the route's in the OpenAPI description."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from ..api import word_study as tags
from ..api.relating import related as related_to
from ..scripture.books import BOOKS, GROUPS
from . import questions, shapes
from .libraries import Libraries

Json = dict[str, Any]


def health(libraries: Libraries, _: questions.Question) -> Json:
    """Whether the server can read its library. It needs no token."""
    libraries.get().show(libraries.get().store.profile.canon.ids[0])
    return asdict(shapes.Health("ok", version("versewise")))


def library_names(libraries: Libraries, _: questions.Question) -> Json:
    """The libraries on offer."""
    return asdict(shapes.LibraryNames(libraries.names(), libraries.default))


def contents(libraries: Libraries, asked: questions.OfLibrary) -> Json:
    """A library's translations and books."""
    library = libraries.get(asked.library)
    manifest, canon = library.manifest, library.store.profile.canon
    last_chapters = {book: int(number) for book, _, number in (each.partition(".") for each in canon.chapters)}
    books = [_book(osis, canon.book_name(osis), chapters) for osis, chapters in last_chapters.items()]
    tagged = tags.tagged_translations(library)
    return asdict(shapes.Contents(manifest.name, manifest.translations, library.translation(), tagged, books))


def _book(osis: str, name: str, chapters: int) -> shapes.Book:
    book = BOOKS.get(osis)
    groups = [names[0] for names, parts in GROUPS.items() if book and book.part in parts]
    return shapes.Book(osis, name, book.volume if book else "", groups, chapters)


def recommend(libraries: Libraries, asked: questions.Recommend) -> Json:
    """The passages that fit a text, as `recommend --json` gives them."""
    return libraries.get(asked.library).recommend(**asked.model_dump(exclude={"library"})).to_json()


def show(libraries: Libraries, asked: questions.Show) -> Json:
    """The passages that a reference names."""
    return asdict(shapes.Passages(libraries.get(asked.library).show(asked.reference, asked.translation)))


def neighbours(libraries: Libraries, asked: questions.Neighbours) -> Json:
    """The verses before and after a passage, within its book."""
    library = libraries.get(asked.library)
    canon, verses = library.store.profile.canon, library.show(asked.reference)[0].verses
    sides = []
    for end, steps in ((verses[0], range(-asked.count, 0)), (verses[-1], range(1, asked.count + 1))):
        row = canon.row[end.id]
        rows = [row + step for step in steps if 0 <= row + step < len(canon)]
        rows = [near for near in rows if canon.book_of[near] == canon.book_of[row]]
        sides.append(list(library.show(canon.passage(rows[0], rows[-1]), asked.translation)[0].verses) if rows else [])
    return asdict(shapes.Surroundings(*sides))


def related(libraries: Libraries, asked: questions.Related) -> Json:
    """The passages that are related to one, and why."""
    options = asked.model_dump(exclude={"library"})
    return related_to(libraries.get(asked.library), **options, crossrefs=libraries.source.crossrefs).to_json()


def works(libraries: Libraries, asked: questions.Works) -> Json:
    """The documents and topics that cite a passage."""
    return asdict(shapes.CitingWorks(libraries.get(asked.library).citing_works(asked.reference, asked.top)))


def interlinear(libraries: Libraries, asked: questions.OfPassage) -> Json:
    """The Greek or Hebrew words of a passage, with what each tagged translation makes of them."""
    return tags.interlinear(libraries.get(asked.library), asked.reference).to_json()


def concordance(libraries: Libraries, asked: questions.Concordance) -> Json:
    """The meaning, renderings and verses of a Strong's number, or of the numbers behind a word."""
    return tags.concordance(libraries.get(asked.library), asked.query, asked.top, asked.offset).to_json()
