"""The speed of a PGN game, as the place where it was played names it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.formats.values.cells import excerpt

SPEEDS = "ultrabullet", "bullet", "blitz", "rapid", "classical", "correspondence"
_OTHER_NAMES = {"standard": "classical", "daily": "correspondence"}

_NAMED = re.compile(rf"(?:rated|casual) ({'|'.join(SPEEDS)}) game", re.IGNORECASE)
_TIME_CONTROL = re.compile(
    r"(?:(?P<moves>[0-9]{1,3})/)?(?P<base>[0-9]{1,8})(?:\+(?P<increment>[0-9]{1,4}))?"
)


class _Scale(NamedTuple):
    moves: int  # the increments that a game is taken to last
    under: dict[str, int]  # each speed's limit in seconds
    slowest: str


_LICHESS = _Scale(40, {"ultrabullet": 30, "bullet": 180, "blitz": 480, "rapid": 1500}, "classical")
_CHESS_COM = _Scale(40, {"bullet": 180, "blitz": 600}, "rapid")
_FIDE = _Scale(60, {"blitz": 601, "rapid": 3600}, "classical")  # Rapid and Blitz Regulations 1.1


def speed_of(site: str | None, event_name: str | None, time_control: str | None) -> str | None:
    if named := _NAMED.fullmatch(event_name or ""):
        return named[1].lower()
    where = (site or "").lower()
    scale = _LICHESS if "lichess" in where else _CHESS_COM if "chess.com" in where else _FIDE
    clock = _TIME_CONTROL.match(time_control or "")
    if not clock:
        return "correspondence" if time_control == "-" and scale is _LICHESS else None
    if clock["moves"] == "1":  # so long for each move
        return "correspondence"
    seconds = int(clock["base"]) + scale.moves * int(clock["increment"] or 0)
    return next((speed for speed, limit in scale.under.items() if seconds < limit), scale.slowest)


def other_speeds(
    file_name: str, speeds: Sequence[str | None], asked: str, notes: list[Message]
) -> set[int]:
    """The rows to leave out so that only the speed asked for remains. Notes any of no speed."""
    wanted = _OTHER_NAMES.get(asked.strip().lower(), asked.strip().lower())
    if wanted not in SPEEDS:
        raise LedgerError("pgn.unknown_speed", text=excerpt(asked), speeds=list(SPEEDS))
    if not any(speeds):
        raise LedgerError("pgn.no_speeds", file=file_name)
    counts = Counter(speeds)
    if wanted not in counts:
        others = [
            Message("pgn.of_speed" if speed else "pgn.of_no_speed", count=count, speed=speed)
            for speed, count in counts.most_common()
        ]
        raise LedgerError("pgn.none_of_speed", file=file_name, speed=wanted, others=others)
    if None in counts:
        notes.append(Message("pgn.no_speed_left_out", file=file_name, count=counts[None]))
    return {row for row, speed in enumerate(speeds) if speed != wanted}
