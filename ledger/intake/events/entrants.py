"""Storing what a file says of its events: their details and who entered them."""

from collections.abc import Mapping
from itertools import compress
from typing import Any

from sqlalchemy import select

from ledger.formats.records import EntrantRecord, EventRecord, GameColumns, Person
from ledger.intake.events.editions import Edition
from ledger.intake.people.resolver import KnownSpelling
from ledger.journal.change import Change
from ledger.rating.order import round_name
from ledger.store.bulk import among, read_rows
from ledger.store.models import Entrant, Event, Game, Import
from ledger.tournament.teams.details import TeamDetails


def store_events(change: Change, pool_id: int, editions: list[Edition]) -> None:
    """Make the new events. A stored one gains only details that it lacks."""
    described = {each.event: _details(each.record) for each in editions if each.event}
    described = {event: values for event, values in described.items() if any(values.values())}
    if described:
        stored = change.rows(Event, among(Event.id, described))
        columns = {
            name: [
                described[event][name] if value is None else value
                for event, value in zip(stored["id"], stored[name], strict=True)
            ]
            for name in next(iter(described.values()))
        }
        change.update_columns(Event, stored["id"], columns)
    for edition in editions:
        if edition.event and (teams := edition.record.teams):
            (text,) = change.rows(Event, Event.id == edition.event)["team_details"]
            teams = TeamDetails.parse(text).updated(teams)
            change.update(Event, [edition.event], team_details=teams.text)
    new = [edition for edition in editions if edition.event is None]
    rows = [{"pool_id": pool_id, "name": e.record.name, **_details(e.record)} for e in new]
    for edition, event in zip(new, change.insert_rows(Event, rows), strict=True):
        edition.event = event


def _details(record: EventRecord) -> dict[str, Any]:
    return {
        "stated_start": record.start,
        "stated_end": record.end,
        "system": record.system,
        "rounds": record.rounds,
        "tiebreaks": record.tiebreaks,
        "scoring": record.scoring and str(record.scoring),
        "team_details": record.teams and record.teams.text,
    }


def store_entrants(
    change: Change,
    editions: list[Edition],
    games: GameColumns,
    spelled: Mapping[Person, KnownSpelling],
    *,
    has_news: bool,
) -> None:
    """A file with no news of games, and without some rounds or entrants, is an older export."""
    has_ratings = any(games.white_rating) or any(games.black_rating)
    wanted: dict[tuple[int | None, int], dict[str, Any]] = {}
    for edition in editions:
        entrants = edition.record.entrants or (_rated(edition, games) if has_ratings else [])
        for entrant in entrants:
            if entrant.person in spelled:
                player = spelled[entrant.person].player
                values = wanted.setdefault(
                    (edition.event, player),
                    {"start_no": entrant.start_no, "rating": None, "bonus": None},
                )
                values["rating"] = values["rating"] or entrant.rating
                values["bonus"] = str(entrant.bonus) if entrant.bonus else values["bonus"]
    if not wanted:
        return
    stored = change.rows(Entrant, among(Entrant.event_id, {event or 0 for event, _ in wanted}))
    keys = list(zip(stored["event_id"], stored["player_id"], strict=True))
    numbered = () if has_news else compress(keys, stored["start_no"])
    outdated = {event for event, player in numbered if (event, player) not in wanted}
    if not has_news:
        outdated |= _with_further_rounds(change, editions, games)
    for index, key in enumerate(keys):
        if (values := wanted.pop(key, {})) and key[0] not in outdated:
            # Late entries renumber a running event, but its first rating stands (C.07, article 10).
            stored["start_no"][index] = values["start_no"] or stored["start_no"][index]
            stored["rating"][index] = stored["rating"][index] or values["rating"]
            stored["bonus"][index] = values["bonus"] or stored["bonus"][index]
    details = {name: stored[name] for name in ("start_no", "rating", "bonus")}
    change.update_columns(Entrant, stored["id"], details)
    change.insert_rows(
        Entrant, [{"event_id": e, "player_id": p, **values} for (e, p), values in wanted.items()]
    )


def _with_further_rounds(change: Change, editions: list[Edition], games: GameColumns) -> set[int]:
    """The events to which other files have given rounds that this one lacks."""
    listed = [each for each in editions if each.record.entrants]
    held = {(each.event, games.round[row]) for each in listed for row in each.rows}
    query = (
        select(Game.event_id, Game.round)
        .join(Import)
        .where(among(Game.event_id, {each.event or 0 for each in listed}), ~Game.void)
        .where(Import.file_name.is_not(None), Game.round.is_not(None))
    )
    rounds = {(event, round_name(label)) for event, label in read_rows(change.connection, query)}
    return {event for event, _ in rounds - held}


def _rated(edition: Edition, games: GameColumns) -> list[EntrantRecord]:
    """The players of an event whose rows carry ratings, each with their first."""
    ratings: dict[Person | None, int | None] = {}
    for row in edition.rows:
        ratings[games.white[row]] = ratings.get(games.white[row]) or games.white_rating[row]
        ratings[games.black[row]] = ratings.get(games.black[row]) or games.black_rating[row]
    if not any(ratings.values()):
        return []
    return [EntrantRecord(person, None, rating) for person, rating in ratings.items() if person]
