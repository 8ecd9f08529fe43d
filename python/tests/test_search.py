import copy
import io
import re
import subprocess
import sys
import threading
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

from rowbits import go, othello, symmetry
from support import assert_same, each_env, module_of, network, row, run

each_policy = pytest.mark.parametrize("policy", ["puct", "gumbel"])


def searching(env, simulations=12, **options):
    run(env, 5)
    return module_of(env).Search(env, simulations, **{"seed": 0, **options})


def assert_same_result(found, expected):
    assert_same(vars(found), vars(expected))


@each_env
@each_policy
def test_a_result_is_consistent(make, policy):
    search = searching(make(), policy=policy)
    result, mask = search.run(network), search.env.observe()[1]["action_mask"]
    size = {"size": (4, 3)} if isinstance(search.env, go.Env) else {}
    assert result.visits.sum(axis=1).tolist() == [12] * 5 and search.leaves() is None
    assert np.array_equal(np.isnan(result.q), result.visits == 0)
    assert not result.visits[~mask].any() and not result.policy[~mask].any()
    assert np.allclose(result.policy.sum(axis=1), 1)
    assert np.allclose(result.priors, module_of(search.env).priors(network(search.env.observe()[0])[0], mask, **size))
    assert np.isnan(result.score).all() and np.isnan(result.scores).all() and (abs(result.value) <= 1).all()
    for game, action in enumerate(result.action):
        assert search.variation(game, action) == search.principal_variation(game)
        assert search.principal_variation(game)[0] == action
        _, best = search.table(game, moves=1).splitlines()
        assert best.split()[:2] == [search.env.game(game).name(action), str(result.visits[game, action])]


@each_env
@pytest.mark.parametrize("dtype", [np.bool_, np.float16, ml_dtypes.bfloat16, np.float32])
def test_the_first_leaves_are_the_observations(make, dtype):
    search = searching(make(dtype=dtype, channels="last"))
    assert_same(search.leaves(), search.env.observe()[0])
    assert_same(search.leaves(), search.env.observe()[0])
    assert search.games.tolist() == [0, 1, 2, 3, 4]


@each_env
def test_leaves_that_are_held_are_never_overwritten(make):
    search, held = searching(make(), [3, 30, 9, 1, 20]), []
    while (obs := search.leaves()) is not None:
        held.append((row(obs, -1), copy.deepcopy(row(obs, -1))))
        search.update(*network(obs))
    assert len(held) > 8 and search.result().visits.sum(axis=1).tolist() == [3, 30, 9, 1, 20]
    for view, copied in held:
        assert_same(view, copied)


def test_leaves_that_are_let_go_share_their_memory():
    addresses = set()
    searching(othello.Env(3)).run(lambda obs: addresses.add(obs.ctypes.data) or network(obs))
    assert len(addresses) == 1 and addresses.pop() % 64 == 0


@each_env
def test_fixed_rows_and_threads_change_no_result(make):
    options = {"simulations": [3, 30, 9, 1, 20], "leaves_per_game": 3, "symmetries": True, "dirichlet": (0.3, 0.25)}
    search = searching(make(threads=2), fixed_rows=True, **options)
    while (obs := search.leaves()) is not None:
        (logits, values), spare = network(obs), search.games < 0
        assert len(values) == len(spare) == 15
        assert not any(part[spare].any() for part in (obs.values() if isinstance(obs, dict) else [obs]))
        logits[spare], values[spare] = np.nan, np.nan
        search.update(logits, values)
    assert_same_result(search.result(), searching(make(), **options).run(network))


@each_env
def test_each_option_has_an_effect(make):
    def found(**options):
        result = searching(make(), 30, **options).run(network)
        return result.visits.tobytes() + result.action.tobytes() + result.policy.tobytes()

    puct = [{}, {"c_puct": 9}, {"fpu_reduction": -1}, {"dirichlet": (1, 0.9)}, {"temperature": [0, 99]}]
    puct += [{"symmetries": True}, {"leaves_per_game": 4}]
    gumbel = [{}, {"gumbel_scale": 9}, {"gumbel_scale": 9, "seed": 1}, {"considered": 2}, {"rescale_values": True}]
    gumbel = [{"policy": "gumbel", **more} for more in gumbel]
    assert len({found(**options) for options in puct + gumbel}) == len(puct + gumbel)


