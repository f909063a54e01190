"""How large and how deep a user's file may be. A whole Bible with every word tagged is about 30 MB."""

from .errors import InputError

MEGABYTE = 1 << 20
FILE_SIZE = 256 * MEGABYTE
UNPACKED_SIZE = 512 * MEGABYTE
"""Of all that is read from one zip or gzip file."""
ARCHIVE_FILES = 20_000
ARCHIVE_DEPTH = 3
"""Archives inside archives."""
NESTING = 200
"""Of XML elements, or of JSON lists and objects."""
ELEMENTS = 5_000_000
"""In one XML file."""


def too_large(name: str) -> InputError:
    return InputError(f"{name} is over the limit of {FILE_SIZE // MEGABYTE} MB for a file. Split it into several.")


def unpacks_too_large(name: str) -> InputError:
    limit = UNPACKED_SIZE // MEGABYTE
    return InputError(f"{name} unpacks to more than the limit of {limit} MB. Unpack it, and name the files you need.")


def too_deep(place: str) -> InputError:
    return InputError(f"{place}: it is nested deeper than the limit of {NESTING} levels. Export it again.")
