"""Othello. An action is `y * 8 + x` from a1 at the top left. The pass is 64, and is legal only when it is forced."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _env, _gymnasium, _native, _priors, _records, _replay, _search, _self_play, _sources
from ._native import OthelloGame as Game
from ._native import Patterns
from ._search import SearchResult

__all__ = [
    "Env",
    "Episode",
    "Game",
    "Patterns",
    "ReplayBuffer",
    "Search",
    "SearchResult",
    "SelfPlay",
    "games",
    "priors",
    "samples",
    "solve",
]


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


class Search(_search.Search[Game]):
    __doc__ = _search.Search.__doc__
    __slots__ = ()
    _env_type = Env


class Episode(_replay.Episode[Game]):
    __doc__ = _replay.Episode.__doc__
    _game_type = Game

    def to_text(self) -> str:
        """The game as a transcript, after an OBF board if it needs one, with `outcome` as its result.

        Only GGF can name another winner than a finished board does, so such a game is GGF. No format can
        call a finished board with a winner a draw.
        """
        return self.game._with_outcome(self.outcome, self.resigned).to_text()

    def to_ggf(self) -> str:
        """The game as GGF, with `outcome` as its result. Unlike a transcript, it can say that the loser resigned."""
        return self.game._with_outcome(self.outcome, self.resigned).to_ggf()


class SelfPlay(_self_play.SelfPlay[Game, Episode]):
    __doc__ = _self_play.SelfPlay.__doc__
    __slots__ = ()
    _env_type = Env
    _episode_type = Episode


class ReplayBuffer(_replay.ReplayBuffer[Game]):
    __doc__ = _replay.ReplayBuffer.__doc__
    _game_type = Game

    def sample(
        self,
        batch_size: int = 256,
        *,
        dtype: DTypeLike = np.uint8,
        channels: str = "first",
        symmetries: bool = False,
        seed: int | None = None,
        extras: Iterable[str] = (),
    ) -> dict[str, Any]:
        """Draws samples uniformly, with replacement. Without a `seed`, each call draws others.

        The batch and the arguments are those of `samples`, with "policy", turned with the planes, and "root_value".
        """
        seed = _records.seed_or_fresh(seed)
        return self._store.sample(batch_size, None, dtype, channels, symmetries, seed, extras)


def priors(logits: ArrayLike, action_mask: ArrayLike, symmetry: ArrayLike = 0) -> NDArray[np.float32]:
    """The softmax of `logits` over the legal actions, for one row or a batch, in the order of `action_mask`.

    The network has seen the board under `symmetry`, one for all rows or one for each, and its logits are turned
    back. A logit of -inf rules an action out, and NaN or +inf on a legal one raises `ValueError`.
    """
    return _priors.by_row(_native.othello_priors, logits, action_mask, symmetry)


def solve(
    games: Iterable[Game] | ArrayLike,
    *,
    goal: str = "value",
    window: tuple[int, int] | None = None,
    max_nodes: int | None = None,
    max_seconds: float | None = None,
    table_bytes: int | None = None,
    threads: int = 1,
) -> dict[str, NDArray[Any]]:
    """`Game.solve` for many games, or for an array of observations in either channel order, as arrays.

    They are "value" (int32), "best" and "nodes" (int64), and "solved", which is false where a limit came first. Such a
    game has the value 0. "best" is -1 if the game is over, or was not solved and the goal is not "bounds".

    `goal="moves"` adds "values" (float32), 65 for each game: -inf for an illegal action, and for all if it was not
    solved. `goal="line"` adds "line" (int64), whose rows are padded with -1 to the longest. `goal="bounds"` has "least"
    and "most" (int32) in place of "value". The limits are for each game.
    With fewer games than `threads`, several share a game. No value or action depends on that.
    """
    return _native.othello_solve(games, goal, window, max_nodes, max_seconds, table_bytes, threads)


def samples(
    paths: _sources.Sources,
    *,
    batch_size: int = 256,
    dtype: DTypeLike = np.uint8,
    channels: str = "first",
    shuffle: bool = False,
    buffer_size: int = 32768,
    symmetries: bool = False,
    seed: int | None = None,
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
    sample at random. `seed` fixes both, and without one each call draws anew.
    See `games` for the other arguments.
    """
    seed = _records.seed_or_fresh(seed)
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
