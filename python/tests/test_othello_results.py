import io
import pickle

import numpy as np
import pytest

from rowbits import othello

WIPE_OUT = "B[e6]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5]"
BOARD = "-" * 27 + "OX------XO" + "-" * 27


def result_of(source):
    ((_, info),) = othello.games(source, on_error="raise")
    return info["winner"], info["score"], info["move_count"]


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("f5d6 34-30", "f5d6 34-30"),
        ("f5d6 1/2-1/2", "f5d6 1/2-1/2"),
        ("(;GM[Othello]RE[-64.000:r]B[f5];)", "f5 0-1"),
        (f"(;GM[Othello]RE[+64.000:t]BO[8 {BOARD.replace('X', '*')} *];)", " 1-0"),
        (f"(;GM[Othello]RE[+4.000]BO[8 {BOARD.replace('X', '*')} *];)", " 34-30"),
        (f"{BOARD} O; e3 1-0", "e3 1-0"),
        (f"(;GM[Othello]RE[-64.000:t]{WIPE_OUT};)", f"{WIPE_OUT};)"),
    ],
)
def test_a_game_keeps_its_records_result(text, end):
    game, expected = othello.Game.from_text(text), result_of(io.BytesIO(text.encode()))
    for kept in game, game.copy(), pickle.loads(pickle.dumps(game)):
        assert kept.to_text().endswith(end) and result_of(kept) == expected


def test_the_result_goes_when_the_game_changes():
    played, undone = (othello.Game.from_text("f5d6 34-30") for _ in range(2))
    with pytest.raises(ValueError, match="a1"):
        played.play("a1")
    assert played.to_text() == "f5d6 34-30" and played == othello.Game.from_text("f5d6")
    played.play("c3")
    undone.undo()
    early = othello.Game.from_text("f5d6 34-30", move=1)
    assert [game.to_text() for game in (played, undone, early)] == ["f5d6c3", "f5", "f5"]


def test_an_episode_writes_its_outcome():
    game = othello.Game.from_text("f5 34-30")
    texts = [othello.Episode(game, np.ones((1, 65)), [0], outcome).to_text() for outcome in (1, -1, 0, None)]
    assert texts == ["f5 34-30", "f5 0-1", "f5 1/2-1/2", "f5"]
    wiped_out = othello.Episode(othello.Game.from_text("e6f4e3f6g5d6e7f5c5"), np.ones((9, 65)), [0] * 9, -1)
    assert result_of(io.BytesIO(wiped_out.to_text().encode())) == (1, None, 9)


@pytest.mark.parametrize(
    ("moves", "result", "expected"),
    [("f5", "30-20", "RE[+10]"), ("f5", "0-1", "RE[-1]"), ("e6f4e3f6g5d6e7f5c5", "0-1:t", "RE[-64:t]")],
)
def test_a_result_that_was_pickled_as_text(moves, result, expected):
    restore, (data,) = othello.Game.from_text(moves).__reduce__()
    assert data[0] == 1 and expected in restore(data, result).to_ggf()
    assert ":" in result or restore(data, result).to_text() == f"{moves} {result}"
