import io
import multiprocessing
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from rowbits import go, othello, symmetry
from support import assert_same, each, episodes_of, play_randomly, random_actions

EXTRAS = ["next_action", "to_move", "komi"]


def episode_of(game, outcome=1, start=0, share=1.0):
    """Each row's value is its move's number, and about `share` of its policy is not zero."""
    module, generator = go if isinstance(game, go.Game) else othello, np.random.default_rng(0)
    shape = (len(game.moves) - start, len(game.legal_mask()))
    policy = generator.random(shape) * (generator.random(shape) < share)
    policy[~policy.any(axis=1), -1] = 1
    policy /= policy.sum(axis=1, keepdims=True)
    return module.Episode(game, policy, np.arange(start, len(game.moves)), outcome, start)


def holding(*episodes, capacity=100_000):
    buffer = (go if isinstance(episodes[0], go.Episode) else othello).ReplayBuffer(capacity)
    for episode in episodes:
        buffer.add(episode)
    return buffer


def long_game(game, seed, moves):
    """It goes on after its endings, and passes seldom, so boards come back."""
    generator = np.random.default_rng(seed)
    while len(game.moves) < moves:
        mask = game.legal_mask()
        mask[-1] = generator.random() < 0.3 or not mask[:-1].any()
        game.play(random_actions(generator, mask))
    return game


def assert_samples_equal(episode, expected, **options):
    seen = {
        int(one["root_value"]): one for one in each([holding(episode).sample(4 * len(expected), seed=0, **options)])
    }
    assert min(seen) >= episode.start and len(seen) > 0.9 * len(episode.value)
    for number, sample in seen.items():
        assert np.allclose(sample.pop("policy"), episode.policy[number - episode.start], rtol=2**-12, atol=0)
        del sample["root_value"]
        assert_same(sample, expected[number])


@pytest.mark.parametrize("encoder", ["alphago_zero", "leela_zero", "katago"])
@pytest.mark.parametrize("rules", ["tromp-taylor", "chinese", "japanese", "aga-button", "new-zealand"])
def test_go_samples_are_those_of_the_record(encoder, rules):
    odd = "(;SZ[5]HA[2]AB[bb][dd];W[cc];W[cb];B[aa];B[ee])"
    games = [go.Game(2, rules), go.Game((3, 2), rules), go.Game(3, rules), go.Game.from_sgf(odd, rules=rules)]
    for seed, game in enumerate([*games, go.Game(15, rules)]):
        episode = episode_of(long_game(game, seed, 60), start=seed, share=0.25 * seed)
        options = {"encoder": encoder, "extras": EXTRAS}
        expected = each(go.samples(io.BytesIO(episode.to_sgf().encode()), size=game.size, **options))
        assert_samples_equal(episode, expected, **options)


@pytest.mark.parametrize("encoder", ["alphago_zero", "katago"])
def test_samples_of_the_encore(encoder):
    """A ko is taken in it, and then freed by a move on the stone itself."""
    game, expected = go.Game((4, 3), go.Rules("japanese", encore=True)), []
    for move in "B3 C3 A2 D2 B1 C1 pass B2 pass pass C2 C2 pass B2 pass".split():
        expected.append((game.encode(encoder), game.legal_mask()))
        game.play(move)
    assert expected[11][1][game.action("C2")]
    for sample in each([holding(episode_of(game)).sample(100, encoder)]):
        assert_same((sample["obs"], sample["action_mask"]), expected[int(sample["root_value"])])


@pytest.mark.parametrize("rules", ["chinese", "aga-button", "japanese", go.Rules("japanese", encore=True)], ids=str)
def test_katago_samples_are_those_of_encode(rules):
    handicap = go.Game.from_sgf("(;SZ[9]HA[3]AB[cc][gg][cg])", rules=rules)
    for seed, (game, moves) in enumerate([(go.Game((4, 3), rules), 90), (handicap, 150), (go.Game(19, rules), 300)]):
        episode, expected = episode_of(long_game(game.copy(), seed, moves)), []
        for move in episode.game.moves:
            expected.append((game.encode("katago"), game.legal_mask()))
            game.play(move)
        for sample in each([holding(episode).sample(3 * moves, "katago")]):
            assert_same((sample["obs"], sample["action_mask"]), expected[int(sample["root_value"])])


