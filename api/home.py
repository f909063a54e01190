"""Where Versewise keeps its libraries, downloads and settings."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from platformdirs import user_data_path

from ..indexer.disk import Shelf, replace_file
from ..scripture.errors import InputError

HOME_VARIABLE = "VERSEWISE_HOME"
SETTINGS_FORMAT = 1


@dataclass(frozen=True)
class Settings:
    """The defaults that a user saved."""

    library: str | None = None
    translation: str | None = None


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def find(cls, folder: str | Path | None = None) -> "Home":
        return cls(Path(folder or os.environ.get(HOME_VARIABLE) or user_data_path("versewise", False)).expanduser())

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.folder / "libraries")

    @property
    def cache(self) -> Path:
        """Holds only what can be fetched or worked out again."""
        return Path(os.environ.get("VERSEWISE_CACHE") or self.folder / "cache").expanduser()

    def settings(self) -> Settings:
        path = self.folder / "settings.json"
        if not path.is_file():
            return Settings()
        try:
            record = json.loads(path.read_bytes())
            if record["format"] > SETTINGS_FORMAT:
                raise InputError(f"{path} is from a newer Versewise. Upgrade Versewise, or delete that file.")
            return Settings(*(value and str(value) for value in (record.get("library"), record.get("translation"))))
        except (ValueError, KeyError, TypeError):
            raise InputError(
                f"{path} is damaged. Run `versewise default --clear`, and save your defaults again."
            ) from None

    def save_settings(self, settings: Settings) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        replace_file(self.folder / "settings.json", json.dumps({"format": SETTINGS_FORMAT} | asdict(settings)).encode())
