"""One player's profile, and their record against each opponent."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cache, lru_cache, partial
from itertools import groupby

from sqlalchemy import Connection

from ledger.core.messages import Message
from ledger.core.names import name_key
from ledger.core.outcome import DRAW, LOSS, WIN
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.model import Snapshot
from ledger.rating.units import POINT, exact, shown
from ledger.rating.wording import k_reason
from ledger.reports import columns
from ledger.reports.columns import k_value
from ledger.reports.history import Step, names_in, opposing_sides, result_counts
from ledger.reports.players import DETAILS, identities, next_day, state_cells
from ledger.store.bulk import among
from ledger.store.lists import publications, published_list
from ledger.store.models import Player, Rating
from ledger.store.pools import PoolView, birth_years
from ledger.store.states import PlayedGame, current_snapshots, history
from ledger.tournament.notation import plain_number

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
_PARTNERS = (Column("partner", "Partner"), Column("partner_id", None, Kind.WHOLE), *_OPPONENTS[2:])

_name_key = lru_cache(maxsize=4096)(name_key)  # a site sorts the same names for every member


def _rating_text(row: Row) -> str:
    if row["rating"] is None:
        return Message("reports.unrated")
    code = "reports.provisional_rating" if row["provisional"] else "reports.rating"
    return Message(code, rating=row["rating"], exact=row["exact"])


def _published_text(row: Row) -> str:
    period = row["published_period"]
    return Message("reports.on_list_for", rating=row["published"], period=period) if period else ""


def _peak_text(row: Row) -> str:
    if row["peak"] and row["peak_date"]:
        return Message("reports.peak", peak=row["peak"], day=row["peak_date"])
    return str(row["peak"] or "")


def _opening_text(row: Row) -> str:
    return f"{row['opening']:g}" if row["opening"] else ""


def _games_text(row: Row) -> str:
    if not row["games"]:
        return ""
    record = Message("reports.record", **{k: row[k] for k in ("games", "wins", "draws", "losses")})
    if not row["brought"]:
        return record
    return Message("reports.with_previous_games", record=record, count=row["brought"])


def _colour_text(colour: str, row: Row) -> str:
    score, games = row[f"{colour}_score"], row[f"{colour}_games"]
    return Message("reports.score_out_of", score=score, games=games) if games else ""


@cache
def _profile_columns() -> tuple[Column, ...]:
    number = partial(Column, kind=Kind.NUMBER)
    return (
        Column("player"),
        columns.PLAYER_ID,
        Column("rating", "Live rating", Kind.WHOLE, text=_rating_text),
        *map(number, ("exact", "wins", "draws", "losses", "brought", "white_games", "black_games")),
        columns.PROVISIONAL,
        number("peak", "Peak", text=_peak_text),
        Column("peak_date", None, Kind.DATE),
        number("opening", "Opened at", text=_opening_text),
        number("games", "Games", text=_games_text),
        number("k", "Next K", private=True, text=columns.k_with_reason),
        Column("k_reason", private=True),
        number("white_score", "As White", text=partial(_colour_text, "white")),
        number("black_score", "As Black", text=partial(_colour_text, "black")),
        number("longest_win_streak", Message("reports.most_wins")),
        number("longest_unbeaten_streak", "Longest unbeaten"),
        number("longest_losing_streak", Message("reports.most_losses")),
        Column("current_streak", "Current run"),
        Column("best_win"),
        number("best_win_rating"),
        *DETAILS,
        number("published", "Published", text=_published_text),
        Column("published_period"),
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
    people = identities(connection, list(histories))
    if published := publications(connection, pool):
        latest = published[max(published)]
        for line in published_list(connection, latest.id, people):
            label = pool.calendar.label(latest.period)
            people[line.player_id] |= {"published": shown(line.rating), "published_period": label}
    return {
        player: _profile(
            pool, who, states.get(player), histories[player], day, born.get(player), names
        )
        for player, who in people.items()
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
    row = dict.fromkeys(column.key for column in _profile_columns())
    rules = pool.timeline.on(day)
    row |= who | state_cells(rules, state) | _form(games)
    if state:
        row |= _career(state, steps)
        if state.rating is not None:
            k, step = rules.k_for(state.resumed(born), state.rating, day)
            row |= {"k": k_value(k), "k_reason": k_reason(rules, step, k)}

    wins = [game for game in games if game.score == WIN and game.opponent_rating is not None]
    best = [
        {
            "opponent": opposing_sides(names, game),
            "opponent_id": game.opponent,
            "opponent_sides": [("", [(player, names[player]) for player in game.opponents])],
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
    sections = [Table(Message("reports.best_wins"), _BEST_WINS, best)] if best else []
    if partnered := _records(steps, names, _beside, "partner"):
        sections.append(Table(Message("reports.partners"), _PARTNERS, partnered))
    title = f"{row['player']} (#{row['player_id']})"
    return Table(title, _profile_columns(), [row], sections=sections, chart=chart, is_card=True)


def _career(state: Snapshot, steps: Sequence[Step]) -> Row:
    peaked = None
    if state.peak != state.opening:
        peaked = next((step.day for step in steps if step.after == state.peak), None)
    return {
        "wins": state.wins,
        "draws": state.draws,
        "losses": state.losses,
        "brought": state.previous_games,
        "opening": exact(state.opening),
        "peak": shown(state.peak) or None,
        "peak_date": peaked,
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
        codes = {LOSS: "reports.run_lost", DRAW: "reports.run_drawn", WIN: "reports.run_won"}
        row["current_streak"] = Message(codes[score], count=len(list(run)))
    return row


def opponents(connection: Connection, pool: PoolView, player: int) -> Table:
    steps = history(connection, pool, player)
    return head_to_head(player, steps, names_in(connection, {player: steps}))


def head_to_head(player: int, steps: Sequence[Step], names: Mapping[int, str]) -> Table:
    """A player's record against each opponent, the most met first."""
    rows = _records(steps, names, _against, "opponent")
    return Table(Message("reports.head_to_head", player=names[player]), _OPPONENTS, rows)


