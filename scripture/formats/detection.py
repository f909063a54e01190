"""Tells a document's format from its content and its name, and says what to do with one that can't be read."""

import re

from .. import limits
from ..archives import Archive, gunzip, is_gzip, is_zip
from ..errors import InputError
from ..files import decode_text
from ..markup import parse_xml
from .odt import read_flat_odt, read_odt
from .plain import read_plain
from .prose import Prose
from .word import WordFile

KINDS = "Word, ODT, PDF, HTML, EPUB, Markdown or plain text"

_MARKDOWN = {"md", "markdown", "mdown", "mkd", "qmd", "rmd"}
_HTML = {"html", "htm", "xhtml"}
_PACKED = {"docx", "docm", "dotx", "odt", "ott", "epub", "pdf"}
_READ = {"", "txt", "text", "fodt", "jsonl", "ndjson", *_MARKDOWN, *_HTML, *_PACKED}
_SAVE_AS = "Open it in Word or LibreOffice, and save it as .docx."
_ADVICE = {
    "doc": f"is in Word's old .doc format. {_SAVE_AS}",
    "rtf": f"is in Rich Text Format. {_SAVE_AS}",
    "wpd": f"is a WordPerfect file. {_SAVE_AS}",
    "pages": "is an Apple Pages file. In Pages, choose File > Export To > Word.",
    "gdoc": "is only a link to Google Docs. There, choose File > Download > Microsoft Word.",
    "zip": "is a zip file. Unpack it, and name the folder.",
}
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ENDING = re.compile(r"\.([a-z][a-z0-9]{1,7})$")
_HTML_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html|head|body)\b", re.I)
_MARKDOWN_SIGN = re.compile(r"^(?:#{1,6} \S|\[\^[^\] \n]{1,20}\]:)", re.M)


def ending_of(name: str) -> str:
    ending = _ENDING.search(name.lower().removesuffix(".gz"))
    return ending[1] if ending else ""


def check_kind(name: str) -> None:
    """Refuses a file by its name alone."""
    if (ending := ending_of(name)) not in _READ:
        raise _refusal(name, ending)


def _refusal(name: str, kind: str) -> InputError:
    advice = _ADVICE.get(kind, f"is not a kind of document that can be read. Save it as {KINDS}.")
    return InputError(f"{name} {advice}")


def open_word_file(data: bytes, name: str) -> WordFile | None:
    """None for any other kind of file."""
    archive = Archive(data, name) if is_zip(data) else None
    return WordFile(archive) if archive and "[Content_Types].xml" in archive else None


def read_prose(data: bytes, name: str) -> Prose:
    """The content decides, since files are often misnamed. The larger libraries load only for their own formats."""
    if len(data) > limits.FILE_SIZE:
        raise limits.too_large(name)
    data, ending = gunzip(data, name) if is_gzip(data) else data, ending_of(name)
    if word := open_word_file(data, name):
        return word.read()
    if is_zip(data):
        return _read_zip(Archive(data, name), ending)
    if data.startswith(b"%PDF-") or (ending == "pdf" and b"%PDF-" in data[:1024]):
        from .pdf import read_pdf

        return read_pdf(data, name)
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(f"{name} is locked with a password. Save a copy without one.")
        raise _refusal(name, "doc" if ending in ("doc", "docx", "") else ending)
    if data.lstrip().startswith(b"{\\rtf"):
        raise _refusal(name, "rtf")
    if ending in _PACKED and data:
        raise InputError(f"{name} is damaged, or is no .{ending} file. Save it again, or get a whole copy of it.")
    if ending in _ADVICE or (ending not in _READ and b"\0" in data[:1024]):
        raise _refusal(name, ending)
    return _read_text(data, name, ending)


def _read_zip(archive: Archive, ending: str) -> Prose:
    if "META-INF/container.xml" in archive:
        from .epub import read_epub

        return read_epub(archive)
    if "content.xml" in archive:
        return read_odt(archive)
    if "encrypted-package" in archive:
        raise InputError(f"{archive.name} is locked with a password. Save a copy without one.")
    raise _refusal(archive.name, "pages" if ending == "pages" or "Index/Document.iwa" in archive else "zip")


def _read_text(data: bytes, name: str, ending: str) -> Prose:
    if ending == "fodt":
        return read_flat_odt(parse_xml(data, name), name)
    text = "" if ending in _HTML else decode_text(data, name)
    if ending in _HTML or (ending not in _MARKDOWN and _HTML_START.match(text)):
        from .web_pages import read_html

        return read_html(data, name)
    if ending == "xml":
        raise _refusal(name, ending)
    if ending in _MARKDOWN or _MARKDOWN_SIGN.search(text):
        from .markdown import read_markdown

        return read_markdown(text, name)
    return read_plain(text)
