"""What a stored object says about who won, as plain values.

`counts-version-1.pickle` has objects of version 1, each with these facts as its own release gave them. That file is
never made again.
"""

import hashlib
import re

from rowbits import go


def result_of(game):
    return re.findall(r"RE\[(.*?)]", game.to_sgf())


def facts(one):
    if isinstance(one, go.Rules):
        return one.plain_scoring, one.komi
    if isinstance(one, go.Game):
        return one.score(), result_of(one)
    if isinstance(one, go.Env):
        games = map(one.game, range(one.num_envs))
        return [(game.moves, game.score(), game.rules.plain_scoring, result_of(game)) for game in games]
    if isinstance(one, go.Episode):
        buffer = go.ReplayBuffer()
        buffer.add(one)
        return one.outcome, facts(one.game), facts(buffer)
    batch = one.sample(200, "katago", seed=0, extras=["score", "ownership"])
    arrays = [*batch.pop("obs").values(), *(batch[key] for key in sorted(batch))]
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()
