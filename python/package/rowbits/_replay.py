"""Episodes and the replay buffer, in what both games share."""

import operator
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _aligned, _native, _stored, _version_1
from ._env import Game

# A game, its policy and values, Black's outcome, its trained rows, and whether it was resigned.
Parts = tuple[Any, NDArray[np.float32], NDArray[np.float32], int | None, NDArray[np.bool_], bool]
AnyEpisode = TypeVar("AnyEpisode", bound="Episode[Any]")
AnyBuffer = TypeVar("AnyBuffer", bound="ReplayBuffer[Any]")


class Episode(Generic[Game]):
    """A finished game, with a row of `policy` and a `value` for each move from `start`.

    They are the training target, and the root's value for the player to move. `outcome` is 1, -1 or 0 for Black,
    and `None` without a result. `trained` has a flag for each row, by default true, and a buffer takes only the
    rows where it is. If the loser `resigned`, the last board gives no score or ownership.
    """

    _game_type: type[Game]
    # For a Go episode that was stored in version 1: whether its last board gave its score and ownership then.
    _counted: bool | None = None

    def __init__(
        self,
        game: Game,
        policy: ArrayLike,
        value: ArrayLike,
        outcome: int | None,
        start: int = 0,
        *,
        trained: ArrayLike | None = None,
        resigned: bool = False,
    ) -> None:
        self.game: Game = game
        self.policy: NDArray[np.float32] = np.asarray(policy, np.float32)
        self.value: NDArray[np.float32] = np.asarray(value, np.float32)
        self.outcome = outcome
        self.start = operator.index(start)
        all_rows = np.broadcast_to(True, self.value.shape)
        self.trained: NDArray[np.bool_] = (
            _aligned.copy(all_rows, bool) if trained is None else np.asarray(trained, bool)
        )
        self.resigned = bool(resigned)
        self._checked_parts()
        self.outcome = None if outcome is None else int(outcome)

    def pack(self) -> bytes:
        """The episode as bytes that `unpack` reads, in Rust and C too. Attributes that you add are left out."""
        return _native.pack_episode(self._checked_parts(), self._game_type is _native.GoGame)

    @classmethod
    def unpack(cls: type[AnyEpisode], data: bytes | bytearray | memoryview) -> AnyEpisode:
        """Reads what `pack` wrote, in any language. Other bytes raise `ValueError`."""
        return cls._of_parts(_native.unpack_episode(_as_bytes(data), cls._game_type is _native.GoGame))

    @classmethod
    def _of_parts(cls: type[AnyEpisode], parts: Parts) -> AnyEpisode:
        # The crate has checked them, and self-play makes many.
        episode = cls.__new__(cls)
        episode.game, episode.policy, episode.value, episode.outcome, episode.trained, episode.resigned = parts
        episode.start = len(episode.game.moves) - len(episode.value)
        return episode

    def _checked_parts(self) -> Parts:
        """Any attribute may have been changed since the episode was made."""
        if not isinstance(self.game, self._game_type):
            raise TypeError(f"game must be a {self._game_type.__module__}.Game, not {type(self.game)}")
        if self.outcome not in (1, -1, 0, None):
            raise ValueError(f"outcome must be 1, -1, 0 or None, not {self.outcome!r}")
        if self.resigned and not self.outcome:
            raise ValueError(f"a resigned episode has a winner, and outcome is {self.outcome}")
        moves = len(self.game.moves)
        if not 0 <= self.start <= moves:
            raise ValueError(f"start must be from 0 to {moves}, not {self.start}")
        policy, value = np.asarray(self.policy, np.float32), np.asarray(self.value, np.float32)
        trained, shape = np.asarray(self.trained, bool), (moves - self.start, self.game.action("pass") + 1)
        arrays = (
            ("policy", policy.shape, shape),
            ("value", value.shape, shape[:1]),
            ("trained", trained.shape, shape[:1]),
        )
        for name, found, expected in arrays:
            if found != expected:
                raise ValueError(f"{name} must have shape {expected}, not {found}")
        outcome = None if self.outcome is None else int(self.outcome)
        return self.game, policy, value, outcome, trained, bool(self.resigned)

    def __repr__(self) -> str:
        moves = len(self.game.moves)
        return f"<{type(self).__module__}.Episode of {moves} moves, start={self.start}, outcome={self.outcome}>"

    def __getstate__(self) -> _stored.State:
        rows = {"policy": _stored.pack(self.policy), "value": _stored.pack(self.value)}
        return _stored.VERSION, {**vars(self), **rows, "trained": np.asarray(self.trained, bool).tobytes()}

    def __setstate__(self, state: _stored.State) -> None:
        with _stored.opened("episode", state) as stored:
            if not isinstance(game := stored["game"], self._game_type):
                raise TypeError("it has no game")
            policy = _stored.unpack(stored["policy"]).reshape(-1, game.action("pass") + 1)
            Episode.__init__(self, game, policy, _stored.unpack(stored["value"]), stored["outcome"], stored["start"])
            vars(self).update({name: value for name, value in stored.items() if name not in ("policy", "value")})
            if state[0] > 1:
                self.trained = _stored.unpack_flags(stored["trained"])
                self._checked_parts()
            elif isinstance(game, _native.GoGame):
                self._counted = game._was_counted_in_version_1()


