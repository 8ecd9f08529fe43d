"""A replay buffer that was pickled in version 1, as the packed form of `docs/stored-forms.md`."""

import struct
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import _native

OUTCOME_CODES = {1: 0, -1: 1, 0: 2, None: 3}


def packed_buffer(stored: dict[str, Any], is_go: bool) -> bytes:
    try:
        return b"".join(_parts(stored, is_go))
    except struct.error as error:
        raise TypeError(error) from None


def _parts(stored: dict[str, Any], is_go: bool) -> Iterator[bytes]:
    counts = stored.get("counted")
    yield struct.pack("<4sBBQQ", b"rbRB", 1, not is_go, stored["capacity"], len(stored["games"]))
    for index, (data, outcome, number, rows) in enumerate(stored["games"]):
        game = _native.GoGame._restore(data) if is_go else _native.OthelloGame._restore(data)
        # The oldest buffers do not say, and counted each game that had ended.
        was_counted = game.is_over if counts is None else counts[index]
        yield struct.pack("<qB", number, OUTCOME_CODES[outcome])
        for part in data, _count(game) if was_counted else b"", rows, b"":
            yield struct.pack("<I", len(part)) + part


def _count(game: _native.GoGame | _native.OthelloGame) -> bytes:
    score, owners = game._count_in_version_1() if isinstance(game, _native.GoGame) else (game.final_score(), game.board)
    return struct.pack("<f", score) + (owners % 3).astype(np.uint8).tobytes()
