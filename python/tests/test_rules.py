import numpy as np
import pytest

from rowbits import go

SEKI = ". X . O . O X . X O .\nX X X O O O X X X X X"


def test_territory_leaves_seki_out():
    game = go.Game.from_sgf(SEKI, rules="japanese")
    dead = game.chain("K2")
    territory = game.territory(dead)
    assert (territory.shape, territory.dtype) == (game.board.shape, game.board.dtype)
    assert territory.tolist() == [[0] * 7 + [1, 0, 1, 1], [0] * 11]
    assert game.final_score(dead) == 3 + 1 - 6.5
    with pytest.raises(ValueError, match="no stone"):
        game.territory(np.ones_like(dead))
