"""Messages name commands and options. In a browser they should name pages and fields."""

import re

_IN_A_BROWSER = {
    "Add --new if this is a new player.": "If this is a newcomer, tick “Add unknown names”.",
    "add --namesake": "tick --namesake",
    "; --all lists them": "",
    "run `ledger undo`": "undo it in the journal",
    "`ledger undo`": "undo it in the journal",
    ": ledger undo": ", undo it in the journal.",
    "`ledger player edit NAME --games": "“Edit player” to set the games brought to",
    ": ledger player merge": ", use “Merge players” on",
    "`ledger verify --repair`": "“Check the ledger”",
}
_COMMANDS = {
    "import": "Import results",
    "log": "Journal",
    "game edit": "Correct",
    "game void": "Void",
    "game list": "Results",
    "player edit": "Edit player",
    "player import": "Import a roster",
    "player list": "Players",
    "player merge": "Merge players",
    "player split": "Split a player",
    "player duplicates": "Close names",
    "event edit": "Edit event",
    "event list": "Events",
    "period publish": "Publish a list",
    "pool add": "Add a pool",
    "rules set": "Change the rules",
}
_OPTIONS = {
    "allow-repeats": "They are rematches",
    "same-games": "They are the same games",
    "skip-bad-rows": "Leave out bad rows",
    "day-first": "Day first",
    "month-first": "Month first",
    "use-ratings": "Use the file's ratings",
    "established": "Established players",
    "namesake": "Somebody else of the same name",
    "game": "Games' numbers",
    "unrated-as": "Tie-breaks",
    **{
        name: name.capitalize()
        for name in (
            *("black", "columns", "date", "encoding", "event", "name", "player", "pool"),
            *("result", "round", "scoring", "sheet", "spelling", "white"),
        )
    },
}
_COMMAND = re.compile(rf"`ledger ({'|'.join(_COMMANDS)})[^`]*`")
_OPTION = re.compile(rf"(?<![\w-])--({'|'.join(_OPTIONS)})(?![\w-])")


def for_a_browser(message: str) -> str:
    for old, new in _IN_A_BROWSER.items():
        message = message.replace(old, new)
    message = _COMMAND.sub(lambda found: f"“{_COMMANDS[found[1]]}”", message)
    return _OPTION.sub(lambda found: f"“{_OPTIONS[found[1]]}”", message).replace("`", "")
