"""Start numbers."""

from collections.abc import Mapping, Sequence

from ledger.core.names import name_key
from ledger.tournament.event import Entrant


def seeded(entrants: Sequence[Entrant], names: Mapping[int, str]) -> list[int]:
    """The players in starting order. Those with no number yet go in by rating, then by name.

    The others keep their order, so earlier rounds stay as the rules would pair them.
    """
    strength = {e.player: (-(e.rating or 0), name_key(names[e.player])) for e in entrants}
    numbered = sorted((e for e in entrants if e.start_no), key=lambda e: e.start_no or 0)
    waiting = sorted((e.player for e in entrants if not e.start_no), key=strength.__getitem__)
    order = []
    for entrant in numbered:
        while waiting and strength[waiting[0]] < strength[entrant.player]:
            order.append(waiting.pop(0))
        order.append(entrant.player)
    return order + waiting
