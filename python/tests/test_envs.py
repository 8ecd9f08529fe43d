import copy

import ml_dtypes
import numpy as np
import pytest

from rowbits import BLACK, go, othello
from support import assert_same, each_env, random_actions, row, run

DTYPES = [np.uint8, np.int8, bool, np.float16, ml_dtypes.bfloat16, np.float32]
ENCODERS = ["alphago_zero", "leela_zero", "katago"]


def follow(env, new_game, encode, score, limit, steps):
    generator, games, endings = np.random.default_rng(1), [new_game() for _ in range(env.num_envs)], set()
    obs, info = env.reset()
    for _ in range(steps):
        for index, game in enumerate(games):
            assert_same(row(obs, index), encode(game))
            assert_same(info["action_mask"][index], game.legal_mask())
            assert info["to_move"][index] == game.to_move
        actions = random_actions(generator, info["action_mask"])
        obs, reward, terminated, truncated, info = env.step(actions)
        assert ("final_obs" in info) == (terminated | truncated).any()
        for index, game in enumerate(games):
            side = 1 if game.to_move == BLACK else -1
            game.play(actions[index])
            assert terminated[index] == game.is_over
            assert truncated[index] == (len(game.moves) == limit and not game.is_over)
            if terminated[index] or truncated[index]:
                assert info["_final_obs"][index] and info["_final_info"][index]
                assert_same(info["final_obs"][index], encode(game))
                assert info["final_info"]["score"][index] == score(game)
                assert reward[index] == side * np.sign(score(game))
                endings.add("terminated" if terminated[index] else "truncated")
                games[index] = new_game()
            else:
                assert reward[index] == 0
                assert "final_obs" not in info or info["final_obs"][index] is None
    return endings


@pytest.mark.parametrize("channels", ["first", "last"])
@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("encoder", ENCODERS)
def test_go_follows_single_games(encoder, dtype, channels):
    rules, form = go.Rules(komi=0.5), {"dtype": dtype, "channels": channels}
    env = go.Env(6, (4, 3), rules, encoder, **form)
    endings = follow(env, lambda: go.Game((4, 3), rules), lambda g: g.encode(encoder, **form), go.Game.score, 24, 50)
    assert endings == {"terminated", "truncated"}


@pytest.mark.parametrize("channels", ["first", "last"])
@pytest.mark.parametrize("dtype", DTYPES)
def test_othello_follows_single_games(dtype, channels):
    form = {"dtype": dtype, "channels": channels}
    env = othello.Env(4, **form)
    assert follow(env, othello.Game, lambda game: game.encode(**form), othello.Game.final_score, None, 70) == {
        "terminated"
    }


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_form_holds_the_same_planes(dtype):
    plain = run(go.Env(3, (5, 4)), 9)[-1][0]
    assert plain.shape == (3, 17, 4, 5) and plain.any()
    last = run(go.Env(3, (5, 4), dtype=dtype, channels="last"), 9)[-1][0]
    assert_same(last, plain.transpose(0, 2, 3, 1).astype(dtype))


def test_move_limit():
    assert [result[3].all() for result in run(go.Env(2, 9, move_limit=3), 4)] == [False, False, True, False]


@each_env
def test_threads_change_nothing(make):
    assert_same(run(make(threads=3), 70), run(make(), 70))


@each_env
@pytest.mark.parametrize("dtype", [np.uint8, np.float16])
def test_the_callers_buffers_are_filled_and_returned(make, dtype):
    env, twin = make(dtype=dtype), make(dtype=dtype)
    obs, reward, terminated, truncated, info = run(make(dtype=dtype), 5)[-1]
    out = {"obs": obs, "action_mask": info["action_mask"], "to_move": info["to_move"]}
    assert_same(env.reset(out=out), twin.reset())
    out |= {"reward": reward, "terminated": terminated, "truncated": truncated}
    actions = info["action_mask"].argmax(axis=1)
    result, expected = env.step(actions, out=out), twin.step(actions)
    assert_same(result, expected)
    assert_same(obs, expected[0])
    assert result[1] is reward and result[4]["action_mask"] is info["action_mask"]


def test_bad_buffers_are_refused():
    env, shape = go.Env(2, 3, dtype=np.float32), (2, 17, 3, 3)
    before, flags = env.observe(), np.zeros(2, bool)
    for error, out in [
        (TypeError, {"obs": np.zeros(shape)}),
        (TypeError, {"obs": np.zeros(shape, ">f4")}),
        (TypeError, {"reward": [0.0, 0.0]}),
        (TypeError, np.zeros(shape, np.float32)),
        (ValueError, {"obs": np.zeros((2, 3, 3, 17), np.float32)}),
        (ValueError, {"obs": np.zeros(shape, np.float32, order="F")}),
        (ValueError, {"reward": np.zeros(4, np.float32)[::2]}),
        (ValueError, {"reward": np.zeros(9, np.uint8)[1:].view(np.float32)}),
        (ValueError, {"reward": np.frombuffer(bytes(8), np.float32)}),
        (ValueError, {"terminated": flags, "truncated": flags}),
        (ValueError, {"rewards": np.zeros(2, np.float32)}),
    ]:
        with pytest.raises(error):
            env.step([0, 0], out=out)
    assert_same(env.observe(), before)


