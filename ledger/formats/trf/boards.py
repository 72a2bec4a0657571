"""Which match and board each game of a team event belongs to. TRF gives only the squads."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ledger.core.outcome import WIN, Status
from ledger.formats.records import Particulars
from ledger.formats.wallchart.chart import PlayerRow, RoundCell, WallChart

# By round and team: the opposing team, and the number of the player on each board, or 0.
BoardOrders = Mapping[tuple[int, str], tuple[str, list[int]]]


class Squad(NamedTuple):
    name: str
    rows: list[PlayerRow]  # in board order


def seat_players(chart: WallChart, squads: Collection[Squad], orders: BoardOrders) -> int:
    """Fill in `chart.seats`. Returns the number of boards of the fullest match."""
    team_of = {row.number: squad.name for squad in squads for row in squad.rows}
    rows_of = {squad.name: squad.rows for squad in squads}
    opponents = {match: opponent for match, (opponent, _) in orders.items()}
    for row, slot, pairing in chart.pairings():
        team, other = team_of.get(row.number), team_of.get(pairing.opponent or 0)
        if team and other and team != other:
            opponents[slot, team] = other

    def line_up(slot: int, team: str) -> list[int]:
        if (slot, team) in orders:
            return orders[slot, team][1]
        return [row.number for row in rows_of[team] if _is_at_a_board(row.cells.get(slot))]

    def certainty(slot: int, team: str) -> tuple[bool, int, str]:
        """A team that is a player short does not show which board it left empty."""
        return (slot, team) in orders, len(line_up(slot, team)), team

    fullest = 0
    for (slot, team), other in opponents.items():
        own, theirs = line_up(slot, team), line_up(slot, other)
        fullest = max(fullest, len(own))
        goes_by_theirs = certainty(slot, other) > certainty(slot, team)
        for row in rows_of[team]:
            cell = row.cells.get(slot)
            if cell is None or not _is_at_a_board(cell):
                continue
            if cell.opponent is None:
                row.cells[slot] = RoundCell(cell.text, Status.FORFEIT, WIN)
            elif team_of.get(cell.opponent) != other:
                continue
            boards = [_board(row.number, own), _board(cell.opponent, theirs)]
            board = next(filter(None, boards[::-1] if goes_by_theirs else boards), None)
            chart.seats[slot, row.number] = Particulars(teams=(team, other), board=board)
    return fullest


def _is_at_a_board(cell: RoundCell | None) -> bool:
    """A win over nobody is one over an empty board. A loss to nobody is a reserve's day off."""
    return cell is not None and (cell.opponent is not None or cell.score == WIN)


def _board(number: int | None, line_up: list[int]) -> int | None:
    return line_up.index(number) + 1 if number in line_up else None
