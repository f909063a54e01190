"""The one family of errors that Versewise raises for a cause that a user can mend."""

import difflib
from collections.abc import Iterable


class VersewiseError(Exception):
    """Its message names the cause and the way out."""


class InputError(VersewiseError):
    """A text, a file or an option can't be used."""


class LibraryError(VersewiseError):
    """A library is missing, damaged, or from a newer version."""


class DownloadError(VersewiseError):
    """A file could not be fetched."""


def unknown(kind: str, name: str, choices: Iterable[str], hint: str = "") -> InputError:
    """The error for a name that is none of `choices`. It lists them, unless `hint` says where to look."""
    choices = list(choices)
    by_folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(name.casefold(), by_folded, n=1)
    guess = f" Did you mean {by_folded[close[0]]}?" if close else ""
    return InputError(f"There is no {kind} named {name!r}.{guess} {hint or 'Choose from: ' + ', '.join(choices) + '.'}")
