import io
import pickle

import numpy as np
import pytest

from rowbits import RecordWarning, go

SEKI = ". X . O . O X . X O .\nX X X O O O X X X X X"


def test_territory_leaves_seki_out():
    game = go.Game.from_sgf(SEKI, rules="japanese")
    dead = game.chain("K2")
    territory = game.territory(dead)
    assert (territory.shape, territory.dtype) == (game.board.shape, game.board.dtype)
    assert territory.tolist() == [[0] * 7 + [1, 0, 1, 1], [0] * 11]
    assert game.final_score(dead) == 3 + 1 - 6.5
    with pytest.raises(ValueError, match="no stone"):
        game.territory(np.ones_like(dead))


def test_a_pass_for_ko_survives_sgf_and_pickling():
    game = go.Game.from_sgf(". X O . .\nX O . O .\n. X O . .", rules=go.Rules("japanese", encore=True))
    for move in ["pass", "pass", "C2"]:
        game.play(move)
    board = game.board
    game.play("B2")
    assert game.phase == 1
    assert (game.board == board).all()
    assert "W[]TR[bb]" in game.to_sgf()
    assert go.Game.from_sgf(game.to_sgf()) == pickle.loads(pickle.dumps(game)) == game


def test_an_environment_with_the_encore_rewards_territory():
    # Black's stone takes the whole area, but costs a point of territory.
    env = go.Env(1, size=3, rules=go.Rules("japanese", encore=True, komi=8.5))
    env.reset()
    steps = [env.step(np.array([action])) for action in [4] + [9] * 6]
    assert [bool(step[2][0]) for step in steps] == [False] * 6 + [True]
    assert steps[-1][1][0] == -1


def test_the_button_and_plain_scoring():
    game = go.Game(3, go.Rules("aga", button=True, komi=7))
    assert game.rules == go.Rules("aga-button")
    game.play("pass")
    game.play("pass")
    assert (game.is_over, game.score()) == (False, -6.5)
    rules = go.Rules(plain_scoring=True)
    assert (rules.plain_scoring, rules.encore, rules.button) == (True, False, False)
    assert go.Game.from_sgf(". X . X O .\nX X X X X X", rules=rules).score() == 9 - 7.5


def test_unknown_rules_get_a_warning():
    with pytest.warns(RecordWarning, match='RU "house"'):
        go.Game.from_sgf("(;SZ[5]RU[house];B[aa])")
    assert go.Game.from_sgf("(;SZ[5]RU[house];B[aa])", rules="aga").rules.ko == "situational"
    with pytest.warns(RecordWarning, match='RU "house"'):
        list(go.samples(io.BytesIO(b"(;SZ[5]RU[house];B[aa])"), size=5))


def test_samples_have_a_pass_for_ko_as_its_point():
    game = go.Game.from_sgf(". X O . .\nX O . O .\n. X O . .", rules=go.Rules("japanese", encore=True))
    for move in ["pass", "pass", "C2", "B2"]:
        game.play(move)
    [batch] = go.samples(game, size=(5, 3))
    assert batch["action"].tolist() == game.moves == [15, 15, 7, 6]
