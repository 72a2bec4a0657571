"""One player's profile, and their record against each opponent."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from itertools import groupby

from sqlalchemy import Connection

from ledger.core.names import name_key
from ledger.core.outcome import DRAW, LOSS, WIN
from ledger.output.table import Column, Kind, Row, Table, plain_number
from ledger.rating.model import Snapshot
from ledger.rating.units import POINT, exact, shown
from ledger.rating.wording import k_reason
from ledger.reports import columns
from ledger.reports.columns import k_value
from ledger.reports.history import Step, names_in
from ledger.reports.players import DETAILS, identities, next_day, state_cells
from ledger.store.bulk import among
from ledger.store.models import Player, Rating
from ledger.store.pools import PoolView, birth_years
from ledger.store.states import PlayedGame, current_snapshots, history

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
    *DETAILS,
)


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
        for player, who in identities(connection, list(histories)).items()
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
    row |= who | state_cells(rules, state) | _form(games)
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
