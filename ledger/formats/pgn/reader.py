"""Reads the results in a PGN file from its tags; the moves are passed over."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from datetime import date
from functools import cache, partial
from operator import itemgetter

from ledger.core.errors import LedgerError, Problem
from ledger.core.outcome import Outcome, Status
from ledger.formats.doubts import ask_about_ratings
from ledger.formats.notes import RowNotes
from ledger.formats.pgn.dates import GameDates
from ledger.formats.pgn.events import Events, round_label, round_of_page
from ledger.formats.pgn.online import end_time, is_online
from ledger.formats.pgn.selection import unwanted_rows
from ledger.formats.pgn.tags import GameTags, TagColumn, TagScanner
from ledger.formats.records import Reading, ReadOptions, place
from ledger.formats.row_faults import RowFaults, rows_with
from ledger.formats.values.cells import has_no_value, quoted, read_fide_id, read_rating
from ledger.formats.values.people import NoPerson, PassedOver, People, Side, settle
from ledger.formats.values.results import find_result, parse_result

_Occasion = tuple[bool, date | None, int | None, str | None]  # online or not, day, time, round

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

_LONE_BYE_NOTE = "the only bye of its round has no result, and is taken as the pairing bye"
_SEVERAL_BYES_NOTE = (
    "several byes in one round have no result, so they are kept as zero-point byes; "
    "set their worth with `game edit`, or import the event's TRF file instead"
)


def is_pgn(text: str) -> bool:
    return _TAG_LINE.search(text, 0, _OPENING) is not None


def read_pgn(file_name: str, text: str, options: ReadOptions) -> Reading:
    """The games in file order, each at the line of its first tag."""
    scanner = TagScanner(file_name, text.lstrip("\ufeff"))
    tagged = scanner.scan()
    if not tagged.lines and not scanner.broken_tags:
        raise LedgerError(f"{file_name}: there are no games in this file; check that it is PGN.")
    reader = _Reader(file_name, tagged, scanner.never_started, options)
    for line in scanner.unclosed_comments:
        reader.note(line, "a comment is never closed, but the games after it were read")
    faults = [
        (line, f'the {tag} tag is malformed; write it on one line as [{tag} "..."]')
        for line, tag in scanner.broken_tags
    ]
    reading = reader.reading
    faults += reader.faults
    reading.problems = [Problem(place(file_name, line), fault) for line, fault in sorted(faults)]
    return reading


class _Reader:
    """Turns tags into games a column at a time. Each distinct value is parsed once."""

    def __init__(
        self, file_name: str, tagged: GameTags, never_started: Set[int], options: ReadOptions
    ) -> None:
        self.reading, self._options = Reading(file_name), options
        self._row_notes = RowNotes(self.reading.notes)
        tags = self._tags = tagged.tags
        self._dates = GameDates(tags, options, self.reading)
        self._round = cache(round_label)
        self._round_of_page = cache(round_of_page)
        self._faults, self._people = RowFaults(), People()
        games = self.reading.games
        games.line = tagged.lines
        games.sheet, games.coloured = [None] * len(games), [True] * len(games)
        events = Events(file_name, self._dates)
        games.event = events.of_games(tags["Event"], tags["EventDate"], tags["BroadcastName"])
        self._unread_ratings: list[tuple[int, str]] = []  # each one's row and side
        games.white_rating, games.black_rating = map(self._ratings, _SIDES)
        white, black = self._sides()
        closing = list(map(_CLOSING_TOKENS.get, tagged.last_words))
        games.outcome = self._faults.parsed(
            _outcome, Outcome.PENDING, tags["Result"], closing, tags["Termination"]
        )
        passed_over = unwanted_rows(tags, options, self.reading)
        unvalued_byes = self._settle(white, black, passed_over)
        online = self._add_when_played()
        for row in rows_with(games.line, never_started):
            if online[row] and row not in passed_over:
                self._settle_no_show(row, passed_over)
        at_fault = self._faults.by_row.keys() - passed_over
        self.faults = [(games.line[row], self._faults.by_row[row][0]) for row in at_fault]
        dropped = passed_over | at_fault
        self._ask_about_ratings(dropped, online)
        self._value_byes([row for row in unvalued_byes if row not in dropped])
        games.drop(dropped)
        self._settle_rating_scale([is_so for row, is_so in enumerate(online) if row not in dropped])

    def note(self, line: int, remark: str) -> None:
        self._row_notes.add(place(self.reading.file_name, line), remark)

    def _ratings(self, side: str) -> list[int | None]:
        texts, unread = self._tags[f"{side}Elo"], RowFaults()
        ratings = unread.parsed(lambda text: read_rating(text or ""), None, texts)
        self._unread_ratings += [(row, side) for row in unread.by_row]
        return ratings

    def _ask_about_ratings(self, dropped: Set[int], online: list[bool]) -> None:
        reading, tags = self.reading, self._tags
        unread = [
            (reading.games.line[row], tags[side][row] or "", tags[f"{side}Elo"][row] or "")
            for row, side in sorted(self._unread_ratings)
            if row not in dropped and not online[row]
        ]
        ask_about_ratings(reading.file_name, unread, self._options, reading.to_remember)

    def _sides(self) -> list[list[Side]]:
        named = {side: (self._tags[side], self._tags[f"{side}FideId"]) for side in _SIDES}
        sole_ids = _sole_ids(named.values())

        def read(side: str, name: str | None, id_tag: str | None) -> Side:
            if name is None:
                raise LedgerError(f'this game has no {side} tag; add [{side} "Name"]')
            return self._people.side(name, _fide_id(id_tag) or sole_ids.get(name))

        unreadable: Side = NoPerson.NOBODY
        return [
            self._faults.parsed(partial(read, side), unreadable, *named[side]) for side in _SIDES
        ]

    def _settle(self, white: list[Side], black: list[Side], passed_over: set[int]) -> list[int]:
        """Adds the rows that are no games to `passed_over`. Returns the byes with no result."""
        games, unvalued_byes = self.reading.games, []
        odd_rows = self._people.rows_to_settle(white, black, games.outcome)
        # Every side that is no person is in an odd row, which is mended here or dropped later.
        games.white, games.black = white, black  # type: ignore[assignment]
        for row in sorted(odd_rows - passed_over - self._faults.by_row.keys()):
            stated = games.outcome[row]
            try:
                pairing = settle(white[row], black[row], stated)
            except LedgerError as error:
                self._faults.add(row, str(error))
                continue
            if pairing.note:
                self.note(games.line[row], pairing.note)
            if isinstance(pairing, PassedOver):
                passed_over.add(row)
                continue
            games.white[row], games.black[row], games.outcome[row], swapped, _ = pairing
            games.coloured[row] = pairing.outcome.status is not Status.BYE
            ratings = games.white_rating[row], games.black_rating[row]
            own, other = ratings[::-1] if swapped and pairing.white else ratings
            games.white_rating[row] = own if pairing.white else None
            games.black_rating[row] = other if pairing.black else None
            if stated is Outcome.PENDING and pairing.outcome is Outcome.PAIRING_BYE:
                unvalued_byes.append(row)
        return unvalued_byes

    def _settle_no_show(self, row: int, passed_over: set[int]) -> None:
        games = self.reading.games
        if games.outcome[row] is Outcome.PENDING:
            passed_over.add(row)
            self.note(games.line[row], "a game that was aborted before it began was passed over")
        else:
            games.outcome[row] = _unplayed(games.outcome[row])

    def _add_when_played(self) -> list[bool]:
        """Gives each game its day, time and round. Returns which were played online."""
        tags, games = self._tags, self.reading.games
        unread: _Occasion = False, None, None, None
        when_played = self._faults.parsed(
            self._read_when_played, unread, *(tags[tag] for tag in _WHEN)
        )
        online, games.day, games.time, games.round = (
            list(map(itemgetter(at), when_played)) for at in range(len(unread))
        )
        return online

    def _read_when_played(self, *tags: str | None) -> _Occasion:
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
        return online, day, time, self._round(round_tag) or self._round_of_page(event_name)

    def _value_byes(self, unvalued: list[int]) -> None:
        """Vega writes every kind of bye alike, but a round has one pairing bye at most."""
        games = self.reading.games
        rounds: dict[tuple[object, str, date | None], list[int]] = defaultdict(list)
        for index in unvalued:
            round_no = (games.round[index] or "").partition(".")[0]
            rounds[games.event[index], round_no, games.day[index]].append(index)
        for byes in rounds.values():
            for index in byes:
                if len(byes) > 1:
                    games.outcome[index] = Outcome.ZERO_BYE
                self.note(games.line[index], _SEVERAL_BYES_NOTE if byes[1:] else _LONE_BYE_NOTE)

    def _settle_rating_scale(self, were_online: list[bool]) -> None:
        games = self.reading.games
        if not any(were_online):
            return
        ratings = zip(were_online, games.white_rating, games.black_rating, strict=True)
        if all(online or not (white or black) for online, white, black in ratings):
            self.reading.online_ratings = True
            return
        self.reading.notes.append(
            "Online and over-the-board games are mixed here, so the online ratings are ignored."
        )
        for index, online in enumerate(were_online):
            if online:
                games.white_rating[index] = games.black_rating[index] = None


def _sole_ids(sides: Iterable[tuple[TagColumn, TagColumn]]) -> dict[str | None, str]:
    """The FIDE ID of each name that has just one, since it may be given in only some games."""
    tags = set().union(*(zip(names, ids, strict=True) for names, ids in sides if any(ids)))
    named = {(name, fide_id) for name, tag in tags if (fide_id := _fide_id(tag))}
    ids_of_name = Counter(name for name, _ in named)
    return {name: fide_id for name, fide_id in named if ids_of_name[name] == 1}


def _fide_id(tag: str | None) -> str | None:
    try:
        return read_fide_id(tag or "")
    except LedgerError:
        return None  # ChessBase writes -1 for none


def _outcome(tag: str | None, closing: Outcome | None, termination: str | None) -> Outcome:
    if tag is None and closing is None:
        raise LedgerError('this game has no result; add [Result "1-0"], or "*" if it is unfinished')
    if closing and (tag is None or (has_no_value(tag) and find_result(tag) is Outcome.PENDING)):
        outcome = closing
    else:
        outcome = parse_result(tag or "")
    if closing and (closing.white, closing.black) != (outcome.white, outcome.black):
        raise LedgerError(
            f"the Result tag is {quoted(tag or '')}, but the moves end with {closing}; "
            "make the two agree"
        )
    # PGN has no other way to write a double forfeit, and that is what databases mean by 0-0.
    is_unplayed = outcome is Outcome.BOTH_LOSE or (termination or "").lower() in _UNPLAYED
    return _unplayed(outcome) if is_unplayed else outcome


def _unplayed(outcome: Outcome) -> Outcome:
    if outcome.status is not Status.PLAYED:
        return outcome
    return Outcome.of(Status.FORFEIT, outcome.white, outcome.black) or outcome.unrated()
