"""Pairing an event's next round, and storing it as pending games and byes."""

from collections.abc import Sequence
from datetime import date

from ledger.actions.events import edit_event
from ledger.actions.pairing.attendance import Attendance, number_entrants, take_attendance
from ledger.actions.pairing.boards import in_words, own_spellings, seat_columns
from ledger.actions.pairing.systems import pair_free, pair_round_robin, pair_swiss, plays_doubles
from ledger.core.errors import LedgerError
from ledger.core.extras import NO_EXTRAS
from ledger.core.messages import Mention, Message, joined
from ledger.core.outcome import Outcome, System
from ledger.formats.values.people import checked_name
from ledger.journal.change import Change
from ledger.journal.perform import refresh_event_spans
from ledger.pairing.boards import Board, Round
from ledger.pairing.schedule import Rounds
from ledger.pairing.seeding import seeded
from ledger.reports.columns import side_name
from ledger.reports.event_data import EventData, load_event
from ledger.requests.games import EditEvent
from ledger.requests.pairing import PairEvent
from ledger.store.lookup import UnknownName, find_event, split_number
from ledger.store.models import Event, Game, Import
from ledger.store.pools import pool_habits
from ledger.tournament.system import event_format


def pair_event(change: Change, request: PairEvent) -> None:
    day = request.date or date.today()
    data = _open_event(change, request, day)
    change.pool_name = data.pool.name
    system = _system(change, request, data)
    is_swiss, number = system is System.SWISS, Rounds(data.event).next_number
    entrants = seeded(data.event.entrants, data.names)
    here = take_attendance(change, request, entrants, day, is_swiss=is_swiss)
    doubles = request.doubles
    if doubles is None:
        doubles = system is System.FREE and plays_doubles(change.connection, data)
    _check_sides(data, system, here, day, doubles=doubles)
    _check_turn(data, system, here, number, day)

    if system is System.ROUND_ROBIN:
        rounds = pair_round_robin(here.playing, data.event.planned_rounds)
        number_entrants(change, data.id, here.playing)
        change.update(Event, [data.id], rounds=len(rounds))
    else:
        data = _with_entries(change, data, here.entering)
        if is_swiss:
            rounds = [_swiss_round(change, request, data, here, number)]
        else:
            rounds = [pair_free(change.connection, data.pool, here.playing, day, doubles=doubles)]

    # Everybody sits out once in a round robin of an odd number, so that scores nothing.
    bye = Outcome.ZERO_BYE if system is System.ROUND_ROBIN else Outcome.PAIRING_BYE
    games = [
        (at, board, Outcome.PENDING if board.black else bye)
        for at, boards in enumerate(rounds, number)
        for board in boards
    ]
    games += [(number, Board((player,)), Outcome.HALF_BYE) for player in here.byes]
    colours = request.colours
    if colours is None:
        colours = _has_colours(change, data)
    _store(change, data, games, day, coloured=colours and not doubles)
    _sum_up(change, data, system, games, day)
    if data.games and here.entering and is_swiss:
        change.details.append(Message("pairing.late", players=list(map(Mention, here.entering))))
    if here.absent and is_swiss:
        change.details.append(Message("pairing.absent", players=list(map(Mention, here.absent))))
    change.needs_consent = True


def _open_event(change: Change, request: PairEvent, day: date) -> EventData:
    """The event, made if it is new. Part of a name is not enough, as it may be a new one's."""
    pool = change.pool if change.pool_name else None
    try:
        event = find_event(change.connection, request.event, pool, partial=False)
    except UnknownName as error:
        if not request.players:
            raise LedgerError("pairing.who_is_here", cause=error.message) from None
        if not split_number(name := checked_name(request.event))[0]:
            raise LedgerError("events.needs_name") from None
        event = change.insert(Event, pool_id=change.pool.id, name=name, stated_start=day)
        change.details.append(Message("games.new_event", name=name))
    if request.rounds is not None:
        edit_event(change, EditEvent(event, rounds=request.rounds))
        change.rewrites_past_if_ratings_move = False
    refresh_event_spans(change)
    return load_event(change.connection, event)


def _system(change: Change, request: PairEvent, data: EventData) -> System:
    """For this round. An event that has begun under one system keeps it for its standings."""
    if request.system:
        system = System(request.system)
    elif data.event.system or data.games:
        system = event_format(data.event).system
    else:
        system = System.SWISS if data.event.planned_rounds else System.FREE
    if not (data.event.system and data.games):
        change.update(Event, [data.id], system=system)
    return system


