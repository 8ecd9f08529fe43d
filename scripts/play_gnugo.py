#!/usr/bin/env python3
"""Plays the example engine against GNU Go, and compares their boards after every move.

Usage: play_gnugo.py ENGINE [GAMES]
"""

import os
import shutil
import subprocess
import sys

SIZES = [9, 7, 13, 9, 19]
COLORS = ["black", "white"]


class Gtp:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        lines: list[str] = []
        while line := self.process.stdout.readline().strip():
            lines.append(line)
        reply = " ".join(lines)
        if not reply.startswith("="):
            sys.exit(f"{self.process.args!r} answered {command!r} with {reply!r}")
        return reply[1:].strip()


def compare(players: list[Gtp], to_move: str) -> None:
    questions = [f"{verb} {color}" for verb in ("list_stones", "captures") for color in COLORS]
    for question in [*questions, f"all_legal {to_move}"]:
        first, second = (set(player.ask(question).split()) for player in players)
        if first != second:
            sys.exit(f"{question}: the two differ on {sorted(first ^ second)}")


def play(engine: str, gnugo: str, number: int) -> str:
    size = SIZES[number % len(SIZES)]
    ours = Gtp([engine, "2000", str(number)])
    options = ["--mode", "gtp", "--level", "0", "--never-resign", "--chinese-rules", "--positional-superko"]
    players = [ours, Gtp([gnugo, *options, "--seed", str(number + 1)])]
    if number % 2:
        players.reverse()
    for player in players:
        for command in (f"boardsize {size}", "clear_board", "komi 7.5"):
            player.ask(command)
    moves = passes = 0
    while passes < 2 and moves < 3 * size * size:
        color = COLORS[moves % 2]
        move = players[moves % 2].ask(f"genmove {color}")
        moves += 1
        players[moves % 2].ask(f"play {color} {move}")
        passes = passes + 1 if move.lower() == "pass" else 0
        compare(players, COLORS[moves % 2])
    captures = sum(int(ours.ask(f"captures {color}")) for color in COLORS)
    for player in players:
        player.ask("quit")
        player.process.wait()
    return f"{size}x{size}, {moves} moves, {captures} captures, no difference"


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    gnugo = shutil.which("gnugo", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if gnugo is None:
        sys.exit("gnugo is not installed")
    for number in range(int(sys.argv[2]) if len(sys.argv) == 3 else 20):
        print(f"game {number + 1}: {play(sys.argv[1], gnugo, number)}", flush=True)


if __name__ == "__main__":
    main()
