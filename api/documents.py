"""Drafts on their way in and out: any format to light Markdown, and Markdown to a file."""

from ..scripture.documents import Document, parse_document, read_document, scan_documents
from ..scripture.errors import unknown
from ..scripture.formats.markdown import read_markdown
from ..scripture.formats.markdown_writer import without_tags, write_markdown
from ..scripture.formats.word_writer import write_word

__all__ = ["Document", "draft_text", "export_draft", "parse_document", "read_document", "scan_documents"]


def draft_text(document: Document) -> str:
    """Its words as Markdown: paragraphs between blank lines, `#` headings, lists, `>` quotations and `[^1]` notes."""
    return write_markdown(document)


def export_draft(text: str, format: str) -> bytes:
    """A draft in Markdown as a file: `format` is "docx" or "md". HTML in it stays text."""
    if format == "docx":
        return write_word(read_markdown(text, "The draft", verbatim=True).paragraphs)
    if format == "md":
        return (without_tags(text).rstrip("\n") + "\n").encode(errors="replace")
    raise unknown("format", format, ("docx", "md"))
