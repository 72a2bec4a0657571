"""What a whole header means: its shape, and the columns of every side."""

import re
from collections.abc import Mapping, Sequence

from ledger.formats.columns.contents import Contents, Kind
from ledger.formats.columns.headers import (
    NAME_WORDS,
    PLAYER_WORDS,
    SIDE_WORDS,
    TEAM_WORDS,
    WIDEST_PAIRED,
    Headings,
    heading_key,
    matching,
    read_headings,
)
from ledger.formats.columns.keys import Holds, Key, Role, Shape, Sides, by_side, key_of, other_side
from ledger.formats.columns.layout import OUTCOME_ROLES, PLAYERS, is_complete
from ledger.formats.columns.set_headings import set_columns
from ledger.formats.columns.side_headings import (
    PARTNER_WORDS,
    PLACE_WORDS,
    any_side,
    folded_sides,
    with_numbers_for_names,
    with_numbers_for_places,
    with_numbers_for_repeats,
)
from ledger.formats.columns.team_headings import colour_column, team_columns

_OWN_LIST = {"gameid", "white", "black", "coloured", "whiteid", "blackid"}
_OWN_COLUMNS = {
    "whiteid": Role.WHITE_ID,
    "blackid": Role.BLACK_ID,
    "sides": Role.SIDE,
    "points": Role.POINTS,
    "places": Role.PLACE,
    "score": Role.SCORE,
    "team1": Role.WHITE_TEAM,
    "team2": Role.BLACK_TEAM,
}
_GAME = "game|match|play|race|partida|partido|spiel|partie|partita|jogo|wedstrijd|potje"
_POINTS = (
    "(?:final|total|player)?(?:scores?|points?|pts)|vps?|victorypoints|total|strokes|goals|"
    "puntos|puntuacion|punkte|punti|punteggio|pontos|pontuacao|punten"
)
_WINNER = f"(?:is)?(?:{SIDE_WORDS[Sides.WINNER_LOSER][0]})s?|won|win|results?|outcome"
_EVERYBODY = (
    "players|sides|participants|jugadores|joueurs|giocatori|jogadores|spelers|teilnehmer|mitspieler"
)
# Of two columns that fit a role, the one that fits the earlier pattern takes it.
_PLAYER_ROW = {
    Role.WHITE: (
        f"(?:{PLAYER_WORDS})(?:{NAME_WORDS})?|driver",
        NAME_WORDS,
        "playerid|user(?:name)?",
    ),
    Role.GAME: (f"(?:{_GAME}|session|table)(?:id|no|nr|num|number|key)|id(?:{_GAME})", _GAME),
    Role.TITLE: (
        f"(?:board)?(?:{_GAME}|juego|jeu|gioco|spel)(?:name|title)?|title",
        "table|mesa|tisch",
    ),
    Role.POINTS: (_POINTS,),
    Role.PLACE: (f"(?:final|finish(?:ing)?)?(?:{PLACE_WORDS})",),
    Role.WINNER: (_WINNER,),
    Role.SIDE: (f"(?!club|verein)(?:{TEAM_WORDS})(?:id|no|name)?",),
}
_LOOSE_PARTNER = re.compile(f"(?:{PARTNER_WORDS})([12ab]?)(?:{NAME_WORDS})?")


def read_header(row: Sequence[str], below: Contents | None = None) -> Headings:
    """The first reading that makes games, or else the plainest. `below` are the rows under it."""
    keys = [heading_key(cell) for cell in row]
    if set(keys) >= _OWN_LIST:
        found = read_headings(keys)
        found.columns |= {role: keys.index(k) for k, role in _OWN_COLUMNS.items() if k in keys}
        return found
    plain = _of_sides(keys, below)
    near, far = keys[:WIDEST_PAIRED], keys[WIDEST_PAIRED:]
    if plain.sides in (None, Sides.WINNER_LOSER) or not _makes_games(plain):
        in_order = with_numbers_for_places(near)
        if in_order and (placed := _of_places(in_order + far, below)):
            return placed
    if _makes_games(plain):
        return plain
    named = _of_sides(with_numbers_for_repeats(with_numbers_for_names(near)) + far, below)
    if named.sides and (not plain.sides or _makes_games(named)):
        return named
    return plain if plain.sides else _of_one_column(keys, below) or plain


def _makes_games(found: Headings) -> bool:
    return is_complete(found.columns, found.sides, found.shape)


def _of_sides(keys: list[str], below: Contents | None) -> Headings:
    """Sides that each have their own columns."""
    # Beside "Home" and "Away", numbers under "Home 1" and "Home 2" are the goals of each half.
    is_named = below is not None and read_headings(keys).sides is not None
    numbers = (
        {*below.of_kind(Kind.NUMBER), *below.of_kind(Kind.RESULT)} if below and is_named else ()
    )
    folded, partners = folded_sides(keys, numbers)
    found = read_headings(folded)
    if not found.sides:
        return found
    _add_further_sides(found, folded)
    for side, (first,) in enumerate(by_side(found.columns, Holds.NAME)):
        for number, at in enumerate(partners.get(first, ()), 1):
            found.columns[key_of(Holds.NAME, side, number)] = at
    if found.shape is Shape.RANKED and found.columns.get(Role.WINNER) in partners:
        del found.columns[Role.WINNER]  # a pair won, and its first player did not win alone
    found.columns |= set_columns(keys, found.sides, below)
    if found.shape is Shape.TWO_SIDES:
        _add_loose_partners(found, folded)
        found.columns |= team_columns(folded, found)
    if Role.WHITE_TEAM in found.columns and found.sides is not Sides.COLOURS:
        found.columns |= colour_column(keys)
    return found


