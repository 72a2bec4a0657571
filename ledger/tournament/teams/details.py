"""What a team event may state beyond its games. All of it is optional."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from ledger.core.outcome import Outcome, Scoring

# A team's pairing bye is worth a draw (C.04.6, 1.4).
MATCH_SCORING = Scoring(win=Fraction(2), draw=Fraction(1), pairing_bye=Fraction(1))


class Team(NamedTuple):
    name: str
    start_no: int | None = None
    match_bonus: Fraction = Fraction(0)  # points that the arbiter added or took away (TRF 299)
    board_bonus: Fraction = Fraction(0)


class UnplayedMatch(NamedTuple):
    """A team's bye (TRF 240, 320), or a match forfeited as a whole (TRF 330)."""

    team: str
    opponent: str | None  # None for a bye
    outcome: Outcome  # a bye or a forfeit, with `team` as White
    round: str | None = None
    day: date | None = None


@dataclass(frozen=True, slots=True)
class TeamDetails:
    teams: Sequence[Team] = ()  # any other team that has a match takes part unnumbered
    unplayed: Sequence[UnplayedMatch] = ()
    scoring: Scoring = MATCH_SCORING  # of matches (TRF 362); boards score as the event's games do
    bye_board_points: Fraction | None = None  # for a pairing bye; None: a draw on every board
    boards: int | None = None  # None: as many as the fullest match has
