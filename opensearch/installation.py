"""Finds an OpenSearch on this machine, or gets one from conda-forge; and its k-NN plugin from Maven Central."""

import os
import shutil
import subprocess
import zipfile
from dataclasses import dataclass
from pathlib import Path

from ..scripture.downloads import Download, fetch
from ..scripture.progress import Progress
from .errors import ClusterError

VERSION = "3.5.0"
_KNN_URL = "https://repo1.maven.org/maven2/org/opensearch/plugin/opensearch-knn/{0}.0/opensearch-knn-{0}.0.zip"
_KNN_SHA256 = {"3.5.0": "99fdf3ac9ef95974e276298b83a58532bf21ba13bd5fd96a4b59465b7e613309"}
_USUAL_HOMES = ("/usr/share/opensearch", "/opt/homebrew/opt/opensearch/libexec", "/usr/local/opt/opensearch/libexec")


@dataclass(frozen=True)
class Installation:
    home: Path

    @property
    def version(self) -> str:
        return next(self.home.glob("lib/opensearch-[0-9]*.jar")).stem.split("-")[1]

    @property
    def java(self) -> Path | None:
        """The Java that came with it: its own, or its conda environment's."""
        prefix = self.home.parent.parent
        places = (self.home / "jdk", prefix / "lib" / "jvm", prefix / "Library" / "lib" / "jvm")
        return next((place for place in places if (place / "bin").is_dir()), None)

    @property
    def config(self) -> Path:
        places = (self.home / "config", Path("/etc/opensearch"))
        return next((place for place in places if os.access(place / "jvm.options", os.R_OK)), places[0])


def find_installation(folder: Path, progress: Progress) -> Installation:
    """`folder` is where a download goes."""
    if named := os.environ.get("OPENSEARCH_HOME"):
        if not _is_home(Path(named)):
            raise ClusterError(f"OPENSEARCH_HOME is {named}, which holds no OpenSearch. Correct it, or unset it.")
        return Installation(Path(named).resolve())
    homes = [Path(home) for home in _USUAL_HOMES]
    if command := shutil.which("opensearch"):
        above = Path(command).resolve().parent.parent
        homes = [above, above / "libexec", above / "libexec" / "opensearch", *homes]
    return Installation(next(filter(_is_home, homes), None) or _from_conda_forge(folder, progress))


def _is_home(folder: Path) -> bool:
    return (folder / "modules").is_dir() and any(folder.glob("lib/opensearch-[0-9]*.jar"))


def _from_conda_forge(folder: Path, progress: Progress) -> Path:
    prefix = folder / f"opensearch-{VERSION}"
    if not (prefix / "complete").exists():
        tool = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if not tool:
            raise ClusterError(
                "Found neither OpenSearch nor a way to get it. Install micromamba or conda, and this gets it from "
                "conda-forge; or unpack it from opensearch.org and set OPENSEARCH_HOME; or run `docker compose up`."
            )
        progress("Getting OpenSearch from conda-forge, once", 0, 1)
        shutil.rmtree(prefix, ignore_errors=True)
        command = [tool, "create", "-y", "-q", "-p", str(prefix), "--override-channels", "-c", "conda-forge"]
        done = subprocess.run([*command, f"opensearch={VERSION}"], capture_output=True, text=True, errors="replace")
        if done.returncode:
            cause = (done.stderr.strip().splitlines() or ["no reason given"])[-1]
            raise ClusterError(
                f"Could not get OpenSearch from conda-forge ({cause}). Check the connection, or unpack it from "
                "opensearch.org and set OPENSEARCH_HOME."
            )
        (prefix / "complete").touch()
    return next(jar.parent.parent for jar in prefix.glob("**/opensearch/lib/opensearch-[0-9]*.jar"))


def add_knn_plugin(installation: Installation, plugins: Path, downloads: Path, progress: Progress) -> None:
    """The Lucene engine needs no native library, so the plugin's jars are enough."""
    version, own = installation.version, installation.home / "plugins" / "opensearch-knn"
    if own.is_dir():
        shutil.copytree(own, plugins / own.name)
        return
    url = _KNN_URL.format(version)
    with zipfile.ZipFile(
        fetch(Download(url, url.rpartition("/")[2], _KNN_SHA256.get(version)), downloads, progress)
    ) as jars:
        jars.extractall(plugins / own.name)
