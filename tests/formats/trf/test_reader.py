"""Reading TRF. Expected values are worked out from the specification's columns and codes."""

from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.core.errors import LedgerError
from ledger.core.outcome import Scoring, System
from ledger.formats.files import read_results
from ledger.formats.records import ReadOptions
from ledger.formats.trf.reader import is_trf, read_trf
from tests.formats.messages import faults, has, noted
from tests.stories import refused

ADA, BEN, CY, DEE = "Quill, Ada", "Marsh, Ben", "Thorn, Cy", "Vale, Dee"


def player(number, name, points, *cells, rating="", fide_id="", born=""):
    heading = f"001 {number:4} m    {name:33} {rating:>4} NOR {fide_id:>11} {born:10} {points:>4}"
    return heading + "    0" + "".join(f"  {cell:>8}" for cell in cells)


def text_of(*lines):
    return "\n".join(lines) + "\n"


def read(*lines, **options):
    return read_trf("open.trf", text_of(*lines), ReadOptions(**options))


def games_of(reading):
    games = reading.games
    return [
        (round_no, white and white.name, black and black.name, outcome.value)
        for round_no, white, black, outcome in zip(
            games.round, games.white, games.black, games.outcome, strict=True
        )
    ]


def event_of(reading):
    return reading.games.event[0]


def one_game(first, second):
    return read(player(1, ADA, "", first), player(2, BEN, "", second))


HEADER = ["012 Harbour Open", "042 2026/03/14", "052 2026/03/28", "062 3", "092 Swiss System"]
PLAYERS = [
    player(1, ADA, "2.5", "2 w 1", "0000 - U", "3 b =", rating=2105, fide_id=99000001, born="1999"),
    player(2, BEN, "2.0", "1 b 0", "3 w +", "0000 - U", rating=1840, fide_id=0),
    player(3, CY, "1.0", "0000 - H", "2 b -", "1 w =", rating=0, born="2010/00/00"),
]
GAMES = [
    ("1", ADA, BEN, "1-0"),
    ("1", CY, None, "half-point bye"),
    ("2", BEN, CY, "+/-"),
    ("2", ADA, None, "bye"),
    ("3", CY, ADA, "1/2-1/2"),
    ("3", BEN, None, "bye"),
]
WHOLE = text_of(*HEADER, *PLAYERS)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_each_game_is_read_once_in_round_order(ending):
    text = "\ufeff" + WHOLE.replace("\n", ending)
    reading = read_results("open.trf", text.encode(), ReadOptions())
    assert reading.format == "trf"
    assert (games_of(reading), reading.problems, reading.notes) == (GAMES, [], [])
    assert reading.games.line == [6, 8, 7, 6, 6, 7]


def test_event_entrants_and_reported_ratings():
    reading = read(*HEADER, "XXR 5", "212 PTS,BH/C1, sb", *PLAYERS)
    event = event_of(reading)
    assert (event.name, event.system, event.rounds) == ("Harbour Open", System.SWISS, 5)
    assert (event.tiebreaks, event.scoring) == ("BH/C1,SB", None)
    assert [(e.start_no, e.rating, e.person.fide_id, e.person.born) for e in event.entrants] == [
        (1, 2105, "99000001", 1999),
        (2, 1840, None, None),
        (3, None, None, 2010),
    ]
    assert reading.games.white[0] is event.entrants[0].person
    assert reading.games.white_rating == [2105, None, 1840, 2105, None, 1840]
    assert reading.games.black_rating == [1840, None, None, None, 2105, None]
    assert set(reading.games.day) == {date(2026, 3, 14)}


def test_a_bare_file_is_named_after_itself_and_states_nothing():
    reading = read(*PLAYERS)
    event = event_of(reading)
    assert (event.name, event.start, event.system, event.rounds) == ("open", None, None, None)
    assert set(reading.games.day) == {None}


@pytest.mark.parametrize(
    "text", ["", "white,black,result\n", '[Event "012 x"]\n', "001 Ada Ben 1-0\n", "012 a\nb c d\n"]
)
def test_other_text_is_not_trf(text):
    assert not is_trf(text)


