"""Trains a small network for 7x7 Go or for Othello from nothing, with Gumbel self-play in JAX.

It saves to FOLDER after each round and resumes from there. FOLDER/strength.png plots how the bare network, without
search, does against random play and against its own early self.
"""

import argparse
import pickle
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from matplotlib.figure import Figure

from rowbits import go, othello

Params = dict[str, Any]
Episode = go.Episode | othello.Episode
MODULES: dict[str, Any] = {"go": go, "othello": othello}
GO_SIZE, WIDTH, LAYERS = 7, 24, 5
GAMES, SIMULATIONS, LEAVES_A_ROUND, STEPS_A_ROUND, BATCH = 128, 16, 400, 40, 256
MATCH_GAMES, MATCH_EVERY, EARLY_ROUND = 400, 5, 5
OPTIMIZER = optax.adamw(2e-3, weight_decay=1e-2)


def new_env(game: str, count: int) -> go.Env | othello.Env:
    return go.Env(count, GO_SIZE, channels="last") if game == "go" else othello.Env(count, channels="last")


def new_params(game: str) -> Params:
    random, planes = np.random.default_rng(0), new_env(game, 1).reset()[0].shape[-1]

    def layer(*shape: int, gain: float = 1.0) -> tuple[Any, Any]:
        weights = random.normal(size=shape) * gain / np.sqrt(np.prod(shape[:-1]))
        return jnp.asarray(weights), jnp.zeros(shape[-1])

    trunk = [layer(3, 3, WIDTH if depth else planes, WIDTH) for depth in range(LAYERS)]
    return {"trunk": trunk, "points": layer(WIDTH, 1, gain=0), "pass_and_value": layer(WIDTH, 2, gain=0)}


