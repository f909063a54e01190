"""Opens, lists and removes libraries, in the home or in a cluster, and saves the defaults."""

from collections.abc import Callable
from pathlib import Path

from ..indexer.disk import check_name
from ..indexer.embedded import EmbeddedStore
from ..indexer.manifest import Manifest
from ..indexer.store import Store
from ..opensearch.settings import Connection
from ..scripture.errors import InputError, LibraryError, unknown
from ..scripture.progress import Notify, Progress, ignore, silent
from .home import Home, Settings
from .library import Library
from .starters import DEFAULT_LIBRARY, STARTERS, open_starter, starter_manifest


def open_library(
    name: str | None = None,
    *,
    opensearch: str | Connection | None = None,
    encoder: str | None = None,
    home: str | Path | None = None,
    progress: Progress = silent,
) -> Library:
    """The library `name`: by default the saved one, or `bible`.

    It comes from the cluster at `opensearch` or at VERSEWISE_OPENSEARCH, and otherwise, or with `opensearch=""`,
    from the home. `encoder` is a folder that holds the library's encoder, or "none" to answer without it.
    """
    place = Home.find(home)
    name = library_name(name, place)
    return Library(_opener(name, find_connection(opensearch), place, progress), place, encoder, progress)


def library_name(name: str | None, home: Home) -> str:
    return check_name(name or home.settings().library or DEFAULT_LIBRARY)


def find_connection(opensearch: str | Connection | None) -> Connection | None:
    return opensearch if isinstance(opensearch, Connection) else Connection.find(opensearch)


def _opener(name: str, connection: Connection | None, home: Home, progress: Progress) -> Callable[[], Store]:
    if connection is None:
        return lambda: open_embedded(name, home, progress)
    from ..opensearch.cluster import Cluster
    from ..opensearch.store import open_store

    cluster = Cluster(connection)
    return lambda: open_store(cluster, name)


def open_embedded(name: str, home: Home, progress: Progress = silent) -> EmbeddedStore:
    if name in STARTERS:
        return open_starter(name, home, progress)
    _check_held(name, home)
    return home.shelf.open(name)


def _check_held(name: str, home: Home) -> None:
    if name not in STARTERS and not home.shelf.holds(name):
        names = list(dict.fromkeys([*STARTERS, *home.shelf.names()]))
        hint = f"Choose from: {', '.join(names)}; or build it with `versewise index`."
        raise LibraryError(str(unknown("library", name, names, hint)))


def list_libraries(
    *, opensearch: str | Connection | None = None, home: str | Path | None = None, notify: Notify = ignore
) -> list[Manifest]:
    """The starters and the libraries in the home, or those in a cluster. One that can't be read gets a notice."""
    if connection := find_connection(opensearch):
        from ..opensearch.cluster import Cluster
        from ..opensearch.generations import served_manifests

        return served_manifests(Cluster(connection), notify)
    shelf, manifests = Home.find(home).shelf, [starter_manifest(name) for name in STARTERS]
    for name in shelf.names():
        try:
            manifests += [] if name in STARTERS else [shelf.manifest(name)]
        except LibraryError as error:
            notify(str(error))
    return manifests


def remove_library(name: str, *, home: str | Path | None = None) -> None:
    """Removes a library that `index` built. Its tags go with it, and the saved default if it is that."""
    from .word_study import drop_tags

    name, place = check_name(name), Home.find(home)
    if name in STARTERS:
        raise InputError(f"{name!r} is a starter, and ships with Versewise. Only a library that you built can go.")
    _check_held(name, place)
    place.shelf.remove(name)
    drop_tags(place, name)
    if (settings := place.settings()).library == name:
        place.save_settings(Settings(None, settings.translation))


def defaults(*, home: str | Path | None = None) -> Settings:
    return Home.find(home).settings()


def save_defaults(
    library: str | None = None,
    translation: str | None = None,
    *,
    clear: bool = False,
    opensearch: str | Connection | None = None,
    home: str | Path | None = None,
) -> Settings:
    """Saves what is given, and keeps the rest unless `clear`. Both must exist."""
    place = Home.find(home)
    saved = Settings() if clear else place.settings()
    settings = Settings(
        check_name(library) if library else saved.library, (translation or "").lower() or saved.translation
    )
    if library or translation:
        held = {manifest.name: manifest for manifest in list_libraries(opensearch=opensearch, home=home)}
        name = settings.library or DEFAULT_LIBRARY
        if name not in held:
            raise unknown("library", name, held)
        if translation and settings.translation not in held[name].translations:
            raise unknown("translation", translation, held[name].translations)
    place.save_settings(settings)
    return settings
