"""From paths, open files and games to one shard's records."""

import contextlib
import operator
import os
import random
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from . import _archives, _native, _twins


class BinaryFile(Protocol):
    def read(self, count: int, /) -> bytes: ...


Source = str | bytes | os.PathLike[str] | BinaryFile | _native.GoGame | _native.OthelloGame
Sources = Source | Iterable[Source]
Item = TypeVar("Item")

MEMBER_LIMIT = 1 << 30
# A tar.gz of zips of sgf.gz has four. An archive can hold itself.
MOST_LAYERS = 4
# A file up to this size goes to one shard whole. Every shard reads a larger one, and takes its share of the games.
WHOLE_FILE_BYTES = 64 << 10
# The number of file names among which shuffling draws.
FILE_WINDOW = 1 << 16
# Those by which the crate searches a folder, for Go and for Othello.
EXTENSIONS = {True: ("sgf", "sgfs"), False: ("txt", "obf", "pgn", "ggf", "wtb")}
# Names that promise records. `.txt` does not.
RECORD_NAME = re.compile(r"\.(sgfs?|obf|pgn|ggf|wtb)(\.\w+)?$", re.I)
# How many faults are kept back while a file may still turn out to be no record file.
MOST_HELD_FAULTS = 1000
HIDDEN = re.compile(r"(^|/)\.(?!\.?/)")


class Place(NamedTuple):
    """A file, or a member of an archive."""

    path: str | None
    # Its number among the files, then among the members of each archive around it. No shard or seed changes them.
    numbers: tuple[int, ...]
    # Whether it is, or lies in, an archive that the search of a folder met. That may hold anything.
    is_incidental: bool = False
    # For such a one, the paths in that folder where it lies, or may lie unpacked.
    twins: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.path or f"source {self.numbers[0] + 1}"


class Found(NamedTuple):
    place: Place
    # The game's number from 1, or 0 for a fault of the whole file.
    number: int
    # A fault is its text.
    record: _native.Record | str

    def __str__(self) -> str:
        return f"{self.place}, game {self.number}" if self.number else str(self.place)


