"""A quick slice of the simulation."""

import pytest

from tests.intake.organisers import HABITS, Kind, Year


@pytest.mark.parametrize("habit", [each for each in HABITS if each != "rolling"])
@pytest.mark.parametrize(("size", "rounds"), [(2, False), (8, True)])
def test_a_named_source_ends_right(tmp_path, habit, size, rounds):
    assert Year(Kind(habit, rounds, size, messy=True, named=True, nights=12), 0, tmp_path).run()


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("messy", [True, False])
def test_so_does_an_unnamed_one_and_only_a_mess_is_asked_about(tmp_path, habit, messy):
    year = Year(Kind(habit, False, 10, messy, named=False, nights=12), 0, tmp_path)
    assert year.run()
    assert messy or not year.questions
