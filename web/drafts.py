"""What the routes that take a whole draft answer. A draft is only ever in memory."""

from dataclasses import asdict

from ..api import annotating
from ..api.checking import check_text
from ..api.documents import draft_text, export_draft, parse_document
from ..scripture.errors import InputError
from ..scripture.files import decode_text
from . import questions, shapes
from .answers import Json
from .libraries import Libraries
from .replies import Download

_MEDIA_TYPES = {
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "md": "text/markdown",
}
_LONGEST_TITLE = 200


def check(libraries: Libraries, asked: questions.Check) -> Json:
    """A draft's misquotations, wrong references and uncited quotations, as `check --json` gives them."""
    return check_text(libraries.get(asked.library), asked.text).to_json()


def open_document(_: Libraries, asked: questions.Upload) -> Json:
    """A document's words as Markdown. A main heading at its start is given apart, as the title."""
    # Markdown is what a draft is written in, and would only lose its emphasis by being read.
    as_is = asked.name.lower().endswith((".md", ".markdown"))
    text = decode_text(asked.content, asked.name) if as_is else draft_text(parse_document(asked.content, asked.name))
    if not (text := text.lstrip("\n").rstrip()):
        raise InputError(f"{asked.name} holds no words. Choose another file.")
    first, _break, rest = text.partition("\n")
    titled = first.startswith("# ") and len(first) <= _LONGEST_TITLE
    return asdict(shapes.OpenedDraft(first[2:].strip(), rest.lstrip("\n")) if titled else shapes.OpenedDraft("", text))


def export(_: Libraries, asked: questions.Export) -> Download:
    """A draft as a Word or Markdown file."""
    return Download(export_draft(asked.text, asked.format), f"{asked.name}.{asked.format}", _MEDIA_TYPES[asked.format])


def comments(libraries: Libraries, asked: questions.Comment) -> Download:
    """A copy of a Word file, with suggestions and findings as comments. Another format becomes a Word file."""
    options = asked.model_dump(include={"top", "translation", "within", "surprise"})
    copy = annotating.commented_copy(libraries.get(asked.library), asked.content, asked.name, **options)
    stem = asked.name.rpartition(".")[0] or asked.name
    return Download(copy, f"{stem} with comments.docx", _MEDIA_TYPES["docx"])


def where(libraries: Libraries, asked: questions.Where) -> Json:
    """The paragraphs of a draft that a passage fits, best first."""
    document = parse_document(asked.text.encode(), "draft.md")
    return annotating.where(libraries.get(asked.library), asked.reference, document, asked.top).to_json()
