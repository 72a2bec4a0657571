"""Reads the results in a PGN file from its tags; the moves are passed over."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from datetime import date
from functools import cache, partial
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import Outcome, Status
from ledger.formats.doubts import UnreadRating, ask_about_ratings
from ledger.formats.notes import RowNotes
from ledger.formats.pgn.dates import GameDates
from ledger.formats.pgn.events import Events, round_label, round_of_page
from ledger.formats.pgn.online import end_time, is_online
from ledger.formats.pgn.selection import unwanted_rows
from ledger.formats.pgn.tags import GameTags, TagColumn, TagScanner
from ledger.formats.records import Particulars, Reading, ReadOptions, located, place
from ledger.formats.row_faults import RowFaults, rows_with
from ledger.formats.values.cells import (
    excerpt,
    has_no_value,
    or_none,
    read_board,
    read_fide_id,
    read_rating,
    read_team,
)
from ledger.formats.values.people import NoPerson, PassedOver, People, Side
from ledger.formats.values.results import find_result, parse_result

_SIDES = "White", "Black"
_WHEN = (
    *("Event", "EventDate", "BroadcastName", "StudyName", "Site", "Round"),
    *("Date", "UTCDate", "UTCTime", "EndDate", "EndTime"),
)
_OPENING = 100_000  # characters; a long comment can come before the first game
# Doubled quotes mean a CSV file that has PGN in one of its columns.
_TAG_LINE = re.compile(
    r'(?<![^\r\n\ufeff])[ \t]*+\[[ \t]*+(?:Event|Site|Date|Round|White|Black|Result)[ \t]*+"'
    r'(?!"[^\] ])',
    re.IGNORECASE,
)
_CLOSING_TOKENS = {
    "1-0": Outcome.WHITE_WINS,
    "0-1": Outcome.BLACK_WINS,
    "1/2-1/2": Outcome.DRAWN,
    "½-½": Outcome.DRAWN,
}
# "Time forfeit" is a loss on time in a game that was played.
_UNPLAYED = {"unplayed", "forfeit", "default", "walkover"}

_SEVERAL_BYES_NOTE = Message("pgn.several_byes")
_UNCLOSED_NOTE = Message("pgn.unclosed_comment")


class _Played(NamedTuple):
    """Where and when a game was played."""

    online: bool = False
    day: date | None = None
    time: int | None = None
    round: str | None = None


def is_pgn(text: str) -> bool:
    return _TAG_LINE.search(text, 0, _OPENING) is not None


def read_pgn(file_name: str, text: str, options: ReadOptions) -> Reading:
    """The games in file order, each at the line of its first tag."""
    tagged = TagScanner(file_name, text.lstrip("\ufeff")).scan()
    if not tagged.lines and not tagged.broken_tags:
        raise LedgerError("pgn.no_games", file=file_name)
    return _Reader(file_name, tagged, options).read()


class _Reader:
    """Turns tags into games a column at a time. Each distinct value is parsed once."""

    def __init__(self, file_name: str, tagged: GameTags, options: ReadOptions) -> None:
        self._reading, self._options = Reading(file_name), options
        self._tagged, self._tags, self._games = tagged, tagged.tags, self._reading.games
        self._dates = GameDates(tagged.tags, options, self._reading)
        self._round, self._round_of_page = cache(round_label), cache(round_of_page)
        self._faults, self._people, self._notes = RowFaults(), People(), RowNotes()
        self._unread_ratings: list[tuple[int, str]] = []  # each one's row and side

    def read(self) -> Reading:
        reading, games, tags = self._reading, self._games, self._tags
        games.line = self._tagged.lines
        games.sheet, games.coloured = [None] * len(games), [True] * len(games)
        events = Events(reading.file_name, self._dates)
        games.event = events.of_games(tags["Event"], tags["EventDate"], tags["BroadcastName"])
        games.white_rating, games.black_rating = map(self._ratings, _SIDES)
        white, black = self._sides()
        closing = [_CLOSING_TOKENS.get(word) for word in self._tagged.last_words]
        games.outcome = self._faults.parsed(
            _outcome, Outcome.PENDING, tags["Result"], closing, tags["Termination"]
        )
        passed_over = unwanted_rows(tags, self._options, reading)
        unvalued_byes = self._add_players(white, black, passed_over)
        online = self._add_when_played()
        self._add_teams()
        for row in rows_with(games.line, self._tagged.never_started):
            if online[row] and games.outcome[row] is Outcome.PENDING:
                passed_over.add(row)
            elif online[row]:
                games.outcome[row] = _unplayed(games.outcome[row])
        at_fault = self._faults.by_row.keys() - passed_over
        faults = [(games.line[row], self._faults.by_row[row][0]) for row in at_fault]
        reading.problems = located(reading.file_name, faults + self._tagged.broken_tags)
        dropped = passed_over | at_fault
        self._ask_about_ratings(dropped, online)
        self._value_byes([row for row in unvalued_byes if row not in dropped])
        games.drop(dropped)
        for line in self._tagged.unclosed_comments:
            self._note(line, _UNCLOSED_NOTE)
        reading.notes += self._notes.messages()
        self._settle_rating_scale([is_so for row, is_so in enumerate(online) if row not in dropped])
        return reading

    def _note(self, line: int, note: Message) -> None:
        self._notes.add(place(self._reading.file_name, line), note)

    def _ratings(self, side: str) -> list[int | None]:
        texts, unread = self._tags[f"{side}Elo"], RowFaults()
        ratings = unread.parsed(lambda text: read_rating(text or ""), None, texts)
        self._unread_ratings += [(row, side) for row in unread.by_row]
        return ratings

    def _ask_about_ratings(self, dropped: Set[int], online: list[bool]) -> None:
        lines, tags = self._games.line, self._tags
        unread = [
            UnreadRating(lines[row], tags[side][row] or "", tags[f"{side}Elo"][row] or "")
            for row, side in sorted(self._unread_ratings)
            if row not in dropped and not online[row]
        ]
        ask_about_ratings(unread, self._options, self._reading)

    def _sides(self) -> list[list[Side]]:
        named = {side: (self._tags[side], self._tags[f"{side}FideId"]) for side in _SIDES}
        sole_ids = _sole_ids(named.values())

        def read(side: str, name: str | None, id_tag: str | None) -> Side:
            if name is None:
                raise LedgerError("pgn.no_player", tag=side)
            return self._people.side(name, or_none(read_fide_id, id_tag) or sole_ids.get(name))

        unreadable: Side = NoPerson.NOBODY
        return [
            self._faults.parsed(partial(read, side), unreadable, *named[side]) for side in _SIDES
        ]

    def _add_players(
        self, white: list[Side], black: list[Side], passed_over: set[int]
    ) -> list[int]:
        """Adds the rows that are no games to `passed_over`. Returns the byes with no result."""
        games, stated = self._games, self._games.outcome.copy()
        skipped = passed_over | self._faults.by_row.keys()
        unvalued_byes = []
        settled = self._people.add_sides(games, white, black, self._faults, skipped)
        for row, pairing in settled.items():
            if pairing.note:
                self._note(games.line[row], pairing.note)
            if isinstance(pairing, PassedOver):
                passed_over.add(row)
                continue
            games.coloured[row] = pairing.outcome.status is not Status.BYE
            if not pairing.white:
                games.white_rating[row] = None
            if not pairing.black:
                games.black_rating[row] = None
            if stated[row] is Outcome.PENDING and pairing.outcome is Outcome.PAIRING_BYE:
                unvalued_byes.append(row)
        return unvalued_byes

    def _add_teams(self) -> None:
        games, tags = self._games, self._tags
        games.particulars = [None] * len(games)
        if any(tags["WhiteTeam"]):
            columns = games.outcome, tags["WhiteTeam"], tags["BlackTeam"], tags["Board"]
            games.particulars = list(map(cache(_team_game), *columns))

    def _add_when_played(self) -> list[bool]:
        """Gives each game its day, time and round. Returns which were played online."""
        columns = (self._tags[tag] for tag in _WHEN)
        played = self._faults.parsed(self._read_when_played, _Played(), *columns)
        self._games.day = [each.day for each in played]
        self._games.time = [each.time for each in played]
        self._games.round = [each.round for each in played]
        return [each.online for each in played]

    def _read_when_played(self, *tags: str | None) -> _Played:
        event_name, event_date, broadcast, study, site, round_tag, *times = tags
        local, utc, utc_time, end_day, ended = times
        online = broadcast is None and is_online(site, event_name, in_study=study is not None)
        # In a broadcast or a study, the UTC tags say when somebody set up the page.
        relayed = broadcast is not None or study is not None
        day, time = self._dates.of_game(
            local, utc, None if relayed else utc_time, event_date, online and not relayed
        )
        if online and time is None and ended:
            time = end_time(ended, local, end_day)
        return _Played(online, day, time, self._round(round_tag) or self._round_of_page(event_name))

    def _value_byes(self, unvalued: list[int]) -> None:
        """Make zero-point byes of these rows wherever a round has several.

        Vega writes every kind of bye alike, but a round has one pairing bye at most.
        """
        games = self._games
        rounds: dict[tuple[object, str, date | None], list[int]] = defaultdict(list)
        for index in unvalued:
            round_no = (games.round[index] or "").partition(".")[0]
            rounds[games.event[index], round_no, games.day[index]].append(index)
        for byes in rounds.values():
            if len(byes) > 1:
                for index in byes:
                    games.outcome[index] = Outcome.ZERO_BYE
                    self._note(games.line[index], _SEVERAL_BYES_NOTE)

    def _settle_rating_scale(self, were_online: list[bool]) -> None:
        games = self._games
        if not any(were_online):
            return
        ratings = zip(were_online, games.white_rating, games.black_rating, strict=True)
        if all(online or not (white or black) for online, white, black in ratings):
            self._reading.online_ratings = True
            return
        self._reading.notes.append(Message("pgn.mixed_ratings"))
        for index, online in enumerate(were_online):
            if online:
                games.white_rating[index] = games.black_rating[index] = None


def _sole_ids(sides: Iterable[tuple[TagColumn, TagColumn]]) -> dict[str | None, str]:
    """The FIDE ID of each name that has just one, since it may be given in only some games."""
    tags = set().union(*(zip(names, ids, strict=True) for names, ids in sides if any(ids)))
    # ChessBase writes -1 for none.
    named = {(name, fide_id) for name, tag in tags if (fide_id := or_none(read_fide_id, tag))}
    ids_of_name = Counter(name for name, _ in named)
    return {name: fide_id for name, fide_id in named if ids_of_name[name] == 1}


def _team_game(
    outcome: Outcome, white: str | None, black: str | None, board: str | None
) -> Particulars | None:
    first, second = or_none(read_team, white), or_none(read_team, black)
    if not (first and second) or first == second or outcome.status is Status.BYE:
        return None
    return Particulars(teams=(first, second), board=or_none(read_board, board))


def _outcome(tag: str | None, closing: Outcome | None, termination: str | None) -> Outcome:
    if tag is None and closing is None:
        raise LedgerError("pgn.no_result")
    if closing and (tag is None or (has_no_value(tag) and find_result(tag) is Outcome.PENDING)):
        outcome = closing
    else:
        outcome = parse_result(tag or "")
    if closing and (closing.white, closing.black) != (outcome.white, outcome.black):
        raise LedgerError("pgn.results_differ", text=excerpt(tag or ""), closing=str(closing))
    # PGN has no other way to write a double forfeit, and that is what databases mean by 0-0.
    is_unplayed = outcome is Outcome.BOTH_LOSE or (termination or "").lower() in _UNPLAYED
    return _unplayed(outcome) if is_unplayed else outcome


def _unplayed(outcome: Outcome) -> Outcome:
    if outcome.status is not Status.PLAYED:
        return outcome
    return Outcome.of(Status.FORFEIT, outcome.white, outcome.black) or outcome.unrated()
