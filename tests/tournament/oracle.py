"""Random events, and what FIDE's tie-break checker (gacrux) makes of them."""

from datetime import date
from fractions import Fraction
from random import Random

from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from ledger.core.outcome import Outcome, Status, System
from ledger.tournament.event import Entrant, Event, Pairing

STARTS = {2024: date(2025, 5, 1), 2026: date(2026, 5, 1)}
_RESULTS = {
    Outcome.WHITE_WINS: 34,
    Outcome.BLACK_WINS: 28,
    Outcome.DRAWN: 24,
    Outcome.WHITE_BY_FORFEIT: 4,
    Outcome.BLACK_BY_FORFEIT: 4,
    Outcome.DOUBLE_FORFEIT: 2,
    Outcome.UNRATED_WHITE_WINS: 1,
    Outcome.UNRATED_DRAWN: 1,
}
BYES = {
    Outcome.PAIRING_BYE: "U",
    Outcome.FULL_BYE: "F",
    Outcome.HALF_BYE: "H",
    Outcome.ZERO_BYE: "Z",
}
_LETTERS = {Status.PLAYED: "0=1", Status.UNRATED: "LDW", Status.FORFEIT: "- +"}


def random_swiss(random: Random, players: int, rounds: int, edition: int) -> Event:
    """Paired by score with no rematches; with byes, forfeits, late entries and withdrawals."""
    everyone = range(1, players + 1)
    first = {player: 2 if random.random() < 0.05 else 1 for player in everyone}
    last = {p: random.randint(1, rounds) if random.random() < 0.12 else rounds for p in everyone}
    scores = dict.fromkeys(everyone, 0)
    met: set[frozenset[int]] = set()
    pairings = []
    for number in range(1, rounds + 1):
        waiting, games = [], []
        for player in sorted(everyone, key=lambda each: (scores[each], random.random())):
            if not first[player] <= number <= last[player]:
                continue
            if random.random() < 0.08:
                (bye,) = random.choices(list(BYES)[1:], [1, 5, 4])
                games.append((player, None, bye))
            else:
                waiting.append(player)
        while waiting:
            one = waiting.pop()
            other = next((p for p in reversed(waiting) if frozenset((one, p)) not in met), None)
            if other is None:
                games.append((one, None, Outcome.PAIRING_BYE))
                continue
            waiting.remove(other)
            met.add(frozenset((one, other)))
            games.append((*random.sample([one, other], 2), random_outcome(random)))
        for white, black, outcome in games:
            scores[white] += outcome.white
            if black:
                scores[black] += outcome.black
            pairings.append(Pairing(white, black, outcome, round=str(number)))
    return _event(random, players, pairings, System.SWISS, rounds, edition)


def random_round_robin(random: Random, players: int, cycles: int, edition: int) -> Event:
    """Paired by rotation. Sometimes one player withdraws and forfeits the rest."""
    circle = list(range(1, players + 1)) + [0] * (players % 2)
    rounds = cycles * (len(circle) - 1)
    leaver, leaves_after = random.randint(1, 3 * players), random.randint(1, rounds)
    pairings = []
    for number in range(1, rounds + 1):
        for board in range(len(circle) // 2):
            white, black = (circle[board], circle[-1 - board])[:: 1 if number % 2 else -1]
            outcome = random_outcome(random)
            if number > leaves_after and leaver in (white, black):
                outcome = Outcome.BLACK_BY_FORFEIT if leaver == white else Outcome.WHITE_BY_FORFEIT
            if white and black:
                pairings.append(Pairing(white, black, outcome, round=str(number)))
        circle.insert(1, circle.pop())
    return _event(random, players, pairings, System.ROUND_ROBIN, rounds, edition)


def load(event: Event) -> dict:
    """The event as gacrux holds it, by way of TRF."""
    reader = trf2json()
    reader.parse_file(as_trf(event), 0)
    return reader.get_tournament(1)


def check(tournament: dict, system: System, codes: list[str], after_round=None, first="PTS"):
    """Each player's rank, and their points followed by their tie-break values."""
    options = {
        "tiebreak": [first, *codes],
        "swiss": system is System.SWISS,
        "pre_determined": system is System.ROUND_ROBIN,
        "check": False,
    }
    checker = tiebreak(tournament, after_round or -1, options)
    return {
        each["cid"]: (each["rank"], each["tiebreakScore"])
        for each in checker.compute_tiebreaks(tournament, options)["competitors"]
    }


def random_outcome(random: Random) -> Outcome:
    return random.choices(list(_RESULTS), list(_RESULTS.values()))[0]


def _event(random, players, pairings, system, rounds, edition) -> Event:
    entrants = [Entrant(n, n, random.randint(1400, 2600)) for n in range(1, players + 1)]
    return Event(entrants, pairings, system=system, planned_rounds=rounds, start=STARTS[edition])


def as_trf(event: Event) -> str:
    cells = {entrant.player: ["0000 - Z"] * event.planned_rounds for entrant in event.entrants}
    points = dict.fromkeys(cells, Fraction(0))
    for white, black, outcome, _, label, *_ in event.pairings:
        at = int(label) - 1
        points[white] += Fraction(outcome.white, 2)
        if black is None:
            cells[white][at] = f"0000 - {BYES[outcome]}"
            continue
        points[black] += Fraction(outcome.black, 2)
        cells[white][at] = f"{black:4} w {_LETTERS[outcome.status][outcome.white]}"
        cells[black][at] = f"{white:4} b {_LETTERS[outcome.status][outcome.black]}"
    lines = ["012 Random event", f"042 {event.start:%Y/%m/%d}", f"142 {event.planned_rounds}"]
    for player, _, rating, _ in event.entrants:
        head = f"001 {player:4}{'':6}{f'Player {player}':33} {rating:4}"
        lines.append(
            f"{head:80}{float(points[player]):4.1f} {player:4}  {'  '.join(cells[player])}"
        )
    return "\n".join(lines) + "\n"
