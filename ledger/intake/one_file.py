"""One file's way in: find its source, merge the two, ask what is open, and store the result."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import PurePath
from typing import Any
from zlib import crc32

from sqlalchemy import select

from ledger.core.errors import MissingDates
from ledger.core.messages import Message
from ledger.core.outcome import Outcome, Status
from ledger.core.questions import AGAIN, NEW
from ledger.formats.records import Reading
from ledger.formats.values.people import checked_name
from ledger.intake.asking import Asker, games_by_id
from ledger.intake.events.editions import Edition, EventFinder, split_editions
from ledger.intake.events.entrants import store_entrants, store_events
from ledger.intake.games import repeats
from ledger.intake.games.adding import store_games
from ledger.intake.games.lookalikes import Lookalikes, Matches
from ledger.intake.games.revisions import Reviser
from ledger.intake.people.in_file import PeopleInFile
from ledger.intake.people.openings import report_openings, revise_openings
from ledger.intake.people.resolver import PlayerResolver
from ledger.intake.sources import grown
from ledger.intake.sources.identity import Identifier, Identity
from ledger.intake.sources.losses import confirm_losses
from ledger.intake.sources.rows import FileRows
from ledger.intake.sources.stored import Source, Sources
from ledger.intake.sources.versions import NextVersion
from ledger.intake.summary import Tally
from ledger.journal.change import Change
from ledger.requests.imports import ImportGames
from ledger.store import models
from ledger.store.bulk import among
from ledger.store.plain import to_json

_NEEDS_DATE = frozenset(each for each in Outcome if each.status in (Status.PLAYED, Status.UNRATED))
_RECENT = 500  # unchanged rows: enough to tell an event by, or to find a pasted night in


@dataclass
class FileImport:
    change: Change
    resolver: PlayerResolver
    sources: Sources
    reading: Reading
    request: ImportGames
    tally: Tally
    event: int | None = None  # the stored event that --event named by number
    data: bytes | None = None  # None for typed games
    grown_from: Source | None = None  # then only the end of the file was read

    def run(self) -> None:
        self.games = games = self.reading.games
        played = (day for day, o in zip(games.day, games.outcome, strict=True) if o in _NEEDS_DATE)
        self.undated = not next(played, any(games.day))
        self.file = FileRows(self.reading, self.resolver.name_of)
        self.ask = Asker(self.change, self.file, self.request.given)
        self.identity = identity = self._identify()
        self.change.source = identity.source.name if identity.source else None
        told = (identity.source and identity.source.notes) or ""
        self.change.notes += [
            note for note in self.reading.notes if self._checksum(note) not in told
        ]
        if identity.adds_nothing:
            self.change.counts["skipped"] += len(games)
            return
        self._drop_second_sides()
        self.version = NextVersion(self.sources, identity, self.file, bool(self.grown_from))
        self.plan = self.version.plan
        self._date_new_rows()
        confirm_losses(self.ask, self.plan, identity, self.reading)
        self.editions = split_editions(games, keep_whole=bool(self.request.event))
        self.in_file = PeopleInFile(self.change, self.resolver, self.file, self.editions)
        self._carry_out(self._resolve_people())

    def _checksum(self, note: Message) -> str:
        """The same in the next version, whatever that file is called."""
        return f"{crc32(note.replace(self.reading.file_name, '').encode()):08x}"

    def _identify(self) -> Identity:
        if self.grown_from or self.data is None:
            return Identity(self.grown_from)
        request, day = self.request, self.request.date if self.undated else None
        kind = self.reading.format, self.undated
        identifier = Identifier(
            self.sources, self.ask, self.change.pool.id, *kind, day, request.source
        )
        identity = identifier.identify()
        if identity.source or self.change.pool_name or identifier.is_meant_for_this_pool():
            return identity
        return Identity(adds_nothing=True)

    def _drop_second_sides(self) -> None:
        source = self.identity.source
        self.both_sides = source.both_sides if source else None
        if self.both_sides is None and self.data is not None and not self.grown_from:
            self.both_sides = repeats.is_written_from_both_sides(self.ask)
        if self.both_sides:
            self.games.drop(repeats.second_sides(self.file))
            self.file = FileRows(self.reading, self.resolver.name_of)
            self.ask = Asker(self.change, self.file, self.request.given)

    def _date_new_rows(self) -> None:
        games, plan, day, name = self.games, self.plan, self.request.date, self.reading.file_name
        if not self.undated:
            if day and not self.reading.took_year:
                self.change.notes.append(Message("imports.own_dates", name=name))
            return
        filled = [n for n, held in plan.corrected.items() if held.row.outcome not in _NEEDS_DATE]
        if day is None and any(games.outcome[n] in _NEEDS_DATE for n in (*plan.added, *filled)):
            code = "imports.new_rows_undated" if self.identity.source else "imports.undated"
            raise MissingDates(code, file=name, example=date.today())
        games.day = [own or day for own in games.day]

    def _resolve_people(self) -> Sequence[int]:
        """Returns the added rows, less those that must be left out."""
        plan, in_file = self.plan, self.in_file
        outsiders: set[int] = set()
        if self.request.members_only:
            outsiders = in_file.outsiders(sorted([*plan.added, *plan.corrected]))
            plan.missing += [plan.corrected.pop(n) for n in outsiders & plan.corrected.keys()]
        added = _without(plan.added, outsiders)
        in_file.resolve(added, list(plan.corrected), lambda: self.version.known_games)
        clashes = in_file.one_player_twice(list(plan.corrected)) | in_file.one_player_twice(added)
        self.tally.outsiders += len(outsiders)
        self.tally.leave_out(list(clashes.values()))
        plan.scrolled += [plan.corrected.pop(index) for index in clashes.keys() & plan.corrected]
        self.left_out = len(outsiders) + len(clashes)
        return _without(added, clashes)

    def _carry_out(self, added: Sequence[int]) -> None:
        change, plan, in_file, is_typed = self.change, self.plan, self.in_file, self.data is None
        events = EventFinder(change.connection, self.change.pool.id)
        lookalikes = Lookalikes(
            self.ask,
            self.sources,
            events,
            self.change.pool.id,
            self.identity,
            in_file.game,
            is_typed,
        )
        # A row that was edited into another source's game is that game, or else a new one.
        if collided := lookalikes.colliding(plan.corrected):
            plan.missing += [plan.corrected.pop(index) for index in collided]
            added = sorted([*added, *collided])
        reviser = Reviser(self.ask, self.sources, self.identity.own, in_file)
        for index in (other_games := reviser.correct(plan.corrected)):
            del plan.corrected[index]
        added = sorted([*added, *other_games]) if other_games else added
        twins = repeats.repeated_rows(self.ask, added, self._nights(), is_typed)
        added = _without(added, twins)

        matches = lookalikes.find(added, {n: held.game for n, held in plan.doubtful.items()})
        for index, game in matches.taken.items():
            reviser.take(index, game)
        for index, game in matches.held.items():
            reviser.complete(index, game)
        game_of = {index: game.id for index, game in matches.games.items()}
        for index in plan.returning.keys() - game_of.keys() - twins.keys():
            game_of[index] = reviser.restore(plan.returning[index].game)
        new = _without(added, game_of)
        game_of |= {index: held.game for index, held in (plan.unchanged | plan.corrected).items()}
        no_longer_listed = reviser.withdraw(plan.missing)
        event_of = self._store_events(events, reviser, new, game_of, matches)
        amended = reviser.store()

        source = self.identity.source
        if source and not (self.grown_from or plan.scrolled or self.request.use_ratings is False):
            revise_openings(change, source, in_file)
        self.tally.filled += [game for game, values in amended.items() if "outcome" in values]
        row_count = (
            source.row_count + len(plan.added) if source and self.grown_from else len(self.games)
        )
        touched = len(new) + self.left_out + sum(game in amended for game in game_of.values())
        change.counts["skipped"] += row_count - touched

        is_named_now = source and self.request.source and not source.named
        has_news = added or twins or plan.corrected or plan.missing or plan.dropped or is_named_now
        if not ((new or amended) if is_typed else has_news):
            return
        ids = change.new_ids(models.Game, len(new))
        values: dict[str, Any] = {
            "repeats": to_json(sorted({game.source for game in matches.games.values()}))
        }
        if self.data is not None:
            source_id = self._store_source(self.data)
            values |= {
                "source_id": source_id,
                "file_name": PurePath(self.file.file_name).name,
                "day": self.request.date if self.undated else None,
                "digest": self.version.store(source_id, new, ids, game_of, twins, no_longer_listed),
            }
        batch = change.insert(
            models.Import, entry_id=change.entry_id, pool_id=self.change.pool.id, **values
        )
        # The result of a typed fixture is this file's, and goes if the file takes it back.
        filled = {
            n: game.id for n, game in matches.taken.items() if game.outcome is Outcome.PENDING
        }
        typed = select(models.Import.id).where(models.Import.file_name.is_(None))
        is_taken_over = among(models.Game.id, filled.values()), models.Game.import_id.in_(typed)
        change.update(models.Game, change.ids(models.Game, *is_taken_over), import_id=batch)
        store_games(change, self.change.pool.id, batch, ids, new, in_file, event_of, self.tally)
        rated = sorted([*new, *filled]) if filled else new
        report_openings(
            self.change.pool.id, batch, self.reading, rated, in_file, self.request, self.tally
        )

    def _nights(self) -> list[list[int]]:
        """An undated file's unchanged rows, by the day on which they were played."""
        if not (self.undated and self.plan.added and self.identity.source):
            return []
        corrected = {index: held.game for index, held in self.plan.corrected.items()}
        known = dict(sorted((self.version.known_games | corrected).items())[-_RECENT:])
        games = games_by_id(self.change, known.values())
        nights: dict[date, dict[int, int]] = defaultdict(dict)
        for index, game in known.items():
            nights[games[game].day].setdefault(game, index)
        return [list(rows.values()) for rows in nights.values()]

    def _store_events(
        self,
        events: EventFinder,
        reviser: Reviser,
        new: Sequence[int],
        game_of: Mapping[int, int],
        matches: Matches,
    ) -> dict[int, int | None]:
        """Finds or makes the file's events. Returns, by row, the event of those that have one."""
        corrected = self.plan.corrected
        rows = self.file.rows(sorted(corrected))
        moved = {n: held.game for n, held in corrected.items() if held.row.event != rows[n].event}
        eventless = {index: game for index, game in matches.games.items() if not game.event}
        event_of: dict[int, int | None] = {}
        if self.editions:
            wanting = {*new, *moved, *eventless}
            editions = self._linked(events, wanting, {**self.version.known_games, **game_of}, moved)
            store_events(self.change, self.change.pool.id, editions)
            has_news = bool(new or corrected or matches.taken)
            store_entrants(
                self.change, editions, self.games, self.in_file.spelled, has_news=has_news
            )
            self.event = editions[0].event if self.request.event and editions else self.event
            event_of = {index: edition.event for edition in editions for index in edition.rows}
        for index, game in moved.items():
            reviser.amend(index, game, event_id=event_of.get(index))
        for index in eventless.keys() & event_of.keys():
            label = eventless[index].round or self.games.round[index]
            reviser.amend(index, eventless[index].id, event_id=event_of[index], round=label)
        return event_of

    def _linked(
        self,
        events: EventFinder,
        wanting: set[int],
        known: Mapping[int, int],
        moved: Mapping[int, int],
    ) -> list[Edition]:
        """The editions that have rows `wanting` an event, or that describe a stored one."""
        editions = []
        for edition in self.editions:
            is_wanted = not wanting.isdisjoint(edition.rows)
            if is_wanted or edition.record.entrants:
                staying = [known[n] for n in edition.rows if n in known and n not in moved]
                renamed = [moved[n] for n in edition.rows if n in moved]
                edition.event = (
                    self.event
                    or events.by_games(edition.record, staying[-_RECENT:], renamed)
                    or events.by_name(edition.record, self.in_file.games_of(edition.rows))
                )
                editions += [edition] if is_wanted or edition.event else []
        return editions

    def _store_source(self, data: bytes) -> int:
        change, own = self.change, self.identity.own
        is_whole_table = self.reading.format == "table" and not (
            self.left_out or self.reading.problems
        )
        may_grow = is_whole_table and len(data) >= grown.SMALLEST and not self.undated
        values = {
            "format": self.reading.format,
            "undated": self.undated,
            "both_sides": self.both_sides,
            "has_rematches": NEW in self.request.given.used
            or (AGAIN in self.request.given and bool(own)),
            "entry_id": change.entry_id,
            "size": len(data) if may_grow else None,
            "checksum": grown.checksum(data) if may_grow else None,
        }
        if not self.grown_from:
            values["notes"] = " ".join(map(self._checksum, self.reading.notes)) or None
        if self.request.source:
            values |= {"name": checked_name(self.request.source), "named": True}
        if not own:
            name = self.sources.free_name(self.change.pool.id, PurePath(self.file.file_name).name)
            values = {"pool_id": self.change.pool.id, "name": name, "named": False, **values}
            return change.insert(models.Source, **values)
        change.update(models.Source, [own[0].id], **values)
        absorbed = {day for each in own[1:] for day in each.days}.difference(self.version.old_days)
        change.update(models.SourceDay, [day.id for day in absorbed], source_id=own[0].id)
        return own[0].id


def _without(rows: Sequence[int], others: Collection[int]) -> Sequence[int]:
    """`rows` itself if there are no others: a range of a million costs nothing."""
    return [index for index in rows if index not in others] if others else rows
