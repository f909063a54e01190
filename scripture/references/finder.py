"""Walks a text from number to number, and asks of each what stands before it."""

import re

from ..books import BOOKS, name_key
from ..canon import Canon, standard_canon
from .context import Context
from .joining import in_translation, joined, own_label
from .lists import VERSE_WORDS, Style, read_list, read_verse, verse_end
from .names import Name, Word, name_ending_in, starts_numbered_book, subject_of, word_before
from .numerals import ANCHOR, roman_value
from .prose import has_cue, is_counted, is_reference, reads_on
from .reference import Place, Reference, Stretch, exists, resolve
from .spelled import book_after, read_spelled

_CHAPTER_WORDS = frozenset("chapter chapters chap chaps ch chs kapitel kap capítulo capítulos cap chapitre".split())  # noqa: SIM905
_SECTION_WORDS = frozenset({"section", "sections", "sec", "sección", "seção", "abschnitt"})
_LINKS = frozenset({"and", "with", "to", "or", "through", "than", "as", "by"})
_TIME_WORDS = frozenset({"at", "by", "until", "till", "around", "about", "before", "after", "is", "was", "since"})
_OF_ANOTHER_WORK = re.compile(r",? (?:of|in) (?:the|his|her|my|our|this|[A-Z])")
_OF_A_SONG = re.compile(r" of (?:the|this|that|our) (?:\w{1,20} )?(?:hymn|song|poem|carol|anthem)")
_WHOLE_CHAPTER = re.compile(r"\.?\s(\d{1,3})\b(?!:)")
_NUMBER_NEXT, _LIST_NEXT, _DECIMAL = re.compile(r"\.?\s?\d"), re.compile(r"[-–,]\s?\d"), re.compile(r"\.\d")
_PLAIN = Style()


