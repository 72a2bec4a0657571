"""Results, one at a time."""

import pytest

from ledger.core.outcome import Outcome
from ledger.formats.values.results import parse_result
from tests.stories import refused

SPELLINGS = {
    "1-0": ["1:0", "1 - 0", "1–0", "1 — 0", "1−0", "1.0-0.0", "White wins", "1", "１-０"],
    "0-1": ["0:1", " 0 – 1 ", "black", "0"],
    "1/2-1/2": [
        "½-½",
        "1/2",
        "½",
        "0.5-0.5",
        "0,5:0,5",
        ".5-.5",
        "=",
        "'=",
        "Draw",
        "tablas",
        "REMIS",
    ],
    "+/-": [
        "+:-",
        "+ - -",
        "+--",
        "1-0F",
        "1-0 (ff)",
        "1F-0F",
        "w/o-def",
        "wo-def",
        "1-def",
        "'+/-",
    ],
    "-/+": ["-:+", "- - +", "0-1F", "def-1", "def-wo", "0-1 by default"],
    "-/-": ["-:-", "- - -", "0-0F", "def-def", "0F-0F", "double forfeit"],
    "1/2-0": ["½-0", "0,5:0"],
    "bye": ["BYE", "1-bye", "bye-1", "spielfrei"],
    "half-point bye": ["½-bye", "0.5-bye", "bye (½)", "half bye"],
    "zero-point bye": ["0-bye", "not paired"],
    "*": ["", " ", "tbc", "TBD", "?", "-", "postponed"],
}


@pytest.mark.parametrize(
    ("text", "code"), [(text, code) for code, texts in SPELLINGS.items() for text in texts]
)
def test_spellings(text, code):
    assert parse_result(text).value == code


@pytest.mark.parametrize("outcome", Outcome)
def test_every_stored_spelling_reads_back(outcome):
    assert parse_result(outcome.value) is outcome


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1-1", "cells.result_one_all"),
        *[(text, "cells.bad_result") for text in ("2-0", "1-", "+/+", "win")],
        ("w/o", "cells.whose_forfeit"),
        ("#NAME?", "cells.result_became_formula"),
        *[
            (text, "cells.result_became_date")
            for text in (
                "2026-01-02",
                "01-Feb",
                "Jan-00",
                "1/2/2026",
                "01. Feb",
                "46024",
                "01:00:00",
            )
        ],
    ],
)
def test_refusals_give_the_remedy(text, code):
    with refused(code, text=text):
        parse_result(text)
