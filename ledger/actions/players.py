"""Players added, imported from a roster, edited and adjusted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from sqlalchemy import select

from ledger.core.errors import BadRows, LedgerError, Problem
from ledger.core.names import name_key
from ledger.core.phrases import counted, mention, some_of
from ledger.core.questions import Answers
from ledger.formats.records import Person, Roster, RosterEntry, place
from ledger.formats.values.people import checked_name, no_person
from ledger.intake.imports import remember
from ledger.intake.people.near_names import remark_on_near_names
from ledger.intake.people.resolver import FIDE, PlayerResolver
from ledger.intake.summary import note_new_players, note_rated_newcomers
from ledger.journal.change import Change
from ledger.journal.spellings import add_spelling
from ledger.rating import model
from ledger.rating.fide import past_behind_k
from ledger.rating.rules import ESTABLISHED_GAMES
from ledger.rating.units import MAX_RATING, POINT, checked_rating, hundredths
from ledger.store.bulk import among, read_rows
from ledger.store.lookup import find_player, split_number
from ledger.store.models import (
    Adjustment,
    Game,
    Opening,
    OutsideId,
    Player,
    Rating,
    Spelling,
)
from ledger.store.pools import PoolView, given_openings
from ledger.store.states import current_snapshots, positions_on

_MAX_GAMES = 1_000_000


@dataclass(frozen=True)
class PlayerEdit:
    """What is None stays as it is. A birth year or a peak of 0, or an empty ID, clears it."""

    name: str | None = None
    spellings: Sequence[str] = ()
    drop_spellings: Sequence[str] = ()
    rating: float | None = None
    games: int | None = None
    born: int | None = None
    fide_id: str | None = None
    guest: bool | None = None
    peak: float | None = None


def add_player(
    change: Change,
    pool: PoolView,
    name: str,
    details: PlayerEdit,
    *,
    namesake: bool,
    players: Mapping[str, str],
    ask_near_names: bool,
) -> None:
    person = Person(player_name(name), _fide_id(details.fide_id), _birth_year(details.born))
    resolver = PlayerResolver(change, players)
    if players and (known_player := resolver.vouched_for(Person(person.name))):
        edit = replace(details, spellings=[person.name], guest=details.guest or None)
        edit_player(change, pool, f"#{known_player}", edit)
        change.counts["player_id"] = known_player
        return
    if holder := resolver.id_holders.get(person.fide_id or ""):
        raise LedgerError(f"The FIDE ID {person.fide_id} belongs to player #{holder} already.")
    known = {each.player for each in resolver.known_as(person.name)} - resolver.leavers.keys()
    if person.fide_id:
        known -= resolver.has_id
    if known and not namesake:
        raise LedgerError(
            f'"{person.name}" is in the ledger already, as #{min(known)}. Change them with '
            "`ledger player edit`, or add --namesake if this is somebody else."
        )
    player = resolver.add_namesake(person, "player add")
    resolver.save()
    if details.guest:
        change.update(Player, [player], guest=True)
    set_openings(change, pool, {player: _opening(details)})
    change.summary = f"Added {mention(player)} as player #{player}."
    change.counts["player_id"] = player
    remark_on_near_names(resolver, (), ask=ask_near_names)


def import_roster(
    change: Change,
    pool: PoolView,
    roster: Roster,
    *,
    established: bool,
    skip_bad_rows: bool,
    answers: Answers,
    players: Mapping[str, str],
    ask_near_names: bool,
) -> None:
    if roster.problems and not skip_bad_rows:
        raise BadRows(roster.problems)
    if not roster.entries:
        raise LedgerError(" ".join([f"{roster.file_name} holds no players to add.", *roster.notes]))
    resolver = PlayerResolver(change, players, answers)
    born_before = dict(read_rows(change.connection, select(Player.id, Player.born)))
    spelled = resolver.resolve(dict.fromkeys(e.person for e in roster.entries), roster.file_name)
    resolver.save()
    openings: dict[int, model.Opening] = {}
    given = given_openings(change.connection, pool)
    problems, dated = [], set()
    for entry in roster.entries:
        player, born = spelled[entry.person].player, entry.person.born
        if born and player in born_before and player not in resolver.leavers:
            if born_before[player] is None:
                dated.add(player)
            elif born_before[player] != born:
                change.notes.append(
                    f'{place(roster.file_name, entry.line)}: "{entry.person.name}" was born in '
                    f"{born_before[player]} by the ledger, not {born}. That stands, unless you "
                    "change it with `ledger player edit`."
                )
        opening = _listed_opening(pool, roster, entry, given.get(player, model.Opening()))
        if entry.games is None and established and entry.rating is not None:
            opening = opening._replace(games=ESTABLISHED_GAMES)
        if openings.setdefault(player, opening) != opening:
            advice = "remove one row or, for two people, give them different names or FIDE IDs"
            message = f'"{entry.person.name}" is listed twice, with different figures; {advice}'
            problems.append(Problem(place(roster.file_name, entry.line), message))
    if problems and not skip_bad_rows:
        raise BadRows(problems)
    updated = set_openings(change, pool, openings) - resolver.new_players.keys()
    remember(change, roster.to_remember)
    new = list(resolver.new_players)
    change.notes += [*roster.notes, *map(str, roster.problems + problems)]
    parts = [f"added {counted(len(new), 'player')}"]
    for what, whose in (("opening rating", updated), ("year of birth", dated)):
        parts += [f"set the {what} of {counted(len(whose), 'known player')}"] if whose else []
    change.summary = f"Imported {Path(roster.file_name).name}: {'; '.join(parts)}."
    change.counts.update(new_players=len(new), updated=len(updated))
    note_new_players(change, new)
    unstated = [p for p in new if openings[p].rating is not None and openings[p].games is None]
    change.after_rating.append(lambda: note_rated_newcomers(change, pool, unstated))
    if new:
        remark_on_near_names(resolver, (), ask=ask_near_names)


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


def set_openings(change: Change, pool: PoolView, openings: Mapping[int, model.Opening]) -> set[int]:
    """Record the organiser's word; what is None stays as it was. Returns whom it changed."""
    stored = change.rows(
        Opening,
        Opening.pool_id == pool.id,
        Opening.import_id.is_(None),
        among(Opening.player_id, openings),
    )
    figures = model.Opening._fields
    updates: dict[int, list[int | None]] = {}
    changed = set()
    for row, player, *was in zip(*(stored[n] for n in ("id", "player_id", *figures)), strict=True):
        now = [old if new is None else new for old, new in zip(was, openings[player], strict=True)]
        if now != was:
            updates[row] = now
            changed.add(player)
    columns = {name: [now[at] for now in updates.values()] for at, name in enumerate(figures)}
    change.update_columns(Opening, list(updates), columns)
    new = sorted(openings.keys() - set(stored["player_id"]))
    change.insert_rows(
        Opening, [{"pool_id": pool.id, "player_id": p, **openings[p]._asdict()} for p in new]
    )
    return changed | {player for player in new if openings[player] != model.Opening()}


