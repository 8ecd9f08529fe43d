import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they limit the address space")


def with_little_memory(before, call):
    """What a process prints that may grow by only 16 MiB during `call`."""
    script = f"""
import resource
import numpy as np
from rowbits import go, othello
{before}
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (16 << 20),) * 2)
try:
    {call}
except MemoryError:
    print("refused")
print(go.Env(2).num_envs)
"""
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


@pytest.mark.parametrize(
    "call",
    [
        "go.Env(1 << 16)",
        "othello.Env(1 << 20)",
        "go.Game(9).playouts(100_000_000)",
        "othello.Game().playouts(100_000_000)",
        "next(go.samples(paths, shuffle=True, buffer_size=1 << 22))",
        "next(go.samples(paths, batch_size=1 << 18))",
        "next(go.samples(paths, batch_size=2000, dtype='float32'))",
        "go.Env(1).copy_games(many, many)",
        "go.Env(1).copy_games(many[:900_000], many[:900_000])",
        "go.Env(1).step(many)",
    ],
)
def test_too_much_for_memory(call, tmp_path):
    (tmp_path / "a.sgf").write_text("(" + ";B[];W[]" * 20 + ")")
    before = f"paths, many = [{str(tmp_path / 'a.sgf')!r}] * 1000, np.zeros(1 << 22, np.int64)"
    assert with_little_memory(before, call) == ["refused", "2"]


def test_a_swap_needs_no_copy_of_the_batch():
    assert with_little_memory("env = go.Env(1024)", "env.copy_games([0, 1], [1, 0])") == ["2"]


@pytest.mark.parametrize(
    "call",
    [
        "env.step(passes)",
        "[env.game(0) for _ in range(9999)]",
        "list(go.games(file))",
        "[game.copy() for _ in range(9999)]",
        "[go.Game.from_sgf(text) for _ in range(9999)]",
        "[pickle.loads(stored) for _ in range(9999)]",
        "go.samples([game] * 9999)",
        "while True: buffer.add(episode)",
    ],
)
def test_too_many_games_for_memory(call):
    before = """
import io, pickle
text = b"(" + b";B[];W[]" * 100 + b";B[aa])"
game, file, passes = go.Game.from_sgf(text), io.BytesIO(text * 999), np.full(512, 361)
env, buffer, stored = go.Env(512, final=["game"], move_limit=202), go.ReplayBuffer(10**9), pickle.dumps(game)
env.set_game(0, game)
env.copy_games(np.arange(512), 0)
env.observe()
episode = go.Episode(game, np.full((201, 362), 1 / 362), np.zeros(201), 1)
"""
    # What the call has filled must go, to leave room for the last check.
    call = f"try: exec({call!r})\n    finally: buffer = None"
    assert with_little_memory(before, call) == ["refused", "2"]
