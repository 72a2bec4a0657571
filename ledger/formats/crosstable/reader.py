"""Reads crosstables: chess-results sheets, Swiss Perfect text and the ledger's own export."""

import re
from pathlib import PurePath

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import Scoring, Status, System
from ledger.formats.crosstable import cells as notation
from ledger.formats.crosstable.layout import CrosstableLayout, Players, Rows, find_layout
from ledger.formats.crosstable.titles import event_dates, event_name, title_lines
from ledger.formats.doubts import UnreadRating, ask_about_ratings
from ledger.formats.notes import RowNotes
from ledger.formats.records import EventRecord, Reading, ReadOptions, place
from ledger.formats.values.cells import excerpt, read_fide_id, read_rating, unguarded
from ledger.formats.values.date_order import DateOrder
from ledger.formats.wallchart.chart import PlayerRow, WallChart, refuse_missing_rows
from ledger.formats.wallchart.games import chart_reading, identify_players, refuse_unpaired
from ledger.formats.wallchart.points import (
    drop_future_byes,
    most_totals_agree,
    parse_points,
    reconcile_points,
)

_NUMBER = re.compile(r"([0-9]{1,4})(?:\.0?)?")


def is_crosstable(rows: Rows) -> bool:
    return find_layout(rows) is not None


def read_crosstable(file_name: str, rows: Rows, options: ReadOptions) -> Reading:
    """One event. A round-robin grid tells neither rounds nor colours."""
    layout = find_layout(rows)
    if layout is None:
        raise LedgerError("charts.no_crosstable", file=file_name)
    players = _players(file_name, layout, rows)
    by_rounds = layout.is_by_rounds([row for _, row in players])
    chart = WallChart(Reading(file_name), has_rounds=by_rounds)
    given_numbers = _given_numbers(layout, players)
    numbers = _numbers_referred_to(layout, players, given_numbers, by_rounds)
    unread_ratings = _add_players(layout, players, numbers, chart)
    if by_rounds:
        _read_rounds(layout, players, chart)
    else:
        _read_grid(layout, players, chart)
    _refuse_cut_off(layout, rows, players, chart)
    identify_players(chart)
    refuse_unpaired(chart)

    if "points" not in layout.columns and not most_totals_agree(chart):
        for row in chart.rows.values():
            row.points = None  # the first tie-break is a real one, not the score
    titles = title_lines(rows[: layout.header])
    dates = event_dates(titles, DateOrder(options, chart.reading))
    event = EventRecord(event_name(titles) or PurePath(file_name).stem, *dates)
    event.scoring = reconcile_points(chart)
    if not by_rounds:
        event.system = System.ROUND_ROBIN
    else:
        drop_future_byes(chart, event.scoring or Scoring())
        if any("chess-results" in title.lower() for title in titles):
            event.system = System.SWISS  # its round robins are always grids
    start_numbers = dict(zip(numbers, given_numbers or (), strict=False))
    reading = chart_reading(chart, event, lambda _: event.start, start_numbers)
    ask_about_ratings(unread_ratings, options, reading)
    return reading


def _players(file_name: str, layout: CrosstableLayout, rows: Rows) -> Players:
    """The rows of the table, provided that no games lie outside it."""
    players, second_table = layout.player_rows(rows)
    if second_table:
        raise LedgerError("charts.second_table", place=place(file_name, second_table))
    column = layout.unread_results(rows[layout.header], [row for _, row in players])
    if column is not None:
        raise LedgerError(
            "charts.unnumbered_results",
            place=place(file_name, layout.header + 1),
            column=column + 1,
        )
    return players


def _given_numbers(layout: CrosstableLayout, players: Players) -> list[int] | None:
    """The starting numbers, if every row has one of its own."""
    found = [_NUMBER.fullmatch(layout.text(row, "number")) for _, row in players]
    numbers = [int(number[1]) for number in found if number and int(number[1])]
    return numbers if len(set(numbers)) == len(players) else None


def _numbers_referred_to(
    layout: CrosstableLayout, players: Players, given: list[int] | None, by_rounds: bool
) -> list[int]:
    """Cells point to starting numbers or to places in the table: take what fits better."""
    in_order = list(range(1, len(players) + 1))
    if given is None or given == in_order:
        return in_order
    results = [layout.result_texts(row) for _, row in players]

    def fit(numbers: list[int]) -> int:
        if not by_rounds:
            return sum(
                number <= len(texts) and notation.is_diagonal(texts[number - 1])
                for number, texts in zip(numbers, results, strict=True)
            )
        meetings = {
            (slot, number, cell.opponent)
            for number, texts in zip(numbers, results, strict=True)
            for slot, text in enumerate(texts)
            if (cell := notation.round_cell(text, "w")) and cell.opponent
        }
        return sum((slot, other, one) in meetings for slot, one, other in meetings if one != other)

    return max(given, in_order, key=fit)


