"""What the games of lichess and chess.com say in ways of their own."""

import re
from functools import lru_cache

from ledger.formats.values.cells import or_none
from ledger.formats.values.dates import read_time

# What these sites put in the Event tag of a game that is in no tournament.
_AGAINST_COMPUTER = r"vs\.? computer|play vs\.? bot|computer opponent"
_SINGLE_GAME = re.compile(
    r"(?:rated|casual) [\w -]{1,30} game|live chess(?: - .*)?|let's play!?(?: - .*)?"
    rf"|daily chess|online chess|{_AGAINST_COMPUTER}",
    re.IGNORECASE,
)
_LICHESS_COMPUTER = re.compile(r"lichess AI level [0-9]+|(?:Fairy-)?Stockfish level [0-9]+", re.I)
_CLOCK = re.compile(r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[AP]M\b)?", re.IGNORECASE)
_LAST_SECOND = 24 * 3600 - 1


@lru_cache(maxsize=1024)
def is_single_game(event_name: str) -> bool:
    return _SINGLE_GAME.fullmatch(event_name) is not None


def is_online(site: str | None, event_name: str | None, *, in_study: bool) -> bool:
    """Whether a game was played on such a site, and so has its ratings.

    TWIC's `chess.com INT` gives FIDE ratings. A study may hold games from anywhere.
    """
    if is_single_game(event_name or ""):
        return True
    where = (site or "").lower()
    if "/broadcast" in where or "/events" in where or where.endswith(" int"):
        return False
    if in_study and not re.search(r"chess\.com|lichess\.org/\w{8}$", where):
        return False
    return "lichess.org" in where or "chess.com" in where


def is_computer_event(event_name: str | None) -> bool:
    return re.fullmatch(_AGAINST_COMPUTER, event_name or "", re.IGNORECASE) is not None


def is_computer(player_name: str | None) -> bool:
    return _LICHESS_COMPUTER.fullmatch(player_name or "") is not None


def end_time(text: str, start_day: str | None, end_day: str | None) -> int | None:
    """Seconds after midnight from `9:00:00 PDT`. A game that ended on a later day goes last."""
    if start_day and end_day and end_day > start_day:
        return _LAST_SECOND
    clock = _CLOCK.match(text.strip())
    return or_none(read_time, clock[0]) if clock else None
