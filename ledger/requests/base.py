"""What every request has, and the fields that several share."""

from functools import cached_property
from typing import Any, ClassVar, dataclass_transform

from ledger.core.errors import LedgerError
from ledger.core.questions import NEW, SAME, Answers
from ledger.core.receipt import ActionOptions
from ledger.requests.arguments import unexpected_keyword
from ledger.requests.fields import (
    Field,
    Flag,
    Pairs,
    Switch,
    Text,
    Texts,
    argument,
    option,
    python_only,
)


@dataclass_transform(field_specifiers=(argument,))
class _Declared:
    """Like a dataclass, of which thirty would add a sixth to the start of every command."""

    fields: ClassVar[dict[str, Field[Any, Any]]]  # its own first

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        cls.fields = {}
        for declaring in cls.__mro__:
            for name, value in vars(declaring).items():
                if isinstance(value, Field):
                    cls.fields.setdefault(name, value)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        positional = [name for name, field in self.fields.items() if field.is_argument]
        given = dict(zip(positional, arguments, strict=False))
        required = {name for name, field in self.fields.items() if field.required}
        if len(arguments) > len(positional):
            raise TypeError(f"takes {len(positional)} positional arguments")
        if wrong := (options.keys() - self.fields.keys()) | (options.keys() & given):
            raise unexpected_keyword(min(wrong))
        if missing := required - given.keys() - options.keys():
            raise TypeError(f"missing argument '{min(missing)}'")
        for name in self.fields:
            setattr(self, name, given.get(name, options.get(name)))


class Request(_Declared, kw_only=True):
    """One action. Its docstring is the command's help and the form's introduction."""

    command: ClassVar[str]  # also its name in the journal
    title: ClassVar[str]  # of its form
    examples: ClassVar[list[str]]
    handler: ClassVar[str]  # "module:function" in ledger.actions, loaded only to run it
    creates_ledger: ClassVar[bool] = False  # if there is none yet
    runs_itself: ClassVar[bool] = False  # the handler gets a `Context`, not an open `Change`
    only_adds: ClassVar[bool] = False  # so consent is needed only where somebody can be asked
    uses_pool: ClassVar[bool] = False
    moves_ratings: ClassVar[bool] = True

    reason: Text = option("Reason", "Why, for the journal. Members do not see it.", metavar="TEXT")
    dry_run: Flag = option("", "Show what would happen, and change nothing.", in_form=False)
    yes: Switch = option("", "Agree without being asked.", flag="--yes -y", in_form=False)
    agreed: Text = python_only()
    token: Text = python_only()

    @property
    def options(self) -> ActionOptions:
        yes = self.only_adds if self.yes is None else self.yes
        return ActionOptions(
            reason=self.reason, dry_run=self.dry_run, yes=yes, agreed=self.agreed, token=self.token
        )

    def has_nothing_to_change(self) -> bool:
        """Whether none of its own options was given."""
        own = (
            f for name, f in self.fields.items() if name not in Request.fields and not f.required
        )
        return all(getattr(self, field.name) == field.default for field in own)


class MayAsk(Request, kw_only=True):
    answers: Texts = option(
        "",
        "Answer a question as its message says.",
        flag="--answer",
        metavar="[KEY=]ANSWER",
        in_form=False,
    )

    @cached_property
    def given(self) -> Answers:
        return Answers(self._answers())

    def _answers(self) -> list[str]:
        return list(self.answers)


class MayRepeat(MayAsk, kw_only=True):
    same_games: Flag = option("The same games", "Games that look alike are the same.", rare=True)
    allow_repeats: Flag = option(
        "Further games", "Games that look alike are further games.", rare=True
    )

    def _answers(self) -> list[str]:
        if self.same_games and self.allow_repeats:
            raise LedgerError("core.both_answers")
        return [
            *self.answers,
            *([SAME] if self.same_games else [NEW] if self.allow_repeats else []),
        ]


class NamesPeople(Request, kw_only=True):
    """`players` maps a name to the player it means, or to "new". If somebody is there to ask, it is
    `interactive`, and a new name close to a known one raises `NearNames` until it is answered."""

    players: Pairs = option(
        "",
        "Which player a name means. It is remembered.",
        flag="--player",
        metavar="NAME=PLAYER",
        in_form=False,
    )
    interactive: Flag = python_only()
