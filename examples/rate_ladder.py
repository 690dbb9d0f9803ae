"""Rates the rungs and the levels by matches, and prints a row of the table in `src/game/rating.rs`.

    python3 examples/rate_ladder.py target/release/plyboard 400 --size 6

Each rung plays that many games from ballots against the rung below it, and each level against the
two rungs nearest to it. Each match's score goes to standard error.
"""

import json
import math
import subprocess
import sys
from itertools import pairwise

RUNGS = [f"strength{rung}" for rung in range(1, 11)]
LEVELS = ["random", "easy", "medium", "hard", "expert"]
# The rating of the first rung, which sets the scale.
FIRST = 800
# At a second a move, expert's games take long.
EXPERT_GAMES = 24


def lead(one: str, other: str, games: int) -> float:
    """The Elo points by which `one` is stronger than `other`, with one draw added to the match."""
    program, _, *flags = sys.argv[1:]
    command = [program, "match", one, other, "--ballots", "--seed", "1", "--json"]
    ran = subprocess.run(
        [*command, "--games", str(games), *flags], check=True, stdout=subprocess.PIPE
    )
    score = json.loads(ran.stdout)["score"]
    print(f"{one} against {other}: {score:.1%}", file=sys.stderr)
    score = (score * games + 0.5) / (games + 1)
    return 400 * math.log10(score / (1 - score))


def level_rating(level: str, rungs: list[float], games: int) -> float:
    """The rating of `level`, by the rung that a short match puts nearest and by the next nearest."""
    if level == "expert":
        is_instant = len(sys.argv) == 3
        return rungs[-1] + lead(level, RUNGS[-1], games if is_instant else EXPERT_GAMES)
    guess = rungs[3] + lead(level, RUNGS[3], 40)
    near = sorted(range(len(RUNGS)), key=lambda index: abs(rungs[index] - guess))[:2]
    return sum(rungs[index] + lead(level, RUNGS[index], games) for index in near) / 2


def main() -> None:
    """Climbs the ladder, and then places the levels on it."""
    games, rungs = int(sys.argv[2]), [float(FIRST)]
    for lower, upper in pairwise(RUNGS):
        rungs.append(rungs[-1] + lead(upper, lower, games))
    levels = [level_rating(level, rungs, games) for level in LEVELS]
    print([round(rating) for rating in rungs + levels])


if __name__ == "__main__":
    main()
