"""A table in HTML, for a file of its own and for the club's pages."""

from collections.abc import Callable, Iterator, Mapping
from html import escape

from ledger.core.language import current
from ledger.core.wording import said
from ledger.output.table import Column, Kind, Row, Table

# From a row and a cell's escaped text to the markup that stands in the cell.
Dress = Callable[[Row, str], str]

_TYPE_SIZES = range(2, 10)  # in points; web/static/print.css has the same
_ACROSS_A_SHEET = 780  # points, on A4 turned sideways
_LONGEST_UNBROKEN = 24  # characters; a longer cell can wrap

_STYLE = (
    ":root{color-scheme:light dark}body{font:16px/1.4 system-ui,sans-serif;margin:1.5rem}"
    "table{border-collapse:collapse}th,td{padding:.25rem .6rem;text-align:left;"
    "border-bottom:1px solid #8885}.n{text-align:right;font-variant-numeric:tabular-nums}"
    "tr{break-inside:avoid}p{white-space:pre-wrap}.square{text-align:center}"
    "@media print{body{margin:0;font-size:9pt}th,td{padding:.1em .3em}h1{font-size:13pt}"
    + "".join(f".pt{size}{{font-size:{size}pt}}" for size in _TYPE_SIZES)
    + "}"
)
_SIDEWAYS = "@page{size:A4 landscape;margin:10mm}"


def table_markup(table: Table, dress: Mapping[str, Dress] | None = None) -> str:
    """The `<table>` alone. `dress` adds markup, such as a link, to the columns that it names."""
    if table.is_card:
        lines = [
            f'<tr><th scope="row">{escape(heading)}</th><td>{escape(text)}</td></tr>'
            for heading, text in table.for_reading()[1]
        ]
        return '<table class="card"><tbody>\n' + "\n".join(lines) + "\n</tbody></table>"
    table, head, body, widths = table.in_reading_order(), [], [], []
    is_cross = is_crosstable(table)
    for column, texts in zip(table.shown, table.texts(), strict=True):
        if table.rows and not any(texts) and (column.spare or column.key == "status"):
            continue
        classes = _classes(column)
        if is_cross:
            widths.append(min(max(map(len, [column.label, *texts])), _LONGEST_UNBROKEN))
            is_square = column.kind is Kind.TEXT and column.key not in ("player", "team")
            classes += " square" if is_square else ""
        if not column.kind.is_number or column.text:
            texts = list(map(escape, texts))
        if dress and (dressed := dress.get(column.key)):
            texts = list(map(dressed, table.rows, texts))
        head.append(f'<th scope="col" class="{classes}">{escape(column.label)}</th>')
        body.append([f'<td class="{classes}">{text}</td>' for text in texts])
    if not head:
        return ""
    rows = "".join(f"<tr>{''.join(cells)}</tr>\n" for cells in zip(*body, strict=True))
    opening = f'<table class="cross pt{_type_size(widths)}">' if is_cross else "<table>"
    return f"{opening}<thead><tr>{''.join(head)}</tr></thead><tbody>\n{rows}</tbody></table>"


def is_crosstable(table: Table) -> bool:
    return any(column.key == "no" for column in table.columns)


def _type_size(widths: list[int]) -> int:
    """The largest, in points, at which columns of so many characters fit across a sheet."""
    ems = sum(0.6 * width + 0.7 for width in widths)
    return max(size for size in _TYPE_SIZES if size * ems <= _ACROSS_A_SHEET or size == 2)


def _classes(column: Column) -> str:
    """The column's key where that is a plain word, then its kind, and whether it can be spared."""
    classes = [f"c-{column.key}"] if column.key.isidentifier() else []
    if column.kind.is_number or column.kind is Kind.DATE:
        classes.append("n" if column.kind.is_number else "d")
    return " ".join([*classes, "spare"] if column.spare else classes)


def html_pieces(table: Table) -> Iterator[str]:
    def body(whole: Table, level: int) -> Iterator[str]:
        yield f"<h{level}>{escape(whole.label)}</h{level}>\n"
        yield from (f"{table_markup(part)}\n" for part in whole.in_reading_order().parts())
        yield from (f"<p>{escape(said(text))}</p>\n" for text in whole.footer)
        for section in whole.sections:
            yield from body(section, 2)

    style = _STYLE + _SIDEWAYS if is_crosstable(table) else _STYLE
    yield (
        f'<!doctype html>\n<html lang="{current().code}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(table.label)}</title><style>{style}</style>\n"
    )
    yield from body(table, 1)
    yield "</html>\n"
