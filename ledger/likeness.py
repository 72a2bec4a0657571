"""Names that may be one person: a slip of the pen, an initial, another order of words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ledger.memo import Memo
from ledger.names import name_words

Words = tuple[str, ...]


def are_alike(name: str, other: str) -> bool:
    """Whether two names agree well enough for one outside ID to belong to both."""
    words, others = name_words(name), name_words(other)
    shorter, longer = sorted((words, others), key=len)

    def fits(word: str) -> bool:
        return any(
            each.startswith(word) or word.startswith(each) or _is_slip(word, each)
            for each in longer
        )

    run_together = sorted("".join(words)) == sorted("".join(others))
    shares_a_word = any(len(a) > 1 and (a == b or _is_slip(a, b)) for a in words for b in others)
    return run_together or (shares_a_word and all(map(fits, shorter)))


def near_pairs(
    new: Iterable[tuple[int, str]], everybody: Iterable[tuple[int, str]]
) -> list[tuple[int, int]]:
    """(later, earlier) for each two players with close names, of whom at least one is new.

    Both arguments are (player, spelling), and `everybody` includes the new players.
    """
    words_of = Memo(name_words)
    by_words: dict[Words, list[int]] = defaultdict(list)
    without_one: dict[Words, list[int]] = defaultdict(list)
    given_names = set()
    for player, name in everybody:
        words = words_of[name]
        by_words[tuple(sorted(words))].append(player)
        for shorter in _one_word_fewer(words):
            without_one[shorter].append(player)
        if len(words) > 1:
            given_names.add(words[0])
    vocabulary = _Vocabulary({word for words in by_words for word in words}, given_names)

    pairs = set()
    for player, name in new:
        words = words_of[name]
        ordered = tuple(sorted(words))
        found = [*by_words[ordered], *without_one.get(ordered, ())]
        for variant in (*_one_word_fewer(words), *vocabulary.variants(words)):
            found += by_words.get(variant, ())
        pairs |= {(max(player, other), min(player, other)) for other in found if other != player}
    return sorted(pairs)


def _one_word_fewer(words: Sequence[str]) -> list[Words]:
    if len(words) < 3:
        return []
    return [tuple(sorted([*words[:gap], *words[gap + 1 :]])) for gap in range(len(words))]


def _is_slip(word: str, other: str) -> bool:
    if max(len(word), len(other)) < 4 or not (word + other).isalpha():
        return False
    return OSA.distance(word, other, score_cutoff=1) == 1


def _are_brother_and_sister(word: str, other: str) -> bool:
    """Paul and Paula, Mario and Maria."""
    return any(b in (f"{a}a", f"{a.removesuffix('o')}a") for a, b in ((word, other), (other, word)))


class _Vocabulary:
    """Compares distinct words, of which there are far fewer than pairs of names."""

    def __init__(self, words: set[str], given_names: set[str]) -> None:
        # One slip leaves either the first letter or the last two as they were.
        self._groups: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self._groups[word[0]].append(word)
            self._groups[f"-{word[-2:]}"].append(word)
        self._slips = Memo(self._find_slips)
        self._short_and_long: dict[str, list[str]] = defaultdict(list)
        for name in filter(str.isalpha, given_names):
            for short in {name[:size] for size in (1, *range(3, len(name)))} & given_names - {name}:
                self._short_and_long[name].append(short)
                self._short_and_long[short].append(name)

    def _find_slips(self, word: str) -> set[str]:
        return {
            other
            for group in (word[0], f"-{word[-2:]}")
            for other, _, _ in process.extract(
                word, self._groups[group], scorer=OSA.distance, score_cutoff=1, limit=None
            )
            if _is_slip(word, other)
        }

    def variants(self, words: Sequence[str]) -> Iterator[Words]:
        for position, word in enumerate(words):
            others = [*self._slips[word]]
            if len(words) == 1:
                # With no second word to agree, Iran and Iraq or Gambia and Zambia prove nothing.
                others = [o for o in others if o[0] == word[0] and (len(o), len(word)) != (4, 4)]
            elif position == 0:
                others += self._short_and_long.get(word, ())
            for other in others:
                if position or not _are_brother_and_sister(word, other):
                    yield tuple(sorted([*words[:position], other, *words[position + 1 :]]))
