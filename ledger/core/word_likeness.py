"""Words that may stand for each other in a name. They come as `name_words` gives them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import combinations

from nicknames import NickNamer
from rapidfuzz.distance import OSA

# Spellings of one sound, and what stands for it. Soundex and Metaphone drop the
# vowels, which joins Tom and Tim, and they part Katja and Katya all the same.
_SOUNDS = {
    **{"mac": "mc", "sch": "sh", "ph": "f", "th": "t", "ck": "k", "kh": "h", "ae": "a", "oe": "o"},
    **{"ue": "u", "ou": "u", "ee": "i", "ie": "i", "ey": "i", "x": "ks", "z": "s"},
    **{"v": "f", "w": "f", "y": "i", "j": "i", "q": "k"},
}
_SPELLING = re.compile("|".join(_SOUNDS))
_HARD_C = re.compile("c(?![eih])|ch(?=r)")
_DOUBLED = re.compile(r"(.)\1+")
_ROMAN_NUMERAL = re.compile("i{2,3}|[vx]i{1,3}|i[vx]")
_WORDS_REMEMBERED = 8192  # first names and surnames recur

# What `nicknames`, which is English, lacks. The word before the colon has the short forms after it.
_SHORT_FORMS = """
    united:utd saint:st sankt:st athletic:ath,athl wanderers:wdrs rovers:rvrs university:uni,univ
    junior:jr,jnr,jun senior:sr,snr,sen deportivo:dep,depor atletico:at,atl
    maria:ma,mari,masha jose:pepe francisco:fco,paco,pancho,curro ignacio:nacho enrique:quique,kike
    dolores:lola manuel:manolo jesus:chus,chucho guillermo:memo eduardo:lalo
    johannes:hans johann:hans josef:sepp,jupp giuseppe:beppe,peppe margarete:grete
    aleksandr:sasha alexander:sasha,sascha alexandra:sasha dmitry:dima dmitri:dima mikhail:misha
    ekaterina:katya,katja,katia vladimir:vova,volodya nikolai:kolya natalia:natasha
    mohammed:mohd,md muhammad:mohd,md william:wm charles:chas
"""


def sound(word: str) -> str:
    """Equal for Stephens and Stevens, Orlowa and Orlova, or MacDonald and McDonald."""
    if len(word) < 4 or not is_spoken(word):
        return word
    plain = _SPELLING.sub(lambda spelling: _SOUNDS[spelling[0]], word)
    return _DOUBLED.sub(r"\1", _HARD_C.sub("k", plain))


@lru_cache(maxsize=_WORDS_REMEMBERED)
def is_spoken(word: str) -> bool:
    """Whether it is no number. A number tells teams and namesakes apart, however close it is."""
    return word.isalpha() and not _ROMAN_NUMERAL.fullmatch(word)


def is_slip(word: str, other: str) -> bool:
    """One letter changed, added or dropped, or two swapped."""
    return OSA.distance(word, other, score_cutoff=1) == 1 and is_spoken(word) and is_spoken(other)


def short_forms(word: str) -> Collection[str]:
    """Mike for Michael, or Utd for United."""
    return _short_forms().get(word, ())


@cache
def _short_forms() -> dict[str, set[str]]:
    forms = {name: set(short) for name, short in NickNamer.default_lookup().items()}
    for entry in _SHORT_FORMS.split():
        name, _, short = entry.partition(":")
        forms.setdefault(name, set()).update(short.split(","))
    return forms


def slips_among(words: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each two of these that are a slip apart, some more than once, in linear time.

    Two such words become equal once each has lost at most one letter.
    """
    sharing: dict[str, list[str]] = defaultdict(list)
    for word in words:
        for remainder in _with_a_letter_less(word):
            sharing[remainder].append(word)
    for group in sharing.values():
        if len(group) > 1:
            yield from (pair for pair in combinations(group, 2) if is_slip(*pair))


@lru_cache(maxsize=_WORDS_REMEMBERED)
def _with_a_letter_less(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
