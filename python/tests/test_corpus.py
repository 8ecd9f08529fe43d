import csv

import numpy as np
import pytest

from rowbits import go, othello


def hexadecimal(bits):
    return np.packbits(bits).tobytes().hex()[: (bits.size + 3) // 4]


@pytest.mark.filterwarnings("ignore::rowbits.RecordWarning")
def test_katagos_inputs_states_and_scores(corpus):
    with open(corpus / "go/katago.tsv", encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(cases) == 1198
    for line, case in enumerate(cases, 2):
        rules = go.Rules(
            komi=float(case["komi"]),
            plain_scoring=False,
            **{key: case[key] for key in ("ko", "scoring", "tax", "handicap_bonus")},
            **{key: case[key] == "yes" for key in ("suicide", "friendly_pass")},
        )
        if case["source"].startswith("("):
            game = go.Game.from_sgf(case["source"], rules=rules)
        else:
            name, moves = case["source"].split("@")
            game = go.Game.from_sgf((corpus / "go" / name).read_bytes(), int(moves), rules)
        obs = game.encode("katago")
        assert "XO"[game.to_move] == case["to_move"], line
        assert ",".join(map(hexadecimal, obs["planes"])) == case["planes"], line
        assert obs["features"].tobytes() == np.array(case["globals"].split(","), np.float32).tobytes(), line
        assert hexadecimal(game.legal_mask()[:-1]) == case["legal"], line
        assert {None: "open", "no-result": "no-result"}.get(game.ending, "ended") == case["state"], line
        game.set_rules(go.Rules(game.rules, scoring="area"))
        assert -game.score() == np.float32(case["score"]), line


def test_real_othello_games(corpus):
    path = corpus / "othello/wthor-1980.pgn"
    infos = [info for _, info in othello.games(path)]
    assert len(infos) == 160 and all(info["is_over"] for info in infos)
    assert sum(batch["has_outcome"].sum() for batch in othello.samples(path)) == sum(
        info["move_count"] for info in infos
    )
