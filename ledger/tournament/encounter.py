"""Direct encounter (C.07 article 6): it orders a tied group, and means nothing outside one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from itertools import accumulate, groupby
from typing import NamedTuple

from ledger.core.messages import Message
from ledger.core.outcome import Status, System
from ledger.tournament.calculation import Calculation, Term
from ledger.tournament.cards import CardEntry, PlayingField
from ledger.tournament.codes import Tiebreak
from ledger.tournament.groups import places_within
from ledger.tournament.notation import plain_number


class _MiniTable(NamedTuple):
    """One application of the article to some players."""

    terms: dict[int, list[Term]]
    totals: dict[int, Fraction | int]
    parts: list[list[int]]  # best first; a single part if nothing was decided
    complete: bool  # every pair has met


class DirectEncounter:
    """The order of one tied group. A player's value is their place in it, or 0 if all stay tied."""

    def __init__(self, field: PlayingField, group: list[int], tiebreak: Tiebreak) -> None:
        self._field = field
        # Forfeits count only where the pairings were fixed beforehand (6.1.1).
        self._forfeits_count = tiebreak.forfeits_played or field.system is not System.SWISS
        self._tables_of: defaultdict[int, list[_MiniTable]] = defaultdict(list)
        self.parts = list(self._order(group))
        self.places = places_within(self.parts)

    def calculation(self, player: int) -> Calculation:
        tables = self._tables_of[player]
        terms = [term for table in tables for term in table.terms[player]]
        accounts = [self._account(table, player) for table in tables]
        accounts[1:] = [Message("ties.then", account=account) for account in accounts[1:]]
        method = "ties.encounters" if accounts else "ties.nobody_level"
        return Calculation(
            self.places[player], terms, method, self._field.unit, {"accounts": accounts}
        )

    def _order(self, group: list[int]) -> Iterator[list[int]]:
        waiting = [group]
        while waiting:
            members = waiting.pop()
            parts = self._apply(members).parts if len(members) > 1 else [members]
            if len(parts) == 1:
                yield members
            else:
                waiting += reversed(parts)

    def _apply(self, members: list[int]) -> _MiniTable:
        among = set(members)
        terms, totals, unmet = {}, {}, {}
        for player in members:
            games = self._games_against(player, among)
            terms[player] = list(_terms(games.values(), len(members)))
            totals[player] = sum(term.amount for term in terms[player])
            unmet[player] = len(members) - 1 - len(games)

        order = sorted(members, key=totals.__getitem__, reverse=True)
        complete = not any(unmet.values())
        if complete:
            parts = [list(level) for _, level in groupby(order, totals.__getitem__)]
        else:
            # A leader is placed only if no result of the missing games could catch them (6.3).
            best_cases = [totals[player] + unmet[player] * self._field.win for player in order]
            best_from = list(accumulate(reversed(best_cases), max))[::-1]
            placed = 0
            while placed + 1 < len(order) and totals[order[placed]] > best_from[placed + 1]:
                placed += 1
            parts = [*([player] for player in order[:placed]), order[placed:]]

        table = _MiniTable(terms, totals, parts, complete)
        for player in members:
            self._tables_of[player].append(table)
        return table

    def _games_against(self, player: int, among: Collection[int]) -> dict[int, list[CardEntry]]:
        games: dict[int, list[CardEntry]] = {}
        for entry in self._field.cards[player].entries:
            if entry.opponent is None or entry.opponent == player or entry.opponent not in among:
                continue
            forfeit = entry.result.status is Status.FORFEIT
            if entry.result.at_board or (forfeit and self._forfeits_count):
                games.setdefault(entry.opponent, []).append(entry)
        return games

    def _account(self, table: _MiniTable, player: int) -> Message:
        score = plain_number(Fraction(table.totals[player], self._field.unit))
        tied, placed = len(table.totals), len(table.parts) - 1
        if table.complete:
            return Message(
                "ties.met_ranked" if placed else "ties.met_level", score=score, count=tied
            )
        leaders = Message("ties.leaders" if placed else "ties.no_leader", count=placed)
        return Message("ties.unmet", score=score, count=tied, leaders=leaders)


def _terms(by_opponent: Iterable[list[CardEntry]], tied: int) -> Iterator[Term]:
    """Several games against one opponent count as their mean (6.1.2)."""
    for games in by_opponent:
        figures = {"count": tied, "games": len(games)}
        if len(games) == 1:
            yield Term(games[0], games[0].result.points, "ties.among_tied", figures=figures)
            continue
        for game in games:
            share = Fraction(game.result.points, len(games))
            yield Term(game, share, "ties.among_tied_again", figures=figures)
