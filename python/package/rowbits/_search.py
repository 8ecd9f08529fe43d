"""The tree search, in what both games share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _records
from ._env import Env, Game, Step

Network = Callable[[Any], tuple[ArrayLike, ArrayLike] | tuple[ArrayLike, ArrayLike, ArrayLike]]
Temperature = float | Sequence[float] | NDArray[Any]
Dirichlet = tuple[float, float] | Literal["auto"] | None

# The options that only one policy has.
POLICY_OF = {
    **dict.fromkeys(["c_puct", "fpu_reduction", "dirichlet", "temperature", "reuse", "leaves_per_game"], "puct"),
    **dict.fromkeys(["gumbel_scale", "considered", "rescale_values"], "gumbel"),
}


@dataclass(frozen=True, eq=False)
class SearchResult:
    """What a search has found, with a row for each game. Values and scores are for the player to move.

    `action` is the move to play. `value` and `score`, the lead, are the root's, and `proved` says whether the value
    is its exact result. `policy`, the training target, `visits`, `q`, `scores` and `priors` have a number for each
    action. `q` and `scores` are NaN where there is no visit, and all scores are NaN if the network gives none.
    """

    action: NDArray[np.int64]
    value: NDArray[np.float32]
    policy: NDArray[np.float32]
    visits: NDArray[np.int32]
    q: NDArray[np.float32]
    score: NDArray[np.float32]
    scores: NDArray[np.float32]
    priors: NDArray[np.float32]
    proved: NDArray[np.bool_]


def options_among(arguments: dict[str, Any]) -> dict[str, Any]:
    """`arguments` are the `locals()` of a constructor that has no other variables."""
    options = {name: value for name, value in arguments.items() if name not in ("self", "env", "simulations")}
    return {**options, "seed": _records.seed_or_fresh(options["seed"])}


def engine_arguments(options: dict[str, Any], env: Env[Game]) -> dict[str, Any]:
    """The options that were given, as the engine takes them. It fills in the defaults of the others."""
    given = {name: value for name, value in options.items() if value is not None}
    if isinstance(given.get("dirichlet"), str) and given["dirichlet"] == "auto":
        del given["dirichlet"]
    policy = options["policy"]
    for name in given:
        if policy in ("puct", "gumbel") and POLICY_OF.get(name, policy) != policy:
            raise ValueError(f'{name} is an option of policy="{POLICY_OF[name]}", and the policy is "{policy}"')
    if given.get("solve_empty") and env._game_type is not _native.OthelloGame:
        raise ValueError("solve_empty is an option of Othello's search, and the game is Go")
    if options["dirichlet"] is None:
        given["dirichlet"] = (1.0, 0.0)
    if "temperature" in given:
        given["temperature"] = np.atleast_1d(given["temperature"]).tolist()
    return {**given, "threads": env._arguments["threads"]}


class Trees(Generic[Game]):
    """What a search and self-play share."""

    # Without a `__dict__`, setting an option that is fixed raises an error, where it would do nothing.
    __slots__ = ("__weakref__", "_engine", "_env", "_seed", "_simulations")
    _env_type: type[Env[Game]]
    _engine: _native.Search | _native.SelfPlay

    def _open(self, engine: Any, env: Env[Game], simulations: ArrayLike, options: dict[str, Any]) -> None:
        if not isinstance(env, self._env_type):
            raise TypeError(f"env must be a {self._env_type.__module__}.Env, not {type(env)}")
        self._engine = engine(env._batch, np.atleast_1d(simulations), engine_arguments(options, env))
        self._seed: int = options["seed"]
        self._env: Env[Game] = env
        self._simulations = np.array(simulations)

    @property
    def env(self) -> Env[Game]:
        """The environment that holds the games."""
        return self._env

    @property
    def seed(self) -> int:
        """The seed that was given, or else the fresh one that was drawn."""
        return self._seed

    @property
    def simulations(self) -> Any:
        """The simulations for a move: a number, or a read-only array with one for each game. It can be set.

        In self-play it applies from each game's next move. In a `Search` it applies at once: under PUCT the trees go
        on, and under Gumbel a game whose number changes starts its search again.
        """
        if self._simulations.ndim == 0:
            return int(self._simulations)
        return np.broadcast_to(self._simulations, self._env.num_envs)

    @simulations.setter
    def simulations(self, simulations: ArrayLike) -> None:
        self._engine.set_simulations(np.atleast_1d(simulations))
        self._simulations = np.array(simulations)

    def leaves(self, *, planes: bool = True) -> Any:
        """The observations that need the network, or `None` once a search is done. They repeat until `update`.

        With `planes=False` none is made, and the result is the number of rows, for use with `leaf` and `keys`.
        Ctrl-C stops it, and the next call goes on from there.
        """
        # The engine pauses now and then, since Python handles signals only between its calls.
        while (leaves := self._engine.leaves(planes)) is ...:
            pass
        return leaves

    def leaf(self, row: int) -> Game:
        """The game in one row that waits for its answer, with its history. Under `symmetries` it is turned too."""
        game: Game = self._engine.leaf(row)
        return game

    @property
    def keys(self) -> NDArray[np.uint64]:
        """A key for each row that waits, for a cache of answers: in Go the leaf's `cache_key()`. Spare rows have 0."""
        return self._engine.keys()

    def update(self, logits: ArrayLike, values: ArrayLike, scores: ArrayLike | None = None) -> None:
        """Takes logits of `(rows, actions)`, and values and scores of `(rows,)` or `(rows, 1)`.

        Both are for the player to move: values from -1 to 1, and scores as leads in points or discs. Either all
        answers have scores or none, until `clear`. A logit of -inf rules its action out, and those of illegal actions
        are not read. A bad answer raises `ValueError` with its row, and the same leaves still wait.
        """
        self._engine.update(logits, values, scores)

    def clear(self) -> None:
        """Drops all trees, and the leaves that wait, as is right when the network has changed."""
        self._engine.clear()


