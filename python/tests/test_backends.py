import numpy as np
import pytest

import rowbits
from rowbits import go, othello


@pytest.fixture(autouse=True)
def detect_again():
    yield
    rowbits.force_backend("auto")


def played(env):
    obs, info = env.reset()
    for _ in range(30):
        obs, *_, info = env.step(info["action_mask"].argmax(axis=1))
    return obs


@pytest.mark.parametrize("name", ["portable", "avx2", "avx512", "neon"])
@pytest.mark.parametrize("make", [lambda: go.Env(3, size=9), lambda: othello.Env(9)])
def test_a_forced_back_end_agrees_with_scalar(name, make):
    rowbits.force_backend("scalar")
    assert rowbits.backend() == "scalar"
    expected = played(make())
    try:
        rowbits.force_backend(name)
    except ValueError as error:
        assert "lacks" in str(error)
        pytest.skip(f"this CPU lacks {name}")
    assert rowbits.backend() == name
    assert np.array_equal(played(make()), expected)


def test_a_wrong_name_changes_nothing_and_auto_detects_again():
    detected = rowbits.backend()
    rowbits.force_backend("SCALAR")
    with pytest.raises(ValueError, match="sse9.*unknown back end.*avx512"):
        rowbits.force_backend("sse9")
    assert rowbits.backend() == "scalar"
    rowbits.force_backend("auto")
    assert rowbits.backend() == detected