@jax.jit
def network(params: Params, obs: Any) -> tuple[Any, Any, Any]:
    """The logits of each point and of the pass, the value for the player to move, and who will own each point."""
    x = obs.astype(jnp.float32)
    for depth, (weights, bias) in enumerate(params["trunk"]):
        y = jax.lax.conv_general_dilated(x, weights, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
        x = jax.nn.relu(y + bias + (x if depth else 0))
    points = (x @ params["points"][0] + params["points"][1]).reshape(len(x), -1)
    rest = x.mean(axis=(1, 2)) @ params["pass_and_value"][0] + params["pass_and_value"][1]
    return jnp.concatenate([points, rest[:, :1]], axis=1), jnp.tanh(rest[:, 1]), jnp.tanh(x[..., 0] - x[..., 1])


@jax.jit
def learn(params: Params, moments: Any, batch: dict[str, Any]) -> tuple[Params, Any, Any]:
    def loss(params: Params) -> Any:
        logits, value, ownership = network(params, batch["obs"])
        policy_loss = optax.softmax_cross_entropy(jnp.where(batch["action_mask"], logits, -1e9), batch["policy"])
        # A game has only one outcome, but its last board has a lesson at every point.
        ownership_loss = batch["has_ownership"] * jnp.mean((ownership - batch["ownership"]) ** 2, axis=(1, 2))
        return jnp.mean(policy_loss + (value - batch["outcome"]) ** 2 + 2 * ownership_loss)

    error, gradient = jax.value_and_grad(loss)(params)
    updates, moments = OPTIMIZER.update(gradient, moments, params)
    return optax.apply_updates(params, updates), moments, error


class Player:
    """Self-play on one batch of games, which go on from one round to the next."""

    def __init__(self, game: str, seed: int) -> None:
        env = new_env(game, GAMES)
        self.games = MODULES[game].SelfPlay(env, simulations=SIMULATIONS, considered=8, resign=-0.9, seed=seed)

    def play(self, params: Params) -> list[Episode]:
        params = jax.device_put(params)
        for _ in range(LEAVES_A_ROUND):
            logits, values, _ = network(params, self.games.leaves())
            self.games.update(logits, values)
        return list(self.games.finished())


def start_players(game: str, actors: int, seed: int) -> Callable[[Params], list[Episode]]:
    """A function that plays one round: in this process, or on Ray actors wherever the cluster has room."""
    if not actors:
        return Player(game, seed).play
    import ray

    # It joins the cluster that RAY_ADDRESS names, or else starts one here.
    ray.init(include_dashboard=False)
    players: list[Any] = [ray.remote(Player).remote(game, seed + number) for number in range(actors)]

    def play(params: Params) -> list[Episode]:
        shared = ray.put(jax.device_get(params))
        return [episode for some in ray.get([player.play.remote(shared) for player in players]) for episode in some]

    return play


def win_rate(game: str, params: Params, rival: Params | None) -> float:
    """Against another network or random play, with each colour in half of the games. A draw is half a win."""
    env, random = new_env(game, MATCH_GAMES), np.random.default_rng(0)
    obs, info = env.reset()
    our_color, lead, is_live, move = np.arange(MATCH_GAMES) % 2, 0.0, np.ones(MATCH_GAMES, bool), 0
    while is_live.any():
        # Networks draw their first moves, so that the games differ, and then play their best.
        noise, is_ours = random.gumbel(size=info["action_mask"].shape), info["to_move"] == our_color
        ours = network(params, obs)[0] + noise * (move < 4)
        theirs = network(rival, obs)[0] + noise * (move < 4) if rival else noise
        scores = np.where(info["action_mask"], np.where(is_ours[:, None], ours, theirs), -np.inf)
        obs, reward, terminated, truncated, info = env.step(scores.argmax(axis=1))
        lead += float(np.sum(is_live * np.where(is_ours, reward, -reward)))
        is_live, move = is_live & ~(terminated | truncated), move + 1
    return (1 + lead / MATCH_GAMES) / 2


@dataclass
class Run:
    """All that is saved."""

    params: Params
    moments: Any
    early: Params
    buffer: Any
    game: str = "go"
    rounds: int = 0
    games: int = 0
    strength: list[tuple[int, float, float]] = field(default_factory=list)

    @classmethod
    def new(cls, game: str) -> "Run":
        params = new_params(game)
        return cls(params, OPTIMIZER.init(params), params, MODULES[game].ReplayBuffer(capacity=40_000), game)

    def collect(self, play: Callable[[Params], list[Episode]], wanted: int) -> None:
        """Plays a round, or as many as it takes until `wanted` games have ended in all."""
        while True:
            for episode in play(self.params):
                self.buffer.add(episode)
                self.games += 1
            if self.games >= wanted:
                return

    def train(self) -> float:
        self.rounds += 1
        for step in range(STEPS_A_ROUND):
            seed = self.rounds * STEPS_A_ROUND + step
            batch = self.buffer.sample(BATCH, channels="last", symmetries=True, extras=["ownership"], seed=seed)
            self.params, self.moments, error = learn(self.params, self.moments, batch)
        if self.rounds <= EARLY_ROUND:
            self.early = self.params
        return float(error)

    def measure(self, plot: Path) -> None:
        against_random, against_early = win_rate(self.game, self.params, None), np.nan
        print(f"it wins {against_random:.1%} against random play", flush=True)
        if self.rounds > EARLY_ROUND:
            against_early = win_rate(self.game, self.params, self.early)
            print(f"it wins {against_early:.1%} against its early self, of round {EARLY_ROUND}", flush=True)
        self.strength.append((self.games, against_random, against_early))
        figure, table = Figure(), np.array(self.strength)
        axes = figure.add_subplot(xlabel="Games of self-play", ylabel="Wins, %", ylim=(0, 101))
        axes.plot(table[:, 0], 100 * table[:, 1:], "o-", label=["Against random play", f"Against round {EARLY_ROUND}"])
        axes.legend()
        figure.savefig(plot)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--game", choices=list(MODULES), help="(default: that of the saved run, or go)")
    parser.add_argument("--minutes", type=float, default=5, help="start no round after this long (default: 5)")
    parser.add_argument("--actors", type=int, default=0, help="run self-play on this many Ray actors")
    arguments = parser.parse_args()
    if not arguments.minutes >= 0:
        parser.error("--minutes must be 0 or more")
    if arguments.folder.is_file():
        parser.error(f"{arguments.folder} is a file, not a folder")
    if arguments.actors < 0:
        parser.error("--actors must not be negative")
    if arguments.actors and not find_spec("ray"):
        parser.error("--actors needs Ray: pip install ray")
    end, saved = time.monotonic() + 60 * arguments.minutes, arguments.folder / "run.pickle"
    arguments.folder.mkdir(parents=True, exist_ok=True)
    run = Run(**pickle.loads(saved.read_bytes())) if saved.exists() else Run.new(arguments.game or "go")
    if arguments.game not in (None, run.game):
        parser.error(f"{arguments.folder} holds a run of {run.game}")
    # With the seed of its start, a resumed run would draw the same noise again.
    play, is_last = start_players(run.game, arguments.actors, seed=run.rounds << 20), False
    # All games begin anew, and those that end first are White's, by the komi. So the first round is longer.
    wanted = run.games + GAMES
    while not is_last:
        run.collect(play, wanted)
        error = run.train()
        left = max(end - time.monotonic(), 0)
        print(f"round {run.rounds}: {run.games} games, loss {error:.3f}, {left:.0f} s left", flush=True)
        is_last = left == 0
        if is_last or run.rounds % MATCH_EVERY == 0:
            run.measure(arguments.folder / "strength.png")
        # Writing beside it first keeps the old state whole if this is interrupted.
        saved.with_suffix(".new").write_bytes(pickle.dumps(vars(run)))
        saved.with_suffix(".new").replace(saved)


if __name__ == "__main__":
    main()
