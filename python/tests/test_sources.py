import bz2
import gzip
import io
import lzma
import tarfile
import warnings
import zipfile

import numpy as np
import pytest

from rowbits import RecordWarning, go, othello
from support import assert_same, play_randomly

GAMES = [play_randomly(go.Game(5), seed, 10) for seed in range(6)]
TEXTS = [game.to_sgf().encode() for game in GAMES]
MEMBERS = {"a.sgf": TEXTS[0], "./in/b.SGF": b"".join(TEXTS[1:5]), "in/c.sgf.gz": gzip.compress(TEXTS[5])}
CLUTTER = {"README": b"?", "__MACOSX/._a.sgf": b"?", ".git/a.sgf": b"?", "weights.bin.gz": b"?"}


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def tarred(members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as archive:
        for name, data in members.items():
            header = tarfile.TarInfo(name)
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
    return file.getvalue()


FILES = {
    "games.sgf": b"".join(TEXTS),
    "games.sgf.gz": gzip.compress(b"".join(TEXTS[:2])) + gzip.compress(b"".join(TEXTS[2:])),
    "games.sgf.bz2": bz2.compress(b"".join(TEXTS)),
    "games.xz": lzma.compress(b"".join(TEXTS)),
    "games.zip": zipped(CLUTTER | MEMBERS),
    "games.tar": tarred(CLUTTER | MEMBERS),
    "games.tgz": gzip.compress(tarred(MEMBERS)),
    "games.tar.bz2": bz2.compress(tarred({"inner.zip": zipped(MEMBERS)})),
}


class Trickle:
    """A stream that cannot seek, and gives a few bytes at a time."""

    def __init__(self, data):
        self.file = io.BytesIO(data)

    def read(self, count):
        return self.file.read(min(count, 7))


def read(source, **more):
    """The games, and the text of each warning."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RecordWarning)
        games = [game for game, _ in go.games(source, **more)]
    return games, [str(warning.message) for warning in caught]


@pytest.mark.parametrize("name", FILES)
def test_every_packing_gives_the_same_games(name, tmp_path):
    path = tmp_path / name
    path.write_bytes(FILES[name])
    with open(path, "rb") as file:
        for source in path, bytes(path), tmp_path, file, [io.BytesIO(FILES[name])], Trickle(FILES[name]):
            assert read(source) == (GAMES, [])
        assert not file.closed
    assert list(tmp_path.iterdir()) == [path]


def test_where_a_game_comes_from(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"x/b.sgf": TEXTS[0] * 2}))
    (tmp_path / "c").write_bytes(b"(;SZ[3])" + TEXTS[0])
    with open(tmp_path / "c", "rb") as file:
        file.seek(8)
        found = [(info["path"], info["number"]) for _, info in go.games([tmp_path, file, GAMES[0]])]
    member = f"{tmp_path / 'a.zip'}/x/b.sgf"
    assert found == [(member, 1), (member, 2), (file.name, 1), (None, 1)]
    assert read([GAMES[0], io.BytesIO(b"(;SZ[99])")])[1][0].startswith("skipped source 2, game 1: ")


def test_games_are_sources_as_their_records_are():
    games = [play_randomly(go.Game(5, go.Rules("aga", komi=0.5)), seed, 500) for seed in range(3)]
    games.append(go.Game.from_sgf("(;SZ[5]RE[W+R]AB[aa][bb];W[cc];B[dd])"))
    extras = ["score", "komi"]
    (batch,) = go.samples(games, "katago", 2000, size=5, extras=extras)
    files = [io.BytesIO(game.to_sgf().encode()) for game in games]
    assert_same([batch], list(go.samples(files, "katago", 2000, size=5, extras=extras)))
    assert batch["has_outcome"].all()
    game = play_randomly(othello.Game(), 0, 200)
    archive = io.BytesIO(zipped({"a.txt": game.to_text(), "b.sgf": TEXTS[0]}))
    assert_same(list(othello.samples(game)), list(othello.samples(archive)))


@pytest.mark.parametrize("pack", [zipped, tarred, lambda members: gzip.compress(tarred(members), 0)])
def test_shards_share_an_archive_and_agree_on_each_games_number(pack, tmp_path):
    padding = np.random.default_rng(0).bytes(100_000).hex().encode()
    members = {f"{index}.sgf": text for index, text in enumerate(TEXTS)} | {"all.sgf": padding + b"".join(TEXTS)}
    (tmp_path / "large").write_bytes(pack(members))
    (tmp_path / "small").write_bytes(pack(MEMBERS))

    def samples(**more):
        sources = [tmp_path / "large", tmp_path / "small", io.BytesIO(b"".join(TEXTS)), *GAMES]
        (batch,) = go.samples(sources, batch_size=1000, size=5, extras=["game"], **more)
        return list(zip(batch["game"].tolist(), map(bytes, batch["obs"]), strict=True))

    parts = [samples(shard=(index, 3), shuffle=True, seed=index) for index in range(3)]
    assert sorted(sum(parts, [])) == sorted(samples())
    assert sorted(len({game for game, _ in part}) for part in parts) == [8, 8, 14]
    assert len({game for game, _ in samples()}) == 30


def test_shuffling_mixes_a_zips_members():
    def order(seed):
        paths = []
        archive = io.BytesIO(zipped({f"{index}.sgf": TEXTS[0] for index in range(9)}))
        list(go.samples(archive, shuffle=True, seed=seed, filter=lambda info: paths.append(info["path"])))
        return paths

    assert order(0) == order(0) != order(1) and sorted(order(0)) == sorted(order(1))


def test_the_limit_is_for_each_member():
    members = {"a.sgf": TEXTS[0] + b" " * 90_000, "big.sgf": TEXTS[1] + b" " * 900_000, "c.sgf": TEXTS[2]}
    for data in zipped(members), tarred(members), gzip.compress(tarred(members)):
        games, (warning,) = read(io.BytesIO(data), member_limit=100_000)
        assert games == [GAMES[0], GAMES[2]] and "big.sgf: it expands to more than member_limit" in warning
        assert read(io.BytesIO(data), member_limit=None) == (GAMES[:3], [])
    assert read(io.BytesIO(gzip.compress(tarred(MEMBERS))), member_limit=1000) == (GAMES, [])
    with pytest.raises(ValueError, match="100,000 bytes"):
        read(io.BytesIO(bz2.compress(members["big.sgf"])), member_limit=100_000, on_error="raise")
    assert read(io.BytesIO(members["big.sgf"]), member_limit=1) == ([GAMES[1]], [])


@pytest.mark.parametrize("name", list(FILES)[1:])
def test_a_file_that_is_cut_or_damaged_never_loses_a_game_silently(name):
    data = FILES[name]
    end = len(data.rstrip(b"\0")) - 1
    for place in range(1, end, end // 40):
        damaged = data[:place] + bytes([data[place] ^ 0x55]) + data[place + 1 :]
        # A plain tar has no check sum of its members, and a zip's names may become ones that are not read.
        for bad in [data[:place]] if name in ("games.tar", "games.zip") else [data[:place], damaged]:
            games, texts = read([io.BytesIO(bad), GAMES[0]])
            assert games[-1] == GAMES[0]
            assert texts or games[:-1] == GAMES or bad == gzip.compress(b"".join(TEXTS[:2]))


def test_the_whole_games_before_a_cut_are_kept():
    played = [play_randomly(othello.Game(), seed, 200) for seed in range(40)]
    data = gzip.compress("\n".join(game.to_text() for game in played).encode())
    with pytest.warns(RecordWarning, match="ended before"):
        games = [game for game, _ in othello.games(io.BytesIO(data[: len(data) // 2]))]
    assert len(games) > 10 and games == played[: len(games)]


def test_what_cannot_be_read_is_named():
    deep = TEXTS[0]
    for _ in range(5):
        deep = gzip.compress(deep)
    for data, cause in [
        (deep, "more than 4 archives"),
        (zipped(CLUTTER), "the archive has no .sgf or .sgfs file"),
        (tarred({"a.7z": b"7z\xbc\xaf\x27\x1c"}), "compressed with 7z"),
    ]:
        games, (warning,) = read(io.BytesIO(data))
        assert games == [] and cause in warning


def test_an_interrupt_while_reading_is_no_bad_game():
    class Interrupted(Trickle):
        def read(self, count):
            if self.file.tell() > 400:
                raise KeyboardInterrupt
            return super().read(count)

    with pytest.raises(KeyboardInterrupt):
        read(Interrupted(b"".join(TEXTS)))


@pytest.mark.parametrize("module", [go, othello])
def test_an_archive_is_searched_for_the_same_extensions_as_a_folder(module, tmp_path):
    with pytest.warns(RecordWarning) as caught:
        list(module.games([tmp_path, io.BytesIO(zipped({}))]))
    in_folder, in_archive = (str(warning.message).split(" has no ")[1] for warning in caught)
    assert in_folder == in_archive


@pytest.mark.parametrize("module", [go, othello])
def test_a_folders_unrelated_archives_are_passed_over(module, tmp_path):
    (tmp_path / "model.zip").write_bytes(zipped({"data.pkl": b"?", "vocabulary.txt": b"some\nwords\n"}))
    (tmp_path / "model.pth.tar").write_bytes(b"\x80\x02weights")
    (tmp_path / "saved.tar").write_bytes(tarred({"weights": b"?"}))
    (tmp_path / "log.1.gz").write_bytes(gzip.compress(b"started\nstopped\n"))
    with pytest.raises(ValueError, match="the folder has no"):
        list(module.games(tmp_path, on_error="raise"))
    (tmp_path / "games.gz").write_bytes(gzip.compress(TEXTS[0] if module is go else b"f5d6\n"))
    assert len(list(module.games(tmp_path, on_error="raise"))) == 1
    for name in "model.zip", "log.1.gz":
        with pytest.raises(ValueError, match=name):
            list(module.games(tmp_path / name, on_error="raise"))


def test_a_folders_archives_still_report_bad_games(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"(;SZ[99])" + TEXTS[0]))
    (tmp_path / "b.sgf.gz").write_bytes(gzip.compress(b"(;SZ[99])"))
    (tmp_path / "c.zip").write_bytes(zipped(MEMBERS)[:100])
    games, texts = read(tmp_path)
    assert games == GAMES[:1] and len(texts) == 3


@pytest.mark.parametrize("shard", [(0, 1), (1, 2)])
def test_a_closed_file_is_no_bad_game(shard):
    with io.BytesIO(TEXTS[0]) as file:
        games = go.games(file, shard=shard)
    with pytest.raises(ValueError, match="source 1 was closed"):
        next(games)
    with pytest.raises(ValueError, match="closed"):
        go.games(file)


def test_an_opened_archive_is_no_source():
    for archive in zipfile.ZipFile(io.BytesIO(zipped(MEMBERS))), tarfile.TarFile(fileobj=io.BytesIO(tarred(MEMBERS))):
        with archive, pytest.raises(TypeError, match="a source is"):
            go.games(archive)


@pytest.mark.parametrize("count", [1, 3, 300])
def test_a_cut_in_the_check_sum_loses_no_game(count):
    games, (warning,) = read(io.BytesIO(gzip.compress(b"(;SZ[5];B[aa])" * count)[:-4]))
    assert len(games) == count and "ended before" in warning


@pytest.mark.parametrize("inside", ["", "games"])
@pytest.mark.parametrize("name", ["games.zip", "games.tar.gz", "games.tgz"])
def test_a_member_that_lies_unpacked_beside_its_archive_is_read_once(tmp_path, name, inside):
    (tmp_path / name).write_bytes(zipped(MEMBERS) if name.endswith("zip") else gzip.compress(tarred(MEMBERS)))
    (tmp_path / inside / "in").mkdir(parents=True)
    (tmp_path / inside / "a.sgf").write_bytes(TEXTS[0])
    (tmp_path / inside / "in/c.sgf").write_bytes(TEXTS[5])
    shards = [game.to_sgf().encode() for index in range(2) for game, _ in go.games(tmp_path, shard=(index, 2))]
    assert sorted(shards) == sorted(TEXTS)


@pytest.mark.parametrize("other", [TEXTS[1], TEXTS[0] + TEXTS[1], b""])
def test_a_member_that_only_shares_its_name_is_kept(tmp_path, other):
    padding = b" " * 100_000
    (tmp_path / "a.sgf.gz").write_bytes(gzip.compress(TEXTS[2] + padding + TEXTS[0]))
    (tmp_path / "a.sgf").write_bytes(TEXTS[2] + padding + other)
    assert [game for game, info in go.games(tmp_path) if info["path"].endswith("gz")] == [GAMES[2], GAMES[0]]
