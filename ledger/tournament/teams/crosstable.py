"""The teams' crosstable, whose cells give board points."""

from fractions import Fraction

from ledger.core.outcome import Status
from ledger.tournament.cards import CardEntry
from ledger.tournament.crosstable import Crosstable, Layout, Mark
from ledger.tournament.notation import plain_number
from ledger.tournament.teams.ranking import RankedTeams, TeamPlacing


def team_crosstable(table: RankedTeams, *, by_start_no: bool = False) -> Crosstable[TeamPlacing]:
    """Lines are in the order of the standings and numbered from 1, unless `by_start_no`."""
    fields = table.fields
    numbers = {team.name: number for number, team in fields.teams.items()}
    rows = {numbers[row.team]: row for row in table.rows}
    layout = _TeamLayout(fields.board_points, rows, by_start_no)
    return layout.crosstable(fields.schedule.stated > 0)


def with_halves(points: Fraction) -> str:
    """2½ and ½, as on a match card."""
    if points > 0 and points.denominator == 2:
        return f"{int(points) or ''}½"
    return str(plain_number(points))


class _TeamLayout(Layout[TeamPlacing]):
    def mark(self, entry: CardEntry) -> str:
        result = entry.result
        if result.status is Status.PENDING:
            return ""
        own, other = (with_halves(self._field.exact(p)) for p in (result.points, result.conceded))
        if result.status is Status.BYE:
            return own
        return f"{own}-{other}" + ("f" if result.status is Status.FORFEIT else "")

    def cell(self, entry: CardEntry) -> Mark:
        mark = super().cell(entry)
        if entry.opponent is None:
            return mark
        result = mark.result or "?"
        return mark._replace(text=f"{mark.opponents}:{result}", result=result, colour=":")
