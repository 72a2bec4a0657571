"""Where things are on a crosstable sheet: its title, header, columns and players."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from ledger.formats.crosstable.cells import (
    grid_cells,
    holds_games,
    is_blank,
    is_diagonal,
    names_an_opponent,
)
from ledger.formats.grid.rows import HEADER_ROWS
from ledger.formats.limits import MAX_COLUMNS
from ledger.formats.values.cells import folded

Rows = Sequence[Sequence[str]]
Players = list[tuple[int, Sequence[str]]]  # rows, with their line numbers

_LABELS = {
    "name": "name|player|nombre|jugador|nom|joueur|spieler|teilnehmer|nome|naam|namn"
    "|surname|last name|nachname",
    "first_name": "first name|forename|vorname|prenom",
    "number": "no|nr|sno|snr|stno|start no|no ini|num|n°|nº|#",
    "rank": "rk|rank|rg|rang|pl|place|platz|pos|cl",
    "rating": "rtg|rating|elo|rtgi|eloi|irtg",
    "national_rating": "rtgn|elon|nrtg|loc|dwz",
    "fide_id": "fideid|fide id|fide-id|intl id",
    "points": "pts|points|total|score|pkt|punkte|puntos|ptos",
    "byes": "other",  # in the ledger's own grids
    "first_tiebreak": "tb1|wtg1|des 1|des1",
}
_ROLE_BY_LABEL = {label: role for role, labels in _LABELS.items() for label in labels.split("|")}
_ROUND_WORD = "(?:rd|r|rnd|round|runde|ronda|ronde)"
_RESULT_LABEL = re.compile(rf"(?:{_ROUND_WORD} ?)?([0-9]{{1,3}})(?: 0| ?{_ROUND_WORD})?")


@dataclass(frozen=True, slots=True)
class CrosstableLayout:
    header: int  # the index of the header row
    columns: dict[str, int]
    # A result may be spread over unlabelled columns, as opponent, colour and score.
    results: list[slice]

    @property
    def rated_columns(self) -> set[int]:
        """Those that bear on ratings, unlike the points and the rank."""
        roles = self.columns.keys() - {"points", "first_tiebreak", "rank"}
        results = {column for span in self.results for column in range(span.start, span.stop)}
        return results | {self.columns[role] for role in roles}

    def text(self, row: Sequence[str], role: str) -> str:
        column = self.columns.get(role, len(row))
        return row[column].strip() if column < len(row) else ""

    def result_texts(self, row: Sequence[str]) -> list[str]:
        return [" ".join(row[columns]).strip() for columns in self.results]

    def player_rows(self, rows: Rows) -> tuple[Players, int | None]:
        """The players, less repeated headers and footnotes, and the line of any second table."""
        players: Players = []
        numbers: set[str] = set()
        after_gap = after_header = False
        for line, row in enumerate(rows[self.header + 1 :], self.header + 2):
            if not any(row):
                after_gap = bool(players)
                continue
            name = self.text(row, "name")
            number = self.text(row, "number") or self.text(row, "rank")
            is_numbered = number[:1].isdecimal()
            if not is_numbered and (header := _header(self.header, row)):
                if header != self:
                    return players, line
                after_header = True
                continue
            if _ROLE_BY_LABEL.get(_label(name)) == "name" and not is_numbered:
                continue
            has_results = not all(map(is_blank, self.result_texts(row)))
            is_continued = after_header or not after_gap
            if (is_numbered and (name or has_results)) or (name and has_results and is_continued):
                # A new page goes on counting; another section starts again.
                follows_a_break = bool(players) and line > players[-1][0] + 1
                is_first_again = _label(number) == "1" and number in numbers
                if (follows_a_break and is_first_again) or (after_header and numbers == {""}):
                    return players, line
                players.append((line, row))
                numbers.add(number)
                after_gap = after_header = False
            elif players and not "".join(row).strip():
                after_gap = True
        return players, None

    def unread_results(self, header: Sequence[str], players: Rows) -> int | None:
        """A column that holds games although its heading is not the next number."""
        read = {column for span in self.results for column in range(span.start, span.stop)}
        read |= set(self.columns.values())
        columns = islice(zip_longest(header, *players, fillvalue=""), MAX_COLUMNS)
        for column, (heading, *texts) in enumerate(columns):
            if column in read or all(map(is_blank, texts)):
                continue
            if _RESULT_LABEL.fullmatch(_label(heading)) or holds_games(texts):
                return column
        return None

    def is_by_rounds(self, players: Rows) -> bool:
        return any(names_an_opponent(text) for row in players for text in self.result_texts(row))


def find_layout(rows: Rows) -> CrosstableLayout | None:
    """The first header of numbered columns that has results in a known notation below it."""
    opening = rows[:HEADER_ROWS]
    for index, row in enumerate(opening):
        if layout := _header(index, row):
            players = [row for _, row in layout.player_rows(opening)[0]]
            if layout.is_by_rounds(players) or _is_grid(layout, players):
                return layout
    return None


def _label(text: str) -> str:
    return " ".join(folded(text[:40]).replace(".", " ").split())


def _header(index: int, row: Sequence[str]) -> CrosstableLayout | None:
    labels = [_label(text) for text in row]
    columns: dict[str, int] = {}
    starts: list[int] = []
    for column, label in enumerate(labels):
        numbered = _RESULT_LABEL.fullmatch(label)
        if numbered and int(numbered[1]) == len(starts) + 1:
            starts.append(column)
        elif label in _ROLE_BY_LABEL:
            columns.setdefault(_ROLE_BY_LABEL[label], column)
    if "name" not in columns or not starts:
        return None
    width = starts[1] - starts[0] if starts[1:] else 3
    if any(any(labels[start + 1 : start + width]) for start in starts):
        width = 1
    return CrosstableLayout(index, columns, [slice(start, start + width) for start in starts])


def _is_grid(layout: CrosstableLayout, players: Rows) -> bool:
    """Scores with nothing on the diagonal, unlike a table of each player's points by week."""
    size = len(layout.results)
    grid = [layout.result_texts(row) for row in players[:size]]
    if size < 2 or not grid or len(players) > size:
        return False
    numbers = [layout.text(row, "number") for row in players]
    by_number = [int(n) - 1 if n.isdecimal() and len(n) < 5 else size for n in numbers]
    has_diagonal = any(
        all(own < size and is_diagonal(row[own]) for own, row in zip(order, grid, strict=False))
        for order in (range(size), by_number)
    )
    scores = [text for row in grid for text in row if not is_diagonal(text)]
    readable = sum(grid_cells(text, 0, three_points=True) is not None for text in scores)
    return has_diagonal and 2 * readable > len(scores)
