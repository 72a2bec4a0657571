"""What a team event may state beyond its games. All of it is optional."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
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
    tiebreaks: str | None = None  # "MPTS,EDE"; None: the default
    rounds: int = 0  # how many had been paired when a file gave the teams and unplayed matches

    @property
    def text(self) -> str:
        """As it is stored: JSON, with points as fractions in quotes."""
        stated = {each.name: getattr(self, each.name) for each in fields(self)}
        return json.dumps(stated, default=str, ensure_ascii=False)

    @staticmethod
    def parse(text: str | None) -> "TeamDetails":
        if text is None:
            return TeamDetails()
        stated = json.loads(text)
        bye, outcomes = stated["bye_board_points"], {str(each): each for each in Outcome}
        return TeamDetails(
            [Team(name, no, *map(Fraction, bonus)) for name, no, *bonus in stated["teams"]],
            [
                UnplayedMatch(
                    team, other, outcomes[outcome], label, day and date.fromisoformat(day)
                )
                for team, other, outcome, label, day in stated["unplayed"]
            ],
            Scoring.parse(stated["scoring"]),
            None if bye is None else Fraction(bye),
            stated["boards"],
            stated["tiebreaks"],
            stated["rounds"],
        )

    def updated(self, newer: "TeamDetails") -> "TeamDetails":
        """With a file's teams and matches, unless it is an older export. Choices made stand."""
        return replace(
            newer if newer.rounds >= self.rounds else self,
            scoring=newer.scoring if self.scoring == MATCH_SCORING else self.scoring,
            tiebreaks=self.tiebreaks or newer.tiebreaks,
        )
