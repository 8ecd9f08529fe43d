import numpy as np
import pytest

from rowbits import othello
from support import assert_same, run


def test_indices_and_sums_follow_their_definition():
    patterns, obs = othello.Patterns.standard(), run(othello.Env(9), 30)[-1][0]
    digits = (obs[:, 0] + 2 * obs[:, 1]).reshape(-1, 64)
    expected = np.array([digits[:, squares] @ 3 ** np.arange(len(squares)) for squares in patterns.lists]).T
    assert expected.shape == (9, 46)
    for form in [obs, obs.astype(np.float32), obs.transpose(0, 2, 3, 1)]:
        assert_same(patterns.indices(form), expected.astype(np.uint16))
    weights = np.random.default_rng(0).integers(-30000, 30000, patterns.weight_count, np.int16)[::-1]
    assert patterns.evaluate(obs, weights).tolist() == weights[expected + patterns.offsets].sum(axis=1).tolist()


def test_images_share_a_table():
    assert othello.Patterns([["a1", 1], ["h8"]]).offsets.tolist() == [0, 9]
    corners = othello.Patterns([["a1"]], all_images=True)
    assert (corners.lists, corners.offsets.tolist(), corners.weight_count) == ([[0], [7], [56], [63]], [0] * 4, 3)


def test_bad_input():
    patterns, obs = othello.Patterns([[0]]), othello.Game().encode()[None]
    for error, call in [
        *((ValueError, lambda bad=bad: othello.Patterns(bad)) for bad in ([[]], [[0, 0]], [[64]], [[0]] * 65)),
        (TypeError, lambda: othello.Patterns(["a1"])),
        (ValueError, lambda: patterns.indices(obs[0])),
        (ValueError, lambda: patterns.indices(obs * 0.5)),
        (ValueError, lambda: patterns.indices(np.ones_like(obs))),
        (ValueError, lambda: patterns.evaluate(obs, np.zeros(4, np.int16))),
        (TypeError, lambda: patterns.evaluate(obs, np.zeros(3))),
    ]:
        with pytest.raises(error):
            call()


def test_tied_mirrors_make_an_evaluation_symmetric():
    patterns, obs = othello.Patterns.standard(), run(othello.Env(9), 30)[-1][0]
    weights = np.random.default_rng(0).integers(-99, 99, patterns.weight_count, np.int16)
    tied = weights[np.minimum(patterns.mirrors(), np.arange(patterns.weight_count))]
    for image in obs[..., ::-1], obs.swapaxes(2, 3):
        assert_same(patterns.evaluate(image, tied), patterns.evaluate(obs, tied))
        assert (patterns.evaluate(image, weights) != patterns.evaluate(obs, weights)).any()
