"""All that depends on whether Gymnasium is installed."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from gymnasium.vector import VectorEnv

    Base = VectorEnv[Any, Any, Any]
else:
    try:
        from gymnasium.vector import VectorEnv as Base
    except ImportError:

        class Base:
            closed = False
            _np_random = None

            @property
            def np_random(self) -> np.random.Generator:
                self._np_random = self._np_random or np.random.default_rng()
                return self._np_random


# Versions before 1.1 have no metadata, and no kinds of autoreset.
IS_INSTALLED = hasattr(Base, "metadata")


def autoreset_mode(name: str) -> object:
    if not IS_INSTALLED:
        return name
    from gymnasium.vector import AutoresetMode

    return AutoresetMode[name.upper()]


def register(name: str, env: type) -> None:
    if IS_INSTALLED:
        import gymnasium

        gymnasium.register(name, vector_entry_point=f"{env.__module__}:{env.__name__}")


def observation_space(obs: Any) -> Any:
    """The space of one game, from the observation of a batch."""
    spaces = _spaces()

    def planes_space(planes: NDArray[Any]) -> Any:
        # Gymnasium has no bfloat16. Its space of float32 contains such arrays.
        dtype = np.float32 if planes.dtype.name == "bfloat16" else planes.dtype.type
        return spaces.Box(0, 1, planes.shape[1:], dtype)

    if not isinstance(obs, dict):
        return planes_space(obs)
    features = spaces.Box(-np.inf, np.inf, obs["features"].shape[1:], np.float32)
    return spaces.Dict(planes=planes_space(obs["planes"]), features=features)


def action_space(actions: int) -> Any:
    return _spaces().Discrete(actions)


def batch_space(single: Any, count: int) -> Any:
    from gymnasium.vector import utils

    return utils.batch_space(single, count)


def _spaces() -> Any:
    if not IS_INSTALLED:
        raise AttributeError("an environment has spaces only with Gymnasium 1.1 or later installed")
    from gymnasium import spaces

    return spaces
