"""The notation of crosstables: `12w1` and `3:W` for a round, `1 ½` in a round-robin grid."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ledger.core.outcome import DRAW, LOSS, WIN, Status
from ledger.formats.values.cells import folded, unguarded
from ledger.formats.wallchart.chart import RoundCell, bye_cell, result_cell

_MARKS = {
    "1": (Status.PLAYED, WIN),
    "½": (Status.PLAYED, DRAW),
    "=": (Status.PLAYED, DRAW),
    "0": (Status.PLAYED, LOSS),
    "+": (Status.FORFEIT, WIN),
    "-": (Status.FORFEIT, LOSS),
    "*": (Status.PENDING, LOSS),
    "?": (Status.PENDING, LOSS),
    "": (Status.PENDING, LOSS),
}
# Swiss Perfect writes a game at the board with a letter, and points given without one by sign.
_SWISS_PERFECT_MARKS = _MARKS | {
    "w": (Status.PLAYED, WIN),
    "d": (Status.PLAYED, DRAW),
    "l": (Status.PLAYED, LOSS),
    "=": (Status.UNRATED, DRAW),
}
_THREE_POINT_MARKS = _MARKS | {"3": (Status.PLAYED, WIN), "1": (Status.PLAYED, DRAW)}

_HALF = re.compile(r"1/2|0[.,]50?")
_WHOLE = re.compile(r"(?<=[0-9])[.,]00?")
_GAME = re.compile(r"([0-9]{1,4})([wbsn-])([10½=+*?-]?)(u?)")
_SWISS_PERFECT = re.compile(r"([0-9]{0,4}):([wdl=+-]?)")
_FINISHED = re.compile(r"[0-9]{1,4}(?:[wbsn][10½=+-]|:[wdl])")
_BOTH_SCORES = re.compile("[10½]-[10½]")
_GRID_GAME = re.compile(r"([013½=+*?-])(u?)")
_GRID_GAMES = re.compile(f"(?:{_GRID_GAME.pattern})*")
_BYE = re.compile(r"-{0,2}([10½=+]?)")


def _plain(text: str) -> str:
    return _WHOLE.sub("", _HALF.sub("½", folded(text))).replace(" ", "")


def is_blank(text: str) -> bool:
    return text.strip() in ("", ":")


def names_an_opponent(text: str) -> bool:
    """Two games in a square of a grid, as in `1 -`, can look like an opponent and no colour."""
    plain = _plain(text)
    if _GRID_GAMES.fullmatch(plain):
        return False
    return bool(_GAME.fullmatch(plain) or _SWISS_PERFECT.fullmatch(plain))


def holds_games(texts: Iterable[str]) -> bool:
    """Whether a column has both sides of a finished game. A school's class `5b` has no result."""
    return sum(_FINISHED.fullmatch(_plain(text)) is not None for text in texts) > 1


def white_letter(texts: Iterable[str]) -> str:
    """French and Spanish have `n` for Black, and then `b` is White. One `n` may be a slip."""
    letters = Counter(game[2] for text in texts if (game := _GAME.fullmatch(_plain(text))))
    return "b" if letters["n"] > letters["w"] else "w"


@lru_cache(maxsize=8192)
def round_cell(text: str, white: str) -> RoundCell | None:
    """None if the text is not in the notation."""
    plain, shown = _plain(text), unguarded(text)[:20]
    if game := _GAME.fullmatch(plain):
        status, score = _marked(_MARKS[game[3]], game[4])
        has_white = None if game[2] == "-" else game[2] == white
        return result_cell(shown, status, score, int(game[1]), has_white)
    if game := _SWISS_PERFECT.fullmatch(plain):
        status, score = _SWISS_PERFECT_MARKS[game[2]]
        return result_cell(shown, status, score, int(game[1] or 0))
    if bye := _BYE.fullmatch(plain):
        return result_cell(shown, *_MARKS[bye[1]], None) if bye[1] else bye_cell(shown, None)
    return None


def _marked(result: tuple[Status, int], unrated: str) -> tuple[Status, int]:
    return (Status.UNRATED, result[1]) if unrated and result[0] is Status.PLAYED else result


def is_diagonal(text: str) -> bool:
    return not folded(text).strip("*x×•■#\\/- ")


def is_both_scores(text: str) -> bool:
    """`1-0` looks like a win, a forfeit and a loss, but means one game, or else two."""
    return _BOTH_SCORES.fullmatch(_plain(text)) is not None


def has_three_points(text: str) -> bool:
    return _plain(text) == "3"


def grid_cells(text: str, opponent: int, *, three_points: bool = False) -> list[RoundCell] | None:
    """One cell for each game against the opponent; None if the text is not in the notation."""
    marks = _THREE_POINT_MARKS if three_points else _MARKS
    plain = _plain(text)
    if not _GRID_GAMES.fullmatch(plain) or ("3" in plain and not three_points):
        return None
    shown = unguarded(text)[:20]
    games = _GRID_GAME.findall(plain)
    return [RoundCell(shown, *_marked(marks[mark], unrated), opponent) for mark, unrated in games]
