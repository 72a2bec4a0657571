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
        firsts: dict[str, Person] = {}

        def usual(name: str) -> Person | None:
            """None for nobody, and for a further spelling, which may name somebody twice."""
            if isinstance(who := side(name), Person):
                return who if firsts.setdefault(plain_form(who.name), who) is who else None
            return None

        # Not a method: collection is paused, and the cycle would keep the whole file in memory.
        self._usual = Memo(usual)

    def read(self, lineup: Sequence[Names]) -> tuple[NamedSides, bool]:
        """The people on each side, and whether somebody who is not named played too.

        Raises LedgerError, without a place, if they cannot have played so.
        """
        usual = self._usual.__getitem__
        sides = tuple([tuple(map(usual, side)) for side in lineup])
        people = sum(sides, ())
        distinct = set(people)
        if len(distinct) == len(people) and None not in distinct:
            return sides, False  # type: ignore[return-value]
        has_guest = any(
            not isinstance(self._side[name], Person) for side in lineup for name in side
        )
        return self._read_unusual(lineup), has_guest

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
