"""19x19 SGF files to batches of 17 planes and actions. Each side returns its number of samples and a check sum."""

from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sgfmill import sgf, sgf_grammar, sgf_moves

from rowbits import go

SIZE, BATCH = 19, 256
Batches = Iterator[tuple[NDArray[np.uint8], NDArray[np.int64]]]


def timed(side: Callable[[list[Path]], tuple[int, int]], paths: list[Path]) -> float:
    start = perf_counter()
    count, _ = side(paths)
    return (perf_counter() - start) / count


def ours(paths: list[Path]) -> tuple[int, int]:
    return _summary((batch["obs"], batch["action"]) for batch in go.samples(paths, batch_size=BATCH))


def sgfmill(paths: list[Path]) -> tuple[int, int]:
    return _summary(_sgfmill_batches(paths))


def _summary(batches: Batches) -> tuple[int, int]:
    count = check = 0
    for obs, actions in batches:
        count += len(actions)
        check = hash((check, obs[-1].tobytes(), actions.tobytes()))
    return count, check


def _sgfmill_batches(paths: list[Path]) -> Batches:
    obs, actions, filled = np.empty((BATCH, 17, SIZE, SIZE), np.uint8), np.empty(BATCH, np.int64), 0
    for path in paths:
        for tree in sgf_grammar.parse_sgf_collection(path.read_bytes()):
            board, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_coarse_game_tree(tree))
            # Each position's two planes, newest first, so that a sample is one slice.
            history = np.zeros((len(moves) + 8, 2, SIZE, SIZE), np.uint8)
            for color, (row, column) in board.list_occupied_points():
                history[len(moves), int(color == "w"), SIZE - 1 - row, column] = 1
            pairs = obs[:, :16].reshape(BATCH, 8, 2, SIZE, SIZE)
            for now, (color, point) in zip(range(len(moves), 0, -1), moves, strict=True):
                pairs[filled] = history[now : now + 8] if color == "b" else history[now : now + 8, ::-1]
                obs[filled, 16] = color == "b"
                actions[filled] = SIZE * SIZE if point is None else (SIZE - 1 - point[0]) * SIZE + point[1]
                filled += 1
                if filled == BATCH:
                    yield obs, actions
                    filled = 0
                history[now - 1] = history[now]
                if point is not None:
                    _play(board, color, point, history[now - 1])
    if filled:
        yield obs[:filled], actions[:filled]


def _play(board: Any, color: str, point: tuple[int, int], planes: NDArray[np.uint8]) -> None:
    """Updates only the points that change, which is much faster than reading the board again."""
    (row, column), cells, opponent = point, board.board, int(color == "b")
    beside = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    stones = [(y, x) for y, x in beside if 0 <= y < SIZE and 0 <= x < SIZE and cells[y][x] not in (None, color)]
    board.play(row, column, color)
    planes[1 - opponent, SIZE - 1 - row, column] = 1
    while stones:
        y, x = stones.pop()
        if 0 <= y < SIZE and 0 <= x < SIZE and cells[y][x] is None and planes[opponent, SIZE - 1 - y, x]:
            planes[opponent, SIZE - 1 - y, x] = 0
            stones += [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