def test_a_pickle_keeps_a_handicap_of_moves():
    game = go.Game.from_sgf("(;SZ[5]RU[Chinese]KM[0.5]HA[2];B[bb];B[dd];W[cc];B[cb];W[];B[])")
    buffer = pickle.loads(pickle.dumps(holding(episode_of(game, np.sign(game.final_score())))))
    assert set(abs(buffer.sample(4, extras=["score"])["score"])) == {abs(game.final_score())}


@pytest.mark.parametrize("options", [{}, {"dtype": "bits"}, {"dtype": np.float16, "channels": "last"}], ids=str)
def test_othello_samples_are_those_of_the_record(options):
    game, options = play_randomly(othello.Game(), 0, 99), {**options, "extras": [*EXTRAS, "score", "ownership"]}
    episode = episode_of(game, np.sign(game.final_score()), start=3, share=0.5)
    assert_samples_equal(episode, each(othello.samples(game, **options)), **options)


@pytest.mark.parametrize(("game", "count"), [(go.Game(5), 8), (go.Game((5, 4)), 4), (othello.Game(), 8)])
def test_a_symmetry_turns_all_of_a_sample(game, count):
    size, buffer = getattr(game, "size", 8), holding(episode_of(play_randomly(game.copy(), 1, 12), share=0.5))
    plain, turned = (each([buffer.sample(100, symmetries=flag, seed=1)]) for flag in (False, True))
    seen = set()
    for one, other in zip(plain, turned, strict=True):
        policies = [symmetry.turn_policy(one["policy"], turn, size=size).tolist() for turn in range(8)]
        seen.add(turn := policies.index(other["policy"].tolist()))
        assert_same(other["obs"], symmetry.turn_planes(one["obs"], turn))
        assert_same(other["action_mask"], symmetry.turn_policy(one["action_mask"], turn, size=size))
        assert other["action"] == symmetry.turn_action(one["action"], turn, size=size)
    assert seen == set(range(count))


@pytest.mark.parametrize("rules", ["tromp-taylor", "japanese", go.Rules("japanese", encore=True)], ids=str)
def test_score_and_ownership_are_the_environments(rules):
    episode = episodes_of(go.SelfPlay(go.Env(1, 5, rules, move_limit=20), 2, seed=0), 1)[0]
    env = go.Env(1, 5, rules, move_limit=20, final=["ownership"])
    final = [env.step([action]) for action in episode.game.moves][-1][-1]["final_info"]
    assert f"+{abs(final['score'][0])}]" in episode.to_sgf()
    for sample in each([holding(episode).sample(20, extras=["score", "ownership", "to_move"])]):
        sign = 1 - 2 * int(sample["to_move"])
        assert (sample["score"], sample["outcome"]) == (sign * final["score"][0], sign * episode.outcome)
        assert np.array_equal(sample["ownership"], sign * final["ownership"][0]) and sample["has_ownership"]
    for outcome in None, -episode.outcome:
        batch = holding(episode_of(episode.game, outcome)).sample(4, extras=["score", "ownership"])
        assert not batch["has_score"].any() and not batch["has_ownership"].any()
        assert batch["has_outcome"].all() == (outcome is not None)


def test_the_oldest_games_leave_and_draws_are_uniform():
    buffer = holding(*(episode_of(long_game(go.Game(4), 0, moves)) for moves in (9, 8, 2, 10)), capacity=20)
    assert (len(buffer), buffer.num_games, buffer.capacity) == (20, 3, 20)
    batch = buffer.sample(8000, seed=0, extras=["game"])
    keys, counts = np.unique(100 * batch["game"] + batch["root_value"], return_counts=True)
    assert keys.tolist() == [*range(100, 108), 200, 201, *range(300, 310)] and abs(counts - 400).max() < 80
    assert_same(buffer.sample(9, seed=1), buffer.sample(9, seed=1))
    assert buffer.sample(9)["policy"].tobytes() != buffer.sample(9)["policy"].tobytes()


@pytest.mark.parametrize(
    ("game", "moves"), [(go.Game(19), 250), (go.Game(9), 80), (go.Game(7), 40), (othello.Game(), 60)]
)
def test_the_memory_of_a_sample(game, moves):
    game, actions = play_randomly(game.copy(), 0, moves), len(game.legal_mask())
    dense, sparse = (holding(episode_of(game, share=share)) for share in (1, 5 / actions))
    assert 2 * actions < dense.nbytes / len(dense) <= 2 * actions + 32
    assert sparse.nbytes / len(sparse) <= 4 * 6 + 32


