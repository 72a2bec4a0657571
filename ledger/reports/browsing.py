"""What pages need beside the reports: search, and who has a page."""

from collections.abc import Collection, Hashable

from sqlalchemy import Connection, func, select

from ledger.core.names import name_key, name_words
from ledger.output.table import Row
from ledger.reports.games import game_rows
from ledger.store.bulk import among, read_rows
from ledger.store.models import Club, Entry, Game, Player, Rating, Spelling
from ledger.store.pools import PoolView, load_games
from ledger.store.shown_names import names_in_force, player_names

_MOST_WORDS = 6


def identity(connection: Connection) -> tuple[str | None, Hashable]:
    """The club's name, and a mark that changes whenever anything in the ledger does."""
    query = select(Club.name, Club.salt, Entry.id, Entry.at).join_from(
        Club, Entry, Entry.id == select(func.max(Entry.id)).correlate(None).scalar_subquery()
    )
    name, *mark = connection.execute(query).one()
    return name, tuple(mark)


def members(connection: Connection, pool: PoolView, players: Collection[int] | None) -> set[int]:
    """Those who have a rating or a rated game in the pool, and are neither guests nor leavers."""
    query = select(Rating.player_id).join_from(Rating, Player, Rating.player_id == Player.id)
    query = query.where(Rating.pool_id == pool.id, ~Player.guest, ~Player.anonymised)
    if players is not None:
        query = query.where(among(Rating.player_id, players))
    return set(connection.scalars(query))


def search(connection: Connection, text: str, limit: int) -> list[int]:
    """Players with every word of `text` somewhere in a spelling of their name."""
    words = name_words(text)[:_MOST_WORDS] or [name_key(text)]
    fits = [Spelling.key.contains(word, autoescape=True) for word in words]
    query = select(Spelling.player_id).where(*fits, Spelling.text.is_not(None))
    whole = connection.scalars(query.where(Spelling.key == name_key(text))).all()
    return list(dict.fromkeys([*whole, *connection.scalars(query.limit(limit))]))[:limit]


def search_in_public(connection: Connection, text: str, limit: int) -> list[int]:
    """Likewise, but only in the name that is shown, as other spellings are kept back."""
    words, public = name_words(text)[:_MOST_WORDS] or [name_key(text)], names_in_force(connection)
    fits = [Spelling.key.contains(word, autoescape=True) for word in words]
    query = select(Player.id).join(Spelling).where(*fits, Spelling.text == Player.name)
    whole_first = query.order_by(Spelling.key != name_key(text), Player.id)
    found = [
        p for p in connection.scalars(whole_first.limit(limit + len(public))) if p not in public
    ]
    found += [p for p, name in public.items() if all(word in name_key(name) for word in words)]
    return list(dict.fromkeys(found))[:limit]


def latest_anonymising(connection: Connection) -> int:
    query = select(func.max(Entry.id)).where(Entry.action == "player anonymise")
    return connection.scalar(query) or 0


def namesakes(connection: Connection, names: Collection[str]) -> set[str]:
    """Those of `names` that more than one player bears."""
    query = select(Spelling.key).where(Spelling.key.in_(list(map(name_key, names))))
    query = query.group_by(Spelling.key).having(func.count(Spelling.player_id.distinct()) > 1)
    shared = set(connection.scalars(query))
    return {name for name in names if name_key(name) in shared}


def roll(connection: Connection, offset: int, limit: int) -> tuple[list[int], int]:
    """One page of everybody in the ledger, in order of number, and how many there are in all."""
    standing = Player.merged_into.is_(None)
    page = select(Player.id).where(standing).order_by(Player.id).offset(offset).limit(limit)
    total = connection.scalar(select(func.count()).where(standing))
    return list(connection.scalars(page)), total or 0


def one_game(connection: Connection, game: int) -> Row | None:
    return next(iter(game_rows(connection, load_games(connection, Game.id == game))), None)


def lineups(
    connection: Connection, games: Collection[int]
) -> dict[int, list[list[tuple[int, str]]]]:
    """By game, the number and the name of everybody on each side."""
    if not games:
        return {}
    found = load_games(connection, among(Game.id, games))
    names = player_names(connection, {player for game in found for player in game.players})
    return {game.id: [[(p, names[p]) for p in side] for side in game.sides] for game in found}


def entry_actions(connection: Connection, entries: Collection[int]) -> dict[int, str]:
    query = select(Entry.id, Entry.action).where(among(Entry.id, entries))
    return dict(read_rows(connection, query)) if entries else {}


def entry_stamped(connection: Connection, start: str) -> tuple[int, str] | None:
    query = select(Entry.id, Entry.token).where(Entry.token.startswith(start))
    return next(iter(read_rows(connection, query)), None)
