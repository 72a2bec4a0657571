"""What a game has beyond White, Black and an outcome. Most games have none of it.

White and Black are the first players of the first two sides, and the outcome is between those.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple, Self

import orjson

from ledger.core.outcome import DRAW, LOSS, WIN, Outcome
from ledger.core.score import Score


class Seat(NamedTuple):
    """A player other than White and Black."""

    side: int  # 0 is White's
    player: Any  # an ID or, in a source's rows, a name's number
    spelling: int | None = None


class Extras(NamedTuple):
    others: tuple[Seat, ...] = ()
    places: tuple[int, ...] = ()  # of three sides or more, once played: 1, 2, 2, 4
    score: Score | None = None
    teams: tuple[Any, ...] = ()  # of the first two sides
    board: int | None = None

    @property
    def text(self) -> str | None:
        """As it is stored: JSON, with only what is stated."""
        others, places, score, teams, board = self
        stated: dict[str, Any] = {"others": others} if others else {}
        if places:
            stated["places"] = places
        if score:
            stated["score"] = _score_text(score)
        if teams:
            stated["teams"] = teams
        if board:
            stated["board"] = board
        return orjson.dumps(stated, default=tuple).decode() if stated else None

    def sides(self, white: Any, black: Any) -> list[list[Any]]:
        """Each side's players. A side with nobody named is empty."""
        sides = [[] if white is None else [white], [] if black is None else [black]]
        for side, player, _ in self.others:
            if side == len(sides):
                sides.append([])
            sides[side].append(player)
        return sides

    def seats(self, white: Any, black: Any) -> list[tuple[int, Any, int | None]]:
        """Everybody's `Seat`, in the order in which a game's changes are recorded."""
        return [(0, white, None), (1, black, None), *self.others]

    def standings(self, outcome: Outcome) -> Sequence[int]:
        """Each side's WIN, DRAW or LOSS. Of several, first alone wins and shared first draws."""
        if not self.places:
            return outcome.white, outcome.black
        first = min(self.places)
        best = WIN if self.places.count(first) == 1 else DRAW
        return [best if place == first else LOSS for place in self.places]

    def swapped(self) -> Self:
        """With the first two sides exchanged."""
        seats = (
            seat._replace(side=1 - seat.side) if seat.side < 2 else seat for seat in self.others
        )
        return self._replace(
            others=tuple(sorted(seats, key=lambda seat: seat.side)),
            places=(*self.places[1::-1], *self.places[2:]),
            score=self.score and self.score.swapped(),
            teams=self.teams[::-1],
        )

    def reseated(self, change: Callable[[Seat], Seat]) -> Self:
        return self._replace(others=tuple(map(change, self.others)))


NO_EXTRAS = Extras()
_new = tuple.__new__  # a third of a named tuple's own cost, which tells on a file of doubles
_score = lru_cache(maxsize=4096)(Score.parse)
_score_text = lru_cache(maxsize=4096)(Score.__str__)


@lru_cache(maxsize=1024)  # reports look at a game several times over, and scores recur
def read_extras(text: str | None) -> Extras:
    if text is None:
        return NO_EXTRAS
    stated = orjson.loads(text).get
    seats = tuple(map(_new, repeat(Seat), stated("others", ())))
    score = _score(written) if (written := stated("score")) else None
    places, teams = tuple(stated("places", ())), tuple(stated("teams", ()))
    return _new(Extras, (seats, places, score, teams, stated("board")))


def seats_of(
    sides: Sequence[Sequence[Any]], seat: Callable[[int, Any], Seat] = Seat
) -> tuple[Seat, ...]:
    """For all but White and Black."""
    return tuple([seat(at, each) for at, side in enumerate(sides) for each in side[at < 2 :]])


def seats_in(text: str) -> Sequence[Sequence[Any]]:
    """Just `others`, as plain lists: a fifth of the cost of `read_extras`, for whole files."""
    seats: Sequence[Sequence[Any]] = orjson.loads(text).get("others", ())
    return seats


def other_players(texts: Iterable[str | None]) -> set[Any]:
    return {player for text in filter(None, texts) for _, player, _ in seats_in(text)}
