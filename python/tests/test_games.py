import _thread
import pickle
import signal
import threading
from xml.etree import ElementTree

import numpy as np
import pytest

import rowbits
from rowbits import go, othello
from support import assert_same, play_randomly


def names(game, points):
    return {game.name(action) for action in np.flatnonzero(points)}


def test_rules():
    rules = go.Rules("chinese", komi=7.0)
    assert (rules.ko, rules.suicide, rules.scoring, rules.tax) == ("simple", False, "area", "none")
    assert (rules.handicap_bonus, rules.friendly_pass, rules.komi) == ("N", True, 7.0)
    assert {rules} == {go.Rules(str(rules)), eval(repr(rules), vars(go))}
    assert go.Rules(rules, ko="situational", handicap_bonus="N-1", komi=7.5) == go.Rules("aga")
    for bad in [{"preset": "other"}, {"ko": "other"}, {"tax": "seki,komi=1"}, {"komi": float("nan")}, {"komi": 1e99}]:
        with pytest.raises(ValueError):
            go.Rules(**bad)
    for bad in [{"preset": 1}, {"suicide": "no"}, {"komi": "7"}, {"button": "yes"}]:
        with pytest.raises(TypeError):
            go.Rules(**bad)


def test_go_moves_and_undo():
    game = go.Game((4, 3), "japanese")
    for move in ["B3", 0, np.int8(4), "pass"]:
        game.play(move)
    assert (game.size, game.moves, game.to_move, game.prisoners) == ((4, 3), [1, 0, 4, 12], rowbits.BLACK, (1, 0))
    assert game.board.tolist() == [[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]]
    assert game.legal_moves() == np.flatnonzero(game.legal_mask()).tolist() == [0, 2, 3, *range(5, 13)]
    before = game.copy()
    for error, move in [(ValueError, "B3"), (ValueError, "E1"), (ValueError, 13), (ValueError, -1), (TypeError, 2.0)]:
        with pytest.raises(error):
            game.play(move)
    assert game == before and game.ending is None
    game.play(game.action("pass"))
    assert game.is_over and game.ending == "two-passes" and game != before
    assert [game.undo() for _ in range(5)] == [12, 12, 4, 0, 1]
    with pytest.raises(IndexError):
        game.undo()


def test_chains_and_ladders():
    game = go.Game.from_sgf("(;SZ[9]AB[ed][de][df][fe]AW[ee]PL[B])")
    assert names(game, game.chain("D5")) == {"D5", "D4"}
    assert names(game, game.liberties("E5")) == {"E4"}
    assert not game.chain("A1").any()
    assert names(game, game.ladder_stones()) == {"E5"}
    game = go.Game.from_sgf("(;SZ[9]AB[ed][de][df]AW[ee]PL[B])")
    assert names(game, game.ladder_moves()) == {"F5"}
    with pytest.raises(ValueError, match="pass"):
        game.chain("pass")


def test_life_death_and_scores():
    game = go.Game.from_sgf(". X . X O .\nX X X X X X", rules="chinese,komi=0.5")
    assert (game.pass_alive() == 1).all() and game.score() == 11.5
    game = go.Game.from_sgf("(;SZ[9]RU[Chinese]KM[0.5]AB[ea:ei][ca:ci]AW[fa:fi][ha:hi][ae])")
    dead = game.dead_stones()
    assert names(game, dead) == {"A5"}
    assert game.final_score(dead) == 45 - 36 - 0.5 > game.score()
    assert game.count(np.asfortranarray(dead)) == game.count(dead)
    for error, bad in [(ValueError, ~dead), (ValueError, dead[1:]), (TypeError, dead.astype(int))]:
        with pytest.raises(error):
            game.final_score(bad)


@pytest.mark.parametrize("game", [go.Game((5, 4)), othello.Game()], ids=["go", "othello"])
def test_playouts(game):
    summary = game.playouts(600, seed=1)
    assert_same(game.playouts(600, seed=1), summary)
    assert summary["scores"][:88].tolist() != summary["scores"][512:].tolist()
    assert game.playouts(88, seed=2)["scores"].tolist() != summary["scores"][:88].tolist()
    assert summary["ownership"].shape == game.board.shape
    # Othello's winner also gets the few empty squares.
    assert summary["ownership"].sum() == pytest.approx(summary["scores"].mean(), abs=0.1)
    with pytest.raises(ValueError):
        game.playouts(0)


def test_ctrl_c_stops_playouts():
    # A shell's background job starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        go.Game().playouts(100_000_000)