class ReferenceFinder:
    """Finds references in one paragraph of a document after another. What one cites carries over to the next.

    Where `title` names a book ("Notes on Romans"), a bare "chapter 8" or "(8:28)" is in that book.
    """

    def __init__(self, canon: Canon | None = None, title: str = "", in_document: bool = True) -> None:
        self._canon, self._context = canon or standard_canon(), Context(in_document)
        self._text, self._position = "", 0
        if title:
            cited = self.find(title)
            self._context.subject = cited[0].book if cited else subject_of(title)

    def find(self, text: str) -> list[Reference]:
        canon, context = self._canon, self._context
        if canon.labels and (verse := canon.labelled.get(text.strip().casefold())):
            return [Reference(0, len(text), verse.partition(".")[0], (verse,))]
        context.begin(text)
        self._text, self._position = text, 0
        found: list[Reference] = []
        while anchor := ANCHOR.search(text, self._position):
            self._position = anchor.end()
            if reference := self._spelled(anchor) if anchor["word"] else self._numbered(anchor):
                reference = in_translation(text, context.cursor, reference)
                both = joined(text, found[-1], reference, canon) if found else None
                found[len(found) - bool(both) :] = [both or reference]
                context.cursor = reference.end
                self._position = max(self._position, reference.end)
        return found

    def _spelled(self, anchor: re.Match[str]) -> Reference | None:
        found = read_spelled(self._text, self._context.cursor, anchor, self._canon)
        return self._from_chapter(*found) if found else None

    def _numbered(self, anchor: re.Match[str]) -> Reference | None:
        text, canon, roman = self._text, self._canon, anchor["roman"]
        start, end = anchor.start("roman" if roman else 0), anchor.end()
        if canon.labels and (labelled := own_label(text, self._context.cursor, start, canon)):
            return labelled
        if not roman and end - start > 3:
            return None
        number = roman_value(roman) if roman else int(anchor[0])
        word = word_before(text, self._context.cursor, start)
        name = name_ending_in(word, text, self._context.cursor, canon) if word else None
        if roman:
            return self._roman_chapter(name, word, number, start, end) if word and number else None
        numbered = starts_numbered_book(text, start) if number < 6 else None
        if numbered and (not name or _NUMBER_NEXT.match(text, numbered.end())):
            return None
        if name and (reference := self._named(name, number, start, end)):
            return reference
        if word and word.gap.strip() in (".", ",", ":") and (reference := self._roman_verse(word, start)):
            return reference
        kind = word.text.lower() if word and word.gap.strip() in ("", ".") else ""
        if word and kind in VERSE_WORDS:
            return self._verse(word, number, start)
        if word and (kind in _CHAPTER_WORDS or kind in _SECTION_WORDS):
            return self._chapter(word, number, end, kind in _SECTION_WORDS)
        return self._bare(word, name, number, start, end) if text[end : end + 1] == ":" else None

    def _named(self, name: Name, chapter: int, start: int, end: int) -> Reference | None:
        """`John 3:16`, `Jude 4`, `Psalm 23`."""
        text, gap = self._text, name.gap.strip()
        after_comma = gap == "," and text[end : end + 1] == ":" and has_cue(text, name.start)
        if not (gap in ("", ".") or after_comma or (gap in "—–" and name.book == "OD")):
            return None
        is_short = self._is_abbreviated(name)
        mark = text[end : end + 1]
        loose = (mark == "." and is_short) or (mark == "," and not name.is_english)
        verse = read_verse(text, end, loose, comma=name.text != "Psalms")
        if not verse and gap == "." and name.gap != "." and not is_short:  # a sentence's end
            return None
        if not is_reference(text, name, start, verse[1] if verse else end, bool(verse)):
            return None
        if verse:
            return self._read(name.start, verse[1], name.book, (chapter, verse[0]), verse[2])
        book = BOOKS.get(name.book)
        # "Jude 1" is a verse, but the id Jude.1 is the chapter, as "Enos 1" is by custom.
        is_whole = chapter == 1 and (name.gap == "." or (book and not book.in_bible and book.id != "AofF"))
        if _has_one_chapter(name.book) and (not is_whole or _LIST_NEXT.match(text, end)):
            return self._read(name.start, verse_end(text, start) or end, name.book, (1, chapter))
        return self._read(name.start, end, name.book, (chapter, None))

    def _name_before(self, start: int, gaps: tuple[str, ...]) -> Name | None:
        word = word_before(self._text, self._context.cursor, start)
        return (
            name_ending_in(word, self._text, self._context.cursor, self._canon)
            if word and word.gap.strip() in gaps
            else None
        )

    def _roman_chapter(self, name: Name | None, word: Word, chapter: int, start: int, end: int) -> Reference | None:
        """`Gen. xxii.` and `Psalm XXIII`, but not `James II`."""
        numeral = self._text[start:end]
        if word.text.lower() in _CHAPTER_WORDS and (named := self._name_before(word.start, ("", ",", "."))):
            return self._from_chapter(named.start, end, named.book, (chapter, None))
        if not name or name.text.islower() or name.gap.strip() not in ("", "."):
            return None
        is_short = self._is_abbreviated(name)
        is_sure = is_short or name.book == "Ps" or (numeral.islower() and "." not in name.gap)
        if not is_sure or (len(numeral) == 1 and not (is_short and self._text[end : end + 1] == ".")):
            return None
        is_real = exists(name.book, (chapter, None), self._canon) and is_reference(self._text, name, start, end, False)
        return self._from_chapter(name.start, end, name.book, (chapter, None)) if is_real else None

    def _roman_verse(self, word: Word, start: int) -> Reference | None:
        """`Isa. liii. 4`, and after such a reference `ch. liv. 1`."""
        chapter, text = roman_value(word.text), self._text
        verse = read_verse(text, word.start + len(word.text), loose=True) if chapter else None
        before = word_before(text, self._context.cursor, word.start) if verse else None
        if not verse or not before or before.gap.strip() not in ("", "."):
            return None
        place, style = (chapter, verse[0]), Style(loose=True)
        if before.text.lower() in _CHAPTER_WORDS:
            name = self._name_before(before.start, ("", ",", "."))
            if not name:
                return self._continued(before.start, verse[1], place, style)
        else:
            name = name_ending_in(before, text, self._context.cursor, self._canon)
        if not name or name.text.islower() or not is_reference(text, name, start, verse[1], True):
            return None
        if word.text == "v" and _has_one_chapter(name.book):
            place = (1, verse[0])
        return self._read(name.start, verse[1], name.book, place, style)

    def _chapter(self, word: Word, chapter: int, end: int, is_section: bool) -> Reference | None:
        """`Luke chapter 15`, `chapters 5-7 of Matthew`, or `ch. 3` alone."""
        text, name = self._text, self._name_before(word.start, ("", ",", ".", ".,", "("))
        if name and (name.text.islower() if len(name.text) < 4 else "." in name.gap and not self._is_abbreviated(name)):
            name = None
        if name and "(" not in name.gap and (not is_section or name.book == "DC"):
            return self._from_chapter(name.start, end, name.book, (chapter, None))
        verse = read_verse(text, end, comma=False)
        place, end = ((chapter, verse[0]), verse[1]) if verse else ((chapter, None), end)
        stretches, stop = read_list(text, end, place, _PLAIN)
        if (after := book_after(text, stop, self._canon)) and (not is_section or after[0] == "DC"):
            if len(stretches) == 1 and stretches[0][1] == (chapter, None):
                return self._from_chapter(word.start, after[1], after[0], place)
            return self._made(word.start, after[1], after[0], stretches)
        if _OF_ANOTHER_WORK.match(text, stop):
            return None
        if is_section:
            last = self._context.last
            return self._read(word.start, end, "DC", place) if last and last[0] == "DC" else None
        return self._continued(word.start, end, place, _PLAIN, name)

    def _verse(self, word: Word, verse: int, start: int) -> Reference | None:
        """`verse 12` after a reference, `verse 16 of John 3`, or `Jude, verse 3`."""
        text, end = self._text, verse_end(self._text, start)
        if not end or is_counted(text, end) or (len(word.text) < 3 and _DECIMAL.match(text, end)):
            return None
        name = self._name_before(word.start, ("", ",", "("))
        if name and _has_one_chapter(name.book) and not name.text.islower():
            return self._read(word.start if "(" in name.gap else name.start, end, name.book, (1, verse))
        stretches, stop = read_list(text, end, (0, verse), _PLAIN)
        after = book_after(text, stop, self._canon)
        if after and (chapter := _WHOLE_CHAPTER.match(text, after[1])):
            stretches, _ = read_list(text, end, (int(chapter[1]), verse), _PLAIN)
            return self._made(word.start, chapter.end(), after[0], stretches)
        if _OF_A_SONG.match(text, stop):
            return None
        expected = self._context.in_bracket(word.start) or has_cue(text, word.start)
        if word.text.lower() in ("v", "vs") and not expected and _is_versus(text, word, stop):
            return None
        if text[end : end + 1] == ":" and (inner := read_verse(text, end)):
            return self._continued(word.start, inner[1], (verse, inner[0]), _PLAIN)
        known = self._context.chapters(word.start)
        if not known:
            return None
        book, chapter = next((each for each in known if exists(each[0], (each[1], verse), self._canon)), known[0])
        return self._read(word.start, end, book, (chapter, verse))

    def _bare(self, word: Word | None, name: Name | None, chapter: int, start: int, end: int) -> Reference | None:
        """`(6:9)` or `see 6:9`. Elsewhere, such numbers are a time, a score, or a volume and its page."""
        text, verse = self._text, read_verse(self._text, end)
        if not verse or text[end + 1] in " 0" or is_counted(text, verse[1]):
            return None
        before, mark = word.text if word and not word.gap.strip() else "", text[max(0, start - 2) : start].strip()[-1:]
        if mark == ";" or before in _LINKS:
            expected = self._context.follows_closely(start) and not re.search(r"\d", text[self._context.cursor : start])
        else:
            expected = has_cue(text, start)
        if not expected and not (self._context.subject and before not in _TIME_WORDS and not before[:1].isupper()):
            return None
        return self._continued(start, verse[1], (chapter, verse[0]), _PLAIN, name if mark == "(" else None)

    def _continued(
        self, start: int, end: int, place: Place, style: Style, name: Name | None = None
    ) -> Reference | None:
        """A chapter without its book. The book is a guess, so only one that has the chapter will do."""
        stretches, self._position = read_list(self._text, end, place, style)
        ends = [stretches[0][0], (stretches[-1][1][0], None)]
        for book in self._context.books(start, name):
            if all(exists(book, each, self._canon) for each in ends):
                return self._made(start, self._position, book, stretches)
        return None

    def _from_chapter(self, start: int, end: int, book: str, place: Place) -> Reference:
        verse = read_verse(self._text, end, comma=False) if place[1] is None else None
        return self._read(start, verse[1], book, (place[0], verse[0])) if verse else self._read(start, end, book, place)

    def _read(self, start: int, end: int, book: str, place: Place, style: Style = _PLAIN) -> Reference:
        stretches, end = read_list(self._text, end, place, style)
        return self._made(start, end, book, stretches)

    def _made(self, start: int, end: int, book: str, stretches: list[Stretch]) -> Reference:
        self._context.remember(start, book, stretches[-1][1][0])
        return resolve(start, end, book, stretches, self._canon)

    def _is_abbreviated(self, name: Name) -> bool:
        return "." in name.gap and name_key(name.text) != name_key(self._canon.book_name(name.book))


def _has_one_chapter(book: str) -> bool:
    return book in BOOKS and len(BOOKS[book].chapter_lengths) == 1


def _is_versus(text: str, word: Word, end: int) -> bool:
    """`3 vs 2`, or `v2` for a version."""
    return not word.gap or not reads_on(text, end) or any(map(str.isdigit, text[max(0, word.start - 2) : word.start]))
