"""Telling the organiser what an import added, what it skipped and who is new."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain

from sqlalchemy import func, select

from ledger.core.errors import BadRows, Problem
from ledger.core.messages import Mention, Message
from ledger.core.outcome import Outcome, Status
from ledger.journal.change import Change
from ledger.rating.wording import nobody_rated
from ledger.store.bulk import among, read_rows
from ledger.store.models import Event, Rating

_MOST_NAMED = 8
_REVISIONS = "completed", "corrected", "withdrawn", "restored"


@dataclass
class Tally:
    """What the files of one import have brought."""

    skip_bad_rows: bool = False
    left_out: list[Problem] = field(default_factory=list)
    outsiders: int = 0  # rows left out because they name somebody who is not a member
    ids: list[range] = field(default_factory=list)
    filled: list[int] = field(default_factory=list)  # stored games that were given a result
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    events: Counter[int | None] = field(default_factory=Counter)
    sides: list[tuple[list[int | None], list[int | None]]] = field(default_factory=list)
    new_players: list[int] = field(default_factory=list)
    reported: set[int] = field(default_factory=set)  # players whose rating a file gave
    future: list[tuple[str, date]] = field(default_factory=list)
    has_loose_matches: bool = False  # games between teams, in no event

    def leave_out(self, problems: list[Problem]) -> None:
        if problems and not self.skip_bad_rows:
            raise BadRows(problems)
        self.left_out += problems

    def opponents(self) -> Iterator[tuple[int | None, int | None]]:
        """The White and Black of each new game."""
        return chain.from_iterable(zip(white, black, strict=True) for white, black in self.sides)


def summarise_import(change: Change, names: list[str], tally: Tally) -> None:
    counts = change.counts
    kinds = Counter[Status]()
    for outcome, count in tally.outcomes.items():
        kinds[outcome.status] += count
    added = [Message(f"imports.count_{kind}", count=kinds[kind]) for kind in Status if kinds[kind]]
    parts = [Message("imports.added", games=added or [Message("nouns.game", count=0)])]
    parts += [
        Message(f"imports.games_{name}", count=counts[name]) for name in _REVISIONS if counts[name]
    ]
    change.summary = Message("imports.summary", files=names, parts=parts)
    if counts["skipped"]:
        change.details.insert(0, Message("imports.skipped", count=counts["skipped"]))
    if tally.outsiders:
        change.details.append(Message("imports.outsiders", count=tally.outsiders))
    if tally.left_out:
        change.details.append(Message("imports.left_out", count=len(tally.left_out)))
        change.notes += [problem.located for problem in tally.left_out]
    add_details(change, tally)


def add_details(change: Change, tally: Tally) -> None:
    """What is worth saying of new games, whether imported or typed."""
    for name in ("skipped", *_REVISIONS):
        change.counts.setdefault(name, 0)
    change.counts.update(
        added=tally.outcomes.total(),
        new_players=len(tally.new_players),
        left_out=len(tally.left_out),
    )
    note_new_players(change, tally.new_players)
    if events := {event: count for event, count in tally.events.items() if event}:
        query = select(Event.id, Event.name).where(among(Event.id, events)).order_by(Event.id)
        labels = [
            Message("imports.event", name=name, event=n, count=events[n])
            for n, name in read_rows(change.connection, query)
        ]
        change.details.append(Message("imports.events", events=labels))
    if tally.has_loose_matches:
        change.notes.append(Message("teams.no_event"))
    if tally.future:
        places, days = zip(*tally.future, strict=True)
        note = Message("imports.future", count=len(places), day=max(days), places=list(places))
        change.notes.append(note)
    if tally.reported:
        change.after_rating.append(
            lambda: note_rated_newcomers(change, tally.reported.intersection(tally.new_players))
        )
    if change.pool.current_rules.start is None and tally.outcomes:
        change.after_rating.append(lambda: note_nobody_rated(change))


def note_new_players(change: Change, players: Sequence[int]) -> None:
    if len(players) > _MOST_NAMED:
        change.details.append(Message("imports.many_new", count=len(players)))
    elif players:
        names = [Mention(player) for player in players]
        change.details.append(Message("imports.new_players", count=len(players), names=names))


def note_rated_newcomers(change: Change, players: Iterable[int]) -> None:
    """A strong player who joins on a newcomer's K is usually an oversight."""
    rules = change.pool.current_rules
    step = next((step for step in rules.k if step.games_under), None)
    if step is None or step.games_under is None:
        return
    brought = Rating.games - Rating.wins - Rating.draws - Rating.losses
    count = change.connection.scalar(
        select(func.count())
        .where(Rating.pool_id == change.pool.id, among(Rating.player_id, set(players)))
        .where(brought == 0)
    )
    if count:
        values = {"count": count, "k": step.k, "games": step.games_under}
        change.details.append(Message("imports.rated_newcomers", **values))


def note_nobody_rated(change: Change) -> None:
    rated = select(Rating.player_id).where(
        Rating.pool_id == change.pool.id, Rating.rating.is_not(None)
    )
    if change.connection.scalar(rated.limit(1)) is None:
        change.notes.append(nobody_rated())
