import re
from pathlib import Path

import pytest

from ledger.api.viewer import Viewer
from tests.stories import sheet


def site():
    files = filter(Path.is_file, Path("site").rglob("*"))
    return {path: path.read_text(encoding="utf-8") for path in files}


@pytest.fixture
def short_pages(monkeypatch):
    monkeypatch.setattr("ledger.web.pages.page.LONGEST_WHOLE", 250)


def test_every_link_leads_to_a_file(club, run):
    club.add_pool("../blitz", open_from="standard")
    run("site", "site")
    for path, text in site().items():
        for link in re.findall(r'(?:href|src|action)="([^#?"$]+)[#?"]', text):
            assert (path.parent / link).is_file(), (path, link)
    assert Path("site/pool-2/player-1.html").exists()


def test_nothing_private_is_written_and_names_stay_text(club, run):
    run("site", "site")
    pages = "".join(text for path, text in site().items() if path.suffix == ".html")
    for secret in ("2013", "1961", "hushed", "Vernon", "<script>x", "<i>", "Cup <b>"):
        assert secret not in pages
    junior = site()[Path("site/player-1.html")]
    assert "aged" not in junior
    assert "K <b>40</b>" in junior
    assert sorted(p.name for p in Path("site").glob("player-*")) == [
        f"player-{number}.html" for number in (1, 2, 3)
    ]


def test_search_engines_are_kept_out_unless_allowed(club, run):
    run("site", "site")
    assert "noindex" in Path("site/player-1.html").read_text(encoding="utf-8")
    run("site", "site", "--allow-indexing")
    assert not any("noindex" in text for text in site().values())


def test_a_second_run_removes_only_its_own_stale_pages(club, run):
    run("site", "site")
    others = [Path("site/player-99.html"), Path("outside.html")]
    for path in others:
        path.write_text("mine")
    with Path("site/.ledger-site").open("a") as manifest:
        manifest.write("../outside.html\n")
    club.anonymise("Ben Okoro", yes=True)
    run("site", "site")
    assert not Path("site/player-2.html").exists()
    assert not any("Okoro" in text for text in site().values())
    assert [path.read_text() for path in others] == ["mine", "mine"]


def test_somebody_elses_file_is_never_replaced(club, run):
    Path("site").mkdir()
    Path("site/index.html").write_text("mine")
    assert "index.html" in run("site", "site", exit_code=1).stderr
    assert site() == {Path("site/index.html"): "mine"}


def test_no_ledger_leaves_no_folder(run):
    run("site", "site", exit_code=1)
    assert not Path("site").exists()


def test_very_long_tables_are_paged_and_lose_no_row(ledger, reader, short_pages):
    people = [f"Member {n},{1200 + n}" for n in range(260)]
    ledger.import_players(sheet(*people, header="name,rating"))
    pages = [reader.get(f"/index.p{number}.html").text for number in range(1, 7)]
    assert re.findall(r">Member (\d+)<", "".join(pages)) == [str(n) for n in range(259, -1, -1)]
    assert reader.get("/index.p7.html").status_code == 404
    assert 'href="index.html?whole=1"' in pages[0]
    assert len(re.findall(">Member ", reader.get("/index.html?whole=1").text)) == 260
    assert re.findall(r">Member (\d+)<", reader.get("/index.html?q=member+17").text)[-1] == "17"
    assert len(reader.get("/index.html?table=ratings&format=json").json) == 260


def test_a_dry_run_foretells_removals_and_refusals(club, run):
    run("site", "site")
    club.anonymise("Ben Okoro", yes=True)
    before = site()
    assert "remove 1 stale file" in run("site", "site", "--dry-run").stdout
    assert site() == before
    Path("site/.ledger-site").unlink()
    assert "did not write" in run("site", "site", "--dry-run", exit_code=1).stderr


def test_what_a_killed_run_left_is_cleared_away(club, run):
    Path("site/.ledger-site-draft-x1").mkdir(parents=True)
    Path("site/.ledger-site-draft-x1/7").write_text("Lea Vernon")
    run("site", "site")
    assert not any("Vernon" in text for text in site().values())


def test_a_long_period_as_now_known_is_read_a_page_at_a_time(
    ledger, organiser, monkeypatch, short_pages
):
    people = [f"Member {n},{1200 + n}" for n in range(260)]
    ledger.import_players(sheet(*people, header="name,rating"))
    ledger.add_game("Member 0", "Member 1", "*", date="2026-01-08")
    limits, period = [], Viewer.period

    def watched(*arguments, **options):
        limits.append(options.get("limit"))
        return period(*arguments, **options)

    monkeypatch.setattr(Viewer, "period", watched)
    pages = [organiser.get(f"/period-2026-01.p{number}.html").text for number in range(1, 7)]
    assert re.findall(r">Member (\d+)<", "".join(pages)) == [str(n) for n in range(259, -1, -1)]
    assert set(limits) == {50}
