"""Times the calls that have no peer: `python benches/features.py [JOB_PREFIX] [--once]`.

It prints one tab-separated line for each job: its name, and the ns for one game, sample or row in its fastest round.
"""

import argparse
import gzip
import io
import tarfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import steps

from rowbits import go, othello, symmetry

# A job plays one round, and returns its seconds for each item.
Job = Callable[[], float]
PATHS = sorted((Path(__file__).parents[2] / "benches/games").glob("*.sgf"))


def repeated(call: Callable[[], object], items: int = steps.GAMES) -> float:
    start = perf_counter()
    for _ in range(20):
        call()
    return (perf_counter() - start) / (20 * items)


def stepping(make: Callable[..., go.Env | othello.Env], **options: Any) -> Job:
    env = make(steps.GAMES, **options)
    return steps.ours(env, steps.random_script(env, 200))


def stepping_with_resets() -> Job:
    env, script = go.Env(steps.GAMES, 9, autoreset="disabled"), steps.random_script(go.Env(steps.GAMES, 9), 200)

    def run() -> float:
        env.reset()
        start = perf_counter()
        for actions, ended in script:
            env.step(actions)
            if ended.any():
                env.reset(options={"reset_mask": ended})
        return (perf_counter() - start) / (len(script) * steps.GAMES)

    return run


def in_mid_game(**options: Any) -> go.Env:
    env = go.Env(steps.GAMES, **options)
    steps.random_script(env, 150)
    return env


def copying(count: int) -> Job:
    games = np.arange(count)
    return partial(repeated, partial(in_mid_game().copy_games, games, np.roll(games, 1)), count)


def sampling(source: Callable[[], Any] = lambda: PATHS, **options: Any) -> Job:
    def run() -> float:
        given, start = source(), perf_counter()
        count = sum(len(batch["action"]) for batch in go.samples(given, on_error="raise", **options))
        return (perf_counter() - start) / count

    return run


def packed(kind: str) -> Job:
    file = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
            for path in PATHS:
                zipped.write(path, path.name)
    elif kind == "tar":
        with tarfile.open(fileobj=file, mode="w:gz") as tarred:
            for path in PATHS:
                tarred.add(path, path.name)
    else:
        file.write(gzip.compress(b"".join(path.read_bytes() for path in PATHS)))
    return sampling(partial(io.BytesIO, file.getvalue()))


def turning(turn: Callable[..., object], part: Callable[[Any, Any], object]) -> Job:
    turns = np.random.default_rng(0).integers(8, size=steps.GAMES)
    return partial(repeated, partial(turn, part(*in_mid_game().observe()), turns))


def solving(empty: int, count: int, call: Callable[[list[othello.Game]], object]) -> Job:
    generator, games = np.random.default_rng(0), [othello.Game() for _ in range(count)]
    for game in games:
        while (game.board == 0).sum() > empty and not game.is_over:
            game.play(generator.choice(game.legal_moves()))
    return partial(repeated, partial(call, games), count)


def solve_each(games: list[othello.Game]) -> object:
    return [game.solve() for game in games]


JOBS: dict[str, Callable[[], Job]] = {
    "go-9-step": partial(stepping, go.Env, size=9),
    "go-9-step-next": partial(stepping, go.Env, size=9, autoreset="next_step"),
    "go-9-step-disabled": stepping_with_resets,
    "go-9-step-final": partial(stepping, go.Env, size=9, final=["game", "ownership"]),
    "othello-step": partial(stepping, othello.Env),
    "othello-step-next": partial(stepping, othello.Env, autoreset="next_step"),
    "othello-step-final": partial(stepping, othello.Env, final=["game", "ownership"]),
    "copy-swap": partial(copying, 2),
    "copy-all": partial(copying, steps.GAMES),
    "render-text": lambda: partial(repeated, in_mid_game().render),
    "render-image": lambda: partial(repeated, in_mid_game(size=9, render_mode="rgb_array").render),
    "samples": sampling,
    "samples-bits": partial(sampling, dtype="bits"),
    "samples-extras": partial(sampling, extras=["next_action", "to_move", "komi", "game"]),
    "samples-ownership": partial(sampling, extras=["score", "ownership"]),
    "samples-zip": partial(packed, "zip"),
    "samples-tar": partial(packed, "tar"),
    "samples-gzip": partial(packed, "gzip"),
    "samples-games": partial(sampling, lambda: [game for game, _ in go.games(PATHS)]),
    "solve-one-6": partial(solving, 6, 256, solve_each),
    "solve-one-12": partial(solving, 12, 16, solve_each),
    "solve-many-6": partial(solving, 6, 256, othello.solve),
    "solve-many-12": partial(solving, 12, 16, othello.solve),
    "solve-many-12-two-threads": partial(solving, 12, 16, partial(othello.solve, threads=2)),
    "turn-planes": partial(turning, symmetry.turn_planes, lambda obs, _: obs),
    "turn-policy": partial(turning, symmetry.turn_policy, lambda _, info: info["action_mask"].astype(np.float32)),
    "turn-action": partial(
        turning, partial(symmetry.turn_action, size=19), lambda _, info: info["action_mask"].argmax(1)
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", nargs="?", default="", help="run only the jobs whose names start with this")
    parser.add_argument("--once", action="store_true", help="one round, to see that it works")
    arguments = parser.parse_args()
    for name, make in JOBS.items():
        if name.startswith(arguments.prefix):
            job = make()
            print(f"{name}\t{1e9 * min(job() for _ in range(1 if arguments.once else 5)):.1f}", flush=True)


if __name__ == "__main__":
    main()
