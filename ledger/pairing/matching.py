"""Putting things in twos at the least cost."""

from collections.abc import Callable, Sequence
from heapq import nsmallest
from itertools import combinations
from typing import TypeVar

import networkx

Item = TypeVar("Item")

# The matching takes seconds over every pair of 200, so each item offers only its best few.
_CANDIDATES = 15


def cheapest_pairs(
    items: Sequence[Item], cost: Callable[[Item, Item], int]
) -> list[tuple[Item, Item]]:
    """There must be an even number of items. They keep their order, in and among the pairs."""
    count = len(items)
    costs = [[0] * count for _ in items]
    for one, other in combinations(range(count), 2):
        costs[one][other] = costs[other][one] = cost(items[one], items[other])
    # Links near and far along the list leave nobody out, even where all want the same few.
    links = {(one, one + step) for step in (1, 2, 3, 5, 8, 13) for one in range(count - step)}
    links |= {(one, count - 1 - one) for one in range(count // 2)}
    for one, row in enumerate(costs):
        others = [*range(one + 1, count), *range(one)]
        best = nsmallest(_CANDIDATES, others, key=row.__getitem__)
        links |= {(min(one, other), max(one, other)) for other in best}
    graph = networkx.Graph()
    graph.add_weighted_edges_from((one, other, costs[one][other]) for one, other in sorted(links))
    pairs = sorted(sorted(pair) for pair in networkx.min_weight_matching(graph))
    return [(items[one], items[other]) for one, other in pairs]