def _add_further_sides(found: Headings, keys: list[str]) -> None:
    """A third side and beyond; and places, which beside two sides and a result are rankings."""
    if found.sides not in (Sides.NUMBERS, Sides.LETTERS):
        return
    first = any_side(keys[found.columns[Role.WHITE]])
    further: dict[Key, int] = {}
    for at, key in enumerate(keys):
        as_score = re.sub(f"^(?:{PLACE_WORDS})|(?:{PLACE_WORDS})$", "score", key)
        heading = any_side(as_score)
        if not heading or heading.family is not found.sides or at in found.columns.values():
            continue
        if heading.detail == "score" and (as_score != key or heading.side > 1):
            holds = Holds.POINTS if as_score == key else Holds.PLACE
            further.setdefault(key_of(holds, heading.side), at)
        elif heading.detail == "name" and heading.side > 1 and first and heading.rank == first.rank:
            further.setdefault(key_of(Holds.NAME, heading.side), at)
    has_only_places = len(by_side(further, Holds.PLACE)) == 2 and not _makes_games(found)
    if by_side(further, Holds.NAME) or has_only_places:
        found.columns |= further
        found.shape = Shape.RANKED
        if len(by_side(found.columns, Holds.POINTS)) > 2:
            found.columns.pop(Role.RESULT, None)  # `score` beside them is the winner's, or a sum
        _add_title(found, keys)


def _add_loose_partners(found: Headings, keys: list[str]) -> None:
    """A column headed "Partner" goes with the side that it follows, and "Partner 2" with side 2."""
    loose = {
        at: match[1] for at, key in enumerate(keys) if (match := _LOOSE_PARTNER.fullmatch(key))
    }
    players = [found.columns[role] for role in PLAYERS]
    for at, mark in loose.items():
        before = [column for column in players if column < at]
        if found.sides is Sides.OPPONENTS and len(loose) == 1:
            side = 0
        elif mark:
            side = "1a2b".index(mark) // 2
        elif before and len({sum(column < each for column in players) for each in loose}) == len(
            loose
        ):
            side = players.index(max(before))
        else:
            continue  # it will be asked about
        number = len(by_side(found.columns, Holds.NAME)[side])
        found.columns[key_of(Holds.NAME, side, number)] = at


def _of_places(keys: list[str], below: Contents | None) -> Headings | None:
    found = _of_sides(keys, below)
    names = by_side(found.columns, Holds.NAME)
    if not names or (below and below.kind(names[1][0]) not in (Kind.TEXT, Kind.EMPTY)):
        return None
    if len(names) == 2:
        found.sides = Sides.WINNER_LOSER
    else:
        found.shape = Shape.IN_ORDER
        found.columns.pop(Role.RESULT, None)
    return found


def _of_one_column(keys: list[str], below: Contents | None) -> Headings | None:
    """One column of players: all those of a game, or one of them on each row."""
    found = Headings(sides=Sides.NUMBERS, shape=Shape.PLAYER_ROWS)
    patterns: Mapping[Role, Sequence[str]] = _PLAYER_ROW
    everybody = {*matching(keys, _EVERYBODY)}
    if everybody and everybody.issuperset(matching(keys, _PLAYER_ROW[Role.WHITE][0])):
        found.shape = Shape.LISTED
        patterns = {
            role: _PLAYER_ROW[role] for role in (Role.TITLE, Role.POINTS, Role.PLACE, Role.WINNER)
        }
        patterns = {**patterns, Role.WHITE: (_EVERYBODY,)}
    for role, alternatives in patterns.items():
        _claim(found, keys, role, alternatives)
    if below:
        for role in {Role.POINTS, Role.PLACE}.intersection(found.columns):
            # "Place" may say where the game was played.
            if found.shape is Shape.PLAYER_ROWS and below.are_words(found.columns[role]):
                del found.columns[role]
    taken = set(found.columns.values())
    for key, at in read_headings(keys).columns.items():
        if at not in taken and key not in OUTCOME_ROLES and other_side(key) == key:
            found.columns.setdefault(key, at)
    return found if _makes_games(found) else None


def _add_title(found: Headings, keys: list[str]) -> None:
    _claim(found, keys, Role.TITLE, _PLAYER_ROW[Role.TITLE][:1])


def _claim(found: Headings, keys: list[str], role: Role, patterns: Sequence[str]) -> None:
    fitting = (at for pattern in patterns for at in matching(keys, pattern))
    free = next((at for at in fitting if at not in found.columns.values()), None)
    if free is not None:
        found.columns[role] = free
