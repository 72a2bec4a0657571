"""Tables of results as text: their shapes, their odd rows and their faults."""

from datetime import date

import pytest

from ledger.core.errors import UnknownColumns
from ledger.formats.files import read_results
from ledger.formats.records import ReadOptions
from tests.formats.messages import faults, has, noted
from tests.stories import refused


def read(*lines, end="\n", **options):
    return read_results("club.csv", ("\n".join(lines) + end).encode(), ReadOptions(**options))


def told(reading):
    games = reading.games
    rows = zip(games.white, games.black, games.outcome, strict=True)
    return [
        (white and white.name, black and black.name, str(result)) for white, black, result in rows
    ]


def results(*lines, **options):
    reading = read(*lines, **options)
    assert reading.problems == []
    return [str(outcome) for outcome in reading.games.outcome]


def sides(reading):
    """Each game as "Ada + Ben; Cy + Di"."""
    games, found = reading.games, []
    for white, black, own in zip(games.white, games.black, games.particulars, strict=True):
        people = (own and own.sides) or [[each] if each else [] for each in (white, black)]
        assert [side[0] if side else None for side in people[:2]] == [white, black]
        found.append("; ".join(" + ".join(each.name for each in side) for side in people))
    return found


def scores(reading):
    return [own and own.score and str(own.score) for own in reading.games.particulars]


def places(reading):
    return [problem.place for problem in reading.problems]


@pytest.mark.parametrize(
    ("header", "row", "coloured"),
    [
        ("White,Black,Result", "Ada,Ben,1-0", True),
        ("RESULT,black player,white player", "1-0,Ben,Ada", True),
        ("Blancas,Negras,Resultado", "Ada,Ben,1-0", True),
        ("Weiß,Schwarz,Ergebnis", "Ada,Ben,1:0", True),
        ("Blancs,Noirs,Résultat", "Ada,Ben,1-0", True),
        ("id,white_id,black_id,winner", "7,Ada,Ben,white", True),
        ("White ID,White,Black ID,Black,Result", "7,Ada,8,Ben,1-0", True),
        ("White,Black,Winner", "Ada,Ben,white", True),
        ("home_team,away_team,home_score,away_score", "Ada,Ben,10,9", True),
        ("awayPlayer,homePlayer,awayGoals,homeGoals", "Ben,Ada,0,2", True),
        ("Home team,Home player,Result,Away player,Away team", "X,Ada,1-0,Ben,Y", False),
        ("Heim,Gast,Tore Heim,Tore Gast", "Ada,Ben,2,1", True),
        ("Nero,Bianco,Risultato", "Ben,Ada,1-0", True),
        ("Squadra casa,Squadra ospite,Gol casa,Gol ospite", "Ada,Ben,2,1", True),
        ("Brancas,Pretas,Resultado", "Ada,Ben,brancas", True),
        ("Time da casa,Time de fora,Placar", "Ada,Ben,3-1", True),
        ("Mandante,Visitante,Gols mandante,Gols visitante", "Ada,Ben,2,1", True),
        ("Wit,Zwart,Uitslag", "Ada,Ben,1-0", True),
        ("Thuisploeg,Uitploeg,Uitslag", "Ada,Ben,3-1", True),
        ("Verliezer,Winnaar", "Ben,Ada", False),
        ("Giocatore 1,Giocatore 2,Vincitore", "Ada,Ben,Ada", False),
        ("KiteA,KiteB,ScoreA,ScoreB", "Ada,Ben,4,2", False),
        ("fencer_2,fencer_1,lane_1,lane_2,score_1,score_2", "Ben,Ada,7,8,5,3", False),
        ("Red,Green,Green score,Red score", "Ada,Ben,4,10", False),
        ("team1,team2,score1,score2,result1", "Ada,Ben,21,7,1", False),
        ("Loser,Winner", "Ben,Ada", False),
        ("winner_name,loser_name,score", "Ada,Ben,6-4 3-6 7-5", False),
        ("Ganador,Perdedor", "Ada,Ben", False),
        ("Player 1,Player 2,Winner", "Ada,Ben,ADA", False),
        ("Player 1,Player 2,Winner", "Ada,Ben,Player 1", False),
        ("Player 1,Player 2,Result", "Ada,Ben,Ada", False),
        ("team1,score1,score2,team2", "Ada,3,1,Ben", False),
        ("p1,p2,p1_score,p2_score", "Ada,Ben,11,9", False),
        ("Player A,Player B,Score A,Score B", "Ada,Ben,2.0,1", False),
        ("Player,Score,Player,Score", "Ada,2,Ben,1", False),
        ("Player,Opponent,Result", "Ada,Ben,won", False),
    ],
)
def test_shapes(header, row, coloured):
    reading = read(header, row)
    assert told(reading) == [("Ada", "Ben", "1-0")]
    assert reading.games.coloured == [coloured]
    assert reading.games.day == [None]


