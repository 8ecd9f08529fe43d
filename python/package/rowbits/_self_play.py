"""Games that play themselves, in what both games share."""

import json
from types import MemberDescriptorType
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _native, _replay, _stored
from ._env import Env, Game
from ._search import POLICY_OF, Dirichlet, Temperature, Trees, options_among

Episode = TypeVar("Episode", bound=_replay.Episode[Any])


class SelfPlay(Trees[Game], Generic[Game, Episode]):
    """The games of `env`, playing themselves from where they stand. The options are those of `Search`.

    Each game moves as soon as its own search is done, and starts again when it ends. So every batch is full, and row
    `i` is always game `i`. A pickle has the games, their rows so far and the episodes that were not collected.

    It explores by default. Under Gumbel `gumbel_scale` is 1. Under PUCT there is noise that suits the number of legal
    moves, unless `dirichlet` is `None`, and a temperature of 1 in the opening. Without a `seed` it draws a fresh one.
    """

    __slots__ = ("_finished", "_options", "_updates")
    _engine: _native.SelfPlay
    _episode_type: type[Episode]

    def __init__(
        self,
        env: Env[Game],
        simulations: ArrayLike = 32,
        policy: str = "gumbel",
        seed: int | None = None,
        symmetries: bool = False,
        *,
        score_weight: float = 0.0,
        c_puct: float | None = None,
        fpu_reduction: float | None = None,
        dirichlet: Dirichlet = "auto",
        temperature: Temperature | None = None,
        reuse: bool | None = None,
        gumbel_scale: float | None = None,
        considered: int | None = None,
        rescale_values: bool | None = None,
        solve_empty: int = 0,
    ) -> None:
        self._start(env, simulations, options_among(locals()), 0)

    def _start(self, env: Env[Game], simulations: ArrayLike, options: dict[str, Any], updates: int) -> None:
        # Draws follow from the seed and the games started since now, so the old seed would repeat old games.
        seed = _resumed_seed(options["seed"], updates) if updates else options["seed"]
        self._open(_native.SelfPlay, env, simulations, {**options, "seed": seed})
        self._seed = options["seed"]
        self._options = json.dumps(options, default=lambda value: np.asarray(value).tolist())
        self._updates = updates
        self._finished: list[Episode] = []

    def update(self, logits: ArrayLike, values: ArrayLike, scores: ArrayLike | None = None) -> None:
        """Takes the network's answers, as `Search.update` does. The next `leaves` plays the moves that are due."""
        self._engine.update(logits, values, scores)
        self._updates += 1

    def finished(self) -> list[Episode]:
        """The games that have ended since the last call."""
        self._collect()
        episodes, self._finished = self._finished, []
        return episodes

    def _collect(self) -> None:
        while (ended := self._engine.next_finished()) is not None:
            game, (policy, value), outcome = ended
            self._finished.append(self._episode_type(game, policy, value, outcome, len(game.moves) - len(value)))

    def __getstate__(self) -> _stored.State:
        self._collect()
        return _stored.VERSION, {
            "env": self._env,
            "simulations": self._simulations.tolist(),
            "options": self._options,
            "updates": self._updates,
            "rows": [tuple(map(_stored.pack, self._engine.rows(game))) for game in range(self._env.num_envs)],
            "finished": list(self._finished),
            "added": self._added(),
        }

    def _added(self) -> dict[str, Any]:
        """A subclass's attributes, in its dictionary or in slots."""
        members = [item for kind in type(self).__mro__ if kind not in SelfPlay.__mro__ for item in vars(kind).items()]
        slots = [name for name, member in members if isinstance(member, MemberDescriptorType) and hasattr(self, name)]
        return {**getattr(self, "__dict__", {}), **{name: getattr(self, name) for name in slots}}

    def __setstate__(self, state: _stored.State) -> None:
        with _stored.opened("self-play", state) as stored:
            options = _in_force(json.loads(stored["options"]), stored["env"])
            self._start(stored["env"], stored["simulations"], options, stored["updates"])
            for game, (policy, values) in zip(range(self._env.num_envs), stored["rows"], strict=True):
                self._engine.set_rows(game, _stored.unpack(policy), _stored.unpack(values))
            self._finished = list(stored["finished"])
            for name, value in dict(stored.get("added", {})).items():
                setattr(self, name, value)


def _in_force(options: dict[str, Any], env: Env[Any]) -> dict[str, Any]:
    """Stored options may name those of the other policy or the other game, which have had no effect."""
    idle = {name for name, policy in POLICY_OF.items() if policy != options["policy"]}
    if env._game_type is not _native.OthelloGame:
        idle.add("solve_empty")
    return {**options, **dict.fromkeys(idle)}


def _resumed_seed(seed: int, updates: int) -> int:
    return int(np.random.SeedSequence(seed, spawn_key=[updates]).generate_state(1, np.uint64)[0])
