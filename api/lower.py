"""What the public API takes over, as it is, from the layers below it."""

from ..indexer.manifest import Manifest
from ..indexer.store import Voter
from ..opensearch.errors import ClusterError
from ..opensearch.settings import Connection
from ..ranker.explanation import Explanation, Reason
from ..ranker.methods import METHODS
from ..scripture.bibles import Bible, read_bible
from ..scripture.errors import DownloadError, InputError, LibraryError, VersewiseError
from ..scripture.references import ReferenceFinder, find_passages

__all__ = [
    "METHODS",
    "Bible",
    "ClusterError",
    "Connection",
    "DownloadError",
    "Explanation",
    "InputError",
    "LibraryError",
    "Manifest",
    "Reason",
    "ReferenceFinder",
    "VersewiseError",
    "Voter",
    "find_passages",
    "read_bible",
]
