"""Opens the texts and tables that the cross-reference commands are given, and guards what they write."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..ranker.crossrefs.tables import Links, find_links
from ..ranker.crossrefs.work import Volume, Work
from ..scripture.books import BIBLE_BOOKS, BOOKS
from ..scripture.canon import Canon, standard_canon
from ..scripture.errors import InputError
from ..scripture.progress import Notify
from ..scripture.translations import read_translations
from ..scripture.votes import CrossReference

Files = str | Path | Sequence[str | Path]
"""One file, or several."""


def listed(files: Files) -> list[str | Path]:
    return [files] if isinstance(files, str | Path) else list(files)


def open_work(texts: Files, against: Files, notify: Notify) -> tuple[Work, int]:
    """The two works end to end, and how many of the volumes are the first one's."""
    first, second = read_translations(listed(texts)), read_translations(listed(against))
    if not first:
        raise InputError("Cross-references need a text. Give --text FILE, or --text web, kjv or asv.")
    volumes: list[Volume] = []
    for text in first + second:
        for note in text.notes:
            notify(note)
        if text.empty:
            notify(f"Passed over {_count(len(text.empty), 'empty passage')} of {text.name}.")
        canon = Canon.of(text.verses, text.book_names, text.labels)
        taken = any(volume.name == text.name for volume in volumes)
        volumes.append(Volume(text.name + "-2" * taken, canon, [text.verses[verse] for verse in canon.ids]))
    return Work(volumes), len(first)


def scripture_work(rows: Iterable[CrossReference]) -> Work:
    """For want of a text: the Bible's verses without their words, or the Standard Works' if `rows` name those."""
    beyond = BOOKS.keys() - set(BIBLE_BOOKS)
    whole = any(end.partition(".")[0] in beyond for row in rows for end in (row.source, row.target))
    canon = Canon(verse for verse in standard_canon().ids if whole or verse.partition(".")[0] not in beyond)
    return Work([Volume("scripture", canon, [""] * len(canon))])


def links_in(work: Work, rows: Sequence[CrossReference], path: Path, notify: Notify) -> Links:
    links = find_links(rows, work, path)
    if links.unknown:
        notify(
            f"Passed over {_count(len(links.unknown), 'row')} of {path} with an id that the text lacks, "
            f"such as {links.unknown[0][:40]}."
        )
    return links


def check_output(out: str | Path, *inputs: Files | None) -> Path:
    """Fails now, and not after the work, if `out` can't be written or is one of the inputs."""
    out = Path(out).expanduser()
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"Can't write {out}. Name a file in a folder that exists.")
    names = [str(file) for files in inputs if files for file in listed(files)]
    # A text may be given as NAME=FILE.
    paths = [Path(part).expanduser() for name in names for part in (name, name.partition("=")[2]) if part]
    if out.exists() and any(path.exists() and out.samefile(path) for path in paths):
        raise InputError(f"{out} is one of the inputs, and writing would destroy it. Choose another name.")
    return out


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
