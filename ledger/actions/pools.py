"""Pools and their rules."""

from datetime import date

from ledger.actions.players import set_openings
from ledger.actions.running import Context
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import name_key
from ledger.core.receipt import Receipt
from ledger.formats.rules_file import load_rules
from ledger.formats.values.people import checked_name
from ledger.intake.summary import note_nobody_rated
from ledger.journal.change import Change
from ledger.journal.perform import NewLedger
from ledger.rating.model import Opening
from ledger.rating.periods import ONE_DAY, Calendar
from ledger.rating.rules import ESTABLISHED_GAMES, Rules
from ledger.rating.settings import rules_from, settings_of
from ledger.rating.wording import rule_changes, rules_name
from ledger.requests.club import AddPool, EditPool, Init, RemoveRules, SetRules
from ledger.store.lists import publications
from ledger.store.models import Pool, RuleChange
from ledger.store.plain import to_json
from ledger.store.pools import PoolView, all_pools, find_pool, given_openings
from ledger.store.states import current_snapshots


def check_calendar(rules: Rules, calendar: Calendar) -> None:
    if rules.base == "fide" and calendar is not Calendar.MONTHLY:
        raise LedgerError("pools.fide_monthly")


def init(context: Context, request: Init) -> Receipt:
    club, pool = checked_name(request.name or "") or None, checked_name(context.pool or "")
    new = NewLedger(club, pool or "standard", load_rules(request.rules), Calendar(request.period))
    check_calendar(new.rules, new.calendar)

    def work(change: Change) -> None:
        if change.entry_id > 1:
            raise LedgerError("pools.ledger_exists", ledger=context.database.name)
        period = Message(f"pools.period_{new.calendar}")
        change.summary = Message("pools.started", rules=rules_name(new.rules), period=period)

    return context.perform(request, work, new)


def add_pool(change: Change, request: AddPool) -> None:
    rules, calendar = load_rules(request.rules), Calendar(request.period)
    check_calendar(rules, calendar)
    name = _free_name(change, request.name)
    if request.established and request.open_from is None:
        raise LedgerError("pools.established_from")
    origin = None if request.open_from is None else find_pool(change.connection, request.open_from)
    pool = change.insert(Pool, name=name, calendar=calendar)
    change.insert(RuleChange, pool_id=pool, settings=to_json(settings_of(rules)), starts=None)
    change.summary = Message("pools.added", name=name, rules=rules_name(rules))
    if origin:
        enough = 0 if request.established else origin.current_rules.provisional_under
        games = max(ESTABLISHED_GAMES, rules.provisional_under)
        given = given_openings(change.connection, origin)
        # The other rules' starting rating says nothing of somebody who has yet to move it.
        openings = {
            player: Opening(state.rating, games if state.games >= enough else None)
            if period or given[player].rating is not None
            else Opening()
            for player, (period, state) in current_snapshots(change.connection, origin).items()
            if state.rating is not None
        }
        set_openings(change, find_pool(change.connection, pool), openings)
        count = sum(each.rating is not None for each in openings.values())
        change.details.append(Message("pools.opens_with", count=count, name=origin.name))


def edit_pool(change: Change, request: EditPool) -> None:
    pool, name, changed = change.pool, request.name, []
    calendar = Calendar(request.period) if request.period else None
    if name is not None and name != pool.name:
        change.update(Pool, [pool.id], name=_free_name(change, name, pool))
        changed.append(Message("pools.to_name", name=checked_name(name)))
    if calendar is not None and calendar is not pool.calendar:
        if publications(change.connection, pool):
            raise LedgerError("pools.periods_fixed")
        for rules in pool.timeline.rules:
            check_calendar(rules, calendar)
        change.update(Pool, [pool.id], calendar=calendar)
        changed.append(Message("pools.to_period", period=Message(f"pools.period_{calendar}")))
    change.rewrites_past_if_ratings_move = True
    if changed:
        change.summary = Message("pools.edited", pool=pool.name, changes=changed)


def set_rules(change: Change, request: SetRules) -> None:
    """From their start until the next change, or for all history."""
    pool, rules, starts = change.pool, load_rules(request.rules), request.start
    given = {"k": request.k, "start": request.start_rating}
    rules = rules_from(settings_of(rules) | {key: n for key, n in given.items() if n is not None})
    check_calendar(rules, pool.calendar)
    when = Message("pools.from_day", starts=starts) if starts else Message("pools.always")
    timeline = pool.timeline
    later = [day for day in timeline.starts if day > (starts or date.min)]
    replaced = timeline.on(starts or date.today())
    if replaced == rules and (starts or not later):
        change.summary = Message("pools.same_rules", when=when)
        return
    same_day = [RuleChange.starts == starts] if starts else []
    change.delete(RuleChange, change.ids(RuleChange, RuleChange.pool_id == pool.id, *same_day))
    # Rules that merely go on need no new start, which would cut a period in two.
    if starts is None or timeline.on(starts - ONE_DAY) != rules:
        settings = to_json(settings_of(rules))
        change.insert(RuleChange, pool_id=pool.id, starts=starts, settings=settings)
    change.rewrites_past = True
    changes = rule_changes(replaced, rules)
    change.summary = Message("pools.rules_set", pool=pool.name, changes=changes, when=when)
    if later:
        change.details.append(
            Message("pools.later_stay" if starts else "pools.later_go", days=later)
        )
    if rules.start is None:
        change.after_rating.append(lambda: note_nobody_rated(change))


def remove_rules(change: Change, request: RemoveRules) -> None:
    pool, day = change.pool, request.start
    if not (
        rows := change.ids(RuleChange, RuleChange.pool_id == pool.id, RuleChange.starts == day)
    ):
        raise LedgerError("pools.no_change_then", day=day)
    change.delete(RuleChange, rows)
    change.rewrites_past = True
    changes = rule_changes(pool.timeline.on(day), pool.timeline.on(day - ONE_DAY))
    change.summary = Message("pools.rules_removed", pool=pool.name, day=day, changes=changes)


def _free_name(change: Change, written: str, renamed: PoolView | None = None) -> str:
    name = checked_name(written)
    if not name:
        raise LedgerError("pools.needs_name")
    for pool in all_pools(change.connection):
        if name_key(pool.name) == name_key(name) and pool != renamed:
            raise LedgerError("pools.exists", name=pool.name)
    return name
