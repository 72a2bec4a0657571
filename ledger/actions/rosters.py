"""Importing a list of players with their ratings."""

from collections.abc import Mapping
from datetime import date, timedelta
from pathlib import Path

from sqlalchemy import select

from ledger.actions.dated_lists import day_by_counts, set_listed
from ledger.actions.imports import name_and_contents
from ledger.actions.membership import add_to_groups, welcome
from ledger.actions.players import set_openings
from ledger.core.errors import BadRows, LedgerError, Problem
from ledger.core.messages import Message
from ledger.core.questions import AFTER_GAMES, BEFORE_GAMES, Question, Unanswered, UndatedList
from ledger.formats.files import read_roster
from ledger.formats.records import ListSelection, ReadOptions, Roster, RosterEntry, place
from ledger.intake.imports import remember, remembered
from ledger.intake.people.near_names import remark_on_near_names
from ledger.intake.people.resolver import PlayerResolver
from ledger.intake.summary import note_new_players, note_rated_newcomers
from ledger.journal.change import Change
from ledger.rating import model
from ledger.rating.fide import past_behind_k
from ledger.rating.rules import ESTABLISHED_GAMES
from ledger.requests.imports import ImportPlayers
from ledger.store.bulk import read_rows
from ledger.store.models import (
    OutsideId,
    Player,
    Spelling,
)
from ledger.store.pools import PoolView, given_openings

_MOST_AHEAD = timedelta(days=62)  # a list may come out before it applies


def import_players(change: Change, request: ImportPlayers) -> None:
    pool, (name, data) = change.pool, name_and_contents(request.file)
    how = ReadOptions(
        request.columns,
        None,
        request.sheet,
        request.encoding,
        remembered(change),
        request.given,
        day=request.as_of,
    )
    roster = read_roster(name, data, how, _selection(change, request))
    if roster.problems and not request.skip_bad_rows:
        raise BadRows(roster.problems)
    if not roster.entries:
        raise LedgerError("players.empty_roster", file=name, notes=roster.notes)
    resolver = PlayerResolver(change, request.players, request.given)
    born_before = dict(read_rows(change.connection, select(Player.id, Player.born)))
    spelled = resolver.resolve(dict.fromkeys(e.person for e in roster.entries), roster.file_name)
    resolver.save()
    openings: dict[int, model.Opening] = {}
    given = given_openings(change.connection, pool)
    problems, dated, credited = [], set(), set()
    for entry in roster.entries:
        player, born = spelled[entry.person].player, entry.person.born
        if born and player in born_before and player not in resolver.leavers:
            if born_before[player] is None:
                dated.add(player)
            elif born_before[player] != born:
                change.notes.append(
                    Message(
                        "players.other_birth",
                        place=place(roster.file_name, entry.line),
                        name=entry.person.name,
                        known=born_before[player],
                        born=born,
                    )
                )
        opening = _listed_opening(pool, roster, entry, given.get(player, model.Opening()))
        if entry.games is None and request.established and entry.rating is not None:
            credited.add(player)
        if openings.setdefault(player, opening) != opening:
            message = Message("players.listed_twice", name=entry.person.name)
            problems.append(Problem(place(roster.file_name, entry.line), message))
    if problems and not request.skip_bad_rows:
        raise BadRows(problems)
    day = _list_day(change, request, roster, openings)
    updated = set_listed(change, day, openings) if day else set()
    # A dated list leaves the opening rating alone, but a past peak holds for all time.
    undated = {
        p: model.Opening(peak=each.peak) if day and each.rating is not None else each
        for p, each in openings.items()
    }
    undated |= {player: undated[player]._replace(games=ESTABLISHED_GAMES) for player in credited}
    updated = (updated | set_openings(change, pool, undated)) - resolver.new_players.keys()
    change.rewrites_past_if_ratings_move = bool(day and updated)
    welcome(change, resolver.new_players, day or date.max)
    add_to_groups(change, openings, request.groups)
    remember(change, roster.to_remember)
    new = list(resolver.new_players)
    change.notes += [*roster.notes, *(problem.located for problem in roster.problems + problems)]
    parts = [Message("players.roster_added", count=len(new))]
    parts += [Message("players.roster_rated", count=len(updated))] if updated else []
    parts += [Message("players.roster_born", count=len(dated))] if dated else []
    if any(each.rating is not None for each in openings.values()):
        parts.append(Message("players.roster_as_of" if day else "players.roster_opening", day=day))
    change.summary = Message("imports.summary", files=[Path(name).name], parts=parts)
    change.counts.update(new_players=len(new), updated=len(updated))
    note_new_players(change, new)
    unstated = [
        p
        for p in new
        if openings[p].rating is not None and undated[p].games is None and openings[p].games is None
    ]
    change.after_rating.append(lambda: note_rated_newcomers(change, unstated))
    if new:
        remark_on_near_names(resolver, ask=request.interactive)


def _list_day(
    change: Change, request: ImportPlayers, roster: Roster, figures: Mapping[int, model.Opening]
) -> date | None:
    """None if the list comes before all games."""
    if BEFORE_GAMES in request.given and not request.as_of:
        return None
    if day := request.as_of or roster.as_of:
        if day > date.today() + _MOST_AHEAD:
            raise LedgerError("players.future_list", day=day)
        return day
    rated = {player: each for player, each in figures.items() if each.rating is not None}
    if not (rated and request.interactive):
        counts = {player: each.games for player, each in rated.items() if each.games}
        return day_by_counts(change, counts, request.given) if counts else None
    choices = {
        AFTER_GAMES: Message("players.list_after", day=date.today()),
        BEFORE_GAMES: Message("players.list_before"),
    }
    question = Question("list-date@roster", Message("players.which_day"), choices)
    try:
        return date.today() if request.given.to(question) == AFTER_GAMES else None
    except Unanswered:
        raise UndatedList(question) from None


def _selection(change: Change, request: ImportPlayers) -> ListSelection:
    """Whom to take from a FIDE list: by default the ledger's own players, by ID or else by name."""
    ids, keys = frozenset(each.strip().lstrip("0") for each in request.fide_ids), frozenset[str]()
    if not (ids or request.federations):
        ids = frozenset(change.connection.scalars(select(OutsideId.value)))
        without_id = select(Spelling.key).where(
            Spelling.player_id.not_in(select(OutsideId.player_id))
        )
        keys = frozenset(change.connection.scalars(without_id))
    named = (change.pool_name or "").lower()
    speed = request.speed or (named if named in ("rapid", "blitz") else "standard")
    return ListSelection(ids, keys, frozenset(map(str.upper, request.federations)), speed)


def _listed_opening(
    pool: PoolView, roster: Roster, entry: RosterEntry, given: model.Opening
) -> model.Opening:
    """The entry's figures, with the peak and games that FIDE's K shows and `given` lacks."""
    if entry.k is None:
        return model.Opening(entry.rating, entry.games)
    born = entry.person.born
    age = None if born is None else (roster.year or date.today().year) - born
    past = past_behind_k(entry.k, age, given._replace(rating=entry.rating))
    # Other rules credit no games unless the organiser states them.
    is_fide = any(rules.base == "fide" for rules in pool.timeline.rules)
    return model.Opening(entry.rating, past.games if is_fide else None, past.peak)
