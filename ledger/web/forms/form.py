"""An action's form: what was typed, and what the ledger has made of it."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from ledger.actions.games import BadGames
from ledger.api.viewer import Viewer
from ledger.core.errors import LedgerError
from ledger.core.receipt import Receipt
from ledger.web.forms.actions import ACTIONS
from ledger.web.forms.fields import Field, Form
from ledger.web.forms.questions import Question, is_answer, question_of
from ledger.web.wording import for_a_browser

MOST_GAMES = 200
_BLANK_ROWS = 6
_REASON = Field("reason", "Reason", hint="For the journal. Members do not see it.")


@dataclass
class ActionForm:
    slug: str
    typed: dict[str, str]
    form: Form = field(init=False)
    question: Question | None = None
    faults: dict[int, str] = field(default_factory=dict)  # by row, in a night's results
    preview: Receipt | None = None
    is_done: bool = False
    sources: Sequence[str] = ()  # the pool's, latest first, if the form offers them

    def __post_init__(self) -> None:
        self.action = ACTIONS[self.slug]
        reason = [_REASON] if self.action.previews and self.action.fields else []
        self.typed.setdefault("token", secrets.token_urlsafe(16))
        self.form = Form([*self.action.fields, *reason], self.typed)

    @property
    def fields(self) -> list[Field]:
        """Those to draw apart from a question. What the heading describes cannot be retyped."""
        apart = {self.question and self.question.about, self._described}
        apart |= set() if self.sources else {"source"}
        return [self._offering(each) for each in self.form.fields if each.name not in apart]

    def _offering(self, each: Field) -> Field:
        if each.kind != "source":
            return each
        return replace(each, kind="choice", choices={name: name for name in self.sources})

    def offer_sources(self, viewer: Viewer | None) -> None:
        if viewer and any(each.kind == "source" for each in self.action.fields):
            latest = sorted(viewer.sources(), key=lambda row: -row["entry"])
            self.sources = [row["source"] for row in latest]

    @property
    def _described(self) -> str | None:
        return self.action.fields[0].name if "about" in self.typed and self.action.fields else None

    def refuse(self, error: LedgerError) -> None:
        """Turn it into a question, or else put it beside what it is about."""
        names = {each.name for each in self.fields}
        question = question_of(error, is_roster=self.slug == "roster")
        if question and question.about in {"", *names}:
            self.question = question
            return
        self.forget_answers()
        quoted = [n for n in names if (text := self.typed.get(n)) and f'"{text}"' in str(error)]
        if isinstance(error, BadGames):
            rows = list(self.games) or [0]
            self.faults = {rows[at]: text for at, text in error.faults.items()}
        elif len(quoted) == 1:
            self.form.errors[quoted[0]] = str(error)
        else:
            self.form.refusal = str(error)

    def forget_answers(self) -> None:
        """They travel unseen, so a wrong one could not be mended: it is asked again instead."""
        for name in list(filter(is_answer, self.typed)):
            del self.typed[name]

    @property
    def games(self) -> dict[int, tuple[str, str, str]]:
        """The rows of a night's results that have anything in them."""
        rows = {
            row: tuple(
                self.typed.get(f"{part}-{row}", "").strip() for part in ("white", "black", "result")
            )
            for row in range(MOST_GAMES)
        }
        return {row: (each[0], each[1], each[2]) for row, each in rows.items() if any(each)}

    @property
    def row_count(self) -> int:
        return min(max(_BLANK_ROWS, max(self.games, default=0) + 2), MOST_GAMES)

    def is_folded(self, each: Field) -> bool:
        """A rare field comes out once it is used, or once a refusal tells the reader to use it."""
        advice = for_a_browser(" ".join([self.form.refusal, *self.form.errors.values()]))
        return each.rare and not self.typed.get(each.name) and f"“{each.label}”" not in advice

    @property
    def carried(self) -> dict[str, str]:
        """What goes with the form unseen: in a preview everything, else the earlier answers."""
        asked = {each.name for each in self.question.fields} if self.question else set()
        return {
            name: text
            for name, text in self.typed.items()
            if (self.preview and not (name == "source" and self.sources))
            or name in ("token", "upload", "file", "about", self._described)
            or (is_answer(name) and name not in asked)
        }


def blank_sheet(slug: str, viewer: Viewer | None, query: Mapping[str, str]) -> ActionForm:
    action = ACTIONS[slug]
    typed = {each.name: each.first for each in action.fields}
    typed |= {f.name: str(date.today()) for f in action.fields if f.kind == "date" and f.required}
    typed |= action.start(viewer, query) if viewer else {}
    # In an address a player is a bare number, which `start` has turned into a name.
    typed |= {f.name: query[f.name] for f in action.fields if f.name in query.keys() - {"player"}}
    sheet = ActionForm(slug, typed)
    sheet.offer_sources(viewer)
    return sheet