def test_optional_columns():
    games = read(
        "Event,Rd,Date,Time,White,WhiteElo,WhiteFideId,Black,black rating,Black FIDE ID,Result",
        "Cup,3.10,2026-03-05,19:30,Ada,1850,2200123,Ben,0,,1-0",
        "Cup,QF,2026-03-06 09:00,,BYE,,,Ben,1702.5,,0-1",
    ).games
    assert games.event[0] is games.event[1] and games.event[0].name == "Cup"
    assert games.round == ["3.10", "QF"]
    assert games.day == [date(2026, 3, 5), date(2026, 3, 6)]
    assert games.time == [70_200, 32_400]
    assert (games.white_rating, games.black_rating) == ([1850, 1703], [None, None])
    assert [person.fide_id for person in games.white] == ["2200123", None]


def test_a_loose_heading_counts_only_above_dates():
    assert read("Day,white,black,result", "2026-03-05,Ada,Ben,1-0").games.day == [date(2026, 3, 5)]
    assert read("Day,white,black,result", "Thursday,Ada,Ben,1-0").games.day == [None]


def test_every_bad_row_is_reported_at_once_and_left_out():
    reading = read(
        "Spring ladder",
        "",
        "date,white,black,result,notes",
        '2026-03-05,Ada,Ben,1-0,"two\nlines"',
        "2026-03-05,Ada,Ben,1-1,",
        "2026-02-30,Ada,Ben,1-0,",
        "2026-03-05,Ada,ada,1-0,",
        "2026-03-05,Ada,,1-0,",
        ",Ada,Ben,1-0,",
        f"2026-03-05,{'x' * 201},Ben,1-0,",
        "2026-03-05;Ada;Ben;1-0",
        "2026-03-12,Ben,Ada,0-1,",
    )
    assert places(reading) == [f"club.csv:{line}" for line in range(6, 13)]
    assert faults(reading) == [
        *("tables.if_match_scores", "cells.no_such_date", "cells.self_play", "cells.missing_name"),
        *("tables.no_date", "cells.long_name", "tables.one_cell"),
    ]
    assert reading.games.line == [4, 13]


@pytest.mark.parametrize("name", ["Ben", '"Marsh, Ben"'])
def test_lines_are_right_far_into_a_file(name):
    rows = [f"Ada,{name},1-0"] * 5000
    rows[2999], rows[3999] = "", "Ada,Cy,2-0"
    reading = read("white,black,result", *rows)
    assert places(reading) == ["club.csv:4001"]
    assert (len(reading.games), reading.games.line[-1]) == (4998, 5001)


def test_rows_that_are_no_games():
    reading = read(
        "date,white,black,result",
        "2026-03-05,Ada,Ben,1-0",
        ",,,",
        "date,white,black,result",
        "2026-03-12,Ada,,",
        "2026-03-12,Ada,Guest,1-0",
        "2026-03-19,Ada,Ben",
        "postponed,Ben,Cy,tbc",
        ",Cy,Ben,+/-",
        "Total,,,5",
    )
    assert reading.problems == []
    assert told(reading) == [
        ("Ada", "Ben", "1-0"),
        ("Ada", None, "1-0 unrated"),
        ("Ada", "Ben", "*"),
        ("Ben", "Cy", "*"),
        ("Cy", "Ben", "+/-"),
    ]
    assert noted(reading) == ["cells.no_opponent", "cells.unnamed_opponent"]
    assert [note.values["place"] for note in reading.notes] == ["club.csv:5", "club.csv:6"]


def test_a_lone_cell_is_noted_only_if_it_could_be_a_game():
    header, game = "date,white,black,result", "2026-03-05,Ada,Ben,1-0"
    assert read(header, game, "# typed by Cy", "-----", "2026-03-05,?,N.N.,1-0").notes == []
    assert noted(read(header, game, "2026-03-12 Ada Cy 0-1")) == ["cells.no_player"]


def test_a_remark_on_many_rows_is_one_note():
    (note,) = read("white,black,result", *["Ada,Guest,1-0"] * 50).notes
    assert (note.values["place"], len(note.values["others"])) == ("club.csv:2", 49)


def test_an_unquoted_comma_does_not_shift_a_name():
    assert places(read("result,white,black", "1-0,Marsh, Ben,Ada")) == ["club.csv:2"]


