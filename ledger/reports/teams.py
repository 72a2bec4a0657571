"""Team events: the league table, the crosstable, each match's card, and who was not eligible."""

from collections.abc import Sequence

from ledger.core.extras import read_extras
from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.output.table import Column, Kind, Row, Table
from ledger.reports import columns
from ledger.reports.event_data import EventData, Ranking
from ledger.reports.events import (
    POINTS_FOR_AND_AGAINST,
    RESULTS,
    cross_columns,
    event_title,
    number,
    tiebreak_keys,
)
from ledger.tournament.notation import scoring_text
from ledger.tournament.teams.crosstable import team_crosstable, with_halves
from ledger.tournament.teams.eligibility import Breach, breaches
from ledger.tournament.teams.matches import Board, Match
from ledger.tournament.teams.ranking import RankedTeams, TeamPlacing

_TEAM = Column("team", "Team")
_MATCH_POINTS = Column("match_points", "Match pts", Kind.NUMBER)
_BOARD_POINTS = Column("board_points", "Board pts", Kind.NUMBER)
_BOARD = Column("board", "Board", Kind.WHOLE)
_CARD = (
    Column("round"),
    Column("date", None, Kind.DATE),
    Column("team1"),
    Column("team2"),
    Column("board_points1", None, Kind.NUMBER),  # of the whole match
    Column("board_points2", None, Kind.NUMBER),
    _BOARD,
    Column("game_id", None, Kind.WHOLE),
    Column("player", "Player"),
    Column("player_id", None, Kind.WHOLE),
    Column("colour"),  # of the first team's player, where it is known
    Column("result", "Result", text=lambda row: row["score"] or row["result"]),
    Column("score"),
    Column("opponent", "Opponent"),
    Column("opponent_id", None, Kind.WHOLE),
)
_BREACHES = (
    Column("date", "Date", Kind.DATE),
    Column("game_id", None, Kind.WHOLE),
    _TEAM._replace(spare=1),
    _BOARD._replace(spare=2),
    columns.PLAYER,
    columns.PLAYER_ID,
    Column("rating", "Rating", Kind.WHOLE),
    Column("rule"),  # "limit" or "board order"
    Column("excess", None, Kind.WHOLE),
    Column("detail", "Because"),
)


def team_standings(data: EventData, ranking: Ranking) -> Table:
    table = data.ranked_teams(ranking)
    keys = tiebreak_keys(table.tiebreaks)
    rows = [
        _standing(line)
        | {"matches": line.matches, "wins": line.wins, "draws": line.draws, "losses": line.losses}
        | {"points_for": number(line.points_for), "points_against": number(line.points_against)}
        | dict(zip(keys, map(number, line.values), strict=True))
        for line in table.rows
    ]
    shown = [
        columns.RANK,
        _TEAM,
        RESULTS._replace(key="matches"),
        *(column._replace(heading=None) for column in columns.RESULTS),
        *_scores(table),
        *POINTS_FOR_AND_AGAINST,
        *(Column(key, key, Kind.NUMBER) for key in keys),
    ]
    footer: list[str] = [Message("teams.scoring", scoring=scoring_text(data.teams.scoring))]
    if keys:
        footer.append(Message("reports.tiebreaks", tiebreaks=keys, edition=table.edition.value))
    result = Table(_title(data, table, ranking), shown, rows, footer, table.notes)
    # That tie-break is the other score, which has its own column.
    result = result.hiding(*(key for key in keys if key.upper() == "MPVGP"))
    has_points = table.fields.match_points.has_points
    return result if has_points else result.hiding("points_for", "points_against")


def teams_crosstable(data: EventData, ranking: Ranking, *, by_start_no: bool) -> Table:
    table = data.ranked_teams(ranking)
    cross = team_crosstable(table, by_start_no=by_start_no)
    cells = cross_columns(cross)
    rows = [
        {"no": line.number}
        | _standing(line.row)
        | {column.key: cell for column, cell in zip(cells, line.cells, strict=True)}
        for line in cross.lines
    ]
    shown = (
        Column("no", "No", Kind.WHOLE),
        _TEAM,
        *cells,
        *_scores(table),
        columns.RANK._replace(heading="Rank", spare=2),
    )
    return Table(_title(data, table, ranking), shown, rows, notes=table.notes)


