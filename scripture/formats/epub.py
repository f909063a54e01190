"""Reads an EPUB: the pages of its spine, in order."""

import posixpath
from urllib.parse import unquote

from ..archives import Archive
from ..errors import InputError
from ..markup import parse_xml
from .prose import Prose
from .web_pages import parse_html, read_pages
from .word import metadata

CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"


def read_epub(archive: Archive) -> Prose:
    name = archive.name
    start = parse_xml(archive.read(CONTAINER), name).find(".//{*}rootfile")
    path = "its package file" if start is None else start.get("full-path", "")
    package = parse_xml(archive.read(path), name)
    files = {
        item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
        for item in package.iterfind("{*}manifest/{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = [item.get("idref") for item in package.iterfind("{*}spine/{*}itemref")]
    pages = dict.fromkeys(files[item] for item in spine if item in files)
    if _ENCRYPTION in archive:  # which a free book has too, for its fonts
        locked = parse_xml(archive.read(_ENCRYPTION), name).iterfind(".//{*}CipherReference")
        if any(unquote(each.get("URI", "")) in pages for each in locked):
            raise InputError(f"{name} is locked with DRM. Ask its publisher for a copy without it.")
    paragraphs = read_pages({page: parse_html(archive.read(page), f"{name} ({page})") for page in pages})
    about = metadata(package)
    return Prose(paragraphs, *(about.get(field, "") for field in ("title", "creator", "date")))
