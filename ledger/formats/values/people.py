"""Whether a name is a person, and what a pairing of two names amounts to."""

import re
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from enum import Enum, auto
from operator import is_
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import MAX_NAME_LENGTH, given_name_first, tidy
from ledger.core.outcome import BYES, Outcome, Status
from ledger.formats.records import GameColumns, Person
from ledger.formats.row_faults import RowFaults, rows_with
from ledger.formats.values.cells import excerpt, folded, is_formula_error
from ledger.formats.values.results import FORFEIT_WORDS, bye_worth


class NoPerson(Enum):
    """What can stand in a player's place."""

    BLANK = auto()
    BYE = auto()
    NOT_PAIRED = auto()
    DEFAULTER = auto()  # an opponent who did not come
    NOBODY = auto()  # somebody played, but is not named


Side = Person | NoPerson

# Whole words, not name keys: "B. Ye" is a person.
_NO_PERSON = re.compile(
    r"(?P<BLANK>-*)|[-(\[<* ]*(?:"
    r"(?P<BYE>bye|spielfrei|freilos|descansa|descanso|exento|exempt|exempte|libre|riposo|riposa"
    r"|folga|vrij|oneven|no opponent|sin rival)"
    rf"|(?P<DEFAULTER>(?!(?:ff|def)$)(?:by )?(?:{FORFEIT_WORDS})|absente?|ausente|assente|abwesend"
    r"|afwezig|nicht angetreten|no presentado|niet opgekomen|falta de comparencia)"
    r"|(?P<NOT_PAIRED>not paired|nicht ausgelost|no emparejado|non apparie)"
    r"|(?P<NOBODY>\?+|n\.? ?n\.?|n, n|"
    r"(?:guest|gast|invitado|invitada|invite|visitor|ospite|convidado)(?: ?\d\d?)?"
    r"|unknown|unbekannt|desconocido|inconnu|anonymous|tb[acd]|n/a"
    r"|sconosciuto|desconhecido|onbekend)"
    r")[-)\]>* ]*"
)

UNRATED_NOTE = Message("cells.unnamed_opponent")
NO_PLAYER_NOTE = Message("cells.no_player")
_NO_OPPONENT_NOTE = Message("cells.no_opponent")


def no_person(name: str) -> NoPerson | None:
    """What `name` stands for, or None if it is somebody's name."""
    match = _NO_PERSON.fullmatch(folded(name))
    return NoPerson[match.lastgroup] if match and match.lastgroup else None


def checked_name(name: str) -> str:
    """The name as it is stored."""
    name = tidy(name)
    if is_formula_error(name):
        raise LedgerError("cells.error_as_name", text=excerpt(name))
    if len(name) > MAX_NAME_LENGTH:
        raise LedgerError("cells.long_name", text=excerpt(name), most=MAX_NAME_LENGTH)
    return name


class Pairing(NamedTuple):
    """A game or a bye, in the form that `GameColumns` keeps."""

    white: Person | None
    black: Person | None
    outcome: Outcome
    swapped: bool = False  # a bye's player was on Black's side, and so is their rating
    note: Message | None = None


@dataclass(frozen=True, slots=True)
class PassedOver:
    """No game, and no fault either."""

    note: Message | None = None


