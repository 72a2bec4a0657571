"""Each request's form: its address, and what it needs beyond the request's own fields."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ledger.api.viewer import Viewer
from ledger.core.messages import Message
from ledger.formats.rules_file import RulesText
from ledger.requests import club, games, imports, players, upkeep
from ledger.requests.base import Request
from ledger.web.forms.inputs import Input, input_for, whole

Opening = Callable[[Viewer, Mapping[str, str]], dict[str, str]]
PRESENT = "present:"  # before a field's name: what the ledger holds, so that only changes are sent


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

    @property
    def inputs(self) -> list[Input]:
        shown = [input_for(each) for each in self.request.fields.values() if each.in_form]
        if not self.previews:
            shown = [each for each in shown if each.name != "reason"]
        shown.sort(key=lambda each: each.name == "reason")
        return [made for i in shown for made in self.instead.get(i.name, lambda same: [same])(i)]


def _present(**values: object) -> dict[str, str]:
    texts = {name: "" if value is None else str(value) for name, value in values.items()}
    return texts | {PRESENT + name: text for name, text in texts.items()}


def _game(viewer: Viewer, query: Mapping[str, str]) -> dict[str, str]:
    if "game" not in query:
        return {}
    row = viewer.game(whole(query["game"]))
    sides = " v ".join(filter(None, (row["white"], row["black"])))
    result = row["result"] + ("" if row["status"] == "played" else f" ({row['status']})")
    code = "forms.about_game" if row["date"] else "forms.about_fixture"
    about = Message(code, game=row["game_id"], sides=sides, result=result, day=row["date"])
    return {"about": about} | _present(date=row["date"], round=row["round"], event=row["event"])


def _entry(viewer: Viewer, query: Mapping[str, str]) -> dict[str, str]:
    rows = [row for row in viewer.log() if str(row["entry"]) == query.get("entry")]
    return {"about": Message("forms.about_entry", **rows[0])} if rows else {}


def _player(viewer: Viewer, query: Mapping[str, str], into: str = "player") -> dict[str, str]:
    if "player" not in query:
        return {}
    rows = viewer.some_players([viewer.player_id(f"#{whole(query['player'])}")]).rows
    return {into: viewer.references(rows)[0]}


def _player_details(viewer: Viewer, query: Mapping[str, str]) -> dict[str, str]:
    if not (chosen := _player(viewer, query)):
        return {}
    row = viewer.some_players([viewer.player_id(chosen["player"])])[0]
    details = {
        name: row[name] for name in ("born", "fide_id", "guest", "joined", "left", "public_name")
    }
    return chosen | {"about": chosen["player"]} | _present(name=row["player"], **details)


def _latest_period(viewer: Viewer, _: Mapping[str, str]) -> dict[str, str]:
    periods = viewer.periods()
    return {"period": periods[-1]["period"]} if periods else {}


def _settings(viewer: Viewer, _: Mapping[str, str]) -> dict[str, str]:
    row = viewer.settings()[0]
    day_first = row["date_order"] and row["date_order"] == "day-first"
    return _present(
        language=row["language"],
        encoding=row["encoding"],
        day_first=day_first,
        min_games=row["min_games"],
        active_months=row["active_months"],
    )


def _or_new_source(known: Input) -> list[Input]:
    return [known, Input("new_source", "Or a new source, named", rare=True)]


def _chosen_source(values: dict[str, Any]) -> None:
    new = values.pop("new_source")
    values["source"] = values["source"] or new


def _or_own_rules(built_in: Input) -> list[Input]:
    return [
        replace(built_in, choices={"own": "The settings below", **built_in.choices}),
        Input("text", "Settings", "long", "One K for everybody is: k = 32"),
    ]


def _chosen_rules(values: dict[str, Any]) -> None:
    text = RulesText(values.pop("text") or "")
    values["rules"] = text if values["rules"] == "own" else values["rules"]


ACTIONS = {
    "start": Action(club.Init, previews=False, onward=["roster", "import", "enter"]),
    "enter": Action(
        games.AddGames,
        previews=False,
        onward=["index.html", "enter"],
        instead={"date": lambda date: [replace(date, required=True, hint="")]},
    ),
    "import": Action(
        imports.ImportGames, instead={"source": _or_new_source}, combine=_chosen_source
    ),
    "correct": Action(games.EditGame, _game),
    "void": Action(games.VoidGames, _game),
    "publish": Action(club.Publish, _latest_period, onward=["lists.html", "site.zip"]),
    "undo": Action(upkeep.Undo, _entry),
    "roster": Action(imports.ImportPlayers, onward=["import", "index.html"]),
    "add-player": Action(players.AddPlayer, previews=False),
    "edit-player": Action(players.EditPlayer, _player_details),
    "merge": Action(
        players.MergePlayers, lambda viewer, query: _player(viewer, query, "duplicate")
    ),
    "split": Action(players.SplitPlayer, _player),
    "adjust": Action(players.Adjust, _player),
    "anonymise": Action(players.Anonymise, _player),
    "edit-event": Action(games.EditEvent),
    "merge-events": Action(games.MergeEvents, onward=["events.html"]),
    "add-pool": Action(club.AddPool),
    "edit-pool": Action(club.EditPool),
    "set-rules": Action(
        club.SetRules,
        lambda viewer, query: {"rules": "own", "text": viewer.rules_toml()},
        instead={"rules": _or_own_rules},
        combine=_chosen_rules,
    ),
    "remove-rules": Action(club.RemoveRules),
    "settings": Action(club.EditSettings, _settings, previews=False),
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