@pytest.mark.parametrize(
    ("first", "second", "white", "outcome"),
    [
        ("2 b 1", "1 w 0", BEN, "0-1"),
        ("2 W w", "1 B l", ADA, "1-0 unrated"),
        ("2 w D", "1 b D", ADA, "1/2-1/2 unrated"),
        ("2 w 0", "1 b 0", ADA, "0-0"),
        ("2 b =", "1 w 0", BEN, "0-1/2"),
        ("2 w -", "1 b -", ADA, "-/-"),
        ("2 - 1", "1 w 0", BEN, "0-1"),
        ("2 w  ", "1 b  ", ADA, "*"),
        ("2 w Z", "1 b Z", ADA, "*"),
    ],
)
def test_results(first, second, white, outcome):
    reading = one_game(first, second)
    assert games_of(reading) == [("1", white, ADA if white == BEN else BEN, outcome)]
    assert reading.games.coloured == [True]


def test_a_forfeit_may_lack_colours():
    reading = one_game("2 - -", "1 - +")
    assert (games_of(reading), reading.games.coloured) == ([("1", ADA, BEN, "-/+")], [False])


@pytest.mark.parametrize(
    ("cell", "bye"),
    [
        ("0000 - F", "full-point bye"),
        ("0000 - Z", "zero-point bye"),
        ("U", "bye"),
        ("0 - h", "half-point bye"),
        ("0000 - +", "bye"),
        ("0000 - =", "half-point bye"),
        ("0000 - 0", "zero-point bye"),
        ("-", "zero-point bye"),
        ("0000 -  ", "zero-point bye"),
        ("", None),
    ],
)
def test_byes(cell, bye):
    reading = read(
        player(1, ADA, "", "2 w 1"), player(2, BEN, "", "1 b 0"), player(3, CY, "", cell)
    )
    assert games_of(reading)[1:] == ([("1", CY, None, bye)] if bye else [])


@pytest.mark.parametrize(
    ("first", "second", "code"),
    [
        ("2 w 1", "1 b 1", "charts.results_differ"),
        ("2 w 1", "1 b -", "charts.results_differ"),
        ("2 w 1", "1 b  ", "charts.results_differ"),
        ("2 w 1", "1 w 0", "charts.same_colour"),
        ("2 w 1", "0000 - Z", "charts.other_opponent"),
        ("2 w 1", "", "charts.one_sided"),
        ("1 w 1", "", "charts.own_number"),
        ("2 w Q", "1 b 0", "trf.bad_round"),
    ],
)
def test_sides_that_disagree_are_reported_once_and_left_out(first, second, code):
    reading = one_game(first, second)
    (problem,) = reading.problems
    assert problem.place == "open.trf:1"
    assert has(code, problem.message)
    assert not any(reading.games.black)


def test_a_mistyped_opponent_is_not_taken_for_a_cut_off_file():
    reading = one_game("22 w 1", "1 b 0")
    assert has("charts.unlisted_opponent", reading.problems[0].message, number=22)
    assert not games_of(reading)


def test_a_dummy_player_is_a_bye_and_no_entrant():
    reading = read(
        player(1, ADA, "2.0", "2 w 1", "3 w +"),
        player(2, BEN, "1.0", "1 b 0", "3 - U"),
        player(3, "spielfrei", "0.0", "0000 - -", "1 b -"),
        player(4, CY, "1.0", "", "5 w 1"),
        player(5, "N.N.", "0.0", "", "4 b 0"),
    )
    assert games_of(reading)[1:] == [
        ("2", CY, None, "1-0 unrated"),
        ("2", ADA, None, "bye"),
        ("2", BEN, None, "bye"),
    ]
    assert [entrant.person.name for entrant in event_of(reading).entrants] == [ADA, BEN, CY]


def test_namesakes_stay_apart_and_a_shared_id_is_not_used():
    reading = read(player(1, ADA, "", "2 w 1", fide_id=77), player(2, ADA, "", "1 b 0", fide_id=77))
    assert reading.games.white[0] is not reading.games.black[0]
    assert reading.games.white[0].fide_id is None
    assert has("charts.shared_ids", *reading.notes, ids=["77"])