class Shard:
    """The games of some sources that belong to one of several readers."""

    def __init__(self, sources: Sources, is_go: bool, shard: tuple[int, int], member_limit: int | None) -> None:
        self.is_go = is_go
        # A file is iterable too.
        is_many = isinstance(sources, Iterable) and not isinstance(sources, str | bytes | os.PathLike)
        listed: Any = sources if is_many and not hasattr(sources, "read") else [sources]
        self.sources = [self._checked(source) for source in listed]
        self.index, self.count = map(operator.index, shard)
        if not 0 <= self.index < self.count:
            raise ValueError(f"shard must be (index, count) with 0 <= index < count, not {shard}")
        self.limit = None if member_limit is None else operator.index(member_limit)
        if self.limit is not None and self.limit < 1:
            raise ValueError(f"member_limit must be at least 1, or None, not {member_limit}")
        self.generator: random.Random | None = None
        self.current: object = None
        kinds = "|".join([*EXTENSIONS[is_go], "tar"])
        self.found_in_folders = re.compile(rf"\.({kinds}|zip|tgz|tbz2?|txz)$|\.({kinds})\.(gz|bz2|xz)$", re.I)
        # Formats that are not read are among them, so that they get a warning.
        self.wanted = re.compile(
            rf"\.({kinds}|zip|7z|rar|tgz|tbz2?|txz)$|(\.({kinds}|[^a-z./][^./]*)|(^|/)[^./]*)\.(gz|bz2|xz|zst)$", re.I
        )

    def _checked(self, source: Any) -> Any:
        """A source that is wrong is the caller's fault, and no bad game."""
        game_type = _native.GoGame if self.is_go else _native.OthelloGame
        if isinstance(source, game_type):
            return source.copy()
        if isinstance(source, str | bytes | os.PathLike):
            os.stat(source)
            return os.fsdecode(source)
        if not hasattr(source, "read") or isinstance(source, zipfile.ZipFile):
            raise TypeError(f"a source is a path, a binary file or a {game_type.__module__}.Game, not {type(source)}")
        if not isinstance(source.read(0), bytes):
            raise TypeError('a file must be opened in binary mode, "rb"')
        return source

    def records(self, shuffle_seed: int | None) -> Iterator[Found]:
        self.generator = None if shuffle_seed is None else random.Random(operator.index(shuffle_seed))
        silent_folders = dict.fromkeys(source for source in self.sources if _is_folder(source))
        # Files are numbered before they are shuffled, so that shards need not agree on a seed.
        for number, (source, fault, folder) in self._in_order(enumerate(self._files())):
            if fault is None:
                silent_folders.pop(folder, None)
            for found in self._of_file(number, source, fault):
                silent_folders.pop(folder, None)
                yield found
        # One of several shards cannot tell, since the games may be the others'.
        for folder in silent_folders if self.count == 1 else ():
            yield Found(Place(folder, ()), 0, self._has_none("folder"))

    def _has_none(self, holder: str) -> str:
        return f"the {holder} has no .{' or .'.join(EXTENSIONS[self.is_go])} file"

    def _of_file(self, number: int, source: Any, fault: str | None) -> Iterator[Found]:
        self.current = source
        name = source if isinstance(source, str) else getattr(source, "name", None)
        place = Place(
            name if isinstance(name, str) else None, (number,), fault is not None, () if fault is None else (source,)
        )
        if isinstance(source, _native.GoGame | _native.OthelloGame):
            if self._has_turn(place):
                yield Found(place, 1, _native.Record(source))
        elif not isinstance(source, str):
            yield from self._share(place, partial(contextlib.nullcontext, source), None, True, 0)
        # The crate calls an archive in a folder a fault.
        elif fault is None or os.path.isfile(source):
            size = None
            with contextlib.suppress(OSError):
                size = os.path.getsize(source) if self.count > 1 else None
            yield from self._share(place, partial(open, source, "rb", buffering=0), size, True, 0)
        elif self._has_turn(place):
            yield Found(place, 0, fault)

    def _files(self) -> Iterator[tuple[Any, str | None, str | None]]:
        """Each with its fault, and the folder that was searched for it."""
        for source in self.sources:
            if _is_folder(source):
                yield from ((path, fault, source) for path, fault in _native.Files(source, self.is_go))
            else:
                yield source, None, None

    def _in_order(self, items: Iterator[Item]) -> Iterator[Item]:
        return items if self.generator is None else _shuffled(items, self.generator)

    def _has_turn(self, place: Place, game: int = 0) -> bool:
        return (sum(place.numbers) + game) % self.count == self.index

    def _share(
        self, place: Place, open_file: Callable[[], Any], size: int | None, is_shared: bool, layers: int
    ) -> Iterator[Found]:
        """This shard's games of a file inside `layers` of packing. `is_shared` says that the others get here too."""
        is_ours = not is_shared or self._has_turn(place)
        if size is not None and size <= WHOLE_FILE_BYTES:
            if not is_ours:
                return
            is_shared = False
        try:
            if layers > MOST_LAYERS:
                raise ValueError(f"it lies inside more than {MOST_LAYERS} archives and compressed files")
            if layers and size and self.limit and size > self.limit:
                raise _archives.too_large(self.limit)
            # The search of the folder finds a twin for itself, so its games would come twice.
            twins = tuple(path for path in place.twins if layers and self.found_in_folders.search(path))
            with open_file() as whole, _twins.unless_twin(whole, twins, size) as file:
                if file is not None:
                    yield from self._unpack(place, file, is_shared, layers)
        except _archives.DAMAGE as error:
            if getattr(self.current, "closed", False):
                raise ValueError(f"source {place.numbers[0] + 1} was closed before its games were read") from None
            if is_ours:
                yield Found(place, 0, getattr(error, "strerror", None) or str(error))

    def _unpack(self, place: Place, file: Any, is_shared: bool, layers: int) -> Iterator[Found]:
        # At a damaged place `read` would lose the bytes before it too.
        data = _archives.Input(file.read1, self.limit) if layers else _archives.Input(file.read, None)
        if data.packing is None:
            records = enumerate(_read(data, self.is_go))
            may_be_other = place.is_incidental and not RECORD_NAME.search(str(place))
            for index, record in _if_any_is_a_game(records) if may_be_other else records:
                if not is_shared or self._has_turn(place, index):
                    yield Found(place, index + 1, record)
        elif data.packing == "zipfile":
            can_seek = not layers and hasattr(file, "seekable") and file.seekable()
            members = _archives.zip_members(file if can_seek else _archives.in_memory(data, self.limit), self._in_order)
            yield from self._members(place, members, is_shared, layers + 1)
        elif data.packing == "tarfile":
            yield from self._members(place, _archives.tar_members(data), is_shared, layers + 1)
        else:
            place = place._replace(twins=_twins.decompressed(place.twins))
            yield from self._share(place, partial(_archives.decompressed, data), None, is_shared, layers + 1)

    def _members(
        self, place: Place, members: Iterator[_archives.Member], is_shared: bool, layers: int
    ) -> Iterator[Found]:
        has_any = False
        for member in members:
            if self.wanted.search(member.name) and not HIDDEN.search(member.name):
                twins = _twins.extracted(place.twins, member.name)
                inner = Place(f"{place}/{member.name}", (*place.numbers, member.number), place.is_incidental, twins)
                has_any = True
                yield from self._share(inner, member.open, member.size, is_shared, layers)
        if not has_any and not place.is_incidental:
            raise ValueError(self._has_none("archive"))


def _is_folder(source: object) -> bool:
    return isinstance(source, str) and os.path.isdir(source)


def _if_any_is_a_game(
    records: Iterator[tuple[int, _native.Record | str]],
) -> Iterator[tuple[int, _native.Record | str]]:
    """Nothing of a file that has only faults, such as a log, unless it is packed in a way that may hide games."""
    held: list[tuple[int, _native.Record | str]] = []
    for index, record in records:
        if not isinstance(record, str) or record.endswith("unpack it first"):
            yield from (*held, (index, record))
            yield from records
        elif len(held) < MOST_HELD_FAULTS:
            held.append((index, record))


def _read(data: _archives.Input, is_go: bool) -> Iterator[_native.Record | str]:
    """A file's games. If reading fails, those that are surely whole come before the error."""
    failures: list[Exception] = []
    last_byte = b""

    def chunk() -> bytes:
        nonlocal last_byte
        try:
            more = b"" if failures else data.chunk()
        except _archives.DAMAGE as error:
            failures.append(error)
            return b""
        last_byte = more.rstrip()[-1:] or last_byte
        return more

    records = _native.Reader(chunk, is_go)
    for record in records:
        if failures:
            *whole, last = record, *records
            yield from whole
            if not isinstance(last, str) and (last_byte == b")" if is_go else last.info()["is_over"]):
                yield last
        else:
            yield record
    if failures:
        raise failures[0]


def _shuffled(items: Iterator[Item], generator: random.Random) -> Iterator[Item]:
    window: list[Item] = []

    def draw() -> Item:
        # Python promises the same numbers in every version only of `random()`.
        index = int(generator.random() * len(window))
        window[index], window[-1] = window[-1], window[index]
        return window.pop()

    for item in items:
        window.append(item)
        if len(window) == FILE_WINDOW:
            yield draw()
    while window:
        yield draw()
