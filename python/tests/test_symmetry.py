import numpy as np
import pytest

from rowbits import go
from rowbits.symmetry import inverse, turn_action, turn_planes, turn_policy
from support import assert_same, play_randomly, run


def test_the_numbers():
    board = np.array([[1, 2, 3], [4, 5, 6]])
    expected = ["123456", "321654", "456123", "654321", "142536", "415263", "362514", "635241"]
    assert ["".join(map(str, turn_planes(board, one).flat)) for one in range(8)] == expected
    for one in range(8):
        assert_same(turn_planes(turn_planes(board, one), inverse(one)), board)
    assert not np.shares_memory(turn_planes(board, 0), board)


@pytest.mark.parametrize("one", range(8))
@pytest.mark.parametrize("channels", ["first", "last"])
def test_a_turned_game_has_the_turned_planes_and_mask(one, channels):
    game, image = play_randomly(go.Game((5, 4)), 1, 15), go.Game((4, 5) if one & 4 else (5, 4))
    for action in turn_action(game.moves, one, size=(5, 4)):
        image.play(action)
    turned = turn_planes(game.encode("katago", channels=channels), one, channels=channels)
    assert_same(turned, image.encode("katago", channels=channels))
    assert_same(turn_policy(game.legal_mask(), one, size=(5, 4)), image.legal_mask())


def test_each_row_has_its_own_symmetry():
    (obs, *_, info), turns = run(go.Env(16, 5), 6)[-1], np.arange(16) % 8
    actions = np.array([-1, 25, *range(14)])
    for turn, rows in (
        (turn_planes, obs),
        (turn_policy, info["action_mask"]),
        (lambda *both: turn_action(*both, size=5), actions),
    ):
        assert_same(turn(rows, turns), np.array([turn(row, one) for row, one in zip(rows, turns, strict=True)]))
        assert_same(turn(turn(rows, turns), inverse(turns)), rows)
    assert turn_action([-1, 25], 5, size=5).tolist() == [-1, 25]


def test_bad_arguments():
    planes = np.zeros((2, 3, 4))
    for error, call in [
        *((ValueError, lambda one=one: turn_planes(planes, one)) for one in (8, -1, [0], [0, 4], [[0, 0]])),
        *((TypeError, lambda one=one: turn_planes(planes, one)) for one in (1.0, True, "transpose")),
        (ValueError, lambda: turn_planes(planes, 0, channels="middle")),
        (ValueError, lambda: turn_planes(np.zeros((2, 2)), [0, 0])),
        (ValueError, lambda: turn_planes(np.zeros(4), 0)),
        (ValueError, lambda: turn_policy(np.zeros(81), 0)),
        (ValueError, lambda: turn_policy(np.zeros(82), 0, size=(9, 8))),
        (ValueError, lambda: turn_action(82, 0, size=9)),
        (ValueError, lambda: turn_action(0, 0, size=22)),
        (TypeError, lambda: turn_action(0.0, 0, size=9)),
    ]:
        with pytest.raises(error):
            call()


def test_results_are_aligned():
    for rows in range(1, 9):
        for turn in 5, np.arange(rows):
            results = [
                turn_planes(np.ones((rows, 2, 3, 3), np.uint8), turn),
                turn_policy(np.ones((rows, 10), np.float32), turn),
                turn_action(np.arange(rows), turn, size=3),
                inverse(np.arange(rows)),
            ]
            assert {result.ctypes.data % 64 for result in results} == {0}