@pytest.mark.parametrize("rules", [go.Rules("aga", komi=6.1), go.Rules("nz", tax="all")])
def test_sgf_reads_back(rules, tmp_path):
    game, name = play_randomly(go.Game((7, 5), rules), 0, 30), "A]n\\n (;B[aa]) ソ"
    text = game.to_sgf({"PB": name})
    assert go.Game.from_sgf(text) == game
    assert go.Game.from_sgf(text.encode("utf-16"), move=7).moves == game.moves[:7]
    (tmp_path / "game.sgf").write_bytes(text.encode())
    assert [(read, info["black"]) for read, info in go.games(tmp_path)] == [(game, name)]
    with pytest.raises(ValueError):
        game.to_sgf({"SZ": "9"})


def test_sgf_keeps_a_records_result_while_the_game_stands_at_its_end():
    text = "(;SZ[9]RE[W+Resign];B[aa];W[bb])"
    game = go.Game.from_sgf(text)
    for same in game, game.copy(), pickle.loads(pickle.dumps(game)), go.Game.from_sgf(text, move=2):
        assert "RE[W+R]" in same.to_sgf()
    assert "RE[B+T]" in game.to_sgf({"RE": "B+T"})
    longer = game.copy()
    longer.play("pass")
    game.undo()
    for other in game, longer, go.Game.from_sgf(text, move=1):
        assert "RE[" not in other.to_sgf()


def test_sgf_has_the_result_of_a_game_that_has_ended():
    for rules, result in (go.Rules(), "RE[B+1.5]"), (go.Rules(ko="simple", suicide=False, komi=0), "RE[B+9]"):
        game = go.Game(3, rules)
        for move in "B2", "pass", "pass":
            assert "RE[" not in game.to_sgf()
            game.play(move)
        assert result in game.to_sgf()
    assert "RE[B+8]" in go.Game.from_sgf("(;SZ[3]RU[Japanese];B[bb];W[];B[])").to_sgf()


def test_odd_and_bad_sgf():
    with pytest.warns(rowbits.RecordWarning, match="move 4"):
        assert len(go.Game.from_sgf("(;SZ[9];B[ab];W[];B[ba];W[aa])").moves) == 4
    for text, move in [("", None), ("(;B[aa];W[aa])", None), ("(;B[aa])", 2), ("(;B[aa])", -1), (b"(;)(;)", None)]:
        with pytest.raises(ValueError):
            go.Game.from_sgf(text, move)
    with pytest.raises(TypeError):
        go.Game.from_sgf(None)


def test_othello_moves_and_records():
    game = othello.Game()
    assert [game.name(action) for action in game.legal_moves()] == ["d3", "c4", "f5", "e6"]
    assert othello.Game.from_text(game.to_text()) == game
    for move in ["a1", "pass", 65]:
        with pytest.raises(ValueError):
            game.play(move)
    game.play("f5")
    assert game.board[4].tolist() == [0, 0, 0, 1, 1, 1, 0, 0] and game.to_move == rowbits.WHITE
    assert (game.to_text(), game.undo(), game) == ("f5", 37, othello.Game())
    games = [play_randomly(othello.Game(), seed, 200) for seed in range(12)]
    assert any(64 in game.moves for game in games)
    for game in games:
        assert game.is_over and game.legal_moves() == []
        assert othello.Game.from_text(game.to_text().encode()) == game
        assert othello.Game.from_text(game.to_text(), move=9).moves == game.moves[:9]
    full = next(game for game in games if game.board.all())
    assert full.stable().all() and full.final_score() == full.board.sum()


def test_othello_from_a_board():
    game = othello.Game.from_text("XO" + "-" * 62 + " O;")
    game.play("pass")
    assert othello.Game.from_text(game.to_text()) == game
    game.play("c1")
    assert game.final_score() == 64 and othello.Game.from_text(game.to_text()) == game


@pytest.mark.parametrize("game", [go.Game((7, 5)), othello.Game()], ids=["go", "othello"])
def test_games_print_and_draw(game):
    board = play_randomly(game, 0, 9).board
    assert str(game).count("X") == (board == 1).sum() > 0
    fills = [shape.get("fill") for shape in ElementTree.fromstring(game._repr_svg_())]
    assert (fills.count("black"), fills.count("white")) == ((board == 1).sum(), (board == -1).sum())


def test_players_need_not_alternate():
    assert go.Game.from_sgf("(;SZ[9];B[aa];B[bb];W[cc])").players == [0, 0, 1]
    with pytest.raises(TypeError):
        go.Game().play(True)
