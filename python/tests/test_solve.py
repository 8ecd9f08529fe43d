import subprocess
import sys

import numpy as np
import pytest

from rowbits import go, othello
from support import assert_same, play_randomly


def with_empty(squares):
    game = play_randomly(othello.Game(), 0, 99)
    while (game.board == 0).sum() < squares:
        game.undo()
    return game


def move_values(game):
    values = {}
    for action in game.legal_moves():
        game.play(action)
        values[action] = -minimax(game)
        game.undo()
    return values


def minimax(game):
    return max(move_values(game).values(), default=game.final_score() * (1 - 2 * game.to_move))


def last_positions(seed):
    game = play_randomly(othello.Game(), seed, 99)
    while (game.board == 0).sum() <= 6:
        yield game.copy()
        game.undo()


GAMES = [game for seed in range(12) for game in last_positions(seed)]


def test_a_game_has_the_values_of_minimax():
    for game in GAMES:
        value, values = minimax(game), move_values(game)
        exact, outcome, moves = (game.solve(goal=goal) for goal in ("value", "outcome", "moves"))
        assert (exact["value"], outcome["value"], moves["value"]) == (value, np.sign(value), value)
        assert list(moves["values"].items()) == sorted(values.items(), key=lambda item: -item[1])
        if game.is_over:
            assert exact["best"] is outcome["best"] is moves["best"] is None
        else:
            assert values[exact["best"]] == values[moves["best"]] == value
            assert np.sign(values[outcome["best"]]) == np.sign(value)
    assert {64, None} <= {game.solve()["best"] for game in GAMES}


@pytest.mark.parametrize("goal", ["value", "outcome", "moves"])
def test_many_games_are_solved_as_each_alone(goal):
    games, options = [*GAMES, othello.Game(), with_empty(15), with_empty(12)], {"goal": goal, "max_nodes": 100_000}
    labels = othello.solve(games, **options)
    assert not labels["solved"][-3] and labels["solved"][-1] and 100_000 <= labels["nodes"][-3] < 200_000
    for row, game in enumerate(games):
        one = game.solve(**options)
        assert labels["solved"][row] == (one is not None)
        one = one or {"value": 0, "best": None, "nodes": labels["nodes"][row], "values": {}}
        assert (labels["value"][row], labels["nodes"][row]) == (one["value"], one["nodes"])
        assert labels["best"][row] == (-1 if one["best"] is None else one["best"])
        if goal == "moves":
            assert labels["values"][row].tolist() == [one["values"].get(action, -np.inf) for action in range(65)]
    observations = np.stack([game.encode(channels="last") for game in games])
    for given in iter(games), np.array(games, object), observations:
        assert_same(othello.solve(given, threads=3, **options), labels)


def test_a_line_is_perfect_play():
    lines = othello.solve(GAMES, goal="line")
    for game, row, value in zip(GAMES, lines["line"], lines["value"], strict=True):
        found, game = game.solve(goal="line"), game.copy()
        assert found["value"] == value == minimax(game) and found["line"] == row[row >= 0].tolist()
        for action in found["line"]:
            assert action == game.solve()["best"]
            game.play(action)
        assert game.is_over


@pytest.mark.parametrize("window", [None, (-1, 1), (4, 5), (-20, 10)])
def test_bounds_answer_their_window(window):
    labels, (alpha, beta) = othello.solve(GAMES, goal="bounds", window=window), window or (-65, 65)
    for row, game in enumerate(GAMES):
        one = game.solve(goal="bounds", window=window)
        assert one["solved"] and one["least"] <= minimax(game) <= one["most"]
        assert one["least"] == one["most"] or one["most"] <= alpha or one["least"] >= beta
        assert game.is_over or move_values(game)[one["best"]] >= one["least"]
        assert (labels["least"][row], labels["most"][row]) == (one["least"], one["most"])


@pytest.mark.parametrize("limit", [{"max_nodes": 1}, {"max_seconds": 0}, {"max_seconds": 0.05, "threads": 2}])
def test_at_a_limit_bounds_still_have_a_move(limit):
    game = othello.Game()
    one, labels = game.solve(goal="bounds", **limit), othello.solve([game], goal="bounds", **limit)
    assert (one["least"], one["most"], one["solved"], labels["solved"][0]) == (-64, 64, False, False)
    assert one["best"] == labels["best"][0] and one["best"] in game.legal_moves()
    assert game.solve(**limit) is None


def test_threads_share_a_game_and_change_no_answer():
    game = with_empty(16)
    alone, together = game.solve(max_seconds=np.inf), game.solve(threads=3)
    labels = othello.solve([game] * 2, threads=5)
    assert {alone["value"], together["value"], *labels["value"]} == {alone["value"]}
    assert {alone["best"], together["best"], *labels["best"]} == {alone["best"]}
    assert game.solve(threads=3, max_nodes=10**12) == alone


def test_observations_may_come_in_a_list():
    observations = [game.encode() for game in GAMES]
    for given in observations, tuple(observations), np.stack(observations).tolist():
        assert_same(othello.solve(given), othello.solve(GAMES))


def test_the_table_changes_only_the_nodes():
    game = with_empty(15)
    usual, small = game.solve(), game.solve(table_bytes=0)
    assert usual.pop("nodes") < small.pop("nodes") and usual == small


def test_no_games_and_bad_arguments():
    assert othello.solve([], goal="moves")["values"].shape == (0, 65)
    for name, value in ("goal", "best"), ("max_nodes", 0), ("table_bytes", -1), ("threads", 0):
        with pytest.raises(ValueError, match=name):
            othello.solve(GAMES, **{name: value})
    for seconds in -1, np.nan:
        with pytest.raises(ValueError, match="max_seconds"):
            GAMES[0].solve(max_seconds=seconds)
    for goal, window in ("value", (0, 1)), ("bounds", (2, 2)):
        with pytest.raises(ValueError, match="window"):
            GAMES[0].solve(goal=goal, window=window)
    for games in GAMES[0], [go.Game()], "f5":
        with pytest.raises(TypeError, match="game"):
            othello.solve(games)
    with pytest.raises(ValueError, match="board 0"):
        othello.solve(np.ones((1, 3, 8, 8)))
    with pytest.raises(MemoryError):
        othello.Game().solve(table_bytes=sys.maxsize)


@pytest.mark.parametrize(
    "call",
    [
        "start.solve()",
        "start.solve(goal='bounds', threads=3)",
        "othello.solve([start] * 9, threads=2)",
        "othello.solve([late] * 1_000_000)",
    ],
)
def test_ctrl_c_from_another_thread_stops_it(call):
    """That thread runs only if the call has let go of the interpreter, and no such call ends by itself in time."""
    script = f"""
import signal, threading
from rowbits import othello
signal.signal(signal.SIGINT, signal.default_int_handler)
start, late = othello.Game(), othello.Game.from_text({with_empty(14).to_text()!r})
threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(late.solve()["value"])
"""
    assert int(subprocess.check_output([sys.executable, "-c", script], timeout=30)) == with_empty(14).solve()["value"]


def test_a_search_solves_its_late_leaves():
    game, env, asked = with_empty(8), othello.Env(1), []
    env.set_game(0, game)

    def counted(obs):
        asked.append(len(obs))
        return np.zeros((len(obs), 65), np.float32), np.zeros(len(obs), np.float32)

    result = othello.Search(env, 50, solve_empty=8).run(counted)
    values = game.solve(goal="moves")["values"]
    assert asked == [1]
    for action in np.flatnonzero(result.visits[0]):
        assert result.q[0, action] == np.sign(values[action])
