from pathlib import Path

import pytest

from ledger import Ledger, LedgerError
from tests.databases import SERVER
from tests.stories import said, sheet

NAME = "Zebedee Quillfeather"
TRACES = "zebedee", "quillfeather", "quilfeather", "zébédée", "wrenfield", "77001234", "1961"
ROWS = [
    f"2025-01-05,{NAME},Ben,1-0",
    '2025-01-12,Cy,"Quillfeather, Zébédée",1/2-1/2',
    "2025-01-19,Ben,Cy,0-1",
    "2025-01-26,Zebedee Quilfeather,Dee,0-1",
]


def by_id(ledger):
    return {row["player_id"]: (row["exact"], row["k"]) for row in ledger.standings(all=True)}


def traces_in(ledger, folder):
    ledger.export(folder / "export")
    with ledger.database.reading() as connection:
        # Random digits could spell the year.
        salted = connection.exec_driver_sql(
            "SELECT salt FROM club UNION SELECT key FROM spellings WHERE text IS NULL"
        )
        noise = [text.encode() for text in salted.scalars()]
    found = set()
    for file in filter(Path.is_file, folder.rglob("*")):
        data = file.read_bytes()
        for text in noise:
            data = data.replace(text, b"")
        text = data.decode(errors="ignore").casefold()
        found |= {(file.name, trace) for trace in TRACES if trace in text}
    return found


def test_no_trace_is_left_in_the_file_or_an_export_whatever_went_before(tmp_path):
    ledger = Ledger(tmp_path / "club.db")
    ledger.import_games(sheet(*ROWS, name="from quillfeather.csv"), event=f"{NAME} simul")
    ledger.undo(yes=True, reason="Zebedee sent the wrong file")
    ledger.import_games(sheet(*ROWS, name="Zebedee_Quillfeather.csv"), event="Quillfeather night")
    ledger.edit_event("#2", name="Club night")
    ledger.edit_player(NAME, born=1961, fide_id="77001234", reason="ID 77001234")
    ledger.publish("2025-01", reason="For QUILLFEATHER, born 1961")
    ledger.merge("Zebedee Quilfeather", NAME, yes=True)
    ledger.edit_player(NAME, name="Zed Wrenfield")
    ledger.undo(yes=True)
    ledger.edit_player(NAME, spellings=["Z. Wrenfield"], fide_id="")
    ledger.edit_player(NAME, drop_spellings=["Z. Wrenfield"])
    ledger.adjust(NAME, -5, date="2025-01-30", reason="Quillfeather's phone rang")
    before, published = (
        by_id(ledger),
        [r["exact"] for r in ledger.period("2025-01", published=True)],
    )
    assert {trace for _, trace in traces_in(ledger, tmp_path)} == set(TRACES)

    ledger.anonymise(NAME, yes=True, reason=f"{NAME} asked")

    assert traces_in(ledger, tmp_path) == set()
    assert (by_id(ledger), ledger.verify()) == (before, [])
    assert [row["exact"] for row in ledger.period("2025-01", published=True)] == published
    receipt = ledger.import_games(sheet(*ROWS, f"2025-02-02,Ben,{NAME},1-0"), answers=["former"])
    assert (receipt.counts["added"], receipt.counts["new_players"]) == (1, 0)
    ledger.import_players(sheet(f"{NAME},1961,77001234", header="name,born,fide id"))
    assert traces_in(ledger, tmp_path) == set()


def test_a_name_that_only_an_undone_import_held_is_removed_from_the_journal(tmp_path):
    ledger = Ledger(tmp_path / "club.db")
    ledger.import_games(sheet(*ROWS[:2]))
    ledger.undo(yes=True)
    ledger.anonymise(NAME, yes=True)
    assert traces_in(ledger, tmp_path) == set()
    ledger.undo(2, yes=True)
    assert traces_in(ledger, tmp_path) == set()
    assert len(ledger.standings()) == 3


def test_ids_and_spellings_that_came_with_a_merge_and_were_dropped_go_too(tmp_path):
    ledger = Ledger(tmp_path / "club.db")
    ledger.add_player(NAME)
    ledger.add_player("Zed Wrenfield", fide_id="77001234")
    ledger.merge("Zed Wrenfield", NAME, yes=True)
    ledger.edit_player(NAME, drop_spellings=["Zed Wrenfield"])
    ledger.edit_player(NAME, fide_id="")
    ledger.anonymise(NAME, yes=True)
    assert traces_in(ledger, tmp_path) == set()
    ledger.undo(5, yes=True)
    assert ledger.player("#1")[0]["fide_id"] is None


@pytest.mark.parametrize("merged", [(NAME, "Eli"), ("Eli", NAME)])
def test_no_trace_is_left_after_a_wrong_merge_was_split(tmp_path, merged):
    ledger = Ledger(tmp_path / "club.db")
    ledger.import_games(sheet(ROWS[0], "2025-01-12,Eli,Cy,1-0"))
    ledger.merge(*merged, yes=True)
    ledger.split("Eli", spelling=NAME, yes=True)
    ledger.anonymise(NAME, yes=True)
    assert traces_in(ledger, tmp_path) == set()
    assert {row["player"] for row in ledger.players()} == {"Ben", "Cy", "Eli", "Former player 5"}