@pytest.mark.parametrize(
    ("name", "padding"),
    [("Brûlé, Zoë", 0), ("Brûlé, Zoë", 3), ("Brûle, Zoe", 1), ("Longname " * 4 + "Jr", 0)],
)
def test_names_padded_by_characters_or_bytes_or_overflowing(name, padding):
    line = player(1, name, "1.0", "2 w 1", rating=1650, fide_id=12345)
    line = line.replace(name + " " * padding, name)
    reading = read(line, player(2, BEN, "0.0", "1 b 0"))
    assert games_of(reading) == [("1", name, BEN, "1-0")]
    assert (reading.games.white_rating[0], reading.games.white[0].fide_id) == (1650, "12345")


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (ADA + " ", ADA, "trf.misaligned"),
        (ADA, " " * len(ADA), "charts.no_name"),
        ("001    1", "001    x", "trf.no_number"),
    ],
)
def test_an_unreadable_player_costs_only_their_own_games(old, new, code):
    reading = read(PLAYERS[0].replace(old, new), *PLAYERS[1:])
    assert faults(reading)[0] == code
    assert games_of(reading) == [game for game in GAMES if ADA not in game]


@pytest.mark.parametrize(
    ("lines", "system"),
    [
        (["092 Individual: Round-Robin"], System.ROUND_ROBIN),
        (["092 Swiss", "192 BERGER_DOUBLEROUNDROBIN"], System.ROUND_ROBIN),
        (["192 FIDE_DUTCH_2025"], System.SWISS),
        (["192 CUSTOM_KNOCKOUT"], System.FREE),
        (["192 BERGER_TEAM_ROUNDROBIN"], System.FREE),
        (["092 Individual"], None),
    ],
)
def test_system(lines, system):
    assert event_of(read(*lines, *PLAYERS)).system is system


def scoring(*values):
    return Scoring(*map(Fraction, values))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["162  W 3.0    D 1.0    L 0.0"], scoring(3, 1, 0, 3, 0)),
        (["162  W 3.0    D 2.0    L 1.0    A 0.5    P 2.0"], scoring(3, 2, 1, 2, "0.5")),
        (["XXS W=2 D=.5", "XXS W=3"], scoring(3, "0.5", 0, 1, 0)),
        (["BBW  3.0", "BBD  1.0"], scoring(3, 1, 0, 3, 0)),
        (["BBU  0.5"], scoring(1, "0.5", 0, "0.5", 0)),
        (["299 Z   0.0   0.5"], scoring(1, "0.5", 0, 1, "0.5")),
    ],
)
def test_stated_scoring(lines, expected):
    reading = read(*lines, player(1, ADA, "", "2 w 1"), player(2, BEN, "", "1 b 0"))
    assert (event_of(reading).scoring, reading.notes) == (expected, [])


def test_scoring_that_cannot_be_kept_is_noted():
    assert has("trf.unused_scoring", *read("XXS HPB=0.3", *PLAYERS).notes, keys=["HPB"])


def with_points(*totals):
    return [
        line[:80] + f"{total:>4}" + line[84:] for line, total in zip(PLAYERS, totals, strict=True)
    ]


@pytest.mark.parametrize(
    ("totals", "expected"),
    [
        (("7.0", "6.0", "2.0"), scoring(3, 1, 0, 3, 0)),
        (("2.0", "1.5", "1.0"), scoring(1, "0.5", 0, "0.5", 0)),
    ],
)
def test_scoring_that_only_the_points_column_shows(totals, expected):
    reading = read(*with_points(*totals))
    assert event_of(reading).scoring == expected
    assert noted(reading) == ["charts.scoring_from_points"]


def test_a_wrong_total_is_a_note():
    reading = read(*with_points("2.0", "2.0", "1.0"))
    assert (games_of(reading), event_of(reading).scoring) == (GAMES, None)
    assert has("charts.total_differs", *reading.notes, name=ADA, line=1, stated=2, counted=2.5)


@pytest.mark.parametrize(
    ("total", "byes"),
    [
        ("0.5", ["half-point bye", "zero-point bye"]),
        ("1.0", ["half-point bye", "half-point bye"]),
        ("1.5", ["half-point bye", "bye"]),
    ],
)
def test_byes_whose_worth_only_the_points_column_shows(total, byes):
    reading = read(
        player(1, ADA, "2.0", "2 w 1", "2 b 1"),
        player(2, BEN, "0.0", "1 b 0", "1 w 0"),
        player(3, CY, total, "-  ", "0000 -  "),
    )
    assert [game[3] for game in games_of(reading) if game[1] == CY] == byes
    assert has("charts.bye_worth", *reading.notes, name=CY)


def test_a_bye_in_an_open_round_need_not_be_in_the_total():
    reading = read(
        player(1, ADA, "1.0", "2 w 1", "3 b  "),
        player(2, BEN, "0.0", "1 b 0", "0000 - U"),
        player(3, CY, "0.5", "0000 - H", "1 w  "),
    )
    assert games_of(reading)[2:] == [("2", CY, ADA, "*"), ("2", BEN, None, "bye")]
    assert (reading.notes, event_of(reading).scoring) == ([], None)


