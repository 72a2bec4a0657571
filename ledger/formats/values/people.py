"""Whether a name is a person, and what a pairing of two names amounts to."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from itertools import compress, count
from operator import is_
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.names import MAX_NAME_LENGTH, given_name_first, tidy
from ledger.core.outcome import BYES, Outcome, Status
from ledger.formats.records import Person
from ledger.formats.row_faults import rows_with
from ledger.formats.values.cells import folded, is_formula_error, quoted
from ledger.formats.values.results import FORFEIT_WORDS, bye_worth


class NoPerson(Enum):
    """What can stand in a player's place."""

    BLANK = auto()
    BYE = auto()
    NOT_PAIRED = auto()
    DEFAULTER = auto()  # an opponent who did not come
    NOBODY = auto()  # somebody played, but nobody in particular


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

UNRATED_NOTE = "a game against nobody in particular (?, N.N., Guest) is kept but not rated"
NO_OPPONENT_NOTE = "a row with one player and no result was passed over"
NO_PLAYER_NOTE = "a row that names no player was passed over"


def no_person(name: str) -> NoPerson | None:
    """What `name` stands for, or None if it is somebody's name."""
    match = _NO_PERSON.fullmatch(folded(name))
    return NoPerson[match.lastgroup] if match and match.lastgroup else None


def checked_name(name: str) -> str:
    """The name as it is stored."""
    name = tidy(name)
    if is_formula_error(name):
        raise LedgerError(f"{quoted(name)} is a spreadsheet's error, not a name; type the name")
    if len(name) > MAX_NAME_LENGTH:
        raise LedgerError(
            f"name {quoted(name)} is longer than {MAX_NAME_LENGTH} characters; shorten it"
        )
    return name


class People:
    """The people of one file: one `Person` for each distinct name, ID and year of birth."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, str | None, int | None], Side] = {}

    def side(self, name: str, fide_id: str | None = None, born: int | None = None) -> Side:
        """Who or what `name` is. Raises LedgerError for a name that is too long."""
        key = (checked_name(name), fide_id, born)
        if key not in self._known:
            self._known[key] = no_person(key[0]) or Person(*key)
        return self._known[key]

    def rows_to_settle(
        self, white: list[Side], black: list[Side], outcomes: list[Outcome]
    ) -> set[int]:
        """Every other row is plainly a game between two of these people."""
        everybody = set(self._known.values())
        unusual = _look_alikes(everybody) | everybody.intersection(NoPerson)
        # Numbering the rows costs more than comparing them, and is seldom needed.
        is_twice = map(is_, white, black) if any(map(is_, white, black)) else ()
        return {
            *rows_with(white, unusual),
            *rows_with(black, unusual),
            *compress(count(), is_twice),
            *rows_with(outcomes, frozenset(BYES).intersection(outcomes)),
        }


class Pairing(NamedTuple):
    """A game or a bye, in the form that `GameColumns` keeps."""

    white: Person | None
    black: Person | None
    outcome: Outcome
    swapped: bool = False  # a bye's player was on Black's side, and so is their rating
    note: str | None = None


@dataclass(frozen=True, slots=True)
class PassedOver:
    """No game, and no fault either."""

    note: str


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
            raise LedgerError(
                f"{quoted(white.name)} is on both sides of the game; correct one of the names, "
                "or tell namesakes apart by writing each one's #ID after the name"
            )
        if outcome.status is Status.BYE:
            raise LedgerError(
                "the result is a bye, but two players are named; remove the one who had no bye, "
                "or write +/- or -/+ for a forfeit"
            )
        return Pairing(white, black, outcome)

    swapped = isinstance(black, Person)
    player, other = (black, white) if swapped else (white, black)
    is_bye = outcome.status is Status.BYE or bool(
        {white, black} & {NoPerson.BYE, NoPerson.NOT_PAIRED}
    )
    if NoPerson.BLANK in (white, black) and outcome is not Outcome.PENDING and not is_bye:
        raise LedgerError(
            "there is a result, but a player's name is missing; fill it in, "
            "or write BYE for a bye or ? for an unknown opponent"
        )
    if not isinstance(player, Person):
        return PassedOver(NO_PLAYER_NOTE)
    if is_bye:
        return Pairing(
            player, None, _bye(outcome.swapped() if swapped else outcome, other), swapped
        )
    first, second = (None, player) if swapped else (player, None)
    if other is NoPerson.DEFAULTER:
        return Pairing(first, second, _forfeit(outcome, swapped))
    if outcome is Outcome.PENDING:
        return PassedOver(NO_OPPONENT_NOTE)
    return Pairing(first, second, outcome.unrated(), note=UNRATED_NOTE)


def is_self_play(white: Person, black: Person) -> bool:
    """Two objects with the very same name are namesakes that their file tells apart."""
    if white.fide_id and black.fide_id:
        return white.fide_id == black.fide_id
    return white is black or (white.name != black.name and _plainly(white) == _plainly(black))


def _plainly(person: Person) -> str:
    """With its accents, which can be all that tells two people apart."""
    return " ".join(given_name_first(person.name).casefold().split())


def _forfeit(outcome: Outcome, is_black: bool) -> Outcome:
    """The outcome against an opponent who did not come. With no result, the player wins."""
    if outcome is Outcome.PENDING:
        return Outcome.BLACK_BY_FORFEIT if is_black else Outcome.WHITE_BY_FORFEIT
    if forfeit := Outcome.of(Status.FORFEIT, outcome.white, outcome.black):
        return forfeit
    raise LedgerError(
        "a game against an opponent who did not come cannot be drawn; "
        "write +/- or -/+ for a forfeit, or BYE as the opponent for a half-point bye"
    )


def _bye(outcome: Outcome, opponent: Side) -> Outcome:
    if outcome.status is Status.BYE:
        return outcome
    if outcome is Outcome.PENDING:
        return Outcome.ZERO_BYE if opponent is NoPerson.NOT_PAIRED else Outcome.PAIRING_BYE
    return bye_worth(outcome.white)