def test_a_stray_quotation_mark_loses_no_games():
    with refused("files.open_quote", place="club.csv:2"):
        read("white,black,result,notes", 'Ada,Ben,1-0,"tense', "Ben,Cy,0-1,", "Cy,Ada,1-0,")


def column(header, *cells):
    return (header, *(f"Ada,Ben,{cell}" for cell in cells))


def test_a_column_of_match_scores():
    lines = column("home,away,result", "1-0", "1-1", "0-0", "2-3")
    assert results(*lines) == ["1-0", "1/2-1/2", "1/2-1/2", "0-1"]
    assert results(*column("player 1,player 2,score", "3:1", "9-11")) == ["1-0", "0-1"]
    assert results(*column("home,away,result", "2½-1½", "2-2")) == ["1-0", "1/2-1/2"]


@pytest.mark.parametrize(
    "lines",
    [
        column("white,black,result", "2-0"),
        column("white,black,result", "1-1", "1-0", "0-1"),
        column("player 1,player 2,result", "2-0", "1-0", "0-1"),
        column("home,away,result", "2-0", "½-½"),
    ],
)
def test_a_slip_among_chess_results_is_no_match_score(lines):
    reading = read(*lines)
    assert places(reading) == ["club.csv:2"]
    assert has("columns.option", reading.problems[0].message, columns="score=3")


def test_the_organiser_can_declare_match_scores():
    lines = column("white,black,result", "1-1", "1-0")
    assert results(*lines, columns="score=3") == ["1/2-1/2", "1-0"]


def test_nil_nil_at_chess_is_a_double_forfeit():
    assert results(*column("white,black,result", "0-0")) == ["-/-"]
    assert results(*column("white,black,white score,black score", "0,0", "½,½")) == [
        "-/-",
        "1/2-1/2",
    ]


def test_single_numbers():
    header = "player 1,player 2,result"
    assert results(*column(header, "1", "0", "0.5")) == ["1-0", "0-1", "1/2-1/2"]
    assert results(*column(header, "1", "2", "X")) == ["1-0", "0-1", "1/2-1/2"]
    assert len(read(*column(header, "1", "2", "0")).problems) == 3
    assert places(read(*column(header, "1-0", "0-1", "1"))) == ["club.csv:4"]


def test_a_loss_is_nobodys_under_white_and_black():
    assert places(read(*column("white,black,result", "loss"))) == ["club.csv:2"]


def test_two_scores_with_gaps():
    reading = read(*column("home,away,home_score,away_score", "NA,NA", "2,", "+,-", ","))
    assert [str(each) for each in reading.games.outcome] == ["*", "+/-", "*"]
    assert places(reading) == ["club.csv:3"]


def test_a_winner_beside_scores():
    reading = read(*column("home,away,score1,score2,winner", "1,1,Ben", "1,1,", "2,0,Ben"))
    assert [str(each) for each in reading.games.outcome] == ["0-1", "1/2-1/2"]
    assert places(reading) == ["club.csv:4"]


def test_winner_and_loser_can_draw_or_default():
    assert results(*column("winner,loser,draw", "TRUE", "false")) == ["1/2-1/2", "1-0"]
    lines = column("winner,loser,result", "½-½", "0-1", "W/O")
    assert results(*lines) == ["1/2-1/2", "1-0", "+/-"]


def test_the_ledgers_own_export():
    reading = read(
        "\ufeffgame_id,date,time,event,round,white,black,result,status,coloured",
        "1,2026-03-05,19:30:00,'@Cup,1,'=1+1,Ben,1-0,played,true",
        "2,2026-03-05,,,,Ben,Cy,1/2-1/2,unrated,false",
        "3,2026-03-05,,,,Ben,Cy,'+/-,forfeit,true",
        "4,2026-03-05,,,,Ben,,half-point bye,bye,true",
        "5,2026-03-05,,,,?,Ben,0-1,unrated,true",
        "6,2026-03-05,,,,Ben,Cy,1-0,void,true",
        "7,2026-03-05,,,,Ben,Cy,0-0,played,true",
        "8,,,,,Ben,Cy,*,pending,true",
    )
    assert reading.problems == []
    assert told(reading) == [
        ("=1+1", "Ben", "1-0"),
        ("Ben", "Cy", "1/2-1/2 unrated"),
        ("Ben", "Cy", "+/-"),
        ("Ben", None, "half-point bye"),
        (None, "Ben", "0-1 unrated"),
        ("Ben", "Cy", "0-0"),
        ("Ben", "Cy", "*"),
    ]
    assert reading.games.coloured[:2] == [True, False]
    assert reading.games.event[0].name == "@Cup"
    assert reading.void_days == [date(2026, 3, 5)]


