"""The merge by itself: no file and no database."""

from collections import Counter
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from ledger.core.outcome import Outcome
from ledger.intake.sources.merge import Held, merge
from ledger.intake.sources.rows import Row, rows_from, text_of

DAYS = [date(2025, 1, day) for day in (5, 12, 19)]
WON, LOST = Outcome.WHITE_WINS, Outcome.BLACK_WINS


def plan_for(last, file, **options):
    held = [Held(row, game) for game, row in enumerate(last, 1)]
    return merge(held, dict(enumerate(file)), **options)


def rows(days):
    cells = (
        st.sampled_from(days),
        st.integers(1, 2),
        st.integers(3, 4),
        st.sampled_from([WON, LOST]),
    )
    return st.lists(st.builds(lambda *each: Row(*each), *cells), max_size=12)


@given(st.one_of(st.tuples(rows(DAYS), rows(DAYS)), st.tuples(rows([None]), rows([None]))))
def test_carrying_out_the_plan_leaves_just_the_files_rows(versions):
    last, file = versions
    plan = plan_for(last, file)
    games = dict(enumerate(last, 1))
    games |= {held.game: file[index] for index, held in plan.corrected.items()}
    for held in plan.missing:
        del games[held.game]
    assert Counter([*games.values(), *(file[index] for index in plan.added)]) == Counter(file)


@given(rows(DAYS), st.randoms())
def test_sorting_changes_nothing(last, dice):
    assert len(plan_for(last, dice.sample(last, len(last))).unchanged) == len(last)


def test_of_two_rematches_the_one_in_the_edited_place_is_corrected():
    rematch, other = Row(DAYS[0], 1, 2, WON), Row(DAYS[0], 3, 4, WON)
    plan = plan_for([rematch, other, rematch], [rematch._replace(outcome=LOST), other, rematch])
    assert {index: held.game for index, held in plan.corrected.items()} == {0: 1}


def test_a_first_day_scrolls_off_unless_its_pairings_come_back():
    first, second = ([Row(day, 1, 2, WON), Row(day, 3, 4, LOST)] for day in DAYS[:2])
    limits = {"last_day": DAYS[1], "scrolled_before": date(2025, 1, 6)}
    assert len(plan_for(first + second, second, **limits).scrolled) == 2
    moved = [row._replace(day=date(2025, 1, 6)) for row in first]
    assert len(plan_for(first + second, moved + second, **limits).corrected) == 2


def test_rows_come_back_from_their_stored_form():
    stored = [Row(DAYS[0], 1, None, Outcome.HALF_BYE), Row(DAYS[0], -7, 2, WON, False, 5, 0, 9)]
    assert rows_from(DAYS[0], text_of(stored)) == stored
