"""The form for a night's results, which has a row for each game."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from ledger.actions.games import BadGames
from ledger.api.viewer import Viewer
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.formats.values.scores import parse_score
from ledger.web.forms.form import ActionForm, Upload
from ledger.web.forms.sides import order_text, side_text

MOST_GAMES = 200
_BLANK_ROWS = 6
_LATEST_GAMES = 20  # which show what the club plays
_BOX = re.compile(r"(white|black|result|score|order)-([0-9]{1,3})(-.*)?")


class Row(NamedTuple):
    white: str
    black: str
    result: str
    score: str
    order: str

    def as_game(self) -> tuple[str, str, str]:
        if self.order:
            if any(self[:-1]):
                raise LedgerError("forms.sides_or_order")
            return self.order, "", ""
        result = self.score or self.result or ("bye" if self.black.casefold() == "bye" else "")
        if not (self.white and self.black and result):
            raise LedgerError("forms.incomplete_game")
        if self.score and self.result and parse_score(result, match_scores=True)[0] != self.result:
            raise LedgerError("forms.score_or_result")
        return self.white, self.black, result


class NightForm(ActionForm):
    template = "night.html"
    most_games = MOST_GAMES

    def __init__(self, slug: str, typed: dict[str, str]) -> None:
        super().__init__(slug, typed)
        self.faults: dict[int, Message] = {}  # by row

    def opening(self, viewer: Viewer, query: dict[str, str]) -> dict[str, str]:
        """Ready for games like the pool's latest."""
        latest = [row["sides"] for row in viewer.games(latest=_LATEST_GAMES)]
        kind = "singles"
        if 2 * sum(len(sides) > 2 for sides in latest) > len(latest):
            kind = "several"
        elif any(len(side) > 1 for sides in latest for side in sides):
            kind = "doubles"
        scores = "on" if viewer.habits().has_scores else ""
        return {"kind": kind, "scores": scores, "match": query.get("match", "")}

    @property
    def has_colours(self) -> bool:
        if said := self.typed.get("colours"):
            return said == "True"
        return self.habits.has_colours and not (self.is_match or self.typed.get("match"))

    @property
    def is_match(self) -> bool:
        """A team match's rows are its boards."""
        return bool(self.typed.get("team1", "").strip() or self.typed.get("team2", "").strip())

    @property
    def rows(self) -> dict[int, Row]:
        """Those that have anything in them."""
        typed = self.typed
        numbers = {int(box[2]) for box in map(_BOX.fullmatch, typed) if box}
        rows = {
            n: Row(
                side_text(typed, f"white-{n}"),
                side_text(typed, f"black-{n}"),
                typed.get(f"result-{n}", ""),
                typed.get(f"score-{n}", "").strip(),
                order_text(typed, f"order-{n}"),
            )
            for n in sorted(numbers)
            if n < MOST_GAMES
        }
        return {n: row for n, row in rows.items() if any(row)}

    @property
    def row_count(self) -> int:
        return min(max(_BLANK_ROWS, max(self.rows, default=0) + 2), MOST_GAMES)

    @property
    def is_refused(self) -> bool:
        return super().is_refused or bool(self.faults)

    def options(self, upload: Upload | None) -> dict[str, Any] | None:
        games = []
        for number, row in self.rows.items():
            try:
                games.append(row.as_game())
            except LedgerError as error:
                self.faults[number] = error.message
        options = super().options(upload)
        boards = [number + 1 for number in self.rows if self.is_match]
        if options is None or self.faults:
            return None
        return options | {"games": games, "boards": boards}

    def refuse(self, error: LedgerError, upload: Upload | None) -> None:
        if isinstance(error, BadGames):
            self.forget_answers()
            rows = list(self.rows) or [0]
            self.faults = {rows[at]: text for at, text in error.faults.items()}
        else:
            super().refuse(error, upload)

    @property
    def parts(self) -> dict[int | None, object]:
        return super().parts | {number: tuple(row) for number, row in self.rows.items()}

    def take_out(self, saved: Collection[int | None], entry: int) -> None:
        """The other rows close up, unless they are boards."""
        left = [number for number in self.rows if number not in saved]
        moved = {old: old if self.is_match else new for new, old in enumerate(left)}
        boxes = [(box, self.typed.pop(box[0])) for box in map(_BOX.fullmatch, [*self.typed]) if box]
        for box, text in boxes:
            if int(box[2]) in moved:
                self.typed[f"{box[1]}-{moved[int(box[2])]}{box[3] or ''}"] = text
        self.refusal = Message("forms.games_sent_already", entry=entry)