def test_chess_results_pairings():
    header = "Bo.;No.;;White;Rtg;Pts.;Result;Pts.;;Black;Rtg;No."
    reading = read(
        "From the Tournament-Database of Chess-Results https://chess-results.com",
        "Harbour Open",
        "Round 1 on 2026/08/03 at 14:30",
        header,
        "1;1;FM;Quill, Ada *);2301;0;½ - ½;0;;Marsh, Ben;1900;3",
        "2;2;;Thorn, Cy;2000;0;1;;;bye;;",
        "Round 2 on 2026/08/04 at 10:00",
        header,
        "1;2;;Thorn, Cy;2000;1;- - +;½;FM;Quill, Ada;2301;1",
        "2;3;;Marsh, Ben;1900;½;0;;;not paired;;",
        "",
        "Chess-Tournament-Results-Server: Chess-Results",
    )
    assert told(reading) == [
        ("Quill, Ada", "Marsh, Ben", "1/2-1/2"),
        ("Thorn, Cy", None, "bye"),
        ("Thorn, Cy", "Quill, Ada", "-/+"),
        ("Marsh, Ben", None, "zero-point bye"),
    ]
    games = reading.games
    assert (games.round, [day.day for day in games.day]) == (["1", "1", "2", "2"], [3, 3, 4, 4])
    assert (games.black_rating[0], games.event[0].name) == (1900, "Harbour Open")
    assert reading.notes == []


@pytest.mark.parametrize(
    "lines",
    [
        ("Ada\t1 - 0\tBen", "Ben\t0 - 1\tCy"),
        ("Club night", "1,Ada,Ben,1-0,2026-03-05", "1,Ben,Cy,0-1,2026-03-05"),
        ("Ada,3,1,Ben", "Ben,0,3,Cy"),
        ("Ada,Ben,Ada", "Ben,Cy,Cy"),
    ],
)
def test_no_header(lines):
    assert told(read(*lines)) == [("Ada", "Ben", "1-0"), ("Ben", "Cy", "0-1")]


@pytest.mark.parametrize(
    "lines",
    [
        ("Ada,Ben", "Ben,Cy"),
        ("1,1,Ada,Ben", "1,2,Cy,Di"),
        ("Cup,Ada,Ben,1-0", "Cup,Ben,Cy,0-1"),
        ("Musta,Valkea,Tulos", "Ada,Ben,1-0"),
        ("Musta,Valkea,Tulos", *["Ada,Ben,1-0"] * 9),
        ("white,black,result,date,date", "Ada,Ben,1-0,2026-03-05,2026-03-12"),
        ("player,opponent,colour,result", "Ada,Ben,black,1-0"),
    ],
)
def test_columns_are_never_guessed(lines):
    with refused("columns.advised", UnknownColumns) as refusal:
        read(*lines)
    assert refusal.value.cause is refusal.value.message.values["cause"]
    assert refusal.value.first_rows[0] == lines[0].split(",")


@pytest.mark.parametrize(
    "answer",
    [
        "white=valkea,black=Musta,result=Tulos",
        "white=2,black=1,result=3",
        "white=B, black=A, result=C",
    ],
)
def test_named_columns_are_remembered_for_their_header(answer):
    first = read("Torneo", "Musta,Valkea,Tulos,Date", "Ben,Ada,1-0,2026-03-05", columns=answer)
    assert (told(first), first.games.day) == ([("Ada", "Ben", "1-0")], [date(2026, 3, 5)])
    later = read("Musta;Valkea;Tulos;Date", "Cy;Di;0-1;2026-04-02", remembered=first.to_remember)
    assert told(later) == [("Di", "Cy", "0-1")]
    assert later.notes == []
    with pytest.raises(UnknownColumns):
        read("Valkea,Musta,Tulos,Date", "Cy,Di,0-1,2026-04-02", remembered=first.to_remember)


