"""Reads zip and gzip files in memory, within the limits. Nothing is ever unpacked to disk."""

import gzip
import io
import zipfile
import zlib

from . import limits
from .errors import InputError

_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_ENCRYPTED = 0x1


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def is_litter(name: str) -> bool:
    """Whether a relative path is something that a system or an editor left: `.DS_Store`, `~$talk.docx`."""
    parts = [part for part in name.replace("\\", "/").split("/") if part not in (".", "..")]
    hidden = any(part.startswith((".", "~$")) or part == "__MACOSX" for part in parts)
    return hidden or not parts or parts[-1].lower() in ("thumbs.db", "desktop.ini") or name.endswith("~")


def gunzip(data: bytes, name: str) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            # The trailer gives the size, unless the file is cut off. Seeking finds out which, and keeps nothing.
            claims_more = int.from_bytes(data[-4:], "little") > limits.UNPACKED_SIZE
            if claims_more and file.seek(limits.UNPACKED_SIZE + 1) > limits.UNPACKED_SIZE:
                raise limits.unpacks_too_large(name)
            file.seek(0)
            unpacked = io.BytesIO()
            while chunk := file.read(limits.MEGABYTE):
                unpacked.write(chunk)
                if unpacked.tell() > limits.UNPACKED_SIZE:
                    raise limits.unpacks_too_large(name)
            return unpacked.getvalue()
    except _DAMAGED:
        raise InputError(f"{name} is cut off, or is not a gzip file. Get a whole copy of it.") from None


class Archive:
    """A zip file. `name` is what its errors call it."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGED:
            raise self._damaged() from None
        self._members = {member.filename: member for member in self._zip.infolist() if member.filename[-1:] != "/"}
        if len(self._members) > limits.ARCHIVE_FILES:
            raise InputError(f"{name} holds more than the limit of {limits.ARCHIVE_FILES:,} files. Zip fewer of them.")
        self.size = sum(member.file_size for member in self._members.values())
        if self.size > limits.UNPACKED_SIZE:
            raise limits.unpacks_too_large(name)

    @property
    def names(self) -> list[str]:
        """Its files, without its folders, in the order in which they are stored."""
        return list(self._members)

    def __contains__(self, member: str) -> bool:
        return member in self._members

    def read(self, member: str) -> bytes:
        if member not in self._members:
            raise InputError(f"{self.name} is damaged: it lacks {member}. Save it again, or get a whole copy of it.")
        info = self._members[member]
        if info.flag_bits & _ENCRYPTED:
            raise InputError(f"{self.name} is locked with a password. Save a copy without one.")
        # Python bounds what one read unpacks only for these two methods.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{self.name} is packed by an unusual method. Unpack it, and name what is in it.")
        try:
            with self._zip.open(info) as file:
                return file.read(info.file_size + 1)
        except _DAMAGED:
            raise self._damaged() from None

    def _damaged(self) -> InputError:
        return InputError(f"{self.name} is cut off or damaged. Save it again, or get a whole copy of it.")
