"""The team records of a Tournament Report File: teams, match points and unplayed matches."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from ledger.core.names import tidy
from ledger.core.outcome import Outcome, Scoring, Status
from ledger.formats.trf.boards import Squad, seat_players
from ledger.formats.trf.players import BYE_CODES
from ledger.formats.trf.settings import Records, numbers_in, read_tiebreaks, value_of
from ledger.formats.wallchart.chart import WallChart
from ledger.formats.wallchart.points import parse_points
from ledger.tournament.teams.details import MATCH_SCORING, Team, TeamDetails, UnplayedMatch

_MATCH_POINTS = re.compile(r"(?<![A-Z])T?([WDLPAZ])(?:AB|PB)?[ =]{0,6}([0-9.]{1,8})")
_FIELDS = {"W": "win", "D": "draw", "L": "loss", "P": "pairing_bye", "A": "absence", "Z": "absence"}
_FORFEITS = {
    "+-": Outcome.WHITE_BY_FORFEIT,
    "-+": Outcome.BLACK_BY_FORFEIT,
    "--": Outcome.DOUBLE_FORFEIT,
}
_NOTHING = Fraction(0)


def read_teams(records: Records, chart: WallChart) -> TeamDetails | None:
    """Also gives each game of `chart` its match and board."""
    squads = _read_squads(records, chart)
    if not squads:
        return None
    reader = _TeamRecords(records, chart, squads)
    forfeited = reader.forfeited()
    orders = {
        match: order for match, order in reader.board_orders().items() if match not in forfeited
    }
    fullest = seat_players(chart, squads.values(), orders)
    # A forfeited match that pairs its players board by board is among the games already.
    met = {(str(slot), seat.teams) for (slot, _), seat in chart.seats.items()}
    last_paired = chart.last_paired_slot()
    return TeamDetails(
        [Team(squad.name, n, *reader.bonus(n)) for n, squad in sorted(squads.items())],
        [
            match
            for match in reader.unplayed
            if (match.round, (match.team, match.opponent)) not in met
            if int(match.round or 0) <= last_paired
        ],
        _match_scoring(records),
        next((parse_points(line[9:13]) for _, line in records.get("320", ())), None),
        len(value_of(records, "352")) or fullest or None,
        read_tiebreaks(records),
        last_paired,
    )


def _read_squads(records: Records, chart: WallChart) -> dict[int, Squad]:
    """From record 310, or else from 013, whose teams are numbered in the order of their lines."""
    listed = [
        (line_no, numbers_in(line[4:7]), line[8:40], line[72:])
        for line_no, line in records.get("310", ())
    ] or [
        (line_no, [number], line[4:36], line[36:])
        for number, (line_no, line) in enumerate(records.get("013", ()), 1)
    ]
    squads: dict[int, Squad] = {}
    names: set[str] = set()
    team_of: dict[int, str] = {}
    for line_no, numbers, name, players in listed:
        if not (numbers and tidy(name)) or numbers[0] in squads:
            chart.report(line_no, "trf.bad_team")
            continue
        # Names are cut at 32 characters, which can make two alike.
        squad = Squad(tidy(f"{name} ({numbers[0]})" if tidy(name) in names else name), [])
        squads[numbers[0]] = squad
        names.add(squad.name)
        for number in numbers_in(players):
            if number not in chart.rows:
                chart.report(line_no, "trf.no_such_number", number=number)
            elif number in team_of:
                name = chart.rows[number].name
                chart.report(line_no, "trf.two_teams", name=name, team=team_of[number])
            else:
                team_of[number] = squad.name
                squad.rows.append(chart.rows[number])
    return squads


def _match_scoring(records: Records) -> Scoring:
    """Records 362 and 320. A pairing bye is worth a draw unless they say otherwise."""
    stated = {
        _FIELDS[key]: points
        for key, text in _MATCH_POINTS.findall(value_of(records, "362").upper())
        if (points := parse_points(text)) is not None
    }
    for _, line in records.get("320", ()):
        if (points := parse_points(line[4:8])) is not None:
            stated["pairing_bye"] = points
    scoring = replace(MATCH_SCORING, **stated)
    return replace(scoring, pairing_bye=stated.get("pairing_bye", scoring.draw))


class _TeamRecords:
    """The records that refer to teams by their numbers."""

    def __init__(self, records: Records, chart: WallChart, squads: Mapping[int, Squad]) -> None:
        self.records, self.chart, self.squads = records, chart, squads
        self.unplayed = sorted(self._read_unplayed(), key=lambda match: int(match.round or 0))

    def bonus(self, number: int) -> tuple[Fraction, Fraction]:
        """Record 299, where it has no kind of result."""
        lines = [
            line
            for _, line in self.records.get("299", ())
            if not line[4:5].strip() and number in numbers_in(line[22:])
        ]
        return (
            sum((parse_points(line[6:11]) or _NOTHING for line in lines), _NOTHING),
            sum((parse_points(line[12:18]) or _NOTHING for line in lines), _NOTHING),
        )

    def board_orders(self) -> dict[tuple[int, str], tuple[str, list[int]]]:
        """Record 300: by round and team, the opponent and who sat where. 0 is an empty board."""
        orders = {}
        for line_no, line in self.records.get("300", ()):
            rounds, teams = numbers_in(line[4:7]), self._teams(line_no, line[7:15])
            if rounds and len(teams) == 2:
                players = [int(number) for number in re.findall("[0-9]{1,4}", line[15:])]
                orders[rounds[0], teams[0]] = teams[1], players
        return orders

    def forfeited(self) -> set[tuple[int, str | None]]:
        """Each round and team of a forfeited match."""
        return {
            (int(match.round or 0), team)
            for match in self.unplayed
            for team in (match.team, match.opponent)
            if match.outcome.status is Status.FORFEIT
        }

    def _read_unplayed(self) -> Iterator[UnplayedMatch]:
        """Records 240, 320 and 330."""
        for line_no, line in self.records.get("240", ()):
            bye, rounds = BYE_CODES.get(line[4:5].upper()), numbers_in(line[5:9])
            if bye and rounds:
                for team in self._teams(line_no, line[9:]):
                    yield UnplayedMatch(team, None, bye, str(rounds[0]))
        for line_no, line in self.records.get("320", ()):
            for round_no, start in enumerate(range(14, len(line), 4), 1):
                for team in self._teams(line_no, line[start : start + 3]):
                    yield UnplayedMatch(team, None, Outcome.PAIRING_BYE, str(round_no))
        for line_no, line in self.records.get("330", ()):
            rounds, teams = numbers_in(line[7:10]), self._teams(line_no, line[10:18])
            if rounds and len(teams) == 2 and line[4:6] in _FORFEITS:
                yield UnplayedMatch(teams[0], teams[1], _FORFEITS[line[4:6]], str(rounds[0]))

    def _teams(self, line_no: int, text: str) -> list[str]:
        numbers = numbers_in(text)
        for number in numbers:
            if number not in self.squads:
                self.chart.report(line_no, "trf.no_such_team", number=number)
        return [self.squads[number].name for number in numbers if number in self.squads]