def edit_player(change: Change, pool: PoolView, reference: str, edit: PlayerEdit) -> None:
    player = find_player(change.connection, reference)
    if edit == PlayerEdit():
        raise LedgerError("Say what to change; `ledger player edit --help` lists what can be.")
    is_personal = edit.name or edit.spellings or edit.born or edit.fide_id
    if is_personal and change.ids(Player, Player.id == player, Player.anonymised.is_(True)):
        raise LedgerError("This player was anonymised. If they are back, add them as a new player.")
    changed = []
    if edit.name is not None:
        add_spelling(change, player, player_name(edit.name), may_share=True)
        change.update(Player, [player], name=player_name(edit.name))
        changed.append("name")
    for text in edit.spellings:
        add_spelling(change, player, player_name(text), may_share=False)
    for text in edit.drop_spellings:
        _drop_spelling(change, player, text)
    if edit.spellings or edit.drop_spellings:
        changed.append("spellings")
    if edit.born is not None:
        change.update(Player, [player], born=_birth_year(edit.born))
        changed.append("year of birth")
    if edit.fide_id is not None:
        _set_fide_id(change, player, _fide_id(edit.fide_id))
        changed.append("FIDE ID")
    if edit.guest is not None:
        change.update(Player, [player], guest=edit.guest)
        changed.append("now a guest" if edit.guest else "no longer a guest")
    opening = _opening(edit)
    if opening != model.Opening() and set_openings(change, pool, {player: opening}):
        changed += [] if edit.rating is None else [f"opening rating {edit.rating:g}"]
        changed += [] if edit.games is None else [f"{counted(edit.games, 'game')} brought"]
        changed += [] if edit.peak is None else [f"past peak {edit.peak:g}"]
    played = select(Rating.player_id).where(
        Rating.player_id == player, Rating.last_played.is_not(None)
    )
    change.rewrites_past_if_ratings_move = change.connection.scalar(played.limit(1)) is not None
    change.summary = f"Edited {mention(player)}: {some_of(changed)}."
    if not change.edit_count:
        change.summary = f"{mention(player)} is like that already."


