"""What a page is, where it lives, and who is looking at it.

All of a pool's pages lie side by side, under the same names on a server and in a folder. So every
link is relative, and no name that anybody typed is ever part of a path.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from ledger.api.viewer import Viewer
from ledger.core.errors import LedgerError
from ledger.output.table import Table
from ledger.store.pools import PoolView
from ledger.web.forms.inputs import BORN_SINCE, GROUP, Form, Input

# A server sends up to this many rows as one page, where they can be sorted and printed together,
# and more if asked to. A site's tables are always whole.
LONGEST_WHOLE = 2000
_PAGE_ROWS = 50
_ADDRESS = re.compile(r"([a-z]+)(?:-([0-9][0-9WQ-]{0,12}))?(?:\.p([1-9][0-9]{0,5}))?\.html")


class NoPage(LedgerError):
    def __init__(self) -> None:
        super().__init__("site.no_page")


class Address(NamedTuple):
    """`player-12.p2.html` is the second page of player 12."""

    kind: str
    subject: str = ""
    number: int = 1

    def __str__(self) -> str:
        subject = f"-{self.subject}" if self.subject else ""
        return f"{self.kind}{subject}{f'.p{self.number}' if self.number > 1 else ''}.html"

    @classmethod
    def parse(cls, name: str) -> Self:
        if not (found := _ADDRESS.fullmatch(name)):
            raise NoPage
        return cls(found[1], found[2] or "", int(found[3] or 1))

    @property
    def id(self) -> int:
        if not self.subject.isdigit():
            raise NoPage
        return int(self.subject)


@dataclass
class Page:
    """Whatever comes from the ledger goes in `tables`, where it is screened for the public."""

    template: str
    title: str
    tables: dict[str, Table] = field(default_factory=dict)
    context: dict[str, Any] = field(default_factory=dict)
    count: int = 1  # of the pages that it is spread over
    further: list[Address] = field(default_factory=list)  # pages reached only from this one


@dataclass(frozen=True)
class PageRequest:
    viewer: Viewer
    address: Address
    is_served: bool = False
    is_organiser: bool = False
    is_download: bool = False  # tables are wanted whole
    query: Mapping[str, str] = field(default_factory=dict)
    refusal: str = ""  # why the query's choices cannot be followed

    @property
    def size(self) -> int:
        return _PAGE_ROWS

    @property
    def offset(self) -> int:
        return (self.address.number - 1) * self.size

    def filters(self, *inputs: Input) -> tuple[Form | None, dict[str, Any]]:
        """A served page's choices. Asking by year of birth or group would give those away."""
        if not self.is_served or not inputs:
            return None, {}
        allowed = [each for each in inputs if self.is_organiser or each not in (BORN_SINCE, GROUP)]
        typed = {each.name: self.query.get(each.name, "") for each in allowed}
        form = Form(allowed, typed, refusal=self.refusal)
        values = form.read(self.viewer.player_id)
        return form, {name: value for name, value in values.items() if value and not self.refusal}

    @property
    def is_whole(self) -> bool:
        """Whether a table of any length goes on one page."""
        return self.is_download or not self.is_served or bool(self.query.get("whole"))

    def pages_for(self, rows: int) -> int:
        return max(1, -(-rows // self.size))

    def fits(self, rows: int) -> bool:
        return self.is_whole or rows <= LONGEST_WHOLE

    def paged(self, table: Table, rows_as_one: int = 1) -> tuple[Table, int]:
        """This page's part of a table, and the number of pages."""
        if self.fits(len(table) // rows_as_one):
            return (table if self.address.number == 1 else replace(table, rows=[])), 1
        rows = table.rows[self.offset : self.offset + self.size]
        return replace(table, rows=rows), self.pages_for(len(table))


def folder_of(pool: PoolView, pools: list[PoolView]) -> str:
    return "" if pool.id == pools[0].id else f"pool-{pool.id}/"
