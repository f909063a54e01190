"""What Strong's numbers mean, from a table or a SWORD dictionary that the user names or has installed."""

import html
import os
import re
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ...scripture.errors import InputError
from ...scripture.files import decode_text, missing_file, read_table
from .tags import strongs_number

_COLUMNS = [
    ("number", "strong", "strongs", "id"),
    ("gloss", "meaning", "definition"),
    ("lemma", "word"),
    ("transliteration", "xlit"),
    ("renderings", "kjv_renderings"),
]
_LETTERS = {"GreekDef": "G", "HebrewDef": "H"}
_INDEX_ENTRY = {"zld": "<II", "rawld4": "<II", "rawld": "<IH"}
_LARGEST_BLOCK = 1 << 24


@dataclass(frozen=True)
class Definition:
    meaning: str = ""
    lemma: str = ""
    transliteration: str = ""
    renderings: str = ""
    """The KJV's, as Strong lists them."""


def read_lexicon(name: str | Path) -> dict[str, Definition]:
    """From a table, a SWORD dictionary's .conf file, or the name of an installed dictionary."""
    path = Path(name)
    if not path.exists():
        path = next((conf for conf in _installed() if conf.stem.casefold() == str(name).casefold()), path)
    if not path.exists():
        raise missing_file(path)
    entries = _dictionary(path) if path.suffix.lower() == ".conf" else _table(path)
    if not entries:
        raise InputError(f"{path} defines no Strong's numbers. It needs the columns number and gloss, as in G26, love.")
    return entries


def installed_lexicon(letters: str = "GH") -> dict[str, Definition]:
    """From the installed SWORD dictionaries of Greek (G) and Hebrew (H). One that can't be read is passed over."""
    entries: dict[str, Definition] = {}
    for letter in letters:
        for conf in _installed():
            try:
                if _letter(_settings(conf)) == letter:
                    entries |= _dictionary(conf)
                    break
            except (InputError, OSError):
                continue
    return entries


def _table(path: Path) -> dict[str, Definition]:
    entries = {}
    for line, (given, meaning, *rest) in read_table(path, _COLUMNS, 2):
        if not (number := strongs_number(given)):
            raise InputError(f"{path}, line {line}: {given[:40]!r} is not a Strong's number. Write G26 or H430.")
        entries[number] = Definition(meaning.strip(" :"), *rest)
    return entries


def _installed() -> list[Path]:
    """As in SWORD itself, SWORD_PATH comes first. A dictionary that is named for Strong comes before the others."""
    folders = [os.environ.get("SWORD_PATH"), "~/.sword", "~/Library/Application Support/Sword"]
    folders += [f"{os.environ['APPDATA']}/Sword"] if "APPDATA" in os.environ else []
    folders += ["/usr/local/share/sword", "/usr/share/sword"]
    found = [conf for folder in folders if folder for conf in sorted(Path(folder).expanduser().glob("mods.d/*.conf"))]
    return sorted(found, key=lambda conf: not conf.stem.lower().startswith("strongs"))


def _settings(conf: Path) -> list[tuple[str, str]]:
    return re.findall(r"(?m)^(\w+)\s*=\s*(.*?)\s*$", conf.read_text("utf-8", "replace"))


def _letter(settings: list[tuple[str, str]]) -> str:
    return next((_LETTERS[value] for key, value in settings if key == "Feature" and value in _LETTERS), "")


def _dictionary(conf: Path) -> dict[str, Definition]:
    return _read_dictionary(conf.resolve(), conf.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _read_dictionary(conf: Path, changed: int) -> dict[str, Definition]:
    pairs = _settings(conf)
    settings, letter = dict(pairs), _letter(pairs)
    driver = settings.get("ModDrv", "").lower()
    if driver not in _INDEX_ENTRY or "CipherKey" in settings:
        raise InputError(f"{conf} is not an unlocked SWORD dictionary. Name one such as StrongsGreek.")
    try:  # not by the Encoding setting, which CrossWire's Hebrew dictionary lacks
        return {
            number: _definition(decode_text(body, str(conf)))
            for key, body in _entries(conf.parent.parent / settings["DataPath"], driver)
            if (number := strongs_number(letter + key if key[:1].isdigit() else key))
        }
    except (OSError, KeyError, IndexError, struct.error, zlib.error):
        raise InputError(f"The SWORD dictionary of {conf} is damaged or incomplete. Install it again.") from None


def _entries(base: Path, driver: str) -> Iterator[tuple[str, bytes]]:
    """The .idx file points at keys in the .dat file. After a key comes its text, or in zLD its block and place."""

    def part(ending: str) -> bytes:
        return Path(f"{base}.{ending}").read_bytes()

    blocks = []
    if driver == "zld":
        packed = part("zdt")
        for start, size in struct.iter_unpack("<II", part("zdx")):
            blocks.append(zlib.decompressobj().decompress(packed[start : start + size], _LARGEST_BLOCK))
    data = part("dat")
    for start, size in struct.iter_unpack(_INDEX_ENTRY[driver], part("idx")):
        key, _, body = data[start : start + size].partition(b"\n")
        if not body or body.startswith(b"@LINK"):
            continue
        if blocks:
            block, place = struct.unpack_from("<II", body)
            start, size = struct.unpack_from("<II", blocks[block], 4 + 8 * place)
            body = blocks[block][start : start + size]
        yield key.decode("latin-1").strip(" \r\\"), body.rstrip(b"\0")


def _definition(entry: str) -> Definition:
    def first(pattern: str) -> str:
        found = re.search(pattern, entry, re.S)
        return _plain(found[1]) if found else ""

    # Strong gives the derivation, the meaning, and after `:--` the KJV's renderings.
    whole = re.sub(r"(?s)<orig>.*?</orig>", "", entry.partition("<def>")[2] or entry)
    meaning, *renderings = re.split(r":\s*--?", _plain(whole), maxsplit=1)
    return Definition(
        meaning, first(r"<orth>(.*?)</orth>"), first(r'type="trans">(.*?)</orth>'), "".join(renderings).strip()
    )


def _plain(markup: str) -> str:
    # CrossWire's Hebrew has `{word}` wherever the printed text has `word,`.
    text = re.sub(r"\{([^{}]*)\}", r"\1,", re.sub(r"<[^>]*>", "", markup))
    return " ".join(html.unescape(text).split())
