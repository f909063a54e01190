"""Sets verses out as passages, in the translation that was asked for."""

from collections.abc import Iterable, Sequence

from ..indexer.profile import Profile
from ..indexer.store import Store
from ..scripture.books import BOOKS, book_name
from ..scripture.references import Reference
from .results import Passage, Verse


class Reader:
    """The texts of some verses, fetched in one round trip."""

    def __init__(self, store: Store, rows: Iterable[int], translation: str) -> None:
        wanted = sorted(set(rows))
        self._canon, self._translation = store.profile.canon, translation
        self._order = [translation, *store.profile.manifest.translations]
        self._texts = dict(zip(wanted, store.texts(wanted) if wanted else [], strict=True))

    def first_texts(self) -> dict[int, str]:
        """In the library's own order of translations, so that what is shown doesn't change what is found."""
        return {
            row: next(texts[name] for name in self._order[1:] if name in texts) for row, texts in self._texts.items()
        }

    def passage(self, rows: Sequence[int], osis: str | None = None) -> Passage:
        osis = osis or self._canon.passage(rows[0], rows[-1])
        verses = tuple(map(self._verse, rows))
        whole = verses[0].translation if len({verse.translation for verse in verses}) == 1 else self._translation
        text = " ".join(v.text if v.translation == whole else f"[{v.translation.upper()}: {v.text}]" for v in verses)
        return Passage(osis, self._canon.label(osis), text, whole, verses)

    def _verse(self, row: int) -> Verse:
        name = next(name for name in self._order if name in self._texts[row])
        return Verse(self._canon.ids[row], self._texts[row][name], name)


def why_missing(text: str, reference: Reference, profile: Profile) -> str:
    """Why a reference names nothing in this library."""
    printed, book, name = text[reference.start : reference.end], BOOKS.get(reference.book), profile.manifest.name
    if reference.missing or not reference.outside:
        return f"The library {name!r} has no {printed}. Check the chapter and the verse."
    if reference.book in profile.canon.books:
        return f"{printed} is not in this library: the text of {name!r} omits it, or joins it to the verse before."
    if not book:
        return f"{printed} is not in this library: {name!r} does not hold {book_name(reference.book)}."
    hint = "Try --library bible." if book.in_bible else "Try --library lds."
    where = book.name if book.in_bible else f"the {book.volume}"
    return f"{printed} is in {where}, which the library {name!r} does not hold. {hint}"
