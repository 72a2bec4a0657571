"""An action's form: what was typed, and what the ledger has made of it."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from ledger.actions.games import BadGames
from ledger.api.viewer import Viewer
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.receipt import Receipt
from ledger.web.forms.actions import ACTIONS, PRESENT
from ledger.web.forms.inputs import Form, Input
from ledger.web.forms.prompts import Prompt, answers, is_answer, prompt_for
from ledger.web.wording import BrowserWording

MOST_GAMES = 200
_BLANK_ROWS = 6
_CLEARED = {"text": "", "event": "", "whole": 0, "date or none": ""}


class ActionForm(Form):
    def __init__(self, slug: str, typed: dict[str, str]) -> None:
        self.slug, self.action = slug, ACTIONS[slug]
        self.request = self.action.request
        typed.setdefault("token", secrets.token_urlsafe(16))
        super().__init__(self.action.inputs, typed)
        self.prompt: Prompt | None = None
        self.faults: dict[int, Message] = {}  # by row, in a night's results
        self.preview: Receipt | None = None
        self.is_done = False
        self.latest_anonymising = 0  # the journal's, when it was sent
        self.sources: list[str] = []  # the pool's, latest first, if the form offers them

    @classmethod
    def blank(cls, slug: str, viewer: Viewer | None, query: Mapping[str, str]) -> "ActionForm":
        form = cls(slug, {})
        for each in form.inputs:
            is_today = each.kind == "date" and each.required
            form.typed[each.name] = str(date.today()) if is_today else each.first
        form.typed |= form.action.opening(viewer, query) if viewer else {}
        # In an address a player is a bare number, which `opening` has turned into a name.
        given = {**query, "games": query["game"]} if "game" in query else query
        form.typed |= {
            i.name: given[i.name] for i in form.inputs if i.name in given.keys() - {"player"}
        }
        form.offer_sources(viewer)
        return form

    def offer_sources(self, viewer: Viewer | None) -> None:
        if viewer and "source" in self.request.fields:
            latest = sorted(viewer.sources(), key=lambda row: -row["entry"])
            self.sources = [row["source"] for row in latest]

    def options(self, upload: tuple[str, bytes] | None) -> dict[str, Any] | None:
        """The request's fields. None if an input is at fault."""
        values = self.read()
        for each in self.inputs:
            if each.kind == "file":
                values[each.name] = [upload] if each.name == "files" else upload
            elif each.kind == "results":
                values[each.name] = self._read_games()
            elif (present := self.typed.get(PRESENT + each.name)) is not None:
                text = self.typed.get(each.name, present).strip()
                kind = self.request.fields[each.name].kind
                cleared_or_new = values[each.name] if text else _CLEARED.get(kind)
                values[each.name] = None if text == present else cleared_or_new
        if self.errors or self.faults:
            return None
        self.action.combine(values)
        answered = {
            name: said for name, said in answers(self.typed).items() if name in self.request.fields
        }
        return values | answered | {"token": self.typed["token"]}

    def _read_games(self) -> list[tuple[str, str, str]]:
        for row, (white, black, result) in self.games.items():
            if not (white and black and (result or black.casefold() == "bye")):
                self.faults[row] = Message("forms.incomplete_game")
        return [(white, black, result or "bye") for white, black, result in self.games.values()]

    def refuse(self, error: LedgerError) -> None:
        """Turn it into a question, or else put it beside the input that it quotes."""
        names = {each.name for each in self.shown}
        prompt = prompt_for(error, is_roster=self.slug == "roster")
        if prompt and prompt.about in {"", *names}:
            self.prompt = prompt
            return
        self.forget_answers()
        quoted = {part for part in error.message.parts() if type(part) is str and part}
        at_fault = [name for name in names if self.typed.get(name, "").strip() in quoted]
        if isinstance(error, BadGames):
            rows = list(self.games) or [0]
            self.faults = {rows[at]: text for at, text in error.faults.items()}
        elif len(at_fault) == 1:
            self.errors[at_fault[0]] = error.message
        else:
            self.refusal = error.message

    def forget_answers(self) -> None:
        """They travel unseen, so a wrong one could not be mended: it is asked again instead."""
        for name in list(filter(is_answer, self.typed)):
            del self.typed[name]

    @property
    def shown(self) -> list[Input]:
        """The inputs to draw apart from a question. What the heading describes is not retyped."""
        apart = {self.prompt and self.prompt.about, self._described}
        apart |= set() if self.sources else {"source"}
        sources = {name: name for name in self.sources}
        return [
            replace(each, kind="choice", choices=sources) if each.kind == "source" else each
            for each in self.inputs
            if each.name not in apart
        ]

    @property
    def _described(self) -> str | None:
        return self.inputs[0].name if "about" in self.typed and self.inputs else None

    @property
    def games(self) -> dict[int, tuple[str, str, str]]:
        """The rows of a night's results that have anything in them."""

        def cell(part: str, row: int) -> str:
            return self.typed.get(f"{part}-{row}", "").strip()

        rows = {
            n: (cell("white", n), cell("black", n), cell("result", n)) for n in range(MOST_GAMES)
        }
        return {row: cells for row, cells in rows.items() if any(cells)}

    @property
    def row_count(self) -> int:
        return min(max(_BLANK_ROWS, max(self.games, default=0) + 2), MOST_GAMES)

    def is_folded(self, each: Input) -> bool:
        """A rare input comes out once it is used, or once a refusal tells the reader to use it."""
        advised = BrowserWording(self.request).fields_named(self.refusal, *self.errors.values())
        return each.rare and not self.typed.get(each.name) and each.name not in advised

    @property
    def carried(self) -> dict[str, str]:
        """What goes with the form unseen: in a preview everything, else the earlier answers."""
        asked = {each.name for each in self.prompt.inputs} if self.prompt else set()
        held = {each.name for each in self.inputs if each.kind == "file"}
        return {
            name: text
            for name, text in self.typed.items()
            if (self.preview and not (name == "source" and self.sources))
            or name in ("token", "upload", "about", self._described, *held)
            or name.startswith(PRESENT)
            or (is_answer(name) and name not in asked)
        }