class Search(Trees[Game]):
    """One tree for each game of `env`, guided by your network. The encoder, arrays and threads are those of `env`.

    `policy` is "puct" or "gumbel". Either plays its best, without noise, and refuses the other's options.
    `simulations` is a number, or one for each game. With the network's answers, `seed` fixes every result; without
    one it draws a fresh one. `symmetries` shows each leaf turned at random. `fixed_rows` gives every batch
    `games * leaves_per_game` rows, for a compiled network: spare ones come last and are zero, and their answers are
    not read. `score_weight` makes the search care for the lead too, for which the network must give scores.

    PUCT: `c_puct` (0.65) weighs the prior, and `fpu_reduction` (0.5) is how much worse than its parent an action
    without visits is taken to be. `dirichlet=(alpha, weight)` adds noise at the root. `temperature` (0) is a number,
    or a sequence by move number whose last entry holds from then on. With `reuse` (on) a tree is kept while its game
    goes on, through `step` or `set_game`. `leaves_per_game` (1) fills a wide network from few games.

    Gumbel: the root tries up to `considered` actions (a quarter of the simulations, from 2 to 16), with noise times
    `gumbel_scale` (0). `rescale_values` (off) stretches each node's values to the full range, as `mctx` does.

    Othello: a position with `solve_empty` empty squares or fewer, up to 16, is solved.
    """

    __slots__ = ()
    _engine: _native.Search

    def __init__(
        self,
        env: Env[Game],
        simulations: ArrayLike = 200,
        policy: str = "puct",
        seed: int | None = None,
        symmetries: bool = False,
        fixed_rows: bool = False,
        *,
        score_weight: float = 0.0,
        c_puct: float | None = None,
        fpu_reduction: float | None = None,
        dirichlet: tuple[float, float] | None = None,
        temperature: Temperature | None = None,
        reuse: bool | None = None,
        leaves_per_game: int | None = None,
        gumbel_scale: float | None = None,
        considered: int | None = None,
        rescale_values: bool | None = None,
        solve_empty: int = 0,
    ) -> None:
        self._open(_native.Search, env, simulations, options_among(locals()))

    def run(self, network: Network) -> SearchResult:
        """Searches until all games are done. `network(obs)` gives the arguments of `update`."""
        while (obs := self.leaves()) is not None:
            self.update(*network(obs))
            # The next leaves can then have the same memory, which is still in the cache.
            del obs
        return self.result()

    @property
    def games(self) -> NDArray[np.int64]:
        """The game of each row that waits for its answer, ascending, and -1 for spare rows."""
        return self._engine.games()

    def request_visits(self, game: int, action: int, visits: int) -> None:
        """Has the next `run` give one game's `action` at least so many visits, to learn what it is worth.

        They come after the simulations, and count neither for the root's value, nor its target, nor its move.
        """
        self._engine.request_visits(game, action, visits)

    def result(self) -> SearchResult:
        """What has been found so far. Before every root has its answer it raises `ValueError`."""
        return SearchResult(*self._engine.result())

    def step(self, actions: ArrayLike, out: dict[str, Any] | None = None) -> Step:
        """`env.step`, with any legal actions and at any time, keeping the subtrees of those actions."""
        step = self._env.step(actions, out)
        self._engine.follow()
        return step

    def variation(self, game: int, action: int) -> list[int]:
        """An action and the line that one game's search expects after it. Without a visit it is empty."""
        return self._engine.variation(game, action)

    def principal_variation(self, game: int = 0) -> list[int]:
        """The `variation` of one game's best action, which no temperature changes."""
        return self._engine.principal_variation(game)

    def table(self, game: int = 0, moves: int = 10) -> str:
        """One game's best `moves` as text, with their visits, values, priors and lines."""
        return self._engine.table(game, moves)
