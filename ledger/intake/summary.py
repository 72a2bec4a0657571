"""Telling the organiser what an import added, what it skipped and who is new."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from sqlalchemy import func, select

from ledger.core.errors import BadRows, Problem
from ledger.core.outcome import Outcome, Status
from ledger.core.phrases import counted, mention, some_of
from ledger.journal.change import Change
from ledger.rating.wording import NOBODY_RATED
from ledger.store.bulk import among, read_rows
from ledger.store.models import Event, Rating
from ledger.store.pools import PoolView

_NOUNS = {
    Status.PLAYED: "rated game",
    Status.UNRATED: "unrated game",
    Status.FORFEIT: "forfeit",
    Status.BYE: "bye",
    Status.PENDING: "pending game",
}
_VERBS = {
    "completed": "filled in",
    "corrected": "corrected",
    "withdrawn": "withdrew",
    "restored": "brought back",
}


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
    future: list[str] = field(default_factory=list)

    def leave_out(self, problems: list[Problem]) -> None:
        if problems and not self.skip_bad_rows:
            raise BadRows(problems)
        self.left_out += problems

    def opponents(self) -> Iterator[tuple[int | None, int | None]]:
        """The two sides of each new game."""
        return chain.from_iterable(zip(*sides, strict=True) for sides in self.sides)


def summarise_import(change: Change, pool: PoolView, names: Sequence[str], tally: Tally) -> None:
    counts = change.counts
    kinds = Counter[Status]()
    for outcome, count in tally.outcomes.items():
        kinds[outcome.status] += count
    added = [counted(kinds[status], noun) for status, noun in _NOUNS.items() if kinds[status]]
    parts = [f"added {', '.join(added) or '0 games'}"]
    for name, verb in _VERBS.items():
        if counts[name]:
            parts.append(f"{verb} {counted(counts[name], 'game')}")
    change.summary = f"Imported {some_of(names, 5)}: {'; '.join(parts)}."
    if counts["skipped"]:
        skipped = counted(counts["skipped"], "row")
        change.details.insert(0, f"Skipped {skipped} already in the ledger.")
    if tally.outsiders:
        change.details.append(f"Left out {counted(tally.outsiders, 'game')} with non-members.")
    if tally.left_out:
        change.details.append(f"Left out {counted(len(tally.left_out), 'bad row')}.")
        change.notes += map(str, tally.left_out)
    add_details(change, pool, tally)


def add_details(change: Change, pool: PoolView, tally: Tally) -> None:
    """What is worth saying of new games, whether imported or typed."""
    for name in ("skipped", *_VERBS):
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
            f"{name} (#{n}, {counted(events[n], 'game')})"
            for n, name in read_rows(change.connection, query)
        ]
        change.details.append(f"Events: {some_of(labels, 10, '; ')}.")
    if tally.future:
        change.notes.append(
            f"{counted(len(tally.future), 'result')} dated in the future: "
            f"{some_of(tally.future, 5)}."
        )
    if tally.reported:
        change.after_rating.append(
            lambda: note_rated_newcomers(
                change, pool, tally.reported.intersection(tally.new_players)
            )
        )
    if pool.timeline.latest.start is None and tally.outcomes:
        change.after_rating.append(lambda: note_nobody_rated(change, pool))


def note_new_players(change: Change, players: Sequence[int]) -> None:
    if players:
        names = some_of([mention(player) for player in players], 40, "; ")
        change.details.append(f"{counted(len(players), 'new player')}: {names}.")


def note_rated_newcomers(change: Change, pool: PoolView, players: Iterable[int]) -> None:
    """A strong player who joins on a newcomer's K is usually an oversight."""
    rules = pool.timeline.latest
    step = next((step for step in rules.k if step.games_under), None)
    if step is None or step.games_under is None:
        return
    brought = Rating.games - Rating.wins - Rating.draws - Rating.losses
    count = change.connection.scalar(
        select(func.count())
        .where(Rating.pool_id == pool.id, among(Rating.player_id, set(players)))
        .where(brought == 0)
    )
    if count:
        change.details.append(
            f"{counted(count, 'newcomer')} with a rating {'starts' if count == 1 else 'start'} on "
            f"K {step.k:g}, having brought no games. To change that, `ledger undo` and import "
            f"with --established, or use `ledger player edit NAME --games {step.games_under}`."
        )


def note_nobody_rated(change: Change, pool: PoolView) -> None:
    rated = select(Rating.player_id).where(Rating.pool_id == pool.id, Rating.rating.is_not(None))
    if change.connection.scalar(rated.limit(1)) is None:
        change.notes.append(NOBODY_RATED)
