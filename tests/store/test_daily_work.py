"""Daily work must not grow with the years behind it. SQLite's steps are counted, not timed."""

import random
from datetime import date, timedelta

import pytest
from sqlalchemy import Pool, event

from ledger import Ledger
from tests.stories import sheet

NAMES = [f"{given} Lind" for given in ("Ada", "Benedict", "Cyrus", "Dolores", "Emil", "Francesca")]
RECENT = "2025-11-20,Gil Roe,Hal Ueda,1-0", "2025-12-01,Gil Roe,Ida Marsh,1-0"
JOBS = {
    "night": lambda club: club.import_games(sheet("2025-12-08,Gil Roe,Hal Ueda,0-1"), dry_run=True),
    "correction": lambda club: club.edit_game(1, result="0-1", dry_run=True),
    "standings": lambda club: club.standings(limit=2),
    "past standings": lambda club: club.standings(limit=2, as_of="2025-12-01"),
    "history": lambda club: club.history("Gil Roe"),
    "profile": lambda club: club.player("Gil Roe"),
}


@pytest.fixture(scope="module")
def clubs(tmp_path_factory):
    def with_past(count):
        rng, club = random.Random(1), Ledger(tmp_path_factory.mktemp("club") / "ledger.db")
        days = (date(2020, 1, 1) + timedelta(n % 300) for n in range(count))
        past = [f"{day},{','.join(rng.sample(NAMES, 2))},1-0" for day in days]
        club.import_games(sheet(*RECENT, *past))
        return club

    return with_past(300), with_past(6000)


def steps_of(job, club):
    steps = []

    def count_steps(connection, _):
        connection.set_progress_handler(lambda: steps.append(1), 1)

    event.listen(Pool, "connect", count_steps)
    try:
        job(club)
    finally:
        event.remove(Pool, "connect", count_steps)
    return len(steps)


@pytest.mark.parametrize("job", JOBS)
def test_twenty_times_the_past_costs_no_more(clubs, job):
    short, long = (steps_of(JOBS[job], club) for club in clubs)
    assert 0 < long < 1.2 * short
