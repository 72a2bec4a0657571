"""Editing an event's details, and joining two events."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

from sqlalchemy import func, select

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import Scoring, System
from ledger.formats.values.people import checked_name
from ledger.journal.change import Change
from ledger.rating.units import checked_rating, shown
from ledger.requests.games import EditEvent, MergeEvents
from ledger.store.lookup import find_event, split_number
from ledger.store.models import Entrant, Event, Game
from ledger.store.pools import find_pool
from ledger.tournament.codes import parse_tiebreaks
from ledger.tournament.event import checked_edition
from ledger.tournament.notation import scoring_text
from ledger.tournament.teams.details import TeamDetails

_MOST_ROUNDS = 1000


def edit_event(change: Change, edit: EditEvent) -> None:
    event = _find(change, edit.event)
    if edit.has_nothing_to_change():
        raise LedgerError("journal.say_what")
    before = {name: values[0] for name, values in change.rows(Event, Event.id == event).items()}
    values: dict[str, Any] = {
        "stated_start": edit.start,
        "stated_end": edit.end,
        "system": edit.system and System(edit.system),
    }
    values = {name: value for name, value in values.items() if value is not None}
    if edit.name is not None:
        values["name"] = checked_name(edit.name)
        if not split_number(values["name"])[0]:
            raise LedgerError("events.needs_name")
    if edit.rounds is not None:
        if not 0 <= edit.rounds <= _MOST_ROUNDS:
            raise LedgerError("events.most_rounds", most=_MOST_ROUNDS)
        values["rounds"] = edit.rounds or None
    if edit.tiebreaks is not None:
        values["tiebreaks"] = _codes(edit.tiebreaks, teams=False)
    if edit.rating_limit is not None:
        values["rating_limit"] = (
            edit.rating_limit and shown(checked_rating(edit.rating_limit))
        ) or None
    if edit.on_list is not None:
        calendar = find_pool(change.connection, before["pool_id"]).calendar
        values["list_period"] = calendar.parse(edit.on_list) if edit.on_list else None
    if edit.edition is not None:
        values["edition"] = checked_edition(edit.edition or None)
    if edit.scoring is not None or edit.bye is not None:
        values["scoring"] = str(_scoring(before["scoring"], edit))
    teams, of_teams = _team_details(TeamDetails.parse(before["team_details"]), edit)
    after = before | values
    if (
        after["stated_start"]
        and after["stated_end"]
        and after["stated_end"] < after["stated_start"]
    ):
        raise LedgerError("events.ends_first", end=after["stated_end"])
    _refuse_games_outside(change, event, edit)
    change.update(Event, [event], **values, **({"team_details": teams.text} if of_teams else {}))
    change.rewrites_past_if_ratings_move = True
    changed = [_in_words(name, value) for name, value in values.items() if value != before[name]]
    if changed := changed + of_teams:
        change.summary = Message("events.edited", event=event, changes=changed)


def merge_events(change: Change, request: MergeEvents) -> None:
    """Where both state something, the kept event's word stands."""
    duplicate, kept = _find(change, request.duplicate), _find(change, request.kept)
    if duplicate == kept:
        raise LedgerError("events.one_already", kept=kept)
    gone, stays = (
        {name: values[0] for name, values in change.rows(Event, Event.id == event).items()}
        for event in (duplicate, kept)
    )
    if gone["pool_id"] != stays["pool_id"]:
        raise LedgerError("events.other_pools")
    games = change.ids(Game, Game.event_id == duplicate)
    change.update(Game, games, event_id=kept)
    entered = select(Entrant.player_id).where(Entrant.event_id == kept)
    is_theirs = Entrant.event_id == duplicate
    change.delete(Entrant, change.ids(Entrant, is_theirs, Entrant.player_id.in_(entered)))
    # Two lists both start at 1, so the newcomers are numbered afresh.
    numbers = {"start_no": None} if change.ids(Entrant, Entrant.event_id == kept) else {}
    change.update(Entrant, change.ids(Entrant, is_theirs), event_id=kept, **numbers)
    details = {name: gone[name] for name, value in stays.items() if value is None}
    for name, outermost in (("stated_start", min), ("stated_end", max)):
        details[name] = outermost(filter(None, (gone[name], stays[name])), default=None)
    change.update(Event, [kept], **details)
    change.delete(Event, [duplicate])
    change.rewrites_past_if_ratings_move = True
    change.summary = Message("events.merged", duplicate=duplicate, kept=kept, count=len(games))


def _in_words(name: str, value: Any) -> Message:
    text = scoring_text(Scoring.parse(value)) if name == "scoring" else value
    return Message(f"events.to_{name}", to=text or Message("events.default"))


def _find(change: Change, reference: str) -> int:
    """Unless a pool was named, an event is looked for in all of them."""
    return find_event(change.connection, reference, change.pool if change.pool_name else None)


def _refuse_games_outside(change: Change, event: int, edit: EditEvent) -> None:
    """An event spans all its games, so a date that shuts one out would have no effect."""
    days = select(func.min(Game.played_on), func.max(Game.played_on))
    first, last = change.connection.execute(days.where(Game.event_id == event, ~Game.void)).one()
    if edit.start and first and first < edit.start:
        raise LedgerError("events.game_before", first=first)
    if edit.end and last and last > edit.end:
        raise LedgerError("events.game_after", last=last)


def _scoring(stored: str | None, edit: EditEvent) -> Scoring:
    scoring = Scoring.parse(stored) if stored else Scoring()
    if edit.scoring is not None:
        scoring = _rescored(scoring, edit.scoring)
    return scoring if edit.bye is None else replace(scoring, pairing_bye=_points(edit.bye))


def _rescored(scoring: Scoring, text: str) -> Scoring:
    points = [_points(part) for part in text.replace("-", ",").split(",")]
    if len(points) != 3 or not points[0] > points[1] >= points[2]:
        raise LedgerError("events.bad_scoring")
    win, draw, loss = points
    # A bye that was worth a win, a draw or nothing stays so. Any other keeps its points.
    worth = {scoring.win: win, scoring.draw: draw, Fraction(0): Fraction(0)}
    bye = worth.get(scoring.pairing_bye, min(scoring.pairing_bye, win))
    return Scoring(win, draw, loss, bye, min(scoring.absence, loss))


def _codes(text: str, *, teams: bool) -> str | None:
    return ",".join(map(str, parse_tiebreaks(text, teams=teams))) or None


def _team_details(old: TeamDetails, edit: EditEvent) -> tuple[TeamDetails, list[Message]]:
    """As edited, and the changes in words."""
    new, changes = old, []
    if edit.match_scoring is not None:
        new = replace(new, scoring=_rescored(old.scoring, edit.match_scoring))
    if edit.team_tiebreaks is not None:
        new = replace(new, tiebreaks=_codes(edit.team_tiebreaks, teams=True))
    if new.scoring != old.scoring:
        changes.append(_in_words("match_scoring", scoring_text(new.scoring)))
    if new.tiebreaks != old.tiebreaks:
        changes.append(_in_words("team_tiebreaks", new.tiebreaks))
    return new, changes


def _points(text: str) -> Fraction:
    if not re.fullmatch(
        r"\d{1,3}(\.\d{1,2}|/[24])?|\.\d{1,2}", plain := text.strip().replace("½", ".5")
    ):
        raise LedgerError("events.bad_points", text=text)
    return Fraction(plain)
