"""Who won a game of Go, and by how much."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Outcome:
    """A game's result. `str` gives it as SGF's `RE`, such as "B+2.5" or "W+R".

    `winner` is `BLACK` (0), `WHITE` (1) or `None`. `margin` is the winner's lead in points if the game was counted, and
    0 for a draw.
    """

    __module__ = "rowbits.go"

    winner: int | None
    margin: float | None
    reason: Literal["count", "resignation", "time", "forfeit", "unknown", "no-result"]
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Parts:
    """What one side's `total` is made of. The `tax` is taken off, and a part that the rules do not count is 0."""

    __module__ = "rowbits.go"

    stones: int
    territory: int
    prisoners: int
    komi: float
    handicap_bonus: int
    button: float
    tax: int
    total: float


@dataclass(frozen=True, eq=False, repr=False)
class Count:
    """A game's count by its own rules. It prints as a player would add it up.

    `lead` is Black's total less White's. `dead` marks the stones that were taken off. `ownership` is 1 on Black's
    living stones and territory, and -1 on White's.
    """

    __module__ = "rowbits.go"

    lead: float
    dead: NDArray[np.bool_]
    ownership: NDArray[np.int8]
    black: Parts
    white: Parts
    _text: str

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Count)
            and (self.black, self.white) == (other.black, other.white)
            and np.array_equal(self.dead, other.dead)
            and np.array_equal(self.ownership, other.ownership)
        )

    def __repr__(self) -> str:
        return self._text
