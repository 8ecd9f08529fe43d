import pickle
import subprocess
import sys
import tracemalloc

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.wrappers.vector import DictInfoToList, FlattenObservation, RecordEpisodeStatistics

from rowbits import go, othello
from support import assert_same, each_env, random_actions, row


@each_env
@pytest.mark.parametrize("mode", [AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP])
def test_spaces_and_wrappers(make, mode):
    env = make(autoreset=mode, final=["game", "ownership"])
    assert isinstance(env, VectorEnv) and env.metadata["autoreset_mode"] == mode
    obs, info = env.reset(seed=1)
    assert obs in env.observation_space and row(obs, 0) in env.single_observation_space
    assert env.action_space.nvec.tolist() == [env.single_action_space.n] * 5 == [info["action_mask"].shape[1]] * 5
    wrapped, generator, ended = DictInfoToList(RecordEpisodeStatistics(env)), np.random.default_rng(0), []
    _, infos = wrapped.reset()
    for _ in range(70):
        masks = np.array([info["action_mask"] for info in infos])
        *_, infos = wrapped.step(random_actions(generator, masks))
        ended += [info for info in infos if "final_info" in info]
    assert len(ended) >= 5
    assert ended[0]["episode"]["l"] == len(ended[0]["final_info"]["game"].moves)
    wrapped.close()


@pytest.mark.parametrize("autoreset", ["next_step", "disabled"])
def test_observation_wrappers(autoreset):
    env = FlattenObservation(othello.Env(2, autoreset=autoreset))
    env.reset()
    assert_same(env.step([19, 37])[0], othello.Env(2).step([19, 37])[0].reshape(2, 192))


def test_make_vec():
    env = gymnasium.make_vec("rowbits/Go-v0", 3, size=5, autoreset="next_step", render_mode="rgb_array")
    assert isinstance(env, go.Env) and env.reset()[0].shape == (3, 17, 5, 5)
    copy = pickle.loads(pickle.dumps(env))
    assert (copy.spec.id, copy.render_mode, copy.metadata) == ("rowbits/Go-v0", "rgb_array", env.metadata)
    assert isinstance(gymnasium.make_vec("rowbits/Othello-v0"), othello.Env)


def test_render():
    env = go.Env(2, (3, 2), render_mode="ansi")
    env.step([1, 6])
    assert env.render() == (str(env.game(0)), str(env.game(1)))
    env = go.Env(1, (3, 2), render_mode="rgb_array")
    env.step([1])
    env.step([5])
    (image,) = env.render()
    assert (image.shape, image.dtype) == ((64, 96, 3), np.uint8)
    assert image[12::32, 12::32, 0].tolist() == [[220, 0, 220], [220, 220, 255]]
    assert othello.Env(1, render_mode="rgb_array").render()[0][108:172:32, 108:172:32, 0].tolist() == [
        [255, 0],
        [0, 255],
    ]


def test_reset_seeds_the_generator_as_gymnasium_does():
    env, (expected, _) = othello.Env(2), gymnasium.utils.seeding.np_random(7)
    env.reset(seed=np.int64(7))
    assert (env.np_random_seed, env.np_random.random()) == (7, expected.random())
    env.reset()
    with pytest.raises(ValueError):
        env.reset(seed=1, out={"other": None})
    assert pickle.loads(pickle.dumps(env)).np_random.random() == env.np_random.random() == expected.random()
    for seed in -1, [3, None]:
        assert len({(env.reset(seed=seed), env.np_random.random())[1] for _ in range(2)}) == 1


def test_close_calls_close_extras_once():
    calls = []

    class Recorded(othello.Env):
        def close_extras(self, **kwargs):
            calls.append(kwargs)

    env = Recorded(1)
    env.close(timeout=1)
    env.close()
    assert env.closed and calls == [{"timeout": 1}]


def test_spaces_take_no_memory_until_they_are_read():
    tracemalloc.start()
    env = go.Env(256, autoreset="disabled")
    assert env.single_observation_space.shape == (17, 19, 19)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 256 * 17 * 361
    assert env.observation_space is env.observation_space


def test_it_works_without_gymnasium():
    code = """
import sys; sys.modules['gymnasium'] = None; import numpy, rowbits
env = rowbits.othello.Env(1, autoreset='next_step'); env.reset(seed=1); env.render(); env.close()
print(env.step([19])[1], hasattr(env, 'action_space'), env.np_random.random() == numpy.random.default_rng(1).random())
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[0.] False True"
