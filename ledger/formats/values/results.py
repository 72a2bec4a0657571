"""The ways in which people write the result of a game."""

import re
from decimal import Decimal

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import DRAW, LOSS, WIN, Outcome, Status
from ledger.formats.values.cells import excerpt, folded, has_no_value, is_formula_error

_WORDS = {
    Outcome.WHITE_WINS: "white|white wins|white win|white won|whitewin|blancas|ganan blancas|"
    "weiss|weiss gewinnt|blancs|bianco|brancas|wit|home|home win",
    Outcome.BLACK_WINS: "black|black wins|black win|black won|blackwin|negras|ganan negras|"
    "schwarz|schwarz gewinnt|noirs|nero|pretas|zwart|away|away win",
    Outcome.DRAWN: "=|draw|drawn|drew|tie|tied|stalemate|tablas|empate|remis|remise|"
    "unentschieden|nul|nulle|match nul|partie nulle|patta|pareggio|pari|gelijkspel|gelijk|"
    "draw agreed|agreed draw",
    Outcome.WHITE_BY_FORFEIT: "+-",
    Outcome.BLACK_BY_FORFEIT: "-+",
    Outcome.DOUBLE_FORFEIT: "double forfeit|double default|doble incomparecencia|double forfait",
    Outcome.PAIRING_BYE: "spielfrei|freilos|descansa|descanso|exempt|exento|libre|riposo|"
    "folga|vrij|oneven",
    Outcome.FULL_BYE: "full bye|full point bye",
    Outcome.HALF_BYE: "half bye|half point bye|hpb",
    Outcome.ZERO_BYE: "zero bye|zero point bye|not paired",
    Outcome.PENDING: "tbc|tbd|tba|v|vs|vs.|:|pending|postponed|ppd|p-p|adjourned|adj|unplayed|"
    "unfinished|not played|not played yet|not yet played|to play|to be played|pendiente|"
    "aplazada|aplazado|offen|verlegt|verschoben|a jouer|reporte|reportee|rinviata|"
    "da giocare|adiado|adiada|uitgesteld",
}
_BY_WORD = {word: outcome for outcome, words in _WORDS.items() for word in words.split("|")}
_BY_WORD |= {outcome.value: outcome for outcome in Outcome}
_WON = "w|win|won|victoria|sieg|victoire|vittoria|vitoria|winst|gewonnen"
_LOST = "l|loss|lost|derrota|niederlage|defaite|sconfitta|verlies|verloren"
# A player's own result, as that of the first side.
OWN_RESULTS = {
    **dict.fromkeys(_WON.split("|"), Outcome.WHITE_WINS),
    **dict.fromkeys(_LOST.split("|"), Outcome.BLACK_WINS),
    "d": Outcome.DRAWN,
}
PLAYED_OUT = frozenset(each for each in Outcome if each.status in (Status.PLAYED, Status.UNRATED))

_ONE, _HALF, _NIL = r"1(?:[.,]00?)?", r"½|1/2|0?[.,]50?|=", r"0(?:[.,]00?)?"
_WALKOVER, _DEFAULT = r"\+|w/o|w\.o\.|wo|1ff?|f1", r"-|def\.?|default|dflt|0ff?|f0|ff?"
_SIDE = "|".join([_HALF, _WALKOVER, _DEFAULT, _ONE, _NIL, "bye"])
FORFEIT_WORDS = (
    r"ff|forfeit(?:ed)?|forfait|def\.?|default(?:ed)?|w/o|w\.o\.?|wo|walk[ -]?over|kampflos|"
    r"no[ -]?show|awarded|incomparecencia|a tavolino|reglementair"
)
FORFEIT = re.compile(FORFEIT_WORDS)
_BY_FORFEIT = rf"{FORFEIT_WORDS}|f|k|kl\.?|inc\.?"
_VOID = re.compile(
    "void(?:ed)?|annulled|cancell?ed|anulad[ao]|cancelad[ao]|annulliert|abgesagt|annulee?|"
    "annullat[ao]|geannuleerd|afgelast"
)
_EXPLAINED_DRAW = re.compile(r"(?:draw|drawn|stalemate) (?:by|on|after) [\w -]+")
_PAIR = re.compile(
    rf"({_SIDE})[-:_/]({_SIDE})(?:\(?(?:(?:by)?(?P<forfeit>{_BY_FORFEIT})|(?P<unrated>unrated))\)?)?"
)
_SCORED_BYE = re.compile(rf"bye\(?({_HALF}|{_ONE}|{_NIL})\)?|({_HALF}|{_ONE}|{_NIL})\(?bye\)?")
_NUMBER = re.compile(r"([0-9]{0,4})(?:(½)|[.,]([0-9]{1,2}))?")
_DATE_OR_TIME = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}(?:[ t].*)?|\d\d?[-/. ]+[a-z]{3,4}\.?(?:[-/ ]\d{2,4})?"
    r"|[a-z]{3,4}\.?[-/ ]\d\d|[34]\d{4}|\d\d?:\d\d:\d\d(?: [ap]m)?|0?[01]:0[01](?: [ap]m)?"
)
_BYES = {WIN: Outcome.PAIRING_BYE, DRAW: Outcome.HALF_BYE, LOSS: Outcome.ZERO_BYE}


