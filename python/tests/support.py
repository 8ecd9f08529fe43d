import numpy as np
import pytest

from rowbits import go, othello

each_env = pytest.mark.parametrize(
    "make",
    [lambda **more: go.Env(5, (4, 3), encoder="katago", **more), lambda **more: othello.Env(5, **more)],
    ids=["go", "othello"],
)


def random_actions(generator, mask):
    return np.where(mask, generator.random(mask.shape), -1).argmax(axis=-1)


def play_randomly(game, seed, moves):
    generator = np.random.default_rng(seed)
    while len(game.moves) < moves and not game.is_over:
        game.play(random_actions(generator, game.legal_mask()))
    return game


def run(env, steps, seed=0):
    """Steps with random actions, and returns each step's result."""
    generator, results = np.random.default_rng(seed), []
    _, info = env.observe()
    for _ in range(steps):
        results.append(env.step(random_actions(generator, info["action_mask"])))
        info = results[-1][-1]
    return results


def row(obs, index):
    return {key: part[index] for key, part in obs.items()} if isinstance(obs, dict) else obs[index]


def assert_same(found, expected):
    if isinstance(expected, dict):
        assert found.keys() == expected.keys()
        found, expected = [found[key] for key in expected], list(expected.values())
    if isinstance(expected, np.ndarray) and expected.dtype != object:
        assert (found.dtype, found.shape, found.tobytes()) == (expected.dtype, expected.shape, expected.tobytes())
    elif isinstance(expected, list | tuple | np.ndarray):
        for one, other in zip(found, expected, strict=True):
            assert_same(one, other)
    else:
        assert found == expected


def each(batches):
    return [
        {key: row(value, index) for key, value in batch.items()}
        for batch in batches
        for index in range(len(batch["action"]))
    ]


def network(obs):
    """Answers that follow from each row's planes alone. It takes channels first."""
    planes = obs["planes"] if isinstance(obs, dict) else obs
    cells, actions = planes.reshape(len(planes), -1).astype(np.int64), planes[0, 0].size + 1
    keys = cells @ np.random.default_rng(0).integers(1 << 20, size=cells.shape[1])
    numbers = np.sin((keys[:, None] + 1.0) * np.arange(1, actions + 2)).astype(np.float32)
    return 2 * numbers[:, 1:], numbers[:, 0] / 2


def module_of(env):
    return go if isinstance(env, go.Env) else othello


def episodes_of(play, count):
    episodes = []
    while len(episodes) < count:
        play.update(*network(play.leaves()))
        episodes += play.finished()
    return episodes
