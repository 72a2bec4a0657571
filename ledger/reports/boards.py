"""A round's boards, with what each result is worth to each player."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from ledger.core.extras import read_extras
from ledger.core.messages import Message
from ledger.core.outcome import BYES, Outcome, Status
from ledger.output.table import Column, Kind, Row, Table
from ledger.pairing.schedule import Rounds
from ledger.rating import model
from ledger.rating.processor import active_in, rate
from ledger.rating.units import exact, shown
from ledger.reports import columns
from ledger.reports.calc import OUTCOMES
from ledger.reports.event_data import EventData
from ledger.store.bulk import among
from ledger.store.models import Game
from ledger.store.pools import PoolView, load_facts, load_games
from ledger.store.states import played_games, snapshots_before
from ledger.tournament.rounds import name_of_round

# By game and player, what each outcome would do.
_Stakes = dict[tuple[int, int], dict[Outcome, model.Side]]


def result_in_words(row: Row) -> str:
    if row["status"] == Status.BYE:
        return bye_name(next(each for each in BYES if each == row["result"]))
    return (
        "" if row["side"] > 1 or row["status"] == Status.PENDING else row["score"] or row["result"]
    )


_COLUMNS = (
    Column("round"),
    Column("date", None, Kind.DATE),
    Column("board", "Board", Kind.WHOLE),
    Column("game_id", "Game", Kind.WHOLE, spare=2),
    Column("side", None, Kind.WHOLE),
    Column("colour"),
    columns.PLAYER,
    columns.PLAYER_ID,
    Column("rating", "Rating", Kind.WHOLE, spare=1),
    Column("win", "Win", Kind.SIGNED),
    Column("draw", "Draw", Kind.SIGNED),
    Column("loss", "Loss", Kind.SIGNED),
    Column("result", "Result", text=result_in_words),
    Column("score"),
    Column("status"),
    columns.CHANGE,
)


def event_round(connection: Connection, data: EventData, label: str | None) -> Table:
    """A row for each player. An unplayed game has what is at stake, and a played one its change."""
    name = Rounds(data.event).find(label)
    boards = numbered_boards(connection, data, name)
    games = [game for _, game in boards]
    pending = [game for game in games if game.outcome is Outcome.PENDING and len(game.sides) == 2]
    stakes = _stakes(connection, data.pool, pending)
    rated = played_games(connection, among(Game.id, [game.id for game in games]))
    effects = {(game.game_id, game.player): game.own for game in rated}
    rows = []
    for number, game in boards:
        extras = read_extras(game.extras)
        score, result = extras.score, "-".join(map(str, extras.places)) or str(game.outcome)
        has_colours = game.coloured and number is not None and len(game.sides) == 2
        for at, side in enumerate(game.sides):
            for player in side:
                worth = stakes.get((game.id, player), {})
                effect = effects.get((game.id, player), model.Side())
                basis = worth.get(Outcome.DRAWN, effect)
                rating = basis.used or basis.before
                row = {
                    "round": name,
                    "date": game.day,
                    "board": number,
                    "game_id": game.id,
                    "side": at + 1,
                    "colour": ("white", "black")[at] if has_colours else None,
                    "player": data.names[player],
                    "player_id": player,
                    "rating": None if rating is None else shown(rating),
                }
                for key, outcome in OUTCOMES.items():
                    own = outcome.swapped() if at else outcome
                    row[key] = exact(worth[own].delta) if worth else None
                row |= {"result": result, "score": score and str(score)}
                rows.append(
                    row | {"status": str(game.outcome.status), "change": exact(effect.delta)}
                )
    table = Table(Message("pairing.round", event=data.name, round=name), _COLUMNS, rows)
    if any(row["colour"] for row in rows):
        table.footer.append(Message("pairing.white_first"))
    if any(data.pool.timeline.on(game.day or date.today()).score == "share" for game in pending):
        table.footer.append(Message("pairing.by_share"))
    unused = (key for key in (*OUTCOMES, "change") if all(row[key] is None for row in rows))
    return table.hiding(*unused)


def numbered_boards(
    connection: Connection, data: EventData, name: str
) -> list[tuple[int | None, model.Game]]:
    """A round's games by board, then its byes. A void game leaves its number unused."""
    games = [data.games[at] for at in Rounds(data.event).positions[name]]
    void = load_games(connection, Game.event_id == data.id, Game.void.is_(True))
    games += [game for game in void if game.round and name_of_round(game.round) == name]
    games.sort(key=lambda game: (game.outcome.status is Status.BYE, game.id))
    return [
        (None if game.outcome.status is Status.BYE else number, game)
        for number, game in enumerate(games, 1)
        if not game.void
    ]


def board_state(game: model.Game) -> str:
    """All that a result entered for it takes for granted."""
    return f"{game.sides} {game.outcome} {read_extras(game.extras).score} {game.void}"


def bye_name(outcome: Outcome) -> Message:
    return Message(f"pairing.is_{outcome.name.lower()}")


def _stakes(connection: Connection, pool: PoolView, pending: Sequence[model.Game]) -> _Stakes:
    """As for a prediction, the period is replayed with the result in it, but for many at once."""
    stakes: _Stakes = {}
    for day, together in _unconnected(pending):
        since, facts = pool.calendar.start(day), load_facts(connection, pool)
        facts = replace(facts, adjustments=[each for each in facts.adjustments if each.day < day])
        within = Game.played_on.between(since - pool.timeline.reach, day)
        games = load_games(connection, Game.pool_id == pool.id, within)
        games = [game for game in games if game.id not in together]
        players = active_in([*games, *together.values()], facts.adjustments) - {None}
        before = snapshots_before(connection, pool, since, players)
        for outcome in OUTCOMES.values():
            played = [game._replace(outcome=outcome, day=day) for game in together.values()]
            states = {p: snapshot.resumed(facts.born.get(p)) for p, (_, snapshot) in before.items()}
            replay = sorted(games + played, key=model.game_field("day", "id"))
            for period in rate(facts, [replay], states, since):
                for change in period.changes:
                    if game := together.get(change[0]):
                        others = (seat.player for seat in read_extras(game.extras).others)
                        seated = game.white, game.black, *others
                        for player, side in zip(seated, model.sides_in(change), strict=True):
                            stakes.setdefault((game.id, player), {})[outcome] = side
    return stakes


def _unconnected(games: Sequence[model.Game]) -> Iterator[tuple[date, dict[int, model.Game]]]:
    """Games of one day that share no player, so that no result bears on another."""
    while games:
        day, busy, together = games[0].day, set[int](), {}
        for game in games:
            if game.day == day and busy.isdisjoint(game.players):
                together[game.id] = game
                busy.update(game.players)
        yield day or date.today(), together
        games = [game for game in games if game.id not in together]
