"""The arguments of the priors kernel, for one row or a batch."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Kernel = Callable[[NDArray[Any], NDArray[np.uint8], NDArray[Any]], NDArray[np.float32]]


def by_row(kernel: Kernel, logits: ArrayLike, action_mask: ArrayLike, symmetry: ArrayLike) -> NDArray[np.float32]:
    """Calls `kernel` with a batch, and a symmetry for each of its rows."""
    rows, masks, symmetries = np.asarray(logits), np.asarray(action_mask), np.asarray(symmetry)
    if masks.dtype != bool:
        raise TypeError(f"action_mask must have dtype bool, not {masks.dtype}")
    if masks.ndim not in (1, 2) or rows.ndim != masks.ndim:
        raise ValueError(f"logits and action_mask must be one row or a batch, not {rows.shape} and {masks.shape}")
    is_one = masks.ndim == 1
    if is_one:
        rows, masks = rows[None], masks[None]
    if symmetries.ndim == 0:
        symmetries = symmetries.repeat(len(masks))
    if symmetries.shape != (len(masks),):
        raise ValueError(f"symmetry must be one number or {len(masks)}, not shape {symmetries.shape}")
    priors = kernel(rows, masks.view(np.uint8), symmetries)
    return priors[0] if is_one else priors


def square_side(actions: int) -> int:
    side = math.isqrt(max(actions - 1, 0))
    if side * side + 1 != actions:
        raise ValueError(f"no square board has {actions} actions: give its size")
    return side