@each_env
@pytest.mark.parametrize(
    "convert",
    [
        lambda array: array.astype(np.float16),
        lambda array: array.astype(ml_dtypes.bfloat16),
        lambda array: array.astype(np.float64),
        lambda array: array.astype(">f4"),
        lambda array: array.astype(">f2"),
        lambda array: np.asfortranarray(array.astype(np.float16)),
        lambda array: array.repeat(2, axis=0)[::2],
        lambda array: array.tolist(),
    ],
)
def test_answers_of_any_type(make, convert):
    def coarse(obs):
        return [np.round(16 * part) / 16 for part in network(obs)]

    def converted(obs):
        logits, values = coarse(obs)
        return convert(logits), convert(values[:, None])

    assert_same_result(searching(make()).run(converted), searching(make()).run(coarse))


def test_a_huge_float64_logit_is_finite():
    result = othello.Search(othello.Env(1), 4).run(lambda obs: (np.full((1, 65), -1e300), [0]))
    assert result.visits.sum() == 4


@each_env
def test_a_bad_answer_changes_nothing(make):
    search = searching(make())
    with pytest.raises(ValueError, match="no leaves"):
        search.update([[0.0]], [0.0])
    logits, values = network(search.leaves())
    with pytest.raises(ValueError, match="no answer"):
        search.result()
    is_third = np.arange(5) == 3
    for bad in np.nan, np.inf, -np.inf:
        with pytest.raises(ValueError, match="row 3"):
            search.update(np.where(is_third[:, None], bad, logits), values)
        with pytest.raises(ValueError, match="row 3"):
            search.update(logits, np.where(is_third, bad, values))
    for answers in (logits.T, values), (logits.ravel(), values), (logits, values[1:]), (logits, values[None]):
        with pytest.raises(ValueError, match="shape"):
            search.update(*answers)
    with pytest.raises(TypeError, match="real numbers"):
        search.update(logits.astype(complex), values)
    assert_same_result(search.run(network), searching(make()).run(network))


@each_env
def test_a_step_keeps_trees(make):
    search = searching(make(), 40)
    before, twin = search.run(network), copy.deepcopy(search.env)
    with pytest.raises(ValueError):
        search.step([-1] * 5)
    step = search.step(before.action)
    assert_same(step, twin.step(before.action))
    search.update(*network(search.leaves()))
    goes_on, kept = ~(step[2] | step[3]), search.result().visits.sum(axis=1)
    assert goes_on.any() and (kept >= before.visits[range(5), before.action])[goes_on & ~before.proved].all()
    search.simulations = 50
    assert search.simulations == 50 and (search.run(network).visits.sum(axis=1) == 50).all()
    for drop in search.clear, search.env.reset:
        drop()
        with pytest.raises(ValueError, match="no answer"):
            search.result()
        search.run(network)


@each_env
@each_policy
@pytest.mark.parametrize("autoreset", ["same_step", "next_step"])
def test_whole_games(make, policy, autoreset):
    search, endings = searching(make(autoreset=autoreset), 3, policy=policy), 0
    for _ in range(70):
        _, _, terminated, truncated, _ = search.step(search.run(network).action)
        endings += (terminated | truncated).sum()
    assert endings >= 5


@pytest.mark.parametrize(
    "options",
    [{"simulations": 0}, {"simulations": [1, 2]}, {"simulations": []}, {"policy": "uct"}, {"c_puct": np.nan}]
    + [{"dirichlet": (0, 0.5)}, {"temperature": []}, {"temperature": -1}, {"leaves_per_game": 0}, {"seed": -1}]
    + [{"considered": -1, "policy": "gumbel"}, {"score_weight": -1}, {"solve_empty": 17}, {"solve_empty": -1}],
    ids=str,
)
def test_bad_options_are_named(options):
    with pytest.raises((ValueError, TypeError), match=next(iter(options))):
        othello.Search(othello.Env(3), **options)


@pytest.mark.parametrize("kind", [go.Search, go.SelfPlay])
def test_an_option_that_would_do_nothing_is_refused(kind):
    puct = {"c_puct": 1, "fpu_reduction": 0, "dirichlet": (1, 0.1), "temperature": 0, "reuse": False}
    for policy, options in ("gumbel", puct), ("puct", {"gumbel_scale": 0, "considered": 4, "rescale_values": False}):
        for name, value in options.items():
            with pytest.raises(ValueError, match=f"{name} .* {policy!r}".replace("'", '"')):
                kind(go.Env(1, 3), policy=policy, **{name: value})
    with pytest.raises(ValueError, match="solve_empty"):
        kind(go.Env(1, 3), solve_empty=4)


