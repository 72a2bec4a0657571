"""Telling how an event was paired from who met whom."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ledger.core.messages import Message
from ledger.core.outcome import LOSS, Status, System
from ledger.rating.order import round_keys
from ledger.tournament.event import Event
from ledger.tournament.rounds import Schedule, schedule_of

Meeting = tuple[int, int, int]  # the round, then the two players in order of ID


@dataclass(frozen=True, slots=True)
class EventFormat:
    system: System
    cycles: int = 1  # 2 in a double round robin
    inferred: bool = False

    @property
    def in_words(self) -> Message:
        if self.system is not System.ROUND_ROBIN:
            return Message("ties.swiss" if self.system is System.SWISS else "ties.free")
        codes = {1: "ties.round_robin", 2: "ties.double_round_robin"}
        return Message(codes.get(self.cycles, "ties.cycles"), count=self.cycles)


def event_format(event: Event, schedule: Schedule | None = None) -> EventFormat:
    """The event's stated system, or else the one that its pairings suggest."""
    if event.system in (System.SWISS, System.FREE):
        return EventFormat(event.system)
    if event.has_sides:
        # Who met whom says nothing of a system once partners or several opponents come in.
        return EventFormat(event.system or System.FREE, inferred=event.system is None)
    schedule = schedule or schedule_of(event.pairings)
    meetings = list(_meetings(event, schedule))
    games_of_pair = Counter((one, other) for _, one, other in meetings)
    if event.system is System.ROUND_ROBIN or _is_round_robin(event, schedule, games_of_pair):
        cycles = max(games_of_pair.values(), default=1)
        return EventFormat(System.ROUND_ROBIN, cycles, inferred=event.system is None)
    swiss = _is_swiss(event, schedule, set(meetings))
    return EventFormat(System.SWISS if swiss else System.FREE, inferred=True)


def _meetings(event: Event, schedule: Schedule) -> Iterator[Meeting]:
    for pairing, number in zip(event.pairings, schedule.numbers, strict=True):
        white, black = pairing.white, pairing.black
        if white is not None and black is not None and white != black:
            yield (number, white, black) if white < black else (number, black, white)


def _is_round_robin(
    event: Event, schedule: Schedule, games_of_pair: Counter[tuple[int, int]]
) -> bool:
    field = len({player for pair in games_of_pair for player in pair})
    if field < 3:
        return False
    pairs = field * (field - 1) // 2
    most = max(games_of_pair.values())
    if len(games_of_pair) == pairs:
        return most - min(games_of_pair.values()) <= 1

    # Unfinished. A bye that scores is the mark of a Swiss.
    outcomes = {pairing.outcome for pairing in event.pairings}
    if most > 2 or any(each.status is Status.BYE and each.white != LOSS for each in outcomes):
        return False
    cycle = field if field % 2 else field - 1
    if event.planned_rounds in (cycle, 2 * cycle):
        return True
    had_time = schedule.stated == 0 or schedule.stated >= cycle
    return had_time and 3 * len(games_of_pair) >= 2 * pairs


def _is_swiss(event: Event, schedule: Schedule, meetings: set[Meeting]) -> bool:
    """Stated rounds, fairly well attended, with a new opponent in each. Slips are tolerated."""
    labelled = sum(bool(pairing.round) for pairing in event.pairings)
    if 2 * labelled <= len(event.pairings) or _named_as_knockout(schedule):
        return False
    rounds_of: defaultdict[int, set[int]] = defaultdict(set)
    for number, one, other in meetings:
        rounds_of[one].add(number)
        rounds_of[other].add(number)
    attendance = sum(map(len, rounds_of.values()))
    rematches = len(meetings) - len({(one, other) for _, one, other in meetings})
    second_opponents = 2 * len(meetings) - attendance
    return (
        len(rounds_of) > 2
        and 3 * attendance >= len(rounds_of) * len({number for number, _, _ in meetings})
        and 5 * rematches <= len(meetings)
        and 5 * second_opponents <= attendance
        and not _is_knockout(meetings, {player: max(each) for player, each in rounds_of.items()})
    )


def _named_as_knockout(schedule: Schedule) -> bool:
    keys = round_keys(schedule.names[: schedule.stated])
    return all(key.is_knockout for key in keys.values())


def _is_knockout(meetings: set[Meeting], last_round_of: dict[int, int]) -> bool:
    """Just one player goes on from each meeting, a match for third place apart."""
    final = max(last_round_of.values())
    one_went_on = [
        (last_round_of[one] > number) != (last_round_of[other] > number)
        for number, one, other in meetings
        if number < final
    ]
    return bool(one_went_on) and 3 * sum(one_went_on) >= 2 * len(one_went_on)
