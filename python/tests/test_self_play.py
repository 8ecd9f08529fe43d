import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from rowbits import go, othello
from support import assert_same, each_env, episodes_of, module_of, network, row, run

# The options that leave nothing to chance.
CALM = {"puct": {"reuse": False, "dirichlet": None, "temperature": 0}, "gumbel": {"gumbel_scale": 0}}


def playing(env, **options):
    return module_of(env).SelfPlay(env, 4, **options)


def fields(episode):
    return [episode.game, episode.policy, episode.value, episode.outcome, episode.start]


@each_env
@pytest.mark.parametrize("policy", ["puct", "gumbel"])
def test_episodes_have_the_rows_of_a_search(make, policy):
    env = make()
    run(env, 3)
    starts, search = set(), module_of(env).Search(make(), 4, policy, **CALM[policy])
    for episode in episodes_of(playing(env, policy=policy, **CALM[policy]), 12)[::3]:
        game = episode.game.copy()
        starts.add(episode.start)
        lead = game.score() if isinstance(game, go.Game) else game.final_score()
        assert episode.outcome == np.sign(lead)
        for number in range(len(episode.value))[::-1][:3]:
            action = game.undo()
            for index in range(5):
                search.env.set_game(index, game)
            search.clear()
            result = search.run(network)
            assert_same([result.policy[0], result.value[0]], [episode.policy[number], episode.value[number]])
            assert result.action[0] == action
    assert starts == {0, 3}


@each_env
def test_a_bad_answer_is_refused(make):
    play = playing(make())
    logits, values = network(obs := play.leaves())
    values[4] = np.nan
    with pytest.raises(ValueError, match="row 4"):
        play.update(logits, values)
    assert_same(play.leaves(), obs)


def test_episodes_as_records():
    for episode in episodes_of(playing(go.Env(4, 5, move_limit=12)), 4):
        text = episode.to_sgf({"PB": "net"})
        assert go.Game.from_sgf(text) == episode.game and "PB[net]" in text
        assert f"RE[{'BW'[episode.outcome < 0]}+{abs(episode.game.score())}]" in text
    for outcome, result in (1, "B+"), (-1, "W+"), (0, "0"), (None, "Void"):
        assert f"RE[{result}]" in go.Episode(go.Game(2), np.zeros((0, 5)), [], outcome).to_sgf()
    episode = episodes_of(playing(othello.Env(1)), 1)[0]
    assert othello.Game.from_text(episode.to_text()) == episode.game


@each_env
def test_a_pickle_keeps_rows_and_episodes(make):
    play = playing(make(), policy="puct", reuse=False, dirichlet=None, temperature=np.zeros(2))
    play.simulations = [2, 3, 4, 5, 6]
    for _ in range(200):
        play.update(*network(play.leaves()))
    resumed = pickle.loads(pickle.dumps(play))
    assert resumed.simulations.tolist() == [2, 3, 4, 5, 6]
    waiting = play.finished()
    assert waiting
    assert_same(list(map(fields, resumed.finished())), list(map(fields, waiting)))
    # Nothing is left to chance, so both go on to the same games.
    found, expected = ({tuple(one.game.moves): fields(one) for one in episodes_of(p, 30)} for p in (resumed, play))
    assert_same(found, expected)


def test_a_resumed_run_plays_new_games():
    play, games = playing(othello.Env(2)), []
    for _ in range(3):
        games += [tuple(episode.game.moves) for episode in episodes_of(play, 6)]
        play = pickle.loads(pickle.dumps(play))
    assert len(set(games)) == len(games)


@pytest.mark.parametrize("policy", ["puct", "gumbel"])
def test_no_two_games_or_workers_repeat_each_other(policy):
    first, second = (playing(othello.Env(3), policy=policy) for _ in range(2))
    again = playing(othello.Env(3), policy=policy, seed=first.seed)
    games = [[tuple(episode.game.moves) for episode in episodes_of(play, 3)] for play in (first, second, again)]
    assert games[0] == games[2] and len({*games[0], *games[1]}) == len(games[0] + games[1])


@each_env
def test_leaves_and_scores(make):
    play = playing(make(), score_weight=0.5)
    for _ in range(12):
        obs = play.leaves()
        assert play.leaves(planes=False) == len(play.keys) == 5
        assert_same(play.leaf(4).encode(*["katago"] * isinstance(obs, dict)), row(obs, 4))
        play.update(*network(obs), np.ones(5))


def test_stored_options_of_both_policies_open_and_play_on():
    """The file is never made again."""
    plays = pickle.loads(Path(__file__).with_name("self-play-with-both-policies.pickle").read_bytes())
    kept = [{"considered": 2}, {"dirichlet": [0.5, 0.25], "temperature": 1}, {"solve_empty": 4}, {"gumbel_scale": 1}]
    for play, options in zip(plays, kept, strict=True):
        assert options.items() <= json.loads(play.__getstate__()[1]["options"]).items()
        assert episodes_of(pickle.loads(pickle.dumps(play)), 1)[0].start == 0
