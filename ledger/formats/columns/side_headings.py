"""Headings that name the players of a side, or more sides than two: `red_1`, `Partner`, `3rd`."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ledger.formats.columns.headers import (
    NAME_WORDS,
    PLAYER_WORDS,
    SCORE_WORDS,
    SIDE_WORDS,
    TEAM_WORDS,
    SidedHeading,
    sided_heading,
)
from ledger.formats.columns.keys import Sides

PARTNER_WORDS = (
    "partner(?:in)?|(?:team)?mate|mitspieler(?:in)?|companer[oa]|partenaire|coequipiere?|"
    "compagn[oa]|parceir[oa]|maat|medespeler"
)
PLACE_WORDS = (
    "places?|placements?|placing|rank|finish|position|pos|puesto|posicion|lugar|platz(?:ierung)?|"
    "rang|posto|posizione|posicao|colocacao|plaats"
)
_POSITIONS = (
    "off(?:en[cs]e)?|def(?:en[cs]e|ender)?|attack(?:er)?|forward|striker|goalie|(?:goal)?keeper|"
    "front|back|left|right|drive|reves|delanter[oa]|defensa|portero|sturm(?:er)?|abwehr|vorne|"
    "hinten|attaque|attaquant|defenseur|attacco|difesa|attaccante|portiere|ataque|defesa|voor|achter"
)
_MEMBER = re.compile(
    rf"(?:{PLAYER_WORDS}|p|{NAME_WORDS})?"
    rf"(?:(?P<first>[1a]|one|{_POSITIONS})|[2-9b]|two|{PARTNER_WORDS})"
    rf"(?:{PLAYER_WORDS}|{NAME_WORDS})?"
)
_FURTHER = re.compile(
    r"(?P<before>\D+)(?P<number>[3-9]|[1-9][0-9])(?P<after>\D*)"
    rf"|(?P<word>{PLAYER_WORDS}|{TEAM_WORDS}|score)(?P<letter>[c-h])(?P<detail>{SCORE_WORDS})?"
)
_COLOURS = re.compile(
    "red|blue|yellow|green|orange|purple|white|black|rojo|azul|amarillo|verde|rot|blau|gelb|grun|"
    "rouge|bleu|jaune|vert|rosso|blu|giallo|vermelho|amarelo|rood|blauw|geel|groen"
)
_ORDINALS = (
    f"first|primer[oa]?|erster?|premier|primo|primeiro|eerste|{SIDE_WORDS[Sides.WINNER_LOSER][0]}",
    "second[oe]?|runnerup|segund[oa]|zweiter?|deuxieme|tweede",
    "third|tercer[oa]?|dritter?|troisieme|terzo|terceiro|derde",
    "fourth|cuart[oa]|vierter?|quatrieme|quarto|vierde",
    "fifth|quint[oa]|funfter?|cinquieme|vijfde",
    "sixth|sext[oa]|sechster?|sixieme|sesto|zesde",
)
_SIDE_NAMES = {
    Sides.COLOURS: ("white", "black"),
    Sides.HOME_AWAY: ("home", "away"),
    Sides.OPPONENTS: ("challenger", "opponent"),
    Sides.WINNER_LOSER: ("winner", "loser"),
}
_LAST = 99
_ORDINAL = re.compile(
    "(?:"
    + "|".join(f"(?P<n{number}>{words})" for number, words in enumerate(_ORDINALS, 1))
    + f"|(?P<n{_LAST}>last|ultim[oa]|letzter?|dernier|laatste|{SIDE_WORDS[Sides.WINNER_LOSER][1]})"
    + r"|(?P<digits>[1-9][0-9]?)(?:(?<=1)st|(?<=2)nd|(?<=3)rd|th|[º°]|er?"
    + rf"|(?={PLACE_WORDS})))(?:{PLACE_WORDS})?"
    + rf"|^(?:{PLACE_WORDS})(?P<after>[1-9][0-9]?)$"
)


class Member(NamedTuple):
    """One of several columns of players that make a side."""

    side: tuple[Sides, int]
    is_first: bool  # it could not follow a column headed just "Winner" or "Home"


@lru_cache(maxsize=4096)
def any_side(key: str) -> SidedHeading | None:
    """As `sided_heading`, but sides with numbers or letters can be more than two."""
    further = _FURTHER.fullmatch(key)
    if not further:
        return sided_heading(key)
    if further["number"]:
        first, side = f"{further['before']}1{further['after']}", int(further["number"]) - 1
    else:
        first, side = f"{further['word']}a{further['detail'] or ''}", ord(further["letter"]) - 97
    heading = sided_heading(first)
    return heading and heading._replace(side=side)


def named_side(key: str) -> tuple[Sides, int] | None:
    heading = any_side(key)
    return (heading.family, heading.side) if heading and heading.detail == "name" else None


@lru_cache(maxsize=4096)
def member(key: str) -> Member | None:
    """Reads `player1team2` and `partnerhome`, or `team2player1`, `winner2` and `a1`."""
    cuts = range(1, len(key))
    splits = [(key[at:], key[:at]) for at in cuts if 1 < at < len(key) - 1]
    if re.fullmatch(f"(?:{_POSITIONS})[12ab]", key):
        splits = [(f"p{key[-1]}", key[:-1])]
    for stem, rest in splits + [(key[:at], key[at:]) for at in cuts]:
        if (found := _MEMBER.fullmatch(rest)) and (side := named_side(stem)):
            return Member(side, bool(found["first"]))
    return None


def folded_sides(
    keys: Sequence[str], skipped: Container[int]
) -> tuple[list[str], dict[int, list[int]]]:
    """The headings with one column for each side, and the partners that go with those columns."""
    # Beside "Player 10", "Player 11" is no member of side 1.
    has_tens = any((heading := any_side(key)) and heading.side == 9 for key in keys)
    members: defaultdict[tuple[Sides, int], dict[int, Member]] = defaultdict(dict)
    plain: defaultdict[tuple[Sides, int], list[int]] = defaultdict(list)
    for at, key in enumerate(keys):
        if at in skipped:
            continue
        if (found := member(key)) and not (has_tens and any_side(key)):
            members[found.side][at] = found
        elif (side := named_side(key)) and side[0] is not Sides.COLOURS and keys.count(key) > 1:
            members[side][at] = Member(side, is_first=True)
        elif side:
            plain[side].append(at)
    folded, partners = list(keys), {}
    for side, own in members.items():
        columns = list(own)
        if plain[side] and not any(each.is_first for each in own.values()):
            columns.insert(0, min(plain[side], key=lambda at: _rank(keys[at])))
        if len(columns) > 1:
            for at in columns:
                folded[at] = ""
            folded[columns[0]] = _plain_heading(*side)
            partners[columns[0]] = columns[1:]
    numbered = [at for side in (0, 1) for at in plain[Sides.NUMBERS, side] if not _rank(keys[at])]
    if (Sides.OPPONENTS, 1) in members and len(numbered) == 2:
        # "Player 1" and "Player 2" play together against "Opponent 1" and "Opponent 2".
        folded[numbered[0]], folded[numbered[1]] = "player", ""
        partners[numbered[0]] = numbered[1:]
    return folded, partners


def with_numbers_for_names(keys: Sequence[str]) -> list[str]:
    """The headings with "side1" and "side2" for colours, or for whatever has a score."""
    scored = (re.sub(f"^(?:{SCORE_WORDS})|(?:{SCORE_WORDS})$", "", key) for key in keys)
    stems = {stem for stem, key in zip(scored, keys, strict=True) if len(key) > len(stem) > 1}
    stems |= {colour for key in keys for colour in _COLOURS.findall(key)}
    in_order = dict.fromkeys(
        stem
        for key in keys
        for stem in sorted(stems)
        if stem in key and _names_a_side(key.replace(stem, "side1"))
    )
    numbers = {stem: number for number, stem in enumerate(in_order, 1)}
    return [_renumbered(key, numbers) for key in keys]


def with_numbers_for_places(keys: Sequence[str]) -> list[str] | None:
    """The headings with "side1" for "Winner" or "1st", and so on; None unless they are places."""
    words = {}
    for key in keys:
        found = _ORDINAL.search(key)
        rest = key.replace(found[0], "side1") if found else ""
        # "Second player" is a seat.
        if found and _names_a_side(rest) and not re.search(f"(?:{PLAYER_WORDS})$", key):
            group = found.lastgroup or ""
            words[found[0]] = int(found[group] if group in ("digits", "after") else group[1:])
    places = sorted(set(words.values()))
    is_plain = any(
        re.search(f"{PLACE_WORDS}|{SIDE_WORDS[Sides.WINNER_LOSER][0]}", w) for w in words
    )
    if places[:2] != [1, 2] or not (is_plain or len(places) > 2):
        return None
    numbers = {word: places.index(place) + 1 for word, place in words.items()}
    numbers |= {re.sub(f"(?:{PLACE_WORDS})$", "", word): at for word, at in numbers.items()}
    renamed = [_renumbered(key, numbers) for key in keys]
    # In "1st, Points, 2nd, Points", each score is that of the place before it.
    return [
        f"{before}score" if _is_bare_score(key, keys) and named_side(before) else key
        for before, key in pairwise(["", *renamed])
    ]


def _is_bare_score(key: str, keys: Sequence[str]) -> bool:
    return re.fullmatch(SCORE_WORDS, key) is not None and keys.count(key) > 1


def with_numbers_for_repeats(keys: Sequence[str]) -> list[str]:
    """The headings with a number for each "Player" and "Score", if the players are over two."""
    repeated = [key for key in keys if keys.count(key) > 1 and any_side(f"{key}1")]
    if not any(repeated.count(key) > 2 and named_side(f"{key}1") for key in repeated):
        return list(keys)
    return [
        f"{key}{keys[: at + 1].count(key)}" if key in repeated else key
        for at, key in enumerate(keys)
    ]


def _plain_heading(family: Sides, side: int) -> str:
    if family in _SIDE_NAMES:
        return f"player{_SIDE_NAMES[family][side]}"
    return f"player{side + 1 if family is Sides.NUMBERS else chr(ord('a') + side)}"


def _rank(key: str) -> int:
    heading = any_side(key)
    return heading.rank if heading else 0


def _names_a_side(key: str) -> bool:
    return bool(named_side(key) or member(key))


def _renumbered(key: str, numbers: Mapping[str, int]) -> str:
    """Only where that makes a known heading: "red" is in "coloured" too."""
    for word, number in numbers.items():
        renamed = key.replace(word, f"side{number}")
        if word in key and (any_side(renamed) or member(renamed)):
            return renamed
    return key
