"""Othello. An action is `y * 8 + x` from a1 at the top left. The pass is 64, and is legal only when it is forced."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _env, _gymnasium, _native, _records, _sources
from ._native import OthelloGame as Game
from ._native import Patterns

__all__ = ["Env", "Game", "Patterns", "games", "samples"]


class Env(_env.Env[Game]):
    """`num_envs` games of Othello, stepped together by Gymnasium's vector API.

    The three planes are the discs of the player to move, the opponent's, and the legal moves. `dtype` is uint8,
    int8, bool, float16, bfloat16 or float32, and `channels` is "first" or "last". A pass is a step of its own.

    `autoreset` says when a game that has ended starts again: "same_step", "next_step" or "disabled". `final` may name
    "game" and "ownership", for `info["final_info"]`. `render_mode` is "ansi" or "rgb_array".
    """

    _game_type = Game
    _new_batch = staticmethod(_native.Batch.othello)

    def __init__(
        self,
        num_envs: int,
        *,
        dtype: DTypeLike = np.uint8,
        threads: int = 1,
        channels: str = "first",
        autoreset: str | Enum = "same_step",
        final: Iterable[str] = (),
        render_mode: str | None = None,
    ) -> None:
        arguments = {"num_envs": num_envs, "dtype": dtype, "channels": channels, "threads": threads}
        self._open(arguments, autoreset, final, render_mode)


_gymnasium.register("rowbits/Othello-v0", Env)


def samples(
    paths: _sources.Sources,
    *,
    batch_size: int = 256,
    dtype: DTypeLike = np.uint8,
    channels: str = "first",
    shuffle: bool = False,
    buffer_size: int = 32768,
    symmetries: bool = False,
    seed: int = 0,
    extras: Iterable[str] = (),
    filter: _records.Filter | None = None,
    shard: tuple[int, int] = (0, 1),
    on_error: _records.OnError = "warn",
    member_limit: int | None = _sources.MEMBER_LIMIT,
) -> Iterator[dict[str, Any]]:
    """One pass over record files and folders, with a sample for each move or pass. The last batch may be short.

    A batch has "obs", "action", "action_mask", "outcome" (1, -1 or 0 for the player to move) and "has_outcome".
    `extras` may name "score", "ownership", "next_action", "to_move", "komi" and "game". The first two come with
    "has_score" and "has_ownership". `dtype="bits"` packs each sample's planes eight to a byte, lowest bit first.

    `shuffle` mixes the files, and draws from `buffer_size` waiting samples. `symmetries` turns or mirrors each
    sample at random. `seed` fixes both. See `games` for the other arguments.
    """
    options = _records.sampler_options(batch_size, dtype, channels, shuffle, buffer_size, symmetries, seed, extras)
    sampler = _native.Sampler.othello(options)
    part = _sources.Shard(paths, False, shard, member_limit)
    return _records.Stream(part, filter, on_error).batches(sampler, seed if shuffle else None)


def games(
    paths: _sources.Sources,
    *,
    filter: _records.Filter | None = None,
    shard: tuple[int, int] = (0, 1),
    on_error: _records.OnError = "warn",
    member_limit: int | None = _sources.MEMBER_LIMIT,
) -> Iterator[tuple[Game, dict[str, Any]]]:
    """Each game of transcripts, OBF, PGN, GGF and WTHOR files and their folders, at its end, with its information.

    The information has "path", "number", "move_count", "winner", "score" (Black's lead), "is_over" and "variant".
    `filter` takes it, and says whether to use the game.

    `paths` is one source or several: a path, an open binary file or a `Game`. A file may be a zip, a tar, or
    compressed with gzip, bzip2 or xz. Such a file, or a member of an archive, may expand to `member_limit` bytes.

    `shard=(index, count)` takes one of `count` disjoint parts, which together have every game. A bad game is
    skipped with a `RecordWarning`, or raises `ValueError` if `on_error` is "raise".
    """
    part = _sources.Shard(paths, False, shard, member_limit)
    return _records.Stream(part, filter, on_error).games(None)
