"""Times rowbits against OpenSpiel, Pgx, EnvPool and sgfmill: `python benches/peers.py [JOB_PREFIX] [--once]`.

It prints one tab-separated line for each job and baseline, fastest baseline first: job, baseline, our ns, its ns,
and the second divided by the first. The sides take turns, and each one's fastest round counts.
"""

import argparse
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import replays
import steps

from rowbits import go, othello

# A side plays one round, and returns its seconds for each step or sample.
Side = Callable[[], float]
Job = tuple[Side, dict[str, Side]]


def go_steps(size: int, length: int) -> Job:
    script = steps.go_script(size, length)
    # Pgx and EnvPool are too slow for whole games. They get the opening, which costs no more than the rest.
    opening = script[: 2 if size == 19 else 20]
    return steps.ours(go.Env(steps.GAMES, size), script), {
        "OpenSpiel": steps.open_spiel(f"go(board_size={size})", script),
        "Pgx": steps.pgx(f"go_{size}x{size}", opening),
        "EnvPool": steps.envpool(f"Go{size}x{size}-v1", opening),
    }


def othello_steps(length: int) -> Job:
    script = steps.random_script(othello.Env(steps.GAMES), length)
    return steps.ours(othello.Env(steps.GAMES), script), {
        "OpenSpiel": steps.open_spiel("othello", script),
        "Pgx": steps.pgx("othello", script[:50]),
        "EnvPool": steps.envpool("Othello-v1", script[:50]),
    }


def samples(most_files: int | None) -> Job:
    corpus = os.environ.get("ROWBITS_CORPUS")
    folder = Path(corpus, "go/games/19x19") if corpus else Path(__file__).parents[2] / "benches/games"
    paths = sorted(folder.glob("*.sgf"))[:most_files]
    if replays.ours(paths) != replays.sgfmill(paths):
        raise SystemExit("the two sides made different samples")
    return partial(replays.timed, replays.ours, paths), {"sgfmill": partial(replays.timed, replays.sgfmill, paths)}


def two_threads(length: int) -> Job:
    script = steps.go_script(19, length)
    one, two = (steps.ours(go.Env(steps.GAMES, encoder="katago", threads=threads), script) for threads in (1, 2))
    return two, {"one thread": one}


def compare(name: str, job: Job, rounds: int) -> None:
    ours, baselines = job
    our_times: list[float] = []
    their_times: dict[str, list[float]] = {baseline: [] for baseline in baselines}
    for _ in range(rounds):
        for baseline, side in baselines.items():
            our_times.append(ours())
            their_times[baseline].append(side())
    our_ns = 1e9 * min(our_times)
    for their_ns, baseline in sorted((1e9 * min(times), baseline) for baseline, times in their_times.items()):
        print(f"{name}\t{baseline}\t{our_ns:.1f}\t{their_ns:.1f}\t{their_ns / our_ns:.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", nargs="?", default="", help="run only the jobs whose names start with this")
    parser.add_argument("--once", action="store_true", help="one short round, to see that it works")
    arguments = parser.parse_args()
    once = arguments.once
    jobs: dict[str, Callable[[], Job]] = {
        "two-threads": partial(two_threads, 2 if once else 400),
        "go-19-step": partial(go_steps, 19, 2 if once else 2 * 19 * 19),
        "go-9-step": partial(go_steps, 9, 2 if once else 2 * 9 * 9),
        "othello-step": partial(othello_steps, 2 if once else 240),
        "sgf-samples": partial(samples, 1 if once else None),
    }
    for name, job in jobs.items():
        if name.startswith(arguments.prefix):
            compare(name, job(), 1 if once else 4)
        # The other jobs get one core. So do the threads that Pgx and EnvPool start later.
        if hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


if __name__ == "__main__":
    main()
