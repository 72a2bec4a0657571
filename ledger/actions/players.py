"""Players added, edited and adjusted."""

from collections.abc import Mapping
from datetime import date

from sqlalchemy import select

from ledger.actions.membership import drop_from_group, set_guest, set_membership, welcome
from ledger.core.errors import LedgerError
from ledger.core.messages import Mention, Message
from ledger.core.names import name_key
from ledger.formats.records import Person
from ledger.formats.values.people import checked_name, no_person
from ledger.intake.people.near_names import remark_on_near_names
from ledger.intake.people.resolver import FIDE, PlayerResolver
from ledger.journal.change import Change
from ledger.journal.spellings import add_spelling
from ledger.rating import model
from ledger.rating.units import MAX_RATING, POINT, checked_rating, hundredths
from ledger.reports.players import editable_details
from ledger.requests.players import AddPlayer, Adjust, EditPlayer, PlayerDetails
from ledger.store.bulk import among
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
from ledger.store.pools import PoolView
from ledger.store.seats import read_with
from ledger.store.states import current_snapshots, positions_on

_MAX_GAMES = 1_000_000


def add_player(change: Change, request: AddPlayer) -> None:
    person = Person(player_name(request.name), _fide_id(request.fide_id), _birth_year(request.born))
    resolver = PlayerResolver(change, request.players)
    if request.players and (known_player := resolver.vouched_for(Person(person.name))):
        details = {name: getattr(request, name) for name in PlayerDetails.fields}
        guest = request.guest or None
        edit_player(
            change, EditPlayer(known_player, spellings=[person.name], guest=guest, **details)
        )
        change.counts["player_id"] = known_player
        return
    if holder := resolver.id_holders.get(person.fide_id or ""):
        raise LedgerError("players.id_taken", id=person.fide_id, player=holder)
    known = {each.player for each in resolver.known_as(person.name)} - resolver.leavers.keys()
    if person.fide_id:
        known -= resolver.has_id
    if known and not request.namesake:
        raise LedgerError("players.exists", name=person.name, player=min(known))
    player = resolver.add_namesake(person, "player add")
    resolver.save()
    if request.guest:
        change.update(Player, [player], guest=True)
    welcome(change, [player])
    set_membership(change, player, request)
    set_openings(change, change.pool, {player: _opening(request)})
    change.summary = Message("players.added", player=Mention(player), number=player)
    change.counts["player_id"] = player
    remark_on_near_names(resolver, ask=request.interactive)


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


def edit_player(change: Change, edit: EditPlayer) -> None:
    player, pool = find_player(change.connection, edit.player), change.pool
    if edit.has_nothing_to_change():
        raise LedgerError("journal.say_what")
    is_personal = edit.name or edit.spellings or edit.born or edit.fide_id or edit.public_name
    if is_personal and change.ids(Player, Player.id == player, Player.anonymised.is_(True)):
        raise LedgerError("players.anonymised")
    changed, before = [], editable_details(change.connection, pool, player)
    if edit.name is not None:
        add_spelling(change, player, player_name(edit.name), may_share=True)
        change.update(Player, [player], name=player_name(edit.name))
        changed.append(Message("players.edit_name"))
    for text in edit.spellings:
        add_spelling(change, player, player_name(text), may_share=False)
    for text in edit.drop_spellings:
        _drop_spelling(change, player, text)
    if edit.spellings or edit.drop_spellings:
        changed.append(Message("players.edit_spellings"))
    if edit.born is not None:
        change.update(Player, [player], born=_birth_year(edit.born))
        changed.append(Message("players.edit_born"))
    if edit.fide_id is not None:
        _set_fide_id(change, player, _fide_id(edit.fide_id))
        changed.append(Message("players.edit_id"))
    if edit.guest is not None:
        changed.append(set_guest(change, player, edit.guest))
    changed += set_membership(change, player, edit)
    for group in edit.drop_groups:
        drop_from_group(change, player, group)
        changed.append(Message("players.edit_left_group", group=group))
    opening = _opening(edit)
    if opening != model.Opening() and set_openings(change, pool, {player: opening}):
        changed += (
            [] if edit.rating is None else [Message("players.edit_rating", rating=edit.rating)]
        )
        changed += [] if edit.games is None else [Message("players.edit_games", games=edit.games)]
        changed += [] if edit.peak is None else [Message("players.edit_peak", peak=edit.peak)]
    played = select(Rating.player_id).where(
        Rating.player_id == player, Rating.last_played.is_not(None)
    )
    change.rewrites_past_if_ratings_move = change.connection.scalar(played.limit(1)) is not None
    if change.edit_count:
        change.summary = Message("players.edited", player=Mention(player), changes=changed)
        change.details += _old_and_new(before, editable_details(change.connection, pool, player))


