"""The order in which games are rated."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ledger.rating.model import Game, game_field

# Each knockout stage, by the number of players left in it. Third place is played before the final.
_STAGES = (
    (r"qf|quarter ?finals?|cuartos(?: de final)?|viertelfinale?|quarts?(?: de finale)?", 8),
    (r"sf|semis?|semi ?final(?:s|es)?|halbfinale?|demi ?finales?", 4),
    (r"(?:3rd|third) place(?: play ?off)?|bronze(?: final)?", 3),
    (r"f|finals?|finale|grand final", 2),
)
_ROUND_WORD = re.compile("round|ronda|runde|ronde|rodada|turno|rnd|rd|r")
_NAMED, _NUMBERED, _KNOCKOUT = range(3)
# Each of these runs over every game of a first import.
_day, _time, _round = game_field("day"), game_field("time"), game_field("round")


class RoundKey(NamedTuple):
    kind: int
    numbers: tuple[int, ...]
    text: str = ""

    @property
    def is_knockout(self) -> bool:
        return self.kind == _KNOCKOUT


def round_name(label: str) -> str:
    """A round without its board or game number: "3" for "3.10"."""
    return re.sub(r"(?<=\w)(?:\.\d+)+$", "", label)


@lru_cache(maxsize=4096)
def round_key(label: str) -> RoundKey:
    """Sorts labels in playing order: "Group A", "2", "3.9", "3.10", "R16", "QF", "SF", "F"."""
    text = re.sub(r"[\s_-]+", " ", label.casefold()).strip()
    numbers = tuple(int(digits) for digits in re.findall(r"\d{1,9}", text))
    for pattern, players_left in _STAGES:
        if re.fullmatch(rf"(?:{pattern})[ .\d]*", text):
            return RoundKey(_KNOCKOUT, (-players_left, *numbers))
    if re.match(r"(?:round of |last )\d|r ?(?:16|32|64|128)\b", text):
        return RoundKey(_KNOCKOUT, (-numbers[0], *numbers[1:]))
    if re.fullmatch(r"1/\d{1,3}(?: finals?)?", text):
        return RoundKey(_KNOCKOUT, (-2 * numbers[1],))
    return RoundKey(_NUMBERED, numbers) if numbers else RoundKey(_NAMED, (), text)


def is_sequential(key: RoundKey) -> bool:
    """Whether a round has a place in the playing order, as "Group A" has not."""
    return key.kind != _NAMED


def round_keys(labels: Iterable[str]) -> dict[str, RoundKey]:
    """The keys of one event's labels. Beside "R15" or "R17", "R16" is plainly round sixteen."""
    keys = {label: round_key(label) for label in labels}
    numbered = {key.numbers[0] for key in keys.values() if key.kind == _NUMBERED}
    for label, (kind, numbers, _) in keys.items():
        if kind == _KNOCKOUT and re.match(r"(?i)r ?\d", label):
            number = -numbers[0]
            if numbered & {number - 1, number + 1}:
                keys[label] = RoundKey(_NUMBERED, (number, *numbers[1:]))
    return keys


def are_understood(labels: Iterable[str]) -> bool:
    """Whether these labels give a playing order: knockout stages, and one series of numbers.

    "Week 2" and "Week 10" are one series; "Winners Round 1" and "Losers Round 1" are two.
    """
    keys = round_keys(labels)
    series = {
        _ROUND_WORD.sub("", re.sub(r"[\W\d_]+|(?<=\d)(?:st|nd|rd|th)", "", label.casefold()))
        for label, key in keys.items()
        if key.kind == _NUMBERED
    }
    return len(series) <= 1 and all(map(is_sequential, keys.values()))


def _place(game: Game) -> tuple[int, int]:
    return -1 if game.time is None else game.time, game.id


def order_days(games: list[Game]) -> list[Game]:
    """Games given by date and then in order of entry, in rating order.

    Within a day that is by time (none first) and then by entry, except that an event's rounds go
    together, in round order, where its first game of the day stands, if they are all
    understood, or if a game was stored `by_round`.
    """
    if set(map(_time, games)) <= {None} and not any(map(_round, games)):
        return games
    days = (list(of_day) for _, of_day in groupby(games, _day))
    return [game for of_day in days for game in _order_day(of_day)]


def _order_day(games: list[Game]) -> list[Game]:
    games.sort(key=_place)
    if not any(map(_round, games)):
        return games
    events: defaultdict[int | None, list[Game]] = defaultdict(list)
    for game in filter(_round, games):
        events[game.event].append(game)
    # What goes in each game's place.
    blocks = {game.id: [game] for game in games}
    for block in events.values():
        labels = set(map(_round, block))
        if are_understood(labels) or any(game.by_round for game in block):
            keys = round_keys(labels)
            blocks |= {game.id: [] for game in block}
            blocks[block[0].id] = sorted(block, key=lambda game: keys[game.round or ""])
    return [game for block in blocks.values() for game in block]


def order_games(games: Iterable[Game]) -> list[Game]:
    """Any games in rating order; those that have no date yet come last."""
    by_date = sorted(games, key=lambda game: (game.day or date.max, game.id))
    return order_days(by_date)
