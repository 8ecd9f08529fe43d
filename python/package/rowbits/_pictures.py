"""Boards as RGB images, for Gymnasium's recorders."""

import numpy as np
from numpy.typing import NDArray

# The pixels of a point's side. Video encoders want a multiple of 16.
CELL = 32


def picture(board: NDArray[np.int8], is_go: bool) -> NDArray[np.uint8]:
    """Go's stones stand on the lines, and Othello's between them."""
    y, x = np.mgrid[:CELL, :CELL]
    # A tile for each value of a point: 0, 1 and -1.
    tiles = np.full((3, CELL, CELL, 3), (220, 179, 92) if is_go else (74, 158, 99), np.uint8)
    line = CELL // 2 if is_go else 0
    tiles[:, (x == line) | (y == line)] = 60
    distance = np.hypot(x - CELL // 2, y - CELL // 2)
    tiles[1:, distance < 0.45 * CELL] = 0
    tiles[-1, distance < 0.42 * CELL] = 255
    height, width = board.shape
    return tiles[board].swapaxes(1, 2).reshape(height * CELL, width * CELL, 3)
