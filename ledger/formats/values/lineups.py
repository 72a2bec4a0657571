"""The people on the sides of a game that has more than two players."""

from collections.abc import Callable, Sequence

from ledger.core.errors import LedgerError
from ledger.core.memo import Memo
from ledger.core.names import plain_form
from ledger.formats.records import Person
from ledger.formats.values.cells import excerpt
from ledger.formats.values.people import NoPerson, Side
from ledger.formats.values.sides import Names

NamedSides = tuple[tuple[Person, ...], ...]


class SideReader:
    """`side` says who or what a name is, as `People.side` does."""

    def __init__(self, side: Callable[[str], Side]) -> None:
        self._side = Memo(side)
        # None stands for every name that is nobody's.
        self._plainly = Memo[str, str | None](
            lambda name: plain_form(who.name) if isinstance(who := side(name), Person) else None
        )

    def read(self, lineup: Sequence[Names]) -> tuple[NamedSides, bool]:
        """The people on each side, and whether somebody who is not named played too.

        Raises LedgerError, without a place, if they cannot have played so.
        """
        names: Names = sum(lineup, ())
        distinct = set(map(self._plainly.__getitem__, names))
        if len(distinct) == len(names) and None not in distinct:
            person = self._side.__getitem__
            return tuple([tuple(map(person, side)) for side in lineup]), False  # type: ignore[arg-type]
        return self._read_unusual(lineup), None in distinct

    def _read_unusual(self, lineup: Sequence[Names]) -> NamedSides:
        sides: list[dict[str | None, Person]] = []
        repeated = []
        for names in lineup:
            people = [who for name in names if isinstance(who := self._side[name], Person)]
            if people and any(self._side[name] is NoPerson.BLANK for name in names):
                raise LedgerError("cells.empty_side", text=excerpt(" + ".join(names)))
            if not people and len(lineup) > 2:
                raise LedgerError("cells.nobody_on_side")
            sides.append({plain_form(person.name): person for person in people[::-1]})
            if len(sides[-1]) < len(people):
                forms = [plain_form(person.name) for person in people]
                repeated.append(sides[-1][max(forms, key=forms.count)])
        seen: set[str | None] = set()
        for side in sides:
            if twice := [person for form, person in side.items() if form in seen]:
                raise LedgerError("cells.self_play", name=excerpt(twice[0].name))
            seen |= side.keys()
        # In a log with columns for attack and defence, singles have each player in both.
        if repeated and not (len(repeated) == len(sides) == len(seen)):
            raise LedgerError("cells.twice_on_side", name=excerpt(repeated[0].name))
        return tuple(tuple(side.values())[::-1] for side in sides)
