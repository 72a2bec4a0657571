"""What members' pages say, from a folder and from a server alike."""

import re
from datetime import date
from html import unescape

import pytest

from ledger.tournament.codes import MODIFIERS, TEAM_MODIFIERS, Tiebreak
from ledger.web.pages.chart import rating_charts
from ledger.web.pages.placings import meaning
from ledger.web.site import site_files
from tests.stories import sheet
from tests.web.members.clubs import MEMBERS_PAGES, fill


def words(markup):
    return " ".join(unescape(re.sub("<.*?>", " ", markup, flags=re.DOTALL)).split())


def section(markup, name):
    return markup.partition(f'id="{name}"')[2].partition("</section>")[0]


def site(ledger):
    return {name: data.decode() for name, data in site_files(ledger)}


@pytest.fixture
def pages(ledger):
    return site(fill(ledger))


def test_the_site_and_the_server_show_the_same_tables(pages, reader):
    def tables(markup):
        markup = re.sub(r'<t[hd][^>]* class="c-act">.*?</t[hd]>', "", markup)
        return re.findall("<table.*?</table>", markup, re.DOTALL)

    for name in (f"{name}.html" for name in MEMBERS_PAGES if name != "find"):
        assert tables(reader.get(f"/{name}").text) == tables(pages[name]) != [], name


def test_the_front_page_has_the_news_and_a_short_list(pages):
    text = words(pages["index.html"])
    assert re.search(r"Who rose Player Rating Change Ada Lind \d+ \+\d+ ", text)
    assert "The latest night 2026-03-16 White Result Black Søren Vega 0-1 Ada Lind" in text
    assert "Spring Swiss 1 game still to play" in text and "Grand Prix" not in text
    assert "# Player Rating Change Games W D L Last game" in text


def test_a_member_has_their_rank_and_form(pages, ledger):
    rank = next(row["rank"] for row in ledger.standings() if row["player"] == "Ada Lind")
    text = words(pages["player-1.html"])
    assert f"Rank {rank} of 7" in text and "the latest last W L L L L W L W W W" in text


def test_an_event_keeps_its_rounds_in_order_and_explains_itself(pages):
    event = pages["event-4.html"]
    assert re.findall(r"<h3>Round (\d)", event) == ["1", "2", "3"]
    standings, crosstable = section(event, "standings"), section(event, "crosstable")
    assert "Buchholz: the opponents' points, added up. The lowest value is left out." in words(
        standings
    )
    assert "c-start_no" not in standings and "bye bye" not in words(event)
    assert "bye 1" in words(crosstable) and "-1" not in words(crosstable.partition("<tbody>")[2])
    # Ada, who leads, beat Seán, the only player on 1½.
    assert '<a class="won" href="#crosstable-2">2w<b>1</b></a>' in crosstable
    assert re.search(r'id="crosstable-2".*?Seán', crosstable)
    worked = re.findall(r'href="tiebreaks-4.html#(player-\d+)"', standings)
    assert worked and all(f'id="{each}"' in pages["tiebreaks-4.html"] for each in worked)


def test_a_league_has_its_table_cards_and_boards(pages):
    event = pages["event-3.html"]
    # Each team won one match. Knights made 2½ board points, Pawns 2 and Rooks 1½.
    assert "Knights is ahead of Pawns on Board pts: 2.5 against 2." in words(
        section(event, "teams")
    )
    assert "Round 1: Rooks 1½-½ Knights" in words(section(event, "matches"))
    assert "League, board 2" in pages["boards-3.html"]


def test_events_named_alike_are_added_up(pages):
    assert "Grand Prix 1 to Grand Prix 2" in pages["events.html"]
    assert "1 Ada Lind 4 4 0" in words(pages["series-1.html"])


def test_doubles_and_larger_games_link_every_name_and_have_no_colours(pages):
    results = pages["pool-2/results.html"]
    assert "Ada Lind + Søren Vega 10-6 Una Roth + Vik Amar" in words(results)
    assert "1. Vik Amar 2. Ada Lind 2. Una Roth 4. Søren Vega" in words(results)
    assert results.count('href="player-') == 12
    player = pages["pool-2/player-1.html"]
    assert "Una Roth + Vik Amar 1500 with Søren Vega Won 10-6" in words(player)
    assert section(player, "games").count('href="player-') == 9
    assert "With each partner Partner Score Games Change Søren Vega 1–0 1 +20" in words(player)
    # Søren beat her in one game of doubles, and came behind her among four.
    assert "Søren Vega 1–1 2" in words(player)
    assert "For Against" in words(section(pages["pool-2/event-5.html"], "standings"))
    for name, markup in pages.items():
        assert not (name.startswith("pool-2/") and re.search("White|Black", words(markup))), name


def test_a_partners_public_name_is_all_that_shows(ledger, reader):
    fill(ledger).edit_player("Søren Vega", public_name="The Dane")
    ledger.edit_player("Vik Amar", guest=True)
    pages = "".join(site(ledger).values())
    pages += "".join(reader.get(f"/{name}.html").text for name in MEMBERS_PAGES)
    assert "The Dane" in pages and not re.search("Vega|player-7.html", pages)


def test_results_hold_a_whole_night_and_page_back(ledger, reader):
    nights = (f"2026-01-{day:02},A{n},B{n},1-0" for day in (5, 12, 19) for n in range(85))
    ledger.import_games(sheet(*nights), yes=True)
    first, second = (reader.get(f"/results{page}.html").text for page in ("", ".p2"))
    assert first.partition("2026-01-19")[2].partition("2026-01-12")[0].count(">1-0<") == 85
    assert 'href="results.p2.html"' in first and second.count(">1-0<") == 5


def test_every_tie_break_has_its_legend():
    # The four extended Sonneborn-Bergers share one, and so do the direct encounters.
    assert len({meaning(Tiebreak(code, code)) for code in MODIFIERS | TEAM_MODIFIERS}) == 30


def test_the_chart_runs_by_time_and_not_by_game():
    days = [date(2026, 1, day) for day in (2, 2, 2, 2, 3, 11)]
    (chart,) = rating_charts(list(zip(days, [1500, 1510, 1490, 1520, 1540, 1500], strict=True)))
    # Ten days across, the first of them with three games; from 1540 down to 1480.
    assert chart.line == "0.00,66.7 3.33,50.0 6.67,83.3 10.00,33.3 20.00,0.0 100.00,66.7"


def test_the_chart_stays_level_through_an_absence():
    days = [date(2026, 1, 2), date(2026, 1, 2), date(2026, 2, 20)]
    (chart,) = rating_charts(list(zip(days, [1500, 1520, 1500], strict=True)))
    assert chart.line == "0.00,100.0 2.00,0.0 98.00,0.0 100.00,100.0"