def test_numbered_columns_keep_the_first_game_of_a_table_with_no_header():
    reading = read("Ada,Ben", "Ben,Cy", columns="loser=1,winner=2")
    assert told(reading) == [("Ben", "Ada", "1-0"), ("Cy", "Ben", "1-0")]
    assert "ada" not in str(reading.to_remember).casefold()
    grown = read("Cy,Ada", "Ada,Ben", "Ben,Cy", "Di,Cy", remembered=reading.to_remember)
    assert [game[0] for game in told(grown)] == ["Ada", "Ben", "Cy", "Cy"]
    assert len(read("C,A", "A,B", columns="winner=1,loser=2").games) == 2
    reading = read("Ada,Ben,", "Cy,Di,1-0", columns="white=1,black=2,result=3")
    assert told(reading) == [("Ada", "Ben", "*"), ("Cy", "Di", "1-0")]


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ("white", "columns.bad_option"),
        ("white=1,white=2", "columns.role_twice"),
        ("colour=1", "columns.unknown_role"),
        ("white=1,black=1,result=3", "columns.column_twice"),
        *((answer, "columns.not_found") for answer in ("white=Nobody", "white=9", "date=1")),
    ],
)
def test_unusable_answers(answer, code):
    with refused(code):
        read("Musta,Valkea,Tulos", "Ben,Ada,1-0", columns=answer)


@pytest.mark.parametrize("ending", ["Ada,Be", "Ada,Ben,1-0,19/03/20", "Ad"])
def test_a_row_that_is_cut_off(ending):
    reading = read("white,black,result,date", "Ada,Ben,1-0,17/03/2026", ending, end="")
    assert (len(reading.games), places(reading)) == (1, ["club.csv:3"])


@pytest.mark.parametrize(("header", "blank"), [("Date,", ","), ("", "")])
def test_a_date_on_a_row_of_its_own_heads_the_games_below(header, blank):
    games = [f"{blank}{game}" for game in ("Ada,Ben,1-0", "Cy,Dee,0-1", "Ben,Cy,1-0")]
    nights = "2026-03-14,,", *games[:2], "21 March 2026,,", games[2], "2026-03-28,,"
    reading = read(f"{header}White,Black,Result", *nights)
    assert (reading.problems, reading.notes) == ([], [])
    assert reading.games.day == [date(2026, 3, 14), date(2026, 3, 14), date(2026, 3, 21)]


def two_nights(heading):
    return read("White,Black,Result,Notes", "2026-03-14", "Ada,Ben,1-0,", heading, "Ben,Cy,1-0,")


@pytest.mark.parametrize(
    "heading", ["2026-03-32", "21 Mrach 2026", "21 March", "21/3", "Week 2: 21 March 2026"]
)
def test_games_under_an_unreadable_date_do_not_get_the_date_above(heading):
    reading = two_nights(heading)
    assert (reading.games.day, places(reading)) == ([date(2026, 3, 14)], ["club.csv:5"])
    assert reading.problems[0].message.values["text"] == heading


@pytest.mark.parametrize(
    ("heading", "day"),
    [
        ("2026-03-21,Club night", 21),
        ("2026-03-21,,,Club night", 21),
        ("46102", 21),
        ("Division 2", 14),
        ("Club Championship 2026", 14),
        ("# typed on 2026-03-30", 14),
    ],
)
def test_only_a_date_ends_the_games_of_the_date_above(heading, day):
    reading = two_nights(heading)
    assert (reading.games.day, reading.problems) == ([date(2026, 3, 14), date(2026, 3, day)], [])


def test_a_date_row_does_not_fill_a_gap_among_dated_games():
    reading = read(
        "Date,White,Black,Result", "2026-03-14,,,", "2026-03-21,Ada,Ben,1-0", ",Cy,Dee,0-1"
    )
    assert places(reading) == ["club.csv:4"]


def nights(*dates):
    pairs = ("Ada,Ben", "Cy,Dee", "Ben,Cy", "Dee,Ada", "Ada,Cy", "Ben,Dee", "Cy,Ada")
    rows = (f"{day},{pair},1-0" for day, pair in zip(dates, pairs, strict=False))
    return "Date,White,Black,Result", *rows


def test_a_date_on_each_nights_first_row_is_carried_down():
    reading = read(*nights("14/03/2026", "", "", "21/03/2026", ""), ",Eli,Flo,ppd")
    assert reading.games.day == [date(2026, 3, 14)] * 3 + [date(2026, 3, 21)] * 2 + [None]
    assert reading.notes == []


@pytest.mark.parametrize(
    "dates",
    [
        ("2026-03-14", "", "2026-03-21"),
        ("2026-03-14", "2026-03-14", "", "", ""),
        ("", "2026-03-14", "", "", "2026-03-21"),
        ("2026-03-21", "", "2026-03-14", "", "2026-03-28", ""),
        ("2026-03-01", "2026-03-02", "2026-03-03", "2026-03-04", "", "", ""),
    ],
)
def test_a_date_is_not_carried_into_what_may_be_a_slip(dates):
    gaps = [f"club.csv:{line}" for line, day in enumerate(dates, 2) if not day]
    assert places(read(*nights(*dates))) == gaps