def adjust(change: Change, pool: PoolView, reference: str, points: float, day: date) -> None:
    connection = change.connection
    player = find_player(connection, reference)
    if not 0 < abs(points) <= MAX_RATING / 10 or not hundredths(points):
        raise LedgerError(f"An adjustment is from 0.01 to {MAX_RATING // 10:,} points, up or down.")
    position = positions_on(connection, pool, day, [player]).get(player)
    rating = position.state.rating if position else None
    if position is None:
        current = current_snapshots(connection, pool, Rating.player_id == player).get(player)
        start = pool.timeline.on(day).start
        rating = current[1].opening if current else None if start is None else hundredths(start)
    if rating is None:
        raise LedgerError(f"This player had no rating on {day}, so there is none to adjust.")
    if rating + hundredths(points) < 0 and points < 0:
        raise LedgerError(
            f"This player was rated {rating / POINT:.2f} on {day}, so that would take them below 0."
        )
    if day > date.today():
        change.notes.append(f"{day} is in the future, but the standings count it at once.")
    change.insert(Adjustment, pool_id=pool.id, player_id=player, day=day, points=hundredths(points))
    change.rewrites_past = True
    change.summary = f"Adjusted {mention(player)} by {hundredths(points) / POINT:+.2f} on {day}."


def player_name(written: str) -> str:
    name = checked_name(written)
    if no_person(name) or split_number(name)[0] == "":
        raise LedgerError(f'"{name}" cannot be a name: it stands for a bye, nobody or a number.')
    return name


def spellings_like(change: Change, player: int, text: str) -> list[int]:
    """The player's spellings that are `text`; failing any, those that read the same."""
    known = change.rows(Spelling, Spelling.player_id == player, Spelling.key == name_key(text))
    plain = checked_name(text).casefold()
    same = [
        n
        for n, written in zip(known["id"], known["text"], strict=True)
        if written.casefold() == plain
    ]
    if not known["id"]:
        raise LedgerError(
            f'"{text}" is not a spelling of player #{player}; `player show` lists them.'
        )
    return same or known["id"]


def _drop_spelling(change: Change, player: int, text: str) -> None:
    spellings = spellings_like(change, player, text)
    read_so = among(Game.white_spelling_id, spellings) | among(Game.black_spelling_id, spellings)
    if change.ids(Game, read_so):
        raise LedgerError(
            f'Games were read with "{text}". To give it and them to somebody else, '
            "use `ledger player split`."
        )
    shown = change.rows(Player, Player.id == player)["name"][0]
    if shown in change.rows(Spelling, among(Spelling.id, spellings))["text"]:
        raise LedgerError(f'"{text}" is the name shown. Give another with --name first.')
    change.delete(Spelling, spellings)


def _set_fide_id(change: Change, player: int, value: str | None) -> None:
    holders = change.rows(OutsideId, OutsideId.scheme == FIDE, OutsideId.value == (value or ""))
    if holders["player_id"] not in ([], [player]):
        raise LedgerError(f"The FIDE ID {value} belongs to player #{holders['player_id'][0]}.")
    own = change.ids(OutsideId, OutsideId.player_id == player, OutsideId.scheme == FIDE)
    change.delete(OutsideId, set(own) - set(holders["id"]))
    if value and not holders["id"]:
        change.insert(OutsideId, player_id=player, scheme=FIDE, value=value)


def _opening(details: PlayerEdit) -> model.Opening:
    if details.games is not None and not 0 <= details.games <= _MAX_GAMES:
        raise LedgerError(f"The number of games must be from 0 to {_MAX_GAMES:,}.")
    rating, peak = (
        None if r is None else checked_rating(r) for r in (details.rating, details.peak)
    )
    return model.Opening(rating, details.games, peak)


def _birth_year(year: int | None) -> int | None:
    if year and not 1000 <= year <= date.today().year:
        raise LedgerError(f"{year} cannot be a year of birth. Give all four digits.")
    return year or None


def _fide_id(written: str | None) -> str | None:
    digits = (written or "").strip()
    if digits and not (digits.isascii() and digits.isdigit() and len(digits) <= 12):
        raise LedgerError("A FIDE ID is a number of up to 12 digits.")
    return digits.lstrip("0") or None
