"""Names that are people, names that are not, and what a pairing of two amounts to."""

import pytest

from ledger.core.outcome import Outcome
from ledger.formats.records import Person
from ledger.formats.values.people import NoPerson, PassedOver, People, no_person, settle
from tests.stories import refused


def settled(white, black, result):
    people = People()
    return settle(people.side(white), people.side(black), Outcome(result))


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (NoPerson.BYE, ["BYE", "bye", "(Bye)", "spielfrei", "- bye -"]),
        (NoPerson.NOBODY, ["?", "N.N.", "NN", "Guest", "Guest 2", "Invité"]),
        (NoPerson.BLANK, ["", "  ", "-"]),
        (None, ["B. Ye", "Ye, B", "Byers", "Frei", "Ann Guest", "Nan"]),
    ],
)
def test_what_names_stand_for(kind, names):
    assert [no_person(name) for name in names] == [kind] * len(names)


def test_one_person_for_each_name_and_id():
    people = People()
    assert people.side(" Ada\u00a0 Quill") is people.side("Ada Quill")
    assert people.side("Ada Quill", "17") is not people.side("Ada Quill", "18")


def test_the_longest_name():
    assert People().side("a" * 200).name == "a" * 200
    with refused("cells.long_name", most=200):
        People().side("a" * 201)


@pytest.mark.parametrize(
    ("white", "black", "result", "bye"),
    [
        ("Ada", "BYE", "*", "bye"),
        ("Ada", "BYE", "1-0", "bye"),
        ("BYE", "Ada", "0-1", "bye"),
        ("BYE", "Ada", "-/+", "bye"),
        ("BYE", "Ada", "1/2-1/2", "half-point bye"),
        ("Ada", "BYE", "0-1", "zero-point bye"),
        ("Ada", "not paired", "*", "zero-point bye"),
        ("", "Ada", "full-point bye", "full-point bye"),
    ],
)
def test_a_bye_has_its_player_first(white, black, result, bye):
    pairing = settled(white, black, result)
    assert (pairing.white.name, pairing.black, pairing.outcome.value) == ("Ada", None, bye)


def test_a_game_against_nobody_is_unrated():
    pairing = settled("Guest", "Ada", "0-1")
    assert (pairing.white, pairing.black.name) == (None, "Ada")
    assert pairing.outcome is Outcome.UNRATED_BLACK_WINS
    assert pairing.note.code == "cells.unnamed_opponent"


@pytest.mark.parametrize("row", [("Ada", "", "*"), ("Ada", "?", "*"), ("?", "N.N.", "1-0")])
def test_rows_that_are_passed_over(row):
    assert isinstance(settled(*row), PassedOver)


@pytest.mark.parametrize(
    ("row", "code"),
    [
        (("Ada", "ADA", "1-0"), "cells.self_play"),
        (("Ada", "", "1-0"), "cells.missing_name"),
        (("Ada", "Ben", "bye"), "cells.bye_for_two"),
    ],
)
def test_rows_that_cannot_be_right(row, code):
    with refused(code):
        settled(*row)


def test_namesakes_with_their_own_ids_may_meet():
    assert settle(Person("Li Wei", "1"), Person("Li Wei", "2"), Outcome.DRAWN).note is None
