"""The one path by which games enter the ledger, whether read from files or typed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import select

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.questions import NEW
from ledger.formats.files import read_results
from ledger.formats.records import EventRecord, GameColumns, Reading, ReadOptions
from ledger.formats.values.people import checked_name
from ledger.intake.one_file import FileImport
from ledger.intake.people.garbled import mend_garbled_names
from ledger.intake.people.resolver import PlayerResolver
from ledger.intake.sources import grown
from ledger.intake.sources.stored import Sources
from ledger.intake.summary import Tally
from ledger.journal.change import Change
from ledger.journal.perform import refresh_event_spans
from ledger.requests.imports import ImportGames
from ledger.store.bulk import read_rows
from ledger.store.lookup import find_event, split_number
from ledger.store.models import Answer, Event, Player


def import_files(change: Change, files: Sequence[tuple[str, bytes]], request: ImportGames) -> Tally:
    """Each file is a name and its contents. All are read before any is stored."""
    pool = change.pool
    how = ReadOptions(
        columns=request.columns,
        day_first=request.day_first,
        sheet=request.sheet,
        encoding=request.encoding,
        remembered=remembered(change),
        answers=request.given,
        speed=request.speed,
        day=request.date,
    )
    resolver, sources = PlayerResolver(change, request.players, request.given), Sources(change)
    growth = None
    if len(files) == 1 and not (request.event or request.members_only or NEW in request.given):
        named = request.source and sources.named(pool.id, request.source)
        candidates = [named] if named else [] if request.source else sources.of_pool(pool.id)
        growth = grown.read_growth(sources, candidates, resolver, files[0], how)
    readings = [growth.reading] if growth else []
    for done, (name, data) in enumerate(() if growth else files):
        change.progress(Message("imports.reading"), done, len(files))
        readings.append(read_results(name, data, how))
    change.progress(Message("imports.reading"), len(files), len(files))
    tally = Tally(request.skip_bad_rows)
    tally.leave_out([problem for reading in readings for problem in reading.problems])
    event = None
    for number, (reading, (_, data)) in enumerate(zip(readings, files, strict=True)):
        if not reading.games and not reading.problems:
            raise LedgerError("imports.no_games", file=reading.file_name, notes=reading.notes)
        if number:
            refresh_event_spans(change)
            sources = Sources(change)
        if not reading.games:
            change.notes += reading.notes
        else:
            mend_garbled_names(resolver, reading)
            event = _apply_event_option(change, reading.games, request.event) or event
            given = reading, request, tally, event, data, growth.source if growth else None
            (one := FileImport(change, resolver, sources, *given)).run()
            event = one.event
        remember(change, reading.to_remember)
    _finish(change, resolver, request, tally)
    return tally


def import_typed(change: Change, typed: Reading, request: ImportGames) -> Tally:
    resolver, tally = PlayerResolver(change, request.players, request.given), Tally()
    event = _apply_event_option(change, typed.games, request.event)
    FileImport(change, resolver, Sources(change), typed, request, tally, event).run()
    _finish(change, resolver, request, tally)
    return tally


def _finish(change: Change, resolver: PlayerResolver, request: ImportGames, tally: Tally) -> None:
    tally.new_players = list(resolver.new_players)
    if request.guests:
        change.update(Player, tally.new_players, guest=True)
    if resolver.new_players:
        from ledger.intake.people.near_names import remark_on_near_names

        remark_on_near_names(resolver, tally.opponents(), ask=request.interactive)


def remembered(change: Change) -> dict[str, str]:
    return dict(read_rows(change.connection, select(Answer.key, Answer.value).order_by(Answer.id)))


def remember(change: Change, answers: Mapping[str, str]) -> None:
    known = remembered(change) if answers else {}
    new = [
        {"key": key, "value": value} for key, value in answers.items() if known.get(key) != value
    ]
    change.insert_rows(Answer, new)


def _apply_event_option(change: Change, games: GameColumns, name: str | None) -> int | None:
    """Make the whole file one event. Returns the stored event, if it was named by number."""
    if not (name := checked_name(name or "")):
        return None
    event = None
    if split_number(name)[0] == "":
        event = find_event(change.connection, name)
        query = select(Event.name).where(Event.id == event, Event.pool_id == change.pool.id)
        name = change.connection.scalar(query) or ""
        if not name:
            raise LedgerError("imports.event_elsewhere", event=event)
    records = set(games.event) - {None}
    own = records.pop() if len(records) == 1 else None
    games.event = [replace(own, name=name) if own else EventRecord(name)] * len(games)
    return event
