"""How a `Ledger` runs an action, and the actions on the ledger as a whole."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ledger.api.base import Day, FilePath, LedgerBase, as_choice, as_day
from ledger.core.errors import LedgerError
from ledger.core.names import tidy
from ledger.core.receipt import Receipt, Terms
from ledger.rating.periods import Calendar
from ledger.store.pools import PoolView, find_pool

if TYPE_CHECKING:
    from ledger.journal.change import Change
    from ledger.journal.perform import NewLedger


def _check_keywords(terms: Terms) -> None:
    if unknown := terms.keys() - Terms.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")


class Writer(LedgerBase):
    def _perform(
        self,
        action: str,
        work: Callable[["Change", PoolView], None],
        terms: Terms,
        new_ledger: "NewLedger | bool" = False,
    ) -> Receipt:
        """With `new_ledger`, a missing ledger is created, its first pool being the one named."""
        from ledger.journal.perform import NewLedger, perform

        _check_keywords(terms)
        if new_ledger is True:
            new_ledger = NewLedger(pool=tidy(self.pool or "") or "standard")

        def in_pool(change: "Change") -> None:
            work(change, find_pool(change.connection, self.pool))
            # A preview has no entry to show whether there is anything to agree to.
            change.counts["edits"] = change.edit_count + change.always_kept

        return perform(self.database, action, in_pool, terms, self._progress, new_ledger or None)


class Upkeep(Writer):
    def init(
        self,
        *,
        name: str | None = None,
        rules: FilePath = "elo",
        period: str = "monthly",
        **terms: Unpack[Terms],
    ) -> Receipt:
        """Create the ledger. `period` is weekly, monthly, quarterly or yearly."""
        from ledger.actions import pools
        from ledger.formats.rules_file import load_rules
        from ledger.formats.values.people import checked_name
        from ledger.journal.perform import NewLedger

        club, pool = checked_name(name or "") or None, checked_name(self.pool or "") or "standard"
        new_ledger = NewLedger(club, pool, load_rules(rules), as_choice(Calendar, period))
        pools.check_calendar(new_ledger.rules, new_ledger.calendar)

        def work(change: "Change", pool: PoolView) -> None:
            if change.entry_id > 1:
                raise LedgerError(f"There is a ledger at {self.database.name} already.")
            pools.announce_ledger(change, pool)

        return self.in_pool(None)._perform("init", work, terms, new_ledger)

    def rename(self, name: str, **terms: Unpack[Terms]) -> Receipt:
        """Change the club's name, which heads its lists."""
        from ledger.actions.pools import name_club

        return self._perform("rename", lambda change, _: name_club(change, name), terms)

    def edit_settings(
        self, *, encoding: str | None = None, day_first: bool | None = None, **terms: Unpack[Terms]
    ) -> Receipt:
        """Change what holds for the whole club. What is None stays as it is."""
        from ledger.actions.settings import edit_settings

        return self._perform(
            "settings", lambda change, _: edit_settings(change, encoding, day_first), terms, True
        )

    def publish(self, period: str, **terms: Unpack[Terms]) -> Receipt:
        """Freeze a period's list. Publishing it again makes a numbered revision."""
        from ledger.actions.publishing import publish

        return self._perform(
            "period publish", lambda change, pool: publish(change, pool, period), terms
        )

    def set_rules(
        self, rules: FilePath, *, start: Day | None = None, **terms: Unpack[Terms]
    ) -> Receipt:
        """Rate by other rules, for all history or from `start`."""
        from ledger.actions.pools import set_rules
        from ledger.formats.rules_file import load_rules

        chosen, day = load_rules(rules), as_day(start)
        return self._perform(
            "rules set", lambda change, pool: set_rules(change, pool, chosen, day), terms
        )

    def add_pool(
        self,
        name: str,
        *,
        rules: FilePath = "elo",
        period: str = "monthly",
        open_from: str | None = None,
        established: bool = False,
        **terms: Unpack[Terms],
    ) -> Receipt:
        """A separate rating of the same players, optionally opening with another pool's."""
        from ledger.actions.pools import add_pool
        from ledger.formats.rules_file import load_rules

        details = name, load_rules(rules), as_choice(Calendar, period), open_from, established
        return self.in_pool(None)._perform(
            "pool add", lambda change, _: add_pool(change, *details), terms
        )

    def edit_pool(
        self, *, name: str | None = None, period: str | None = None, **terms: Unpack[Terms]
    ) -> Receipt:
        from ledger.actions.pools import edit_pool

        calendar = as_choice(Calendar, period) if period else None
        return self._perform(
            "pool edit", lambda change, pool: edit_pool(change, pool, name, calendar), terms
        )

    def undo(self, entry: int | None = None, **terms: Unpack[Terms]) -> Receipt:
        """Reverse an entry; by default the latest that is neither an undo nor undone."""
        from ledger.journal.undo import undo

        return self._perform("undo", lambda change, _: undo(change, entry), terms)

    def repair(self, **terms: Unpack[Terms]) -> Receipt:
        """If `verify` finds anything, rebuild every derived row from the facts."""
        from ledger.actions.repair import repair

        return self._perform("verify --repair", lambda change, _: repair(change), terms)

    def backup(self, file: FilePath, *, overwrite: bool = False, dry_run: bool = False) -> Receipt:
        """Copy the ledger to one file, safely even while it is in use."""
        from ledger.actions.handover.backups import back_up

        return back_up(
            self.database, Path(file), self._progress, overwrite=overwrite, dry_run=dry_run
        )

    def go_back(self, file: FilePath | tuple[str, bytes], **terms: Unpack[Terms]) -> Receipt:
        """Replace the ledger with a backup, given as a path or as `(name, bytes)`.

        It always needs consent, and the ledger as it was is kept in a file.
        """
        from ledger.actions.handover.going_back import go_back

        _check_keywords(terms)
        backup = file if isinstance(file, tuple) else Path(file)
        return go_back(self.database, backup, terms, self._progress)

    def export(self, folder: FilePath, *, dry_run: bool = False) -> Receipt:
        """Write all facts, the journal and the published lists as plain files."""
        from ledger.actions.handover.exports import export

        return export(self.database, Path(folder), dry_run=dry_run)

    def restore(self, folder: FilePath, *, dry_run: bool = False) -> Receipt:
        """Create this ledger from an export's folder or zip, of this version or an earlier one."""
        from ledger.actions.handover.restoring import restore

        return restore(self.database, Path(folder), self._progress, dry_run=dry_run)
