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
