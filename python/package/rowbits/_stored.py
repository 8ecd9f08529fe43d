"""The pickled state of episodes, buffers and self-play: a version, then plain values."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _aligned

VERSION = 2

State = tuple[int, dict[str, Any]]


@contextmanager
def opened(name: str, state: State) -> Iterator[dict[str, Any]]:
    """The values of a state. Whatever is wrong with them becomes a `ValueError`."""
    try:
        if state[0] not in range(1, VERSION + 1):
            raise ValueError(f"the stored {name} has unknown version {state[0]!r}")
        yield state[1]
    except (LookupError, TypeError, OverflowError) as error:
        raise ValueError(f"the stored {name} is damaged: {error!r}") from None


def pack(numbers: NDArray[np.float32]) -> bytes:
    """NumPy's own pickles do not open in all its earlier versions."""
    return numbers.astype("<f4", copy=False).tobytes()


def unpack(data: bytes) -> NDArray[np.float32]:
    return _aligned.copy(np.frombuffer(data, "<f4"), np.float32)


def unpack_flags(data: bytes) -> NDArray[np.bool_]:
    return _aligned.copy(np.frombuffer(data, np.uint8), np.bool_)
