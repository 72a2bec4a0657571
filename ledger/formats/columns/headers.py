"""What the headings of a table of results mean, in seven languages of western Europe."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ledger.formats.columns.keys import Key, Role, Shape, Sides
from ledger.formats.values.cells import folded

SIDE_WORDS = {
    Sides.COLOURS: (
        "whites?|blanc[ao]s?|weiss(?:er?)?|weis|blancs?|bianco|bianchi|branc[ao]s?|wit",
        "blacks?|negr[ao]s?|schwarz(?:er?)?|noirs?|ner[oi]|pret[ao]s?|zwart",
    ),
    Sides.HOME_AWAY: (
        "home|host|local|casa|heim|domicile|mandante|thuis",
        "away|visitors?|visiting|guest|visitante|fuera|gast|auswarts|exterieur|visiteur|"
        "ospit[ei]|trasferta|fuori|fora|uit",
    ),
    Sides.NUMBERS: ("1|one|1st|first(?!name)|uno", "2|two|2nd|second|dos"),
    Sides.LETTERS: ("a", "b"),
    Sides.OPPONENTS: (
        "challenger|retador|herausforderer|sfidante|desafiante|uitdager",
        "opponent|opp|defender|challenged|oponente|rival|contrincante|gegner|adversaire|"
        "avversario|sfidato|adversario|desafiado|tegenstander|uitgedaagde",
    ),
    Sides.WINNER_LOSER: (
        "winner|winning|wonby|ganadora?|vencedora?|sieger(?:in)?|gewinner(?:in)?|vainqueur|"
        "gagnante?|vincitore|vincitrice|vincente|ganhadora?|winnaar",
        "loser|losing|looser|perdedora?|verlierer(?:in)?|perdante?|perdente|sconfitt[oa]|verliezer",
    ),
}
PLAYER_WORDS = (
    "players?|jugadora?|spieler(?:in)?|joueur|joueuse|competitor|participant|"
    "giocatore|giocatrice|jogadora?|speler"
)
NAME_WORDS = "name|nombre|nom|nome|naam"
RATING_WORDS = "(?:elo|fide)?rating|(?:fide)?elo|rtg|grade|dwz|twz|wertung|classement|cote"
FIDE_ID_WORDS = "fide(?:id|no|nr|number|code)|(?:id|no|nr|codigo|code|numero)fide"
LEAGUE_TEAM_WORDS = "team|equipo|mannschaft|equipe|squadra|equipa|ploeg"
TEAM_WORDS = (
    f"{LEAGUE_TEAM_WORDS}|side|club|verein|pair|pareja|paar|doppel|paire|coppia|dupla|koppel"
)
_DETAILS = {
    "score": "scores?|goals?|sets?|games?|legs|frames|points?|pts|goles|puntos|marcador|tore|"
    "punkte|satze|buts|gols?|reti|punti|punteggio|golos|pontos|placar|doelpunten|punten",
    "result": "result|resultado|ergebnis|resultat|risultato|uitslag",  # a score, failing any other
    "rating": RATING_WORDS,
    "fide_id": FIDE_ID_WORDS,
    "name": f"{NAME_WORDS}|username|fullname",
    "id": "id",
}
# Where two columns could have one role, the heading that comes earlier here takes it.
_PLAIN_HEADINGS = {
    Role.RESULT: (
        "results?|resultados?|ergebnis(?:se)?|resultats?|(?:game|match|final)result|spielergebnis"
        "|risultat[oi]|uitslag|resultaat",
        "outcome|res|erg|ftr|esito",
        "scores?|marcador|finalscore|ft|endstand|punteggio|placar|eindstand",
    ),
    Role.DATE: (
        "(?:game|match)?date|fecha|(?:spiel)?datum|dateplayed|played(?:on|at|date)|dateof(?:game|match)"
        "|fechade(?:la)?partida|datedela(?:partie|rencontre)|datedumatch",
        "date(?:and)?time|timestamp|fechay?hora|datum(?:und)?(?:uhr)?zeit|date(?:et)?heure|utcdate",
        "when|createdat|start(?:date|edat)|tourneydate",
    ),
    Role.TIME: (
        "time|hora|(?:uhr)?zeit|heure|ora|orario|horario|tijd",
        "starttime|kickoff|utctime",
    ),
    Role.ROUND: (
        "(?:round|ronda|runde|ronde|rodada)(?:no|nr|number)?|rd|rnd",
        "jornada|spieltag|tour|turno|giornata|speelronde",
    ),
    Role.EVENT: (
        "(?:event|tournament|tourney)(?:name)?|torneo|evento|turnier|veranstaltung|tournoi|evenement"
        "|torneio|toernooi",
        "competition|competicion|wettbewerb|epreuve|competizione|competicao|competitie",
    ),
    Role.DRAW: (
        "(?:is)?(?:draw|drawn|tie)|tablas|empate|remis|unentschieden|nul|patta|pareggio|remise|gelijkspel",
    ),
    Role.STATUS: ("status|estado|statut|stato",),
    Role.RATED: ("(?:is)?rated",),
    Role.COLOURED: ("colou?red",),
    Role.BOARD: (
        "(?:board|tablero|brett|echiquier|scacchiera|tabuleiro|bord)(?:no|nr|number)?|bd|bo|br",
    ),
}
SCORE_WORDS = _DETAILS["score"]
COLOUR_WORDS = "colou?r|farbe|couleur|colore|cor|kleur"
WIDEST_PAIRED = 100


def _sided_pattern() -> re.Pattern[str]:
    def detail(position: str) -> str:
        return "|".join(f"(?P<{position}_{kind}>{words})" for kind, words in _DETAILS.items())

    sides = "|".join(
        f"(?P<{family}_{index}>{words})"
        for family, pair in SIDE_WORDS.items()
        for index, words in enumerate(pair)
    )
    return re.compile(
        f"(?:{detail('before')})?(?:del?|du|des|of|d[aio](?=casa|fora|mand|visit))?"
        f"(?:(?P<before_team>{TEAM_WORDS}|t)|(?P<before_player>{PLAYER_WORDS}|p))?"
        f"(?:{detail('inside')})?(?:{sides})s?"
        f"(?:(?P<after_team>{TEAM_WORDS})|(?P<after_player>{PLAYER_WORDS}))?"
        f"(?:{detail('after')})?"
    )


_SIDED = _sided_pattern()


class SidedHeading(NamedTuple):
    family: Sides
    side: int
    detail: str  # a key of _DETAILS
    rank: int  # a player's name is preferred to a team's


@dataclass(slots=True)
class Headings:
    """What one row says, if it is taken for the header."""

    columns: dict[Key, int] = field(default_factory=dict)
    sides: Sides | None = None
    doubtful: set[Role] = field(default_factory=set)  # two columns have an equal claim
    shape: Shape = Shape.TWO_SIDES
    has_colour_column: bool = False


def heading_key(heading: str) -> str:
    """A heading without case, accents, joining marks or a hint such as "(dd/mm/yy)"."""
    plain = folded(heading[:100])
    plain = re.sub(r"(?<=.)[(\[][^)\]]*[-/:,][^)\]]*[)\]]", "", plain)
    return re.sub(r"[\W_]+", "", plain)


def mentions_score(heading: str) -> bool:
    return re.search(SCORE_WORDS, heading_key(heading)) is not None


@lru_cache(maxsize=4096)
def sided_heading(key: str) -> SidedHeading | None:
    match = _SIDED.fullmatch(key)
    if not match:
        return None
    groups = [name.partition("_") for name, text in match.groupdict().items() if text]
    parts = {part for position, _, part in groups if position in ("before", "inside", "after")}
    details = parts & _DETAILS.keys()
    family, side = next(
        (family, side) for family in Sides for side in (0, 1) if match[f"{family}_{side}"]
    )
    # A bare number heads a round of a crosstable, and "Game 1" is one game of several.
    if len(details) > 1 or key.isdigit() or re.fullmatch(r"(?:game|set)\d", key):
        return None
    rank = 2 if "team" in parts else 0 if parts & {"player", "name"} else 1
    detail = next(iter(details), "name")
    if detail == "result":
        return SidedHeading(family, side, "score", 3 + rank)
    return SidedHeading(family, side, detail, rank)


def read_headings(row: Sequence[str]) -> Headings:
    keys = [heading_key(cell) for cell in row]
    found = Headings(has_colour_column=bool(matching(keys, COLOUR_WORDS)))
    for role, patterns in _PLAIN_HEADINGS.items():
        for pattern in patterns:
            if columns := matching(keys, pattern):
                found.columns[role] = columns[0]
                if len(columns) > 1:
                    found.doubtful.add(role)
                break
    _add_sides(found, keys)
    if Role.WHITE_SCORE in found.columns and Role.RESULT in found.doubtful:
        del found.columns[Role.RESULT]  # "Name, Score, Name, Score"
        found.doubtful.remove(Role.RESULT)
    return found


def paired_headings(row: Sequence[str]) -> list[dict[int, str]]:
    """Columns that only their likeness makes a pair, each with a heading that is known.

    "RobotA" and "RobotB" become "player a" and "player b". "Red" and "Blue" are players if
    "Red score" and "Blue score" are there too.
    """
    keys = [heading_key(cell) for cell in row[:WIDEST_PAIRED]]
    stems: defaultdict[tuple[str, Sides], dict[int, str]] = defaultdict(dict)
    for column, key in enumerate(keys):
        for family in (Sides.COLOURS, Sides.HOME_AWAY, Sides.NUMBERS, Sides.LETTERS):
            for words in () if sided_heading(key) else SIDE_WORDS[family]:
                if found := re.fullmatch(
                    rf"(\D{{2,}}?)(?:d[aeio])?({words})|({words})(\D{{2,}})", key
                ):
                    stems[found[1] or found[4], family][column] = f"player {found[2] or found[3]}"
    # "Loser 1" and "Loser 2" are one side.
    unsided = [pair for (stem, _), pair in stems.items() if not sided_heading(stem)]
    pairs = [pair for pair in unsided if len(pair) == len(set(pair.values())) == 2]
    scores = {
        re.sub(f"^(?:{SCORE_WORDS})|(?:{SCORE_WORDS})$", "", key): at
        for at, key in enumerate(keys)
        if mentions_score(key)
    }
    scored = [(at, scores[key]) for at, key in enumerate(keys) if key and scores.get(key, at) != at]
    if len(scored) == 2:
        (first, first_score), (second, second_score) = scored
        pairs.append({first: "p1", second: "p2", first_score: "score1", second_score: "score2"})
    return pairs


def matching(keys: list[str], pattern: str) -> list[int]:
    return [column for column, key in enumerate(keys) if re.fullmatch(pattern, key)]


_Claims = dict[tuple[Sides, str, int], list[tuple[int, int]]]


def _claims(keys: list[str]) -> _Claims:
    """For each family, detail and side: the rank and the position of every column that fits."""
    claims: _Claims = defaultdict(list)
    for column, key in enumerate(keys):
        if heading := sided_heading(key):
            claims[heading.family, heading.detail, heading.side].append((heading.rank, column))
    for detail, words in _DETAILS.items():
        if detail in ("id", "result"):
            continue
        if detail == "score":
            words = f"{words}|{_DETAILS['result']}"
        if detail == "name":
            words = f"(?:{PLAYER_WORDS}|{TEAM_WORDS})(?:{NAME_WORDS})?|{NAME_WORDS}"
        unsided = matching(keys, f"(?:player)?(?:{words})")
        if len(unsided) == 2 and keys[unsided[0]] == keys[unsided[1]]:
            # A heading that is there twice belongs to each side in turn.
            for side, column in enumerate(unsided):
                claims[Sides.NUMBERS, detail, side].append((3, column))
        elif unsided:
            # Beside "Player", "Team" is whom they play for.
            column = min(unsided, key=lambda at: re.match(TEAM_WORDS, keys[at]) is not None)
            claims[Sides.OPPONENTS, detail, 0].append((3, column))
    return {claim: sorted(columns) for claim, columns in claims.items()}


def _add_sides(found: Headings, keys: list[str]) -> None:
    claims = _claims(keys)

    def has_both(family: Sides, detail: str) -> bool:
        return (family, detail, 0) in claims and (family, detail, 1) in claims

    def take(role: Role, columns: list[tuple[int, int]]) -> int:
        if len(columns) > 1 and columns[0][0] == columns[1][0]:
            found.doubtful.add(role)
        found.columns[role] = columns[0][1]
        return columns[0][1]

    if not any(has_both(family, "name") for family in Sides):
        # Online sites head a player's handle "white_id".
        handles = {claim: columns for claim, columns in claims.items() if claim[1] == "id"}
        claims |= {(family, "name", side): each for (family, _, side), each in handles.items()}
    families = [family for family in Sides if has_both(family, "name")]
    if families:
        # Teams name the sides only where no players do.
        sides = min(
            families,
            key=lambda family: (
                family is Sides.WINNER_LOSER,
                claims[family, "name", 1][0][0] >= 2,
            ),
        )
        found.sides = sides
        white = take(Role.WHITE, claims[sides, "name", 0])
        black = take(Role.BLACK, claims[sides, "name", 1])
        for detail in ("score", "rating", "fide_id"):
            for family in (sides, Sides.NUMBERS, Sides.LETTERS):
                # One side's rating or ID is of use on its own; one side's score is not.
                if has_both(family, detail) or (family is sides and detail != "score"):
                    # "Score 1" goes with the player who stands further left.
                    flip = family is not sides and black < white
                    for colour, side in (("white", flip), ("black", not flip)):
                        if columns := claims.get((family, detail, int(side))):
                            take(Role(f"{colour}_{detail}"), columns)
                    if has_both(family, detail):
                        break
    if found.sides is not Sides.WINNER_LOSER and (Sides.WINNER_LOSER, "name", 0) in claims:
        take(Role.WINNER, claims[Sides.WINNER_LOSER, "name", 0])
