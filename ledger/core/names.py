"""When two spellings are the same name."""

import re
import unicodedata
from itertools import accumulate

MAX_NAME_LENGTH = 200

# Letters that Unicode does not split into a base and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
# Latin and Greek accents only: in other scripts a mark makes a different letter.
_ACCENTS = re.compile("(?<=[a-zα-ω])[\u0300-\u036f]+")
_ASCII_WORD = re.compile("[a-z0-9]+")
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)


def tidy(text: str) -> str:
    """Text as it is stored: on one line, singly spaced, with no control characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    printable = _UNPRINTABLE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(printable.split()))


def given_name_first(name: str) -> str:
    surname, comma, given = name.partition(",")
    return f"{given} {surname}" if comma and "," not in given else name


def name_words(name: str) -> list[str]:
    """The words of a name, given name first, without case, accents or punctuation."""
    plain = unicodedata.normalize("NFKD", given_name_first(name)).casefold()
    if not plain.isascii():
        plain = _ACCENTS.sub("", plain.translate(_PLAIN_LETTERS))
    if plain.isascii():
        return _ASCII_WORD.findall(plain)
    return "".join(
        " " if unicodedata.category(c)[0] in "PZC" or (c.isascii() and not c.isalnum()) else c
        for c in plain
    ).split()


def name_key(name: str) -> str:
    """Equal for spellings that differ in case, spacing, accents, punctuation or comma order."""
    return "".join(name_words(name)) or name.casefold()


def words_agree(name: str, other: str) -> bool:
    """For two names with one key: one may only run the other's words together.

    So "De Vries" is "DeVries", but "Li Nan" is not "Lin An".
    """
    if name == other:
        return True
    ends, others = (set(accumulate(map(len, name_words(each)))) for each in (name, other))
    return ends <= others or others <= ends


def plain_form(name: str) -> str:
    """Equal for names that differ only in case or in "Surname, Given"."""
    return " ".join(given_name_first(name).casefold().split())
