"""New arrays that start on a multiple of 64 bytes, which JAX need not copy."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

ALIGNMENT = 64


def empty(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    kind = np.dtype(dtype)
    if kind.hasobject:
        return np.empty(shape, kind)
    memory = np.empty(math.prod(shape) * kind.itemsize + ALIGNMENT, np.uint8)
    return np.ndarray(shape, kind, memory, -memory.ctypes.data % ALIGNMENT)


def copy(array: NDArray[Any], dtype: DTypeLike) -> NDArray[Any]:
    result = empty(array.shape, dtype)
    result[...] = array
    return result