def test_bad_episodes_change_nothing():
    game = long_game(go.Game(3), 0, 4)
    good = episode_of(game)
    buffer = holding(good, capacity=6)
    for episode, cause in [
        (episode_of(long_game(go.Game(4), 0, 4)), "board"),
        (episode_of(long_game(go.Game(3), 0, 7)), "capacity"),
        (go.Episode(game, -good.policy, good.value, 1), "row 0"),
        (go.Episode(game, good.policy, [0, 0, np.nan, 0], 1), "row 2"),
    ]:
        with pytest.raises(ValueError, match=cause):
            buffer.add(episode)
    with pytest.raises(TypeError, match="go.Episode"):
        buffer.add(episode_of(othello.Game()))
    assert_same(buffer.sample(seed=0), holding(good).sample(seed=0))
    for arguments, cause in [((2,), "outcome"), ((1, 1), "shape"), ((1, -1), "start")]:
        with pytest.raises(ValueError, match=cause):
            go.Episode(game, good.policy, good.value, *arguments)
    with pytest.raises(ValueError, match="empty"):
        go.ReplayBuffer().sample()
    with pytest.raises(MemoryError):
        buffer.sample(2**31 - 1)


def test_threads_share_a_buffer():
    episode = episode_of(long_game(go.Game(5), 0, 20))
    buffer = holding(episode)
    with ThreadPoolExecutor(2) as pool:
        for call in [pool.submit(*job) for job in [(buffer.sample, 64), (buffer.add, episode)] * 20]:
            call.result()
    assert len(buffer) == 21 * 20


def stored_objects():
    """What `training-version-1.pickle` holds. That file is never made again."""
    objects = []
    for module, env in (go, go.Env(2, 3)), (othello, othello.Env(2)):
        game = env.game(0)
        for _ in range(5):
            game.play(game.legal_moves()[0])
        policy = np.eye(len(game.legal_mask()))[game.moves]
        episode = module.Episode(game, policy[1:], [0.5, -0.5, 0.25, 0], -1, 1)
        dense = module.Episode(game, np.full_like(policy, 1 / policy.shape[1]), np.zeros(5), None)
        play = module.SelfPlay(env, [1, 2], "puct", seed=3, dirichlet=None, temperature=0)
        for _ in range(7):
            play.leaves()
            play.update(np.zeros((2, policy.shape[1])), np.zeros(2))
        objects.append((episode, holding(dense, episode, dense, capacity=10), play))
    return objects


@pytest.mark.parametrize("is_fresh", [True, False])
def test_pickles_open(is_fresh):
    objects = stored_objects()
    data = pickle.dumps(objects) if is_fresh else Path(__file__).with_name("training-version-1.pickle").read_bytes()
    for (episode, buffer, play), expected in zip(pickle.loads(data), objects, strict=True):
        assert_same(
            *([one.game.moves, one.policy, one.value, one.outcome, one.start] for one in (episode, expected[0]))
        )
        found, wanted = (one.sample(seed=0, extras=["game"]) for one in (buffer, expected[1]))
        if not is_fresh:
            # The file's dense rows are no distributions, which a buffer took then.
            wanted["policy"][wanted["policy"].min(axis=1) > 0] = 1 / 128
        assert_same(found, wanted)
        assert_same(play.env.observe(), expected[2].env.observe())
        assert play.__getstate__()[1]["rows"] == expected[2].__getstate__()[1]["rows"]
        assert episodes_of(play, 1)[0].start == 0


def test_damaged_pickles_are_refused():
    episode, buffer, play = stored_objects()[0]
    for one in episode, buffer, play:
        for state, cause in ((9, one.__getstate__()[1]), "version 9"), ((1, {}), "damaged"):
            with pytest.raises(ValueError, match=cause):
                object.__new__(type(one)).__setstate__(state)
    for one in episode, buffer:
        data = one.pack()
        for damaged, cause in (data[:-1], "length"), (data + b"!", "length|follow"), (b"x" + data, "first bytes"):
            with pytest.raises(ValueError, match=cause):
                type(one).unpack(damaged)
        with pytest.raises(ValueError, match="other game"):
            getattr(othello, type(one).__name__).unpack(data)
    for games in [(episode.game.__reduce__()[1][0], 1, 0, b"\0")], [(b"", 1)]:
        with pytest.raises(ValueError):
            go.ReplayBuffer().__setstate__((1, {"capacity": 9, "games": games, "added": {}}))


