"""The team records of a Tournament Report File, for writing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from statistics import fmean

from ledger.core.names import tidy
from ledger.core.outcome import Outcome, Status, System
from ledger.formats.trf.writer import BYE_LETTERS, stated_points
from ledger.tournament.event import Event
from ledger.tournament.teams.details import TeamDetails
from ledger.tournament.teams.matches import Board, Match, board_scoring, match_size
from ledger.tournament.teams.ranking import RankedTeams

_MOST_TEAMS, _MOST_BOARDS, _NAME_WIDTH = 999, 99, 32
_SYSTEM_LINES = {
    System.SWISS: ["092 Team: Swiss-System", "192 CUSTOM_TEAM_SWISS"],
    System.ROUND_ROBIN: ["092 Team: Round Robin", "192 CUSTOM_TEAM_ROUNDROBIN"],
    System.FREE: ["092 Team: Free pairings"],
}


class TeamWriter:
    """`start_nos` are the players', by their IDs."""

    def __init__(
        self, event: Event, details: TeamDetails, table: RankedTeams, start_nos: Mapping[int, int]
    ) -> None:
        self.event, self.details, self.table, self.start_nos = event, details, table, start_nos
        self.matches = list(zip(table.fields.schedule.numbers, table.fields.matches, strict=True))
        self.size = match_size([match.boards for _, match in self.matches], details)
        teams = sorted(table.fields.teams.values(), key=lambda t: (not t.start_no, t.start_no))
        self.teams = dict(enumerate(teams, 1))
        self.numbers = {team.name: number for number, team in self.teams.items()}
        self.seats: dict[str | None, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for _, match in self.matches:
            for at, board in enumerate(match.boards, 1):
                for team, side in zip((match.team, match.opponent), board.players, strict=False):
                    for player in side:
                        self.seats[team][player].append(board.number or at)

    def rounds(self) -> dict[int, int] | None:
        """By its position, each game's round; None if the format cannot hold these teams.

        It gives each player one team and one game in a round, and has no games outside matches.
        """
        players = Counter(player for squad in self.seats.values() for player in squad)
        seated = [(number, board) for number, match in self.matches for board in match.boards]
        playing = [(n, player) for n, board in seated for side in board.players for player in side]
        if len(players) < players.total() or len(set(playing)) < len(playing):
            return None
        if len(self.teams) > _MOST_TEAMS or not all(_fits(board) for _, board in seated):
            return None
        found = {board.game: number for number, board in seated}
        by_label = {match.round: number for number, match in self.matches if match.round}
        for at, game in enumerate(self.event.pairings):
            # Somebody who never played is in no team, and so cannot share in its byes.
            if at in found or (game.outcome.status is Status.BYE and game.white not in players):
                continue
            if game.outcome.status is not Status.BYE or game.round not in by_label:
                return None
            found[at] = by_label[game.round]
        return found

    def records(self) -> Iterator[str]:
        scoring = self.details.scoring
        yield f"082 {len(self.teams)}"
        yield from _SYSTEM_LINES[self.table.format.system]
        yield f"352 {('WB' * self.size)[: self.size]}"
        worth = zip(("TW", "TD", "TL"), (scoring.win, scoring.draw, scoring.loss), strict=True)
        yield "362 " + "   ".join(key + stated_points(points) for key, points in worth)
        yield from self._squads()
        for number, match in self.matches:
            yield from self._board_orders(number, match)
        yield from self._unplayed()
        for number, team in self.teams.items():
            if team.match_bonus or team.board_bonus:
                bonuses = "  ".join(map(stated_points, (team.match_bonus, team.board_bonus)))
                yield f"299    {bonuses}  000 {number:4}"

    def _squads(self) -> Iterator[str]:
        """Record 310, and 013 for older programs. Players go by the boards that they played on."""
        rows, older = {row.team: row for row in self.table.rows}, []
        for number, team in self.teams.items():
            seats, row = self.seats[team.name], rows[team.name]
            squad = sorted(seats, key=lambda player: (fmean(seats[player]), self.start_nos[player]))
            players = " ".join(f"{self.start_nos[player]:4}" for player in squad)
            name = tidy(team.name)[:_NAME_WIDTH].ljust(_NAME_WIDTH)
            points = " ".join(
                f"{float(each):6.1f}" for each in (row.match_points, row.board_points)
            )
            yield f"310 {number:3} {name} {'':12} {points} {row.rank:3}  {players}"
            older.append(f"013 {name}{players}")
        yield from older

    def _board_orders(self, round_no: int, match: Match) -> Iterator[str]:
        """Record 300 for each team, where 0 is an empty board. A forfeit has record 330."""
        if not (match.opponent and match.boards) or match.outcome.status is Status.FORFEIT:
            return
        places = [board.number or 0 for board in match.boards]
        if not all(places) or len(set(places)) < len(places):
            places = list(range(1, len(places) + 1))
        teams = self.numbers[match.team], self.numbers[match.opponent]
        for side in (0, 1):
            order = [0] * max(places)
            for place, board in zip(places, match.boards, strict=True):
                for player in board.players[side]:
                    order[place - 1] = self.start_nos[player]
            players = " ".join(f"{each:4}" for each in order)
            yield f"300 {round_no:3} {teams[side]:3} {teams[1 - side]:3} {players}"

    def _unplayed(self) -> Iterator[str]:
        """Records 240, 320 and 330."""
        paired_off = {}
        for round_no, match in self.matches:
            team = self.numbers[match.team]
            if match.outcome is Outcome.PAIRING_BYE:
                paired_off[round_no] = team
            elif match.opponent is None:
                yield f"240 {BYE_LETTERS[match.outcome]} {round_no:3} {team:4}"
            elif match.outcome.status is Status.FORFEIT:
                result = match.outcome.replace("/", "")
                yield f"330 {result} {round_no:3} {team:3} {self.numbers[match.opponent]:3}"
        if paired_off:
            boards = board_scoring(self.event.scoring, self.size, self.details)
            worth = map(stated_points, (self.details.scoring.pairing_bye, boards.pairing_bye))
            teams = (f"{paired_off.get(n, ''):>3}" for n in range(1, max(paired_off) + 1))
            yield " ".join(["320", *worth, *teams])


def _fits(board: Board) -> bool:
    """Somebody who played but is not named would be in no team."""
    is_named = all(board.players) or board.outcome.status is Status.FORFEIT
    return is_named and (board.number or 0) <= _MOST_BOARDS
