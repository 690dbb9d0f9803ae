"""A bot that takes the longest capture there is, and otherwise plays at random.

plyboard sends a line of JSON for each move, and the bot answers with one of the
legal moves. docs/bots.md describes those lines.
"""

import json
import random
import sys


def choose(legal: list[str]) -> str:
    """Picks one of the `legal` moves with the most jumps, each written as an "x"."""
    most_jumps = max(move.count("x") for move in legal)
    longest = [move for move in legal if move.count("x") == most_jumps]
    return random.choice(longest)


for line in sys.stdin:
    request = json.loads(line)
    # Without the flush, the answer would wait in a buffer and never arrive.
    print(choose(request["legal"]), flush=True)
