"""What the ledger puts into a form: present values, and the things to choose among."""

from collections.abc import Mapping
from contextlib import suppress

from ledger.api.viewer import Viewer
from ledger.core.errors import LedgerError
from ledger.core.messages import Message, Term, joined
from ledger.core.wording import TERMINAL
from ledger.output.table import Row
from ledger.web.forms.inputs import PRESENT, Input, whole
from ledger.web.forms.sides import order_boxes, order_text, side_boxes, side_text

Texts = Mapping[str, str]

_MOST_TICKED = 200
_MARKED = {"void": "forms.void_result", "unrated": "forms.unrated_result"}


def _present(**values: object) -> dict[str, str]:
    texts = {
        name: "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
        for name, value in values.items()
    }
    return texts | {PRESENT + name: text for name, text in texts.items()}


def _about_game(row: Row) -> Message:
    sides = [joined(side, " + ") for side in row["sides"]]
    if len(sides) == 2:
        players = Message("games.players", white=sides[0], black=sides[1])
    else:
        players = joined(sides, ", ")
    result = row["score"] or "-".join(map(str, row["places"] or ())) or Term(row["result"])
    if marked := _MARKED.get(row["status"]):
        result = Message(marked, result=result)
    code = "forms.about_game" if row["date"] else "forms.about_fixture"
    return Message(code, game=row["game_id"], sides=players, result=result, day=row["date"])


def game(viewer: Viewer, query: Texts) -> dict[str, str]:
    return {"about": _about_game(viewer.game(whole(query["game"])))} if "game" in query else {}


def game_details(viewer: Viewer, query: Texts) -> dict[str, str]:
    if "game" not in query:
        return {}
    row = viewer.game(whole(query["game"]))
    # A namesake gets their number, and a void game's result is given anew to bring it back.
    sides, is_void = [list(map(TERMINAL, side)) for side in row["sides"]], row["status"] == "void"
    typed: dict[str, str] = {"about": _about_game(row)}
    typed |= _present(date=row["date"], round=row["round"], event=row["event"])
    typed |= _present(team1=row["team1"], team2=row["team2"], board=row["board"])
    if len(sides) > 2:
        if row["places"] and not is_void:
            typed |= order_boxes("places", sides, row["places"])
        return typed | {PRESENT + "places": order_text(typed, "places")}
    for name, side in zip(("white", "black"), [*sides, ["BYE"]], strict=False):
        typed |= side_boxes(name, side)
        typed[PRESENT + name] = side_text(typed, name)
    result = row["score"] or row["result"]
    result += " unrated" if row["status"] == "unrated" and not row["score"] else ""
    return typed | _present(result=None if is_void else result)


def game_inputs(viewer: Viewer, typed: Texts, inputs: list[Input]) -> list[Input]:
    """Two sides, called by colour only where they have one; or else an order of finishing."""
    is_placed, coloured = PRESENT + "places" in typed, viewer.habits().has_colours
    with suppress(LedgerError):
        coloured = viewer.game(whole(typed.get("game", "")))["coloured"]
    fitted = {
        "white": Input("white", "White", "side") if coloured else Input("white", "Side 1", "side"),
        "black": Input("black", "Black", "side", "Or BYE.")
        if coloured
        else Input("black", "Side 2", "side", "Or BYE."),
        "places": Input("places", "Order of finishing", "order", rare=not is_placed),
    }
    unused = ("white", "black", "result") if is_placed else ()
    return [fitted.get(each.name, each) for each in inputs if each.name not in unused]


def entry(viewer: Viewer, query: Texts) -> dict[str, str]:
    rows = [row for row in viewer.log() if str(row["entry"]) == query.get("entry")]
    return {"about": Message("forms.about_entry", **rows[0])} if rows else {}


def player(viewer: Viewer, query: Texts, into: str = "player") -> dict[str, str]:
    if "player" not in query:
        return {}
    rows = viewer.some_players([viewer.player_id(f"#{whole(query['player'])}")]).rows
    return {into: viewer.references(rows)[0]}


def described_player(viewer: Viewer, query: Texts) -> dict[str, str]:
    chosen = player(viewer, query)
    return chosen and chosen | {"about": chosen["player"]}


def player_details(viewer: Viewer, query: Texts) -> dict[str, str]:
    if not (chosen := described_player(viewer, query)):
        return {}
    details = viewer.player_details(viewer.player_id(chosen["player"]))
    del details["groups"], details["spellings"]  # their inputs add and remove
    return chosen | _present(**details)


def games_to_tick(viewer: Viewer, typed: Texts, inputs: list[Input]) -> list[Input]:
    """The player's latest games, once it is known who they are."""
    try:
        who = viewer.player_id(typed.get("player", ""))
    except LedgerError:
        return inputs
    rows = viewer.games(player=who, latest=_MOST_TICKED).rows[::-1]
    choices = {row["game_id"]: _about_game(row) for row in rows}
    ticks = Input("games", "Games to move", "wholes", "Their numbers.", choices=choices)
    return [ticks if each.name == "games" else each for each in inputs]


def latest_period(viewer: Viewer, _: Texts) -> dict[str, str]:
    periods = viewer.periods()
    return {"period": periods[-1]["period"]} if periods else {}


def settings(viewer: Viewer, _: Texts) -> dict[str, str]:
    row = viewer.settings()[0]
    day_first = row["date_order"] and row["date_order"] == "day-first"
    return _present(
        language=row["language"],
        encoding=row["encoding"],
        day_first=day_first,
        min_games=row["min_games"],
        active_months=row["active_months"],
    )


def rules(viewer: Viewer, _: Texts) -> dict[str, str]:
    now = viewer.view.current_rules
    k = now.k[0].k if len(now.k) == 1 else None
    return {"rules": "own"} | _present(k=k, start_rating=now.start, text=viewer.rules_toml())
