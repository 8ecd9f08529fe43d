import io
import multiprocessing
import os
import sys
from collections import Counter

import numpy as np
import pytest

from rowbits import BLACK, RecordWarning, go, othello
from support import assert_same, each, play_randomly


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Nine small files, and a collection that is large enough to be split between shards."""
    folder = tmp_path_factory.mktemp("games")
    texts = [
        play_randomly(go.Game(5), seed, 12).to_sgf({"RE": ["B+R", "W+1.5", "0", "?"][seed % 4], "C": "." * 4000})
        for seed in range(29)
    ]
    (folder / "inner").mkdir()
    for index, text in enumerate([*texts[:9], "".join(texts[9:])]):
        (folder / ("inner" if index > 4 else "") / f"{index}.sgf").write_text(text)
    return folder


def keys(batches):
    return [(sample["obs"].tobytes(), int(sample["action"])) for sample in each(batches)]


def check_against(samples, games, encode):
    for game, start, blacks_outcome in games:
        for action in game.moves:
            sample = samples.pop(0)
            assert_same(sample["obs"], encode(start))
            assert_same(sample["action_mask"], start.legal_mask())
            assert (sample["action"], sample["has_outcome"]) == (action, blacks_outcome is not None)
            assert sample["outcome"] == (blacks_outcome or 0) * (1 if start.to_move == BLACK else -1)
            start.play(action)
    assert samples == []


@pytest.mark.parametrize("encoder", ["alphago_zero", "leela_zero", "katago"])
def test_go_samples_are_the_games_moves(folder, encoder):
    form, outcomes = {"dtype": np.float16, "channels": "last"}, {"B+R": 1, "W+1.5": -1, "0": 0}
    batches = list(go.samples(folder, encoder, 50, size=5, **form))
    assert {len(batch["action"]) for batch in batches[:-1]} == {50}
    games = [
        (game, go.Game(5), outcomes.get(info["result"], np.sign(game.score()) if game.is_over else None))
        for game, info in go.games(folder)
    ]
    assert len(games) == 29
    check_against(each(batches), games, lambda game: game.encode(encoder, **form))


def test_othello_samples_are_the_games_moves(tmp_path):
    played = [play_randomly(othello.Game(), seed, 200 if seed else 10) for seed in range(12)]
    (tmp_path / "games.txt").write_text("\n".join(game.to_text() for game in played))
    assert [game for game, _ in othello.games(tmp_path)] == played
    games = [(game, othello.Game(), np.sign(game.final_score()) if game.is_over else None) for game in played]
    check_against(each(othello.samples(tmp_path, batch_size=100)), games, othello.Game.encode)
    check_symmetries(lambda **more: othello.samples(tmp_path, **more), 8)


def test_shuffling_is_seeded_and_loses_nothing(folder):
    def order(**more):
        return keys(go.samples(folder, size=5, batch_size=16, buffer_size=40, **more))

    assert order(shuffle=True, seed=0) == order(shuffle=True, seed=0) != order(shuffle=True, seed=1) != order()
    assert Counter(order(shuffle=True)) == Counter(order())


def check_symmetries(samples, side):
    def stacked(sample):
        action = np.arange(side * side + 1) == sample["action"]
        return np.concatenate(
            [sample["obs"], [one[:-1].reshape(side, side) for one in (action, sample["action_mask"])]]
        )

    used = set()
    for plain, turned in zip(each(samples()), each(samples(symmetries=True, seed=0)), strict=True):
        images = [
            np.rot90(one, turns, (1, 2))
            for one in (stacked(plain), stacked(plain).swapaxes(1, 2))
            for turns in range(4)
        ]
        used.add([np.array_equal(image, stacked(turned)) for image in images].index(True))
    assert len(used) == 8


def test_symmetries_move_planes_action_and_mask_together(folder):
    check_symmetries(lambda **more: go.samples(folder, size=5, **more), 5)


def test_other_sizes_are_skipped_or_padded(tmp_path):
    (tmp_path / "a.sgf").write_text("(;SZ[3:2];B[cb];W[])" * 20)
    with pytest.warns(RecordWarning, match="a.sgf, game .*3x2"):
        assert list(go.samples(tmp_path, size=4)) == []
    (batch,) = go.samples(tmp_path, size=4, pad=True)
    assert batch["action"][:2].tolist() == [6, 16]
    assert np.flatnonzero(batch["action_mask"][0]).tolist() == [0, 1, 2, 4, 5, 6, 16]
    (batch,) = go.samples(tmp_path, size=(3, 2), symmetries=True, seed=0)
    assert set(batch["action"].tolist()) == {0, 2, 3, 5, 6}


def test_filter(folder):
    def blacks(info):
        return info["winner"] == BLACK

    wins = [game for game, _ in go.games(folder, filter=blacks)]
    assert len(wins) == 8
    assert len(keys(go.samples(folder, size=5, filter=blacks))) == sum(len(game.moves) for game in wins)
    with pytest.raises(KeyError):
        next(go.samples(folder, filter=lambda info: info["other"]))


def test_a_bad_game_costs_no_other(tmp_path):
    (tmp_path / "some.sgf").write_text("(;B[aa])(;B[bb];W[bb])(;SZ[99])(;B[cc])")
    (tmp_path / "empty").mkdir()
    with pytest.warns(RecordWarning) as caught:
        assert [action for _, action in keys(go.samples([tmp_path / "some.sgf", tmp_path / "empty"]))] == [0, 40]
    for warning, text in zip(caught, ["some.sgf, game 2: line 1: move 2", "game 3", "no .sgf"], strict=True):
        assert text in str(warning.message)
    for stream in go.samples, go.games:
        with pytest.raises(ValueError, match="some.sgf, game 2"):
            list(stream(tmp_path, on_error="raise"))


def test_a_forbidden_move_is_kept_with_a_warning(tmp_path):
    (tmp_path / "a.sgf").write_text("(;AB[ab][ba];W[aa])")
    with pytest.warns(RecordWarning, match="move 1, white A19"):
        (batch,) = go.samples(tmp_path)
    assert batch["action_mask"][0, 0]


def test_bad_arguments_raise_at_the_call(folder):
    for error, arguments in [
        (FileNotFoundError, {"paths": folder / "missing"}),
        *((TypeError, {"paths": source}) for source in [[1], None, io.StringIO("(;)"), othello.Game()]),
        (TypeError, {"extras": "score"}),
        (ValueError, {"extras": ["scores"]}),
        (ValueError, {"member_limit": 0}),
        (TypeError, {"filter": "B+R"}),
        (TypeError, {"shuffle": 1000}),
        (TypeError, {"batch_size": 1.5}),
        *((ValueError, {"shard": shard}) for shard in [(2, 2), (-1, 2), (0, 0), (1,)]),
        *((ValueError, {name: -1, "shuffle": True}) for name in ["batch_size", "buffer_size", "seed", "size"]),
        *((ValueError, {name: "other"}) for name in ["encoder", "channels", "rules", "on_error"]),
    ]:
        with pytest.raises(error):
            go.samples(**{"paths": folder, **arguments})


def test_games_are_read_only_as_batches_need_them(folder):
    seen = []
    next(go.samples(folder, size=5, batch_size=8, shuffle=True, buffer_size=20, filter=lambda info: not seen.append(0)))
    assert 3 <= len(seen) <= 5


def read_shard(folder, index):
    games = [(info["path"], info["number"]) for _, info in go.games(folder, shard=(index, 3))]
    return games, keys(go.samples(folder, size=5, shard=(index, 3), shuffle=True, seed=index))


def test_shards_in_other_processes_are_disjoint_and_complete(folder):
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        games, samples = zip(*pool.starmap(read_shard, [(folder, index) for index in range(3)]), strict=True)
    assert sorted(sum(games, [])) == sorted((info["path"], info["number"]) for _, info in go.games(folder))
    assert Counter(sum(samples, [])) == Counter(keys(go.samples(folder, size=5)))
    assert sorted(map(len, games)) == [9, 10, 10]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_unicode_costs_only_its_file(tmp_path):
    (tmp_path / os.fsdecode(b"\xb0\xa1.sgf")).write_text("(;SZ[9];B[aa])")
    (tmp_path / "good.sgf").write_text("(;SZ[19];B[aa])")
    with pytest.warns(RecordWarning, match="udcb0"):
        assert len(each(go.samples(tmp_path))) == 1


def test_a_presets_name_keeps_the_records_komi(tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[19]KM[0.5];B[aa])")
    exact = go.Rules("japanese", komi=3)
    for rules, komi in ("japanese", 0.5), (exact, 3), (str(exact), 3), (go.Rules("japanese"), 6.5):
        ((game, _),) = go.games(tmp_path, rules=rules)
        assert game.rules == go.Rules("japanese", komi=komi)
        (batch,) = go.samples(tmp_path, "katago", rules=rules, dtype=None)
        game.undo()
        assert_same(batch["obs"]["features"][0], game.encode("katago")["features"])


def test_othello_variants_have_no_outcome(tmp_path):
    game = othello.Game()
    moves = ""
    while not game.is_over:
        action = game.legal_moves()[0]
        moves += f"{'BW'[game.to_move]}[{game.name(action)}]"
        game.play(action)
    (tmp_path / "games.ggf").write_text("".join(f"(;GM[Othello]TY[{kind}]{moves};)\n" for kind in ("8", "8k", "8a")))
    infos = [(info["variant"], info["score"]) for _, info in othello.games(tmp_path)]
    assert infos == [(None, game.final_score()), ("komi", None), ("anti", None)]
    with pytest.warns(RecordWarning, match="game 3: it is anti-Othello"):
        known = [sample["has_outcome"] for sample in each(othello.samples(tmp_path))]
    assert known == [True] * len(game.moves) + [False] * len(game.moves)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_names_control_characters_are_escaped(tmp_path):
    (tmp_path / "碁\x1b[2J\n\x9b\u202e.sgf").write_text("(;AB[ab][ba];W[aa])(;SZ[99])")
    with pytest.warns(RecordWarning) as caught:
        list(go.samples(tmp_path))
    with pytest.raises(ValueError) as raised:
        list(go.samples(tmp_path, size=9, on_error="raise"))
    texts = [str(warning.message) for warning in caught] + [str(raised.value)]
    assert len(texts) == 3 and all(r"碁\x1b[2J\n\x9b\u202e.sgf" in text for text in texts)


def test_each_epoch_without_a_seed_has_another_order(folder):
    assert keys(go.samples(folder, size=5, shuffle=True)) != keys(go.samples(folder, size=5, shuffle=True))
