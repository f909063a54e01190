"""Sets a draft out with its suggestions: as Markdown, as a web page, or as comments for Word."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise

from ..ranker.drafts.findings import Finding
from ..scripture.documents import Block
from ..scripture.formats.markdown_writer import MarkdownWriter, escaped
from ..scripture.formats.prose import BULLET, INDENT, QUOTE, Paragraph, Piece
from ..scripture.formats.word_comments import Comment
from .annotated import Annotation
from .results import Result

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_markdown(annotation: Annotation) -> str:
    """The draft, with each paragraph's suggestions quoted under it."""
    writer, parts = MarkdownWriter(), []
    for block, results in _blocks(annotation):
        parts.append(writer.block(block))
        if results:
            lines = (f"> - **{escaped(r.reference)}** {escaped(f'{_remarks(r)} {r.text}')}" for r in results)
            parts.append("\n".join(lines))
    return "\n\n".join([*parts, *writer.notes()]) + "\n"


def as_html(annotation: Annotation) -> str:
    """One file that loads nothing, with the suggestions in the margin."""
    rows, notes = [], dict[str, int]()
    for block, results in _blocks(annotation):
        items = "".join(
            f"<li><b>{escape(each.reference)}</b> <small>{escape(_remarks(each))}</small><br>{escape(each.text)}</li>"
            for each in results
        )
        aside = f'<ul class="suggestions" aria-label="Suggested passages">{items}</ul>' if items else ""
        rows.append(f'<div class="row">{_block_html(block, notes)}{aside}</div>')
    if notes:
        listed = "".join(f'<li id="note-{number}">{escape(note)}</li>' for note, number in notes.items())
        rows.append(f'<ol class="notes" aria-label="Notes">{listed}</ol>')
    style = files(__package__ or "").joinpath("annotated.css").read_text("utf-8")
    head = (
        '<!doctype html>\n<html><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(annotation.document.title)}</title>\n<style>\n{style}</style></head><body><main>"
    )
    return "\n".join([head, *rows, "</main></body></html>\n"])


def as_comments(annotation: Annotation, findings: Sequence[Finding], paragraphs: Sequence[Paragraph]) -> list[Comment]:
    """One for each finding, and one for each paragraph's suggestions. `paragraphs` are what the blocks came from."""
    comments = []
    for each in findings:
        lines = [[Piece(each.kind.replace("-", " ").capitalize() + ". ", bold=True), Piece(each.message)]]
        if each.wording:
            lines.append([Piece(each.reference, bold=True), Piece(f" ({each.translation.upper()}) {each.wording}")])
        span = (each.start, each.end) if each.note is None else None
        comments.append((each.paragraph, Comment(paragraphs[each.paragraph], lines, span, each.note)))
    for each in annotation.paragraphs:
        if lines := [[Piece(r.reference, bold=True), Piece(f" {_remarks(r)} {r.text}")] for r in each.results]:
            comments.append((each.paragraph, Comment(paragraphs[each.paragraph], lines)))
    return [comment for _, comment in sorted(comments, key=lambda pair: pair[0])]


def _blocks(annotation: Annotation) -> Iterator[tuple[Block, tuple[Result, ...]]]:
    after = {each.last_paragraph: each.results for each in annotation.paragraphs}
    return ((block, after.get(number, ())) for number, block in enumerate(annotation.document.blocks))


def _remarks(result: Result) -> str:
    also = "also in " + ", ".join(each.reference for each in result.parallels) if result.parallels else ""
    return f"({'; '.join(filter(None, [result.translation.upper(), 'weak match' * result.weak, also]))})"


def _block_html(block: Block, notes: dict[str, int]) -> str:
    places = [0, *(block.note_places or [len(block.text)] * len(block.notes)), len(block.text)]
    numbers = [notes.setdefault(note, len(notes) + 1) for note in block.notes]
    marks = [*(f'<sup><a href="#note-{number}">{number}</a></sup>' for number in numbers), ""]
    text = "".join(escape(block.text[a:b]) + mark for (a, b), mark in zip(pairwise(places), marks, strict=True))
    if block.is_heading:
        level = min(block.level or 1, 6)
        return f'<h{level} dir="auto">{text}</h{level}>'
    if block.marker == QUOTE:
        return f'<blockquote dir="auto">{text}</blockquote>'
    if block.marker:
        label = escape(block.marker.strip().replace(BULLET, "•"))
        return f'<p dir="auto" style="margin-left: {1 + 1.5 * block.marker.count(INDENT)}em">{label} {text}</p>'
    return f'<p dir="auto">{text}</p>'
