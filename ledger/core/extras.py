"""What a game has beyond White, Black and an outcome. Most games have none of it.

White and Black are the first players of the first two sides, and the outcome is between those.
"""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from ledger.core.outcome import DRAW, LOSS, WIN, Outcome
from ledger.core.score import Score

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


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
        stated: dict[str, Any] = {
            name: value for name, value in zip(self._fields, self, strict=True) if value
        }
        if self.score:
            stated["score"] = str(self.score)
        return _encode(stated) if stated else None

    def sides(self, white: Any, black: Any) -> list[list[Any]]:
        """Each side's players. A side with nobody named is empty."""
        sides = [[] if white is None else [white], [] if black is None else [black]]
        for side, player, _ in self.others:
            if side == len(sides):
                sides.append([])
            sides[side].append(player)
        return sides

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
_score = lru_cache(maxsize=4096)(Score.parse)


@lru_cache(maxsize=16_384)  # a batch of games is looked at several times over
def read_extras(text: str | None) -> Extras:
    if text is None:
        return NO_EXTRAS
    stated = json.loads(text).get
    return Extras(
        tuple([Seat(*seat) for seat in stated("others", ())]),
        tuple(stated("places", ())),
        _score(score) if (score := stated("score")) else None,
        tuple(stated("teams", ())),
        stated("board"),
    )


def seats_of(sides: Sequence[Sequence[Any]]) -> tuple[Seat, ...]:
    """For all but White and Black."""
    return tuple([Seat(at, each) for at, side in enumerate(sides) for each in side[at < 2 :]])


def other_players(texts: Sequence[str | None]) -> set[Any]:
    return {seat.player for text in filter(None, texts) for seat in read_extras(text).others}