def parse_result(text: str) -> Outcome:
    """The outcome that `text` spells. A lone 1, ½ or 0 is White's score."""
    outcome = find_result(text)
    if outcome is None:
        raise LedgerError(result_fault(text))
    return outcome


def find_result(text: str) -> Outcome | None:
    """As `parse_result`, with None for text that is no result."""
    plain = folded(text)
    if plain in _BY_WORD:
        return _BY_WORD[plain]
    if has_no_value(plain):
        return None if is_formula_error(text) else Outcome.PENDING
    if _EXPLAINED_DRAW.fullmatch(plain):
        return Outcome.DRAWN
    compact = plain.replace(" ", "")
    if compact in _BY_WORD:
        return _BY_WORD[compact]
    if (score := lone_score(compact)) is not None:
        return Outcome.of(Status.PLAYED, score, WIN - score)
    if bye := _SCORED_BYE.fullmatch(compact):
        return _BYES[_score(bye[1] or bye[2])]
    pair = _PAIR.fullmatch(compact)
    return _outcome_of(pair) if pair else None


def is_void(text: str) -> bool:
    return _VOID.fullmatch(folded(text)) is not None


def is_converted(text: str) -> bool:
    """Whether it is what a spreadsheet shows after taking a result for a date or a time."""
    return _DATE_OR_TIME.fullmatch(folded(text)) is not None


def lone_score(text: str) -> int | None:
    """WIN, DRAW or LOSS where the text is one side's score and nothing more."""
    plain = folded(text)
    return _score(plain) if re.fullmatch(f"{_ONE}|{_HALF}|{_NIL}", plain) else None


def bye_worth(score: int) -> Outcome:
    return _BYES[score]


def read_points(text: str) -> Decimal | None:
    """One side's goals, sets or points in a match."""
    match = _NUMBER.fullmatch(folded(text).replace("1/2", "½").replace(" ½", "½"))
    if not match or not match[0]:
        return None
    return Decimal(f"{match[1] or 0}.{5 if match[2] else match[3] or 0}")


def match_score(text: str) -> tuple[Decimal, Decimal] | None:
    """Both sides of a score such as 3-1 or 2½:1½."""
    sides = re.split("[-:]", folded(text))
    if len(sides) != 2 or is_converted(text):
        return None
    first, second = map(read_points, sides)
    return None if first is None or second is None else (first, second)


def result_fault(text: str) -> Message:
    """Why `text` is no result, and what to write instead."""
    plain = folded(text)
    if is_converted(text):
        code = "cells.result_became_date"
    elif is_formula_error(text):
        code = "cells.result_became_formula"
    elif plain.replace(" ", "") in ("1-1", "1:1"):
        code = "cells.result_one_all"
    elif re.fullmatch(_BY_FORFEIT, plain):
        code = "cells.whose_forfeit"
    else:
        code = "cells.bad_result"
    return Message(code, text=excerpt(text))


def _score(side: str) -> int:
    if re.fullmatch(f"{_ONE}|{_WALKOVER}", side):
        return WIN
    return DRAW if re.fullmatch(_HALF, side) else LOSS


def _outcome_of(pair: re.Match[str]) -> Outcome | None:
    white, black = pair[1], pair[2]
    if "bye" in (white, black):
        player = black if white == "bye" else white
        return None if player == "bye" else _BYES[_score(player)]
    forfeit = pair["forfeit"] or any(
        re.fullmatch(f"{_WALKOVER}|{_DEFAULT}", side) for side in (white, black)
    )
    status = Status.FORFEIT if forfeit else Status.UNRATED if pair["unrated"] else Status.PLAYED
    return Outcome.of(status, _score(white), _score(black))
