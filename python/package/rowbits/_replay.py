"""Episodes and the replay buffer, in what both games share."""

import operator
from typing import Generic

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _stored
from ._env import Game


class Episode(Generic[Game]):
    """A finished game, with a row of `policy` and a `value` for each move from `start`.

    They are the training target, and the root's value for the player to move. `outcome` is 1, -1 or 0 for Black,
    and `None` without a result.
    """

    _game_type: type[Game]
    # For a Go episode that was stored in version 1: whether its last board gave its score and ownership then.
    _counted: bool | None = None

    def __init__(self, game: Game, policy: ArrayLike, value: ArrayLike, outcome: int | None, start: int = 0) -> None:
        self.game: Game = game
        self.policy: NDArray[np.float32] = np.asarray(policy, np.float32)
        self.value: NDArray[np.float32] = np.asarray(value, np.float32)
        self.outcome = outcome
        self.start = operator.index(start)
        self._check()
        self.outcome = None if outcome is None else int(outcome)

    def _check(self) -> None:
        if not isinstance(self.game, self._game_type):
            raise TypeError(f"game must be a {self._game_type.__module__}.Game, not {type(self.game)}")
        if self.outcome not in (1, -1, 0, None):
            raise ValueError(f"outcome must be 1, -1, 0 or None, not {self.outcome!r}")
        moves = len(self.game.moves)
        if not 0 <= self.start <= moves:
            raise ValueError(f"start must be from 0 to {moves}, not {self.start}")
        shape = (moves - self.start, self.game.action("pass") + 1)
        for name, array, expected in ("policy", self.policy, shape), ("value", self.value, shape[:1]):
            if np.shape(array) != expected:
                raise ValueError(f"{name} must have shape {expected}, not {np.shape(array)}")

    def __repr__(self) -> str:
        moves = len(self.game.moves)
        return f"<{type(self).__module__}.Episode of {moves} moves, start={self.start}, outcome={self.outcome}>"

    def __getstate__(self) -> _stored.State:
        rows = {"policy": _stored.pack(self.policy), "value": _stored.pack(self.value)}
        return _stored.VERSION, {**vars(self), **rows}

    def __setstate__(self, state: _stored.State) -> None:
        with _stored.opened("episode", state) as stored:
            if not isinstance(game := stored["game"], self._game_type):
                raise TypeError("it has no game")
            policy = _stored.unpack(stored["policy"]).reshape(-1, game.action("pass") + 1)
            vars(self).update(stored)
            Episode.__init__(self, game, policy, _stored.unpack(stored["value"]), stored["outcome"], stored["start"])
            if state[0] == 1 and isinstance(game, _native.GoGame):
                self._counted = game._was_counted_in_version_1()


class ReplayBuffer(Generic[Game]):
    """Episodes to train on, all of one board size. Beyond `capacity` samples, the oldest games leave.

    It keeps games and targets, not planes, so each `sample` may ask for another input. Threads may share it.
    """

    _game_type: type[Game]

    def __init__(self, capacity: int = 1_000_000) -> None:
        self._store = _native.ReplayBuffer(capacity, issubclass(self._game_type, _native.GoGame))
        self._capacity = operator.index(capacity)

    @property
    def capacity(self) -> int:
        """The most samples that it holds."""
        return self._capacity

    def __len__(self) -> int:
        """The number of samples."""
        return self._store.samples()

    @property
    def num_games(self) -> int:
        """The number of games."""
        return self._store.games()

    @property
    def nbytes(self) -> int:
        """The memory of its games and targets."""
        return self._store.nbytes()

    def add(self, episode: Episode[Game]) -> None:
        """Adds a sample for each row. Probabilities are kept to 1 part in 4,096, and those below 5e-10 as 0."""
        if not isinstance(episode, Episode) or episode._game_type is not self._game_type:
            raise TypeError(f"episode must be a {self._game_type.__module__}.Episode, not {type(episode)}")
        # Its game or its rows may have been changed since it was made.
        episode._check()
        policy, value = np.asarray(episode.policy, np.float32), np.asarray(episode.value, np.float32)
        self._store.add(episode.game, episode.outcome, policy, value, episode._counted)

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.ReplayBuffer with {len(self)} of {self._capacity} samples>"

    def __getstate__(self) -> _stored.State:
        added = {name: value for name, value in vars(self).items() if name not in ("_store", "_capacity")}
        entries = self._store.stored()
        games = {"games": [entry[:-1] for entry in entries], "counted": [entry[-1] for entry in entries]}
        return _stored.VERSION, {"capacity": self._capacity, **games, "added": added}

    def __setstate__(self, state: _stored.State) -> None:
        with _stored.opened("buffer", state) as stored:
            ReplayBuffer.__init__(self, stored["capacity"])
            counts = stored.get("counted")
            for index, (data, outcome, number, rows) in enumerate(stored["games"]):
                game = self._game_type._restore(data)
                # The oldest buffers do not say, and counted each game that had ended.
                self._store.restore(game, outcome, number, rows, game.is_over if counts is None else counts[index])
            vars(self).update(stored["added"])
