"""Streaming the games of files and folders: shards, filters, and what happens to a bad game."""

import operator
import os
import random
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, TypeVar

import numpy as np

from . import _native

Path = str | os.PathLike[str]
Paths = Path | Iterable[Path]
Info = dict[str, Any]
Filter = Callable[[Info], object]
OnError = Literal["warn", "raise"]
Item = TypeVar("Item")

# A file up to this size goes to one shard whole. Every shard reads a larger one, and takes its share of the games.
WHOLE_FILE_BYTES = 64 << 10
# The number of file names among which shuffling draws.
FILE_WINDOW = 1 << 16


class Stream:
    """The games at some paths that belong to one shard and pass a filter."""

    def __init__(
        self, paths: Paths, is_go: bool, filter: Filter | None, shard: tuple[int, int], on_error: OnError
    ) -> None:
        listed = [paths] if isinstance(paths, str | bytes | os.PathLike) else paths
        self.paths = [os.fsdecode(path) for path in listed]
        for path in self.paths:
            # A mistyped path is the caller's fault, and no bad game.
            os.stat(path)
        self.shard, self.shards = map(operator.index, shard)
        if not 0 <= self.shard < self.shards:
            raise ValueError(f"shard must be (index, count) with 0 <= index < count, not {shard}")
        if on_error not in ("warn", "raise"):
            raise ValueError(f"on_error must be 'warn' or 'raise', not {on_error!r}")
        if filter is not None and not callable(filter):
            raise TypeError(f"filter must be callable, not {type(filter).__name__}")
        self.is_go, self.filter, self.on_error = is_go, filter, on_error

    def games(self, rules: object) -> Iterator[tuple[Any, Info]]:
        for path, number, record in self._records(None):
            try:
                game, notes = record.game(rules)
            except ValueError as error:
                self._skip(f"{path}, game {number}", error)
                continue
            _note(path, number, notes)
            yield game, _info(path, number, record)

    def batches(self, sampler: _native.Sampler, shuffle_seed: int | None) -> Iterator[dict[str, Any]]:
        for path, number, record in self._records(shuffle_seed):
            try:
                sampler.begin(record)
            except ValueError as error:
                self._skip(f"{path}, game {number}", error)
                continue
            yield from iter(sampler.next_batch, None)
            _note(path, number, sampler.notes())
        yield from iter(sampler.drain, None)

    def _records(self, shuffle_seed: int | None) -> Iterator[tuple[str, int, _native.Record]]:
        # Files are numbered before they are shuffled, so that shards need not agree on a seed.
        files: Iterator[tuple[int, tuple[str, str | None]]] = enumerate(self._files())
        if shuffle_seed is not None:
            files = _shuffled(files, random.Random(operator.index(shuffle_seed)))
        for file_number, (path, fault) in files:
            for number, record in self._share(file_number, path, fault):
                if isinstance(record, str):
                    self._skip(f"{path}, game {number}", record)
                elif self.filter is None or self.filter(_info(path, number, record)):
                    yield path, number, record

    def _files(self) -> Iterator[tuple[str, str | None]]:
        for path in self.paths:
            yield from _native.Files(path, self.is_go) if os.path.isdir(path) else [(path, None)]

    def _share(self, file_number: int, path: str, fault: object) -> Iterator[tuple[int, _native.Record | str]]:
        """This shard's games of one file, numbered from 1."""
        is_ours = file_number % self.shards == self.shard
        if fault is None:
            try:
                is_split = self.shards > 1 and os.path.getsize(path) > WHOLE_FILE_BYTES
                records = _native.Reader(path, self.is_go) if is_ours or is_split else ()
            except OSError as error:
                fault = error
        if fault is not None:
            if is_ours:
                self._skip(path, fault)
            return
        for index, record in enumerate(records):
            if not is_split or (file_number + index) % self.shards == self.shard:
                yield index + 1, record

    def _skip(self, place: str, cause: object) -> None:
        if self.on_error == "raise":
            raise ValueError(_printable(f"{place}: {cause}")) from None
        _native.warn(_printable(f"skipped {place}: {cause}"))


def sampler_options(
    batch_size: int, dtype: object, channels: str, shuffle: bool, buffer_size: int, symmetries: bool, seed: int
) -> dict[str, object]:
    if not isinstance(shuffle, bool | np.bool_) or not isinstance(symmetries, bool | np.bool_):
        raise TypeError("shuffle and symmetries must be True or False")
    if not 0 <= operator.index(seed) < 1 << 64:
        raise ValueError(f"seed must be from 0 to 2**64 - 1, not {seed}")
    return {
        "batch_size": operator.index(batch_size),
        "buffer_size": operator.index(buffer_size) if shuffle else None,
        "dtype": dtype,
        "channels": channels,
        "symmetries": bool(symmetries),
        "seed": seed,
    }


def _info(path: str, number: int, record: _native.Record) -> Info:
    return {"path": path, "number": number, **record.info()}


def _note(path: str, number: int, notes: list[str]) -> None:
    for note in notes:
        _native.warn(_printable(f"{path}, game {number}: {note}"))


def _printable(text: str) -> str:
    """Escapes what a file's name has that is not Unicode, or could steer a terminal or start a line of a log."""
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(ascii(one)[1:-1] if unicodedata.category(one) in unsafe else one for one in text)


def _shuffled(items: Iterator[Item], generator: random.Random) -> Iterator[Item]:
    window: list[Item] = []

    def draw() -> Item:
        # Python promises the same numbers in every version only of `random()`.
        index = int(generator.random() * len(window))
        window[index], window[-1] = window[-1], window[index]
        return window.pop()

    for item in items:
        window.append(item)
        if len(window) == FILE_WINDOW:
            yield draw()
    while window:
        yield draw()
