"""Reading the tags of PGN files."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.core.errors import AmbiguousDates, LedgerError
from ledger.core.questions import Answers, Unanswered
from ledger.formats.pgn.reader import is_pgn, read_pgn
from ledger.formats.records import ReadOptions
from ledger.formats.text import decode
from tests.formats.messages import faults, has, noted
from tests.stories import refused

ADA, BEN, CY = "Quill, Ada", "Marsh, Ben", "Thorn, Cy"
USUAL = {"Event": "Harbour Open", "Date": "2026.03.14", "Round": "1", "White": ADA, "Black": BEN}


def game(moves=None, **tags):
    tags = USUAL | {"Result": "1-0"} | tags
    lines = [f'[{tag} "{value}"]\n' for tag, value in tags.items() if value is not None]
    moves = f"1. e4 e5 {tags['Result']}" if moves is None else moves
    return "".join(lines) + f"\n{moves}\n\n"


def read(*games, **options):
    text = decode("open.pgn", "".join(games).encode(), "utf-8").text
    return read_pgn("open.pgn", text, ReadOptions(**options))


def games_of(reading):
    games = reading.games
    return [
        (white and white.name, black and black.name, outcome.value)
        for white, black, outcome in zip(games.white, games.black, games.outcome, strict=True)
    ]


def event_names(reading):
    return [event and event.name for event in reading.games.event]


SECOND = game(White=CY, Result="1/2-1/2")
BOTH = [(ADA, BEN, "1-0"), (CY, BEN, "1/2-1/2")]


def test_a_game_and_its_tags():
    reading = read(game(WhiteElo=2105, BlackElo="-", WhiteFideId=99, BlackFideId=-1), SECOND)
    games = reading.games
    assert (games_of(reading), reading.problems, reading.notes) == (BOTH, [], [])
    assert (games.line, games.day[0], games.time[0]) == ([1, 14], date(2026, 3, 14), None)
    assert (games.white_rating[0], games.black_rating[0]) == (2105, None)
    assert (games.white[0].fide_id, games.black[0].fide_id) == ("99", None)
    assert games.black[0] is games.black[1]
    assert games.event[0] is games.event[1]
    assert (games.event[0].entrants, reading.online_ratings) == ([], False)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\r\r\n"),
        ("\n\n", "\n"),
        ("]\n", "] "),
        ("]\n", "]"),
        ('"]', '" ] '),
        ("[", "  [ "),
        ("[White", "[white"),
        ("[Round", "; remark\n[Round"),
        ("[Event", "% exported\n{Foreword}\n[Event"),
        ("[Result", '[Date "2026.03.14"]\n[Annotator "unclosed]\n[Result'),
    ],
)
def test_layouts(old, new):
    text = "\ufeff" + (game() + SECOND).replace(old, new)
    assert is_pgn(text)
    assert (games_of(read(text)), read(text).problems) == (BOTH, [])


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_games_with_no_moves(gap):
    text = gap.join(game(moves="", **tags).strip() for tags in ({}, {"White": CY}))
    assert games_of(read(text)) == [(ADA, BEN, "1-0"), (CY, BEN, "1-0")]


@pytest.mark.parametrize(
    "moves",
    [
        "1. e4 { [%clk 1:30:00] } e5 {\n[%clk 1:29:00]} 1-0",
        "1. e4 { compare\n\n" + game(White="Ghost, A") + "} 1-0",
        '1. e4 ; a lone { and [White "Ghost"]\n1-0',
        '1. e4\n%[White "Ghost"] {\n1-0',
        "1. e4 { 50% ; sure } [1. d4] 1-0",
        "1. e4 { outer { inner } 1-0",
    ],
)
def test_brackets_among_the_moves_are_no_tags(moves):
    reading = read(game(moves), SECOND)
    assert (games_of(reading), reading.problems, reading.notes) == (BOTH, [], [])


@pytest.mark.parametrize("later", ["1. d4 {closed} 1-0", "1. d4 1-0"])
def test_an_unclosed_comment_swallows_no_games(later):
    reading = read(game("1. e4 {oops 1-0"), SECOND, game(later))
    assert games_of(reading) == [*BOTH, BOTH[0]]
    assert (noted(reading), reading.notes[0].values["place"]) == (
        ["pgn.unclosed_comment"],
        "open.pgn:1",
    )


@pytest.mark.parametrize(
    ("written", "name"),
    [(r"The \"Big\" [\"A\"] \\", 'The "Big" ["A"] \\'), ('The "Big" {One', 'The "Big" {One')],
)
def test_quotes_in_a_value(written, name):
    assert event_names(read(game(Event=written), SECOND)) == [name, "Harbour Open"]


@pytest.mark.parametrize(
    "text", ["", "white,black\n[Event],b\n", 'pgn\n"[Event ""Live""]\n[Site ""Chess.com""]"\n']
)
def test_other_text_is_not_pgn(text):
    assert not is_pgn(text)


@pytest.mark.parametrize(
    ("tags", "outcome"),
    [
        ({"Result": "*"}, "*"),
        ({"Result": "+--"}, "+/-"),
        ({"Result": "--+", "moves": "0-1"}, "-/+"),
        ({"Result": "0-0"}, "-/-"),
        ({"Result": "½-½"}, "1/2-1/2"),
        ({"moves": " * "}, "1-0"),
        ({"Result": None, "moves": "1. e4 0-1"}, "0-1"),
        ({"Termination": "Time forfeit"}, "1-0"),
        ({"Termination": "Unplayed"}, "+/-"),
    ],
)
def test_results(tags, outcome):
    assert games_of(read(game(**tags))) == [(ADA, BEN, outcome)]


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        ({"Result": "2-0", "moves": "*"}, "cells.bad_result"),
        ({"moves": "1. e4 0-1"}, "pgn.results_differ"),
        ({"Result": None, "moves": "1. e4"}, "pgn.no_result"),
        ({"Black": ADA}, "cells.self_play"),
        ({"Black": None}, "pgn.no_player"),
        ({"Black": "x" * 201}, "cells.long_name"),
        ({"Date": "2026.02.30"}, "cells.no_such_date"),
        ({"Date": "????.??.??"}, "pgn.no_date"),
    ],
)
def test_a_faulty_game_is_located_and_left_out(tags, code):
    reading = read(game(**tags), SECOND)
    (problem,) = reading.problems
    assert (problem.place, games_of(reading)) == ("open.pgn:1", BOTH[1:])
    assert problem.message.code == code


def test_a_malformed_tag_is_located():
    reading = read(game().replace('Ada"', "Ada"), SECOND)
    assert [problem.place for problem in reading.problems] == ["open.pgn:4"]
    assert games_of(reading) == BOTH[1:]


def test_byes_and_unknown_players():
    reading = read(
        game(White="BYE", Result="1/2-1/2", WhiteElo=0, BlackElo=1840),
        game(White="?", WhiteElo=1500),
        game(Black="BYE", Result="*", Round="2.9"),
        game(Black="BYE", Result="*", Round="3.8"),
        game(White=CY, Black="BYE", Result="*", Round="3.9"),
    )
    assert games_of(reading) == [
        (BEN, None, "half-point bye"),
        (None, BEN, "1-0 unrated"),
        (ADA, None, "bye"),
        (ADA, None, "zero-point bye"),
        (CY, None, "zero-point bye"),
    ]
    assert reading.games.white_rating[:2] == [1840, None]
    assert noted(reading) == ["cells.unnamed_opponent", "pgn.several_byes"]


def test_an_id_given_once_serves_every_game_unless_the_name_has_two():
    games = read(game(BlackFideId=5), game(WhiteFideId=7, BlackFideId=6), game()).games
    assert games.white[0] is games.white[1] is games.white[2]
    assert games.white[0].fide_id == "7"
    assert [person.fide_id for person in games.black] == ["5", "6", None]


@pytest.mark.parametrize(
    ("tag", "label"),
    [("01", "1"), ("3.10", "3.10"), ("3.?", "3"), ("QF", "QF"), ("?", None), ("-", None)],
)
def test_rounds(tag, label):
    assert read(game(Round=tag)).games.round == [label]


def test_only_a_complete_event_date_tells_events_apart():
    starts = ["2025.03.01", "2026.03.01", "2026.??.??", None]
    events = read(*(game(EventDate=start) for start in starts)).games.event
    assert [event.start for event in events] == [date(2025, 3, 1), date(2026, 3, 1), None, None]
    assert events[2] is events[3]


def test_a_missing_event_continues_the_one_before_but_an_unknown_one_is_none():
    reading = read(game(), game(Event=None), game(Event="?"), game(Event=None))
    assert event_names(reading) == ["Harbour Open", "Harbour Open", None, None]


def test_a_broadcast_has_fide_ratings_and_no_times_and_its_pages_are_no_events():
    relay = {"Site": "https://lichess.org/x", "StudyName": "Round 2", "UTCTime": "08:00:00"}
    page = {"Event": "Round 2: Quill - Marsh", "Round": None, "WhiteElo": 2105}
    reading = read(game(**relay, **page), game(**relay, **page, BroadcastName="Bay Masters"))
    assert event_names(reading) == ["open", "Bay Masters"]
    assert (reading.games.round, reading.games.time) == (["2", "2"], [None, None])
    assert not reading.online_ratings


@pytest.mark.parametrize(
    ("site", "event", "name", "online"),
    [
        ("https://lichess.org/abcd", "Rated Blitz game", None, True),
        ("https://lichess.org/abcd", "Winter Arena", "Winter Arena", True),
        ("Chess.com", "Live Chess", None, True),
        ("chess.com INT", "Titled Friday", "Titled Friday", False),
    ],
)
def test_online_games(site, event, name, online):
    reading = read(game(Site=site, Event=event, WhiteElo=1500))
    assert (event_names(reading), reading.online_ratings) == ([name], online)


def test_an_online_game_has_its_utc_day_and_time():
    games = read(game(Site="Chess.com", UTCDate="2026.03.15", UTCTime="00:10:05")).games
    assert (games.day, games.time) == ([date(2026, 3, 15)], [605])


def test_online_ratings_are_dropped_from_a_mixed_file():
    reading = read(game(Site="Chess.com", WhiteElo=900), game(WhiteElo=2105))
    assert (reading.games.white_rating, reading.online_ratings) == ([None, 2105], False)


def test_a_variant_is_asked_about_once():
    games = game(Variant="Chess960"), SECOND
    with refused("pgn.variant", Unanswered, count=1, variant="Chess960"):
        read(*games)
    assert games_of(read(*games, answers=Answers(["rate-variant"]))) == BOTH
    remembered = read(*games, answers=Answers(["skip-variant"])).to_remember
    assert games_of(read(*games, remembered=remembered)) == BOTH[1:]
    assert games_of(read(*games, remembered=remembered, answers=Answers(["rate-variant"]))) == BOTH
    with refused("pgn.variant", Unanswered, variant="Atomic"):
        read(game(Variant="Atomic"), remembered=remembered)


@pytest.mark.parametrize(
    ("tags", "day"),
    [
        ({"Date": "1953.??.??"}, date(1953, 1, 1)),
        ({"Date": "1953.08.00"}, date(1953, 8, 1)),
        ({"Date": "2026/3/4"}, date(2026, 3, 4)),
        ({"Date": "14.03.2026"}, date(2026, 3, 14)),
        ({"Date": None, "UTCDate": "2026.03.04"}, date(2026, 3, 4)),
        ({"Date": "????.??.??", "EventDate": "2026.03.01"}, date(2026, 3, 1)),
        ({"Date": "????.??.??"}, None),
    ],
)
def test_dates(tags, day):
    assert read(game(**tags)).games.day == [day]


def test_day_and_month_are_never_guessed():
    with refused("cells.which_order", AmbiguousDates):
        read(game(Date="03/04/2026"))
    assert read(game(Date="03/04/2026"), day_first=False).games.day == [date(2026, 3, 4)]
    assert read(game(Date="03/04/2026"), game(Date="13/04/2026")).games.day[0] == date(2026, 4, 3)


def test_a_file_cut_off_in_its_last_game_is_refused():
    last = game("1. e4 {a note,\nnot 1-0} e5\n2. d4 1/2-1/2", Result="1/2-1/2").rstrip()
    for length in range(1, len(last)):
        with pytest.raises(LedgerError) as refusal:
            read(game(), last[:length])
        assert refusal.value.code in ("pgn.cut_in_tag", "pgn.cut_in_moves")


RICH = game("1. e4 {[%clk 1:00]} ; x\n1-0", WhiteElo=2105, UTCTime="10:00:00") + SECOND + game()
EDITS = st.lists(
    st.tuples(
        st.integers(0, len(RICH)),
        st.integers(0, 30),
        st.text('[]{}";%\\\n\r 01.?-²é\0', max_size=5),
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
        reading = read(text)
    except LedgerError as refusal:
        assert str(refusal).startswith("open.pgn")
        return
    assert all(problem.place.startswith("open.pgn:") for problem in reading.problems)
    assert len(reading.games) <= 3


def test_a_two_digit_year_is_not_guessed_at():
    with refused("cells.or_year_first", usual=date(2014, 3, 26), day=date(2026, 3, 14)):
        read(game(Date="26.03.14"))
    assert read(game(Date="14.03.26"), day_first=True).games.day == [date(2026, 3, 14)]


def test_one_slip_does_not_settle_the_order_of_day_and_month():
    dates = ["03/14/2026", "03/21/2026", "04/03/2026", "28/03/2026"]
    reading = read(*(game(Date=text) for text in dates))
    assert reading.games.day == [date(2026, 3, 14), date(2026, 3, 21), date(2026, 4, 3)]
    assert has("cells.not_month_first", reading.problems[0].message, text="28/03/2026")


@pytest.mark.parametrize(
    ("partial", "day"),
    [
        ("2026.??.??", date(2026, 3, 14)),
        ("2026.03.??", date(2026, 3, 14)),
        ("2026.00.00", date(2026, 3, 14)),
        ("2026.01.??", date(2026, 1, 1)),
        ("1953.??.??", date(1953, 1, 1)),
    ],
)
def test_a_utc_date_completes_a_partial_date_only_if_it_falls_within_it(partial, day):
    assert read(game(Date=partial, UTCDate="2026.03.14")).games.day == [day]


def test_a_board_is_no_round_and_the_word_round_is_no_part_of_one():
    reading = read(game(Round="?.4"), game(Round="Round 3"), game(Round="Round of 16"))
    assert reading.games.round == [None, "3", "Round of 16"]


def test_a_stray_brace_in_a_later_game_does_not_close_a_comment():
    reading = read(game("1. e4 {oops 1-0"), game("1. d4 } 1/2-1/2", White=CY, Result="1/2-1/2"))
    assert games_of(reading) == BOTH


@pytest.mark.parametrize("moves", ["1. e4 ½-½", "1. e4 0-1 {White resigns, after some thought}"])
def test_moves_that_end_with_another_result_are_a_fault(moves):
    reading = read(game(moves), SECOND)
    assert games_of(reading) == BOTH[1:]
    assert faults(reading) == ["pgn.results_differ"]


def test_a_mistyped_rating_is_asked_about(ledger):
    mistyped = game(WhiteElo="18OO", BlackElo="1750")
    with refused("files.unread_ratings", Unanswered) as asked:
        read(mistyped)
    assert asked.value.question.rows == [("1", ADA, "18OO")]
    reading = read(mistyped, answers=Answers(["no-rating"]))
    assert (reading.games.white_rating, reading.games.black_rating) == ([None], [1750])
    assert len(read(mistyped, SECOND, remembered=reading.to_remember).games) == 2
    assert ledger.import_games(("open.pgn", mistyped.encode()), use_ratings=False).entry
