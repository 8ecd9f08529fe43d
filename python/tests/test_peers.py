"""Whole random games in lockstep with other libraries. Each test is skipped without its library."""

import numpy as np
import pytest

from rowbits import go, othello
from support import random_actions


def test_open_spiels_othello():
    """The rules are the same. Its planes are the empty squares, the player's discs and the opponent's."""
    game = pytest.importorskip("pyspiel").load_game("othello")

    def check(state, player, obs):
        empty, own, opponent = np.reshape(state.observation_tensor(player), (3, 8, 8))
        assert np.array_equal(obs[:2], [own, opponent]) and np.array_equal(empty, 1 - obs[0] - obs[1])

    env, generator, finished, passes = othello.Env(32), np.random.default_rng(0), 0, 0
    states = [game.new_initial_state() for _ in range(32)]
    obs, info = env.reset()
    while finished < 128:
        for state, planes, mask, player in zip(states, obs, info["action_mask"], info["to_move"], strict=True):
            assert (state.current_player(), state.legal_actions()) == (player, np.flatnonzero(mask).tolist())
            assert np.array_equal(planes[2].ravel(), mask[:64])
            check(state, player, planes)
        actions, movers = random_actions(generator, info["action_mask"]), info["to_move"]
        obs, reward, terminated, _, info = env.step(actions)
        passes += (actions == 64).sum()
        for index, state in enumerate(states):
            state.apply_action(actions[index])
            assert (state.is_terminal(), state.returns()[movers[index]]) == (terminated[index], reward[index])
            if terminated[index]:
                check(state, 1 - movers[index], info["final_obs"][index])
                states[index], finished = game.new_initial_state(), finished + 1
    assert passes > 0


def test_pgxs_9x9_go():
    """Pgx differs in three ways.

    - It allows a move that repeats a board, and the player then loses. We forbid it.
    - Its last plane marks White's turn, where AlphaGo Zero's marks Black's.
    - It scores every stone as alive. We count those inside the other side's pass-alive territory as dead.
    """
    pgx, jax, count = pytest.importorskip("pgx"), pytest.importorskip("jax"), 32
    theirs, rules, generator = pgx.make("go_9x9"), go.Rules(suicide=False), np.random.default_rng(0)
    step = jax.jit(jax.vmap(theirs.step))
    state = start = jax.device_get(jax.jit(jax.vmap(theirs.init))(jax.random.split(jax.random.key(0), count)))
    env = go.Env(count, 9, rules, dtype=bool, channels="last")
    is_live, is_turn_plane, same_scores = np.ones(count, bool), np.arange(17) == 16, 0
    obs, info = env.reset()
    while is_live.any():
        assert np.array_equal(obs[is_live] ^ is_turn_plane, state.observation[is_live])
        mask, movers = info["action_mask"], state.current_player
        for index, action in np.argwhere((mask != state.legal_action_mask) & is_live[:, None]):
            after = jax.device_get(step(state, np.full(count, action, np.int32)))
            assert not mask[index, action] and after.rewards[index, movers[index]] == -1
        actions = random_actions(generator, mask)
        obs, reward, terminated, truncated, info = env.step(actions)
        state, ended = jax.device_get(step(state, actions.astype(np.int32))), terminated | truncated
        assert np.array_equal(ended[is_live], state.terminated[is_live])
        for index in np.flatnonzero(ended & is_live):
            assert np.array_equal(info["final_obs"][index] ^ is_turn_plane, state.observation[index])
            assert reward[index] == state.rewards[index, movers[index]]
            same_scores += 1
        is_live &= ~ended
    assert same_scores > 0

    # Repetitions are rare in random games. Here Black gives up two stones, and would take one back.
    state, game = start, go.Game(9, rules)
    for action in [1, 9, 3, 10, 11, 80, 0, 2]:
        state = jax.device_get(step(state, np.full(count, action, np.int32)))
        game.play(action)
    assert np.flatnonzero(state.legal_action_mask[0] != game.legal_mask()).tolist() == [1]
    assert step(state, np.ones(count, np.int32)).rewards[0, state.current_player[0]] == -1
