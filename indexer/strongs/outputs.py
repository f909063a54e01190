"""Where and in what format tags are written. All is checked before the work begins."""

import gzip
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...scripture.errors import InputError, unknown
from ...scripture.translations import split_name
from ..durable import replace_file
from .tags import Tagged
from .writers import check_writable, json_lines, osis, usfm

_FORMATS = {".jsonl": "jsonl", ".xml": "osis", ".osis": "osis", ".usfm": "usfm", ".sfm": "usfm"}


@dataclass(frozen=True)
class Output:
    path: Path
    format: str

    @classmethod
    def checked(cls, path: Path, format: str | None, inputs: Sequence[str | Path]) -> "Output":
        """Without `format`, the name's ending tells it."""
        format = (format or _FORMATS.get(Path(path.name.lower().removesuffix(".gz")).suffix, "")).lower()
        if not format:
            raise InputError(f"Can't tell the format of {path}. Use .jsonl, .osis.xml or .usfm, or give --format.")
        if format not in _FORMATS.values():
            raise unknown("format", format, dict.fromkeys(_FORMATS.values()))
        output = cls(path, format)
        for _, given in map(split_name, inputs):
            holds = output._is_folder and given.resolve().parent == path.resolve()
            same = given.exists() and path.exists() and given.samefile(path)
            if given.exists() and (same or holds or path.resolve().is_relative_to(given.resolve())):
                raise InputError(f"Writing {path} could overwrite the input {given}. Choose another place for --out.")
        if path.is_dir() and not output._is_folder:
            raise InputError(f"{path} is a folder. Name a file in it.")
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}. Make it, or choose another place for --out.")
        return output

    @property
    def _is_folder(self) -> bool:
        """USFM proper has a file for each book."""
        return self.format == "usfm" and (self.path.is_dir() or not (self.path.suffix or self.path.exists()))

    def check_text(self, texts: Mapping[str, str]) -> None:
        check_writable(texts, self.format)

    def write(self, tagged: Tagged, name: str, language: str | None) -> tuple[Path, ...]:
        if self._is_folder:
            self.path.mkdir(exist_ok=True)
            files = {self.path / f"{code}.usfm": text for code, text in usfm(tagged).items()}
        elif self.format == "usfm":
            files = {self.path: "".join(usfm(tagged).values())}
        else:
            files = {self.path: osis(tagged, name, language or "und") if self.format == "osis" else json_lines(tagged)}
        for path, text in files.items():
            replace_file(path, gzip.compress(text.encode(), 6, mtime=0) if path.suffix == ".gz" else text.encode())
        return tuple(files)
