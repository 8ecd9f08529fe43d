"""Reading through compression and archives with the standard library, without unpacking to disk."""

import contextlib
import importlib
import io
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from . import _native

# What a file that is unreadable, damaged, encrypted or in an unknown method makes those libraries raise.
DAMAGE: tuple[type[Exception], ...] = (OSError, EOFError, ValueError, RuntimeError, ImportError)
DAMAGE += (zlib.error, zipfile.BadZipFile, tarfile.TarError)
# Python can be built without it.
with contextlib.suppress(ImportError):
    DAMAGE += (importlib.import_module("lzma").LZMAError,)

# The module that reads each format.
MODULES = {"gzip": "gzip", "bzip2": "bz2", "xz": "lzma", "zip": "zipfile", "tar": "tarfile"}
CHUNK_BYTES = 64 << 10


class Member(NamedTuple):
    number: int
    name: str
    size: int
    open: Callable[[], Any]


class Input:
    """A file's bytes, whose start has been looked at. Reading more than `limit` of them is an error."""

    def __init__(self, read: Callable[[int], bytes], limit: int | None) -> None:
        self._read, self._ahead = read, b""
        self.limit = self.allowance = limit
        self._failure: Exception | None = None
        self._look_ahead(_native.PACKING_BYTES)
        self.packing = MODULES.get(_native.packing(self._ahead) or "")

    def chunk(self) -> bytes:
        """Some more bytes, or none at the end."""
        ahead, self._ahead = self._ahead, b""
        return ahead or self._more()

    def read(self, count: int) -> bytes:
        self._look_ahead(count)
        data, self._ahead = self._ahead[:count], self._ahead[count:]
        return data

    def _look_ahead(self, count: int) -> None:
        try:
            while len(self._ahead) < count and (more := self._more()):
                self._ahead += more
        except DAMAGE as error:
            if not self._ahead:
                raise
            # It waits until the bytes before it have been taken.
            self._failure = error

    def _more(self) -> bytes:
        if self._failure is not None:
            raise self._failure
        # Checked one read late, so that a tar is known as one before the limit for a single file meets it.
        if self.allowance is not None and self.allowance < 0:
            raise too_large(self.limit)
        data = self._read(CHUNK_BYTES)
        if self.allowance is not None:
            self.allowance -= len(data)
        return data

    def allow_member(self, size: int) -> None:
        """In a tar, whose members are limited one by one, the limit is for the headers between two."""
        if self.limit is not None:
            self.allowance = size + self.limit + 2 * CHUNK_BYTES


def too_large(limit: int | None) -> ValueError:
    return ValueError(f"it expands to more than member_limit, which is {limit:,} bytes")


def decompressed(data: Input) -> Any:
    return importlib.import_module(str(data.packing)).open(data, "rb")


def zip_members(file: Any, order: Callable[[Iterator[Member]], Iterator[Member]]) -> Iterator[Member]:
    with zipfile.ZipFile(file) as archive:
        files = [entry for entry in archive.infolist() if not entry.is_dir()]
        yield from order(
            Member(number, entry.filename, entry.file_size, partial(archive.open, entry))
            for number, entry in enumerate(files)
        )


def in_memory(data: Input, limit: int | None) -> io.BytesIO:
    """For a zip that cannot be read from its end, where its index is."""
    file = io.BytesIO()
    for chunk in iter(data.chunk, b""):
        file.write(chunk)
        if limit is not None and file.tell() > limit:
            raise too_large(limit)
    return file


class _CheckedHeader(tarfile.TarInfo):
    """`tarfile` takes a header that is cut off or damaged for the end of the archive, and says nothing."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> "_CheckedHeader":
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if isinstance(error, tarfile.EOFHeaderError):  # type: ignore[attr-defined]
                raise
            raise tarfile.ReadError(f"the archive is cut off or damaged: {error}") from None


def tar_members(data: Input) -> Iterator[Member]:
    """Each must be read before the next is asked for."""
    stream: Any = data
    data.allow_member(0)
    with tarfile.open(fileobj=stream, mode="r|", tarinfo=_CheckedHeader) as archive:
        number = 0
        while (entry := archive.next()) is not None:
            # It would remember every header.
            archive.members.clear()  # type: ignore[attr-defined]
            data.allow_member(entry.size)
            if entry.isfile():
                yield Member(number, entry.name, entry.size, partial(archive.extractfile, entry))
                number += 1
    # A compressed file's check sum comes last.
    while data.chunk():
        pass
