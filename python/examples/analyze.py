"""Reviews a game of Go with your network, and writes it back as SGF.

Each move gets a comment with its player's chance of winning and lead. Where the search finds a move that is clearly
better, its line becomes a variation.

NETWORK is `module:function` or `file.py:function`. The function takes a batch of observations, and returns logits,
values and, if it has them, scores, as `go.Search.run` asks. This file's `stand_in` knows next to nothing, and only
shows the form: `python analyze.py game.sgf analyze.py:stand_in`.
"""

import argparse
import importlib
import runpy
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rowbits import go

# A move is clearly better if it gains this much in the chance of winning, or gains this many points and no less chance.
CHANCE_GAINED, POINTS_GAINED = 0.03, 2.0
LINE_LENGTH = 10
# What the record says about itself, and where SGF keeps it.
INFORMATION = {"black": "PB", "white": "PW", "black_rank": "BR", "white_rank": "WR", "date": "DT", "event": "EV"}


def stand_in(obs: Any) -> tuple[Any, Any, Any]:
    """For AlphaGo Zero's planes. It likes the middle of the board, and takes the stones for the score."""
    own, other = obs[:, 0].astype(np.float32), obs[:, 1].astype(np.float32)
    y, x = np.ogrid[-1 : 1 : own.shape[1] * 1j, -1 : 1 : own.shape[2] * 1j]
    logits = np.append(-2 * np.hypot(x, y), -9)
    lead = (own - other).sum(axis=(1, 2))
    return np.tile(logits, (len(obs), 1)), np.tanh(lead / 5), lead


@dataclass
class Line:
    """A move and what is expected after it. The numbers are for its player, and without scores the lead is NaN."""

    actions: list[int]
    chance: float
    lead: float

    def __str__(self) -> str:
        lead = "" if np.isnan(self.lead) else f", lead {self.lead:+.1f}"
        return f"{self.chance:.1%} to win{lead}"

    def is_clearly_better(self, other: "Line") -> bool:
        gain = self.chance - other.chance
        return gain >= CHANCE_GAINED or (gain >= 0 and self.lead - other.lead >= POINTS_GAINED)


def positions(game: go.Game) -> list[go.Game]:
    """The game before each of its moves."""
    earlier, found = game.copy(), []
    for _ in game.moves:
        earlier.undo()
        found.append(earlier.copy())
    return found[::-1]


def review(
    game: go.Game, network: Callable[[Any], Any], given: argparse.Namespace
) -> Iterator[tuple[Line | None, Line | None]]:
    """The line of each move that was played, and the search's own. Many moves are searched at once."""
    before, moves = positions(game), game.moves
    for first in range(0, len(moves), given.batch):
        some = range(first, min(first + given.batch, len(moves)))
        env = go.Env(len(some), game.size, game.rules, given.encoder, move_limit=len(moves) + 1000)
        search = go.Search(env, given.simulations, score_weight=given.score_weight)
        for row, number in enumerate(some):
            env.set_game(row, before[number])
            # A record may hold a move that its rules forbid.
            if before[number].legal_mask()[moves[number]]:
                search.request_visits(row, moves[number], max(given.simulations // 4, 1))
        result = search.run(network)
        for row, number in enumerate(some):
            played, best = (
                Line(search.variation(row, action), (1 + result.q[row, action]) / 2, result.scores[row, action])
                for action in (moves[number], result.action[row])
            )
            yield (played if played.actions else None), (best if best.actions else None)


def node(game: go.Game, player: int, action: int, comment: str = "") -> str:
    width, height = game.size
    point = "" if action == width * height else chr(ord("a") + action % width) + chr(ord("a") + action // width)
    return f";{'BW'[player]}[{point}]" + (f"C[{comment}]" if comment else "")


def annotated(game: go.Game, information: dict[str, Any], lines: list[tuple[Line | None, Line | None]]) -> str:
    properties = {
        key: str(information[name]) for name, key in {**INFORMATION, "result": "RE"}.items() if information[name]
    }
    start = positions(game)[0] if game.moves else game
    # In SGF a variation follows the whole rest of the main line, so the text is built from the end.
    rest = ""
    for player, action, (played, best) in reversed(list(zip(game.players, game.moves, lines, strict=True))):
        name = ["Black", "White"][player]
        comment = f"{name}: {played}" if played else "This move was not searched"
        if best and (played is None or best.is_clearly_better(played)):
            first, *replies = best.actions[:LINE_LENGTH]
            other = node(game, player, first, f"{name}: {best}")
            other += "".join(node(game, (player + turn) % 2, reply) for turn, reply in enumerate(replies, 1))
            comment += f". Better is {game.name(first)}: {best}"
            rest = f"\n({node(game, player, action, comment)}{rest})\n({other})"
        else:
            rest = f"\n{node(game, player, action, comment)}{rest}"
    return f"{start.to_sgf(properties).rstrip().removesuffix(')')}{rest})\n"


def load(network: str) -> Any:
    source, _, name = network.rpartition(":")
    # A script's own folder is searched for modules, and the current one is not.
    sys.path.insert(0, "")
    return (runpy.run_path(source) if source.endswith(".py") else vars(importlib.import_module(source)))[name]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sgf", type=Path, metavar="SGF", help="its first main line is reviewed, from the last setup")
    parser.add_argument("network", metavar="NETWORK")
    parser.add_argument("--output", type=Path, help="a new file (default: standard output)")
    parser.add_argument("--encoder", default="alphago_zero", choices=["alphago_zero", "leela_zero", "katago"])
    parser.add_argument("--simulations", type=int, default=200, help="for each move (default: 200)")
    parser.add_argument("--score-weight", type=float, default=0, help="above 0 the search also plays for points")
    parser.add_argument("--batch", type=int, default=32, help="the moves that are searched at once (default: 32)")
    given = parser.parse_args()
    if ":" not in given.network:
        parser.error("NETWORK must be module:function or file.py:function")
    if min(given.simulations, given.batch) < 1:
        parser.error("--simulations and --batch must be 1 or more")
    # The review has none of the record's own comments and variations, so it must not take its place.
    if given.output and given.output.exists():
        parser.error(f"{given.output} exists")
    if given.output and not given.output.parent.is_dir():
        parser.error(f"{given.output.parent} is no folder")
    try:
        game, information = next(iter(go.games(given.sgf, on_error="raise")))
    except (OSError, ValueError, StopIteration) as error:
        parser.error(str(error) or f"{given.sgf} has no game")
    lines = []
    for line in review(game, load(given.network), given):
        lines.append(line)
        print(f"\rmove {len(lines)} of {len(game.moves)}", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    text = annotated(game, information, lines).encode()
    if given.output:
        given.output.write_bytes(text)
    else:
        sys.stdout.buffer.write(text)


if __name__ == "__main__":
    main()
