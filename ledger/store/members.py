"""Who is on the club's list on a day."""

from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import ColumnElement, Connection, and_, or_, select

from ledger.store.models import Club, Game, Player, Seat

USUAL_ACTIVE_MONTHS = 12


def is_member(day: date, *, with_leavers: bool = False) -> ColumnElement[bool]:
    """Of a `Player`. Somebody with no stated day of joining joins when added or first playing."""
    played = Game.played_on <= day, ~Game.void
    has_played = or_(
        *(select(Game.id).where(side == Player.id, *played).exists() for side in _SIDES),
        select(Game.id).join(Seat).where(Seat.player_id == Player.id, *played).exists(),
    )
    by_default = or_(Player.added_on.is_(None), Player.added_on <= day, has_played)
    has_joined = or_(
        and_(Player.joined.is_(None), by_default),
        and_(Player.joined.is_not(None), Player.joined <= day),
    )
    not_yet_guest = and_(Player.guest_since.is_not(None), Player.guest_since > day)
    stays = [] if with_leavers else [or_(Player.left_on.is_(None), Player.left_on > day)]
    return and_(has_joined, or_(~Player.guest, not_yet_guest), *stays)


def non_members(connection: Connection, day: date, *, with_leavers: bool = False) -> set[int]:
    query = select(Player.id).where(~is_member(day, with_leavers=with_leavers))
    return set(connection.scalars(query))


@dataclass(frozen=True)
class Eligibility:
    """What it takes to be on one day's list."""

    day: date
    unlisted: set[int]
    min_games: int = 0
    active_months: int = 0  # 0: however long ago their last game was

    @classmethod
    def for_period(cls, connection: Connection, day: date) -> "Eligibility":
        """A period's list keeps the inactive, unless the club has said otherwise."""
        min_games, months = connection.execute(select(Club.min_games, Club.active_months)).one()
        return cls(day, non_members(connection, day), min_games or 0, months or 0)

    @property
    def active_since(self) -> date:
        return months_before(self.day, self.active_months) if self.active_months else date.min

    def is_active(self, last_played: date | None) -> bool:
        return not self.active_months or (last_played or date.min) >= self.active_since

    def admits(self, player: int, games: int, last_played: date | None) -> bool:
        is_regular = games >= self.min_games and self.is_active(last_played)
        return is_regular and player not in self.unlisted


def months_before(day: date, months: int) -> date:
    """The same day of that month, or its last if it is shorter."""
    year, following = divmod(max(day.year * 12 + day.month - months, 13), 12)
    last = date(year, following + 1, 1) - timedelta(days=1)
    return last.replace(day=min(day.day, last.day))


_SIDES = Game.white_id, Game.black_id
