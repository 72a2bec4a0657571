"""The order in which games are rated."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import groupby

from ledger.rating.model import Game, game_field

RoundKey = tuple[int, tuple[int, ...], str]

# Each knockout stage, by the number of players left in it. Third place is played before the final.
_STAGES = (
    (r"qf|quarter ?finals?|cuartos(?: de final)?|viertelfinale?|quarts?(?: de finale)?", 8),
    (r"sf|semis?|semi ?final(?:s|es)?|halbfinale?|demi ?finales?", 4),
    (r"(?:3rd|third) place(?: play ?off)?|bronze(?: final)?", 3),
    (r"f|finals?|finale|grand final", 2),
)
_NAMED, _NUMBERED, _KNOCKOUT = range(3)
_day, _time, _round = map(game_field, ("day", "time", "round"))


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
            return _KNOCKOUT, (-players_left, *numbers), ""
    if re.match(r"(?:round of |last )\d|r ?(?:16|32|64|128)\b", text):
        return _KNOCKOUT, (-numbers[0], *numbers[1:]), ""
    if re.fullmatch(r"1/\d{1,3}(?: finals?)?", text):
        return _KNOCKOUT, (-2 * numbers[1],), ""
    return (_NUMBERED, numbers, "") if numbers else (_NAMED, (), text)


def is_sequential(key: RoundKey) -> bool:
    """Whether a round has a place in the playing order, as "Group A" has not."""
    return key[0] != _NAMED


def round_keys(labels: Iterable[str]) -> dict[str, RoundKey]:
    """The keys of one event's labels. Beside "R15" or "R17", "R16" is plainly round sixteen."""
    keys = {label: round_key(label) for label in labels}
    numbered = {key[1][0] for key in keys.values() if key[0] == _NUMBERED}
    for label, (kind, numbers, _) in keys.items():
        if kind == _KNOCKOUT and re.match(r"(?i)r ?\d", label):
            number = -numbers[0]
            if numbered & {number - 1, number + 1}:
                keys[label] = _NUMBERED, (number, *numbers[1:]), ""
    return keys


def _place(game: Game) -> tuple[int, int]:
    return -1 if game.time is None else game.time, game.id


def order_days(games: list[Game]) -> list[Game]:
    """Games given by date and then in order of entry, in rating order.

    Within a day that is by time (none first) and then by entry, except that an event's rounds go
    together, in round order, where its first game of the day stands.
    """
    if set(map(_time, games)) <= {None} and not any(map(_round, games)):
        return games
    return [game for _, of_day in groupby(games, _day) for game in _order_day(list(of_day))]


def _order_day(games: list[Game]) -> list[Game]:
    games.sort(key=_place)
    if not any(map(_round, games)):
        return games
    blocks: list[list[Game]] = []
    events: dict[int | None, list[Game]] = {}
    for game in games:
        if not game.round:
            blocks.append([game])
        elif game.event in events:
            events[game.event].append(game)
        else:
            blocks.append(events.setdefault(game.event, [game]))
    for block in events.values():
        keys = round_keys({game.round or "" for game in block})
        block.sort(key=lambda game: keys[game.round or ""])
    return [game for block in blocks for game in block]


def order_games(games: Iterable[Game]) -> list[Game]:
    """Any games in rating order; those that have no date yet come last."""
    return order_days(sorted(games, key=lambda game: (game.day or date.max, game.id)))
