"""Tie-break codes, their modifiers (C.07 article 14), and lists of them."""

import re
from collections.abc import Mapping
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
MATCH_POINTS, BOARD_POINTS = "MP", "GP"  # FIDE calls board points game points
# The same for teams. A colon means that the code can name its score, as in BH:GP (article 13).
TEAM_MODIFIERS = {
    "MPTS": "",  # match points
    "GPTS": "",  # board points; at the head of a list, they rank first
    "MPVGP": "",  # 13.1, whichever of those does not rank first
    **dict.fromkeys(("EMMSB", "EMGSB", "EGMSB", "EGGSB"), "CP"),  # 13.2, extended SB
    **dict.fromkeys(("EDE", "EDEBT", "EDEBB", "EDET", "EDEB"), "P"),  # 13.3, extended DE
    "SSSC": "FKP",  # 13.4, scores and schedule strength combination
    "BC": "",  # 12.1, board count
    "TBR": "",  # 12.2, top board results
    "BBE": "",  # 12.3, bottom board elimination
    **{code: MODIFIERS[code] + ":" for code in ("DE", "PS", "BH", "AOB", "FB", "SB", "KS")},
    **{code: MODIFIERS[code] for code in ("WIN", "WON", "REP", "STD", "TPN", "PD", "PF")},
}
_SYNONYMS = {"PTS:MP": "MPTS", "PTS:GP": "GPTS", "GE": "REP"}
_EXAMPLES = {
    "C": "/C1, /C2",
    "M": "/M1, /M2",
    "L": "/L+1, /L-1, /L40",
    "K": "/K4",
    "P": "/P",
    "F": "/F",
    "R": "/R",
    "U": "/U1400",
    "V": "/V2024, /V2026",
    ":": ":MP, :GP",
}
_MODIFIER = re.compile(r"[CM][12]|L[+-]?[0-9]{1,2}|K[1-9][0-9]?|[PFR]|U[0-9]{1,4}|V202[46]|:[MG]P")
# A hyphen parts modifiers, except as the sign in L-1. A score keeps its colon.
_BETWEEN_MODIFIERS = re.compile(r"/|(?<!L)-|(?<!PTS)(?=:)")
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
    score: str | None = None  # MATCH_POINTS or BOARD_POINTS; None: the one that ranks first
    divisor: int | None = None  # of SSSC

    def __str__(self) -> str:
        return self.spelling

    @property
    def needs_ratings(self) -> bool:
        return "U" in MODIFIERS.get(self.code, "")

    @property
    def lowest_first(self) -> bool:
        return (self.code == "TPN") != self.reverse


def default_tiebreaks(
    system: System, *, has_points: bool = False, has_sides: bool = False
) -> tuple[Tiebreak, ...]:
    usual = "WIN" if has_sides else _DEFAULTS[system]
    return parse_tiebreaks(f"PD,{usual}" if has_points else usual)


def default_team_tiebreaks(system: System, *, has_points: bool = False) -> tuple[Tiebreak, ...]:
    """Board points lead both lists, as the first rounds of a league look like a Swiss."""
    first = "MPvGP,PD" if has_points else "MPvGP"
    rest = "EDE,EMGSB/C1,BH/C1" if system is System.SWISS else "EDE,EMMSB"
    return parse_tiebreaks(f"{first},{rest}", teams=True)


def parse_tiebreaks(text: str, *, teams: bool = False) -> tuple[Tiebreak, ...]:
    """Read a list that the organiser typed, refusing it with every fault that it has."""
    tiebreaks, faults = _read(text, teams)
    if faults:
        raise LedgerError("core.lines", lines=faults)
    return tiebreaks


def known_tiebreaks(text: str, *, teams: bool = False) -> tuple[tuple[Tiebreak, ...], list[str]]:
    """Read a list from a file: the tie-breaks that can be applied, and a note on any others."""
    tiebreaks, faults = _read(text, teams)
    items = [fault.values["item"] for fault in faults]
    code = "team_ties.unknown_in_file" if teams else "ties.unknown_in_file"
    return tiebreaks, [Message(code, items=items)] if faults else []


def _read(text: str, teams: bool) -> tuple[tuple[Tiebreak, ...], list[Message]]:
    items = re.findall(r"[^,;\s]+", text)
    # Points always come first, and TRF's line 212 says so.
    if items and items[0].upper() == "PTS":
        del items[0]
    tiebreaks, faults = [], []
    for item in items:
        try:
            tiebreaks.append(_parse(item, TEAM_MODIFIERS if teams else MODIFIERS))
        except LedgerError as fault:
            faults.append(fault.message)
    return tuple(tiebreaks), faults


def _parse(spelling: str, known: Mapping[str, str]) -> Tiebreak:
    code, *modifiers = _BETWEEN_MODIFIERS.split(spelling.upper())
    code = _SYNONYMS.get(code, code)
    if code == "PTS":
        raise LedgerError("ties.points_not_first", item=spelling)
    if code not in known and code in TEAM_MODIFIERS:
        raise LedgerError("ties.for_teams", item=spelling)
    if code not in known:
        raise LedgerError("ties.unknown_code", item=spelling, codes=list(known))

    tiebreak = Tiebreak(spelling, code)
    letters = known[code] + "V"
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
        case ":":
            return replace(tiebreak, score=number)
        case "K":
            return replace(tiebreak, divisor=int(number))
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
