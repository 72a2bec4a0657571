"""Match scores with remarks or in sets, and what a remark says beside a named winner."""

import re
from decimal import Decimal
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import DRAW, Outcome
from ledger.core.score import Score
from ledger.formats.values.cells import excerpt, folded, has_no_value
from ledger.formats.values.results import (
    FORFEIT_WORDS,
    find_result,
    is_converted,
    match_score,
    result_fault,
)
from ledger.formats.values.sets import decide_nothing, read_sets

_PAIR = r"[\d½.,]+ ?[-:] ?[\d½]+(?:[.,]\d+)?"
_EXTRA_TIME = (
    r"a\.?e\.?t\.?|et|(?:after )?extra time|\d?ot|overtime|so|n\. ?v\.|nv|d\.?t\.?s\.?|a\.?p\.?|"
    r"prorroga|prorrogacao|ft"
)
_PENALTIES = r"(?:on )?(?:pens?\.?|penalties|pso|p\.?|i\. ?e\.|n\. ?e\.|t\.?a\.?b\.?|d\.?c\.?r\.?)"
_ANNOTATED = re.compile(
    rf"(?P<score>{_PAIR}) ?(?:\(?(?:{_EXTRA_TIME})\)?,? ?)?"
    rf"(?:\(?(?P<forfeit>{FORFEIT_WORDS})\)?"
    rf"|\((?:ht )?(?P<half_time>{_PAIR})\)"
    rf"|\(?(?P<penalties>{_PAIR}) ?{_PENALTIES}\)?"
    rf"|\(?{_PENALTIES}:? ?(?P<penalties_after>{_PAIR})\)?)?"
)
# Whatever may stand beside a winner without casting doubt on the win.
_HOW_IT_WAS_WON = re.compile(
    r"(?!.*(?:½|1/2|=|\.5))(?:\d ?x|[\W\d]|"
    rf"(?<![a-z])(?:{_EXTRA_TIME}|{_PENALTIES}|w|wins?|won|winner|victory|by|on|in|"
    r"(?:check)?mate|resign(?:s|ed|ation)?|time(?:out)?|flag(?:ged)?|points?|runs?|wickets?|"
    r"ret(?:ired|d)?|rit|t?ko|sub(?:mission)?|decision|normal|[bw]\+[rt]?(?:es)?)(?![a-z]))*+"
)
_WALKOVER = re.compile(rf"[\W\d]*+(?:(?:won )?by )?(?:{FORFEIT_WORDS})\)?")


class MatchScore(NamedTuple):
    """`first` and `second` decide the match: they are its points, its sets or its shoot-out."""

    first: Decimal
    second: Decimal
    is_forfeit: bool = False
    in_full: Score | None = None  # its sets, or the score before the shoot-out

    @property
    def played(self) -> Score | None:
        if self.is_forfeit:
            return None
        return self.in_full or Score.of_points((float(self.first), float(self.second)))

    @property
    def has_sets(self) -> bool:
        return bool(self.in_full and self.in_full.sets)

    @property
    def is_telling(self) -> bool:
        """Whether it is a sign of match scores: 1-1 is also typed for a draw at chess."""
        return not self.first == self.second == 1

    @property
    def outcome(self) -> Outcome:
        """0-0 is `BOTH_LOSE`, for the reader to settle."""
        if self.first == self.second:
            if self.is_forfeit:
                return Outcome.DOUBLE_FORFEIT
            return Outcome.DRAWN if self.first else Outcome.BOTH_LOSE
        won = Outcome.WHITE_BY_FORFEIT if self.is_forfeit else Outcome.WHITE_WINS
        return won if self.first > self.second else won.swapped()


def parse_score(text: str, *, match_scores: bool = False) -> tuple[Outcome, Score | None]:
    """A typed result. 1-0, 0-0 and 1-1 are read as at chess, unless `match_scores` are usual."""
    outcome, score = find_result(text), read_score(text)
    if outcome and not (match_scores and score):
        return outcome, None
    if score is None or not (match_scores or score.is_telling):
        raise LedgerError(score_fault(text))
    return Outcome.DRAWN if score.outcome is Outcome.BOTH_LOSE else score.outcome, score.played


def score_fault(text: str) -> Message:
    """Why `text` is neither a result nor a score."""
    if read_sets(text):
        return Message("cells.undecided_sets", text=excerpt(text))
    return result_fault(text)


def read_score(text: str) -> MatchScore | None:
    """3-1, 2-1 aet, 2-1 (0-1), 1-1 (4-3 pens), 3-0 w/o or sets with a winner; else None."""
    if plain := match_score(text):
        return MatchScore(*plain)
    found = _ANNOTATED.fullmatch(folded(text))
    if not (found and (score := match_score(found["score"]))):
        sets = read_sets(text)
        if sets is None or decide_nothing(sets):
            return None
        return MatchScore(Decimal(sets.points[0]), Decimal(sets.points[1]), in_full=sets)
    is_level = score[0] == score[1]
    if penalties := found["penalties"] or found["penalties_after"]:
        decider = match_score(penalties)
        if not (decider and is_level and decider[0] != decider[1]):
            return None
        return MatchScore(*decider, in_full=MatchScore(*score).played)
    if is_level and found["half_time"]:
        half_time = match_score(found["half_time"])
        if not half_time or max(half_time) > score[0]:
            return None  # a shoot-out, perhaps
    if is_level and found["forfeit"] and score[0]:
        return None
    return MatchScore(*score, is_forfeit=bool(found["forfeit"]))


def winners_result(text: str) -> Outcome:
    """What a result beside a named winner says, with the winner as the first side."""
    plain, outcome, score = folded(text), find_result(text), read_score(text)
    is_level = score and score.outcome in (Outcome.DRAWN, Outcome.BOTH_LOSE)
    if outcome is Outcome.BOTH_LOSE or (is_level and outcome is None):
        raise LedgerError("cells.level_beside_winner", text=excerpt(text))
    if outcome is Outcome.PENDING and has_no_value(text):
        return Outcome.WHITE_WINS
    if outcome:
        return outcome.swapped() if outcome.black > DRAW else outcome
    if _WALKOVER.fullmatch(plain):
        return Outcome.WHITE_BY_FORFEIT
    if is_converted(text):
        raise LedgerError(result_fault(text))
    if score or _HOW_IT_WAS_WON.fullmatch(plain):
        return Outcome.WHITE_WINS
    raise LedgerError("cells.bad_beside_winner", text=excerpt(text))
