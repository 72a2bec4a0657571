"""Reads the results in a PGN file from its tags; the moves are passed over."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache
from typing import Any

from ledger.errors import LedgerError, Problem
from ledger.importers.cells import has_no_value, quoted, read_fide_id, read_rating
from ledger.importers.notes import RowNotes
from ledger.importers.people import PassedOver, People, Side, settle
from ledger.importers.pgn_dates import GameDates
from ledger.importers.pgn_events import Events, is_online_site, round_label, round_of_page
from ledger.importers.pgn_tags import TAGS, TagScanner, Values
from ledger.importers.records import GameColumns, Reading, ReadOptions, place
from ledger.importers.results import find_result, parse_result
from ledger.outcome import Outcome, Status

_TERMINATION = TAGS.index("Termination")
_OPENING = 100_000  # characters; a long comment can come before the first game
# Doubled quotes mean a CSV file that has PGN in one of its columns.
_TAG_LINE = re.compile(
    r'(?<![^\r\n\ufeff])[ \t]*+\[[ \t]*+(?:Event|Site|Date|Round|White|Black|Result)[ \t]*+"'
    r'(?!"[^\] ])',
    re.IGNORECASE,
)
_CLOSING_TOKENS = {"1-0": Outcome.WHITE_WINS, "0-1": Outcome.BLACK_WINS, "1/2-1/2": Outcome.DRAWN}
# "Time forfeit" is a loss on time in a game that was played.
_UNPLAYED = {"unplayed", "forfeit", "default", "walkover"}
_ORDINARY_CHESS = {None, "", "?", "Standard", "standard", "Chess", "chess", "From Position"}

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
    tagged = list(scanner)
    if not tagged and not scanner.broken_tags:
        raise LedgerError(f"{file_name}: there are no games in this file; check that it is PGN.")
    reader = _Reader(file_name, [values for _, values, _ in tagged], options)
    faults = [
        (line, f'the {tag} tag is malformed; write it on one line as [{tag} "..."]')
        for line, tag in scanner.broken_tags
    ]
    for line, values, last_word in tagged:
        try:
            reader.add(line, values, last_word)
        except LedgerError as fault:
            faults.append((line, str(fault)))
    for line in scanner.unclosed_comments:
        reader.note(line, "a comment is never closed, and is taken to end with its game")
    reading = reader.finish()
    reading.problems = [Problem(place(file_name, line), fault) for line, fault in sorted(faults)]
    return reading


class _Reader:
    """Turns tags into games. Each distinct value is parsed once."""

    def __init__(self, file_name: str, games: Sequence[Values], options: ReadOptions) -> None:
        self._reading = Reading(file_name)
        self._row_notes = RowNotes(self._reading.notes)
        self._dates = GameDates(file_name, games, options, self._reading.notes)
        self._events = Events(file_name, self._dates)
        self._people = People()
        self._sole_ids = _sole_ids(games)
        self._side = cache(self._read_side)
        self._outcome = cache(_outcome)
        self._rating = cache(_rating)
        self._round = cache(round_label)
        self._round_of_page = cache(round_of_page)
        self._occasion = lru_cache(maxsize=1024)(self._read_occasion)
        self._rows: list[tuple[Any, ...]] = []  # in the order of GameColumns
        self._online: list[bool] = []
        self._unvalued_byes: list[int] = []

    def note(self, line: int, remark: str) -> None:
        self._row_notes.add(place(self._reading.file_name, line), remark)

    def add(self, line: int, values: Values, last_word: str) -> None:
        white_name, black_name, result, white_id, black_id, white_elo, black_elo = values[:7]
        event = self._events.of_game(*values[7:10])
        if white_name is None or black_name is None:
            missing = "White" if white_name is None else "Black"
            raise LedgerError(f'this game has no {missing} tag; add [{missing} "Name"]')
        sides = self._side(white_name, white_id), self._side(black_name, black_id)
        stated = self._outcome(result, _CLOSING_TOKENS.get(last_word), values[_TERMINATION])
        pairing = settle(*sides, stated)
        if isinstance(pairing, PassedOver):
            self.note(line, pairing.note)
            return
        white, black, outcome, swapped, remark = pairing
        online, day, time, label = self._occasion(
            values[7:_TERMINATION], bool(white_id or black_id)
        )
        ratings = self._rating(white_elo), self._rating(black_elo)
        coloured = True
        if white is None or black is None:
            coloured = outcome.status is not Status.BYE
            mine, theirs = ratings[::-1] if swapped else ratings
            ratings = mine if white else None, theirs if black else None
            if remark:
                self.note(line, remark)
            if stated is Outcome.PENDING and outcome is Outcome.PAIRING_BYE:
                self._unvalued_byes.append(len(self._rows))
        if values[-1] not in _ORDINARY_CHESS:
            self.note(line, "a game of a chess variant is rated like any other")
        self._online.append(online)
        self._rows.append(
            (line, None, white, black, outcome, coloured, day, time, event, label, *ratings)
        )

    def _read_occasion(
        self, tags: Values, has_ids: bool
    ) -> tuple[bool, date | None, int | None, str | None]:
        """Whether a game was played online, and its day, time and round."""
        event_name, event_date, broadcast, study, site, round_tag, local, utc, utc_time = tags
        # In a broadcast or a study, the UTC tags say when somebody set up the page.
        relayed = broadcast is not None or study is not None
        online = not (relayed or has_ids) and is_online_site(site, event_name)
        day, time = self._dates.of_game(
            local, utc, None if relayed else utc_time, event_date, online
        )
        return online, day, time, self._round(round_tag) or self._round_of_page(event_name)

    def finish(self) -> Reading:
        self._reading.games = GameColumns(*map(list, zip(*self._rows, strict=True)))
        self._value_byes()
        self._settle_rating_scale()
        return self._reading

    def _read_side(self, name: str, id_tag: str | None) -> Side:
        return self._people.side(name, _fide_id(id_tag) or self._sole_ids.get(name))

    def _value_byes(self) -> None:
        """Vega writes every kind of bye alike, but a round has one pairing bye at most."""
        games = self._reading.games
        rounds: dict[tuple[object, str, date | None], list[int]] = defaultdict(list)
        for index in self._unvalued_byes:
            round_no = (games.round[index] or "").partition(".")[0]
            rounds[games.event[index], round_no, games.day[index]].append(index)
        for byes in rounds.values():
            for index in byes:
                if len(byes) > 1:
                    games.outcome[index] = Outcome.ZERO_BYE
                self.note(games.line[index], _SEVERAL_BYES_NOTE if byes[1:] else _LONE_BYE_NOTE)

    def _settle_rating_scale(self) -> None:
        games = self._reading.games
        if not any(self._online):
            return
        ratings = zip(self._online, games.white_rating, games.black_rating, strict=True)
        if all(online or not (white or black) for online, white, black in ratings):
            self._reading.online_ratings = True
            return
        self._reading.notes.append(
            "Online and over-the-board games are mixed here, so the online ratings are ignored."
        )
        for index, online in enumerate(self._online):
            if online:
                games.white_rating[index] = games.black_rating[index] = None


def _sole_ids(games: Sequence[Values]) -> dict[str | None, str]:
    """The FIDE ID of each name that has just one, since it may be given in only some games."""
    tags = {(game[0], game[3]) for game in games} | {(game[1], game[4]) for game in games}
    named = {(name, fide_id) for name, tag in tags if (fide_id := _fide_id(tag))}
    ids_of_name = Counter(name for name, _ in named)
    return {name: fide_id for name, fide_id in named if ids_of_name[name] == 1}


def _fide_id(tag: str | None) -> str | None:
    try:
        return read_fide_id(tag or "")
    except LedgerError:
        return None  # ChessBase writes -1 for none


def _rating(tag: str | None) -> int | None:
    try:
        return read_rating(tag or "")
    except LedgerError:
        return None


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
    unplayed = outcome is Outcome.BOTH_LOSE or (termination or "").lower() in _UNPLAYED
    if unplayed and outcome.status is Status.PLAYED:
        return Outcome.of(Status.FORFEIT, outcome.white, outcome.black) or outcome.unrated()
    return outcome
