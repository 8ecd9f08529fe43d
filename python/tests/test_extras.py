import io

import numpy as np
import pytest

from rowbits import go, othello, symmetry
from support import assert_same, each, play_randomly, run

EXTRAS = ["score", "ownership", "next_action", "to_move", "komi", "game"]
# Black has the four columns on the left, where White's stone is dead, and White the three on the right.
SETUP = "SZ[7:5]KM[0.5]AB[da:de][ba][bb][ac][bc]AW[ea:ee][fc][gc][ae]"
OWNERS = np.tile(np.array([1, 1, 1, 1, -1, -1, -1], np.int8), (5, 1))


def go_batch(root, moves=";B[cc];W[];B[]", **more):
    (batch,) = go.samples(io.BytesIO(f"(;{SETUP}{root}{moves})".encode()), **{"size": (7, 5), "extras": EXTRAS, **more})
    return batch


def test_each_extra_is_from_the_side_of_the_player_to_move():
    batch = go_batch("RE[B+2.5]")
    assert_same(batch["score"], np.array([2.5, -2.5, 2.5], np.float32))
    assert_same(batch["komi"], np.array([-0.5, 0.5, -0.5], np.float32))
    assert_same(batch["ownership"], np.array([OWNERS, -OWNERS, OWNERS]))
    assert_same(batch["to_move"], np.array([0, 1, 0], np.uint8))
    assert_same(batch["next_action"], np.array([35, 35, -1], np.int64))
    assert go_batch("", ";B[cc];B[cd];W[]")["next_action"].tolist() == [-1, 35, -1]
    assert go_batch("RU[Chinese]", extras=["komi"]).keys() == {
        "obs",
        "action",
        "action_mask",
        "outcome",
        "has_outcome",
        "komi",
    }


@pytest.mark.parametrize(
    "root, moves, score, has_ownership",
    [
        ("RU[Chinese]", ";B[];W[]", 20 - 15 - 0.5, True),
        ("RU[Japanese]", ";B[];W[]", 11 + 1 - 8 - 0.5, True),
        ("RU[Chinese]RE[B+]", ";B[];W[]", 4.5, True),
        ("RE[W+]", ";B[];W[]", None, True),
        ("RE[B+3.5]", ";B[cc]", 3.5, True),
        ("RE[W+7]", ";B[cc]", -7, False),
        ("RE[0]", ";B[cc]", None, False),
        ("RE[0]", ";B[];W[]", 0, True),
        ("", ";B[cc];W[]", None, False),
        *((f"RE[{result}]", ";B[];W[]", None, False) for result in ("B+R", "W+T", "B+F", "Void")),
    ],
)
def test_which_games_have_a_score_and_ownership(root, moves, score, has_ownership):
    for extras in EXTRAS, ["score"]:
        batch = go_batch(root, moves, extras=extras)
        assert (batch["has_score"][0], batch["score"][0]) == (score is not None, score or 0)
    batch = go_batch(root, moves, extras=["ownership"])
    assert batch["has_ownership"][0] == has_ownership
    assert_same(batch["ownership"][0], OWNERS * np.int8(has_ownership))


def test_padding_belongs_to_nobody():
    batch = go_batch("RE[B+1]", size=9, pad=True)
    assert_same(batch["ownership"][0], np.pad(OWNERS, [(0, 4), (0, 2)]))
    assert batch["next_action"].tolist() == [81, 81, -1]


def test_othello_extras():
    game = play_randomly(othello.Game(), 0, 200)
    (batch,) = othello.samples(game, extras=EXTRAS)
    sides = 1 - 2 * (np.arange(len(game.moves)) % 2)
    assert batch["has_score"].all() and batch["has_ownership"].all() and not batch["komi"].any()
    assert (batch["score"] == sides * game.final_score()).all() and (batch["to_move"] == (sides < 0)).all()
    assert (batch["ownership"] == sides[:, None, None] * game.board).all()
    assert batch["next_action"].tolist() == [*game.moves[1:], -1]


def test_a_resigned_othello_game_has_a_winner_and_no_score():
    text = b"(;GM[Othello]RE[-64.000:r]B[f5]W[d6];)"
    ((_, info),), (batch,) = othello.games(io.BytesIO(text)), othello.samples(io.BytesIO(text), extras=EXTRAS)
    assert (info["winner"], info["score"], batch["outcome"].tolist()) == (1, None, [-1, 1])
    assert batch["has_outcome"].all() and not batch["has_score"].any() and not batch["has_ownership"].any()


@pytest.mark.parametrize("module, game, more", [(go, go.Game(5), {"size": 5}), (othello, othello.Game(), {})])
def test_a_turned_sample_is_the_plain_one_under_a_symmetry(module, game, more):
    games, size, used = [play_randomly(game.copy(), seed, 500) for seed in range(2)], len(game.board), set()

    def turned(sample, one):
        planes = {key: symmetry.turn_planes(sample[key], one) for key in ("obs", "ownership")}
        actions = {key: symmetry.turn_action(sample[key], one, size=size) for key in ("action", "next_action")}
        return sample | planes | actions | {"action_mask": symmetry.turn_policy(sample["action_mask"], one)}

    plain, found = (
        each(module.samples(games, extras=EXTRAS, symmetries=turn, seed=0, **more)) for turn in (False, True)
    )
    for sample, image in zip(plain, found, strict=True):
        matches = [
            all(np.array_equal(image[key], part) for key, part in turned(sample, one).items()) for one in range(8)
        ]
        used.add(matches.index(True))
    assert len(used) == 8 and plain[0]["has_ownership"]


@pytest.mark.parametrize("channels", ["first", "last"])
def test_packed_planes(channels):
    games = [play_randomly(go.Game((5, 3)), 0, 20), play_randomly(othello.Game(), 0, 20)]
    form = {"channels": channels, "symmetries": True, "batch_size": 7, "seed": 0}
    for make in (
        lambda **more: go.samples(games[0], size=7, pad=True, **form, **more),
        lambda **more: go.samples(games[0], "katago", size=(5, 3), **form, **more),
        lambda **more: othello.samples(games[1], **form, **more),
    ):
        for packed, expected in zip(make(dtype="bits"), make(), strict=True):
            holder, key = (expected["obs"], "planes") if isinstance(expected["obs"], dict) else (expected, "obs")
            holder[key] = np.packbits(holder[key].reshape(len(holder[key]), -1), axis=1, bitorder="little")
            assert_same(packed, expected)


@pytest.mark.parametrize(
    ("text", "has_score"), [("f5 1/2-1/2", False), ("(;GM[Othello]RE[+0.000:s]B[f5];)", False), ("f5 32-32", True)]
)
def test_a_draw_without_discs_has_no_score(text, has_score):
    (batch,) = othello.samples(io.BytesIO(text.encode()), extras=["score"])
    assert (batch["has_outcome"][0], batch["has_score"][0]) == (True, has_score)


@pytest.mark.parametrize("rules", ["tromp-taylor", "japanese"])
def test_our_own_games_come_back_with_the_ownership_that_was_scored(rules):
    env = go.Env(8, 5, rules, move_limit=14, final=["game", "ownership"])
    final = run(env, 14)[-1][-1]["final_info"]
    for game, score, owners in zip(final["game"], final["score"], final["ownership"], strict=True):
        if game is not None:
            first = each(go.samples(game, size=5, extras=["score", "ownership"]))[0]
            assert first["score"] == score and np.array_equal(first["ownership"], owners)
