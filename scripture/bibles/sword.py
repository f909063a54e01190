"""SWORD modules: zText, zText4, RawText and RawText4.

pysword gives the versifications. Its reader is not used: it unpacks archives to disk, and blocks without a limit.
"""

import bz2
import lzma
import posixpath
import re
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping

from .. import limits
from ..errors import InputError
from ..files import decode_text
from .entries import Entry, Reading
from .fragments import read_fragment

Files = Mapping[str, Callable[[], bytes]]
"""The files of a folder or an archive, by their paths inside it."""

_RECORDS = {"ztext": "<IIH", "ztext4": "<III", "rawtext": "<IH", "rawtext4": "<II"}
_UNPACKERS = {"zip": zlib.decompressobj, "bzip2": bz2.BZ2Decompressor, "xz": lzma.LZMADecompressor}
# Modules that were converted from USFM still hold a few of its markers.
_RESIDUE = re.compile(r"\\\+?[a-z]{1,4}\d?(?:\*| ?)|\x00")
_SETTING = re.compile(r"^(\w+)[ \t]*=(.*)", re.M)


def is_module_description(member: str) -> bool:
    return member.lower().endswith(".conf") and posixpath.basename(posixpath.dirname(member)).lower() == "mods.d"


def module_settings(data: bytes, name: str) -> dict[str, str]:
    return {key.lower(): value.strip() for key, value in _SETTING.findall(decode_text(data, name))}


def read_sword(files: Files, name: str) -> Reading:
    modules = {member: module_settings(files[member](), name) for member in filter(is_module_description, files)}
    bibles = [member for member, settings in modules.items() if settings.get("moddrv", "").lower() in _RECORDS]
    if not bibles:
        raise InputError(f"{name} is a SWORD module, but not of a Bible. Name a Bible's module.")
    if len(bibles) > 1:
        raise InputError(f"{name} holds {len(bibles)} SWORD Bibles. Name one by its file: {', '.join(bibles[:5])}.")
    settings = modules[bibles[0]]
    if "cipherkey" in settings:
        raise InputError(f"{name} is a locked SWORD module. Ask its publisher for the text in USFM or OSIS.")
    folder = posixpath.normpath(posixpath.join(bibles[0], "../..", settings.get("datapath", ""))).lower()
    inside = {posixpath.basename(m).lower(): files[m] for m in files if posixpath.dirname(m).lower() == folder}
    try:
        entries = [entry for testament in ("ot", "nt") for entry in _entries(inside, testament, settings, name)]
    except (struct.error, zlib.error, lzma.LZMAError, OSError, LookupError):
        raise InputError(f"{name} is a damaged SWORD module. Install or download it again.") from None
    if not entries:
        raise InputError(f"{name} lacks its SWORD module's text, which belongs in {folder}. Get a whole copy of it.")
    return Reading(entries)


def _entries(files: Files, testament: str, settings: dict[str, str], name: str) -> Iterator[Entry]:
    from pysword.canons import canons

    versification = settings.get("versification", "KJV")
    if versification.lower() not in canons:
        raise InputError(f"{name} has the unknown versification {versification}. Export it to OSIS with mod2osis.")
    records, blocks = _stored(files, testament, settings, name)
    encoding = {"utf-8": "utf-8", "utf-16": "utf-16-le"}.get(settings.get("encoding", "").lower(), "cp1252")
    index, last, previous = 1, None, None  # the module, the testament, each book and each chapter has a heading
    for _, book, _, lengths in canons[versification.lower()][testament]:
        index += 1
        for chapter, length in enumerate(lengths, 1):
            for verse, record in enumerate(records[index + 2 : index + 2 + length], 1):
                block, start, size = record
                if size and last and record == previous:  # bridged verses share a record
                    last.more += 1
                elif size:
                    text = blocks[block][start : start + size].decode(encoding, "replace")
                    text = _RESIDUE.sub("", text) if "\\" in text or "\0" in text else text
                    last = Entry(book, chapter, verse, read_fragment(text, book, all_markup=True), name)
                    yield last
                previous = record
            index += 1 + length


def _stored(
    files: Files, testament: str, settings: dict[str, str], name: str
) -> tuple[list[tuple[int, ...]], list[bytes]]:
    """Each verse's block, start and size; and the blocks, unpacked."""
    driver = settings["moddrv"].lower()
    stem = f"{testament}.{settings.get('blocktype', 'chapter')[:1].lower()}z"
    if f"{testament}.vss" in files:
        records = struct.iter_unpack(_RECORDS[driver], files[f"{testament}.vss"]())
        return [(0, *record[-2:]) for record in records], [files[testament]()]
    if f"{stem}v" not in files or not driver.startswith("z"):
        return [], []
    method = settings.get("compresstype", "LZSS")
    if method.lower() not in _UNPACKERS:
        raise InputError(f"{name} is packed with {method}, which can't be read. Export it to OSIS with mod2osis.")
    packed, blocks, room = files[f"{stem}z"](), [], limits.UNPACKED_SIZE // 2
    for start, size, _ in struct.iter_unpack("<III", files[f"{stem}s"]()):
        blocks.append(_UNPACKERS[method.lower()]().decompress(packed[start : start + size], room + 1))
        room -= len(blocks[-1])
        if room < 0:
            raise limits.unpacks_too_large(name)
    return list(struct.iter_unpack(_RECORDS[driver], files[f"{stem}v"]())), blocks
