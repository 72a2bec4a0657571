"""Pools and their rules."""

from datetime import date

from ledger.actions.players import set_openings
from ledger.core.errors import LedgerError
from ledger.core.names import name_key
from ledger.core.phrases import counted
from ledger.formats.values.people import checked_name
from ledger.intake.summary import note_nobody_rated
from ledger.journal.change import Change
from ledger.rating.model import Opening
from ledger.rating.periods import ONE_DAY, Calendar
from ledger.rating.rules import ESTABLISHED_GAMES, Rules
from ledger.rating.settings import settings_of
from ledger.rating.wording import rules_name
from ledger.store.lists import publications
from ledger.store.models import Club, Pool, RuleChange
from ledger.store.plain import to_json
from ledger.store.pools import PoolView, all_pools, find_pool, given_openings
from ledger.store.states import current_snapshots


def check_calendar(rules: Rules, calendar: Calendar) -> None:
    if rules.base == "fide" and calendar is not Calendar.MONTHLY:
        raise LedgerError(f"FIDE's rules need monthly periods, not {calendar} ones.")


def announce_ledger(change: Change, pool: PoolView) -> None:
    rules = rules_name(pool.timeline.latest)
    change.summary = f"Started under {rules}, with {pool.calendar} periods."


def add_pool(
    change: Change,
    name: str,
    rules: Rules,
    calendar: Calendar,
    opens_from: str | None,
    established: bool,
) -> None:
    check_calendar(rules, calendar)
    name = _free_name(change, name)
    if established and opens_from is None:
        raise LedgerError("--established needs another pool's ratings to open from.")
    origin = None if opens_from is None else find_pool(change.connection, opens_from)
    pool = change.insert(Pool, name=name, calendar=calendar)
    change.insert(RuleChange, pool_id=pool, settings=to_json(settings_of(rules)), starts=None)
    change.summary = f'Added the pool "{name}", under {rules_name(rules)}.'
    if origin:
        games = ESTABLISHED_GAMES if established else None
        given = given_openings(change.connection, origin)
        # The other rules' starting rating says nothing of somebody who has yet to move it.
        openings = {
            player: Opening(state.rating, games)
            if period or given[player].rating is not None
            else Opening()
            for player, (period, state) in current_snapshots(change.connection, origin).items()
            if state.rating is not None
        }
        set_openings(change, find_pool(change.connection, pool), openings)
        players = counted(sum(each.rating is not None for each in openings.values()), "player")
        change.details.append(
            f'It opens with the ratings that {players} now have in "{origin.name}".'
        )


def edit_pool(change: Change, pool: PoolView, name: str | None, calendar: Calendar | None) -> None:
    changed = []
    if name is not None and name != pool.name:
        change.update(Pool, [pool.id], name=_free_name(change, name, pool))
        changed.append(f'name to "{checked_name(name)}"')
    if calendar is not None and calendar is not pool.calendar:
        if publications(change.connection, pool):
            raise LedgerError("This pool has published lists, so its periods can no longer change.")
        for rules in pool.timeline.rules:
            check_calendar(rules, calendar)
        change.update(Pool, [pool.id], calendar=calendar)
        changed.append(f"periods to {calendar}")
    change.rewrites_past_if_ratings_move = True
    change.summary = (
        f'Edited the pool "{pool.name}": {", ".join(changed) or "nothing was different"}.'
    )


def set_rules(change: Change, pool: PoolView, rules: Rules, starts: date | None) -> None:
    """From `starts` on, or for all history, these rules replace whatever applied."""
    check_calendar(rules, pool.calendar)
    when = f"from {starts}" if starts else "for all history"
    timeline = pool.timeline
    if timeline.latest == rules and timeline.starts[-1] <= (starts or date.min):
        change.summary = f"Those are the rules {when} already."
        return
    replaced = [RuleChange.starts >= starts] if starts else []
    change.delete(RuleChange, change.ids(RuleChange, RuleChange.pool_id == pool.id, *replaced))
    # Rules that merely go on need no new start, which would cut a period in two.
    if starts is None or timeline.on(starts - ONE_DAY) != rules:
        settings = to_json(settings_of(rules))
        change.insert(RuleChange, pool_id=pool.id, starts=starts, settings=settings)
    change.rewrites_past = True
    change.summary = f'Set the rules of "{pool.name}" to {rules_name(rules)}, {when}.'
    if rules.start is None:
        change.after_rating.append(lambda: note_nobody_rated(change, pool))


def name_club(change: Change, name: str) -> None:
    change.update(Club, [1], name=checked_name(name) or None)
    change.summary = (
        "Changed the club's name." if change.edit_count else "That is its name already."
    )


def _free_name(change: Change, written: str, renamed: PoolView | None = None) -> str:
    name = checked_name(written)
    if not name:
        raise LedgerError("A pool needs a name, such as blitz.")
    for pool in all_pools(change.connection):
        if name_key(pool.name) == name_key(name) and pool != renamed:
            raise LedgerError(f'There is a pool "{pool.name}" already.')
    return name
