"""The names under which players are shown: to the organiser, or to the public."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date

from sqlalchemy import Connection, func, select

from ledger.core.messages import Namesake
from ledger.core.names import given_name_first
from ledger.store.bulk import among, read_rows
from ledger.store.models import Player
from ledger.store.pools import all_pools, today

# Set on a connection, it puts the public names into every report that is read through it.
PUBLIC_NAMES = "public_names"


def player_names(connection: Connection, players: Collection[int] | None = None) -> dict[int, str]:
    other = Player.__table__.alias("other").c
    same_name = select(other.id).where(
        other.name == Player.name, other.id != Player.id, other.merged_into.is_(None)
    )
    query = select(Player.id, Player.name, same_name.exists())
    if players is not None:
        query = query.where(among(Player.id, players))
    public = names_in_force(connection)
    return {
        player: public.get(player) or (Namesake(name, player) if is_shared else name)
        for player, name, is_shared in read_rows(connection, query)
    }


def names_in_force(connection: Connection) -> Mapping[int, str]:
    """The public names, if the public is reading."""
    names: Mapping[int, str] = connection.get_execution_options().get(PUBLIC_NAMES, {})
    return names


def public_names(connection: Connection) -> dict[int, str]:
    """Of those who have chosen one, and of juniors wherever a K would give their age away."""
    pools = [pool for pool in all_pools(connection) if pool.timeline.age_limits]
    first_years = [
        min(date.today(), today(connection, pool) or date.max).year - max(pool.timeline.age_limits)
        for pool in pools
    ]
    is_junior = Player.born >= min(first_years, default=date.max.year)
    query = select(Player.id, Player.name, Player.public_name)
    rows = read_rows(connection, query.where(Player.public_name.is_not(None) | is_junior))
    names = {player: chosen or _with_initial(name) for player, name, chosen in rows}
    bearers = Counter(names.values())
    others = select(Player.name, func.count()).where(~among(Player.id, names))
    if names:
        bearers.update(dict(read_rows(connection, others.group_by(Player.name))))
    return {p: Namesake(name, p) if bearers[name] > 1 else name for p, name in names.items()}


def _with_initial(name: str) -> str:
    first, *rest = given_name_first(name).split()
    surname = name if "," in name else "".join(rest[-1:])
    return f"{first} {surname[0]}." if rest else first
