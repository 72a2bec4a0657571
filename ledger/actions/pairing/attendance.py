"""Who is in an event, and who of them is here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ledger.actions.players import add_player
from ledger.core.errors import LedgerError
from ledger.core.messages import Mention, Message
from ledger.journal.change import Change
from ledger.requests.pairing import PairEvent
from ledger.requests.players import AddPlayer
from ledger.store.bulk import among
from ledger.store.lookup import UnknownName, find_player
from ledger.store.models import Entrant, Player

MOST_PLAYERS = 500


@dataclass(frozen=True)
class Attendance:
    playing: list[int]  # in the order given
    byes: list[int]  # as they asked
    entering: list[int]  # new to the event
    absent: list[int]


def take_attendance(
    change: Change, request: PairEvent, entrants: Sequence[int], day: date, *, is_swiss: bool
) -> Attendance:
    _refuse_crowd(max(map(len, (request.players, request.absent, request.byes))))
    named = [_player(change, name, may_be_new=request.new) for name in request.players]
    if twice := [
        name for name, p in zip(request.players, named, strict=True) if named.count(p) > 1
    ]:
        raise LedgerError("pairing.named_twice", name=twice[-1])
    absent = [find_player(change.connection, name) for name in request.absent]
    byes = list(dict.fromkeys(find_player(change.connection, name) for name in request.byes))
    for name, player in zip(request.absent, absent, strict=True):
        if player in byes:
            raise LedgerError("pairing.absent_with_bye", name=name)
        if player not in (*entrants, *named):
            change.notes.append(Message("pairing.absent_anyway", name=name))
    # Late entries cannot be a round by themselves, so they join the others.
    are_late = set(named).isdisjoint(entrants) and (is_swiss or len(named) < 2)
    gone = change.ids(
        Player, among(Player.id, entrants), Player.anonymised | (Player.left_on <= day)
    )
    here = [*(each for each in entrants if each not in gone), *named] if are_late else named
    playing = [player for player in here if player not in (*absent, *byes)]
    _refuse_crowd(len(playing))
    entering = [player for player in dict.fromkeys(named + byes) if player not in entrants]
    missing = [player for player in (*entrants, *entering) if player not in (*playing, *byes)]
    return Attendance(playing, byes, entering, missing)


def number_entrants(change: Change, event: int, order: Sequence[int]) -> None:
    """Give these players their start numbers, entering those who are new."""
    numbers = {player: number for number, player in enumerate(order, 1)}
    stored = change.rows(Entrant, Entrant.event_id == event)
    renumbered = [numbers.pop(player, None) for player in stored["player_id"]]
    change.update_columns(Entrant, stored["id"], {"start_no": renumbered})
    change.insert_rows(
        Entrant, [{"event_id": event, "player_id": p, "start_no": n} for p, n in numbers.items()]
    )


def _player(change: Change, name: str, *, may_be_new: bool) -> int:
    try:
        return find_player(change.connection, name)
    except UnknownName as error:
        if "+" in name:  # as a player, they would take that pair's doubles from then on
            raise LedgerError("pairing.no_fixed_pairs", name=name) from None
        if not may_be_new:
            raise LedgerError("pairing.unknown_player", cause=error.message) from None
    add_player(change, AddPlayer(name))
    player = change.counts.pop("player_id")
    change.details.append(Message("pairing.new_player", player=Mention(player)))
    return player


def _refuse_crowd(count: int) -> None:
    if count > MOST_PLAYERS:
        raise LedgerError("pairing.most_players", most=MOST_PLAYERS)
