"""Games from a table that has a row for each player."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.core.questions import Question
from ledger.formats.columns.keys import Role, name_columns
from ledger.formats.grid.rows import BETWEEN_LISTS
from ledger.formats.remembered import FileAnswers
from ledger.formats.tables.entries import Entry
from ledger.formats.tables.gathering import CellColumn, TableCells
from ledger.formats.values.cells import excerpt, folded, has_no_value, read_flag
from ledger.formats.values.people import no_person
from ledger.formats.values.results import OWN_RESULTS
from ledger.formats.values.sides import read_total

_KEYS = Role.GAME, Role.TITLE, Role.DATE, Role.EVENT, Role.ROUND

Rows = list[int]


def fold_player_rows(table: TableCells, answers: FileAnswers) -> list[list[Entry]]:
    """The sides of each game. The table is left with one row for each game: its first."""
    games = list(_games(table))
    names = list(zip(*(column.cells for column in name_columns(table.columns)), strict=True))
    points, places, winners = map(table.cells, (Role.POINTS, Role.PLACE, Role.WINNER))
    sides = _sides(table, games, answers)
    is_summed = any(len({points[row] for row in side}) > 1 for game in sides for side in game)
    entries: list[list[Entry]] = []
    winning = CellColumn()
    for number, game in enumerate(sides):
        entries.append([])
        people = [names[row][0] for row in games[number] if not no_person(names[row][0])]
        if twice := [name for name, count in Counter(people).items() if count > 1]:
            table.row_faults.add(
                number, Message("tables.games_run_together", name=excerpt(twice[0]))
            )
        for side in game:
            if len({places[row] for row in side} - {""}) > 1:
                table.row_faults.add(number, Message("tables.partners_differ"))
            own = [points[row] for row in side]
            everybody = tuple(name for row in side for name in names[row])
            entries[-1].append(
                Entry(everybody, _sum(own) if is_summed else own[0], places[side[0]])
            )
        winning.extend([_winners([(names[row][0], winners[row]) for row in games[number]])])
    _refuse_incomplete(table, games)
    table.lines = array("i", (table.lines[rows[0]] for rows in games))
    for column in table.columns.values():
        column.cells = [column.cells[rows[0]] for rows in games]
    if Role.WINNER in table.columns:
        table.columns[Role.WINNER] = winning
    return entries


def _games(table: TableCells) -> Iterator[Rows]:
    """Rows with the same key. An empty cell goes with the row above, if the game's own is empty."""
    roles = [role for role in _KEYS if role in table.layout.columns]
    games: dict[tuple[str, ...], Rows] = {}
    above: tuple[str, ...] = ()
    for row, key in enumerate(zip(*map(table.cells, roles), strict=True)):
        if above and key[0].strip() in ("", above[0]):
            key = tuple(own.strip() or other for own, other in zip(key, above, strict=True))
        above = tuple(map(str.strip, key))
        games.setdefault(above, []).append(row)
    names = table.cells(Role.WHITE)
    for rows in games.values():
        # The same people playing again on one night, with nothing to number the games.
        size = len({names[row] for row in rows})
        plays = [rows[start : start + size] for start in range(0, len(rows), size)]
        is_repeated = size > 1 and all(len({names[row] for row in play}) == size for play in plays)
        yield from plays if is_repeated else [rows]


def _sides(table: TableCells, games: list[Rows], answers: FileAnswers) -> list[list[Rows]]:
    """Players of one team are a side where they share their result; if not, that is asked."""
    teams = table.cells(Role.SIDE)
    together: list[list[Rows]] = []
    for rows in games:
        sides: dict[str | int, Rows] = {}
        for row in rows:
            sides.setdefault(row if has_no_value(teams[row]) else folded(teams[row]), []).append(
                row
            )
        together.append(list(sides.values()))
    deciding = next(
        role for role in (Role.PLACE, Role.WINNER, Role.POINTS) if role in table.columns
    )
    marks = table.cells(deciding)
    differing = (
        side for game in together for side in game if len({marks[row] for row in side}) > 1
    )
    side = next(differing, None)
    if side is None or "side" in table.layout.answer:
        return together
    place = table.place(side[0])
    question = Question(
        f"teams@{place}",
        Message("tables.teams_or_players", place=place),
        {each: Message(f"tables.teams_{each}") for each in ("together", "alone")},
        *table.shown(side),
    )
    if answers.to(question, table.layout.identity) == "together":
        return together
    return [[[row] for row in rows] for rows in games]


def _sum(points: Sequence[str]) -> str:
    """The points of a side; where they cannot be added, the first that is to blame."""
    total = 0.0
    for text in points:
        try:
            total += read_total(text)
        except LedgerError:
            return text
    return f"{total:.2f}"


def _winners(rows: Sequence[tuple[str, str]]) -> str:
    """What a cell of winners would hold, from each player's name and their own cell."""
    marked, others = [], []
    for name, text in rows:
        own = OWN_RESULTS.get(folded(text))
        if read_flag(text) or (own and own.white > own.black):
            marked.append(name)
        elif own is Outcome.DRAWN:
            others.append("draw")
        elif not (own or has_no_value(text) or read_flag(text) is False):
            others.append(text)
    return BETWEEN_LISTS.join(dict.fromkeys(marked + others))


def _refuse_incomplete(table: TableCells, games: list[Rows]) -> None:
    """A row that could not be read may belong to the game above or below, which is then wrong."""
    game_of = {row: number for number, rows in enumerate(games) for row in rows}
    for line, _ in table.faults:
        below = bisect_left(table.lines, line)
        for row in {below - 1, below} & game_of.keys():
            table.row_faults.add(game_of[row], Message("tables.beside_bad_row", line=line))
