#!/usr/bin/env python3
"""Plays the example engine against GNU Go at level 10 on 9x9, and lets GNU Go score the games.

Usage: match_gnugo.py ENGINE [GAMES]
"""

import os
import shutil
import sys

from play_gnugo import COLORS, Gtp

PLAYOUTS = 10_000
MOVE_LIMIT = 3 * 81


def play(engine: str, gnugo: str, number: int) -> tuple[bool, str]:
    """Whether the engine won, and the result. It has Black in the games with even numbers."""
    options = ["--mode", "gtp", "--level", "10", "--chinese-rules", "--positional-superko"]
    judge = Gtp([gnugo, *options, "--seed", str(number + 1)])
    players = [judge]
    players.insert(number % 2, Gtp([engine, str(PLAYOUTS), str(number)]))
    for player in players:
        for command in ("boardsize 9", "clear_board", "komi 7.5"):
            player.ask(command)
    moves: list[str] = []
    while moves[-2:] != ["pass", "pass"] and len(moves) < MOVE_LIMIT:
        turn = len(moves) % 2
        moves.append(players[turn].ask(f"genmove {COLORS[turn]}").lower())
        if moves[-1] == "resign":
            result = f"{'WB'[turn]}+Resign"
            break
        players[1 - turn].ask(f"play {COLORS[turn]} {moves[-1]}")
    else:
        result = judge.ask("final_score")
    for player in players:
        player.ask("quit")
        player.process.wait()
    return result.startswith("BW"[number % 2]), result


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    gnugo = shutil.which("gnugo", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if gnugo is None:
        sys.exit("gnugo is not installed")
    wins = 0
    for number in range(int(sys.argv[2]) if len(sys.argv) == 3 else 40):
        is_win, result = play(sys.argv[1], gnugo, number)
        wins += is_win
        print(f"game {number + 1}: {result}, {wins} won so far", flush=True)


if __name__ == "__main__":
    main()
