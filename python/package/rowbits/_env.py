"""What the environments of both games share."""

import importlib
import json
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

if TYPE_CHECKING:
    from gymnasium.vector import VectorEnv

    Base = VectorEnv[Any, Any, Any]
else:
    try:
        from gymnasium.vector import VectorEnv as Base
    except ImportError:

        class Base:
            closed = False


Game = TypeVar("Game", _native.GoGame, _native.OthelloGame)
Info = dict[str, Any]
Step = tuple[Any, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]

STORED_VERSION = 1
# The attributes that `_open` makes anew, where a pickle keeps all others.
REBUILT = {"_batch", "_arguments", "num_envs", "metadata"} | {
    f"{scope}{kind}_space" for scope in ("", "single_") for kind in ("action", "observation")
}


def _plain(value: Any) -> int | list[int]:
    return [operator.index(side) for side in value] if np.iterable(value) else operator.index(value)


class Env(Base, Generic[Game]):
    """Games that each take one action at every step, and start again in the step that ends them."""

    _game_type: type[Game]
    _new_batch: Callable[..., _native.Batch]

    def _open(self, arguments: dict[str, Any]) -> None:
        self._batch = self._new_batch(**arguments)
        # Stored, they are JSON: plain numbers and text.
        arguments["dtype"] = "uint8" if arguments["dtype"] is None else np.dtype(arguments["dtype"]).name
        self._arguments = json.loads(json.dumps(arguments, default=_plain))
        self.num_envs = self._arguments["num_envs"]
        if hasattr(Base, "metadata"):
            self._add_spaces()

    def _add_spaces(self) -> None:
        from gymnasium import spaces
        from gymnasium.vector import AutoresetMode
        from gymnasium.vector.utils import batch_space

        def planes_space(planes: NDArray[Any]) -> spaces.Box:
            # Gymnasium has no bfloat16. Its space of float32 contains such arrays.
            dtype = np.float32 if planes.dtype.name == "bfloat16" else planes.dtype.type
            return spaces.Box(0, 1, planes.shape[1:], dtype)

        obs, info = self.observe()
        if isinstance(obs, dict):
            features = spaces.Box(-np.inf, np.inf, obs["features"].shape[1:], np.float32)
            self.single_observation_space = spaces.Dict(planes=planes_space(obs["planes"]), features=features)
        else:
            self.single_observation_space = planes_space(obs)
        self.single_action_space = spaces.Discrete(info["action_mask"].shape[1])
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None, out: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        """Starts every game again, or those where `options["reset_mask"]` is true, and returns `observe(out)`.

        The games have no chance in them, so `seed` changes nothing.
        """
        options = dict(options or {})
        mask = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, bool)))
        if options:
            raise ValueError(f"options takes reset_mask, not {next(iter(options))!r}")
        if mask.dtype != bool:
            raise TypeError(f"reset_mask must have dtype bool, not {mask.dtype}")
        if mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have shape ({self.num_envs},), not {mask.shape}")
        return self._batch.observe(np.flatnonzero(mask), out)

    def observe(self, out: dict[str, Any] | None = None) -> tuple[Any, Info]:
        """The observation and `info` of the games as they stand.

        `out` may hold arrays of your own for "obs", "action_mask" and "to_move".
        """
        return self._batch.observe(None, out)

    def step(self, actions: ArrayLike, out: dict[str, Any] | None = None) -> Step:
        """Plays one action in each game, and returns `obs, reward, terminated, truncated, info`.

        The reward is 1, -1 or 0 for the player who has just moved. `info` has "action_mask" and "to_move", and in
        a step that ends any game also "final_obs" and "final_info", whose "score" is Black's lead.

        An illegal action raises `ValueError`, and no game changes. Returned arrays are never overwritten later.
        `out` may hold arrays of your own for "obs", "action_mask", "to_move", "reward", "terminated" and "truncated".
        """
        return self._batch.step(actions, out)

    def game(self, index: int) -> Game:
        """A copy of one game. In Othello it starts at the current position."""
        game: Game = self._batch.game(index)
        return game

    def set_game(self, index: int, game: Game) -> None:
        """Makes one game a copy of `game`. In Go it keeps that game's history, and its rules until it ends."""
        if not isinstance(game, self._game_type):
            raise TypeError(f"game must be a {self._game_type.__module__}.Game, not {type(game)}")
        self._batch.set_game(index, game)

    def copy_games(self, targets: ArrayLike, sources: ArrayLike, source: "Env[Game] | None" = None) -> None:
        """Copies games with their history, as `self[targets] = source[sources]` would. `source` defaults to `self`."""
        if source is not None and not isinstance(source, Env):
            raise TypeError(f"source must be an Env, not {type(source).__name__}")
        if np.ndim(sources) == 0:
            sources = np.broadcast_to(sources, np.shape(targets))
        self._batch.copy(targets, sources, None if source is None or source is self else source._batch)

    def close(self, **kwargs: Any) -> None:
        """Does nothing but set `closed`: an environment holds only memory and idle threads, which go with it."""
        self.closed = True

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self._arguments.items())
        return f"{type(self).__module__}.{type(self).__name__}({arguments})"

    def __getstate__(self) -> bytes | tuple[bytes, dict[str, Any]]:
        games = [self.game(index).__reduce__()[1][0].hex() for index in range(self.num_envs)]
        state = bytes([STORED_VERSION]) + json.dumps({"arguments": self._arguments, "games": games}).encode()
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
        if state[:1] != bytes([STORED_VERSION]):
            raise ValueError(f"the stored environment has unknown version {bytes(state[:1]).hex()}")
        stored = json.loads(state[1:])
        if stored["arguments"]["dtype"] == "bfloat16":
            # NumPy knows that name only once this is imported.
            importlib.import_module("ml_dtypes")
        self._open(stored["arguments"])
        for index, game in zip(range(self.num_envs), stored["games"], strict=True):
            self.set_game(index, self._game_type._restore(bytes.fromhex(game)))