@each_env
@each_policy
def test_a_search_has_no_noise_unless_asked(make, policy):
    assert_same_result(*(searching(make(), policy=policy, seed=None).run(network) for _ in range(2)))


def test_a_missing_seed_is_a_fresh_one():
    first, second = (othello.Search(othello.Env(1), 4, dirichlet=(1, 0.5)) for _ in range(2))
    again = othello.Search(othello.Env(1), 4, dirichlet=(1, 0.5), seed=first.seed)
    assert not np.array_equal(first.run(network).priors, second.run(network).priors)
    assert_same_result(again.run(network), first.result())


@each_env
@pytest.mark.parametrize("symmetries", [False, True])
def test_a_callers_own_encoder_and_cache(make, symmetries):
    options = {"simulations": 30, "leaves_per_game": 2, "symmetries": symmetries}
    search, cache, encoder = searching(make(), **options), {}, ["katago"] * isinstance(make(), go.Env)
    while (rows := search.leaves(planes=False)) is not None:
        keys = search.keys
        assert keys.dtype == np.uint64 and len(keys) == len(search.games) == rows
        for index, key in enumerate(keys):
            game = search.leaf(index)
            assert len(game.moves) >= len(search.env.game(search.games[index]).moves)
            assert not encoder or key == game.cache_key()
            if key not in cache:
                cache[key] = network((game.encode(*encoder)["planes"] if encoder else game.encode())[None])
        for bad in -1, rows:
            with pytest.raises(IndexError):
                search.leaf(bad)
        search.update(*map(np.concatenate, zip(*(cache[key] for key in keys), strict=True)))
    assert_same_result(search.result(), searching(make(), **options).run(network))


@each_policy
def test_scores_are_averaged_like_values(policy):
    def with_scores(obs):
        logits, values = network(obs)
        return logits, values, 16 * values[:, None]

    search = searching(othello.Env(3), 30, policy=policy)
    result = search.run(with_scores)
    assert np.allclose(result.score, 16 * result.value) and np.array_equal(result.scores, 16 * result.q, equal_nan=True)
    search.simulations = 31
    with pytest.raises(ValueError, match="scores"):
        search.run(network)
    with pytest.raises(ValueError, match="score_weight"):
        searching(othello.Env(3), policy=policy, score_weight=0.5).run(network)
    weighted = searching(othello.Env(3), 30, policy=policy, score_weight=9).run(with_scores)
    assert not np.array_equal(weighted.policy, result.policy) and np.nanmax(abs(weighted.q)) <= 0.5


@each_env
def test_a_move_gets_the_visits_that_are_requested(make):
    search = searching(make())
    before = search.run(network)
    action = np.flatnonzero((before.priors[2] > 0) & (before.visits[2] < 9))[0]
    search.request_visits(2, action, 20)
    after = search.run(network)
    assert after.visits[2, action] == 20 and search.variation(2, action)[0] == action
    assert_same([after.action, after.policy], [before.action, before.policy])
    for bad in -1, np.flatnonzero(before.priors[2] == 0)[0]:
        with pytest.raises(ValueError, match="action"):
            search.request_visits(2, bad, 20)


@pytest.mark.parametrize("make", [lambda: go.Env(1, 5), lambda: othello.Env(1)], ids=["go", "othello"])
def test_set_game_keeps_a_tree(make):
    search = searching(make(), 200)
    search.run(network)
    game, line = search.env.game(0), search.principal_variation()
    game.play(line[0])
    game.play(line[1])
    search.env.set_game(0, game)
    assert search.result().visits.sum() > 0 and search.principal_variation()[0] in game.legal_moves()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no timer signals")
def test_ctrl_c_stops_leaves_and_the_search_goes_on():
    script = """
import signal
import numpy as np
from rowbits import othello
env, generator = othello.Env(4096), np.random.default_rng(0)
for _ in range(44):
    mask = env.observe()[1]["action_mask"]
    env.step(np.where(mask, generator.random(mask.shape), -1).argmax(axis=1))
env.copy_games(range(4096), int(np.argmax(mask.sum(axis=1))))
search = othello.Search(env, 1, solve_empty=16)
search.update(np.zeros((len(search.leaves()), 65)), np.zeros(4096))
signal.signal(signal.SIGALRM, signal.default_int_handler)
for _ in range(2):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.02)
        search.leaves()
    except KeyboardInterrupt:
        print(search.result().visits.sum(), search.result().proved.all())
"""
    (first, is_done), (second, _) = map(
        str.split, subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    )
    assert 0 < int(first) < int(second) and is_done == "False"


