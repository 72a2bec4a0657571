"""Files on disk for the command line to read."""

import csv
from pathlib import Path

import pytest

from tests.formats.trf.test_reader import player

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are not here")

_POINTS = {"1": 1, "+": 1, "U": 1, "=": 0.5, "H": 0.5}
_RESULTS = {"1": "1-0", "=": "1/2-1/2", "0": "0-1", "+": "+/-", "-": "-/+"}
_BYES = {"U": "bye", "H": "half-point bye", "Z": "zero-point bye"}


def saved(name, *lines):
    Path(name).write_text("\n".join([*lines, ""]), encoding="utf-8")
    return name


def sample_rows(name, **dialect):
    if not SAMPLES.is_dir():
        return []
    with (SAMPLES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def name_of(number):
    return f"Entrant {chr(ord('A') + int(number) - 1)}"


def number_of(name):
    return ord(name[-1]) - ord("A") + 1


def chart_as_trf(name, chart, start="2025-05-01", event="Harbour Open", ids=()):
    """`chart` has a line per player: number, rating, then cells such as `9w1`, `2b=` or `H`."""
    lines = [f"012 {event}", f"042 {start.replace('-', '/')}"]
    for number, rating, *cells in map(str.split, chart.strip().splitlines()):
        points = f"{sum(_POINTS.get(cell[-1], 0) for cell in cells):.1f}"
        written = [
            f"0000 - {cell}" if cell in _BYES else f"{cell[:-2]} {cell[-2]} {cell[-1]}"
            for cell in cells
        ]
        details = {"rating": rating, "fide_id": ids[int(number) - 1] if ids else ""}
        lines.append(player(int(number), name_of(number), points, *written, **details))
    return saved(name, *(line.replace("*", " ") for line in lines))


def chart_as_csv(name, chart, start="2025-05-01", event="Harbour Open"):
    lines = ["date,event,round,white,black,result,white rating,black rating"]
    cards = {n: rest for n, *rest in map(str.split, chart.strip().splitlines())}
    for number, (rating, *cells) in cards.items():
        for round_no, cell in enumerate(cells, 1):
            opening = f"{start},{event},{round_no},{name_of(number)}"
            if cell in _BYES:
                lines.append(f"{opening},,{_BYES[cell]},{rating},")
            elif cell[-2] == "w":
                other, result = cell[:-2], _RESULTS[cell[-1]]
                lines.append(f"{opening},{name_of(other)},{result},{rating},{cards[other][0]}")
    return saved(name, *lines)


def column(rows, key, by="player"):
    return {row[by]: row[key] for row in rows}