def test_packed_episodes_and_buffers_keep_everything():
    for episode, buffer, _ in stored_objects():
        episode.trained[1:3], episode.resigned = False, True
        for copy in type(episode).unpack(bytearray(episode.pack())), pickle.loads(pickle.dumps(episode)):
            assert_same(vars(copy), vars(episode))
        buffer.add(episode)
        options = {"seed": 0, "extras": [*EXTRAS, "score", "ownership", "game"]}
        assert_same(type(buffer).unpack(buffer.pack()).sample(**options), buffer.sample(**options))
        assert set(holding(episode).sample(50)["root_value"]) == {0.5, 0} and len(holding(episode)) == 2


def test_only_a_counted_game_has_a_score():
    def is_counted(game):
        buffer = holding(episode_of(game))
        batches = [one.sample(1, extras=["score", "ownership"]) for one in (buffer, pickle.loads(pickle.dumps(buffer)))]
        (answer,) = {batch[key][0] for batch in batches for key in ("has_score", "has_ownership")}
        return answer

    for result, passes, expected in [
        ("", "", False),
        ("RE[B+R]", "", False),
        ("RE[B+T]", ";W[];B[]", False),
        ("RE[B+9]", "", True),
        ("", ";W[];B[]", True),
    ]:
        assert is_counted(go.Game.from_sgf(f"(;SZ[3]{result};B[bb]{passes})")) == expected
    moves = "B[e6]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5]"
    assert is_counted(othello.Game.from_text(f"(;GM[Othello]RE[+64]{moves};)"))
    assert not is_counted(othello.Game.from_text(f"(;GM[Othello]RE[+64:t]{moves};)"))
    assert not is_counted(othello.Game.from_text("f5 1-0"))


@pytest.mark.skipif(sys.platform == "win32", reason="it has no timer signals")
def test_a_signal_handler_may_use_the_buffer():
    script = """
import pickle, signal
import numpy as np
from rowbits import go
buffer, calls = go.ReplayBuffer(), []
buffer.add(go.Episode(go.Game.from_sgf("(;SZ[3];B[bb])"), np.full((1, 10), 0.1), [0], 1))
def handle(*_):
    calls.append((len(buffer), buffer.sample(1)))
    signal.setitimer(signal.ITIMER_REAL, 0.001 * (len(calls) < 200))
signal.signal(signal.SIGALRM, handle)
handle()
while len(calls) < 200:
    buffer.sample(1, dtype=np.float32, extras=["score"]), buffer.sample(1), pickle.dumps(buffer)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


def test_an_unpickled_episode_is_aligned():
    episodes = [pickle.loads(pickle.dumps(episode_of(long_game(go.Game(3), 0, moves)))) for moves in range(1, 9)]
    assert {array.ctypes.data % 64 for one in episodes for array in (one.policy, one.value)} == {0}


class NamedPlay(go.SelfPlay):
    __slots__ = ("__dict__", "name", "unset")


def test_a_pickle_keeps_the_attributes_of_a_subclass():
    play = NamedPlay(go.Env(1, 3))
    play.name, play.round = "a", 2
    opened = pickle.loads(pickle.dumps(play))
    assert (opened.name, vars(opened)) == ("a", {"round": 2})


def test_a_policy_is_a_distribution_within_rounding():
    game = play_randomly(go.Game(5), 0, 2)

    def with_last_row(row):
        return go.Episode(game, [np.eye(26)[0], row], [0, 0], 1)

    assert holding(with_last_row(np.eye(26)[0] * 1.0000001)).sample(8)["policy"].max() == 1
    for row, cause in (np.zeros(26), "sums to 0"), (np.ones(26), "sums to 26"), (np.r_[2, -1, [0] * 24], "negative"):
        with pytest.raises(ValueError, match=f"row 1: .*{cause}"):
            holding(with_last_row(row))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="there is no fork here")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_forked_workers_draw_other_batches_even_while_a_thread_samples():
    buffer, context = holding(episode_of(play_randomly(go.Game(9), 0, 60))), multiprocessing.get_context("fork")
    batches, is_done = context.Queue(), threading.Event()

    def keep_sampling():
        while not is_done.is_set():
            buffer.sample(512)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(keep_sampling)
        try:
            for _ in range(5):
                context.Process(target=lambda: batches.put(tuple(buffer.sample(30)["action"])), daemon=True).start()
            assert len({batches.get(timeout=60) for _ in range(5)}) == 5
        finally:
            is_done.set()