def match_cards(data: EventData) -> Table:
    """A section for each match, and a row for each of its boards."""
    cards = [
        Table(_match_title(match), _CARD, [_board(data, match, each) for each in match.boards])
        for match in data.ranked_teams(Ranking()).matches
    ]
    for_programs = [column._replace(heading=None) for column in _CARD]
    rows = [row for card in cards for row in card]
    return Table(Message("teams.matches", event=data.name), for_programs, rows, sections=cards)


def eligibility(data: EventData, *, limit: int | None, tolerance: int) -> Table:
    limit = limit or data.rating_limit
    ratings = {entrant.player: entrant.rating for entrant in data.event.entrants}
    found = breaches(data.event, ratings, limit=limit, tolerance=tolerance)
    footer: list[str] = [data.ratings_from]
    if not found:
        code = "teams.all_within_limit" if limit else "teams.all_in_order"
        footer.insert(0, Message(code, limit=limit))
    rows = [_breach(data, each, limit) for each in found]
    return Table(Message("teams.eligibility", event=data.name), _BREACHES, rows, footer)


def _standing(line: TeamPlacing) -> Row:
    return {
        "rank": line.rank,
        "team": line.team,
        "match_points": number(line.match_points),
        "board_points": number(line.board_points),
    }


def _scores(table: RankedTeams) -> Sequence[Column]:
    """The one that ranks first comes first."""
    both = _MATCH_POINTS, _BOARD_POINTS
    return both[::-1] if table.by_board_points else both


def _title(data: EventData, table: RankedTeams, ranking: Ranking) -> str:
    return event_title(data, ranking, table.fields.match_points.round_names[: table.rounds])


def _match_title(match: Match) -> Message:
    first, second = map(with_halves, match.board_points)
    code = "teams.match_unfinished" if match.outcome is Outcome.PENDING else "teams.match"
    title = Message(
        code if match.opponent else "teams.bye",
        team=match.team,
        opponent=match.opponent,
        score=f"{first}-{second}",
    )
    if match.day:
        title = Message("teams.on_day", match=title, day=match.day)
    return Message("teams.in_round", match=title, round=match.round) if match.round else title


def _board(data: EventData, match: Match, board: Board) -> Row:
    game = data.games[board.game]
    own, other = board.players
    score = read_extras(game.extras).score
    if score and game.white not in own:
        score = score.swapped()
    return {
        "round": match.round,
        "date": game.day,
        "team1": match.team,
        "team2": match.opponent,
        "board_points1": number(match.board_points[0]),
        "board_points2": number(match.board_points[1]),
        "board": board.number,
        "game_id": game.id,
        "player": columns.side_name(data.names, own),
        "player_id": own[0] if len(own) == 1 else None,
        "colour": {True: "white", False: "black", None: None}[board.first_is_white],
        "result": str(board.outcome),
        "score": score and str(score),
        "opponent": columns.side_name(data.names, other),
        "opponent_id": other[0] if len(other) == 1 else None,
    }


def _breach(data: EventData, breach: Breach, limit: int | None) -> Row:
    seat, below, game = breach.seat, breach.below, data.games[breach.seat.game]
    detail = Message("teams.over_limit", excess=breach.excess, limit=limit)
    if below:
        name = data.names[below.player]
        detail = Message("teams.out_of_order", excess=breach.excess, player=name, board=below.board)
    return {
        "date": game.day,
        "game_id": game.id,
        "team": seat.team,
        "board": seat.board,
        "player": data.names[seat.player],
        "player_id": seat.player,
        "rating": seat.rating,
        "rule": "board order" if below else "limit",
        "excess": breach.excess,
        "detail": detail,
    }
