"""Games that play themselves, in what both games share."""

import json
import os
from collections.abc import Iterable
from types import MemberDescriptorType
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _native, _records, _replay, _stored
from ._env import Env, Game
from ._search import POLICY_OF, Dirichlet, Temperature, Trees, options_among

Episode = TypeVar("Episode", bound=_replay.Episode[Any])

# Each share, with the option that it belongs to and its default.
SHARES = {"play_out_share": ("resign", 0.1), "full_share": ("fast_simulations", 0.25)}


class Resignations(NamedTuple):
    """`resigned` counts the games that ended by resignation. `played_out` counts those in which a player would have
    resigned, but had to play on. `went_on_to_win` counts how many of those that player won."""

    resigned: int
    played_out: int
    went_on_to_win: int


class SelfPlay(Trees[Game], Generic[Game, Episode]):
    """The games of `env`, playing themselves from where they stand. The options are those of `Search`.

    Each game moves as soon as its own search is done, and starts again when it ends. So every batch is full, and row
    `i` is always game `i`. A pickle has the games, their rows so far and the episodes that were not collected.

    It explores by default. Under Gumbel `gumbel_scale` is 1. Under PUCT there is noise that suits the number of legal
    moves, unless `dirichlet` is `None`, and a temperature of 1 in the opening. Without a `seed` it draws a fresh one,
    and so does each copy that a fork or a pickle makes.

    A player resigns whose root value has been below `resign`, such as -0.9, for three own moves in a row.
    `play_out_share` of the games go on regardless, and `resignations` counts how they end.

    With `fast_simulations`, only `full_share` of the moves get the whole search and its noise, and only their rows
    are `trained`. With `starts`, each new game is a copy of one of those, drawn at random, with its rules and komi.
    A change of `simulations` applies from each game's next move.
    """

    __slots__ = ("_finished", "_options", "_process", "_resumed_counts", "_starts", "_updates")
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
        resign: float | None = None,
        play_out_share: float = 0.1,
        fast_simulations: int | None = None,
        full_share: float = 0.25,
        starts: Iterable[Game] | None = None,
    ) -> None:
        self._start(env, simulations, options_among(locals()), 0)
        # Without a seed, the process that has drawn one.
        self._process = os.getpid() if seed is None else None

    def _start(self, env: Env[Game], simulations: ArrayLike, options: dict[str, Any], updates: int) -> None:
        # Draws follow from the seed and the games started since now, so the old seed would repeat old games.
        seed = _resumed_seed(options["seed"], updates) if updates else options["seed"]
        for share, (option, default) in SHARES.items():
            if options.get(option) is None and options.get(share, default) != default:
                raise ValueError(f"{share} has no effect without {option}")
        if isinstance(options.get("resign"), bool | np.bool_):
            raise TypeError("resign must be a value such as -0.9, or None")
        self._starts: list[Game] | None = self._copies(options.pop("starts", None))
        self._open(_native.SelfPlay, env, simulations, {**options, "seed": seed, "starts": self._starts})
        self._seed = options["seed"]
        self._options = json.dumps(options, default=lambda value: np.asarray(value).tolist())
        self._updates = updates
        self._resumed_counts = [0, 0, 0]
        # Episodes, and after them the parts of those that an interrupt has kept from being made.
        self._finished: list[Any] = []

    def _copies(self, starts: Iterable[Game] | None) -> list[Game] | None:
        if starts is None:
            return None
        game_type = self._env_type._game_type
        games = list(starts) if isinstance(starts, Iterable) else None
        if games is None or not all(isinstance(game, game_type) for game in games):
            raise TypeError(f"starts must be a list of {game_type.__module__}.Game")
        return [game.copy() for game in games]

    @property
    def resignations(self) -> Resignations:
        """How resigning has gone. If more than a twentieth of those played out went on to win, lower `resign`."""
        return Resignations(*map(sum, zip(self._resumed_counts, self._engine.resignations(), strict=True)))

    def leaves(self, *, planes: bool = True) -> Any:
        """Plays the moves that are due, and returns an observation for each game, as `Search.leaves` does."""
        if self._process is not None and self._process != os.getpid():
            self._seed = _records.seed_or_fresh(None)
            self._engine.reseed(self._seed)
            self._process = os.getpid()
        return super().leaves(planes=planes)

    def update(self, logits: ArrayLike, values: ArrayLike, scores: ArrayLike | None = None) -> None:
        """Takes the network's answers, as `Search.update` does. The next `leaves` plays the moves that are due."""
        self._engine.update(logits, values, scores)
        self._updates += 1

    def finished(self) -> list[Episode]:
        """The games that have ended since the last call. If Ctrl-C stops it, the next call has them all."""
        self._collect()
        # Python handles a signal only at a call or in a loop, so none comes from here on.
        episodes, self._finished = self._finished, []
        return episodes

    def _collect(self) -> None:
        # An episode is in this list at every moment, as its parts or whole.
        self._engine.collect(self._finished)
        for index, ended in enumerate(self._finished):
            if isinstance(ended, tuple):
                self._finished[index] = self._episode_type._of_parts(ended)

    def __getstate__(self) -> _stored.State:
        self._collect()
        rows = [self._engine.rows(game) for game in range(self._env.num_envs)]
        return _stored.VERSION, {
            "env": self._env,
            "simulations": self._simulations.tolist(),
            "options": self._options,
            "updates": self._updates,
            "has_seed": self._process is None,
            "rows": [(_stored.pack(policy), _stored.pack(values)) for policy, values, _ in rows],
            "trained": [trained.tobytes() for _, _, trained in rows],
            "starts": self._starts,
            "resignations": list(self.resignations),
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
            options = {**_in_force(json.loads(stored["options"]), stored["env"]), "starts": stored.get("starts")}
            self._process = None if stored.get("has_seed", True) else os.getpid()
            if self._process is not None:
                options["seed"] = _records.seed_or_fresh(None)
            self._start(stored["env"], stored["simulations"], options, stored["updates"])
            for game, (policy, values) in zip(range(self._env.num_envs), stored["rows"], strict=True):
                # A game without rows may not have been given its start yet.
                if rows := len(_stored.unpack(values)):
                    trained = _stored.unpack_flags(stored["trained"][game] if state[0] > 1 else b"\1" * rows)
                    self._engine.set_rows(game, _stored.unpack(policy), _stored.unpack(values), trained)
            self._resumed_counts = list(Resignations(*stored.get("resignations", [0, 0, 0])))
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
