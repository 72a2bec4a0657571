"""The tie-breaks of teams (C.07 articles 12 and 13), built on those of players."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from ledger.tournament.calculation import Value
from ledger.tournament.calculator import TiebreakCalculator
from ledger.tournament.cards import PlayingField
from ledger.tournament.codes import BOARD_POINTS, MATCH_POINTS, TEAM_MODIFIERS, Tiebreak
from ledger.tournament.encounter import DirectEncounter
from ledger.tournament.event import TiebreakEdition
from ledger.tournament.groups import Groups, places_within, split
from ledger.tournament.notation import half_up
from ledger.tournament.teams.fields import TeamFields

_OTHER = {MATCH_POINTS: BOARD_POINTS, BOARD_POINTS: MATCH_POINTS}
# Whose total is taken for the opponent, and what was scored against them (13.2).
_EXTENDED_SONNEBORN_BERGER = {
    "EMMSB": (MATCH_POINTS, MATCH_POINTS),
    "EMGSB": (MATCH_POINTS, BOARD_POINTS),
    "EGMSB": (BOARD_POINTS, MATCH_POINTS),
    "EGGSB": (BOARD_POINTS, BOARD_POINTS),
}
# What each form of extended direct encounter goes on to for a last two teams (13.3.2).
_AFTER_ENCOUNTER = {
    "EDE": (),
    "EDEBT": ("BC", "TBR"),
    "EDEBB": ("BC", "BBE"),
    "EDET": ("TBR",),
    "EDEB": ("BBE",),
}
_ON_BOARDS = ("BC", "TBR", "BBE")


class TeamTiebreaks:
    """`primary` is the score that ranks first, and that a tie-break uses unless it names one."""

    def __init__(self, fields: TeamFields, edition: TiebreakEdition, primary: str) -> None:
        self._fields, self._primary = fields, primary
        self._scored = {MATCH_POINTS: fields.match_points, BOARD_POINTS: fields.board_points}
        self._calculators = {
            score: TiebreakCalculator(field, edition, None) for score, field in self._scored.items()
        }
        self._by_boards = cache(self._board_fields)

    def obstacle(self, tiebreak: Tiebreak) -> str | None:
        code = tiebreak.code
        if (code in _ON_BOARDS or _AFTER_ENCOUNTER.get(code)) and not self._fields.board_numbers:
            return "team_ties.left_out_boards"
        return self._calculators[MATCH_POINTS].obstacle(tiebreak)

    def totals(self, score: str) -> dict[int, Fraction]:
        return _totals(self._scored[score])

    def apply(self, tiebreak: Tiebreak, groups: Groups) -> tuple[dict[int, Value], Groups]:
        """Each team's value, and what is left of the groups."""
        if tiebreak.code == "BC":
            return self._board_count(groups)
        if tiebreak.code in ("DE", "TBR", "BBE", *_AFTER_ENCOUNTER):
            orders = [self._order(group, tiebreak) for group in groups]
            places = {team: at for parts in orders for team, at in places_within(parts).items()}
            return dict(places), [part for parts in orders for part in parts]
        value_of = self._formula(tiebreak)
        values = {team: value_of(team) for team in self._fields.teams}
        return values, split(groups, values.get, tiebreak.lowest_first)

    def _score_for(self, tiebreak: Tiebreak) -> str:
        # Those that cannot name a score count matches.
        takes_score = ":" in TEAM_MODIFIERS[tiebreak.code]
        return tiebreak.score or (self._primary if takes_score else MATCH_POINTS)

    def _formula(self, tiebreak: Tiebreak) -> Callable[[int], Value]:
        code = tiebreak.code
        totals = {"MPTS": MATCH_POINTS, "GPTS": BOARD_POINTS, "MPVGP": _OTHER[self._primary]}
        if code in totals:
            return self.totals(totals[code]).get
        if code == "SSSC":
            return self._schedule_strength(tiebreak)
        if code in _EXTENDED_SONNEBORN_BERGER:
            theirs, own = _EXTENDED_SONNEBORN_BERGER[code]
            scores, field = self._calculators[theirs].opponent_scores(tiebreak), self._scored[own]
            return lambda team: scores.extended_sonneborn_berger(field, team, tiebreak).value
        score = self._score_for(tiebreak)
        formula = self._calculators[score].formula(tiebreak)
        return lambda team: formula(self._scored[score].cards[team]).value

    def _schedule_strength(self, tiebreak: Tiebreak) -> Callable[[int], Value]:
        """The secondary score, plus Buchholz scaled down to about the worth of a match (13.4)."""
        primary, secondary = self._scored[self._primary], self._scored[_OTHER[self._primary]]
        scores = self._calculators[self._primary].opponent_scores(tiebreak)
        highest = primary.exact(primary.win * primary.most_games)
        divisor = tiebreak.divisor or max(1, highest // (secondary.exact(secondary.win) or 1))
        totals = _totals(secondary)

        def value(team: int) -> Fraction:
            buchholz = scores.buchholz(primary.cards[team], tiebreak).value or 0
            exact = totals[team] + Fraction(buchholz, divisor)
            # No rounding is prescribed. FIDE's checker ranks on two decimals.
            return Fraction(half_up(100 * exact.numerator, exact.denominator), 100)

        return value

    def _board_count(self, groups: Groups) -> tuple[dict[int, Value], Groups]:
        """Lower is better, so it may only part teams that have the same board points (12.1)."""
        counts = _totals(self._fields.weighted({n: n for n in self._fields.board_numbers}))
        totals, parts = self.totals(BOARD_POINTS), []
        for group in groups:
            is_level = len({totals[team] for team in group}) == 1
            parts += split([group], counts.get, lowest_first=True) if is_level else [group]
        return dict(counts), parts

    def _order(self, group: list[int], tiebreak: Tiebreak) -> Groups:
        if tiebreak.code == "DE":
            return DirectEncounter(self._scored[self._score_for(tiebreak)], group, tiebreak).parts
        if tiebreak.code in _AFTER_ENCOUNTER:
            return self._extended_encounter(group, tiebreak)
        parts = [group]
        for field in self._by_boards(tiebreak.code):
            parts = split(parts, {team: field.cards[team].points for team in group}.get)
        return parts

    def _extended_encounter(self, group: list[int], tiebreak: Tiebreak) -> Groups:
        """Direct encounter on one score after another, begun again for each new group (13.3)."""
        fields = [self._scored[self._primary], self._scored[_OTHER[self._primary]]]
        if len(group) == 2:
            fields += [f for code in _AFTER_ENCOUNTER[tiebreak.code] for f in self._by_boards(code)]
        for field in fields:
            parts = DirectEncounter(field, group, tiebreak).parts
            if len(parts) > 1:
                return [each for part in parts for each in self._extended_encounter(part, tiebreak)]
        return [group]

    def _board_fields(self, code: str) -> list[PlayingField]:
        """The steps of a tie-break of article 12, each scored so that higher is better."""
        numbers = self._fields.board_numbers
        if code == "BC":
            # Between equal totals, weights that fall give the order of the lower board count.
            steps = [{number: numbers[-1] - number for number in numbers}]
        elif code == "TBR":
            steps = [{number: 1} for number in numbers]
        else:
            steps = [dict.fromkeys(numbers[:-left_out], 1) for left_out in range(1, len(numbers))]
        return [self._fields.weighted(weights) for weights in steps]


def _totals(field: PlayingField) -> dict[int, Fraction]:
    return {team: field.exact(card.points) for team, card in field.cards.items()}
