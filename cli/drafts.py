"""`annotate` and `where`: commands that work on a whole draft."""

import json
import sys
import textwrap
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from . import options
from .console import bold, notify, progress_bars, say, say_json, wrapped

app = typer.Typer()

_FORMATS = ("md", "html", "docx")
_BY_ENDING = {".md": "md", ".markdown": "md", ".txt": "md", ".html": "html", ".htm": "html", ".json": "json"}
_BY_ENDING |= dict.fromkeys((".docx", ".docm", ".dotx"), "docx")
_SHOWN_CHARACTERS = 320

Draft = Annotated[
    Path, typer.Argument(metavar="FILE", help="A draft: Word, ODT, PDF, HTML, EPUB, Markdown or text. Or -.")
]


@app.command()
def annotate(
    file: Draft,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="Where to write. Its ending gives the format.")
    ] = None,
    form: Annotated[
        str | None,
        typer.Option("--format", metavar="md|html|docx", help="docx is a copy with comments, and findings of check."),
    ] = None,
    library: options.LibraryName = None,
    top: Annotated[int, typer.Option("--top", "-n", metavar="N", help="How many passages for each paragraph.")] = 3,
    translation: options.TranslationName = None,
    within: options.Within = None,
    without: options.Without = None,
    surprise: options.Surprise = 0.0,
    as_json: options.AsJson = False,
    encoder: options.EncoderFolder = None,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Suggest scripture for each paragraph of a draft. The draft itself is never changed."""
    from ..api import annotating, open_library
    from ..api.documents import parse_document
    from ..indexer.durable import replace_file

    form = _format(form, out, as_json)
    data, name = _read(file)
    if form == "docx" and out is None:
        out = _beside(file)
    if out:
        _check_output(out, file)
    asked: dict[str, Any] = {"translation": translation, "within": within or (), "without": without or ()}
    with progress_bars() as progress:
        asked |= {"surprise": surprise, "progress": progress}
        cluster = options.connection(opensearch, ca_file, prefix)
        opened = open_library(library, opensearch=cluster, encoder=encoder, progress=progress)
        if form == "docx":
            content = annotating.commented_copy(opened, data, name, top, **asked)
        else:
            found = annotating.annotate(opened, parse_document(data, name, opened.store.profile.canon), top, **asked)
            render = {"md": annotating.as_markdown, "html": annotating.as_html}.get(form)
            content = (render(found) if render else json.dumps(found.to_json()) + "\n").encode(errors="replace")
    if opened.notice:
        notify(opened.notice)
    if out:
        replace_file(out, content)
        notify(f"Wrote {out}")
    else:
        say(content.decode().removesuffix("\n"))


@app.command()
def where(
    reference: Annotated[list[str], typer.Argument(metavar="REFERENCE", help="Such as John 3:16, or Ps.23.")],
    file: Draft,
    library: options.LibraryName = None,
    top: Annotated[int, typer.Option("--top", "-n", metavar="N", help="How many paragraphs.")] = 5,
    translation: options.TranslationName = None,
    as_json: options.AsJson = False,
    encoder: options.EncoderFolder = None,
    opensearch: options.Url = None,
    ca_file: options.CaFile = None,
    prefix: options.Prefix = None,
) -> None:
    """Find the paragraphs of a draft that a passage fits."""
    from ..api import annotating, open_library
    from ..api.documents import parse_document
    from .passages import print_passage

    data, name = _read(file)
    with progress_bars() as progress:
        cluster = options.connection(opensearch, ca_file, prefix)
        opened = open_library(library, opensearch=cluster, encoder=encoder, progress=progress)
        document = parse_document(data, name, opened.store.profile.canon)
        found = annotating.where(opened, " ".join(reference), document, top, translation=translation, progress=progress)
    for notice in found.notices:
        notify(notice)
    if as_json:
        say_json(found.to_json())
        return
    for passage in found.passages:
        print_passage(passage, opened.translation(translation))
    for number, place in enumerate(found.results, 1):
        counted = document.paragraph_number(place.paragraph)
        under = f", under “{place.heading}”" if place.heading else ""
        remark = "already cited here" if place.cited else "weak match" if place.weak else f"verse #{place.rank} for it"
        bold(f"{number:>2}. Paragraph {counted}{under} ({remark})")
        wrapped(textwrap.shorten(place.text, _SHOWN_CHARACTERS, placeholder=" …"), 4)
        say()


def _read(file: Path) -> tuple[bytes, str]:
    from ..scripture.documents import read_document_bytes
    from ..scripture.limits import FILE_SIZE

    if str(file) == "-":
        return sys.stdin.buffer.read(FILE_SIZE + 1), "Standard input"
    return read_document_bytes(file), str(file)


def _format(form: str | None, out: Path | None, as_json: bool) -> str:
    from ..scripture.errors import InputError, unknown

    if form and form.lower() not in _FORMATS:
        raise unknown("format", form, _FORMATS)
    by_ending = _BY_ENDING.get(out.suffix.lower()) if out else None
    wanted = sorted(set(filter(None, [form and form.lower(), by_ending, "json" if as_json else None])))
    if len(wanted) > 1:
        raise InputError(
            f"The options ask for both {' and '.join(wanted[:2])}. Give one of --out, --format and --json."
        )
    if out and not wanted:
        raise InputError(f"Can't tell the format of {out}. End its name in .md, .html or .docx, or give --format.")
    return wanted[0] if wanted else "md"


def _check_output(out: Path, draft: Path) -> None:
    from ..scripture.errors import InputError

    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"Can't write {out}. Name a file in a folder that exists.")
    if out.exists() and draft.exists() and out.samefile(draft):
        raise InputError(f"{out} is the draft itself, which is never changed. Give another name with --out.")


def _beside(draft: Path) -> Path:
    """A name that is free, since a writer goes on working in an earlier copy."""
    stem = "draft" if str(draft) == "-" else draft.stem
    ending = draft.suffix if _BY_ENDING.get(draft.suffix.lower()) == "docx" else ".docx"
    names = (draft.with_name(f"{stem}.annotated{f'-{n}' if n > 1 else ''}{ending}") for n in count(1))
    return next(name for name in names if not name.exists())
