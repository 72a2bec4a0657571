"""Messages name commands and options. In a browser they should name pages and fields.

tests/web/test_wording.py reads every message in the source, and fails when these tables drift.
"""

import re

PHRASES = {
    "Add --new if this is a new player.": "If this is a newcomer, tick “Add unknown names”.",
    "add --namesake": "tick --namesake",
    "; --answer rate-variant would rate it": ", as answered",
    "; --all lists them": "",
    "; name that with --pool": "; switch to that",
    " --help` lists what can be": "` has a field for each",
    "`ledger undo`": "undo it in the journal",
    ", or use `ledger player edit NAME": ", or set “Games brought with it” in `ledger player edit",
    ": ledger player merge": ", use “Merge players” on",
    "either --spelling TEXT, or --game ID for each": "by their numbers, or by a spelling",
    ", or those chosen with --fide-id or --federation": "",
    "`import --event NAME`": "--event in `ledger import`",
    "`player show`": "their page",
}
COMMANDS = {
    "import": "Import results",
    "log": "Journal",
    "game edit": "Correct a game",
    "game void": "Void a game",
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
OPTIONS = {
    "skip-bad-rows": "Leave out bad rows",
    "day-first": "Day first",
    "month-first": "Month first",
    "use-ratings": "Use the file's ratings",
    "established": "Established players",
    "namesake": "Somebody else of the same name",
    "name": "New name",
    "game": "Games' numbers",
    "unrated-as": "Unrated count as",
    "under": "Rated under",
    "list": "On the list of",
    **{
        name: name.capitalize()
        for name in (
            *("black", "columns", "date", "encoding", "event", "player"),
            *("result", "round", "scoring", "sheet", "speed", "white"),
        )
    },
}
_COMMAND = re.compile(rf"`(?:ledger )?({'|'.join(COMMANDS)})[^`]*`")
_OPTION = re.compile(rf"(?<![\w-])--({'|'.join(OPTIONS)})(?![\w-])")


def for_a_browser(message: str) -> str:
    """Other backticks stay: O`Brien is spelled so in many a pairing program."""
    for old, new in PHRASES.items():
        message = message.replace(old, new)
    message = _COMMAND.sub(lambda found: f"“{COMMANDS[found[1]]}”", message)
    return _OPTION.sub(lambda found: f"“{OPTIONS[found[1]]}”", message)
