"""Names that may be one person: a slip of the pen, a short form, a word more, another order."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from ledger.core.memo import Memo
from ledger.core.names import name_words
from ledger.core.word_likeness import is_slip, is_spoken, short_forms, slips_among, sound

Sounds = tuple[str, ...]  # of a name's words, sorted so that their order does not matter

# A lone first name that fits more people than this points to nobody.
_MOST_FITS = 3
# Where most names are one word, and so many, they are teams or handles and lack nothing.
_MANY_LONE_WORDS = 50
# South Sudan is not Sudan, nor Birchby Juniors Birchby.
_SETS_APART = frozenset(
    {"north", "south", "east", "west", "northern", "southern", "eastern", "western", "new"}
    | {"juniors", "reserves", "youth", "women", "ladies"}
)


class _Name(NamedTuple):
    player: int
    words: Sequence[str]
    is_new: bool


_Pairs = Iterator[tuple[_Name, _Name]]


def are_alike(name: str, other: str) -> bool:
    """Whether two names agree well enough for one outside ID to belong to both."""
    words, others = name_words(name), name_words(other)
    shorter, longer = sorted((words, others), key=len)

    def is_same(a: str, b: str) -> bool:
        return sound(a) == sound(b) or (max(len(a), len(b)) > 3 and is_slip(a, b))

    def is_short(a: str, b: str) -> bool:
        return b.startswith(a) or a in short_forms(b)

    def fits(word: str) -> bool:
        return any(is_same(word, b) or is_short(word, b) or is_short(b, word) for b in longer)

    run_together = sorted("".join(words)) == sorted("".join(others))
    shares_a_word = any(len(a) > 1 and is_same(a, b) for a in words for b in others)
    return run_together or (shares_a_word and all(map(fits, shorter)))


def near_pairs(
    new: Iterable[tuple[int, str]], everybody: Iterable[tuple[int, str]]
) -> list[tuple[int, int]]:
    """(later, earlier) for each two players with close names, of whom at least one is new.

    Both arguments are (player, spelling), and `everybody` includes the new players. Close names
    sound the same but for one word at most, so they are found by look-up and never all compared.
    """
    newcomers, sound_of = {player for player, _ in new}, Memo(sound)
    by_sounds: dict[Sounds, list[_Name]] = defaultdict(list)
    by_letters: dict[str, list[_Name]] = defaultdict(list)
    # By the sounds of all its words but one, and then by that word.
    by_rest: dict[Sounds, dict[str, list[_Name]]] = defaultdict(dict)
    for player, spelling in everybody:
        if words := name_words(spelling):
            name, sounds = _Name(player, words, player in newcomers), [sound_of[w] for w in words]
            by_sounds[tuple(sorted(sounds))].append(name)
            by_letters["".join(words)].append(name)
            for at, word in enumerate(words):
                rest = tuple(sorted(sounds[:at] + sounds[at + 1 :]))
                by_rest[rest].setdefault(word, []).append(name)

    def close() -> _Pairs:
        for same in (*by_sounds.values(), *by_letters.values()):
            yield from combinations(same, 2)
        for rest, by_word in by_rest.items():
            if len(rest) > 1 and rest in by_sounds:
                yield from product(by_sounds[rest], _flat(by_word.values()))
            if len(by_word) > 1 and any(name.is_new for name in _flat(by_word.values())):
                yield from _one_word_apart(by_word)
        yield from _lone_words(_flat(by_sounds.values()))

    players = ((a.player, b.player) for a, b in close() if a.is_new or b.is_new)
    return sorted({(max(pair), min(pair)) for pair in players if pair[0] != pair[1]})


def _flat(groups: Iterable[list[_Name]]) -> list[_Name]:
    return [name for group in groups for name in group]


def _one_word_apart(by_word: dict[str, list[_Name]]) -> _Pairs:
    """Of names that differ in one word only, those whose words may stand for each other."""
    for word, other in slips_among(by_word):
        for pair in product(by_word[word], by_word[other]):
            if _is_likely_slip(word, other, pair[0].words):
                yield pair
    for word, names in by_word.items():
        for name in names:
            for short in by_word.keys() & _shortenings(word, name.words):
                if not _are_brother_and_sister(word, short):
                    yield from product([name], by_word[short])


def _is_likely_slip(word: str, other: str, words: Sequence[str]) -> bool:
    """`word` is one of a name's `words`."""
    shorter, longer = sorted((len(word), len(other)))
    if word != words[0]:
        return longer > 2
    if longer < 4 or _are_brother_and_sister(word, other):  # Tom and Tim; Paul and Paula
        return False
    # With no second word to agree, Iran and Iraq or Gambia and Zambia prove nothing.
    return len(words) > 1 or (word[0] == other[0] and (shorter, longer) != (4, 4))


def _shortenings(word: str, words: Sequence[str]) -> Collection[str]:
    """How `word` may be cut short in this name: Mike, M or Mich, but Smith is not Smithson."""
    if not is_spoken(word) or not any(len(each) > 1 for each in words if each != word):
        return short_forms(word)
    return _cut_short(word, word == words[0])


@lru_cache(maxsize=8192)
def _cut_short(word: str, is_first_name: bool) -> Collection[str]:
    sizes = range(3, len(word)) if is_first_name else ()
    return {*short_forms(word), word[0], *(word[:size] for size in sizes)} - {word}


def _are_brother_and_sister(word: str, other: str) -> bool:
    """Paul and Paula, Mario and Maria."""
    return any(b in (f"{a}a", f"{a.removesuffix('o')}a") for a, b in ((word, other), (other, word)))


def _lone_words(names: Sequence[_Name]) -> _Pairs:
    """Each name of one word, with the few names that have it as their first name or surname."""
    fitting: dict[str, list[_Name]] = {name.words[0]: [] for name in names if len(name.words) == 1}
    if len(fitting) > max(_MANY_LONE_WORDS, len(names) / 2):
        return
    for name in names:
        words = name.words
        ends = fitting.keys() & {words[0], words[-1]} if len(words) > 1 else ()
        if ends and all(map(is_spoken, words)) and _SETS_APART.isdisjoint(words):
            for word in ends:
                fitting[word].append(name)
    for lone in names:
        if len(lone.words) == 1 and len(lone.words[0]) > 1:
            fits = fitting[lone.words[0]]
            if len({name.player for name in fits}) <= _MOST_FITS:
                yield from product([lone], fits)