def _add_players(
    layout: CrosstableLayout, players: Players, numbers: list[int], chart: WallChart
) -> list[UnreadRating]:
    """Add each player's row, without its results. Returns the ratings that cannot be read."""
    unread, notes = [], RowNotes()
    for number, (line, cells) in zip(numbers, players, strict=True):
        # chess-results marks some names with a footnote.
        name = unguarded(layout.text(cells, "name").removesuffix("*)"))
        first_name = unguarded(layout.text(cells, "first_name"))
        row = PlayerRow(line, number, f"{first_name} {name}".strip())
        total = "points" if "points" in layout.columns else "first_tiebreak"
        row.points = parse_points(layout.text(cells, total))
        rating = layout.text(cells, "rating" if "rating" in layout.columns else "national_rating")
        try:
            row.rating = read_rating(rating)
        except LedgerError:
            unread.append(UnreadRating(line, row.name, rating))
        try:
            row.fide_id = read_fide_id(layout.text(cells, "fide_id"))
        except LedgerError:
            notes.add(chart.place(line), Message("cells.fide_id_left_out"))
        chart.add(row)
    chart.reading.notes += notes.messages()
    return unread


def _read_rounds(layout: CrosstableLayout, players: Players, chart: WallChart) -> None:
    results = [layout.result_texts(row) for _, row in players]
    white_letter = notation.white_letter(text for texts in results for text in texts)
    for row, texts in zip(chart.rows.values(), results, strict=True):
        for round_no, text in enumerate(texts, 1):
            if notation.is_blank(text):
                continue
            if cell := notation.round_cell(text, white_letter):
                row.cells[round_no] = cell
            else:
                row.unreadable_slots.add(round_no)
                chart.report(row.line, "charts.bad_round", text=excerpt(text), round=round_no)


def _read_grid(layout: CrosstableLayout, players: Players, chart: WallChart) -> None:
    results = [layout.result_texts(row) for _, row in players]
    three_points = any(notation.has_three_points(text) for texts in results for text in texts)
    base = max(len(layout.results), *chart.rows) + 1

    def slot(game: int, one: int, other: int) -> int:
        return (game * base + min(one, other)) * base + max(one, other)

    paired_scores = {
        (row.number, opponent)
        for row, texts in zip(chart.rows.values(), results, strict=True)
        for opponent, text in enumerate(texts, 1)
        if notation.is_both_scores(text)
    }
    unreadable = set()
    for row, texts in zip(chart.rows.values(), results, strict=True):
        for opponent, text in enumerate(texts, 1):
            if opponent == row.number:
                continue
            cells = notation.grid_cells(text, opponent, three_points=three_points)
            # With a true forfeit between two games, the opponent has a + there.
            if cells is None or {(row.number, opponent), (opponent, row.number)} <= paired_scores:
                cells = None
                unreadable.add((row.number, opponent))
                row.unreadable_slots.add(slot(0, row.number, opponent))
                chart.report(row.line, "charts.bad_square", text=excerpt(text), number=opponent)
            for game, cell in enumerate(cells or ()):
                row.cells[slot(game, row.number, opponent)] = cell
    for row, (_, texts_of_row) in zip(chart.rows.values(), players, strict=True):
        for game, text in enumerate(layout.text(texts_of_row, "byes").split()):
            bye = notation.round_cell(text, "w")
            if bye and bye.status is Status.BYE:
                row.cells[slot(game, row.number, row.number)] = bye
            else:
                chart.report(row.line, "charts.bad_bye", text=excerpt(text))
    for row, shared_slot, cell in chart.pairings():
        if (cell.opponent, row.number) in unreadable and cell.opponent is not None:
            chart.rows[cell.opponent].unreadable_slots.add(shared_slot)


def _refuse_cut_off(
    layout: CrosstableLayout, rows: Rows, players: Players, chart: WallChart
) -> None:
    refuse_missing_rows(chart)
    line, cells = players[-1]
    last = next(reversed(chart.rows.values()))
    if line < len(rows) or len(cells) > layout.results[-1].stop:
        return
    whole_rounds = sum(columns.stop < len(cells) for columns in layout.results)
    for _, slot, cell in chart.pairings():
        if cell.opponent != last.number or (chart.has_rounds and slot <= whole_rounds):
            continue
        reply = last.cells.get(slot)
        if not reply or (reply.status is Status.PENDING and cell.status is not Status.PENDING):
            raise LedgerError("charts.cut_in_last_row", place=chart.place(line))
