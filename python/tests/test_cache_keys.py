"""Cache keys, and changing a game's rules."""

import pickle

import pytest

from rowbits import go


def played(moves, size=9, rules="chinese"):
    game = go.Game(size, rules)
    for move in moves.split():
        game.play(move)
    return game


def test_transpositions_share_a_key_until_it_covers_the_moves_that_differ():
    one, other = played("A1 B2 C3 D4"), played("C3 B2 A1 D4")
    assert one.cache_key(0) == other.cache_key(0)
    assert one.cache_key(1) == other.cache_key(recent_moves=1)
    assert one.cache_key(2) != other.cache_key(2)
    assert one.cache_key() == one.cache_key(7) != other.cache_key()
    with pytest.raises(ValueError, match="recent_moves"):
        one.cache_key(-1)


def test_passes_rules_and_komi_change_the_key():
    games = [played(""), played("pass pass"), played("", rules="aga"), played("", rules="chinese,komi=7")]
    assert len({game.cache_key() for game in games}) == len(games)


def test_new_rules_judge_the_moves_so_far():
    game = played("A1 B1 pass pass", size=(2, 1))
    assert game.legal_moves() == [0, 2]
    game.set_rules("aga,ko=positional")
    assert game.legal_moves() == [2]
    game.set_komi(0.5)
    assert game.rules == go.Rules("aga", ko="positional", komi=0.5)
    assert pickle.loads(pickle.dumps(game)) == played("A1 B1 pass pass", (2, 1), game.rules)


def test_a_refused_change_changes_nothing():
    game = played("C1 B1 pass pass A1 A1", (5, 1), go.Rules("japanese", encore=True))
    before = game.copy()
    with pytest.raises(ValueError, match="pass for ko"):
        game.set_rules("japanese")
    with pytest.raises(ValueError, match="finite"):
        game.set_komi(float("nan"))
    assert game == before


def test_a_result_holds_only_for_its_own_komi():
    game = go.Game.from_sgf("(;SZ[9]KM[6.5]RE[W+0.5];B[aa])")
    game.set_komi(6.5)
    assert "RE[W+0.5]" in game.to_sgf()
    game.set_komi(0)
    assert "RE[" not in game.to_sgf()
