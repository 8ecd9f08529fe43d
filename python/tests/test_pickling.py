import json
import multiprocessing
import pickle

import ml_dtypes
import numpy as np
import pytest

from rowbits import go, othello
from support import assert_same, play_randomly, row, run


def values():
    return [go.Rules("aga", tax="all"), play_randomly(go.Game((5, 4)), 0, 9), play_randomly(othello.Game(), 0, 9)]


def envs():
    both = [go.Env(np.int64(3), (4, 3), "chinese", "katago", ml_dtypes.bfloat16, 2, move_limit=9), othello.Env(3)]
    for env in both:
        run(env, 7)
    return both


def play_on(env, values):
    return run(env, 60), values


def test_another_process_goes_on_as_this_one_would():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        for env in envs():
            assert_same(pool.apply(play_on, (env, values())), play_on(env, values()))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="there is no fork here")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_starts_its_own_threads():
    env, context = envs()[0], multiprocessing.get_context("fork")
    results = context.Queue()
    context.Process(target=lambda: results.put(run(env, 5)), daemon=True).start()
    assert_same(results.get(timeout=60), run(env, 5))


def test_patterns():
    for patterns in othello.Patterns.standard(), othello.Patterns([[0, 1], [9]]):
        copy = pickle.loads(pickle.dumps(patterns))
        assert_same((copy.lists, copy.offsets), (patterns.lists, patterns.offsets))


def test_unknown_versions_and_damage_are_refused():
    for value in [*values(), othello.Patterns.standard()]:
        restore, (data,) = value.__reduce__()
        for bad in b"", b"\x09" + data[1:], data + b"\xff":
            with pytest.raises(ValueError):
                restore(bad)
    env = othello.Env(1)
    with pytest.raises(ValueError, match="version"):
        env.__setstate__(b"\x09" + env.__getstate__()[1:])


def test_pickles_of_the_first_release_open():
    with open(__file__.replace("test_pickling.py", "version-1.pickle"), "rb") as file:
        rules, go_game, othello_game, patterns, go_env, othello_env = pickle.load(file)
    assert rules == go.Rules("aga", komi=6)
    assert go_game == go.Game.from_sgf("(;SZ[5:4];B[aa];W[])", rules=rules) == go_env.game(1)
    assert othello_game.to_text() == "f5d6"
    assert patterns.lists == [[0], [7], [56], [63]]
    assert_same(row(go_env.observe()[0], 1), go_game.encode("katago"))
    assert_same(othello_env.observe()[0][0], othello_game.encode(dtype=np.float32, channels="last"))


def test_added_attributes_are_kept():
    env = go.Env(2, 5, dtype=None)
    env.episodes = 7
    copy = pickle.loads(pickle.dumps(env))
    assert copy.episodes == 7 and copy.observe()[0].dtype == "uint8"


def test_a_damaged_environment_is_a_value_error_and_changes_nothing():
    for env in envs():
        state, before = env.__getstate__(), env.observe()
        stored = json.loads(state[1:])
        parts = [[], {}, {"arguments": stored["arguments"]}, {**stored, "arguments": {"dtype": "uint8"}}]
        parts += [{**stored, "games": games} for games in (None, [], [1, 2, 3], ["zz"] * 3, stored["games"][1:])]
        parts += [{**stored, "arguments": {**stored["arguments"], "num_envs": count}} for count in ("3", 10**30)]
        for bad in None, "text", (), (state, 1), state[:-9], *(state[:1] + json.dumps(one).encode() for one in parts):
            with pytest.raises(ValueError):
                env.__setstate__(bad)
        assert_same(env.observe(), before)
