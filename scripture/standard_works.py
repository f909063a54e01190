"""The text of the Standard Works: the packaged KJV, and three pinned files of bcbooks/scriptures-json."""

import os
from pathlib import Path

from .downloads import Download, fetch
from .packaged import packaged_verses
from .progress import Progress, silent
from .translations import read_verses

MIRROR_VARIABLE = "VERSEWISE_SCRIPTURES_URL"
_FOLDER_URL = "https://raw.githubusercontent.com/bcbooks/scriptures-json/3bda76e40add4582165340ea6b1198dc6ad26ae1/flat"
_FILES = {
    "book-of-mormon-flat.json": "8613185f5c446d1ab0b9370d6b18e46e9f6aa1f90be63c4e6fbf7b9a91612ad0",
    "doctrine-and-covenants-flat.json": "0bfbd06e724b7142c28dfff14ef5ae220a42b22b1072c2c31c92b750f75cb0a6",
    "pearl-of-great-price-flat.json": "8968dde89a75c8d6e1f186452f29657472bde0d25b465a77fb0ef55807d2f566",
}


def standard_works(downloads: Path, progress: Progress = silent) -> dict[str, str]:
    folder_url = os.environ.get(MIRROR_VARIABLE, _FOLDER_URL).rstrip("/")
    paths = [fetch(Download(f"{folder_url}/{name}", name, sha), downloads, progress) for name, sha in _FILES.items()]
    return packaged_verses("kjv") | {verse: text for path in paths for verse, text in read_verses(path).items()}
