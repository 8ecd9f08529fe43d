import os
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

from rowbits import go, othello
from support import play_randomly


def during(call, other):
    """Repeats `call` until another thread has run `other` in the middle of it. Returns that result or error."""
    go_ahead, results = threading.Event(), []

    def watch():
        go_ahead.wait()
        try:
            results.append(other())
        except Exception as error:
            results.append(error)

    watcher, interval = threading.Thread(target=watch), sys.getswitchinterval()
    # Now the watcher gets the interpreter only if a call gives it up.
    sys.setswitchinterval(1000)
    try:
        watcher.start()
        go_ahead.set()
        # On a busy machine the watcher may miss many short calls.
        deadline = time.monotonic() + 30
        while not results and time.monotonic() < deadline:
            call()
        has_run = bool(results)
    finally:
        sys.setswitchinterval(interval)
    watcher.join()
    assert has_run
    return results[0]


@pytest.mark.parametrize("name", ["step", "copy_games"])
def test_other_threads_run_meanwhile_and_are_told_why_they_cannot_call(name):
    env, games = go.Env(2048), np.arange(2048)
    arguments = {"step": [np.full(2048, 361)], "copy_games": [games, np.roll(games, 1)]}[name]
    # NumPy lets go of the interpreter to allocate, which a later call has no need to.
    getattr(env, name)(*arguments)
    for other in env.observe, lambda: env.game(0), lambda: env.set_game(0, go.Game()):
        error = during(lambda: getattr(env, name)(*arguments), other)
        assert isinstance(error, RuntimeError) and "in use by another call" in str(error)


def test_a_game_can_be_played_on_during_its_playouts():
    one, two, three = go.Game(9), go.Game(9), othello.Game()
    assert during(lambda: one.playouts(50), lambda: one.play(0)) is None
    assert during(two.dead_stones, lambda: two.play(0)) is None
    assert during(lambda: three.playouts(50), lambda: three.play("f5")) is None


def test_a_game_can_be_played_on_while_it_is_solved():
    game = play_randomly(othello.Game(), 0, 48)
    assert during(game.solve, lambda: game.play(game.legal_moves()[0])) is None


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
@pytest.mark.parametrize("game, text", [("go", "(;B[aa];W[bb])"), ("othello", "f5d6")])
def test_a_pipe_that_another_thread_writes(tmp_path, game, text):
    script = f"""
import os, threading, time, rowbits
os.mkfifo("pipe")
def write():
    with open("pipe", "w") as pipe:
        time.sleep(0.1)
        pipe.write({text!r})
threading.Thread(target=write).start()
print([len(game.moves) for game, _ in rowbits.{game}.games("pipe")])
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True, timeout=60) == "[2]\n"
