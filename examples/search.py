"""A start for `plyboard grade`: plain minimax, which is still to be made alpha-beta.

Each line of input is a game tree in JSON. Each line of output has that tree's value,
and the leaves that the search looked at, in order.
"""

from __future__ import annotations

import json
import sys
from typing import Any


def search(tree: int | list[Any], maximising: bool, leaves: list[int]) -> int:
    """Returns the value of `tree`, and adds each leaf that it looks at to `leaves`.

    A tree is either a leaf, which is a number, or a list of smaller trees. The side
    to move wants the highest value if `maximising`, and otherwise the lowest.

    Minimax assumes that both sides play their best, and looks at every leaf. It takes
    O(n) time for n nodes, and O(b d) space for b moves a position and depth d.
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
    # Without the flush, the answer would wait in a buffer and never arrive.
    print(json.dumps({"value": value, "leaves": seen}), flush=True)
