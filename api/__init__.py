"""The public Python API. docs/api.md describes it.

>>> from versewise.api import open_library
>>> open_library().recommend("the one where the donkey talks", top=1).results[0].id.startswith("Num.22.")
True
"""

from ..indexer.manifest import Manifest
from ..indexer.store import Voter
from ..opensearch.errors import ClusterError
from ..opensearch.settings import Connection
from ..ranker.explanation import Explanation, Reason
from ..ranker.methods import METHODS
from ..scripture.errors import DownloadError, InputError, LibraryError, VersewiseError
from ..scripture.references import find_passages
from .building import build_library, rebuild_starters
from .evaluating import evaluate, make_rating_sheet, read_ratings
from .home import Settings
from .library import Library
from .opening import defaults, list_libraries, open_library, remove_library, save_defaults
from .results import Passage, Recommendation, Result, Verse
from .serving import (
    cluster_status,
    import_dashboards,
    local_server,
    push_library,
    remove_pushed,
    roll_back,
    running_servers,
)
from .starters import DEFAULT_LIBRARY

__all__ = [
    "DEFAULT_LIBRARY",
    "METHODS",
    "ClusterError",
    "Connection",
    "DownloadError",
    "Explanation",
    "InputError",
    "Library",
    "LibraryError",
    "Manifest",
    "Passage",
    "Reason",
    "Recommendation",
    "Result",
    "Settings",
    "Verse",
    "VersewiseError",
    "Voter",
    "build_library",
    "cluster_status",
    "defaults",
    "evaluate",
    "find_passages",
    "import_dashboards",
    "list_libraries",
    "local_server",
    "make_rating_sheet",
    "open_library",
    "push_library",
    "read_ratings",
    "rebuild_starters",
    "remove_library",
    "remove_pushed",
    "roll_back",
    "running_servers",
    "save_defaults",
]