def test_the_analysis_example(tmp_path):
    example = Path(__file__).parents[1] / "examples/analyze.py"
    # White's C3 lets Black capture, and Black passes instead.
    (tmp_path / "game.sgf").write_text(
        record := "(;SZ[5]KM[0.5]PB[A \\] B]RE[W+R];B[bc];W[cc];B[cb];W[aa];B[dc];W[ee];B[])"
    )
    command = [sys.executable, example, tmp_path / "game.sgf", f"{example}:stand_in", "--batch", "4"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    ((game, information),) = go.games(io.BytesIO(done.stdout.encode()))
    assert game == go.Game.from_sgf(record) and (information["black"], information["result"]) == ("A ] B", "W+R")
    assert len(re.findall(r"C\[\w+: [\d.]+% to win, lead [+-]", done.stdout)) == 7 + done.stdout.count("Better is")
    assert re.search(r";B\[\]C\[[^]]*Better is C2[^]]*\]\)\n\(;B\[cd\]", done.stdout) and "7 of 7" in done.stderr


def test_other_mistakes():
    with pytest.raises(TypeError, match="go.Env"):
        go.Search(othello.Env(1))
    with pytest.raises(MemoryError):
        go.Search(go.Env(512), leaves_per_game=2**31 - 1)
    with pytest.raises(TypeError, match="dirichlet must be"):
        go.Search(go.Env(1, 3), dirichlet=0.3)
    search = go.Search(go.Env(2, 3))
    with pytest.raises(IndexError):
        search.table(2)
    with pytest.raises(AttributeError):
        search.c_puct = 2
    with pytest.raises(TypeError, match="integers"):
        search.simulations = 2.5
    assert search.simulations == 200


def test_other_threads_run_during_a_search():
    search, done, refusals = go.Search(go.Env(64, encoder="katago")), threading.Event(), []

    def interrupt():
        while not (done.is_set() or refusals):
            try:
                search.clear()
            except RuntimeError as error:
                refusals.append(str(error))

    thread = threading.Thread(target=interrupt)
    thread.start()
    for _ in range(200):
        if not refusals:
            search.leaves()
    done.set()
    thread.join()
    assert "in use" in refusals[0]


@each_env
@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16, np.float32, np.float64])
def test_priors_are_the_masked_softmax(make, dtype):
    env = make()
    module, size = module_of(env), {"size": (4, 3)} if isinstance(env, go.Env) else {}
    masks = run(env, 6)[-1][-1]["action_mask"]
    logits = np.random.default_rng(0).normal(size=masks.shape).astype(dtype)
    powers = np.exp(logits.astype(float)) * masks
    found = module.priors(logits, masks, **size)
    assert found.dtype == np.float32 and np.allclose(found, powers / powers.sum(axis=1, keepdims=True), atol=1e-6)
    for turns in range(8):
        assert_same(module.priors(symmetry.turn_policy(logits[0], turns, **size), masks[0], turns, **size), found[0])
    turns = np.array([3, 0, 5, 6, 1])
    assert_same(module.priors(symmetry.turn_policy(logits, turns, **size), masks, turns, **size), found)
    logits[2] = np.nan
    with pytest.raises(ValueError, match="row 2"):
        module.priors(logits, masks, **size)


def test_priors_of_a_padded_board_and_bad_arguments():
    logits, legal = np.log([1, 2, 9, 3, 4, 9, 9, 9, 9, 10]), np.ones(5, bool)
    assert np.allclose(go.priors(logits, legal, network_size=3), np.array([1, 2, 3, 4, 10]) / 20)
    for arguments, cause in [
        ((logits, legal), "shape"),
        ((logits[:5], legal, 8), "symmetry"),
        ((logits[:5], legal, [0, 1]), "symmetry"),
        ((logits[:4], legal[:4]), "size"),
        ((logits[:5], ~legal), "pass"),
    ]:
        with pytest.raises(ValueError, match=cause):
            go.priors(*arguments)
    with pytest.raises(ValueError, match="pass"):
        othello.priors(np.zeros(65), np.ones(65, bool))
