"""What the roles in a `--columns` stand for. Any heading that a header may have will do."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.formats.columns.headers import heading_key
from ledger.formats.columns.keys import Holds, Key, Part, Role, Shape, Sides, key_of, part_of
from ledger.formats.columns.shapes import read_header
from ledger.formats.columns.side_headings import any_side
from ledger.formats.values.cells import excerpt

# These mean the same whatever else is named.
_FIXED: dict[str, Key] = {
    "team1": Role.WHITE_TEAM,
    "team2": Role.BLACK_TEAM,
    "colour1": Role.WHITE_COLOUR,
    "colour2": Role.BLACK_COLOUR,
    "partner1": key_of(Holds.NAME, 0, 1),
    "partner2": key_of(Holds.NAME, 1, 1),
}
_OF_ONE_COLUMN: dict[str, Key] = {
    "player": Role.WHITE,
    "players": Role.WHITE,
    "game": Role.GAME,
    "side": Role.SIDE,
    "place": Role.PLACE,
    "score": Role.POINTS,
    "winner": Role.WINNER,
}


class NamedRoles(NamedTuple):
    keys: dict[str, Key]
    sides: Sides | None
    shape: Shape


def read_roles(names: Sequence[str], shape: Shape = Shape.TWO_SIDES) -> NamedRoles:
    """`shape` is the table's, unless the names themselves give another."""
    words = [heading_key(name) for name in names]
    headings = read_header(["" if word in _FIXED else word for word in words])
    if headings.shape is not Shape.TWO_SIDES:
        shape = headings.shape
    elif "players" in words:
        shape = Shape.LISTED
    elif not headings.sides and {"player", "game", "side", "place"} & {*words}:
        shape = Shape.PLAYER_ROWS if "opponent" not in words else shape
    known = _FIXED | (_OF_ONE_COLUMN if shape in (Shape.LISTED, Shape.PLAYER_ROWS) else {})
    stated = {at: key for key, at in headings.columns.items()}
    keys: dict[str, Key] = {}
    for at, (name, word) in enumerate(zip(names, words, strict=True)):
        key = known.get(word) or stated.get(at) or _lone_role(word)
        if key is None or key in keys.values():
            raise LedgerError("columns.unknown_role", role=excerpt(name))
        keys[name] = key
    return NamedRoles(keys, headings.sides if shape is Shape.TWO_SIDES else Sides.NUMBERS, shape)


def keyed(roles: NamedRoles, columns: Mapping[str, Sequence[int]]) -> dict[Key, int]:
    """Each column by what it holds. Several columns for one role are a side's players, or sets."""
    found: dict[Key, int] = {}
    for name, key in roles.keys.items():
        own, part = columns[name], part_of(key)
        if len(own) == 1 or key is Role.WINNER:
            found[key] = own[0]
        elif key is Role.RESULT:
            found |= {Part(Holds.SET, 0, number): at for number, at in enumerate(own)}
        elif part and part.holds in (Holds.NAME, Holds.POINTS):
            holds = Holds.NAME if part.holds is Holds.NAME else Holds.SET_POINTS
            found |= {key_of(holds, part.side, n): at for n, at in enumerate(own, part.number)}
        else:
            raise LedgerError("columns.cannot_join", role=excerpt(name))
    return found


def _lone_role(word: str) -> Key | None:
    """The role of one side, where the other side's is not named with it."""
    heading = any_side(word.replace("place", "score"))
    if heading is None or heading.detail == "id":
        return None
    if "place" in word:
        return key_of(Holds.PLACE, heading.side)
    if heading.detail in ("name", "score"):
        return key_of(Holds.NAME if heading.detail == "name" else Holds.POINTS, heading.side)
    return (
        Role(f"{('white', 'black')[heading.side]}_{heading.detail}") if heading.side < 2 else None
    )
