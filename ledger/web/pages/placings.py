"""A table of standings in words: what its tie-breaks are, and which decided each place."""

from itertools import pairwise
from typing import NamedTuple

from ledger.core.messages import Message
from ledger.output.table import Kind, Row, Table
from ledger.tournament.codes import Tiebreak, known_tiebreaks

_SCORES = ("points", "match_points", "board_points")
_EXTENDED = dict.fromkeys(("EMMSB", "EMGSB", "EGMSB", "EGGSB"), "ESB")
_EXTENDED |= dict.fromkeys(("EDE", "EDEBT", "EDEBB", "EDET", "EDEB"), "DE")


class Placings(NamedTuple):
    legend: list[tuple[str, Message]]  # each tie-break's heading, and what it is
    reasons: list[Message]  # why one stands above the next, though level on points
    decided: set[int]  # the players who are level on points with somebody of another rank


def placings(standings: Table) -> Placings:
    is_of_teams = any(column.key == "team" for column in standings.columns)
    tiebreaks = _tiebreaks(standings, is_of_teams)
    score, *others = (column for column in standings.columns if column.key in _SCORES)
    # A tie-break with no column of its own is a team's other score.
    headings = {
        column.key: column.heading or others[0].label
        for column in standings.columns
        if column.key in tiebreaks
    }
    reasons, parted = [], set()
    for upper, lower in pairwise(standings):
        if upper[score.key] == lower[score.key] and upper["rank"] != lower["rank"]:
            parted.add(upper[score.key])
            if key := next((key for key in tiebreaks if upper[key] != lower[key]), None):
                reasons.append(_reason(upper, lower, key, tiebreaks[key], headings[key]))
    shown = [column.key for column in standings.shown if column.key in tiebreaks]
    return Placings(
        [(key, meaning(tiebreaks[key])) for key in shown],
        reasons,
        {row["player_id"] for row in standings if row[score.key] in parted and not is_of_teams},
    )


def _tiebreaks(standings: Table, is_of_teams: bool) -> dict[str, Tiebreak]:
    found = {}
    for column in standings.columns:
        if column.kind is Kind.NUMBER and column.heading in (column.key, None):
            # The second of two alike is "DE (2)".
            known, _ = known_tiebreaks(column.key.partition(" (")[0], teams=is_of_teams)
            if known:
                found[column.key] = known[0]
    return found


def _family(tiebreak: Tiebreak) -> str:
    return _EXTENDED.get(tiebreak.code, tiebreak.code)


def meaning(tiebreak: Tiebreak) -> Message:
    sentences = [Message(f"legend.code_{_family(tiebreak).lower()}")]
    for code, count in (
        ("legend.cut_low", tiebreak.cut_low),
        ("legend.cut_high", tiebreak.cut_high),
        ("legend.forfeits_played", tiebreak.forfeits_played),
        ("legend.reversed", tiebreak.reverse),
    ):
        if count:
            sentences.append(Message(code, count=int(count)))
    return Message("reports.paragraph", sentences=sentences)


def _reason(upper: Row, lower: Row, key: str, tiebreak: Tiebreak, heading: str) -> Message:
    one, other = (
        Message("legend.no_value") if row[key] is None else row[key] for row in (upper, lower)
    )
    first, second = (row.get("team") or row["player"] for row in (upper, lower))
    code = "legend.ahead_by_encounter" if _family(tiebreak) == "DE" else "legend.ahead"
    return Message(code, upper=first, lower=second, tiebreak=heading, one=one, other=other)
