"""Which column of a table holds what."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.formats.columns import named_columns
from ledger.formats.columns.headers import Role, Sides
from ledger.formats.grid.rows import Row
from ledger.formats.values.cells import folded

PLAYERS = (Role.WHITE, Role.BLACK)
SCORES = (Role.WHITE_SCORE, Role.BLACK_SCORE)
OUTCOME_ROLES = frozenset({Role.RESULT, Role.WINNER, *SCORES})

_SIDE_NAMES = {
    Sides.COLOURS: ("white", "black"),
    Sides.HOME_AWAY: ("home", "away"),
    Sides.LETTERS: ("playerA", "playerB"),
    Sides.WINNER_LOSER: ("winner", "loser"),
}


@dataclass(slots=True)
class Layout:
    columns: dict[Role, int]
    sides: Sides
    start: int  # the index of the first row below the header
    header: Row | None
    match_scores: bool = False  # results are scores such as 3-1, whatever the column shows
    answer: dict[str, str] = field(default_factory=dict)  # `--columns`, given or remembered
    is_new: bool = False  # neither a header nor an earlier import vouches for it
    to_remember: dict[str, str] = field(default_factory=dict)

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
        names = {
            **dict(zip(PLAYERS, sides, strict=True)),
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


def is_complete(columns: Mapping[Role, int], sides: Sides | None) -> bool:
    roles = columns.keys()
    has_outcome = Role.RESULT in roles or Role.WINNER in roles or roles >= {*SCORES}
    return bool(sides) and roles >= {*PLAYERS} and (has_outcome or sides is Sides.WINNER_LOSER)
