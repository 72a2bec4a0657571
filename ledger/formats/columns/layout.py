"""Which column of a table holds what."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.formats.columns import named_columns
from ledger.formats.columns.headers import heading_key
from ledger.formats.columns.keys import Holds, Key, Role, Shape, Sides, by_side, is_set, key_of
from ledger.formats.grid.rows import Row
from ledger.formats.values.cells import folded

PLAYERS = (Role.WHITE, Role.BLACK)
SCORES = (Role.WHITE_SCORE, Role.BLACK_SCORE)
TEAMS = (Role.WHITE_TEAM, Role.BLACK_TEAM)
OUTCOME_ROLES = frozenset({Role.RESULT, Role.WINNER, *SCORES})

_SIDE_NAMES = {
    Sides.COLOURS: ("white", "black"),
    Sides.HOME_AWAY: ("home", "away"),
    Sides.LETTERS: ("playerA", "playerB"),
    Sides.WINNER_LOSER: ("winner", "loser"),
}


@dataclass(slots=True)
class Layout:
    columns: dict[Key, int]
    sides: Sides
    start: int  # the index of the first row below the header
    header: Row | None
    match_scores: bool = False  # results are scores such as 3-1, whatever the column shows
    answer: dict[str, str] = field(default_factory=dict)  # `--columns`, given or remembered
    is_new: bool = False  # neither a header nor an earlier import vouches for it
    to_remember: dict[str, str] = field(default_factory=dict)
    shape: Shape = Shape.TWO_SIDES
    has_partners: bool = False  # the organiser has said who played together

    @property
    def declined(self) -> set[str]:
        """The roles that the organiser has dropped."""
        answer = self.answer.items()
        return {heading_key(name) for name, at in answer if folded(at) == named_columns.NO_COLUMN}

    @property
    def identity(self) -> str:
        """What later copies of the table share, for remembering answers about it."""
        return "\t".join(map(folded, self.header or map(str, self.columns.items()))).rstrip()

    @property
    def coloured(self) -> bool:
        return self.sides in (Sides.COLOURS, Sides.HOME_AWAY)

    def heading(self, column: int) -> str:
        """What a question shows above a column: its own heading, or else its number."""
        own = self.header[column] if self.header and column < len(self.header) else ""
        return tidy(own) or Message("columns.heading", number=column + 1)

    def role_names(self) -> dict[int, str]:
        """The columns that make a game, each with the role that `--columns` calls it by."""
        sides = _SIDE_NAMES.get(self.sides, ("player1", "player2"))
        names: dict[Key, str] = {
            **dict(zip(PLAYERS, sides, strict=True)),
            **{key_of(Holds.NAME, side, 1): f"partner{side + 1}" for side in (0, 1)},
            **dict(zip(SCORES, ("score1", "score2"), strict=True)),
            Role.RESULT: "score" if self.match_scores else "result",
            Role.WINNER: "winner",
            Role.DATE: "date",
        }
        return {self.columns[role]: name for role, name in names.items() if role in self.columns}

    def option_with(self, role: str, column: int | None) -> Message:
        """The `--columns` that reads the table as now, but for one role; None drops that."""
        displaced = ("result", "score") if role in ("result", "score") else (role,)
        kept = {name: at for name, at in self.answer.items() if name not in displaced}
        return named_columns.option(
            kept | {role: named_columns.NO_COLUMN if column is None else str(column + 1)}
        )


def is_complete(
    columns: Mapping[Key, int], sides: Sides | None, shape: Shape = Shape.TWO_SIDES
) -> bool:
    """Whether the columns give the players of a game and what came of it."""
    roles = columns.keys()
    if shape in (Shape.LISTED, Shape.PLAYER_ROWS):
        has_games = shape is Shape.LISTED or bool(roles & {Role.GAME, Role.TITLE})
        has_outcome = bool(roles & {Role.POINTS, Role.PLACE, Role.WINNER})
        return Role.WHITE in roles and has_games and has_outcome
    if not (sides and roles >= {*PLAYERS}):
        return False
    if Role.WINNER in roles or sides is Sides.WINNER_LOSER or shape is Shape.IN_ORDER:
        return True
    count = len(by_side(columns, Holds.NAME))
    if count in (len(by_side(columns, Holds.POINTS)), len(by_side(columns, Holds.PLACE))):
        return True
    # An even number of players can make two sides.
    is_for_two = len(by_side(columns, Holds.POINTS)) == 2 or Role.RESULT in roles
    return count % 2 == 0 and (is_for_two or any(map(is_set, roles)))


def needed(columns: Mapping[Key, int]) -> dict[Key, int]:
    """Beside a result, points may be each player's running total. A board needs its teams."""
    unused: list[Key] = [*SCORES] if Role.RESULT in columns else []
    if not columns.keys() >= {*TEAMS}:
        unused += [*TEAMS, Role.BOARD]
    return {key: column for key, column in columns.items() if key not in unused}
