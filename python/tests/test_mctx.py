"""The Gumbel search in lockstep with DeepMind's `mctx`, which calls back for our games and the same network."""

import numpy as np
import pytest

from rowbits import go, othello
from support import module_of, network, run

jax, mctx = pytest.importorskip("jax"), pytest.importorskip("mctx")

SIMULATIONS, CONSIDERED = 24, 8


def answer(game):
    """mctx knows no illegal actions below the root, so they get a logit that no value can make up for."""
    logits, values = network(game.encode()[None])
    return np.where(game.legal_mask(), logits[0], np.float32(-1e9)), values[0]


def mctx_search(games):
    roots = len(games)

    def expand(parents, actions):
        rows = []
        for parent, action in zip(np.asarray(parents), np.asarray(actions), strict=True):
            games.append(games[parent].copy())
            games[-1].play(action)
            assert not games[-1].is_over
            rows.append((np.int32(len(games) - 1), *answer(games[-1])))
        return tuple(map(np.array, zip(*rows, strict=True)))

    def recurrent(_parameters, _key, actions, parents):
        children, logits, values = jax.pure_callback(expand, like, parents, actions)
        zeros = jax.numpy.zeros(roots)
        return mctx.RecurrentFnOutput(reward=zeros, discount=zeros - 1, prior_logits=logits, value=values), children

    like = (np.arange(roots, dtype=np.int32), *map(np.array, zip(*map(answer, games), strict=True)))
    root = mctx.RootFnOutput(embedding=like[0], prior_logits=like[1], value=like[2])
    options = {"max_num_considered_actions": CONSIDERED, "gumbel_scale": 0.0}
    options["invalid_actions"] = ~np.array([game.legal_mask() for game in games])
    return jax.jit(lambda key: mctx.gumbel_muzero_policy((), key, root, recurrent, SIMULATIONS, **options))(
        jax.random.key(0)
    )


@pytest.mark.parametrize("make", [lambda: go.Env(12, 9), lambda: othello.Env(12)], ids=["go", "othello"])
def test_gumbel_equals_mctx(make):
    env = make()
    run(env, 14)
    ours = module_of(env).Search(env, SIMULATIONS, "gumbel", considered=CONSIDERED, rescale_values=True).run(network)
    theirs = mctx_search([env.game(index) for index in range(env.num_envs)])
    summary, visited = theirs.search_tree.summary(), ours.visits > 0
    assert np.array_equal(ours.visits, summary.visit_counts) and np.array_equal(ours.action, theirs.action)
    assert np.allclose(ours.q[visited], np.asarray(summary.qvalues)[visited], atol=1e-5)
    # mctx's own root value is the mean of all simulations.
    own, all_visits = network(env.observe()[0])[1], np.nansum(ours.q * ours.visits, axis=1)
    assert np.allclose((own + all_visits) / (1 + SIMULATIONS), summary.value, atol=1e-5)
    assert np.allclose(ours.policy, theirs.action_weights, atol=1e-4)


def test_jaxs_bfloat16_answers():
    def halved(obs):
        return [jax.device_put(part.astype(jax.numpy.bfloat16)) for part in network(obs)]

    def widened(obs):
        return [np.asarray(part, np.float32) for part in halved(obs)]

    found, expected = (othello.Search(othello.Env(2), 20).run(one) for one in (halved, widened))
    assert np.array_equal(found.q, expected.q, equal_nan=True)
