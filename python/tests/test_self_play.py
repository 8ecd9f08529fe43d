import json
import multiprocessing
import pickle
import sys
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
    return [episode.game, episode.policy, episode.value, episode.outcome, episode.start, episode.trained]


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


def black_is_lost(play, count):
    episodes = []
    while len(episodes) < count:
        logits, _ = network(play.leaves())
        play.update(logits, [[-0.95, 0.95][play.leaf(row).to_move] for row in range(len(logits))])
        episodes += play.finished()
    return episodes


@pytest.mark.parametrize("env", [go.Env(3, 7, move_limit=12), othello.Env(3)], ids=["go", "othello"])
def test_a_resigned_episode_has_an_outcome_and_no_score(env):
    module, play = module_of(env), playing(env, resign=-0.9, play_out_share=0.3, seed=0)
    episodes = black_is_lost(play, 20)
    resigned, others = ([one for one in episodes if one.resigned == flag] for flag in (True, False))
    counts = (len(resigned), len(others), sum(one.outcome == 1 for one in others))
    assert resigned and others and play.resignations == pickle.loads(pickle.dumps(play)).resignations == counts
    episode, buffer = resigned[0], module.ReplayBuffer()
    assert episode.outcome == -1 and len(episode.value) == len(episode.game.moves) == 4
    if module is go:
        assert "RE[W+R]" in episode.to_sgf()
    else:
        assert episode.to_text().endswith(" 0-1") and "RE[-64:r]" in episode.to_ggf()
    buffer.add(episode)
    batch = buffer.sample(extras=["score", "ownership"])
    assert batch["has_outcome"].all() and not batch["has_score"].any() and not batch["has_ownership"].any()


@each_env
def test_a_buffer_takes_only_full_searches(make):
    play = playing(make(), fast_simulations=1, seed=0)
    for _ in range(20):
        play.update(*network(play.leaves()))
    stored = play.__getstate__()[1]["trained"]
    play = pickle.loads(pickle.dumps(play))
    assert play.__getstate__()[1]["trained"] == stored and set(b"".join(stored)) == {0, 1}
    episodes, buffer = episodes_of(play, 8), module_of(play.env).ReplayBuffer()
    for episode in episodes:
        buffer.add(episode)
    trained = np.concatenate([episode.trained for episode in episodes])
    assert len(buffer) == trained.sum() and 0.15 < trained.mean() < 0.35
    assert set(buffer.sample(500)["root_value"]) <= set(np.concatenate([one.value for one in episodes])[trained])


def test_games_begin_at_the_starts_after_a_pickle_too():
    starts = [go.Game(5, go.Rules("chinese", komi=komi)) for komi in (0.5, 3)]
    starts[0].play("C3")
    play = pickle.loads(pickle.dumps(playing(go.Env(4, 5, move_limit=5), starts=iter(starts), seed=0)))
    starts[0].play("B2")
    assert {(one.game.rules.komi, one.start) for one in episodes_of(play, 12)} == {(0.5, 1), (3, 0)}


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"resign": False}, TypeError, "resign"),
        ({"seed": -1}, ValueError, "not -1"),
        ({"resign": 0.9}, ValueError, "resign"),
        ({"resign": -0.9, "play_out_share": 2}, ValueError, "play_out_share"),
        ({"fast_simulations": 0}, ValueError, "fast_simulations"),
        ({"fast_simulations": 2, "full_share": 0}, ValueError, "full_share"),
        ({"full_share": 0.5}, ValueError, "without fast_simulations"),
        ({"starts": []}, ValueError, "starts"),
        ({"starts": [go.Game(5), go.Game(9)]}, ValueError, r"starts\[1]"),
        ({"starts": go.Game(5)}, TypeError, "starts"),
        ({"starts": [othello.Game()]}, TypeError, "starts"),
    ],
)
def test_bad_options_of_self_play(options, error, cause):
    with pytest.raises(error, match=cause):
        playing(go.Env(1, 5), **options)


def test_an_interrupt_at_any_call_inside_finished_loses_no_episode():
    def interrupt(*_):
        nonlocal left
        if (left := left - 1) == 0:
            raise KeyboardInterrupt

    for calls in range(2, 22):
        play, left = playing(go.Env(3, 3, move_limit=1)), calls
        for _ in range(2):
            play.update(*network(play.leaves()))
        with pytest.raises(KeyboardInterrupt):
            sys.setprofile(interrupt)
            try:
                play.finished()
            finally:
                sys.setprofile(None)
        assert [type(episode) for episode in play.finished()] == [go.Episode] * 3


def test_a_fast_search_that_saves_nothing_is_a_full_one():
    assert episodes_of(playing(othello.Env(1), fast_simulations=4), 1)[0].trained.all()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="there is no fork here")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize(("seed", "different"), [(None, 4), (1, 2)])
def test_copies_of_a_run_repeat_its_games_only_under_a_seed(seed, different):
    def first_game(play):
        return tuple(episodes_of(play, 1)[0].game.moves)

    play, context = playing(othello.Env(1), seed=seed), multiprocessing.get_context("fork")
    stored, games = pickle.dumps(play), context.Queue()
    for _ in range(2):
        context.Process(target=lambda: games.put(first_game(play)), daemon=True).start()
        games.put(first_game(pickle.loads(stored)))
    assert len({games.get(timeout=60) for _ in range(4)}) == different