def _old_and_new(before: Mapping[str, object], after: Mapping[str, object]) -> list[Message]:
    """For the receipt alone: the journal's summary must hold nothing personal."""

    def shown(value: object) -> object:
        if isinstance(value, float) and value.is_integer():
            return int(value)
        return Message("edits.none") if value is None else value

    return [
        Message(f"edits.of_{name}", old=shown(before[name]), new=shown(value))
        for name, value in after.items()
        if value != before[name] and name != "guest"  # which the summary tells in full
    ]


def adjust(change: Change, request: Adjust) -> None:
    connection, pool, points, day = change.connection, change.pool, request.points, request.date
    player = find_player(connection, request.player)
    if not 0 < abs(points) <= MAX_RATING / 10 or not hundredths(points):
        raise LedgerError("players.adjustment_size", most=MAX_RATING // 10)
    position = positions_on(connection, pool, day, [player]).get(player)
    rating = position.state.rating if position else None
    if position is None:
        current = current_snapshots(connection, pool, Rating.player_id == player).get(player)
        start = pool.timeline.on(day).start
        rating = current[1].opening if current else None if start is None else hundredths(start)
    if rating is None:
        raise LedgerError("players.unrated", day=day)
    if rating + hundredths(points) < 0 and points < 0:
        raise LedgerError("players.below_zero", rating=rating / POINT, day=day)
    if day > date.today():
        change.notes.append(Message("players.future_adjustment", day=day))
    change.insert(Adjustment, pool_id=pool.id, player_id=player, day=day, points=hundredths(points))
    change.rewrites_past = True
    change.summary = Message(
        "players.adjusted", player=Mention(player), points=hundredths(points) / POINT, day=day
    )


def player_name(written: str) -> str:
    name = checked_name(written)
    if no_person(name) or split_number(name)[0] == "":
        raise LedgerError("players.not_a_name", name=name)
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
        raise LedgerError("players.no_spelling", text=text, player=player)
    return same or known["id"]


def _drop_spelling(change: Change, player: int, text: str) -> None:
    spellings = spellings_like(change, player, text)
    if change.ids(Game, read_with(spellings)):
        raise LedgerError("players.spelling_in_use", text=text)
    shown = change.rows(Player, Player.id == player)["name"][0]
    if shown in change.rows(Spelling, among(Spelling.id, spellings))["text"]:
        raise LedgerError("players.spelling_shown", text=text)
    change.delete(Spelling, spellings)


def _set_fide_id(change: Change, player: int, value: str | None) -> None:
    holders = change.rows(OutsideId, OutsideId.scheme == FIDE, OutsideId.value == (value or ""))
    if holders["player_id"] not in ([], [player]):
        raise LedgerError("players.id_taken", id=value, player=holders["player_id"][0])
    own = change.ids(OutsideId, OutsideId.player_id == player, OutsideId.scheme == FIDE)
    change.delete(OutsideId, set(own) - set(holders["id"]))
    if value and not holders["id"]:
        change.insert(OutsideId, player_id=player, scheme=FIDE, value=value)


def _opening(details: PlayerDetails) -> model.Opening:
    if details.games is not None and not 0 <= details.games <= _MAX_GAMES:
        raise LedgerError("players.most_games", most=_MAX_GAMES)
    rating, peak = (
        None if r is None else checked_rating(r) for r in (details.rating, details.peak)
    )
    return model.Opening(rating, details.games, peak)


def _birth_year(year: int | None) -> int | None:
    if year and not 1000 <= year <= date.today().year:
        raise LedgerError("players.bad_year", year=year)
    return year or None


def _fide_id(written: str | None) -> str | None:
    digits = (written or "").strip()
    if digits and not (digits.isascii() and digits.isdigit() and len(digits) <= 12):
        raise LedgerError("players.bad_id")
    return digits.lstrip("0") or None
