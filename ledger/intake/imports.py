"""The one path by which games enter the ledger, whether read from files or typed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import select

from ledger.core.errors import LedgerError
from ledger.formats.files import read_results
from ledger.formats.records import EventRecord, GameColumns, Reading, ReadOptions
from ledger.intake.one_file import FileImport
from ledger.intake.options import ImportOptions
from ledger.intake.people.garbled import mend_garbled_names
from ledger.intake.people.resolver import PlayerResolver
from ledger.intake.sources import grown
from ledger.intake.sources.stored import Sources
from ledger.intake.summary import Tally
from ledger.journal.change import Change
from ledger.journal.perform import refresh_event_spans
from ledger.store.bulk import read_rows
from ledger.store.lookup import find_event, split_number
from ledger.store.models import Answer, Event, Player
from ledger.store.pools import PoolView


def import_files(
    change: Change,
    pool: PoolView,
    files: Sequence[tuple[str, bytes]],
    how: ReadOptions,
    options: ImportOptions,
) -> Tally:
    """Each file is a name and its contents. All are read before any is stored."""
    how = replace(how, remembered=remembered(change))
    resolver, sources = PlayerResolver(change, options.players, options.answers), Sources(change)
    growth = None
    if len(files) == 1 and options.may_skip_known_rows:
        named = options.source and sources.named(pool.id, options.source)
        candidates = [named] if named else [] if options.source else sources.of_pool(pool.id)
        growth = grown.read_growth(sources, candidates, resolver, files[0], how)
    readings = [growth.reading] if growth else []
    for done, (name, data) in enumerate(() if growth else files):
        change.progress("Reading files", done, len(files))
        readings.append(read_results(name, data, how))
    change.progress("Reading files", len(files), len(files))
    tally = Tally(options.skip_bad_rows)
    tally.leave_out([problem for reading in readings for problem in reading.problems])
    for number, (reading, (_, data)) in enumerate(zip(readings, files, strict=True)):
        if not reading.games and not reading.problems:
            reasons = "".join(f" {note}" for note in reading.notes)
            raise LedgerError(f"{reading.file_name} holds no games.{reasons}")
        change.notes += reading.notes
        if number:
            refresh_event_spans(change)
            sources = Sources(change)
        if reading.games:
            mend_garbled_names(resolver, reading)
            event = _apply_event_option(change, pool, reading.games, options.event)
            given = reading, options, tally, event, data, growth.source if growth else None
            FileImport(change, pool, resolver, sources, *given).run()
        remember(change, reading.to_remember)
    _finish(change, resolver, options, tally)
    return tally


def import_typed(change: Change, pool: PoolView, typed: Reading, options: ImportOptions) -> Tally:
    resolver, tally = PlayerResolver(change, options.players, options.answers), Tally()
    event = _apply_event_option(change, pool, typed.games, options.event)
    FileImport(change, pool, resolver, Sources(change), typed, options, tally, event).run()
    _finish(change, resolver, options, tally)
    return tally


def _finish(change: Change, resolver: PlayerResolver, options: ImportOptions, tally: Tally) -> None:
    tally.new_players = list(resolver.new_players)
    if options.guests:
        change.update(Player, tally.new_players, guest=True)
    if resolver.new_players:
        from ledger.intake.people.near_names import remark_on_near_names

        remark_on_near_names(resolver, tally.opponents(), ask=options.ask_near_names)


def remembered(change: Change) -> dict[str, str]:
    return dict(read_rows(change.connection, select(Answer.key, Answer.value).order_by(Answer.id)))


def remember(change: Change, answers: Mapping[str, str]) -> None:
    known = remembered(change) if answers else {}
    new = [
        {"key": key, "value": value} for key, value in answers.items() if known.get(key) != value
    ]
    change.insert_rows(Answer, new)


def _apply_event_option(
    change: Change, pool: PoolView, games: GameColumns, name: str | None
) -> int | None:
    """Make the whole file one event. Returns the stored event, if it was named by number."""
    if not name:
        return None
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
