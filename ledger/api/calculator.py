"""The calculator, which needs no ledger."""

import os

from ledger.api.checking import checking
from ledger.core.language import speaking
from ledger.formats.rules_file import load_rules
from ledger.output.table import Table
from ledger.reports import calc as report


@checking
def calc(
    rating: float | str,
    opponent: float | str,
    result: str,
    *,
    k: float | None = None,
    games: int | None = None,
    rules: str | os.PathLike[str] = "elo",
    colour: str | None = None,
    language: str | None = None,
) -> Table:
    """What a "win", "draw" or "loss" does to a rating. The player is established by default."""
    with speaking(language):
        return report.calc(
            load_rules(rules), rating, opponent, result, k=k, games=games, colour=colour
        )