class ReplayBuffer(Generic[Game]):
    """Episodes to train on, all of one board size. Beyond `capacity` samples, the oldest games leave.

    It keeps games and targets, not planes, so each `sample` may ask for another input. Threads may share it.
    """

    _game_type: type[Game]

    def __init__(self, capacity: int = 1_000_000) -> None:
        self._store = _native.ReplayBuffer(capacity, self._game_type is _native.GoGame)

    @property
    def capacity(self) -> int:
        """The most samples that it holds."""
        return self._store.capacity()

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
        """Adds a sample for each trained row. Probabilities are kept to 1 part in 4,096, and those below 5e-10 as 0.

        A policy that does not sum to 1 within 1/64, another board than the first episode's, or more rows than the
        capacity raise `ValueError`, and change nothing.
        """
        if not isinstance(episode, Episode) or episode._game_type is not self._game_type:
            raise TypeError(f"episode must be a {self._game_type.__module__}.Episode, not {type(episode)}")
        self._store.add(episode._checked_parts(), episode._counted)

    def pack(self) -> bytes:
        """The buffer as bytes that `unpack` reads, in Rust too. Attributes that you add are left out."""
        return self._store.pack()

    @classmethod
    def unpack(cls: type[AnyBuffer], data: bytes | bytearray | memoryview) -> AnyBuffer:
        """Reads what `pack` wrote, in either language. Other bytes raise `ValueError`."""
        buffer = cls.__new__(cls)
        buffer._store = _native.ReplayBuffer.unpack(_as_bytes(data), cls._game_type is _native.GoGame)
        return buffer

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.ReplayBuffer with {len(self)} of {self.capacity} samples>"

    def __getstate__(self) -> _stored.State:
        added = {name: value for name, value in vars(self).items() if name != "_store"}
        # One large object goes back to the system when it is freed. Many small ones would stay with the process.
        return _stored.VERSION, {"packed": self.pack(), "added": added}

    def __setstate__(self, state: _stored.State) -> None:
        with _stored.opened("buffer", state) as stored:
            is_go = self._game_type is _native.GoGame
            packed = _version_1.packed_buffer(stored, is_go) if state[0] == 1 else stored["packed"]
            self._store = _native.ReplayBuffer.unpack(packed, is_go)
            vars(self).update(stored["added"])


def _as_bytes(data: bytes | bytearray | memoryview) -> bytes:
    return data if isinstance(data, bytes) else memoryview(data).tobytes()
