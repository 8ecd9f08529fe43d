import os
from pathlib import Path

import pytest


@pytest.fixture
def corpus():
    if "ROWBITS_CORPUS" not in os.environ:
        pytest.skip("ROWBITS_CORPUS is not set")
    return Path(os.environ["ROWBITS_CORPUS"])
