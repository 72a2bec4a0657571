"""An action's form: what was typed, and what the ledger has made of it."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import Any

from ledger.api.viewer import Viewer
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.receipt import Receipt
from ledger.store.pools import PoolHabits, PoolView
from ledger.web.forms import once
from ledger.web.forms.actions import ACTIONS
from ledger.web.forms.inputs import PRESENT, Form, Input
from ledger.web.forms.misplaced import right_form
from ledger.web.forms.prompts import Prompt, answers, is_answer, prompt_for
from ledger.web.wording import BrowserWording

Upload = tuple[str, bytes]

_CLEARED = {"text": "", "event": "", "player": "", "whole": 0, "date or none": ""}
_EVENTS_OFFERED = 50


class ActionForm(Form):
    template = "form.html"

    def __init__(self, slug: str, typed: dict[str, str]) -> None:
        self.slug, self.action = slug, ACTIONS[slug]
        self.request = self.action.request
        typed["token"] = typed.get("token", "")[:64] or once.new_token()
        super().__init__(self.action.inputs, typed)
        self.prompt: Prompt | None = None
        self.belongs_in: str | None = None  # the form that can read a file which this one cannot
        self.preview: Receipt | None = None
        self.is_posted = self.is_done = False
        self.is_going_back = False  # from its preview
        self.latest_anonymising = 0  # the journal's, when it was sent
        self.pool: PoolView | None = None
        self.habits = PoolHabits(has_colours=True, has_scores=False, is_new=True)
        self.sources: list[str] = []  # the pool's, latest first, if the form offers them
        self.events: list[str] = []  # likewise

    def opening(self, viewer: Viewer, query: dict[str, str]) -> dict[str, str]:
        return self.action.opening(viewer, query)

    def open(self, viewer: Viewer | None, query: dict[str, str]) -> None:
        """Fill it in as it is first seen."""
        for each in self.inputs:
            is_today = each.kind == "date" and each.required
            self.typed[each.name] = str(date.today()) if is_today else each.first
        self.typed |= self.opening(viewer, query) if viewer else {}
        # In an address a player is a bare number, which `opening` has turned into a name.
        given = {**query, "games": query["game"]} if "game" in query else query
        self.typed |= {
            i.name: given[i.name] for i in self.inputs if i.name in given.keys() - {"player"}
        }
        self.fit_to(viewer)

    def fit_to(self, viewer: Viewer | None) -> None:
        """Offer what the pool holds, in the pool's own terms."""
        if viewer is None:
            return
        self.pool = viewer.view if self.request.uses_pool else None
        self.latest_anonymising = viewer.latest_anonymising()
        self.inputs = self.action.fit(viewer, self.typed, list(self.inputs))
        kinds = {each.kind for each in self.inputs}
        if "results" in kinds:
            self.habits = viewer.habits()
        if "source" in kinds:
            latest = sorted(viewer.sources(), key=lambda row: -row["entry"])
            self.sources = [row["source"] for row in latest]
        if "event" in kinds:
            names = dict.fromkeys(row["event"] for row in reversed(viewer.events().rows))
            self.events = list(names)[:_EVENTS_OFFERED]

    def options(self, upload: Upload | None) -> dict[str, Any] | None:
        """The request's fields. None if an input is at fault."""
        values, fields = self.read(), self.request.fields
        for each in self.inputs:
            if each.kind == "file":
                values[each.name] = [upload] if each.name == "files" else upload
                if not upload and self.typed.get("upload"):
                    self.errors[each.name] = Message("forms.file_forgotten")
            elif PRESENT + each.name in self.typed and each.name in fields:
                if not self.is_changed(each):
                    values[each.name] = None
                elif not self.text(each):
                    values[each.name] = _CLEARED.get(fields[each.name].kind)
        self.errors |= self.action.conflicts(self)
        if self.errors:
            return None
        self.action.combine(values)
        answered = {name: said for name, said in answers(self.typed).items() if name in fields}
        return values | answered | {"token": once.stamp(self.typed["token"], self.parts.values())}

    @property
    def parts(self) -> dict[int | None, object]:
        """What is saved, in the pieces that can each be sent again. None is for the inputs."""
        texts = [self.text(each) for each in self.inputs if each.kind != "file"]
        return {None: (self.pool and self.pool.id, self.typed.get("upload"), texts)}

    def take_out(self, saved: Collection[int | None], entry: int) -> None:
        """The form was changed after these `parts` of it had made this journal entry."""
        self.refusal = Message("forms.sent_already", entry=entry)

    def refuse(self, error: LedgerError, upload: Upload | None) -> None:
        """Turn it into a question, or else put it beside the input that it quotes."""
        self.belongs_in = right_form(self.slug, upload, error) if upload else None
        shown = self.shown
        prompt = prompt_for(error, is_roster=self.slug == "roster")
        if prompt and prompt.about in {"", *(each.name for each in shown)}:
            self.prompt = prompt
            return
        self.forget_answers()
        quoted = {part for part in error.message.parts() if type(part) is str and part}
        at_fault = [
            each.name
            for each in shown
            if each.kind != "file" and quoted & {self.text(each), *self.boxes(each).values()}
        ]
        if len(at_fault) == 1:
            self.errors[at_fault[0]] = error.message
        else:
            self.refusal = error.message

    @property
    def is_refused(self) -> bool:
        return bool(self.refusal or self.errors or self.prompt)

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

    def is_folded(self, each: Input) -> bool:
        """It also comes out when the reader is told to use it."""
        if not super().is_folded(each):
            return False
        said = [self.refusal, *self.errors.values()]
        said += [self.prompt.text, *self.prompt.lines[:200]] if self.prompt else []
        return each.name not in BrowserWording(self.request).fields_named(*said)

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
