"""The tree search, in what both games share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._env import Env, Game, Step

Network = Callable[[Any], tuple[ArrayLike, ArrayLike]]
Temperature = float | Sequence[float] | NDArray[Any]


@dataclass(frozen=True, eq=False)
class SearchResult:
    """What a search has found, with a row for each game. Values are for the player to move.

    `action` is the move to play, and `value` the root's mean value. `policy`, the training target, `visits` and `q`
    have a number for each action. `q` is NaN where there is no visit.
    """

    action: NDArray[np.int64]
    value: NDArray[np.float32]
    policy: NDArray[np.float32]
    visits: NDArray[np.int32]
    q: NDArray[np.float32]


def options_among(arguments: dict[str, Any]) -> dict[str, Any]:
    """`arguments` are the `locals()` of a constructor that has no other variables."""
    return {name: value for name, value in arguments.items() if name not in ("self", "env", "simulations")}


class Trees(Generic[Game]):
    """What a search and self-play share."""

    # Without a `__dict__`, setting an option that is fixed raises an error, where it would do nothing.
    __slots__ = ("__weakref__", "_engine", "_env", "_simulations")
    _env_type: type[Env[Game]]
    _engine: _native.Search | _native.SelfPlay

    def _open(self, engine: Any, env: Env[Game], simulations: ArrayLike, options: dict[str, Any]) -> None:
        if not isinstance(env, self._env_type):
            raise TypeError(f"env must be a {self._env_type.__module__}.Env, not {type(env)}")
        arguments = {**options, "temperature": np.atleast_1d(options["temperature"]).tolist()}
        arguments["threads"] = env._arguments["threads"]
        self._engine = engine(env._batch, np.atleast_1d(simulations), arguments)
        self._env: Env[Game] = env
        self._simulations = np.array(simulations)

    @property
    def env(self) -> Env[Game]:
        """The environment that holds the games."""
        return self._env

    @property
    def simulations(self) -> Any:
        """The simulations for a move: a number, or a read-only array with one for each game. It can be set.

        Under PUCT the trees then go on. Under Gumbel a game whose number changes starts its search again.
        """
        if self._simulations.ndim == 0:
            return int(self._simulations)
        return np.broadcast_to(self._simulations, self._env.num_envs)

    @simulations.setter
    def simulations(self, simulations: ArrayLike) -> None:
        self._engine.set_simulations(np.atleast_1d(simulations))
        self._simulations = np.array(simulations)

    def clear(self) -> None:
        """Drops all trees, and the leaves that wait, as is right when the network has changed."""
        self._engine.clear()


class Search(Trees[Game]):
    """One tree for each game of `env`, guided by your network. The encoder, arrays and threads are those of `env`.

    `policy` is "puct" or "gumbel", and each ignores the other's options. `simulations` is a number, or one for each
    game. With the network's answers, `seed` fixes every result. `symmetries` shows each leaf turned at random.
    `fixed_rows` gives every batch `games * leaves_per_game` rows, for a compiled network: spare ones come last and
    are zero, and their answers are not read.

    PUCT: `dirichlet=(alpha, weight)` adds noise at the root. `temperature` is a number, or a sequence by move number
    whose last entry holds from then on. `reuse` lets `step` keep subtrees. `fpu_reduction` is how much worse than its
    parent an action without visits is taken to be.

    Gumbel: the root tries up to `considered` actions, and `gumbel_scale=0` turns its noise off.

    Othello: a leaf with `solve_empty` empty squares or fewer, up to 16, is solved and never reaches the network.
    """

    __slots__ = ()
    _engine: _native.Search

    def __init__(
        self,
        env: Env[Game],
        simulations: ArrayLike = 200,
        policy: str = "puct",
        seed: int = 0,
        symmetries: bool = False,
        fixed_rows: bool = False,
        *,
        c_puct: float = 1.25,
        fpu_reduction: float = 0.2,
        dirichlet: tuple[float, float] | None = None,
        temperature: Temperature = 0,
        reuse: bool = True,
        leaves_per_game: int = 1,
        gumbel_scale: float = 1.0,
        considered: int = 16,
        solve_empty: int = 0,
    ) -> None:
        self._open(_native.Search, env, simulations, options_among(locals()))

    def run(self, network: Network) -> SearchResult:
        """Searches until all games are done. `network(obs)` gives the `logits, values` of `update`."""
        leaves, update = self._engine.leaves, self._engine.update
        while (obs := leaves()) is not None:
            logits, values = network(obs)
            update(logits, values)
            # The next leaves can then have the same memory, which is still in the cache.
            del obs
        return self.result()

    def leaves(self) -> Any:
        """The observations that need the network, or `None` once all games are done. They repeat until `update`."""
        return self._engine.leaves()

    @property
    def games(self) -> NDArray[np.int64]:
        """The game of each row that waits for its answer, ascending, and -1 for spare rows."""
        return self._engine.games()

    def update(self, logits: ArrayLike, values: ArrayLike) -> None:
        """Takes logits of `(rows, actions)`, and values of `(rows,)` or `(rows, 1)` for the player to move.

        A logit of -inf rules its action out, and those of illegal actions are not read. A bad answer raises
        `ValueError` with its row, and the same leaves still wait.
        """
        self._engine.update(logits, values)

    def result(self) -> SearchResult:
        """What has been found so far. Before every root has its answer it raises `ValueError`."""
        return SearchResult(*self._engine.result())

    def step(self, actions: ArrayLike, out: dict[str, Any] | None = None) -> Step:
        """`env.step`, with any legal actions and at any time, keeping the subtrees of those actions."""
        step = self._env.step(actions, out)
        self._engine.follow()
        return step

    def principal_variation(self, game: int = 0) -> list[int]:
        """The actions that one game's search expects: its best, then the most visited reply at each level."""
        return self._engine.principal_variation(game)

    def table(self, game: int = 0, moves: int = 10) -> str:
        """One game's best `moves` as text, with their visits, values, priors and lines."""
        return self._engine.table(game, moves)
