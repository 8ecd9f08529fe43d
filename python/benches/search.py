"""Times the search and the replay buffer: `python benches/search.py [JOB_PREFIX...] [--once]`.

It prints one tab-separated line for each job: its name, and the ns for one simulation, row or sample in its fastest
round. The searches are those of the crate's `benches/search.rs`. Real games come from `ROWBITS_CORPUS`.
"""

import argparse
import itertools
import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rowbits import go, othello

# A job plays one round, and returns its number of items.
Job = Callable[[], int]
Answers = tuple[NDArray[np.float32], NDArray[np.float32]]

ROWS = 4096
CORPUS = os.environ.get("ROWBITS_CORPUS")
LARGE_GAMES = Path(CORPUS, "go/games/19x19") if CORPUS else Path(__file__).parents[2] / "benches/games"


def answers(actions: int) -> Answers:
    generator = np.random.default_rng(1)
    return 3 * generator.standard_normal((ROWS, actions), np.float32), generator.random(ROWS, np.float32) - 0.5


def free_network(actions: int, games: int) -> Callable[[Any], Answers]:
    """It hands out rows that were made beforehand, from a random one on."""
    logits, values = answers(actions)
    firsts = itertools.cycle(np.random.default_rng(2).integers(ROWS - games + 1, size=1009).tolist())

    def network(obs: Any) -> Answers:
        first = next(firsts)
        end = first + len(obs["planes"] if isinstance(obs, dict) else obs)
        return logits[first:end], values[first:end]

    return network


def random_games(new: Callable[[], Any], moves: int) -> Iterator[Any]:
    generator = np.random.default_rng(1)
    for _ in range(256):
        game = new()
        while len(game.moves) < moves and not game.is_over:
            game.play(generator.choice(game.legal_moves()[:-1] or game.legal_moves()))
        yield game


@cache
def positions(kind: str, count: int) -> list[Any]:
    """Go after move 20 on 9x9 and after move 150 on 19x19, and Othello from move 20 to 40."""
    games: Iterator[Any]
    if kind == "othello" and CORPUS:
        games, lengths = (game for game, _ in othello.games(Path(CORPUS, "othello/games-2024.txt"))), range(20, 41)
    elif kind == "othello":
        games, lengths = random_games(othello.Game, 41), range(20, 41)
    elif kind == "9" and not CORPUS:
        games, lengths = random_games(partial(go.Game, 9), 21), range(20, 21)
    else:
        folder, length = (Path(CORPUS or "", "go/games/9x9"), 20) if kind == "9" else (LARGE_GAMES, 150)
        games = (game for game, _ in go.games(folder, rules=go.Rules("tromp-taylor")))
        lengths = range(length, length + 1)
    long_enough = list(itertools.islice((game for game in games if len(game.moves) > lengths[-1]), count))
    cuts = []
    for index in range(count):
        repeats, game = index // len(long_enough), long_enough[index % len(long_enough)].copy()
        # A game that is needed again is cut earlier, so that the positions differ.
        for _ in range(len(game.moves) - lengths[index % len(lengths)] + repeats % 20):
            game.undo()
        cuts.append(game)
    return cuts


def prepared(kind: str, games: int, **options: Any) -> tuple[ModuleType, Any, Callable[[Any], Answers]]:
    """The game's module, an environment with its positions, and a network."""
    env: Any = othello.Env(games, **options) if kind == "othello" else go.Env(games, int(kind), **options)
    for index, game in enumerate(positions(kind, games)):
        env.set_game(index, game)
    return othello if kind == "othello" else go, env, free_network(len(env.game(0).legal_mask()), games)


def searching(kind: str, games: int, simulations: int, policy: str = "puct", **options: Any) -> Job:
    module, env, network = prepared(kind, games, **options)
    search = module.Search(env, simulations, policy)

    def run() -> int:
        search.clear()
        search.run(network)
        return games * simulations

    return run


def playing(kind: str, games: int, rounds: int) -> Job:
    module, env, network = prepared(kind, games)
    play = module.SelfPlay(env)

    def run() -> int:
        for _ in range(rounds):
            play.update(*network(play.leaves()))
            play.finished()
        return games * rounds

    return run


