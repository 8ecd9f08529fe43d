"""Games that play themselves, in what both games share."""

import json
from types import MemberDescriptorType
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _native, _replay, _stored
from ._env import Env, Game
from ._search import Temperature, Trees, options_among

Episode = TypeVar("Episode", bound=_replay.Episode[Any])


class SelfPlay(Trees[Game], Generic[Game, Episode]):
    """The games of `env`, playing themselves from where they stand. The options are those of `Search`.

    Each game moves as soon as its own search is done, and starts again when it ends. So every batch is full, and row
    `i` is always game `i`. A pickle has the games, their rows so far and the episodes that were not collected.
    """

    __slots__ = ("_finished", "_options", "_updates")
    _engine: _native.SelfPlay
    _episode_type: type[Episode]

    def __init__(
        self,
        env: Env[Game],
        simulations: ArrayLike = 32,
        policy: str = "gumbel",
        seed: int = 0,
        symmetries: bool = False,
        *,
        c_puct: float = 1.25,
        fpu_reduction: float = 0.2,
        dirichlet: tuple[float, float] | None = None,
        temperature: Temperature = 0,
        reuse: bool = True,
        gumbel_scale: float = 1.0,
        considered: int = 16,
        solve_empty: int = 0,
    ) -> None:
        self._start(env, simulations, options_among(locals()), 0)

    def _start(self, env: Env[Game], simulations: ArrayLike, options: dict[str, Any], updates: int) -> None:
        # Draws follow from the seed and the games started since now, so the old seed would repeat old games.
        seed = _resumed_seed(options["seed"], updates) if updates else options["seed"]
        engines_options = {**options, "seed": seed, "fixed_rows": False, "leaves_per_game": 1}
        self._open(_native.SelfPlay, env, simulations, engines_options)
        self._options = json.dumps(options, default=lambda value: np.asarray(value).tolist())
        self._updates = updates
        self._finished: list[Episode] = []

    def leaves(self) -> Any:
        """Plays the moves that are due, and returns one observation for each game. They repeat until `update`."""
        return self._engine.leaves()

    def update(self, logits: ArrayLike, values: ArrayLike) -> None:
        """Takes the network's answers, as `Search.update` does."""
        self._engine.update(logits, values)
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
            options = {"solve_empty": 0, **json.loads(stored["options"])}
            self._start(stored["env"], stored["simulations"], options, stored["updates"])
            for game, (policy, values) in zip(range(self._env.num_envs), stored["rows"], strict=True):
                self._engine.set_rows(game, _stored.unpack(policy), _stored.unpack(values))
            self._finished = list(stored["finished"])
            for name, value in dict(stored.get("added", {})).items():
                setattr(self, name, value)


def _resumed_seed(seed: int, updates: int) -> int:
    return int(np.random.SeedSequence(seed, spawn_key=[updates]).generate_state(1, np.uint64)[0])
