"""Editing an event's details, and joining two events."""

import re
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import Any

from sqlalchemy import func, select

from ledger.core.errors import LedgerError
from ledger.core.outcome import Scoring, System
from ledger.core.phrases import counted
from ledger.formats.values.people import checked_name
from ledger.journal.change import Change
from ledger.store.lookup import split_number
from ledger.store.models import Entrant, Event, Game
from ledger.tournament.codes import parse_tiebreaks
from ledger.tournament.event import checked_edition
from ledger.tournament.notation import scoring_text

_MOST_ROUNDS = 1000
_WORDS = {"stated_start": "start", "stated_end": "end", "tiebreaks": "tie-breaks"}


@dataclass(frozen=True)
class EventEdit:
    """What is None stays as it is. Empty tie-breaks, or edition 0, go back to the default."""

    name: str | None = None
    start: date | None = None
    end: date | None = None
    system: System | None = None
    rounds: int | None = None
    tiebreaks: str | None = None
    edition: int | None = None
    scoring: str | None = None  # a win, a draw and a loss: "3,1,0"
    bye: str | None = None  # the points for a pairing bye


def edit_event(change: Change, event: int, edit: EventEdit) -> None:
    if edit == EventEdit():
        raise LedgerError("Say what to change; `ledger event edit --help` lists what can be.")
    before = {name: values[0] for name, values in change.rows(Event, Event.id == event).items()}
    values: dict[str, Any] = {
        "stated_start": edit.start,
        "stated_end": edit.end,
        "system": edit.system,
    }
    values = {name: value for name, value in values.items() if value is not None}
    if edit.name is not None:
        values["name"] = checked_name(edit.name)
        if not split_number(values["name"])[0]:
            raise LedgerError("An event needs a name, and # with a number stands for an ID.")
    if edit.rounds is not None:
        if not 0 <= edit.rounds <= _MOST_ROUNDS:
            raise LedgerError(f"An event can have up to {_MOST_ROUNDS:,} rounds.")
        values["rounds"] = edit.rounds or None
    if edit.tiebreaks is not None:
        codes = parse_tiebreaks(edit.tiebreaks) if edit.tiebreaks.strip() else ()
        values["tiebreaks"] = ",".join(map(str, codes)) or None
    if edit.edition is not None:
        values["edition"] = checked_edition(edit.edition or None)
    if edit.scoring is not None or edit.bye is not None:
        values["scoring"] = str(_scoring(before["scoring"], edit))
    after = before | values
    if (
        after["stated_start"]
        and after["stated_end"]
        and after["stated_end"] < after["stated_start"]
    ):
        raise LedgerError(f"The event would end on {after['stated_end']}, before it starts.")
    _refuse_games_outside(change, event, edit)
    change.update(Event, [event], **values)
    change.rewrites_past_if_ratings_move = True
    changed = [_in_words(name, value) for name, value in values.items() if value != before[name]]
    change.summary = f"Edited event #{event}: {', '.join(changed) or 'nothing was different'}."


def merge_events(change: Change, duplicate: int, kept: int) -> None:
    """Where both state something, the kept event's word stands."""
    if duplicate == kept:
        raise LedgerError(f"These are one event already, #{kept}.")
    gone, stays = (
        {name: values[0] for name, values in change.rows(Event, Event.id == event).items()}
        for event in (duplicate, kept)
    )
    if gone["pool_id"] != stays["pool_id"]:
        raise LedgerError("These events are in different pools, so they cannot be one.")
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
    change.summary = (
        f"Merged event #{duplicate} into #{kept}, moving {counted(len(games), 'game')}."
    )


def _in_words(name: str, value: Any) -> str:
    text = scoring_text(Scoring.parse(value)) if name == "scoring" else value or "the default"
    return f"{_WORDS.get(name, name)} to {text}"


def _refuse_games_outside(change: Change, event: int, edit: EventEdit) -> None:
    """An event spans all its games, so a date that shuts one out would have no effect."""
    days = select(func.min(Game.played_on), func.max(Game.played_on))
    first, last = change.connection.execute(days.where(Game.event_id == event, ~Game.void)).one()
    remedy = "Correct its date first, with `ledger game edit`."
    if edit.start and first and first < edit.start:
        raise LedgerError(f"The event has a game on {first}, before that start. {remedy}")
    if edit.end and last and last > edit.end:
        raise LedgerError(f"The event has a game on {last}, after that end. {remedy}")


def _scoring(stored: str | None, edit: EventEdit) -> Scoring:
    scoring = Scoring.parse(stored) if stored else Scoring()
    if edit.scoring is not None:
        points = [_points(part) for part in edit.scoring.replace("-", ",").split(",")]
        if len(points) != 3 or not points[0] > points[1] >= points[2]:
            raise LedgerError(
                "Give the points for a win, a draw and a loss, as in --scoring 3,1,0."
            )
        win, draw, loss = points
        # A bye that was worth a win, a draw or nothing stays so. Any other keeps its points.
        worth = {scoring.win: win, scoring.draw: draw, Fraction(0): Fraction(0)}
        bye = worth.get(scoring.pairing_bye, min(scoring.pairing_bye, win))
        scoring = Scoring(win, draw, loss, bye, min(scoring.absence, loss))
    return scoring if edit.bye is None else replace(scoring, pairing_bye=_points(edit.bye))


def _points(text: str) -> Fraction:
    if not re.fullmatch(
        r"\d{1,3}(\.\d{1,2}|/[24])?|\.\d{1,2}", plain := text.strip().replace("½", ".5")
    ):
        raise LedgerError(f'"{text}" is not a number of points, such as 1 or 0.5.')
    return Fraction(plain)
