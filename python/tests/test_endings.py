import pickle

import numpy as np
import pytest

from rowbits import go, othello
from support import assert_same, each_env, play_randomly, random_actions, row, run


@each_env
def test_asking_for_finished_games_changes_nothing_else(make):
    endings = 0
    for found, expected in zip(run(make(final=["game", "ownership"], threads=2), 70), run(make(), 70), strict=True):
        if "final_info" in expected[4]:
            facts = found[4]["final_info"]
            games, owners = facts.pop("game"), facts.pop("ownership")
            assert_same([facts.pop("_game"), facts.pop("_ownership")], [facts["_score"]] * 2)
            for game, owner, score, last in zip(games, owners, facts["score"], found[4]["final_obs"], strict=True):
                if last is None:
                    assert game is None and not owner.any()
                elif isinstance(game, go.Game):
                    assert_same(game.encode("katago"), last)
                    assert owner.shape == (3, 4) and owner.sum() - 7.5 == score == game.score()
                    assert f"RE[{'BW'[int(score < 0)]}+{abs(score)}]" in game.to_sgf()
                else:
                    assert_same([game.encode(), game.board], [last, owner])
                    assert othello.Game.from_text(game.to_text()) == game and game.to_text()[0] in "cdef"
                endings += last is not None
        assert_same(found, expected)
    assert endings >= 5


@each_env
def test_without_autoreset_a_game_stands_until_it_is_reset(make):
    env, twin, generator = make(autoreset="disabled"), make(), np.random.default_rng(0)
    mask, endings = env.reset()[1]["action_mask"], 0
    for _ in range(70):
        actions = random_actions(generator, mask)
        (obs, *flags, info), expected = env.step(actions), twin.step(actions)
        assert_same(flags, expected[1:4])
        ended, mask = flags[1] | flags[2], expected[4]["action_mask"]
        for index in np.flatnonzero(ended):
            assert_same(
                [row(obs, index), info["final_info"]], [expected[4]["final_obs"][index], expected[4]["final_info"]]
            )
            env, endings = pickle.loads(pickle.dumps(env)), endings + 1
            with pytest.raises(ValueError, match=f"game {ended.argmax()} has ended"):
                env.step(random_actions(generator, mask))
            assert_same(env.observe()[0], obs)
        assert "final_obs" not in info
        assert_same(env.reset(options={"reset_mask": ended})[0], expected[0])
    assert endings >= 5


@each_env
def test_the_next_step_only_starts_a_game_again(make):
    env, twin, generator = make(autoreset="next_step"), make(autoreset="disabled"), np.random.default_rng(0)
    (fresh, info), ended, restarts = env.reset(), np.zeros(5, bool), 0
    for _ in range(70):
        twin.copy_games(range(5), range(5), env)
        actions = random_actions(generator, twin.reset(options={"reset_mask": ended})[1]["action_mask"])
        env = pickle.loads(pickle.dumps(env))
        (obs, *flags, info), (plain, *plain_flags, _) = env.step(np.where(ended, -1, actions)), twin.step(actions)
        assert_same(flags, [flag * ~ended for flag in plain_flags])
        for index in range(5):
            assert_same(row(obs, index), row(fresh if ended[index] else plain, index))
        restarts, ended = restarts + ended.sum(), flags[1] | flags[2]
        assert ("final_info" in info) == ended.any() and info["action_mask"].any(axis=1).all()
    assert restarts >= 5


def test_an_othello_game_keeps_its_moves_when_set_copied_and_pickled():
    game, env = play_randomly(othello.Game(), 3, 200), othello.Env(2, final=["game"])
    start = game.copy()
    last = start.undo()
    env.set_game(0, start)
    env.copy_games([1], [0])
    assert env.game(1).moves == start.moves
    info = pickle.loads(pickle.dumps(env)).step([last, last])[4]
    assert list(info["final_info"]["game"]) == [game, game]


def test_a_game_without_a_result_is_void():
    game = go.Game.from_sgf("(;SZ[2];B[aa];W[bb];B[ba];W[ab];B[aa];W[ba];B[aa];W[bb];B[ba];W[ab];B[aa];W[ba];B[aa])")
    assert game.ending == "no-result" and "RE[Void]" in game.to_sgf()
    env, last = go.Env(1, 2, move_limit=99, final=["game"]), game.undo()
    env.set_game(0, game)
    assert "RE[Void]" in env.step([last])[4]["final_info"]["game"][0].to_sgf()
