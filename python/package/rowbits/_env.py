"""What the environments of both games share."""

import importlib
import json
import operator
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _gymnasium, _native
from ._pictures import picture

Game = TypeVar("Game", _native.GoGame, _native.OthelloGame)
Info = dict[str, Any]
Step = tuple[Any, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]

STORED_VERSION = 2
# The attributes that are made anew, where a pickle keeps all others.
REBUILT = {"_batch", "_arguments", "num_envs", "metadata"} | {
    f"{scope}{kind}_space" for scope in ("", "single_") for kind in ("action", "observation")
}
RENDER_MODES = ["ansi", "rgb_array"]


def _plain(value: Any) -> int | list[int]:
    return [operator.index(side) for side in value] if np.iterable(value) else operator.index(value)


def _entropy(seed: Any) -> int | list[int]:
    """NumPy takes no negative seed, nor the `None` that Gymnasium's list of seeds may hold."""
    if np.iterable(seed):
        return [abs(operator.index(one)) for one in seed if one is not None]
    return abs(operator.index(seed))


class Env(_gymnasium.Base, Generic[Game]):
    """Games that each take one action at every step. Gymnasium's spaces are made when they are first read."""

    _game_type: type[Game]
    _new_batch: Callable[..., _native.Batch]
    render_mode: str | None = None

    def _open(
        self,
        arguments: dict[str, Any],
        autoreset: str | Enum = "same_step",
        final: Iterable[str] = (),
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None:
            if render_mode not in RENDER_MODES:
                raise ValueError(f"render_mode must be 'ansi', 'rgb_array' or None, not {render_mode!r}")
            self.render_mode = render_mode
        # Stored arguments have both, but the oldest pickles lack them.
        arguments.setdefault("autoreset", autoreset.name.lower() if isinstance(autoreset, Enum) else autoreset)
        arguments.setdefault("final", final if isinstance(final, str) else list(final))
        self._batch = self._new_batch(**arguments)
        # Stored, they are JSON: plain numbers and text.
        arguments["dtype"] = "uint8" if arguments["dtype"] is None else np.dtype(arguments["dtype"]).name
        self._arguments = json.loads(json.dumps(arguments, default=_plain))
        self.num_envs = self._arguments["num_envs"]
        mode = _gymnasium.autoreset_mode(arguments["autoreset"])
        self.metadata = {"autoreset_mode": mode, "render_modes": list(RENDER_MODES), "render_fps": 4}

    def _batch_of_one(self, **changes: Any) -> _native.Batch:
        return self._new_batch(**{**self._arguments, "num_envs": 1, "threads": 1, **changes})

    # The spaces are made when first read: that of a batch takes several times the memory of its observations.

    @cached_property
    def single_observation_space(self) -> Any:  # type: ignore[override]
        return _gymnasium.observation_space(self._batch_of_one().observe(None, None)[0])

    @cached_property
    def single_action_space(self) -> Any:  # type: ignore[override]
        return _gymnasium.action_space(self._batch_of_one().observe(None, None)[1]["action_mask"].size)

    @cached_property
    def observation_space(self) -> Any:  # type: ignore[override]
        return _gymnasium.batch_space(self.single_observation_space, self.num_envs)

    @cached_property
    def action_space(self) -> Any:  # type: ignore[override]
        return _gymnasium.batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
        out: dict[str, Any] | None = None,
    ) -> tuple[Any, Info]:
        """Starts every game again, or those where `options["reset_mask"]` is true, and returns `observe(out)`.

        The games have no chance in them, so `seed` only seeds `np_random`, for wrappers and your own use.
        """
        options = dict(options or {})
        mask = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, bool)))
        if options:
            raise ValueError(f"options takes reset_mask, not {next(iter(options))!r}")
        if mask.dtype != bool:
            raise TypeError(f"reset_mask must have dtype bool, not {mask.dtype}")
        if mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have shape ({self.num_envs},), not {mask.shape}")
        entropy = None if seed is None else _entropy(seed)
        result = self._batch.observe(np.flatnonzero(mask), out)
        if entropy is not None:
            self._np_random = np.random.default_rng(entropy)
            # Gymnasium's -1 stands for a generator that no one number gives.
            self._np_random_seed = entropy if isinstance(entropy, int) else -1
        return result

    def observe(self, out: dict[str, Any] | None = None) -> tuple[Any, Info]:
        """The observation and `info` of the games as they stand.

        `out` may hold arrays of your own for "obs", "action_mask" and "to_move".
        """
        return self._batch.observe(None, out)

    def step(self, actions: ArrayLike, out: dict[str, Any] | None = None) -> Step:
        """Plays one action in each game, and returns `obs, reward, terminated, truncated, info`.

        The reward is 1, -1 or 0 for the player who has just moved. A Go game that ends without a result has 0, whatever
        its score. Under `autoreset="next_step"` the next action of a game that has ended is ignored. Under "disabled" a
        step raises `ValueError` until that game is reset.

        `info` has "action_mask" and "to_move". In a step that ends any game it also has these, with an entry for each
        game and, as in Gymnasium, a mask such as "_final_obs" of those that have ended:

        - "final_obs", under "same_step": the last observation, or `None` for a game that goes on.
        - "final_info"["score"]: Black's lead, which in Go is `Game.score()`.
        - "final_info"["game"], if `final` names it: the finished `Game` with all its moves, or `None`. A Go game's
          `outcome()` has that score, also after truncation.
        - "final_info"["ownership"], if `final` names it: the Go points that count in that score, or Othello's discs.
          It is zeros for a game that goes on.

        An illegal action raises `ValueError`, and no game changes. Returned arrays are never overwritten later.
        `out` may hold arrays of your own for "obs", "action_mask", "to_move", "reward", "terminated" and "truncated".
        Each must be C-contiguous, have the shape and type of the array that it replaces, and overlap no other.
        """
        return self._batch.step(actions, out)

    def game(self, index: int) -> Game:
        """A copy of one game, with its moves. One that stands at its end has the outcome that was rewarded."""
        game: Game = self._batch.game(index)
        return game

    def set_game(self, index: int, game: Game) -> None:
        """Makes one game a copy of `game`. It keeps that game's history, and in Go its rules until it ends."""
        if not isinstance(game, self._game_type):
            raise TypeError(f"game must be a {self._game_type.__module__}.Game, not {type(game)}")
        self._batch.set_game(index, game)

    def copy_games(self, targets: ArrayLike, sources: ArrayLike, source: "Env[Game] | None" = None) -> None:
        """Copies games with their history, as `self[targets] = source[sources]` would. `source` defaults to `self`.

        If a game has ended and not yet started again, the same holds for its copy.
        """
        if source is not None and not isinstance(source, Env):
            raise TypeError(f"source must be an Env, not {type(source).__name__}")
        if np.ndim(sources) == 0:
            sources = np.broadcast_to(sources, np.shape(targets))
        self._batch.copy(targets, sources, None if source is None or source is self else source._batch)

    def render(self) -> tuple[Any, ...]:
        """Each game's board as text, or as an image of `(height, width, 3)` if `render_mode` is "rgb_array"."""
        games = map(self.game, range(self.num_envs))
        if self.render_mode == "rgb_array":
            return tuple(picture(game.board, isinstance(game, _native.GoGame)) for game in games)
        return tuple(map(str, games))

    def close(self, **kwargs: Any) -> None:
        """Calls `close_extras` once, and sets `closed`."""
        if not self.closed:
            self.close_extras(**kwargs)
            self.closed = True

    def close_extras(self, **kwargs: Any) -> None:
        """For subclasses. An environment itself holds only memory and idle threads, which go with it."""

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self._arguments.items())
        return f"{type(self).__module__}.{type(self).__name__}({arguments})"

    def __getstate__(self) -> bytes | tuple[bytes, dict[str, Any]]:
        games = [self._batch.game(index).__reduce__()[1][0].hex() for index in range(self.num_envs)]
        stored = {"arguments": self._arguments, "games": games, "ended": self._batch.ended()}
        state = bytes([STORED_VERSION]) + json.dumps(stored).encode()
        added = {name: value for name, value in vars(self).items() if name not in REBUILT}
        return (state, added) if added else state

    def __setstate__(self, kept: bytes | tuple[bytes, dict[str, Any]]) -> None:
        opened = object.__new__(type(self))
        try:
            state, added = kept if isinstance(kept, tuple) else (kept, {})
            opened._restore(state)
            vars(opened).update(added)
        except (LookupError, TypeError, OverflowError, RecursionError) as error:
            raise ValueError(f"the stored environment is damaged: {error!r}") from None
        vars(self).update(vars(opened))

    def _restore(self, state: bytes) -> None:
        if not state or not 1 <= state[0] <= STORED_VERSION:
            raise ValueError(f"the stored environment has unknown version {bytes(state[:1]).hex()}")
        stored = json.loads(state[1:])
        if stored["arguments"]["dtype"] == "bfloat16":
            # NumPy knows that name only once this is imported.
            importlib.import_module("ml_dtypes")
        is_old_go = state[0] == 1 and "rules" in stored["arguments"]
        if is_old_go:
            stored["arguments"]["rules"] = str(_native.Rules._restore(b"\1" + stored["arguments"]["rules"].encode()))
        self._open(stored["arguments"])
        ended = set(stored.get("ended", ()))
        for index, text in zip(range(self.num_envs), stored["games"], strict=True):
            game = self._game_type._restore(bytes.fromhex(text))
            if index not in ended:
                self.set_game(index, game)
            elif isinstance(game, _native.GoGame):
                if is_old_go:
                    game._end_as_in_version_1()
                self._batch.set_ended_game(index, game)
            else:
                self._set_ended_game(index, game)

    def _set_ended_game(self, index: int, game: Game) -> None:
        # Only a step leaves a game standing, so its last one is taken again, apart from the other games.
        last = game.undo()
        one = self._batch_of_one(autoreset="next_step")
        one.set_game(0, game)
        one.step([last], None)
        self._batch.copy([index], [0], one)
