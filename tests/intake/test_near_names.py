"""Which names are close enough to be remarked on."""

import pytest

from ledger.core.likeness import are_alike, near_pairs
from tests.stories import said, sheet


def is_close(one, other):
    """Whichever of the two is the new one."""
    people = [(1, one), (2, other)]
    found = [near_pairs([new], people) for new in people]
    assert found[0] == found[1]
    return bool(found[0])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("J. Smith", "John Smith"),
        ("Ada L", "Ada Lind"),
        ("Mike Orme", "Orme, Michael"),
        ("Mike", "Michael"),
        ("Mª José Soler", "María José Soler"),
        ("Paco Soler", "Francisco Soler"),
        ("Birchby Utd", "Birchby United"),
        ("Ada", "Ada Lind"),
        ("Lind", "Ada B. Lind"),
        ("John A. Smith", "John Smith"),
        ("John Smtih", "John Smith"),
        ("Mei Tam", "Mei Tan"),
        ("Philip Stevens", "Philip Stephens"),
        ("Katja Orlowa", "Katya Orlova"),
        ("Robert McDonald", "Rob MacDonald"),
        ("Jörg Mueller", "Joerg Müller"),
        ("Ada van Dam", "Ada Vandam"),
    ],
)
def test_close_names(one, other):
    assert is_close(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Niger", "Nigeria"),
        ("Iran", "Iraq"),
        ("Gambia", "Zambia"),
        ("Sudan", "South Sudan"),
        ("Paul Lind", "Paula Lind"),
        ("Ada Lind", "Tom Lind"),
        ("Tim Lind", "Tom Lind"),
        ("John Smith", "John Smithson"),
        ("Mike Orme", "Michael Roos"),
        ("Player 1", "Player 11"),
        ("Birchby", "Birchby 2"),
        ("Birchby A", "Birchby B"),
        ("Birchby II", "Birchby III"),
    ],
)
def test_different_names(one, other):
    assert not is_close(one, other)


def test_a_first_name_that_many_have_points_to_nobody():
    people = list(enumerate(["Ada", "Ada Lind", "Ada Quill", "Ada Marsh", "Ada Thorn"]))
    assert near_pairs(people[:1], people[:4]) == [(1, 0), (2, 0), (3, 0)]
    assert near_pairs(people[:1], people) == []


def test_among_many_names_of_one_word_none_is_half_a_name():
    people = list(enumerate(["Harbour", "Harbour Lights", *(f"team{n}" for n in range(60))]))
    assert near_pairs(people[:1], people[:10]) == [(1, 0)]
    assert near_pairs(people[:1], people) == []


def test_known_players_are_not_paired_with_each_other():
    people = list(enumerate(["Jon Smith", "John Smith", "Ada Smith"]))
    assert near_pairs(people[2:], people) == []


def test_an_id_may_belong_to_a_short_form_but_not_to_a_relative():
    assert are_alike("Mike Orme", "Orme, Michael")
    assert not are_alike("Vik Orme", "Orme, Michael")


def test_with_nobody_to_ask_a_short_form_is_a_suggestion(ledger):
    rows = "2026-03-02,Michael Orme,Vik Roos,1-0", "2026-03-09,Mike Orme,Vik Roos,1-0"
    assert 'merge "Mike Orme" "Michael Orme"' in said(ledger.import_games(sheet(*rows)))
    assert len(ledger.players()) == 3
