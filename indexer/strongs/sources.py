"""Reads the Greek or Hebrew behind a translation: each verse's words, with their numbers and morphology."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...scripture.bibles import read_bible
from ...scripture.errors import InputError
from ...scripture.files import parse_record, read_bytes, read_lines
from ...scripture.markup import local_name, parse_xml
from .robinson import read_robinson
from .tags import IS_ORIGINAL, WORD, SourceWord, strongs_number

_WORDS = re.compile(rb'"words"\s*:\s*\[\s*\[')
_VERSE = re.compile(r"\w+\.[1-9]\d{0,3}\.[1-9]\d{0,3}")


def read_source(path: Path) -> dict[str, list[SourceWord]]:
    """From JSON Lines of words, Robinson's .UTR files, or any Bible with Strong's numbers, even a translation."""
    files = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
    if robinson := [file for file in files if file.suffix.lower() == ".utr"]:
        source = {verse: words for file in robinson for verse, words in read_robinson(file).items()}
    elif not path.is_dir() and _WORDS.search(read_bytes(path), 0, 1000):
        source = _json_lines(path)
    else:
        codes = _morphology(file for file in files if file.suffix.lower() in (".xml", ".osis"))
        source = {verse: _words(spans, codes) for verse, spans in read_bible(path).spans.items()}
    source = {verse: words for verse, words in source.items() if any(word.number for word in words)}
    if not source:
        raise InputError(f"{path} has no Strong's numbers, so it can't be the source. Try --source tr, or wlc.")
    return source


def _json_lines(path: Path) -> dict[str, list[SourceWord]]:
    source: dict[str, list[SourceWord]] = {}
    known: dict[tuple[str, ...], SourceWord] = {}
    for line, text in enumerate(read_lines(path), 1):
        if not text.strip():
            continue
        try:
            record = parse_record(text)
            verse = record.get("id")
            if not isinstance(verse, str) or not _VERSE.fullmatch(verse):
                raise ValueError("its id is not a verse")
            if verse in source:
                raise ValueError(f"{verse} comes twice")
            source[verse] = [known.get(key := tuple(w)) or known.setdefault(key, _word(w)) for w in record["words"]]
        except (ValueError, TypeError, KeyError) as error:
            cause = error if isinstance(error, ValueError) else "its words are not lists of strings"
            example = '{"id": "John.1.1", "words": [[form, number, morphology], …]}'
            raise InputError(f"{path}, line {line}: {cause}. Write each line like {example}.") from None
    return source


def _word(fields: list[str | None]) -> SourceWord:
    if not isinstance(fields, list) or not all(isinstance(field, str | None) for field in fields):
        raise TypeError
    form, number, morphology = (field or "" for field in [*fields, ""][:3])
    if number.strip("GHgh0 ") and not strongs_number(number):  # G0 is a word that Strong did not number
        raise ValueError(f"{number[:20]!r} is not a Strong's number such as G26")
    return SourceWord(form.encode(errors="replace").decode(), strongs_number(number), morphology)


def _words(spans: Sequence[tuple[str, Sequence[str]]], codes: dict[str, str]) -> list[SourceWord]:
    """In a translation, each number of a span stands for one source word."""
    words = []
    for text, numbers in spans:
        # A lone Hebrew letter marks a paragraph.
        forms = [text] * len(numbers) or [form for form in WORD.findall(text) if IS_ORIGINAL.match(form) and form[1:]]
        words += map(SourceWord, forms, numbers or [""] * len(forms), [codes.get(form, "") for form in forms])
    return words


def _morphology(files: Iterable[Path]) -> dict[str, str]:
    """Each Greek or Hebrew form's commonest code in OSIS files, which the Bible reader passes over."""
    counts = Counter[tuple[str, str]]()
    for file in files:
        if b"morph=" in (data := read_bytes(file)):
            for element in parse_xml(data, str(file)).iter():
                form, code = "".join(element.itertext()) if local_name(element.tag) == "w" else "", element.get("morph")
                if code and IS_ORIGINAL.search(form):
                    counts[form.replace("/", ""), code.partition(" ")[0].rpartition(":")[2]] += 1
    return {form: code for (form, code), _ in reversed(counts.most_common())}
