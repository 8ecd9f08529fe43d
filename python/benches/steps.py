"""Each library's way to step 256 games: a move, an observation and a mask. All play one script of random moves."""

from collections.abc import Callable
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from rowbits import go, othello

GAMES = 256
# For each step, the actions and which games they end.
Script = list[tuple[NDArray[np.int64], NDArray[np.bool_]]]


def random_script(env: go.Env | othello.Env, length: int) -> Script:
    generator, script = np.random.default_rng(0), []
    _, info = env.reset()
    for _ in range(length):
        mask = info["action_mask"]
        actions = np.where(mask, generator.random(mask.shape, np.float32), -1).argmax(axis=1)
        _, _, terminated, truncated, info = env.step(actions)
        script.append((actions, terminated | truncated))
    return script


def go_script(size: int, length: int) -> Script:
    # Without suicide or repetition, the moves are legal in every library.
    return random_script(go.Env(GAMES, size, go.Rules(suicide=False)), length)


def ours(env: go.Env | othello.Env, script: Script) -> Callable[[], float]:
    def run() -> float:
        # As in a user's loop, each result lives until the next one has come.
        result: object = env.reset()
        start = perf_counter()
        for actions, _ in script:
            result = env.step(actions)
        del result
        return (perf_counter() - start) / (len(script) * GAMES)

    return run


def open_spiel(name: str, script: Script) -> Callable[[], float]:
    import pyspiel
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game(name)
    # An observer fills one array in place, where `observation_tensor` would build a list.
    observer = make_observation(game)
    observe, tensor = observer.set_from, observer.tensor.data
    obs = [row.data for row in np.zeros((GAMES, len(tensor)), np.float32)]
    masks = [row.data for row in np.zeros((GAMES, game.num_distinct_actions()), np.uint8)]
    lists = [(actions.tolist(), ended.tolist()) for actions, ended in script]

    def run() -> float:
        states = [game.new_initial_state() for _ in range(GAMES)]
        start = perf_counter()
        for actions, ended in lists:
            for index, state in enumerate(states):
                state.apply_action(actions[index])
                if ended[index]:
                    state = states[index] = game.new_initial_state()
                observe(state, state.current_player())
                obs[index][:] = tensor
                masks[index][:] = bytearray(state.legal_actions_mask())
        return (perf_counter() - start) / (len(script) * GAMES)

    return run


def pgx(name: str, script: Script) -> Callable[[], float]:
    import jax
    import pgx

    env = pgx.make(name)
    first = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(0), GAMES))
    moves = [jax.numpy.asarray(actions, np.int32) for actions, _ in script]
    step = jax.jit(jax.vmap(env.step))
    jax.block_until_ready(step(step(first, moves[0]), moves[1]))

    def run() -> float:
        state, start = first, perf_counter()
        for actions in moves:
            state = step(state, actions)
        jax.block_until_ready(state)
        return (perf_counter() - start) / (len(script) * GAMES)

    return run


def envpool(name: str, script: Script) -> Callable[[], float]:
    import envpool

    env = envpool.make_gymnasium(name, num_envs=GAMES, num_threads=1)
    moves = [actions.astype(np.int32) for actions, _ in script]

    def run() -> float:
        env.reset()
        start = perf_counter()
        for actions in moves:
            env.step(actions)
        return (perf_counter() - start) / (len(script) * GAMES)

    return run
