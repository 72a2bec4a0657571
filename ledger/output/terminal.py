"""Laying out text, grids and charts for a terminal.

Lines are laid out here, not by rich's `Table`, which needs most of a minute for a long game list.
"""

from collections.abc import Callable, Sequence
from datetime import date
from itertools import zip_longest
from typing import NamedTuple

from ledger.core.language import current

_CHART_HEIGHT = 9
_LEAST_TEXT_WIDTH = 10


class GridColumn(NamedTuple):
    heading: str
    spare: int  # in a narrow space, the highest is left out first; 0 never
    is_number: bool
    may_wrap: bool
    group: str  # if any; its columns are left out together


def filled(text: str, width: int) -> str:
    return "\n".join(_wrapped(text, width))


def _wrapped(text: str, width: int) -> list[str]:
    """Broken between words only. `textwrap` would count a wide letter as one cell."""
    if _width(text) <= width:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and _width(lines[-1]) + 1 + _width(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines or [""]


def _width(text: str) -> int:
    if text.isascii() or max(text) < "\u0300":
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def grid(
    columns: list[GridColumn], cells: list[list[str]], width: int, emphasise: Callable[[str], str]
) -> list[str]:
    """The lines. Spare columns go and text wraps between words, but nothing is ever cut."""
    headings = [column.heading for column in columns]
    values = [set(each) for each in zip(*cells, strict=True)]
    widths = {
        at: max(map(_width, values[at] | {headings[at]}))
        for at, column in enumerate(columns)
        if not column.spare or any(values[at])
    }

    def excess(gap: int) -> int:
        return sum(widths.values()) + gap * (len(widths) - 1) - width

    gone: set[str] = set()
    for at in sorted(widths, key=lambda at: -columns[at].spare):
        column = columns[at]
        if column.spare and (excess(2) > 0 or (column.group and column.group in gone)):
            del widths[at]
            gone.add(column.group)
    gap = 2 if excess(2) <= 0 or len(widths) < 6 else 1
    if excess(gap) > 0:
        narrowest = {
            at: max(
                _width(word) for text in values[at] | {headings[at]} for word in ["", *text.split()]
            )
            for at in widths
            if columns[at].may_wrap
        }
        # Where even the longest words are too wide together, they overhang their columns. That is
        # untidy, so it is done only if the table then fits.
        least = {at: min(size, _LEAST_TEXT_WIDTH) for at, size in narrowest.items()}
        can_fit = sum(widths[at] - size for at, size in least.items()) >= excess(gap)
        for floor in (narrowest, least) if can_fit else (narrowest,):
            while excess(gap) > 0 and (roomy := [at for at in floor if widths[at] > floor[at]]):
                widths[max(roomy, key=widths.__getitem__)] -= 1

    layout = [(at, size, columns[at].is_number) for at, size in widths.items()]

    def lines(row: Sequence[str]) -> list[str]:
        padded = []
        for at, size, is_number in layout:
            room = size - _width(row[at])
            if room < 0:
                return folded(row)
            padded.append(" " * room + row[at] if is_number else row[at] + " " * room)
        return [(" " * gap).join(padded).rstrip()]

    def folded(row: Sequence[str]) -> list[str]:
        parts = [_wrapped(text, widths.get(at, _width(text))) for at, text in enumerate(row)]
        return [line for each in zip_longest(*parts, fillvalue="") for line in placed(each)]

    def placed(row: Sequence[str]) -> list[str]:
        """A cell that an overhanging word has covered goes on the next line, in its column."""
        done, line, start = [], "", 0
        for at, size, is_number in layout:
            if text := row[at]:
                place = start + size - _width(text) if is_number else start
                if _width(text) > size:
                    place = max(min(place, width - _width(text)), 0)
                if line and _width(line) >= place:
                    done.append(line)
                    line = ""
                line += " " * (place - _width(line)) + text
            start += size + gap
        return [*done, line]

    rule = (" " * gap).join("-" * size for size in widths.values())
    head = [*map(emphasise, lines(headings)), rule] if any(headings) else []
    return ["", *head, *(line for row in cells for line in lines(row))]


def chart(points: Sequence[tuple[date, float]], width: int) -> list[str]:
    """Game by game from left to right; a column that covers several shows their range."""
    ratings = [rating for _, rating in points]
    low, high = min(ratings), max(ratings)
    size = min(max(width - 8, 20), max(len(ratings) * 3, 24))

    def level(rating: float) -> int:
        return round((rating - low) / ((high - low) or 1) * (_CHART_HEIGHT - 1))

    spans = []
    for column in range(size):
        first = column * len(ratings) // size
        covered = ratings[first : max(first + 1, (column + 1) * len(ratings) // size)]
        spans.append(range(level(min(covered)), level(max(covered)) + 1))
    lines = []
    for height in reversed(range(_CHART_HEIGHT)):
        label = (
            f"{low + (high - low) * height / (_CHART_HEIGHT - 1):.0f}" if height % 2 == 0 else ""
        )
        marks = "".join("*" if height in span else " " for span in spans)
        lines.append(f"{label:>5} |{marks}".rstrip())
    start, end = (current().format(points[at][0]) for at in (0, -1))
    return [*lines, f"      +{'-' * size}", f"       {start} {end:>{size - len(start) - 1}}"]
