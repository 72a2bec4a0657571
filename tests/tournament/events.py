"""Events written the way an arbiter would write them."""

from fractions import Fraction

from ledger.core.outcome import Outcome, Status
from ledger.tournament.codes import parse_tiebreaks
from ledger.tournament.event import Entrant, Event, Pairing
from ledger.tournament.ranking import rank_event

_BYES = {
    "U": Outcome.PAIRING_BYE,
    "F": Outcome.FULL_BYE,
    "H": Outcome.HALF_BYE,
    "Z": Outcome.ZERO_BYE,
}
_FOR_WHITE = {
    "1": Outcome.WHITE_WINS,
    "=": Outcome.DRAWN,
    "0": Outcome.BLACK_WINS,
    "+": Outcome.WHITE_BY_FORFEIT,
    "-": Outcome.BLACK_BY_FORFEIT,
    "*": Outcome.PENDING,
    "u": Outcome.UNRATED_WHITE_WINS,
    "x": Outcome.BOTH_LOSE,
}


def from_chart(chart: str, **details) -> Event:
    """A line per player: number, rating, then a cell per round such as `9w1`, `2b=` or `H`."""
    entrants, pairings = [], []
    for line in chart.strip().splitlines():
        number, rating, *cells = line.split()
        player = int(number)
        entrants.append(Entrant(player, player, int(rating) or None))
        for label, cell in enumerate(cells, 1):
            if cell in _BYES:
                pairings.append(Pairing(player, None, _BYES[cell], round=str(label)))
            elif cell[-2] == "w":
                outcome = _FOR_WHITE[cell[-1]]
                pairings.append(Pairing(player, int(cell[:-2]), outcome, round=str(label)))
    return Event(entrants, sorted(pairings, key=lambda each: int(each.round)), **details)


def pairings(text: str) -> list[Pairing]:
    """`1-2:1` is a win for White, `3:H` a bye, `?` nobody; `@4` adds a round."""
    found = []
    for item in text.split():
        game, _, label = item.partition("@")
        sides, result = game.split(":")
        outcome = _BYES.get(result) or _FOR_WHITE[result]
        if outcome.status is Status.BYE:
            sides += "-?"
        white, black = (None if side == "?" else int(side) for side in sides.split("-"))
        found.append(Pairing(white, black, outcome, round=label or None))
    return found


def from_games(text: str, **details) -> Event:
    return Event([], pairings(text), **details)


def values(event: Event, code: str, **options) -> dict:
    table = rank_event(event, parse_tiebreaks(code), **options)
    return {row.player: row.values[0] for row in table.rows}


def ranks(event: Event, codes: str, **options) -> dict:
    table = rank_event(event, parse_tiebreaks(codes), **options)
    return {row.player: row.rank for row in table.rows}


def figures(table: str) -> dict[str, dict[int, Fraction | None]]:
    """The columns of a table whose first column is the player."""
    (_, *codes), *lines = (line.split() for line in table.strip().splitlines())
    return {
        code: {int(line[0]): None if line[at] == "none" else Fraction(line[at]) for line in lines}
        for at, code in enumerate(codes, 1)
    }