def partners(connection: Connection, pool: PoolView, player: int) -> Table:
    steps = history(connection, pool, player)
    names = names_in(connection, {player: steps})
    rows = _records(steps, names, _beside, "partner")
    return Table(Message("reports.partners_of", player=names[player]), _PARTNERS, rows)


def _beside(game: PlayedGame) -> list[tuple[int, int]]:
    return [(partner, game.score) for partner in game.partners]


def _against(game: PlayedGame) -> list[tuple[int, int]]:
    """Each opponent, and the score against them. Of several sides, the better placed has won."""
    if not game.lineup or not (places := game.lineup.extras.places):
        return [(opponent, game.score) for opponent in game.opponents]
    own, sides = game.lineup.side, game.lineup.extras.sides(True, True)
    theirs = [places[at] for at, side in enumerate(sides) if at != own for _ in side]
    scores = [DRAW + (places[own] < place) - (places[own] > place) for place in theirs]
    return list(zip(game.opponents, scores, strict=True))


def _records(
    steps: Sequence[Step],
    names: Mapping[int, str],
    people: Callable[[PlayedGame], list[tuple[int, int]]],
    key: str,
) -> list[Row]:
    met = defaultdict(list)
    for step in (step for step in steps if isinstance(step, PlayedGame)):
        for person, score in people(step):
            met[person].append((score, step.own.delta or 0))
    rows: list[Row] = [
        {
            key: names[person],
            f"{key}_id": person,
            "games": len(games),
            **result_counts([score for score, _ in games]),
            "change": sum(delta for _, delta in games) / POINT,
        }
        for person, games in met.items()
    ]
    return sorted(rows, key=lambda row: (-row["games"], _name_key(row[key]), row[f"{key}_id"]))
