"""The one path by which games enter the ledger, whatever they were read from."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import date
from itertools import chain, compress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import func, select

from ledger.book.change import Change
from ledger.book.copies import apply_copy
from ledger.book.directory import Directory, Spelled
from ledger.book.doubled_days import pasted_rows
from ledger.book.entrants import store_entrants, store_events
from ledger.book.first_ratings import first_ratings
from ledger.book.import_summary import Tally
from ledger.book.matching import Matcher
from ledger.book.recognition import Recogniser, Recognition, Repeats
from ledger.errors import BadRows, LedgerError, Problem
from ledger.importers.records import EventRecord, GameColumns, Person, Reading, place
from ledger.memo import Memo
from ledger.outcome import BYES, Outcome
from ledger.rating.rules import ESTABLISHED_GAMES
from ledger.rating.units import POINT
from ledger.store.bulk import among, read_rows
from ledger.store.large_loads import large_load
from ledger.store.lookup import find_event, split_number
from ledger.store.models import Answer, Event, Game, Opening, Player, Source
from ledger.store.plain import to_json
from ledger.store.pools import PoolView

T = TypeVar("T")

_PROPER = frozenset(Outcome).difference(BYES)
_LARGE_LOAD = 10_000


@dataclass(frozen=True)
class ImportOptions:
    event: str | None = None
    day: date | None = None
    use_ratings: bool | None = None  # None: all but those of online sites
    established: bool = False
    repeats: Repeats = Repeats.JUDGE
    skip_bad_rows: bool = False
    players: Mapping[str, str] = field(default_factory=dict)  # see `Directory`
    ask_near_names: bool = False
    guests: bool = False  # what new players are
    typed: bool = False  # entered by hand, not read from a file


def import_readings(
    change: Change, pool: PoolView, readings: Sequence[Reading], options: ImportOptions
) -> Tally:
    problems = [problem for reading in readings for problem in reading.problems]
    tally = Tally()
    _leave_out(problems, options, tally)
    directory = Directory(change, options.players)
    for reading in readings:
        if not reading.games and not reading.problems:
            reasons = "".join(f" {note}" for note in reading.notes)
            raise LedgerError(f"{reading.file_name} holds no games.{reasons}")
        change.notes += reading.notes
        # A copy, because the reading is used again if a question makes the action start over.
        _import(
            change, pool, directory, replace(reading, games=replace(reading.games)), options, tally
        )
        remember(change, reading.to_remember)
    if returning := directory.returning:
        change.notes.append(
            f"A name belongs to somebody who was anonymised: {', '.join(returning)}. "
            "For another person of that name, `ledger undo` and then `ledger player add` them."
        )
    tally.new_players = list(directory.new_players)
    if options.guests:
        change.update(Player, tally.new_players, guest=True)
    if directory.new_players:
        from ledger.book.near_names import remark_on_near_names

        remark_on_near_names(directory, chain(*tally.opponents), ask=options.ask_near_names)
    return tally


def _leave_out(problems: list[Problem], options: ImportOptions, tally: Tally) -> None:
    if problems and not options.skip_bad_rows:
        raise BadRows(problems)
    tally.left_out += problems


def remember(change: Change, answers: Mapping[str, str]) -> None:
    if answers:
        known = dict(
            read_rows(change.connection, select(Answer.key, Answer.value).order_by(Answer.id))
        )
        new = [{"key": key, "value": v} for key, v in answers.items() if known.get(key) != v]
        change.insert_rows(Answer, new)


def _import(
    change: Change,
    pool: PoolView,
    directory: Directory,
    reading: Reading,
    options: ImportOptions,
    tally: Tally,
) -> None:
    games = reading.games
    if not games:
        return
    event = _apply_event_option(change, pool, games, options.event) if options.event else None
    found = Recogniser(change, pool, directory, reading).run(
        options.day, options.repeats, one_event=bool(options.event), event=event
    )
    if options.day and not (found.undated or reading.took_year):
        change.notes.append(f"{reading.file_name} has its own dates, so --date was not used.")
    new_rows = found.matcher.free_rows() if found.matcher else range(len(games))
    matched = found.matcher.game_of if found.matcher else {}
    may_be_pasted = new_rows and not found.undated and options.repeats is not Repeats.NEW_GAMES
    if may_be_pasted and (pasted := pasted_rows(reading, matched, change.notes)):
        _leave_out(list(pasted.values()), options, tally)
        new_rows = [row for row in new_rows if row not in pasted]
    spelled = _resolve_people(change, directory, reading, found, new_rows)
    directory.save()

    event_ids: list[int | None] = [None] * len(games)
    stored_events = found.matcher.stored.event if found.matcher else {}
    found.editions = [
        edition
        for edition in found.editions
        if edition.event or any(matched.get(row) not in stored_events for row in edition.rows)
    ]
    store_events(change, pool.id, found.editions)
    for edition in found.editions:
        for row in edition.rows:
            event_ids[row] = edition.event
    has_news = bool(new_rows or (found.matcher and found.matcher.reworded))
    store_entrants(change, found.editions, games, spelled, has_news=has_news)

    edits = change.edit_count
    apply_copy(change, reading, found, spelled)
    if new_rows or change.edit_count > edits:
        _add_games(change, pool, reading, found, new_rows, event_ids, spelled, options, tally)


def _apply_event_option(
    change: Change, pool: PoolView, games: GameColumns, name: str
) -> int | None:
    """Make the whole file one event. Returns the stored event, if it was named by number."""
    event = None
    if split_number(name)[0] == "":
        event = find_event(change.connection, name)
        query = select(Event.name).where(Event.id == event, Event.pool_id == pool.id)
        name = change.connection.scalar(query) or ""
        if not name:
            raise LedgerError(f"Event #{event} is in another pool; name that with --pool.")
    records = set(games.event) - {None}
    own = records.pop() if len(records) == 1 else None
    games.event = [replace(own, name=name) if own else EventRecord(name)] * len(games)
    return event


def _resolve_people(
    change: Change,
    directory: Directory,
    reading: Reading,
    found: Recognition,
    new_rows: Sequence[int],
) -> dict[Person, Spelled]:
    """Only rows that bring something new need it, so an old file is never asked about."""
    games, matcher = reading.games, found.matcher
    rows = sorted({*new_rows, *matcher.reworded}) if matcher else new_rows
    white, black = _picked(games.white, rows), _picked(games.black, rows)
    entrants = [[each.person for each in edition.record.entrants] for edition in found.editions]
    in_order = chain(*entrants, chain.from_iterable(zip(white, black, strict=True)))
    people = list(filter(None, dict.fromkeys(in_order)))

    distinct: list[Sequence[Person]] = [group for group in entrants if group]
    tokens: Memo[Person | None, str | None] = Memo(directory.token_of)
    if len(set(map(tokens.__getitem__, people))) < len(people):
        alike = map(operator.eq, map(tokens.__getitem__, white), map(tokens.__getitem__, black))
        pairs = dict.fromkeys(compress(zip(white, black, strict=True), alike))
        distinct += [(one, other) for one, other in pairs if one and other]

    hints: dict[Person, int] = {}
    if matcher and any(len(directory.known_as(person.name)) > 1 for person in people):
        hints = _players_of_matched_rows(change, games, matcher)
        listed = set(chain(*entrants))
        for row in new_rows:
            for person in filter(None, {games.white[row], games.black[row]} - listed):
                hints.pop(person, None)
    return directory.resolve(people, reading.file_name, distinct, hints)


def _players_of_matched_rows(
    change: Change, games: GameColumns, matcher: Matcher
) -> dict[Person, int]:
    query = select(Game.id, Game.white_id, Game.black_id).where(among(Game.id, matcher.taken))
    sides = {row[0]: row[1:] for row in read_rows(change.connection, query)}
    players = {}
    for row, game in matcher.game_of.items():
        step = -1 if matcher.is_swapped(matcher.rows[row], matcher.stored.current[game]) else 1
        for person, player in zip(
            (games.white[row], games.black[row]), sides[game][::step], strict=True
        ):
            if person and player:
                players[person] = player
    return players


def _picked(column: list[T], rows: Sequence[int]) -> list[T]:
    return column if len(rows) == len(column) else list(map(column.__getitem__, rows))


def _add_games(
    change: Change,
    pool: PoolView,
    reading: Reading,
    found: Recognition,
    rows: Sequence[int],
    event_ids: list[int | None],
    spelled: Mapping[Person, Spelled],
    options: ImportOptions,
    tally: Tally,
) -> None:
    player_of: dict[Person | None, int | None] = {p: s.player for p, s in spelled.items()}
    spelling_of: dict[Person | None, int | None] = {p: s.id for p, s in spelled.items()}
    white = list(map(player_of.get, _picked(reading.games.white, rows)))
    black = list(map(player_of.get, _picked(reading.games.black, rows)))
    if any(map(operator.eq, white, black)):
        clashing = set(compress(rows, map(operator.eq, white, black)))
        _leave_out([_one_player_twice(reading, row) for row in sorted(clashing)], options, tally)
        rows = [row for row in rows if row not in clashing]
        return _add_games(change, pool, reading, found, rows, event_ids, spelled, options, tally)

    games = GameColumns(
        *(_picked(getattr(reading.games, f.name), rows) for f in fields(GameColumns))
    )
    count, ids = len(games), change.new_ids(Game, len(games))
    source = change.insert(
        Source,
        entry_id=change.entry_id,
        pool_id=pool.id,
        file_name=None if options.typed else Path(reading.file_name).name,
        undated=found.undated,
        first_game_id=ids.start,
        games=count,
        repeats=to_json(found.repeated),
    )
    today = date.today()
    is_future: Memo[date | None, bool] = Memo(lambda day: day is not None and day > today)
    # In a first import, each player has one spelling, and it has their number.
    spellings = [white, black]
    if spelling_of != player_of:
        spellings = [list(map(spelling_of.get, side)) for side in (games.white, games.black)]
    columns: dict[str, Sequence[Any]] = {
        "id": ids,
        "pool_id": [pool.id] * count,
        "played_on": games.day,
        "time": games.time,
        "event_id": _picked(event_ids, rows),
        "round": games.round,
        "white_id": white,
        "black_id": black,
        "outcome": games.outcome,
        "coloured": games.coloured,
        "void": [False] * count,
        "postdated": list(map(is_future.__getitem__, games.day)),
        "source_id": [source] * count,
        "line": games.line,
        "white_spelling_id": spellings[0],
        "black_spelling_id": spellings[1],
    }
    held = change.connection.scalar(select(func.sum(Source.games))) or 0
    is_most = count >= _LARGE_LOAD and 3 * count > held
    change.progress("Storing games", 0, count)
    scattered = [Game.white_id, Game.black_id, *[Game.event_id] * bool(found.editions)]
    with large_load(change.connection, *(scattered if is_most else [])):
        if count:
            change.insert_columns(Game, columns)
    change.progress("Storing games", count, count)

    tally.ids += [ids]
    tally.outcomes.update(games.outcome)
    if found.editions:
        tally.events.update(compress(columns["event_id"], map(_PROPER.__contains__, games.outcome)))
    tally.opponents.append(zip(white, black, strict=True))
    tally.note_future(reading.file_name, games, columns["postdated"])
    _report_openings(change, pool, reading, games, player_of, source, options, tally)
    return None


def _one_player_twice(reading: Reading, row: int) -> Problem:
    games = reading.games
    white, black = (person and person.name for person in (games.white[row], games.black[row]))
    return Problem(
        place(reading.file_name, games.line[row], games.sheet[row]),
        f'"{white}" and "{black}" are one player in this ledger; correct one of the names, '
        "or part them with `ledger player split`",
    )


def _report_openings(
    change: Change,
    pool: PoolView,
    reading: Reading,
    games: GameColumns,
    player_of: Mapping[Person | None, int | None],
    source: int,
    options: ImportOptions,
    tally: Tally,
) -> None:
    """Keep each player's earliest rating in the file. It counts if their first game is here."""
    if options.use_ratings is False or not (any(games.white_rating) or any(games.black_rating)):
        return
    if reading.online_ratings and not options.use_ratings:
        change.notes.append(
            f"The ratings in {reading.file_name} are an online site's, on a scale of its own, "
            "and were not used. --use-ratings takes them as opening ratings."
        )
        return
    ratings: dict[int | None, int] = {}
    for person, rating in first_ratings(games).items():
        ratings.setdefault(player_of.get(person), rating)
    ratings.pop(None, None)
    shared = {"pool_id": pool.id, "source_id": source}
    brought = ESTABLISHED_GAMES if options.established else None
    change.insert_rows(
        Opening,
        [
            {**shared, "player_id": p, "rating": r * POINT, "games": brought}
            for p, r in ratings.items()
        ],
    )
    tally.reported.update(filter(None, ratings))
