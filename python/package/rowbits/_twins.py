"""Telling whether a member of an archive also lies beside that archive, unpacked."""

import contextlib
import io
import os
import re
from collections.abc import Iterator
from typing import Any

from ._archives import CHUNK_BYTES

SHORT_TAR = re.compile(r"\.(tgz|tbz2?|txz)$", re.I)


def decompressed(paths: tuple[str, ...]) -> tuple[str, ...]:
    """Where the content of a compressed file at any of `paths` would be unpacked to."""
    return tuple(os.path.splitext(path)[0] + (".tar" if SHORT_TAR.search(path) else "") for path in paths)


def extracted(paths: tuple[str, ...], member: str) -> tuple[str, ...]:
    """Where a member of an archive at any of `paths` would be: beside it, or in a folder of its name."""
    parts = [part for part in member.split("/") if part not in ("", ".")]
    folders = [folder for path in paths for folder in (os.path.dirname(path), os.path.splitext(path)[0])]
    return () if ".." in parts else tuple(os.path.join(folder, *parts) for folder in folders)


@contextlib.contextmanager
def unless_twin(file: Any, paths: tuple[str, ...], size: int | None) -> Iterator[Any]:
    """The bytes of `file`, or `None` if one of `paths` has the same. A name and a size alone would not prove that."""
    with contextlib.ExitStack() as opened:
        for path in paths:
            try:
                if not os.path.isfile(path) or size not in (None, os.path.getsize(path)):
                    continue
                twin = opened.enter_context(open(path, "rb"))
            except OSError:
                continue
            same = 0
            while (chunk := file.read1(CHUNK_BYTES)) and chunk == twin.read(len(chunk)):
                same += len(chunk)
            if not chunk and not twin.read(1):
                yield None
                return
            twin.seek(0)
            file = _Rejoined(twin, same, chunk, file)
        yield file


class _Rejoined:
    """A stream whose start was read for a comparison. The `same` first bytes come from the twin, not from memory."""

    def __init__(self, twin: io.BufferedReader, same: int, different: bytes, rest: Any) -> None:
        self._twin, self._same, self._different, self._rest = twin, same, io.BytesIO(different), rest

    def read1(self, count: int) -> bytes:
        start = self._twin.read(min(count, self._same - self._twin.tell()))
        return start or self._different.read(count) or self._rest.read1(count)
