"""Trains a linear Othello policy by self-play with REINFORCE, until it clearly beats random play."""

import sys

import numpy as np
from numpy.typing import NDArray

from rowbits import BLACK, WHITE, othello

Floats = NDArray[np.float32]
GAMES, LEARNING_RATE, GOAL = 256, 0.5, 0.75
generator = np.random.default_rng(0)


def play(black: Floats, white: Floats) -> tuple[Floats, Floats]:
    """Plays each game once. Returns Black's outcomes, and the gradient that favours the winners' moves."""
    env = othello.Env(GAMES, dtype=np.float32)
    obs, info = env.reset()
    outcomes, is_live, steps = np.zeros(GAMES, np.float32), np.ones(GAMES, bool), []
    while is_live.any():
        inputs, is_black = obs.reshape(GAMES, -1), info["to_move"] == BLACK
        logits = np.where(is_black[:, None], inputs @ black, inputs @ white)
        logits[~info["action_mask"]] = -np.inf
        actions = (logits + generator.gumbel(size=logits.shape)).argmax(axis=1)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        surprise = np.eye(65, dtype=np.float32)[actions] - odds / odds.sum(axis=1, keepdims=True)
        # A game that has ended starts again, but counts only once.
        side = np.where(is_black, 1, -1).astype(np.float32) * is_live
        steps.append((inputs, surprise * side[:, None]))
        obs, reward, terminated, _, info = env.step(actions)
        outcomes += reward * side
        is_live &= ~terminated
    gradient = np.sum([inputs.T @ (surprise * outcomes[:, None]) for inputs, surprise in steps], axis=0)
    return outcomes, gradient / GAMES


def main() -> None:
    weights, uniform = np.zeros((2, 3 * 64, 65), np.float32)
    for update in range(200):
        if update % 10 == 0:
            outcomes = {BLACK: play(weights, uniform)[0], WHITE: -play(uniform, weights)[0]}
            wins = np.mean([outcome > 0 for outcome in outcomes.values()])
            print(f"after {update * GAMES} games it wins {wins:.0%} against random play")
            if wins >= GOAL:
                return
        weights += LEARNING_RATE * play(weights, weights)[1]
    sys.exit(f"it never won {GOAL:.0%}")


if __name__ == "__main__":
    main()