def test_actions_of_any_integer_type_and_stride():
    expected = othello.Env(2).step([19, 37])
    for actions in [(19, 37), np.array([37, 0, 19])[::-2], *(np.array([19, 37], kind) for kind in ["u1", ">i4", "u8"])]:
        assert_same(othello.Env(2).step(actions), expected)


def test_bad_actions_change_no_game():
    env = go.Env(2, 3)
    env.step([0, 1])
    before = env.observe()
    for error, message, actions in [
        (ValueError, "game 1, action 1: .*(occupied|stone)", [4, 1]),
        (ValueError, "game 0, action -1", [-1, 4]),
        (ValueError, "game 1, action 10", [4, 10]),
        (ValueError, "actions", [4]),
        (ValueError, "one dimension", [[4, 4]]),
        (TypeError, "integers", [4.0, 4.0]),
        (TypeError, "integers", [True, True]),
        (TypeError, "integers", None),
    ]:
        with pytest.raises(error, match=message):
            env.step(actions)
    assert_same(env.observe(), before)


@pytest.mark.parametrize(
    "error, arguments",
    [
        *((ValueError, {"num_envs": count}) for count in (0, -1, 10**12)),
        *((ValueError, {"size": size}) for size in (0, 22, (9, -1))),
        *((ValueError, {name: "other"}) for name in ("rules", "encoder", "channels", "autoreset", "render_mode")),
        (ValueError, {"final": ["score", "game"]}),
        (TypeError, {"final": "game"}),
        *((ValueError, {name: 0}) for name in ("threads", "move_limit")),
        *((TypeError, {"dtype": dtype}) for dtype in (np.float64, ">f4", object, "other")),
        *((TypeError, {name: 9.0}) for name in ("num_envs", "size", "rules", "encoder")),
    ],
)
def test_bad_arguments(error, arguments):
    with pytest.raises(error):
        go.Env(**{"num_envs": 1, **arguments})


@each_env
def test_games_are_copied_as_by_indexing(make):
    env, other = make(), make()
    run(env, 5)
    games = [env.game(index) for index in range(5)]
    env.copy_games([0, 1, 2], [1, 0, 0])
    assert [env.game(index) for index in range(5)] == [games[index] for index in (1, 0, 0, 3, 4)]
    other.copy_games(range(5), range(5), env)
    assert_same(other.observe(), env.observe())
    before = copy.deepcopy(env.observe())
    for error, targets, sources in [(IndexError, [0, 5], [3, 3]), (IndexError, [0], [-1]), (ValueError, [0], [3, 4])]:
        with pytest.raises(error):
            env.copy_games(targets, sources)
    assert_same(env.observe(), before)


def test_games_are_set_and_reset_singly():
    env, game = go.Env(3, 9), go.Game.from_sgf("(;SZ[9];B[aa];W[bb])")
    env.step([5, 5, 5])
    env.set_game(1, game)
    obs, _ = env.reset(options={"reset_mask": np.array([False, False, True])})
    assert [env.game(index).moves for index in range(3)] == [[5], [0, 10], []]
    assert_same(obs[1], game.encode())
    for error, call in [
        (ValueError, lambda: env.set_game(0, go.Game(13))),
        (TypeError, lambda: env.set_game(0, othello.Game())),
        (TypeError, lambda: env.copy_games([0], [0], othello.Env(1))),
        (IndexError, lambda: env.game(3)),
        (TypeError, lambda: env.reset(options={"reset_mask": [0, 1, 2]})),
        (ValueError, lambda: env.reset(options={"reset_mask": [True]})),
        (ValueError, lambda: env.reset(options={"mask": [True] * 3})),
    ]:
        with pytest.raises(error):
            call()
    assert env.game(0).moves == [5]


def test_one_source_serves_many_targets():
    env = go.Env(3, 5)
    env.step([0, 1, 2])
    env.copy_games([0, 1], 2)
    assert [env.game(index).moves for index in range(3)] == [[2]] * 3


@each_env
def test_any_copies_within_a_batch_read_the_games_as_they_were(make):
    env, start, generator = make(), make(), np.random.default_rng(0)
    run(start, 4)
    games = np.array([start.game(index) for index in range(5)])
    assert len({str(game) for game in games}) == 5
    for round in range(300):
        targets, sources = generator.integers(5, size=(2, round % 9))
        if round % 3 == 0:
            targets, sources = generator.permutation(5), generator.permutation(5)
        expected = games.copy()
        expected[targets] = games[sources]
        env.copy_games(range(5), range(5), start)
        env.copy_games(targets, sources)
        assert [env.game(index) for index in range(5)] == list(expected)
