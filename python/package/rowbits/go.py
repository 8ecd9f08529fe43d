"""Go, on boards from 1x1 to 21x21. An action is `y * width + x` from the top left, and the pass comes last."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _env, _gymnasium, _native, _priors, _records, _replay, _search, _self_play, _sources
from ._native import GoGame as Game
from ._native import Rules
from ._results import Count, Outcome, Parts
from ._search import SearchResult

__all__ = [
    "Count",
    "Env",
    "Episode",
    "Game",
    "Outcome",
    "Parts",
    "ReplayBuffer",
    "Rules",
    "Search",
    "SearchResult",
    "SelfPlay",
    "games",
    "priors",
    "samples",
]


class Env(_env.Env[Game]):
    """`num_envs` games of Go, stepped together by Gymnasium's vector API.

    `size` is a side or `(width, height)`. `encoder` is "alphago_zero", "leela_zero" or "katago", whose observation
    is `{"planes": ..., "features": ...}`. `dtype` is uint8, int8, bool, float16, bfloat16 or float32, and `channels`
    is "first" or "last". A game is truncated, and scored, at `move_limit` moves: by default twice the area.
    The reward follows `Game.score`. Under territory scoring the games play the encore, which settles dead stones.

    `autoreset` says when a game that has ended starts again: "same_step", "next_step" or "disabled". `final` may name
    "game" and "ownership", for `info["final_info"]`. `render_mode` is "ansi" or "rgb_array".
    """

    _game_type = Game
    _new_batch = staticmethod(_native.Batch.go)

    def __init__(
        self,
        num_envs: int,
        size: int | tuple[int, int] = 19,
        rules: Rules | str = "tromp-taylor",
        encoder: str = "alphago_zero",
        dtype: DTypeLike = np.uint8,
        threads: int = 1,
        *,
        channels: str = "first",
        move_limit: int | None = None,
        autoreset: str | Enum = "same_step",
        final: Iterable[str] = (),
        render_mode: str | None = None,
    ) -> None:
        games = {"num_envs": num_envs, "size": size, "rules": str(Rules(rules)), "move_limit": move_limit}
        arrays = {"encoder": encoder, "dtype": dtype, "channels": channels}
        self._open({**games, **arrays, "threads": threads}, autoreset, final, render_mode)


_gymnasium.register("rowbits/Go-v0", Env)


class Search(_search.Search[Game]):
    __doc__ = _search.Search.__doc__
    __slots__ = ()
    _env_type = Env


class Episode(_replay.Episode[Game]):
    __doc__ = _replay.Episode.__doc__
    _game_type = Game

    def to_sgf(self, properties: dict[str, str] | None = None) -> str:
        """The game as SGF, with a result that agrees with `outcome`. `properties` go in the root."""
        _, _, stated = self.game.to_sgf().partition("RE[")
        result = {1: "B+", -1: "W+", 0: "0", None: "Void"}[self.outcome]
        result += "R" if self.resigned and self.outcome else ""
        return self.game.to_sgf({**({} if stated.startswith(result) else {"RE": result}), **(properties or {})})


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
        encoder: str = "alphago_zero",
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
        return self._store.sample(batch_size, encoder, dtype, channels, symmetries, seed, extras)


def priors(
    logits: ArrayLike,
    action_mask: ArrayLike,
    symmetry: ArrayLike = 0,
    *,
    size: int | tuple[int, int] | None = None,
    network_size: int | tuple[int, int] | None = None,
) -> NDArray[np.float32]:
    """The softmax of `logits` over the legal actions, for one row or a batch, in the order of `action_mask`.

    The network has seen the board under `symmetry`, one for all rows or one for each, and its logits are turned
    back. Only a rectangle needs its `size`. `network_size` is for a board in the top left corner of a larger input.

    The pass is always legal. A logit of -inf rules an action out, and NaN or +inf on a legal one raises `ValueError`.
    """

    def kernel(logits: NDArray[Any], masks: NDArray[np.uint8], symmetries: NDArray[Any]) -> NDArray[np.float32]:
        board = _priors.square_side(masks.shape[1]) if size is None else size
        return _native.go_priors(logits, masks, symmetries, board, network_size)

    return _priors.by_row(kernel, logits, action_mask, symmetry)


def samples(
    paths: _sources.Sources,
    encoder: str = "alphago_zero",
    batch_size: int = 256,
    *,
    size: int | tuple[int, int] = 19,
    pad: bool = False,
    rules: Rules | str | None = None,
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
    """One pass over SGF files and folders, with a sample for each move. The last batch may be short.

    A batch has "obs", "action", "action_mask", "outcome" (1, -1 or 0 for the player to move) and "has_outcome".
    `extras` may name "score", "ownership", "next_action", "to_move", "komi" and "game". The first two come with
    "has_score" and "has_ownership". `dtype="bits"` packs each sample's planes eight to a byte, lowest bit first.

    A game of another size than `size` is a bad game, unless `pad` lets a smaller one go in the top left corner.
    `rules` replace each record's own, but a preset's name leaves it its komi. `shuffle` mixes the files, and draws
    from `buffer_size` waiting samples. `symmetries` turns or mirrors each sample at random. `seed` fixes both, and
    without one each call draws anew. See `games` for the other arguments.
    """
    seed = _records.seed_or_fresh(seed)
    options = _records.sampler_options(batch_size, dtype, channels, shuffle, buffer_size, symmetries, seed, extras)
    sampler = _native.Sampler.go(options, size, pad, rules, encoder)
    part = _sources.Shard(paths, True, shard, member_limit)
    return _records.Stream(part, filter, on_error).batches(sampler, seed if shuffle else None)


def games(
    paths: _sources.Sources,
    *,
    rules: Rules | str | None = None,
    filter: _records.Filter | None = None,
    shard: tuple[int, int] = (0, 1),
    on_error: _records.OnError = "warn",
    member_limit: int | None = _sources.MEMBER_LIMIT,
) -> Iterator[tuple[Game, dict[str, Any]]]:
    """Each game of SGF files and folders, played to its end, with its information.

    The information has "path", "number", "move_count", "winner", "result", "size", "rules", "komi", "handicap",
    "date", "event", "black", "white", "black_rank" and "white_rank". `filter` takes it, and says whether to use
    the game.

    `paths` is one source or several: a path, an open binary file or a `Game`. A file may be a zip, a tar, or
    compressed with gzip, bzip2 or xz. Such a file, or a member of an archive, may expand to `member_limit` bytes.

    `shard=(index, count)` takes one of `count` disjoint parts, which together have every game. A bad game is
    skipped with a `RecordWarning`, or raises `ValueError` if `on_error` is "raise".
    """
    if rules is not None:
        # Bad rules are the caller's fault, and no bad game.
        Rules(rules)
    part = _sources.Shard(paths, True, shard, member_limit)
    return _records.Stream(part, filter, on_error).games(rules)
