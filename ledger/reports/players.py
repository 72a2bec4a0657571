"""Who is in the ledger, and one player's profile."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, select

from ledger.names import name_key
from ledger.outcome import DRAW, LOSS, WIN
from ledger.output.table import Column, Kind, Row, Table, plain_number
from ledger.rating.model import Snapshot
from ledger.rating.periods import ONE_DAY
from ledger.rating.rules import Rules
from ledger.rating.units import POINT, exact, shown
from ledger.rating.wording import k_reason
from ledger.reports import columns
from ledger.reports.columns import k_value, rating_cells
from ledger.reports.history import Step, names_in
from ledger.store.bulk import among, read_rows
from ledger.store.lookup import player_names
from ledger.store.models import Game, OutsideId, Player, Rating, Spelling
from ledger.store.pools import PoolView, birth_years, today
from ledger.store.states import PlayedGame, current_snapshots, history

_BORN = Column("born", "Born", Kind.WHOLE, spare=1, private=True)
_FIDE_ID = Column("fide_id", "FIDE ID", spare=2)
_GUEST = Column("guest", "Guest", Kind.FLAG, spare=1)
_LAST_PLAYED = Column("last_played", "Last game", Kind.DATE, spare=3)
_SPELLINGS = Column("spellings", "Also spelled", spare=4, private=True)
_LIST = (
    columns.PLAYER_ID._replace(heading="ID"),
    columns.PLAYER,
    columns.RATING,
    columns.EXACT._replace(heading=None),
    columns.GAMES,
    columns.PROVISIONAL,
    _LAST_PLAYED,
    _BORN,
    _FIDE_ID,
    _GUEST,
    _SPELLINGS,
)
_BEST_WINS = (
    Column("opponent", "Opponent"),
    Column("opponent_id", None, Kind.WHOLE),
    Column("opponent_rating", "Rated", Kind.EXACT),
    Column("date", "Date", Kind.DATE),
)
_OPPONENTS = (
    *_BEST_WINS[:2],
    columns.GAMES,
    *(column._replace(spare=0) for column in columns.RESULTS),
    columns.CHANGE,
)


def _described(text: str, needs: str) -> Callable[[Row], str]:
    return lambda row: text.format(**row) if row[needs] else ""


def _rating_text(row: Row) -> str:
    if row["rating"] is None:
        return "none yet"
    return f"{row['rating']} ({row['exact']:.2f}){', provisional' if row['provisional'] else ''}"


def _number(key: str, heading: str | None = None, text: str = "", needs: str = "") -> Column:
    return Column(key, heading, Kind.NUMBER, text=_described(text, needs or key) if text else None)


_PROFILE = (
    Column("player"),
    columns.PLAYER_ID,
    Column("rating", "Rating", Kind.WHOLE, text=_rating_text),
    *map(_number, ("exact", "wins", "draws", "losses", "brought", "white_games", "black_games")),
    columns.PROVISIONAL,
    _number("peak", "Peak", "{peak}{peak_text}"),
    Column("peak_date", None, Kind.DATE),
    _number("opening", "Opened at", "{opening:g}"),
    _number("games", "Games", "{games}: {wins} won, {draws} drawn, {losses} lost{brought_text}"),
    Column("k", "Next K", Kind.NUMBER, private=True, text=_described("{k} ({k_reason})", "k")),
    Column("k_reason", private=True),
    _number("white_score", "As White", "{white_score} out of {white_games}", "white_games"),
    _number("black_score", "As Black", "{black_score} out of {black_games}", "black_games"),
    _number("longest_win_streak", "Most wins in a row"),
    _number("longest_unbeaten_streak", "Longest unbeaten"),
    _number("longest_losing_streak", "Most losses in a row"),
    Column("current_streak", "Current run"),
    Column("best_win"),
    _number("best_win_rating"),
    _LAST_PLAYED,
    _BORN,
    _FIDE_ID,
    _GUEST,
    _SPELLINGS,
)


def player_list(
    connection: Connection, pool: PoolView, players: Sequence[int] | None = None
) -> Table:
    chosen = [] if players is None else [among(Rating.player_id, players)]
    snapshots = current_snapshots(connection, pool, *chosen)
    rules = pool.timeline.on(next_day(connection, pool))
    rows = [
        row | _state_cells(rules, snapshots[player][1] if player in snapshots else None)
        for player, row in _identities(connection, players).items()
    ]
    # As written: "Lind, Ada" belongs under L.
    rows.sort(key=lambda row: (name_key(row["player"].replace(",", " ")), row["player_id"]))
    return Table("Players", _LIST, rows)


def next_day(connection: Connection, pool: PoolView) -> date:
    """The day whose rules give the next K, and say who is provisional."""
    return (today(connection, pool) or date.today()) + ONE_DAY


def _identities(connection: Connection, players: Sequence[int] | None) -> dict[int, Row]:
    def of_players(model: type[Spelling | OutsideId], text: Any) -> dict[int, list[str]]:
        query = select(model.player_id, text).where(text.is_not(None)).order_by(model.id)
        if players is not None:
            query = query.where(among(model.player_id, players))
        found = defaultdict(list)
        for player, value in read_rows(connection, query):
            found[player].append(value)
        return found

    spellings, ids = of_players(Spelling, Spelling.text), of_players(OutsideId, OutsideId.value)
    query = select(Player.id, Player.name, Player.born, Player.guest).where(
        Player.merged_into.is_(None)
    )
    if players is not None:
        query = query.where(among(Player.id, players))
    return {
        player: {
            "player_id": player,
            "player": name,
            "born": born,
            "fide_id": next(iter(ids[player]), None),
            "guest": guest,
            "spellings": "; ".join(text for text in spellings[player] if text != name) or None,
        }
        for player, name, born, guest in read_rows(connection, query)
    }


def _state_cells(rules: Rules, state: Snapshot | None) -> Row:
    games = state.games if state else 0
    return rating_cells(state.rating if state else None) | {
        "games": games,
        "provisional": games < rules.provisional_under,
        "last_played": state.last_played if state else None,
    }


def profile(connection: Connection, pool: PoolView, player: int) -> Table:
    return profiles(connection, pool, {player: history(connection, pool, player)})[player]


def profiles(
    connection: Connection, pool: PoolView, histories: Mapping[int, Sequence[Step]]
) -> dict[int, Table]:
    """For many players at the cost in queries of one."""
    current = current_snapshots(connection, pool, among(Rating.player_id, histories))
    states = {player: state for player, (_, state) in current.items()}
    day = next_day(connection, pool)
    born = birth_years(connection, among(Player.id, histories))
    names = names_in(connection, histories)
    return {
        player: _profile(
            pool, who, states.get(player), histories[player], day, born.get(player), names
        )
        for player, who in _identities(connection, list(histories)).items()
    }


def _profile(
    pool: PoolView,
    who: Row,
    state: Snapshot | None,
    steps: Sequence[Step],
    day: date,
    born: int | None,
    names: Mapping[int, str],
) -> Table:
    games = [step for step in steps if isinstance(step, PlayedGame)]
    row = dict.fromkeys(column.key for column in _PROFILE)
    rules = pool.timeline.on(day)
    row |= who | _state_cells(rules, state) | _form(games)
    row |= {"peak_text": "", "brought_text": ""}
    if state:
        row |= _career(state, steps)
        if state.rating is not None:
            k, step = rules.k_for(state.resumed(born), state.rating, day)
            row |= {"k": k_value(k), "k_reason": k_reason(rules, step, k)}

    wins = [game for game in games if game.score == WIN and game.opponent_rating is not None]
    best = [
        {
            "opponent": names[game.opponent],
            "opponent_id": game.opponent,
            "opponent_rating": exact(game.opponent_rating),
            "date": game.day,
        }
        for game in sorted(wins, key=lambda game: -(game.opponent_rating or 0))[:5]
    ]
    if best:
        row |= {"best_win": best[0]["opponent"], "best_win_rating": best[0]["opponent_rating"]}
    chart = [(step.day, step.after / POINT) for step in steps if step.after is not None]
    if chart and state and state.opening is not None:
        chart.insert(0, (chart[0][0], state.opening / POINT))
    sections = [Table("Best wins", _BEST_WINS, best)] if best else []
    title = f"{row['player']} (#{row['player_id']})"
    return Table(title, _PROFILE, [row], sections=sections, chart=chart, is_card=True)


def _career(state: Snapshot, steps: Sequence[Step]) -> Row:
    brought = state.games - state.wins - state.draws - state.losses
    peaked = None
    if state.peak != state.opening:
        peaked = next((step.day for step in steps if step.after == state.peak), None)
    return {
        "wins": state.wins,
        "draws": state.draws,
        "losses": state.losses,
        "brought": brought,
        "brought_text": f", {brought} brought" if brought else "",
        "opening": exact(state.opening),
        "peak": shown(state.peak) or None,
        "peak_date": peaked,
        "peak_text": f" on {peaked}" if peaked else "",
    }


def longest_run(games: Sequence[PlayedGame], *scores: int) -> list[PlayedGame]:
    """The first of the longest runs of games that each ended in one of these scores."""
    runs = (list(run) for fits, run in groupby(games, lambda game: game.score in scores) if fits)
    return max(runs, key=len, default=[])


def _form(games: Sequence[PlayedGame]) -> Row:
    row: Row = {
        "longest_win_streak": len(longest_run(games, WIN)),
        "longest_unbeaten_streak": len(longest_run(games, WIN, DRAW)),
        "longest_losing_streak": len(longest_run(games, LOSS)),
    }
    for colour in ("white", "black"):
        scores = [game.score for game in games if game.colour == colour]
        row |= {f"{colour}_games": len(scores), f"{colour}_score": plain_number(sum(scores) / 2)}
    if games:
        score, run = next(groupby(reversed(games), lambda game: game.score))
        row["current_streak"] = f"{len(list(run))} {('lost', 'drawn', 'won')[score]}"
    return row


def opponents(connection: Connection, pool: PoolView, player: int) -> Table:
    steps = history(connection, pool, player)
    return head_to_head(player, steps, names_in(connection, {player: steps}))


def head_to_head(player: int, steps: Sequence[Step], names: Mapping[int, str]) -> Table:
    """A player's record against each opponent, the most met first."""
    met = defaultdict(list)
    for step in steps:
        if isinstance(step, PlayedGame):
            met[step.opponent].append(step)
    rows: list[Row] = []
    for opponent, games in met.items():
        scores = [game.score for game in games]
        rows.append(
            {
                "opponent": names[opponent],
                "opponent_id": opponent,
                "games": len(games),
                "wins": scores.count(WIN),
                "draws": scores.count(DRAW),
                "losses": scores.count(LOSS),
                "change": sum(game.own.delta or 0 for game in games) / POINT,
            }
        )
    rows.sort(key=lambda row: (-row["games"], name_key(row["opponent"]), row["opponent_id"]))
    return Table(f"{names[player]}: head to head", _OPPONENTS, rows)


def duplicates(connection: Connection) -> Table:
    """Players with close names who have never met, and so may be one person."""
    from ledger.likeness import near_pairs

    spelled = read_rows(
        connection, select(Spelling.player_id, Spelling.text).where(Spelling.text.is_not(None))
    )
    identified = set(connection.scalars(select(OutsideId.player_id)))
    pairs = [pair for pair in near_pairs(spelled, spelled) if not identified.issuperset(pair)]
    players = {player for pair in pairs for player in pair}
    sides = select(Game.white_id, Game.black_id)
    met = set(
        read_rows(
            connection,
            sides.where(among(Game.white_id + 0, players), among(Game.black_id + 0, players)),
        )
    )
    names = player_names(connection, players)
    rows: list[Row] = [
        {"player_id": later, "player": names[later], "other_id": earlier, "other": names[earlier]}
        for later, earlier in pairs
        if (later, earlier) not in met and (earlier, later) not in met
    ]
    shown_columns = *_LIST[:2], Column("other_id", "ID", Kind.WHOLE), Column("other", "May be")
    footer = ["`ledger player merge DUPLICATE KEPT` joins two." if rows else "No names are close."]
    return Table("Close names", shown_columns, rows, footer)
