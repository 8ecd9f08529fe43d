import io
import os
import pickle
from pathlib import Path

import numpy as np
import pytest

import rowbits
from rowbits import go, othello
from stored_counts import facts
from support import episodes_of, run

PRESETS = "tromp-taylor chinese chinese-ogs aga aga-button nz ing stone-scoring japanese ancient-territory".split()
NONE_DEAD = np.zeros((4, 4), bool)
# Black has four columns of a 7x7 board, and White three.
WALLS = ";W[ea];B[da];W[eb];B[db];W[ec];B[dc];W[ed];B[dd];W[ee];B[de];W[ef];B[df];W[eg];B[dg]"


def check_agreement(game, blacks_reward):
    outcome, score = game.outcome(), game.score()
    assert blacks_reward == {rowbits.BLACK: 1, rowbits.WHITE: -1, None: 0}[outcome.winner]
    assert game.ending == "no-result" or (np.sign(score), abs(score)) == (blacks_reward, outcome.margin)
    assert f"RE[{outcome}]" in game.to_sgf()
    for copy in go.Game.from_sgf(game.to_sgf()), pickle.loads(pickle.dumps(game)):
        # An estimate takes long in a debug build, and equal games have the same.
        assert (copy, copy.count(NONE_DEAD), copy.outcome()) == (game, game.count(NONE_DEAD), outcome)


@pytest.mark.parametrize("rules", PRESETS)
def test_rewards_episodes_scores_and_records_agree(rules):
    ended = 0
    for _, reward, _, _, info in run(go.Env(4, 4, rules, final=["game"]), 70):
        for index in np.flatnonzero(info.get("_final_info", [])):
            game = info["final_info"]["game"][index]
            assert info["final_info"]["score"][index] == game.score()
            assert game.rules.encore == (game.rules.scoring == "territory")
            check_agreement(game, reward[index] * (2 * game.to_move - 1))
            ended += 1
    assert ended >= 8
    for episode in episodes_of(go.SelfPlay(go.Env(2, 4, rules), 2, seed=0), 3):
        check_agreement(episode.game, episode.outcome or 0)


def test_a_japanese_environment_rewards_by_territory():
    game = go.Game.from_sgf(f"(;SZ[7]KM[6.5]RU[Japanese]{WALLS};W[];B[bf];W[];B[bb])")
    env = go.Env(1, 7, "japanese")
    env.set_game(0, game)
    for _ in range(6):
        _, reward, terminated, _, info = env.step([49])
    # Black has made the last pass.
    assert (terminated[0], reward[0], info["final_info"]["score"][0]) == (True, -1, -1.5)


def test_dead_stones_are_estimated():
    game = go.Game.from_sgf(f"(;SZ[7]KM[0.5]RU[Japanese]{WALLS};W[bd];B[])")
    count = game.count()
    assert (count.lead, game.final_score(), game.outcome()) == (7.5, 7.5, None)
    assert (count.dead == game.chain("B4")).all() and count.ownership.sum() == 7 == game.territory().sum()
    assert (count.black.prisoners, count.black.total, count.white.komi) == (1, 22, 0.5)
    assert str(count) == "Black: 21 territory + 1 prisoner = 22\nWhite: 14 territory + 0.5 komi = 14.5\nB+7.5"
    game.play("pass")
    outcome = game.outcome()
    assert (outcome.winner, outcome.margin, outcome.reason, str(outcome)) == (rowbits.BLACK, 7.5, "count", "B+7.5")
    assert pickle.loads(pickle.dumps((count, outcome))) == (count, outcome)


def test_whatever_counts_a_record_without_rules_says_so():
    text = f"(;SZ[7]KM[5.5]HA[2]AB[bb][bf]{WALLS};W[];B[])"
    game = go.Game.from_sgf(text)
    samples = go.samples(io.BytesIO(text.encode()), size=7, extras=["score"])
    for call in game.score, game.count, game.final_score, game.outcome, game.to_sgf, lambda: list(samples):
        with pytest.warns(rowbits.RecordWarning, match='no RU.*rules="japanese"'):
            call()
    game.set_rules("japanese")
    assert game.final_score() == -0.5 == go.Game.from_sgf(text, rules="japanese").final_score()
    game.set_rules(go.Rules("japanese"))
    assert (game.rules.komi, game.handicap) == (6.5, 2)


@pytest.mark.parametrize("result", ["W+0.02", "draw"])
def test_a_game_that_was_not_played_out_has_no_targets(result):
    text = f"(;KM[650]RU[Japanese]AP[foxwq]RE[{result}];B[pd];W[dp])"
    (batch,) = go.samples(io.BytesIO(text.encode()), extras=["score", "ownership"])
    assert batch["has_outcome"].all() and not batch["has_score"].any() and not batch["has_ownership"].any()


def test_an_othello_environment_gives_its_games_with_their_moves():
    env = othello.Env(1)
    env.step([37])
    assert env.game(0).to_text() == "f5"


def test_stored_objects_give_what_they_gave():
    for one, then in pickle.loads(Path(__file__).with_name("counts-version-1.pickle").read_bytes()):
        assert facts(one) == then == facts(pickle.loads(pickle.dumps(one))), one


@pytest.mark.skipif("ROWBITS_CORPUS" not in os.environ, reason="there is no corpus")
@pytest.mark.filterwarnings("ignore::rowbits.RecordWarning")
def test_real_games_get_their_recorded_result():
    folder = Path(os.environ["ROWBITS_CORPUS"], "go")
    paths = [folder / line.split("\t")[0] for line in (folder / "dead.tsv").read_text().splitlines()[1:]]
    named = [game for game, info in go.games(paths) if str(info["rules"]).split(",")[0] in ("japanese", "chinese")]
    # A debug build takes long over an estimate.
    games = named[::2]
    right = sum(game.final_score() == game.outcome().margin * (1 - 2 * (game.outcome().winner or 0)) for game in games)
    assert len(named) > 100 and right >= 0.95 * len(games)