@pytest.mark.parametrize(("total", "kept"), [("1.0", []), ("1.5", ["half-point bye"])])
def test_a_bye_booked_for_an_unpaired_round_waits_unless_the_total_has_it(total, kept):
    reading = read(player(1, ADA, total, "2 w 1", "H"), player(2, BEN, "0.0", "1 b 0", "-"))
    assert [game[3] for game in games_of(reading)] == ["1-0", *kept]
    assert reading.notes == []


def test_listed_byes_bonuses_and_unusual_points():
    reading = read(
        player(1, ADA, "0.5", "2 w 1"),
        player(2, BEN, "0.5", "1 b 0"),
        player(3, CY, "0.5"),
        "240 H 001    3",
        "299          -0.5  000    1",
        "299 L         0.5    1    2",
    )
    assert games_of(reading)[1] == ("1", CY, None, "half-point bye")
    assert [entrant.bonus for entrant in event_of(reading).entrants] == [-0.5, 0.5, 0]
    assert reading.notes == []


def test_a_team_files_tie_breaks_and_bonuses_are_not_its_players():
    reading = read("310   1 Rooks", "202 EDET/P", "299           1.0  000    1", *PLAYERS)
    assert games_of(reading) == GAMES
    assert (event_of(reading).tiebreaks, event_of(reading).entrants[0].bonus) == (None, 0)


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ([*PLAYERS, PLAYERS[0]], "charts.number_twice"),
        ([player(1, ADA, "0.0"), player(2, BEN, "0.0")], "charts.no_games"),
    ],
)
def test_refusals(lines, code):
    with refused(code):
        read(*lines)


def test_a_file_cut_off_anywhere_is_refused_in_one_sentence():
    for length in range(len(HEADER[0]), len(WHOLE) - 1):
        assert is_trf(WHOLE[:length])
        with pytest.raises(LedgerError) as refusal:
            read_trf("open.trf", WHOLE[:length], ReadOptions())
        assert ".cut_" in refusal.value.code or refusal.value.code == "charts.no_games"


RICH = text_of(
    *HEADER,
    "132".ljust(91) + "26/03/14  26/03/21  26/03/28",
    *("142 3", "162  W 1.0    D 0.5", "XXS PAB=1", "240 H 001    3", "299           0.5  000    1"),
    *("### Full name of 1: Quill, Ada", "### Colours not known in round 1 for players: 1 2"),
    *PLAYERS,
)
EDITS = st.lists(
    st.tuples(
        st.integers(0, len(RICH)),
        st.integers(0, 12),
        st.text("0129 wbU+-=./\n\t²٣½é\0", max_size=6),
    ),
    max_size=4,
)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(EDITS)
def test_damage_gives_a_message_or_sound_games(edits):
    text = RICH
    for start, length, insertion in edits:
        text = text[:start] + insertion + text[start + length :]
    try:
        reading = read_trf("open.trf", text, ReadOptions())
    except LedgerError as refusal:
        assert str(refusal).startswith("open.trf")
        return
    assert all(problem.place.startswith("open.trf:") for problem in reading.problems)
    assert {game[3] for game in games_of(reading) if game[:3] == GAMES[0][:3]} <= {"1-0"}


def test_a_name_whose_extra_bytes_are_as_many_as_a_round_is_wide():
    name = "Иванов, Иван"  # ten letters of two bytes each
    line = player(1, name, "1.0", "2 w 1", "2 b 0").replace(name + " " * 10, name)
    reading = read(line, player(2, BEN, "1.0", "1 b 0", "1 w 1"))
    assert games_of(reading) == [("1", name, BEN, "1-0"), ("2", BEN, name, "1-0")]


def test_indented_lines_are_read():
    lines = [f"  {line}" for line in (*HEADER, *PLAYERS)]
    assert is_trf(text_of(*lines))
    reading = read(*lines)
    assert (games_of(reading), event_of(reading).start) == (GAMES, date(2026, 3, 14))


@pytest.mark.parametrize("width", [80, 100, 110])
def test_wrapped_lines_are_refused_rather_than_read_without_their_last_rounds(width):
    with refused("trf.wrapped", place="open.trf:2"):
        read(*(part for line in PLAYERS for part in (line[:width], line[width:])))
