"""Tie-break codes, their modifiers (C.07 article 14), and lists of them."""

import re
from dataclasses import dataclass, replace

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import System
from ledger.tournament.event import TiebreakEdition

# Each code, with the letters of the modifiers that it takes. V suits every code.
MODIFIERS = {
    "DE": "P",  # 6, direct encounter
    "WIN": "",  # 7.1, number of wins
    "WON": "",  # 7.2, games won at the board
    "BPG": "",  # 7.3, games played with Black
    "BWG": "",  # 7.4, games won with Black
    "PS": "C",  # 7.5, progressive scores
    "REP": "",  # 7.6, rounds elected to play
    "STD": "",  # 7.7, standard points
    "TPN": "R",  # 7.8, pairing number
    "BH": "CMP",  # 8.1, Buchholz
    "AOB": "F",  # 8.2, average of opponents' Buchholz
    "FB": "CMP",  # 8.3, Fore Buchholz
    "SB": "CP",  # 9.1, Sonneborn-Berger
    "KS": "L",  # 9.2, Koya system
    "ARO": "CMU",  # 10.1, average rating of opponents
    "TPR": "U",  # 10.2, tournament performance rating
    "PTP": "U",  # 10.3, perfect tournament performance
    "APRO": "U",  # 10.4, average performance of opponents
    "APPO": "U",  # 10.5, average perfect performance of opponents
    "RTNG": "RU",  # 10.6, rating
    "PD": "",  # not FIDE's: points for less points against
    "PF": "",  # not FIDE's: points for
}
_FORMER_CODES = {"GE": "REP"}
_EXAMPLES = {
    "C": "/C1, /C2",
    "M": "/M1, /M2",
    "L": "/L+1, /L-1, /L40",
    "P": "/P",
    "F": "/F",
    "R": "/R",
    "U": "/U1400",
    "V": "/V2024, /V2026",
}
_MODIFIER = re.compile(r"[CM][12]|L[+-][0-9]{1,2}|L[0-9]{1,2}|[PFR]|U[0-9]{1,4}|V202[46]")
# A hyphen parts modifiers, except as the sign in L-1.
_BETWEEN_MODIFIERS = re.compile(r"/|(?<!L)-")
_DEFAULTS = {
    System.SWISS: "BH/C1,BH,SB,DE",
    System.ROUND_ROBIN: "DE,WIN,SB,KS",
    System.FREE: "DE,WIN,SB",
}


@dataclass(frozen=True, slots=True)
class Tiebreak:
    spelling: str  # as the organiser wrote it
    code: str
    cut_low: int = 0
    cut_high: int = 0
    forfeits_played: bool = False
    fore: bool = False
    reverse: bool = False
    limit_percent: int = 50
    limit_half_points: int = 0
    unrated_as: int | None = None
    edition: TiebreakEdition | None = None

    def __str__(self) -> str:
        return self.spelling

    @property
    def needs_ratings(self) -> bool:
        return "U" in MODIFIERS[self.code]

    @property
    def lowest_first(self) -> bool:
        return (self.code == "TPN") != self.reverse


def default_tiebreaks(
    system: System, *, has_points: bool = False, has_sides: bool = False
) -> tuple[Tiebreak, ...]:
    usual = "WIN" if has_sides else _DEFAULTS[system]
    return parse_tiebreaks(f"PD,{usual}" if has_points else usual)


def parse_tiebreaks(text: str) -> tuple[Tiebreak, ...]:
    """Read a list that the organiser typed, refusing it with every fault that it has."""
    tiebreaks, faults = _read(text)
    if faults:
        raise LedgerError("core.lines", lines=faults)
    return tiebreaks


def known_tiebreaks(text: str) -> tuple[tuple[Tiebreak, ...], list[str]]:
    """Read a list from a file: the tie-breaks that can be applied, and a note on any others."""
    tiebreaks, faults = _read(text)
    items = [fault.values["item"] for fault in faults]
    return tiebreaks, [Message("ties.unknown_in_file", items=items)] if faults else []


def _read(text: str) -> tuple[tuple[Tiebreak, ...], list[Message]]:
    items = re.findall(r"[^,;\s]+", text)
    # Points always come first, and TRF's line 212 says so.
    if items and items[0].upper() == "PTS":
        del items[0]
    tiebreaks, faults = [], []
    for item in items:
        try:
            tiebreaks.append(_parse(item))
        except LedgerError as fault:
            faults.append(fault.message)
    return tuple(tiebreaks), faults


def _parse(spelling: str) -> Tiebreak:
    code, *modifiers = _BETWEEN_MODIFIERS.split(spelling.upper())
    code = _FORMER_CODES.get(code, code)
    if code == "PTS":
        raise LedgerError("ties.points_not_first", item=spelling)
    if code not in MODIFIERS:
        raise LedgerError("ties.unknown_code", item=spelling, codes=list(MODIFIERS))

    tiebreak = Tiebreak(spelling, code)
    letters = MODIFIERS[code] + "V"
    by_purpose: dict[str, str] = {}
    for modifier in modifiers:
        if not _MODIFIER.fullmatch(modifier) or modifier[0] not in letters:
            examples = [_EXAMPLES[letter] for letter in letters]
            raise LedgerError(
                "ties.bad_modifier", item=spelling, code=code, modifier=modifier, examples=examples
            )
        purpose = "C" if modifier[0] == "M" else modifier[0]
        if earlier := by_purpose.get(purpose):
            raise LedgerError("ties.modifiers_clash", item=spelling, one=earlier, other=modifier)
        by_purpose[purpose] = modifier
        tiebreak = _modified(tiebreak, modifier[0], modifier[1:])
    return tiebreak


def _modified(tiebreak: Tiebreak, letter: str, number: str) -> Tiebreak:
    match letter:
        case "C":
            return replace(tiebreak, cut_low=int(number))
        case "M":
            return replace(tiebreak, cut_low=int(number), cut_high=int(number))
        case "L" if number.isdecimal():
            return replace(tiebreak, limit_percent=int(number))
        case "L":
            return replace(tiebreak, limit_half_points=int(number))
        case "P":
            return replace(tiebreak, forfeits_played=True)
        case "F":
            return replace(tiebreak, fore=True)
        case "R":
            return replace(tiebreak, reverse=True)
        case "U":
            return replace(tiebreak, unrated_as=int(number))
        case _:
            return replace(tiebreak, edition=TiebreakEdition(int(number)))
