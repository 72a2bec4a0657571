"""What a player did before the ledger knew them: a past peak, and the K that FIDE lists."""

from datetime import date

import pytest

from ledger import LedgerError
from tests.stories import ratings, sheet

YEAR = date.today().year
DRAW_AND_WIN = sheet("2025-01-05,Ada,Ben,1/2-1/2", "2025-02-05,Ada,Ben,1-0")


def fide_list(rating, k, born, month=None):
    labels = f"{month} Gms K  " if month else "SRtng SGm SK RRtng RGm Rk BRtng BGm BK "
    figures = f"{rating:<6}0   {k:<3}" + ("" if month else "2000  0   40 2000  0   40 ")
    header = f"{'ID Number':15}{'Name':61}Fed Sex {labels}B-day Flag"
    return "list.txt", f"{header}\n{'901':15}{'Ada':61}NOR F   {figures}{born}  \n".encode()


def k_in_a_game(ledger, year):
    ledger.add_player("Ben", rating=2000)
    ledger.import_games(sheet(f"{year}-01-01,Ada,Ben,1-0"))
    assert ledger.verify() == []
    return ledger.history("Ada")[0]["k"]


@pytest.mark.parametrize(
    ("rating", "k", "age", "games"),
    [
        (2350, 10, 60, 30),
        (1700, 40, 35, 5),
        (2280, 20, 16, 30),
        (1900, 40, 16, 30),
        (1900, 20, 35, 30),
    ],
)
def test_k_comes_out_as_listed(ledger, rating, k, age, games):
    ledger.init(rules="fide")
    ledger.import_players(fide_list(rating, k, YEAR - age), federations=["NOR"])
    shown = ledger.player("Ada")[0]
    assert (shown["k"], shown["games"], k_in_a_game(ledger, YEAR)) == (k, games, k)


def test_an_old_list_tells_who_was_a_junior_then(ledger):
    ledger.init(rules="fide")
    ledger.import_players(fide_list(2280, 20, 2004, "JAN21"), federations=["NOR"])
    assert k_in_a_game(ledger, 2021) == 20


def test_each_speed_has_its_own_k(ledger):
    ledger.init(rules="fide")
    ledger.import_players(fide_list(2350, 10, 1960), federations=["NOR"], speed="rapid")
    assert ledger.player("Ada")[0]["k"] == 40


def test_a_later_list_ends_a_newcomers_k(ledger):
    ledger.init(rules="fide")
    for k in (40, 20):
        ledger.import_players(fide_list(1700, k, 1990), federations=["NOR"])
    assert ledger.player("Ada")[0]["k"] == 20


def test_the_organisers_figures_stand_where_they_fit_the_list(ledger):
    ledger.init(rules="fide")
    ledger.add_player("Ada", games=85, peak=2510)
    ledger.import_players(fide_list(2350, 10, 1960))
    shown = ledger.player("Ada")[0]
    assert (shown["games"], shown["peak"]) == (85, 2510)


def test_a_past_peak_lowers_k_and_can_be_cleared(ledger, run):
    run("player", "add", "Ada", "--rating", 2300, "--games", 30, "--peak", 2410)
    ledger.add_player("Ben", rating=2300, games=30)
    ledger.import_games(DRAW_AND_WIN)
    assert ratings(ledger) == {"Ada": 2305, "Ben": 2290}
    run("player", "edit", "Ada", "--peak", 0, "--yes")
    assert ratings(ledger) == {"Ada": 2310, "Ben": 2290}
    ledger.undo(yes=True)
    assert (ratings(ledger)["Ada"], ledger.verify()) == (2305, [])
    with pytest.raises(LedgerError):
        ledger.edit_player("Ada", peak=-1)


def test_a_peak_shows_in_the_middle_of_a_players_first_period(ledger):
    ledger.add_player("Ada", rating=2300, games=30, peak=2410)
    ledger.import_games(DRAW_AND_WIN)
    ada = ledger.standings(as_of="2025-01-10")[0]
    assert (ada["peak"], ada["k"]) == (2410, 10)


def test_a_merge_keeps_the_higher_peak(ledger):
    ledger.add_player("Ada", rating=2300)
    ledger.add_player("Quill", rating=2200, peak=2410)
    ledger.merge("Quill", "Ada", yes=True)
    shown = ledger.player("Ada")[0]
    assert (shown["rating"], shown["peak"]) == (2300, 2410)


def test_an_event_at_a_months_end_waits_for_the_next_list_only_if_it_is_ended_later(ledger):
    """FIDE closes a list three days early (7.1.3), which the ledger leaves to the organiser."""
    ledger.init(rules="fide")
    for name in ("Ada", "Ben"):
        ledger.add_player(name, rating=2000)
    ledger.import_games(sheet("2025-10-31,Ada,Ben,1-0"), event="Late Cup")
    assert ratings(ledger, as_of="2025-10-31")["Ada"] == 2010
    ledger.edit_event("Late Cup", end="2025-11-01", yes=True)
    assert ratings(ledger, as_of="2025-10-31")["Ada"] == 2000
    assert ratings(ledger, as_of="2025-11-30")["Ada"] == 2010