def mctx_on_pgx(games: int, simulations: int) -> Job:
    """Its PUCT, on the same 9x9 positions with the same answers."""
    import jax
    import mctx
    import pgx

    env, (logits, values) = pgx.make("go_9x9"), map(jax.numpy.asarray, answers(82))
    step, key = jax.jit(jax.vmap(env.step)), jax.random.key(0)
    roots = jax.jit(jax.vmap(env.init))(jax.random.split(key, games))
    # Games that were cut earlier are left out, since all must take the same number of steps.
    openings = itertools.cycle(game.moves for game in positions("9", games) if len(game.moves) == 20)
    for actions in np.array(list(itertools.islice(openings, games)), np.int32).T:
        roots = step(roots, actions)

    def network(key: Any, states: Any) -> tuple[Any, Any]:
        first = jax.random.randint(key, (), 0, ROWS - games + 1)
        rows, own = (jax.lax.dynamic_slice_in_dim(part, first, games) for part in (logits, values))
        return jax.numpy.where(states.legal_action_mask, rows, -1e9), own

    def recurrent(_parameters: Any, key: Any, actions: Any, before: Any) -> tuple[Any, Any]:
        states = step(before, actions)
        (rows, own), goes_on = network(key, states), 1.0 - states.terminated
        reward = states.rewards[np.arange(games), before.current_player]
        return mctx.RecurrentFnOutput(reward=reward, discount=-goes_on, prior_logits=rows, value=own * goes_on), states

    def search(key: Any, states: Any) -> Any:
        rows, own = network(key, states)
        root, illegal = mctx.RootFnOutput(prior_logits=rows, value=own, embedding=states), ~states.legal_action_mask
        found = mctx.muzero_policy((), key, root, recurrent, simulations, illegal, dirichlet_fraction=0.0)
        return found.action_weights

    compiled = jax.jit(search).lower(key, roots).compile()

    def run() -> int:
        jax.block_until_ready(compiled(key, roots))
        return games * simulations

    return run


def priors(games: int) -> Job:
    masks, turns = prepared("19", games)[1].observe()[1]["action_mask"], np.arange(games) % 8
    logits = answers(362)[0][:games]
    return lambda: sum(len(go.priors(logits, masks, turns)) for _ in range(20))


def episodes(count: int, share: float) -> list[go.Episode]:
    """Whole 19x19 games, with about `share` of each policy above zero."""
    games = [game for game, _ in itertools.islice(go.games(LARGE_GAMES), count)]
    generator = np.random.default_rng(1)
    policy = generator.random((max(len(game.moves) for game in games), 362), np.float32)
    policy[generator.random(policy.shape) > share] = 0
    policy[:, -1] += 1e-3
    policy /= policy.sum(axis=1, keepdims=True)
    return [go.Episode(game, policy[: len(game.moves)], np.zeros(len(game.moves)), 1) for game in games]


def filled(episodes: list[go.Episode], samples: int) -> go.ReplayBuffer:
    buffer, endless = go.ReplayBuffer(2 * samples + 1000), itertools.cycle(episodes)
    while len(buffer) < samples:
        buffer.add(next(endless))
    return buffer


def adding(games: int) -> Job:
    made = episodes(games, 1)
    return lambda: len(filled(made, 100 * games))


def sampling(games: int, share: float, encoder: str = "alphago_zero") -> Job:
    """The buffer is far larger than the CPU's caches."""
    buffer = filled(episodes(games, share), 1000 * games)
    return lambda: sum(len(buffer.sample(games, encoder, symmetries=True)["action"]) for _ in range(40))


def sampling_sgf(games: int, encoder: str = "alphago_zero") -> Job:
    def run() -> int:
        batches = go.samples(LARGE_GAMES, encoder, games, symmetries=True)
        return sum(len(batch["action"]) for batch in itertools.islice(batches, games))

    return run


def jobs(games: int, simulations: int) -> dict[str, Callable[[], Job]]:
    search = partial(searching, games=games, simulations=simulations)
    searches = {
        "go-search-9": partial(search, "9"),
        "go-search-19": partial(search, "19"),
        "go-search-katago": partial(search, "19", encoder="katago"),
        "othello-search": partial(search, "othello"),
    }
    return {
        **searches,
        **{f"{name}-two-threads": partial(job, threads=2) for name, job in searches.items()},
        "go-search-9-gumbel": partial(search, "9", policy="gumbel"),
        "mctx-search-9": partial(mctx_on_pgx, games, simulations),
        "go-self-play-9": partial(playing, "9", games, 10 * simulations),
        "othello-self-play": partial(playing, "othello", games, 10 * simulations),
        "go-priors": partial(priors, games),
        "buffer-add": partial(adding, games),
        "sample-buffer-dense": partial(sampling, games, 1),
        "sample-buffer-sparse": partial(sampling, games, 0.03),
        "sample-sgf": partial(sampling_sgf, games),
        "sample-buffer-katago": partial(sampling, games, 1, "katago"),
        "sample-sgf-katago": partial(sampling_sgf, games, "katago"),
    }


def seconds_each(job: Job) -> float:
    start = perf_counter()
    items = job()
    return (perf_counter() - start) / items


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=[""], help="run only the jobs whose names start so")
    parser.add_argument("--once", action="store_true", help="run each job once and small, to see that it works")
    arguments = parser.parse_args()
    games, simulations, rounds = (4, 4, 1) if arguments.once else (256, 200, 7)
    for name, make in jobs(games, simulations).items():
        if name.startswith(tuple(arguments.prefixes)):
            job = make()
            # One round of `mctx` takes as long as all other jobs together.
            times = [seconds_each(job) for _ in range(min(rounds, 2) if name.startswith("mctx") else rounds)]
            print(f"{name}\t{1e9 * min(times):.0f}", flush=True)


if __name__ == "__main__":
    main()
