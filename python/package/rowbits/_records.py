"""Streaming games and samples: filters, and what happens to a bad game."""

import hashlib
import operator
import secrets
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal

import numpy as np

from . import _native
from ._sources import Found, Shard

Info = dict[str, Any]
Filter = Callable[[Info], object]
OnError = Literal["warn", "raise"]


class Stream:
    """The games of a shard that pass a filter."""

    def __init__(self, shard: Shard, filter: Filter | None, on_error: OnError) -> None:
        if on_error not in ("warn", "raise"):
            raise ValueError(f"on_error must be 'warn' or 'raise', not {on_error!r}")
        if filter is not None and not callable(filter):
            raise TypeError(f"filter must be callable, not {type(filter).__name__}")
        self.shard, self.filter, self.on_error = shard, filter, on_error

    def games(self, rules: object) -> Iterator[tuple[Any, Info]]:
        for found, record in self._records(None):
            try:
                game, notes = record.game(rules)
            except ValueError as error:
                self._skip(found, error)
                continue
            _note(found, notes)
            yield game, _info(found, record)

    def batches(self, sampler: _native.Sampler, shuffle_seed: int | None) -> Iterator[dict[str, Any]]:
        for found, record in self._records(shuffle_seed):
            try:
                sampler.begin(record, _game_id(found))
            except ValueError as error:
                self._skip(found, error)
                continue
            yield from iter(sampler.next_batch, None)
            _note(found, sampler.notes())
        yield from iter(sampler.drain, None)

    def _records(self, shuffle_seed: int | None) -> Iterator[tuple[Found, _native.Record]]:
        for found in self.shard.records(shuffle_seed):
            if isinstance(found.record, str):
                self._skip(found, found.record)
            elif self.filter is None or self.filter(_info(found, found.record)):
                yield found, found.record

    def _skip(self, found: Found, cause: object) -> None:
        if self.on_error == "raise":
            raise ValueError(_printable(f"{found}: {cause}")) from None
        _native.warn(_printable(f"skipped {found}: {cause}"))


def seed_or_fresh(seed: int | None) -> int:
    """The system gives a fresh one. A generator of ours would be copied by a fork, and by a pickle."""
    return secrets.randbits(64) if seed is None else seed


def sampler_options(
    batch_size: int,
    dtype: object,
    channels: str,
    shuffle: bool,
    buffer_size: int,
    symmetries: bool,
    seed: int,
    extras: Iterable[str],
) -> dict[str, object]:
    if not isinstance(shuffle, bool | np.bool_) or not isinstance(symmetries, bool | np.bool_):
        raise TypeError("shuffle and symmetries must be True or False")
    if not 0 <= operator.index(seed) < 1 << 64:
        raise ValueError(f"seed must be from 0 to 2**64 - 1, not {seed}")
    return {
        "batch_size": operator.index(batch_size),
        "buffer_size": operator.index(buffer_size) if shuffle else None,
        "dtype": dtype,
        "extras": extras,
        "channels": channels,
        "symmetries": bool(symmetries),
        "seed": seed,
    }


def _game_id(found: Found) -> int:
    """A hash, since no shard knows how many games come before. It also spreads any remainder of the ids evenly."""
    digest = hashlib.blake2b(b"%a" % [*found.place.numbers, found.number], digest_size=8).digest()
    return int.from_bytes(digest, "little") >> 1


def _info(found: Found, record: _native.Record) -> Info:
    return {"path": found.place.path, "number": found.number, **record.info()}


def _note(found: Found, notes: list[str]) -> None:
    for note in notes:
        _native.warn(_printable(f"{found}: {note}"))


def _printable(text: str) -> str:
    """Escapes what a file's name has that is not Unicode, or could steer a terminal or start a line of a log."""
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(ascii(one)[1:-1] if unicodedata.category(one) in unsafe else one for one in text)
