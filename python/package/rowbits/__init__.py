"""Go and Othello for machine learning: self-play environments, single games and training data."""

from . import go, othello, symmetry
from ._native import RecordWarning, __version__, backend, force_backend

BLACK = 0
WHITE = 1

__all__ = ["BLACK", "WHITE", "RecordWarning", "__version__", "backend", "force_backend", "go", "othello", "symmetry"]
