"""What the organiser can do: each action's form, and the `Ledger` method behind it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ledger.api.ledger import Ledger
from ledger.api.viewer import Viewer
from ledger.core.receipt import Receipt
from ledger.formats.values.results import parse_result
from ledger.rating.periods import Calendar
from ledger.web.forms.fields import Field, choices, whole
from ledger.web.forms.rules_text import BUILT_IN, check_rules, rules_file

MAX_UPLOAD_BYTES = 50_000_000


@dataclass(frozen=True)
class Action:
    title: str
    intro: str
    run: Callable[..., Receipt]  # takes a `Ledger`, the fields' values and the terms
    fields: Sequence[Field]
    previews: bool = True
    asks_names: bool = False
    in_pool: bool = False  # it matters which pool is open
    button: str = ""  # by default Preview, or else Save
    onward: Sequence[tuple[str, str]] = (("index.html", "See the ratings"),)  # once it is done
    # What the fields hold at first, from the address's query. "about" stands in for the first.
    start: Callable[[Viewer, Mapping[str, str]], dict[str, str]] = lambda viewer, query: {}


_PLAYER = Field("player", "Player", "player", required=True)
_FILE = Field("file", "File", "file", f"Up to {MAX_UPLOAD_BYTES // 10**6} MB.", required=True)
_ESTABLISHED = Field("established", "Established players", "flag", "Count 30 games as played.")
_READING = (
    Field("skip_bad_rows", "Leave out bad rows", "flag", rare=True),
    Field("sheet", "Sheet", hint="Read only this sheet of a workbook.", rare=True),
    Field("encoding", "Encoding", hint="Such as cp1250, if accents look wrong.", rare=True),
    Field(
        "columns",
        "Columns",
        hint="Each role with its heading or number: date=1, or rating=Grade",
        rare=True,
    ),
)
_DETAILS = (
    Field("rating", "Opening rating", "number"),
    Field("games", "Games brought with it", "whole", "Few games mean a higher K at first."),
    Field("peak", "Past peak", "number", "A former 2400 player keeps a lower K.", rare=True),
    Field("born", "Year of birth", "whole", "Never shown to members."),
    Field("fide_id", "FIDE ID"),
)
_RULES = Field("rules", "Rules", "choice", required=True, choices=BUILT_IN, first="elo")
_PERIOD = Field(
    "period",
    "A list comes out",
    "choice",
    required=True,
    choices=choices(*Calendar),
    first="monthly",
)
_ENTER = "enter", "Enter results"
_GAME = Field("game", "Game's number", "whole", required=True)


def _import(ledger: Ledger, file: tuple[str, bytes], **options: Any) -> Receipt:
    order, ratings, repeats = (options.pop(name) for name in ("order", "ratings", "repeats"))
    known, new = options.pop("source"), options.pop("new_source")
    return ledger.import_games(
        file,
        source=new or known,
        day_first=order and order == "day",
        use_ratings=ratings and ratings == "use",
        same_games=repeats == "same",
        allow_repeats=repeats == "rematches",
        **options,
    )


def _game_start(viewer: Viewer, query: Mapping[str, str]) -> dict[str, str]:
    if "game" not in query:
        return {}
    row = viewer.game(whole(query["game"]))
    sides = " v ".join(filter(None, (row["white"], row["black"])))
    when = f"on {row['date']}" if row["date"] else "no date yet"
    status = "" if row["status"] == "played" else f" ({row['status']})"
    return {"about": f"Game {row['game_id']}: {sides}, {row['result']}{status}, {when}"}


def _entry_start(viewer: Viewer, query: Mapping[str, str]) -> dict[str, str]:
    rows = [row for row in viewer.log() if str(row["entry"]) == query.get("entry")]
    return {"about": f"Entry {rows[0]['entry']}: {rows[0]['effect']}"} if rows else {}


def _player_start(viewer: Viewer, query: Mapping[str, str], into: str = "player") -> dict[str, str]:
    if "player" not in query:
        return {}
    rows = viewer.some_players([viewer.player_id(f"#{whole(query['player'])}")]).rows
    return {into: viewer.references(rows)[0]}


def _edit_player(ledger: Ledger, **options: Any) -> Receipt:
    standing, spelling, dropped = (options.pop(name) for name in ("standing", "spelling", "drop"))
    return ledger.edit_player(
        guest=standing and standing == "guest",
        spellings=[spelling] if spelling else [],
        drop_spellings=[dropped] if dropped else [],
        **options,
    )


def _set_rules(ledger: Ledger, rules: str, text: str | None, **options: Any) -> Receipt:
    if rules in BUILT_IN:
        return ledger.set_rules(rules, **options)
    with rules_file(text or "") as path:
        return ledger.set_rules(path, **options)


def _latest_period(viewer: Viewer, _: Mapping[str, str]) -> dict[str, str]:
    periods = viewer.periods()
    return {"period": periods[-1]["period"]} if periods else {}


def _import_choice(name: str, label: str, **options: str) -> Field:
    return Field(name, label, "choice", choices=options, rare=True)


ACTIONS = {
    "start": Action(
        "Start a ledger",
        "All of this can be changed later.",
        Ledger.init,
        [Field("name", "Club's name"), _RULES, _PERIOD],
        previews=False,
        onward=[("roster", "Import a roster"), ("import", "Import results"), _ENTER],
    ),
    "enter": Action(
        "Enter results",
        "Type a few letters of each name. For a bye, write BYE as Black.",
        Ledger.add_games,
        [
            Field("date", "Date", "date", required=True),
            Field("event", "Event"),
            Field("round", "Round"),
            Field("new", "Add unknown names as new players", "flag"),
        ],
        previews=False,
        asks_names=True,
        in_pool=True,
        onward=[("index.html", "See the ratings"), _ENTER],
    ),
    "import": Action(
        "Import results",
        "A spreadsheet, CSV, TRF, PGN or crosstable. Import the same sheet whenever it has "
        "changed: new rows are added, edited ones corrected and deleted ones withdrawn.",
        _import,
        [
            _FILE,
            Field(
                "source",
                "The file is the whole of",
                "source",
                "Left as it is, the file's rows show which source it is.",
            ),
            Field("new_source", "Or a new source, named", rare=True),
            Field("event", "Event", hint="Makes the whole file one event.", rare=True),
            Field("date", "Date", "date", "For a file without dates.", rare=True),
            _import_choice("order", "Dates like 03/04", day="Day first", month="Month first"),
            _import_choice(
                "repeats",
                "Rows like stored games",
                same="They are the same games",
                rematches="They are rematches",
            ),
            _import_choice(
                "ratings", "Newcomers' ratings", use="Use the file's ratings", ignore="Ignore them"
            ),
            Field("guests", "New players are guests", "flag", "Rated, but not listed.", rare=True),
            Field("members_only", "Leave out games with non-members", "flag", rare=True),
            Field(
                "speed", "Speed", hint="From an online site, only games such as blitz.", rare=True
            ),
            replace(_ESTABLISHED, rare=True),
            *_READING,
        ],
        in_pool=True,
        asks_names=True,
    ),
    "correct": Action(
        "Correct a game",
        "Fill in only what was wrong. Every later rating is worked out again.",
        Ledger.edit_game,
        [
            _GAME,
            Field("result", "Result", hint="1-0, 0-1, 1/2-1/2, +/- or -/+", check=parse_result),
            Field("date", "Date", "date"),
            Field("white", "White", "player"),
            Field("black", "Black", "player"),
            Field("round", "Round", rare=True),
            Field("event", "Event", rare=True),
        ],
        start=_game_start,
    ),
    "void": Action(
        "Void a game",
        "It stays on record, and stops counting.",
        lambda ledger, game, **terms: ledger.void_game(game, **terms),
        [_GAME],
        start=_game_start,
    ),
    "publish": Action(
        "Publish a list",
        "No correction alters a published list. Publishing it again makes a numbered revision.",
        Ledger.publish,
        [Field("period", "Period", required=True)],
        start=_latest_period,
        in_pool=True,
        onward=[("lists.html", "See the lists"), ("site.zip", "Download the site")],
    ),
    "undo": Action(
        "Undo",
        "The journal keeps both the entry and its undoing.",
        Ledger.undo,
        [Field("entry", "Entry", "whole", "Leave it blank for the latest.")],
        start=_entry_start,
    ),
    "roster": Action(
        "Import a roster",
        "Your members or an old rating list, with columns such as name, rating, games and born.",
        Ledger.import_players,
        [_FILE, _ESTABLISHED, *_READING],
        asks_names=True,
        in_pool=True,
        onward=[("import", "Import results"), ("index.html", "See the ratings")],
    ),
    "add-player": Action(
        "Add a player",
        "Only the name is needed.",
        Ledger.add_player,
        [
            Field("name", "Name", required=True),
            *_DETAILS,
            Field("guest", "Guest", "flag", "Rated, but not listed and without a page."),
            Field("namesake", "Somebody else of the same name", "flag", rare=True),
        ],
        previews=False,
        asks_names=True,
        in_pool=True,
    ),
    "edit-player": Action(
        "Edit player",
        "Fill in only what should change. A year of birth or a peak of 0 removes it.",
        _edit_player,
        [
            _PLAYER,
            Field("name", "New name"),
            Field("standing", "Member or guest", "choice", choices=choices("member", "guest")),
            *_DETAILS,
            Field("spelling", "Add a spelling", rare=True),
            Field("drop", "Remove a spelling", rare=True),
        ],
        start=_player_start,
        in_pool=True,
    ),
    "merge": Action(
        "Merge players",
        "For one person under two names. The duplicate's games go to the player who is kept.",
        Ledger.merge,
        [
            Field("duplicate", "Duplicate", "player", required=True),
            Field("kept", "Player to keep", "player", required=True),
        ],
        start=lambda viewer, query: _player_start(viewer, query, "duplicate"),
    ),
    "split": Action(
        "Split a player",
        "For two people under one name. Choose the games to move, and whose they are.",
        lambda ledger, games, **options: ledger.split(games=games or (), **options),
        [
            _PLAYER,
            Field(
                "games", "Games' numbers", "wholes", "From the Game column of their page: 12, 15"
            ),
            Field("spelling", "Or all games under this spelling"),
            Field("to", "Move them to", "player", "Leave it blank for a new player."),
            Field("name", "The new player's name", hint="Best one that tells the two apart."),
        ],
        start=_player_start,
    ),
    "adjust": Action(
        "Adjust a rating",
        "A bonus or a penalty, applied after that day's games.",
        Ledger.adjust,
        [
            _PLAYER,
            Field("points", "Points", "number", "Such as 25 or -10", required=True),
            Field("date", "Date", "date", required=True),
        ],
        start=_player_start,
        in_pool=True,
    ),
    "anonymise": Action(
        "Anonymise a leaver",
        "Removes their name, IDs and year of birth for good. No rating moves.",
        Ledger.anonymise,
        [_PLAYER],
        start=_player_start,
    ),
    "edit-event": Action(
        "Edit event",
        "Fill in only what should change.",
        Ledger.edit_event,
        [
            Field("event", "Event", hint="Its name, or its number as in #3.", required=True),
            Field("name", "New name"),
            Field("start", "First day", "date"),
            Field("end", "Last day", "date"),
            Field("system", "System", "choice", choices=choices("swiss", "round-robin", "free")),
            Field("tiebreaks", "Tie-breaks", hint="In order, such as BH/C1,BH,SB"),
            Field("rounds", "Rounds", "whole", rare=True),
            Field("edition", "Edition of the tie-break rules", "whole", "2024 or 2026", rare=True),
            Field("scoring", "Scoring", hint="A win, a draw and a loss: 3,1,0", rare=True),
            Field("bye", "Points for a bye", rare=True),
        ],
    ),
    "merge-events": Action(
        "Merge events",
        "For one event under two names. The duplicate's games go to the event that is kept.",
        Ledger.merge_events,
        [
            Field(
                "duplicate", "Duplicate", hint="Its name, or its number as in #3.", required=True
            ),
            Field("kept", "Event to keep", required=True),
        ],
        onward=[("events.html", "See the events")],
    ),
    "add-pool": Action(
        "Add a pool",
        "A separate rating of the same players, such as blitz.",
        Ledger.add_pool,
        [
            Field("name", "Name", required=True),
            _RULES,
            _PERIOD,
            Field("open_from", "Open with the ratings of", hint="Another pool's name."),
            _ESTABLISHED,
        ],
    ),
    "edit-pool": Action(
        "Edit this pool",
        "Fill in only what should change.",
        Ledger.edit_pool,
        [Field("name", "New name"), replace(_PERIOD, required=False, first="")],
        in_pool=True,
    ),
    "set-rules": Action(
        "Change the rules",
        "The preview shows how every rating would move.",
        _set_rules,
        [
            replace(_RULES, choices={"own": "The settings below"} | BUILT_IN),
            Field("text", "Settings", "long", "One K for everybody is: k = 32", check=check_rules),
            Field("start", "From", "date", "Leave it blank for all of history."),
        ],
        start=lambda viewer, query: {"rules": "own", "text": viewer.rules_toml()},
        in_pool=True,
    ),
    "settings": Action(
        "Settings",
        "What holds for all of the club's files.",
        lambda ledger, order, encoding, **terms: ledger.edit_settings(
            encoding=encoding or "", day_first=order and order == "day-first", **terms
        ),
        [
            Field("encoding", "Encoding", hint="Of files that are not Unicode, such as cp1250."),
            Field(
                "order", "Dates like 03/04", "choice", choices=choices("day-first", "month-first")
            ),
        ],
        previews=False,
        start=lambda viewer, query: {
            "encoding": viewer.settings()[0]["encoding"] or "",
            "order": viewer.settings()[0]["date_order"] or "",
        },
    ),
    "rename": Action(
        "Rename the club",
        "The name heads every page and list.",
        Ledger.rename,
        [Field("name", "Club's name", required=True)],
        previews=False,
    ),
    "go-back": Action(
        "Go back to a backup",
        "The backup replaces the whole ledger. A copy of the ledger as it is now is kept.",
        Ledger.go_back,
        [_FILE],
    ),
    "check": Action(
        "Check the ledger",
        "Replays every game, and mends any stored rating that differs. No game is changed.",
        Ledger.repair,
        [],
        previews=False,
        button="Check",
    ),
}
