"""From a request to its handler."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from ledger.core.names import tidy
from ledger.core.receipt import Receipt
from ledger.derived.stale import Progress
from ledger.journal.change import Change
from ledger.journal.perform import NewLedger, perform
from ledger.requests.base import Request
from ledger.store.database import Database
from ledger.store.pools import find_pool


@dataclass(frozen=True)
class Context:
    """Where a request is carried out, and for whom."""

    database: Database
    pool: str | None
    actor: str | None
    progress: Progress

    def run(self, request: Request) -> Receipt:
        module, _, name = request.handler.partition(":")
        handler = getattr(import_module(f"ledger.actions.{module}"), name)
        if request.runs_itself:
            receipt: Receipt = handler(self, request)
            return receipt
        new_ledger = NewLedger(pool=tidy(self.pool or "") or "standard")
        return self.perform(
            request,
            lambda change: handler(change, request),
            new_ledger if request.creates_ledger else None,
        )

    def perform(
        self, request: Request, work: Callable[[Change], None], new_ledger: NewLedger | None = None
    ) -> Receipt:
        """Do `work` as one journal entry. With `new_ledger`, a missing ledger is created."""

        def in_pool(change: Change) -> None:
            change.pool_name = self.pool
            if self.pool and request.command != "init":
                find_pool(change.connection, self.pool)  # a mistyped name stops any action
            work(change)

        options = request.options | {"actor": self.actor}
        return perform(self.database, request.command, in_pool, options, self.progress, new_ledger)
