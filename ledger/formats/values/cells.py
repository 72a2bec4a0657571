"""The text of one cell: its words, and the numbers that people type."""

import re
import unicodedata
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

from ledger.core.errors import LedgerError
from ledger.core.names import MAX_NAME_LENGTH, tidy
from ledger.rating.units import MAX_RATING, shown

Value = TypeVar("Value")

# Where a spreadsheet could see a formula begin: many split a line of CSV at its semicolons.
FORMULA = re.compile("""(?:^|(?<=;))(?=['"]*[=+@-])""")
GUARD = re.compile(f"{FORMULA.pattern}'")  # an apostrophe put there, which is dropped on reading

_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}
_PLAIN_MARKS = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | {"⁄": "/", "’": "'"} | _FULL_WIDTH)
_ACCENTS = re.compile("[\u0300-\u036f]")
_NO_VALUE = frozenset({"", "-", "--", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown"})
_UNRATED = frozenset({"unr", "unr.", "unrated", "ung", "ug", "nr", "new", "nc", "s/e"})
_YES = re.compile("true|yes|y|1|x|si|verdadero|ja|wahr|oui|vrai|sim|vero|waar")
_NO = re.compile("false|no|n|0|falso|nein|falsch|non|faux|nao|nee|onwaar")
# No rating is below ten, so "1.850" and "1,850" can only be grouped thousands.
_RATING = re.compile(
    r"\(?(?P<whole>[0-9][.,' ][0-9]{3}|[0-9]{1,5})(?:[.,](?P<part>[0-9]{1,20}))? ?[a-z*?]?\)?"
)
_TENS_OF_THOUSANDS = re.compile(r"\(?[0-9]{2}[.,][0-9]{3}(?![0-9])")  # a slip, and not 18.5
_FORMULA_ERROR = re.compile(r" *#(?:[¡¿]?[A-Z/0]{3,}[!?]|N/[AD]|NV) *")
_COUNT = re.compile(r"([0-9]{1,3}[.,' ][0-9]{3}|[0-9]{1,6})(?:[.,]00?)?")


def unguarded(text: str) -> str:
    """Tidy text, less the apostrophe that stops a spreadsheet from taking it for a formula."""
    text = tidy(text)
    return GUARD.sub("", text) if "'" in text else text


def folded(text: str) -> str:
    """Text for comparing with fixed words: lower case, with no accents and one kind of dash."""
    text = unguarded(text).casefold()
    if text.isascii():
        return text
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.translate(_PLAIN_MARKS)))


def excerpt(text: str) -> str:
    """A cell as a message shows it: tidy, and at most 60 characters long."""
    text = tidy(text)
    return text if len(text) <= 60 else f"{text[:57]}..."


def or_none(read: Callable[[str], Value], text: str | None) -> Value | None:
    """What `read` makes of the text; None where it refuses it."""
    try:
        return read(text or "")
    except LedgerError:
        return None


def is_formula_error(text: str) -> bool:
    """Whether the cell shows #REF!, #NAME?, #N/A or the like."""
    return _FORMULA_ERROR.fullmatch(text) is not None


def has_no_value(text: str) -> bool:
    return folded(text) in _NO_VALUE


def read_flag(text: str) -> bool | None:
    word = folded(text)
    return True if _YES.fullmatch(word) else False if _NO.fullmatch(word) else None


def read_hundredths(text: str) -> int | None:
    """A rating in hundredths of a point; None for an unrated player."""
    plain = folded(text)
    if plain in _NO_VALUE or plain in _UNRATED:
        return None
    if (match := _RATING.fullmatch(plain)) and not _TENS_OF_THOUSANDS.match(plain):
        rating = Decimal(f"{re.sub('[^0-9]', '', match['whole'])}.{match['part'] or 0}")
        if rating == 0 or 10 <= rating <= MAX_RATING:
            return int((rating * 100).to_integral_value(ROUND_HALF_UP)) or None
    raise LedgerError("cells.bad_rating", text=excerpt(text))


def read_rating(text: str) -> int | None:
    """A rating in whole points, a half going up."""
    hundredths = read_hundredths(text)
    return None if hundredths is None else shown(hundredths)


def read_game_count(text: str) -> int | None:
    if has_no_value(text):
        return None
    if match := _COUNT.fullmatch(folded(text)):
        return int(re.sub("[^0-9]", "", match[1]))
    raise LedgerError("cells.bad_game_count", text=excerpt(text))


def read_board(text: str) -> int | None:
    if has_no_value(text):
        return None
    if match := re.fullmatch(r"(?:[a-z]{1,9}\.? ?|#)?0*([1-9][0-9]{0,2})(?:[.,]0?)?", folded(text)):
        return int(match[1])
    raise LedgerError("cells.bad_board", text=excerpt(text))


def read_team(text: str) -> str | None:
    name = unguarded(text)[:MAX_NAME_LENGTH]
    return None if name in ("", "-", "?") or is_formula_error(name) else name


def read_fide_id(text: str) -> str | None:
    if has_no_value(text):
        return None
    if match := re.fullmatch(
        r"([0-9]{1,12}|[0-9]{1,3}(?:[.,' ][0-9]{3})+)(?:[.,]00?)?", tidy(text)
    ):
        return re.sub("[^0-9]", "", match[1]).lstrip("0") or None
    raise LedgerError("cells.bad_fide_id", text=excerpt(text))