def _check_sides(
    data: EventData, system: System, here: Attendance, day: date, *, doubles: bool
) -> None:
    if system is not System.FREE and (doubles or data.event.has_sides):
        raise LedgerError("pairing.only_singles")
    if doubles and data.pool.timeline.on(day).base == "fide":
        raise LedgerError("rules.fide_singles", day=day)
    if len(here.playing) < (4 if doubles else 2):
        code = "pairing.too_few_for_doubles" if doubles else "pairing.too_few"
        raise LedgerError(code, count=len(here.playing))


def _check_turn(data: EventData, system: System, here: Attendance, number: int, day: date) -> None:
    """Whether it is time for another round. On a free night, whoever has finished can go on."""
    if system is System.ROUND_ROBIN and data.games:
        raise LedgerError("pairing.round_robin_begun", event=data.name)
    if system is System.ROUND_ROBIN and here.byes:
        raise LedgerError("pairing.round_robin_byes")
    unplayed = [
        Message(
            "pairing.unplayed_game",
            game=game.id,
            sides=joined([side_name(data.names, side) for side in game.sides], " – "),
        )
        for game in data.games
        if game.outcome is Outcome.PENDING
        and (system is System.SWISS or not set(game.players).isdisjoint(here.playing))
    ]
    if unplayed:
        raise LedgerError("pairing.unplayed", count=len(unplayed), games=unplayed)
    if (planned := data.event.planned_rounds) and number > planned:
        raise LedgerError("pairing.all_rounds_paired", event=data.name, count=planned)
    if (latest := max((game.day for game in data.games if game.day), default=day)) > day:
        raise LedgerError("pairing.before_last_round", day=day, latest=latest)


def _with_entries(change: Change, data: EventData, entering: Sequence[int]) -> EventData:
    """The event with these players in it, and everybody numbered."""
    numbers = {each.player: each.start_no for each in data.event.entrants}
    if not entering and all(numbers.values()):
        return data
    # Only once they are in the event is it known which rating it gives them.
    number_entrants(change, data.id, [*numbers, *entering])
    data = load_event(change.connection, data.id)
    entrants = [each._replace(start_no=numbers.get(each.player)) for each in data.event.entrants]
    number_entrants(change, data.id, seeded(entrants, data.names))
    return load_event(change.connection, data.id)


def _swiss_round(
    change: Change, request: PairEvent, data: EventData, here: Attendance, number: int
) -> Round:
    if not (planned := data.event.planned_rounds):
        change.notes.append(Message("pairing.rounds_unknown"))
    rounds_left = planned - number + 1 if planned else 2
    return pair_swiss(data.event, here.playing, rounds_left, request.top_colour)


def _has_colours(change: Change, data: EventData) -> bool:
    """Until the pool has a result to judge by, as the event began."""
    habits = pool_habits(change.connection, data.pool.id)
    if habits.is_new and data.games:
        return any(game.coloured for game in data.games)
    return habits.has_colours


def _store(
    change: Change,
    data: EventData,
    games: Sequence[tuple[int, Board, Outcome]],
    day: date,
    *,
    coloured: bool,
) -> None:
    pool = data.pool.id
    spellings = own_spellings(change, {each for _, board, _ in games for each in board.players})
    shared = {
        "pool_id": pool,
        "event_id": data.id,
        "import_id": change.insert(Import, entry_id=change.entry_id, pool_id=pool, repeats="[]"),
        "played_on": day,
        "postdated": day > date.today(),
        "coloured": coloured,
        "void": False,
        **dict.fromkeys(("time", "line", "by_round")),
    }
    rows = [
        shared | seat_columns(board, NO_EXTRAS, spellings) | {"round": str(at), "outcome": outcome}
        for at, board, outcome in games
    ]
    change.insert_rows(Game, rows)


def _sum_up(
    change: Change,
    data: EventData,
    system: System,
    games: Sequence[tuple[int, Board, Outcome]],
    day: date,
) -> None:
    """Of a round robin, only the first round is listed."""
    first, last = games[0][0], games[-1][0]
    count = sum(outcome is Outcome.PENDING for _, _, outcome in games)
    change.summary = Message(
        f"pairing.paired_{system.name.lower()}", event=data.name, round=last, count=count, day=day
    )
    listed = [(board, outcome) for at, board, outcome in games if at == first]
    if last > first:
        change.details.append(Message("pairing.first_round"))
    change.details += [in_words(number, *game) for number, game in enumerate(listed, 1)]
    change.counts.update(event_id=data.id, round=first, games=count)
