"""Random team events as TRF, and such a file as both the ledger and gacrux take it."""

from dataclasses import replace
from datetime import date
from fractions import Fraction
from random import Random

from gacrux.trf2json import trf2json

from ledger.core.outcome import Outcome, Status, System
from ledger.tournament.event import Entrant, Event, Pairing
from ledger.tournament.teams.details import MATCH_SCORING, Team, TeamDetails, UnplayedMatch
from tests.tournament.oracle import BYES, as_trf, random_outcome

_GAMES = {
    "10": Outcome.WHITE_WINS,
    "==": Outcome.DRAWN,
    "01": Outcome.BLACK_WINS,
}


def with_boards(random: Random, matches: Event, boards: int) -> tuple[Event, TeamDetails]:
    """Takes an event's players for teams, and plays out each of its games on several boards."""
    games, unplayed = [], []
    for match in matches.pairings:
        one, other = str(match.white), match.black and str(match.black)
        if match.outcome.status in (Status.BYE, Status.FORFEIT):
            unplayed.append(UnplayedMatch(one, other, match.outcome, match.round))
        for board in range(1, boards + 1) if other else ():
            outcome = match.outcome
            if outcome.status is not Status.FORFEIT:
                outcome = random_outcome(random)
                # The checker would credit a forfeited match's empty boards to its winner.
                while board == 1 and outcome.status is Status.FORFEIT:
                    outcome = random_outcome(random)
            teams = (one, other) if board % 2 else (other, one)
            outcome = outcome if board % 2 else outcome.swapped()
            white, black = ((int(team) - 1) * boards + board for team in teams)
            games.append(
                Pairing(white, black, outcome, round=match.round, teams=teams, board=board)
            )
    players = [Entrant(n, n, 2000) for n in range(1, len(matches.entrants) * boards + 1)]
    teams = [Team(str(each.player), each.player) for each in matches.entrants]
    return replace(matches, entrants=players, pairings=games), TeamDetails(teams, unplayed)


def team_trf(event: Event, details: TeamDetails) -> str:
    boards = len(event.entrants) // len(details.teams)
    lines = [f"352 {('WB' * boards)[:boards]}"]
    for team in details.teams:
        players = range((team.start_no - 1) * boards + 1, team.start_no * boards + 1)
        lines.append(f"{f'013 {team.name}':36}" + " ".join(f"{each:4}" for each in players))
    for match in details.unplayed:
        if match.opponent:
            result = match.outcome.replace("/", "")
            lines.append(f"330 {result} {match.round:>3} {match.team:>3} {match.opponent:>3}")
        elif match.outcome is not Outcome.PAIRING_BYE:
            lines.append(f"240 {BYES[match.outcome]} {match.round:>3} {match.team:>4}")
    byes = {each.round: each.team for each in details.unplayed if each.outcome == "bye"}
    teams = " ".join(f"{byes.get(str(n + 1), ''):>3}" for n in range(event.planned_rounds))
    lines.append(f"320  1.0 {boards / 2:4} {teams}")
    return as_trf(event) + "\n".join(lines) + "\n"


def load(text: str) -> dict:
    reader = trf2json()
    reader.parse_file(text, 0)
    return reader.get_tournament(1)


def from_trf(text: str) -> tuple[Event, TeamDetails]:
    """A team Swiss from its 001, 240, 300, 310, 320 and 330 lines. Teams go by their numbers."""

    def records(kind):
        return [line for line in text.splitlines() if line.startswith(kind)]

    squads = {line[4:7].strip(): list(map(int, line[73:].split())) for line in records("310")}
    team_of = {player: team for team, players in squads.items() for player in players}
    cells = {
        (int(line[4:8]), str(number)): (int(line[at : at + 4]), line[at + 5], line[at + 7])
        for line in records("001")
        for number, at in enumerate(range(91, len(line.rstrip()), 10), 1)
    }
    line_ups = {
        (line[8:11].strip(), line[4:7].strip()): list(map(int, line[16:].split()))
        for line in records("300")
    }
    opponents = {(team_of[p], label): team_of[c[0]] for (p, label), c in cells.items() if c[0]}
    games = []
    for (team, label), other in opponents.items():
        seated = [p for p in squads[team] if cells[p, label][0] or cells[p, label][2] == "+"]
        for board, player in enumerate(line_ups.get((team, label), seated), 1):
            opponent, colour, mark = cells.get((player, label), (0, "-", "-"))
            if opponent and colour == "w":
                theirs = cells[opponent, label][2]
                outcome = _GAMES.get(mark + theirs) or Outcome(f"{mark}/{theirs}")
            elif mark == "+" and not opponent:
                outcome = Outcome.FULL_BYE
            else:
                continue
            details = {"round": label, "teams": (team, other), "board": board}
            games.append(Pairing(player, opponent or None, outcome, **details))

    (byes,) = records("320")
    unplayed = [
        UnplayedMatch(team, None, Outcome.PAIRING_BYE, str(number))
        for number, at in enumerate(range(14, len(byes), 4), 1)
        if (team := byes[at : at + 3].strip())
    ]
    kinds = {letter: outcome for outcome, letter in BYES.items()}
    for _, kind, label, *teams in map(str.split, records("240")):
        unplayed += [UnplayedMatch(team, None, kinds[kind], label) for team in teams]
    for _, result, label, team, other in map(str.split, records("330")):
        unplayed.append(UnplayedMatch(team, other, Outcome("/".join(result)), label))
    start = date(*map(int, records("042")[0][4:].split("/")))
    return Event([], games, system=System.SWISS, start=start), TeamDetails(
        [Team(name, int(name)) for name in squads],
        unplayed,
        replace(MATCH_SCORING, pairing_bye=Fraction(byes[4:8])),
        Fraction(byes[9:13]),
    )
