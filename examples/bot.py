"""A bot that takes the longest capture there is, and otherwise plays at random."""

import json
import random
import sys

for line in sys.stdin:
    legal: list[str] = json.loads(line)["legal"]
    most = max(move.count("x") for move in legal)
    best = [move for move in legal if move.count("x") == most]
    print(random.choice(best), flush=True)