def test_a_name_given_to_somebody_else_by_a_slip_leaves_the_journal(tmp_path):
    ledger = Ledger(tmp_path / "club.db")
    ledger.import_games(sheet(ROWS[0]))
    ledger.edit_player("Ben", name=NAME)
    ledger.undo(yes=True)
    ledger.anonymise(NAME, yes=True)
    assert traces_in(ledger, tmp_path) == set()


def test_a_merge_does_not_return_to_tie_a_leaver_to_a_name(ledger):
    ledger.import_games(sheet(*ROWS))
    ledger.merge("Zebedee Quilfeather", NAME, yes=True)
    ledger.undo(yes=True)
    ledger.anonymise(NAME, yes=True)
    with pytest.raises(LedgerError, match=r"(?s)for good.*entry 4"):
        ledger.undo(3, yes=True)


def test_the_preview_names_the_leaver_the_hash_and_the_backups(tmp_path):
    ledger = Ledger(tmp_path / "club.db")
    ledger.import_games(sheet(*ROWS), event="Quillfeather Cup")
    ledger.merge("Zebedee Quilfeather", NAME, yes=True)
    ledger.backup(tmp_path / "club.db.before-upgrade-20250101-120000")
    text = said(ledger.anonymise(NAME, dry_run=True))
    for part in (NAME, "cannot be undone", "salted hash", "upgrade-20250101", "Quillfeather Cup"):
        assert part in text


def test_a_leaver_goes_by_the_placeholder_and_cannot_be_named_again(ledger):
    ledger.import_games(sheet(*ROWS[:3]))
    ledger.anonymise(NAME, yes=True)
    ledger.add_game("Former player 1", "Cy", "1-0", date="2025-01-20")
    ledger.add_game("#1", "Ben", "1-0", date="2025-01-21")
    assert {row["player"]: row["games"] for row in ledger.standings(all=True)} == {
        "Former player 1": 4,
        "Ben": 3,
        "Cy": 3,
    }
    with pytest.raises(LedgerError, match="cannot be undone"):
        ledger.undo(2, yes=True)
    with pytest.raises(LedgerError, match="anonymised"):
        ledger.edit_player("#1", name=NAME)


def test_a_new_member_with_a_leavers_name_gets_the_new_games(ledger):
    ledger.import_games(sheet(*ROWS[:3]))
    ledger.anonymise(NAME, yes=True)
    newcomer = ledger.add_player(NAME).counts["player_id"]
    ledger.import_games(sheet(*ROWS[:3], f"2025-06-01,{NAME},Ben,1-0"), players={NAME: NAME})
    assert [row["white_id"] for row in ledger.games()] == [1, 3, 2, newcomer]


def test_a_junior_keeps_every_k_under_fide(ledger):
    ledger.init(rules="fide")
    ledger.add_player(NAME, rating=1800, born=2006)
    ledger.add_player("Ben", rating=1800)
    ledger.import_games(sheet(f"2024-06-01,{NAME},Ben,1-0", f"2025-06-01,{NAME},Ben,1-0"))
    before = by_id(ledger)
    ledger.anonymise(NAME, yes=True)
    assert [row["k"] for row in ledger.history("#1") if row["kind"] == "game"] == [40, 20]
    assert (by_id(ledger), ledger.verify(), ledger.player("#1")[0]["born"]) == (before, [], None)


@pytest.mark.skipif(not SERVER, reason="needs PostgreSQL")
def test_the_name_leaves_the_servers_statistics(ledger):
    def sampled():
        with ledger.database.reading() as connection:
            query = "SELECT s::text FROM pg_stats s WHERE schemaname = current_schema"
            return " ".join(connection.exec_driver_sql(query).scalars()).lower()

    ledger.import_games(sheet("2025-01-05,Ada Quill,Ben,1-0", "2025-01-05,Cy,Dee,1-0"))
    with ledger.database.writing() as (connection, _):
        connection.exec_driver_sql("ANALYZE")  # as autovacuum does unasked
        connection.commit()
    assert "quill" in sampled()
    ledger.anonymise("Ada Quill", yes=True)
    assert "quill" not in sampled()


def test_a_member_whose_name_holds_the_leavers_keeps_it(ledger):
    reason = "Ada said so, and Lind, Ada agreed"
    ledger.add_game("Ada", "Ada Lind", "1-0", event="Ada Lind Cup", new=True, reason=reason)
    ledger.anonymise("Ada", yes=True)
    assert ledger.log().rows[0]["reason"] == "Former player 1 said so, and Lind, Ada agreed"
    assert [row["event"] for row in ledger.events()] == ["Ada Lind Cup"]
