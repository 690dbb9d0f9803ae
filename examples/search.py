"""A start for `plyboard grade`: plain minimax, which is still to be made alpha-beta."""

from __future__ import annotations

import json
import sys
from typing import Any


def search(tree: int | list[Any], maximising: bool, leaves: list[int]) -> int:
    """The value of `tree`. Each leaf that it looks at is added to `leaves`.

    Minimax looks at them all: O(n) time for n nodes, and O(b d) space.
    """
    if isinstance(tree, int):
        leaves.append(tree)
        return tree
    values = [search(child, not maximising, leaves) for child in tree]
    return max(values) if maximising else min(values)


for line in sys.stdin:
    request = json.loads(line)
    seen: list[int] = []
    value = search(request["tree"], request["root"] == "max", seen)
    print(json.dumps({"value": value, "leaves": seen}), flush=True)
