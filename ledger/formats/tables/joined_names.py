"""Whether "Ann & Bob" in a player's place is two players, or one name like "Trinidad & Tobago"."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Set
from itertools import islice

from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.core.questions import Question
from ledger.formats.columns.headers import TEAM_WORDS, heading_key
from ledger.formats.columns.keys import Role
from ledger.formats.grid.rows import BETWEEN_ITEMS
from ledger.formats.remembered import FileAnswers
from ledger.formats.tables.gathering import Lineup, TableCells
from ledger.formats.values.cells import excerpt, is_formula_error
from ledger.formats.values.people import no_person
from ledger.formats.values.sides import Names

_SIGNS = "/", r"\+", "&"
_AND, _COMMA, _DASH = " (?:and|y|und|et|e|en) ", ",", " [-–] "
_ANY_SIGN = re.compile("|".join([*_SIGNS, _AND, _COMMA, _DASH, BETWEEN_ITEMS, "="]))
_JOINED = re.compile("|".join([*_SIGNS, _AND]))
_PLAYERS, _ONE_NAME = "partners", "one-name"
_LONGEST_MARK = 8  # characters
_NAME = re.compile(r"[\w?'\"(#@][^<>=:]*")  # and no formula, address or markup
_ROWS_WEIGHED, _NAMES_WEIGHED, _ROWS_SHOWN = 1_000, 20_000, 4
_OFTEN = 3  # games

Lineups = Callable[[], Iterable[Lineup]]


def joined_names(
    table: TableCells, cells: Collection[str], lineups: Lineups, answers: FileAnswers
) -> dict[str, Names]:
    """The players in each of these cells that holds several. `lineups` gives each row's cells."""
    text = "\n".join(cells)
    evidence = _Evidence(table, cells, lineups)
    signs = [
        sign
        for sign in (*_SIGNS, _AND, _COMMA, _DASH)
        if re.search(sign, text) and evidence.joins(sign, answers)
    ]
    if BETWEEN_ITEMS in text:
        signs.append(BETWEEN_ITEMS)
    if not signs:
        return {}
    split = re.compile("|".join(signs)).split
    return {
        cell: tuple(map(str.strip, names))
        for cell in cells
        if len(names := split(cell)) > 1 and _is_name(cell)
    }


def names_in(text: str) -> list[str]:
    """The names in a cell of winners, whatever joins them."""
    return [name.strip() for name in _ANY_SIGN.split(text)]


def _is_name(cell: str) -> bool:
    """W/O, n/a, #N/A and markup have a sign too."""
    if "</" in cell:
        return False
    return len(cell) > _LONGEST_MARK or not (no_person(cell) or is_formula_error(cell))


class _Evidence:
    def __init__(self, table: TableCells, cells: Collection[str], lineups: Lineups) -> None:
        self.table, self.cells, self.lineups = table, cells, lineups

    def joins(self, sign: str, answers: FileAnswers) -> bool:
        """Goes by the organiser's word on these names, else by the table, else asks."""
        found = (cell for cell in self.cells if re.search(sign, cell) and _is_name(cell))
        parts = {cell: _parts(sign, cell) for cell in islice(found, _NAMES_WEIGHED)}
        parts = {cell: names for cell, names in parts.items() if all(map(_NAME.fullmatch, names))}
        if not parts or not self._may_join(sign, parts):
            return False
        rows = list(islice(self._rows_with(parts.keys()), _ROWS_WEIGHED))
        if not rows:
            return False
        question = Question(
            f"joined@{self.table.place(rows[0][0])}",
            Message(
                "tables.joined", place=self.table.place(rows[0][0]), text=excerpt(next(iter(parts)))
            ),
            {_PLAYERS: Message("tables.are_partners"), _ONE_NAME: Message("tables.is_one_name")},
            [Message(f"files.heading_{name}") for name in ("line", "player", "player")],
            [self._shown(row, lineup) for row, lineup in rows[:_ROWS_SHOWN]],
        )
        is_weak = sign in (_COMMA, _DASH)
        known = None if is_weak else self._shown_by_table(parts, [each for _, each in rows])
        return answers.to_each(question, map(tidy, parts), known) == _PLAYERS

    def _may_join(self, sign: str, parts: dict[str, Names]) -> bool:
        """A word, a comma or a dash is in so many names that it needs more to raise a doubt."""
        if sign in _SIGNS:
            return True
        recurring = self._recurring(parts)
        if sign == _COMMA:
            # "Surname, Given" keeps its order and is not cut short. Partners do both.
            firsts, lasts = ({names[at] for names in parts.values()} for at in (0, -1))
            alone, moving = self._alone(parts), firsts & lasts
            odd = (
                not alone.isdisjoint(each)
                or (recurring.issuperset(each) and not moving.isdisjoint(each))
                for each in parts.values()
            )
            return 2 * sum(odd) > len(parts)
        if sign == _AND and self._are_most():
            return True
        return 2 * sum(map(recurring.issuperset, parts.values())) > len(parts)

    def _shown_by_table(self, parts: dict[str, Names], lineups: list[Lineup]) -> str | None:
        """Partners meet pairs, and play with others too. A club meets clubs that have no sign."""
        recurring = self._recurring(parts)
        mixing = sum(not recurring.isdisjoint(names) for names in parts.values())
        meet_pairs = 2 * sum(all(map(_is_several, lineup)) for lineup in lineups) > len(lineups)
        if meet_pairs:
            has_partners = any(len(side) > 1 for side in lineups[0])
            is_proved = has_partners or 2 * mixing > len(parts) or self._are_most()
            return _PLAYERS if is_proved else None
        if mixing:
            # Two against one: all of them are known from other games, and in several pairs.
            is_proved = len(parts) >= _OFTEN and all(map(recurring.issuperset, parts.values()))
            return _PLAYERS if is_proved else None
        layout = self.table.layout
        is_team = re.search(TEAM_WORDS, heading_key(layout.heading(layout.columns[Role.WHITE])))
        return _ONE_NAME if is_team or len(lineups) >= _OFTEN * len(parts) else None

    def _are_most(self) -> bool:
        named = list(islice(filter(str.strip, self.cells), _NAMES_WEIGHED))
        return 2 * sum(_is_several((cell,)) for cell in named) > len(named)

    def _alone(self, parts: dict[str, Names]) -> set[str]:
        return {
            cell.strip().casefold()
            for cell in islice(self.cells, 5 * _NAMES_WEIGHED)
            if cell not in parts
        }

    def _recurring(self, parts: dict[str, Names]) -> set[str]:
        """The names that also stand alone, or in another of these cells."""
        counts = Counter(name for names in set(parts.values()) for name in names)
        return {name for name, count in counts.items() if count > 1} | self._alone(parts)

    def _rows_with(self, cells: Set[str]) -> Iterable[tuple[int, Lineup]]:
        rows = enumerate(self.lineups())
        return ((row, lineup) for row, lineup in rows if not all(map(cells.isdisjoint, lineup)))

    def _shown(self, row: int, lineup: Lineup) -> list[str]:
        return [str(self.table.lines[row]), *(excerpt(" ".join(side)) for side in lineup[:2])]


def _parts(sign: str, cell: str) -> Names:
    return tuple(name.strip().casefold() for name in re.split(sign, cell))


def _is_several(side: Names) -> bool:
    return _JOINED.search(side[0]) is not None or any(map(str.strip, side[1:]))
