from .building import build_library as build_library, rebuild_starters as rebuild_starters
from .evaluating import evaluate as evaluate, make_rating_sheet as make_rating_sheet, read_ratings as read_ratings
from .home import Settings as Settings
from .library import Library as Library
from .lower import (
    METHODS as METHODS,
    ClusterError as ClusterError,
    Connection as Connection,
    DownloadError as DownloadError,
    Explanation as Explanation,
    InputError as InputError,
    LibraryError as LibraryError,
    Manifest as Manifest,
    Reason as Reason,
    VersewiseError as VersewiseError,
    Voter as Voter,
    find_passages as find_passages,
)
from .opening import (
    defaults as defaults,
    list_libraries as list_libraries,
    open_library as open_library,
    remove_library as remove_library,
    save_defaults as save_defaults,
)
from .results import Passage as Passage, Recommendation as Recommendation, Result as Result, Verse as Verse
from .serving import (
    cluster_status as cluster_status,
    import_dashboards as import_dashboards,
    local_server as local_server,
    push_library as push_library,
    remove_pushed as remove_pushed,
    roll_back as roll_back,
    running_servers as running_servers,
)
from .starters import DEFAULT_LIBRARY as DEFAULT_LIBRARY
