"""Trains a small Go network from nothing, with Gumbel self-play in JAX.

It saves to FOLDER after each round and resumes from there. FOLDER/strength.png plots how the bare network, without
search, does against random play and against its own early self.
"""

import argparse
import pickle
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from matplotlib.figure import Figure

from rowbits import go

Params = dict[str, Any]
SIZE, PLANES, WIDTH, LAYERS = 7, 17, 24, 5
GAMES, SIMULATIONS, LEAVES_A_ROUND, STEPS_A_ROUND, BATCH = 128, 16, 400, 40, 256
MATCH_GAMES, MATCH_EVERY, EARLY_ROUND = 400, 5, 5
OPTIMIZER = optax.adamw(2e-3, weight_decay=1e-2)


def new_params() -> Params:
    random = np.random.default_rng(0)

    def layer(*shape: int, gain: float = 1.0) -> tuple[Any, Any]:
        weights = random.normal(size=shape) * gain / np.sqrt(np.prod(shape[:-1]))
        return jnp.asarray(weights), jnp.zeros(shape[-1])

    trunk = [layer(3, 3, WIDTH if depth else PLANES, WIDTH) for depth in range(LAYERS)]
    return {"trunk": trunk, "points": layer(WIDTH, 1, gain=0), "pass_and_value": layer(WIDTH, 2, gain=0)}


@jax.jit
def network(params: Params, obs: Any) -> tuple[Any, Any]:
    """The logits of each point and of the pass, and the value for the player to move."""
    x = obs.astype(jnp.float32)
    for depth, (weights, bias) in enumerate(params["trunk"]):
        y = jax.lax.conv_general_dilated(x, weights, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
        x = jax.nn.relu(y + bias + (x if depth else 0))
    points = (x @ params["points"][0] + params["points"][1]).reshape(len(x), -1)
    rest = x.mean(axis=(1, 2)) @ params["pass_and_value"][0] + params["pass_and_value"][1]
    return jnp.concatenate([points, rest[:, :1]], axis=1), jnp.tanh(rest[:, 1])


@jax.jit
def learn(params: Params, moments: Any, batch: dict[str, Any]) -> tuple[Params, Any, Any]:
    def loss(params: Params) -> Any:
        logits, value = network(params, batch["obs"])
        policy_loss = optax.softmax_cross_entropy(jnp.where(batch["action_mask"], logits, -1e9), batch["policy"])
        return jnp.mean(policy_loss + (value - batch["outcome"]) ** 2)

    error, gradient = jax.value_and_grad(loss)(params)
    updates, moments = OPTIMIZER.update(gradient, moments, params)
    return optax.apply_updates(params, updates), moments, error


class Player:
    """Self-play on one batch of games, which go on from one round to the next."""

    def __init__(self, seed: int) -> None:
        env = go.Env(GAMES, SIZE, channels="last")
        # A new network's values hardly differ, and only stretched do they improve its policy from the start.
        self.games = go.SelfPlay(env, simulations=SIMULATIONS, considered=8, rescale_values=True, seed=seed)

    def play(self, params: Params) -> list[go.Episode]:
        params = jax.device_put(params)
        for _ in range(LEAVES_A_ROUND):
            self.games.update(*network(params, self.games.leaves()))
        return list(self.games.finished())


def start_players(actors: int, seed: int) -> Callable[[Params], list[go.Episode]]:
    """A function that plays one round: in this process, or on Ray actors wherever the cluster has room."""
    if not actors:
        return Player(seed).play
    import ray

    # It joins the cluster that RAY_ADDRESS names, or else starts one here.
    ray.init(include_dashboard=False)
    players: list[Any] = [ray.remote(Player).remote(seed + number) for number in range(actors)]

    def play(params: Params) -> list[go.Episode]:
        shared = ray.put(jax.device_get(params))
        return [episode for some in ray.get([player.play.remote(shared) for player in players]) for episode in some]

    return play


def win_rate(params: Params, rival: Params | None) -> float:
    """Against another network or random play, with each colour in half of the games."""
    env, random = go.Env(MATCH_GAMES, SIZE, channels="last"), np.random.default_rng(0)
    obs, info = env.reset()
    our_color, wins, is_live = np.arange(MATCH_GAMES) % 2, 0, np.ones(MATCH_GAMES, bool)
    for move in range(2 * SIZE * SIZE):
        # Networks draw their first moves, so that the games differ, and then play their best.
        noise, is_ours = random.gumbel(size=info["action_mask"].shape), info["to_move"] == our_color
        ours = network(params, obs)[0] + noise * (move < 4)
        theirs = network(rival, obs)[0] + noise * (move < 4) if rival else noise
        scores = np.where(info["action_mask"], np.where(is_ours[:, None], ours, theirs), -np.inf)
        obs, reward, terminated, truncated, info = env.step(scores.argmax(axis=1))
        wins += int(np.sum(is_live & (np.where(is_ours, reward, -reward) > 0)))
        is_live &= ~(terminated | truncated)
        if not is_live.any():
            break
    return wins / MATCH_GAMES


@dataclass
class Run:
    """All that is saved."""

    params: Params
    moments: Any
    early: Params
    buffer: go.ReplayBuffer = field(default_factory=lambda: go.ReplayBuffer(capacity=40_000))
    rounds: int = 0
    games: int = 0
    strength: list[tuple[int, float, float]] = field(default_factory=list)

    def train(self, episodes: list[go.Episode]) -> float:
        for episode in episodes:
            self.buffer.add(episode)
        self.rounds, self.games, error = self.rounds + 1, self.games + len(episodes), np.nan
        for step in range(STEPS_A_ROUND if len(self.buffer) >= BATCH else 0):
            seed = self.rounds * STEPS_A_ROUND + step
            batch = self.buffer.sample(BATCH, channels="last", symmetries=True, seed=seed)
            self.params, self.moments, error = learn(self.params, self.moments, batch)
        if self.rounds <= EARLY_ROUND:
            self.early = self.params
        return float(error)

    def measure(self, plot: Path) -> None:
        rates = win_rate(self.params, None), win_rate(self.params, self.early)
        print(f"it wins {rates[0]:.1%} against random play, and {rates[1]:.1%} against its early self", flush=True)
        self.strength.append((self.games, *rates))
        figure, table = Figure(), np.array(self.strength)
        axes = figure.add_subplot(xlabel="Games of self-play", ylabel="Wins, %", ylim=(0, 101))
        axes.plot(table[:, 0], 100 * table[:, 1:], "o-", label=["Against random play", f"Against round {EARLY_ROUND}"])
        axes.legend()
        figure.savefig(plot)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--minutes", type=float, default=5, help="start no round after this long (default: 5)")
    parser.add_argument("--actors", type=int, default=0, help="run self-play on this many Ray actors")
    arguments = parser.parse_args()
    end, saved = time.monotonic() + 60 * arguments.minutes, arguments.folder / "run.pickle"
    arguments.folder.mkdir(parents=True, exist_ok=True)
    params = new_params()
    run = Run(**pickle.loads(saved.read_bytes())) if saved.exists() else Run(params, OPTIMIZER.init(params), params)
    # With the seed of its start, a resumed run would draw the same noise again.
    play, is_last = start_players(arguments.actors, seed=run.rounds << 20), False
    while not is_last:
        error = run.train(play(run.params))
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
