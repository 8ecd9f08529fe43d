"""Turning and mirroring planes, masks, policies and actions, in either game.

A symmetry is a number from 0 to 7 that lists its steps in order: 4 swaps `x` and `y`, then 1 mirrors `x` and 2 mirrors
`y`. Each call takes one symmetry for all, or one for each row of a batch, and returns a new array.
"""

import math
import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _aligned

__all__ = ["inverse", "turn_action", "turn_planes", "turn_policy"]

_Size = int | tuple[int, int]


def inverse(symmetry: ArrayLike) -> Any:
    """The symmetry that undoes each one. Only the quarter turns, 5 and 6, do not undo themselves."""
    return _aligned.copy(np.array([0, 1, 2, 3, 4, 6, 5, 7])[_checked(symmetry)], np.int64)[()]


def turn_planes(planes: Any, symmetry: ArrayLike, *, channels: str = "first") -> Any:
    """Turns an array that ends in `(height, width)`, or in `(height, width, planes)` if `channels` is "last".

    Boards and ownership are such arrays too. Of KataGo's observation it turns "planes", and passes on "features".
    """
    if isinstance(planes, dict):
        return {**planes, "planes": turn_planes(planes["planes"], symmetry, channels=channels)}
    if channels not in ("first", "last"):
        raise ValueError(f"channels must be 'first' or 'last', not {channels!r}")
    array, y = np.asarray(planes), -2 if channels == "first" else -3
    if array.ndim < -y:
        raise ValueError(f"planes must have at least {-y} dimensions, not shape {array.shape}")
    return _by_row(array, -y, _checked(symmetry), lambda rows, one: _turned(rows, one, y))


def turn_policy(policy: ArrayLike, symmetry: ArrayLike, *, size: _Size | None = None) -> NDArray[Any]:
    """Turns an array whose last axis is the actions, such as a policy, logits or a mask. The pass stays last.

    `size` is the board's before the turn. A square board needs none.
    """
    array = np.asarray(policy)
    area = array.shape[-1] - 1 if array.ndim else 0
    width, height = _sides(max(1, math.isqrt(max(area, 0))) if size is None else size)
    if area != width * height:
        raise ValueError(f"shape {array.shape} does not end in the actions of a {width}x{height} board: check size")
    sources = _sources(width, height)
    return _by_row(array, 1, _checked(symmetry), lambda rows, one: rows.take(sources[one], axis=-1))


def turn_action(action: ArrayLike, symmetry: ArrayLike, *, size: _Size) -> Any:
    """Turns actions on a board of `size`. The pass stays the pass, and -1, for no action, stays -1."""
    (width, height), array = _sides(size), np.asarray(action)
    if array.dtype.kind not in "iu":
        raise TypeError(f"action must be integers, not {array.dtype}")
    if ((array < -1) | (array > width * height)).any():
        raise ValueError(f"an action must be from -1 to {width * height}")
    targets = _targets(width, height)
    return _by_row(array.astype(np.int64), 0, _checked(symmetry), lambda rows, one: targets[one][rows])[()]


def _checked(symmetry: ArrayLike) -> NDArray[Any]:
    array = np.asarray(symmetry)
    if array.dtype.kind not in "iu":
        raise TypeError(f"symmetry must be integers, not {array.dtype}")
    if ((array < 0) | (array > 7)).any():
        raise ValueError("a symmetry must be from 0 to 7")
    return array


def _sides(size: _Size) -> tuple[int, int]:
    width, height = map(operator.index, size if isinstance(size, tuple | list) else (size, size))
    if not (1 <= width <= 21 and 1 <= height <= 21):
        raise ValueError(f"each side of size must be from 1 to 21, not {size}")
    return width, height


def _turned(array: NDArray[Any], symmetry: int, y: int) -> NDArray[Any]:
    """A view. `y` is the axis of the rows, and that of the columns follows it."""
    array = array.swapaxes(y, y + 1) if symmetry & 4 else array
    return np.flip(array, tuple(axis for axis, bit in ((y + 1, 1), (y, 2)) if symmetry & bit))


@lru_cache
def _sources(width: int, height: int) -> NDArray[np.int64]:
    """For each symmetry and turned action, the action that it was."""
    points = np.arange(width * height).reshape(height, width)
    return np.array([[*_turned(points, one, 0).flat, width * height] for one in range(8)])


@lru_cache
def _targets(width: int, height: int) -> NDArray[np.int64]:
    """The reverse of `_sources`, with a last column for the index -1."""
    return np.column_stack([_sources(width, height).argsort(axis=1), np.full(8, -1)]).astype(np.int64)


def _by_row(
    array: NDArray[Any], item_axes: int, symmetry: NDArray[Any], turn: Callable[[NDArray[Any], int], NDArray[Any]]
) -> NDArray[Any]:
    if symmetry.ndim == 0:
        return _aligned.copy(turn(array, int(symmetry)), array.dtype)
    if array.ndim == item_axes or symmetry.shape != array.shape[:1]:
        raise ValueError(f"symmetry of shape {symmetry.shape} is not one for each row of shape {array.shape}")
    parts = {one: turn(array[symmetry == one], one) for one in np.unique(symmetry).tolist()}
    shapes = {part.shape[1:] for part in parts.values()} or {array.shape[1:]}
    if len(shapes) > 1:
        raise ValueError("symmetries 4 to 7 swap the sides of a rectangle, so they cannot share a batch with 0 to 3")
    result = _aligned.empty((len(array), *shapes.pop()), array.dtype)
    for one, part in parts.items():
        result[symmetry == one] = part
    return result
