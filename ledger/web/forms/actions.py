"""Each request's form: its address, and what it needs beyond the request's own fields."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ledger.api.viewer import Viewer
from ledger.core.messages import Message
from ledger.formats.rules_file import RulesText
from ledger.requests import club, games, imports, players, upkeep
from ledger.requests.base import Request
from ledger.web.forms import openings
from ledger.web.forms.inputs import Form, Input, input_for

Opening = Callable[[Viewer, Mapping[str, str]], dict[str, str]]
Fitting = Callable[[Viewer, Mapping[str, str], list[Input]], list[Input]]


@dataclass(frozen=True)
class Action:
    request: type[Request]
    # What the inputs hold at first, from the address's query. "about" stands in for the first.
    opening: Opening = lambda viewer, query: {}
    previews: bool = True
    button: str = ""  # by default Preview, or else Save
    onward: Sequence[str] = ("index.html",)  # addresses to offer once it is done
    # For a field whose kind is not enough: its inputs, and how their values make the field's.
    instead: Mapping[str, Callable[[Input], list[Input]]] = field(default_factory=dict)
    combine: Callable[[dict[str, Any]], None] = lambda values: None
    fit: Fitting = lambda viewer, typed, inputs: inputs  # to the ledger and to what is typed
    conflicts: Callable[[Form], dict[str, Message]] = lambda form: {}  # by the input at fault

    @property
    def inputs(self) -> list[Input]:
        shown = [input_for(each) for each in self.request.fields.values() if each.in_form]
        if not self.previews:
            shown = [each for each in shown if each.name != "reason"]
        shown.sort(key=lambda each: each.name == "reason")
        return [made for i in shown for made in self.instead.get(i.name, lambda same: [same])(i)]


def _or_new_source(known: Input) -> list[Input]:
    return [known, Input("new_source", "Or a new source, named", rare=True)]


def _chosen_source(values: dict[str, Any]) -> None:
    new = values.pop("new_source")
    values["source"] = values["source"] or new


def _as_event(text: Input) -> list[Input]:
    return [replace(text, kind="event")]


_RULES_TEXT = Input("text", "Every setting", "long", "As in a rules file.", rare=True)


def _or_own_rules(built_in: Input) -> list[Input]:
    own = Input("rules", "Start from", "choice", choices={"own": "The club's present rules"})
    return [replace(own, required=True, choices={**own.choices, **built_in.choices}), _RULES_TEXT]


def _unused_settings(form: Form) -> dict[str, Message]:
    is_unused = form.typed.get("rules") != "own" and form.is_changed(_RULES_TEXT)
    return {"rules": Message("forms.settings_unused")} if is_unused else {}


def _chosen_rules(values: dict[str, Any]) -> None:
    text = RulesText(values.pop("text") or "")
    values["rules"] = text if values["rules"] == "own" else values["rules"]


ACTIONS = {
    "start": Action(club.Init, previews=False, onward=["roster", "import", "enter"]),
    "enter": Action(
        games.AddGames,
        previews=False,
        onward=["index.html", "enter"],
        instead={
            "date": lambda date: [replace(date, required=True, hint="")],
            "event": lambda event: [replace(event, kind="event", hint="")],
            "round": lambda round: [replace(round, hint="")],
            "team1": lambda team: [replace(team, hint="", rare=True)],
            "team2": lambda team: [replace(team, hint="", rare=True)],
            "colours": lambda colours: [replace(colours, rare=True)],
            "new": lambda _: [],  # each unknown name is asked about
        },
    ),
    "import": Action(
        imports.ImportGames,
        instead={"source": _or_new_source, "event": _as_event},
        combine=_chosen_source,
    ),
    "correct": Action(games.EditGame, openings.game_details, fit=openings.game_inputs),
    "void": Action(games.VoidGames, openings.game),
    "publish": Action(club.Publish, openings.latest_period, onward=["lists.html", "site.zip"]),
    "undo": Action(upkeep.Undo, openings.entry),
    "roster": Action(imports.ImportPlayers, onward=["import", "index.html"]),
    "add-player": Action(players.AddPlayer, previews=False),
    "edit-player": Action(players.EditPlayer, openings.player_details),
    "merge": Action(
        players.MergePlayers, lambda viewer, query: openings.player(viewer, query, "duplicate")
    ),
    "split": Action(players.SplitPlayer, openings.described_player, fit=openings.games_to_tick),
    "adjust": Action(players.Adjust, openings.player),
    "anonymise": Action(players.Anonymise, openings.player),
    "edit-event": Action(games.EditEvent),
    "merge-events": Action(games.MergeEvents, onward=["events.html"]),
    "add-pool": Action(club.AddPool),
    "edit-pool": Action(club.EditPool),
    "set-rules": Action(
        club.SetRules,
        openings.rules,
        instead={"rules": _or_own_rules},
        combine=_chosen_rules,
        conflicts=_unused_settings,
    ),
    "remove-rules": Action(club.RemoveRules),
    "settings": Action(club.EditSettings, openings.settings, previews=False),
    "rename": Action(club.Rename, previews=False),
    "go-back": Action(upkeep.GoBack),
    "check": Action(upkeep.Repair, previews=False, button="Check"),
}
ONWARD = {
    "index.html": "See the ratings",
    "lists.html": "See the lists",
    "events.html": "See the events",
    "site.zip": "Download the site",
    **{slug: action.request.title for slug, action in ACTIONS.items()},
}
