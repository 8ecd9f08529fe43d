import numpy as np
import pytest

from rowbits import go, othello
from support import assert_same, run


def arrays_in(value):
    if isinstance(value, dict | list | tuple):
        return [array for part in (value.values() if isinstance(value, dict) else value) for array in arrays_in(part)]
    return [value] if value.dtype != object else []


def test_returned_arrays_stay_as_they_are():
    env, kept = go.Env(4, 9), []
    for action in range(24):
        obs = env.step([action] * 4)[0]
        # Whatever still sees the memory must keep it from being used again.
        view = [obs, obs[1:, :2], memoryview(obs), np.from_dlpack(obs), obs.base, None][action % 6]
        if view is None:
            obs.flags.writeable = False
        else:
            kept.append((view, np.array(view)))
        del obs
    for view, expected in kept:
        assert_same(np.asarray(view), expected)


def test_memory_is_used_again_whatever_was_done_to_its_flags():
    env, twin, addresses = go.Env(4, 9), go.Env(4, 9), set()
    for action in range(5):
        result = env.step([action] * 4)
        assert_same(result, twin.step([action] * 4))
        addresses.add(result[0].ctypes.data)
        result[0].base.setflags(write=False)
        result[4]["action_mask"].base.setflags(write=False)
        del result
    assert len(addresses) == 1


def test_arrays_are_aligned_and_share_no_memory(tmp_path):
    (tmp_path / "a.sgf").write_text("(;B[aa];W[bb];B[cc])")
    game, patterns, obs = go.Game(5), othello.Patterns.standard(), othello.Env(3).reset()[0]
    results = [run(go.Env(3, 3, encoder="katago", dtype=np.float16, move_limit=2), 4), run(othello.Env(3), 3)]
    results += [list(go.samples(tmp_path, "katago", 2)), game.encode("katago"), game.playouts(3), game.board]
    results += [game.legal_mask(), patterns.indices(obs), patterns.offsets, othello.Game().encode()]
    results += [patterns.evaluate(obs, np.zeros(patterns.weight_count, np.int16))]
    addresses = [array.ctypes.data for array in arrays_in(results)]
    assert {address % 64 for address in addresses} == {0}
    assert len(set(addresses)) == len(addresses) > 80


def test_buffers_that_overlap_are_refused_however_they_were_made():
    env, memory = go.Env(2, 3, encoder="katago"), bytearray(1024)
    before = env.observe()

    def at(offset, shape, dtype):
        return np.frombuffer(memoryview(memory)[offset:], dtype, np.prod(shape)).reshape(shape)

    planes = at(0, (2, 22, 3, 3), np.uint8)
    for out in [
        {"terminated": at(0, 2, bool), "truncated": at(1, 2, bool)},
        {"reward": at(392, 2, np.float32), "obs": {"planes": planes}},
    ]:
        with pytest.raises(ValueError, match="overlaps"):
            env.step([0, 0], out=out)
    assert_same(env.observe(), before)
    for out in [
        {"obs": {"planes": planes, "features": at(100, (2, 19), np.float32)}},
        {"action_mask": at(0, (2, 10), bool), "to_move": at(19, 2, np.uint8)},
    ]:
        with pytest.raises(ValueError, match="overlaps"):
            env.reset(out=out)
    env.step([0, 0], out={"action_mask": at(0, (2, 10), bool), "to_move": at(20, 2, np.uint8)})
    assert memory[18:22] == bytes([1, 1, 1, 1]) and memory[0] == 0