class People:
    """The people of one file: one `Person` for each distinct name and ID."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str | None], Side] = {}

    def side(self, name: str, fide_id: str | None = None) -> Side:
        """Who or what `name` is. Raises LedgerError for a name that is too long."""
        key = (checked_name(name), fide_id)
        if key not in self._known:
            self._known[key] = no_person(key[0]) or Person(*key)
        return self._known[key]

    def add_sides(
        self,
        games: GameColumns,
        white: list[Side],
        black: list[Side],
        faults: RowFaults,
        skipped: Set[int],
    ) -> dict[int, Pairing | PassedOver]:
        """Give `games` their players, and `settle` each row that is not plainly a game of two.

        Returns those rows, less any that went into `faults`. The caller must drop the rows that
        are skipped, at fault or passed over, since they may still hold a `NoPerson`.
        """
        games.white, games.black = white, black  # type: ignore[assignment]
        settled = {}
        for row in sorted(self._unusual_rows(white, black, games.outcome) - skipped):
            try:
                settled[row] = pairing = settle(white[row], black[row], games.outcome[row])
            except LedgerError as error:
                faults.add(row, error.message)
                continue
            if isinstance(pairing, Pairing):
                games.white[row], games.black[row] = pairing.white, pairing.black
                games.outcome[row] = pairing.outcome
                if pairing.outcome.status is Status.BYE:
                    own = games.black_rating if pairing.swapped else games.white_rating
                    games.white_rating[row], games.black_rating[row] = own[row], None
        return settled

    def _unusual_rows(
        self, white: list[Side], black: list[Side], outcomes: list[Outcome]
    ) -> set[int]:
        everybody = set(self._known.values())
        unusual = _look_alikes(everybody) | everybody.intersection(NoPerson)
        rows = {*rows_with(white, unusual), *rows_with(black, unusual)}
        rows.update(rows_with(outcomes, frozenset(BYES).intersection(outcomes)))
        # `map` finds that nobody meets themselves in a sixth of the time that the loop takes.
        if any(map(is_, white, black)):
            rows.update(row for row, side in enumerate(white) if side is black[row])
        return rows


def _look_alikes(sides: set[Side]) -> set[Side]:
    """People who share an ID or a name with another, and so may be meeting themselves."""
    people = [side for side in sides if isinstance(side, Person)]
    names = Counter(map(_plainly, people))
    ids = Counter(person.fide_id for person in people if person.fide_id)
    return {
        person for person in people if names[_plainly(person)] > 1 or ids[person.fide_id or ""] > 1
    }


def settle(white: Side, black: Side, outcome: Outcome) -> Pairing | PassedOver:
    """What a pairing amounts to. Raises LedgerError, without a place, if it cannot be right."""
    if isinstance(white, Person) and isinstance(black, Person):
        if is_self_play(white, black):
            raise LedgerError("cells.self_play", name=excerpt(white.name))
        if outcome.status is Status.BYE:
            raise LedgerError("cells.bye_for_two")
        return Pairing(white, black, outcome)

    swapped = isinstance(black, Person)
    player, other = (black, white) if swapped else (white, black)
    is_bye = outcome.status is Status.BYE or bool(
        {white, black} & {NoPerson.BYE, NoPerson.NOT_PAIRED}
    )
    if NoPerson.BLANK in (white, black) and outcome is not Outcome.PENDING and not is_bye:
        raise LedgerError("cells.missing_name")
    if not isinstance(player, Person):
        return PassedOver()
    if is_bye:
        return Pairing(
            player, None, _bye(outcome.swapped() if swapped else outcome, other), swapped
        )
    first, second = (None, player) if swapped else (player, None)
    if other is NoPerson.DEFAULTER:
        return Pairing(first, second, _forfeit(outcome, swapped))
    if outcome is Outcome.PENDING:
        return PassedOver(_NO_OPPONENT_NOTE)
    note = None if outcome.status is Status.FORFEIT else UNRATED_NOTE
    return Pairing(first, second, outcome.unrated(), note=note)


def is_self_play(white: Person, black: Person) -> bool:
    """Two objects with the very same name are namesakes that their file tells apart."""
    if white.fide_id and black.fide_id:
        return white.fide_id == black.fide_id
    return white is black or (white.name != black.name and _plainly(white) == _plainly(black))


def _plainly(person: Person) -> str:
    """The name as "given surname" in lower case. Accents stay: they can tell two people apart."""
    return " ".join(given_name_first(person.name).casefold().split())


def _forfeit(outcome: Outcome, is_black: bool) -> Outcome:
    """The outcome against an opponent who did not come. With no result, the player wins."""
    if outcome is Outcome.PENDING:
        return Outcome.BLACK_BY_FORFEIT if is_black else Outcome.WHITE_BY_FORFEIT
    if forfeit := Outcome.of(Status.FORFEIT, outcome.white, outcome.black):
        return forfeit
    raise LedgerError("cells.drawn_forfeit")


def _bye(outcome: Outcome, opponent: Side) -> Outcome:
    if outcome.status is Status.BYE:
        return outcome
    if outcome is Outcome.PENDING:
        return Outcome.ZERO_BYE if opponent is NoPerson.NOT_PAIRED else Outcome.PAIRING_BYE
    return bye_worth(outcome.white)
