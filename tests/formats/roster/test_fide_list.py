"""Reading FIDE's lists, with invented players in the published columns."""

import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.core.errors import LedgerError
from ledger.core.names import name_key
from ledger.formats.records import ListSelection
from ledger.formats.roster import fide_list
from ledger.formats.roster.fide_list import is_fide_list, read_fide_list
from tests.formats.messages import has
from tests.stories import refused

OPENING = f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit OTit           FOA "
HEADER = OPENING + "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"


def line(fide_id, name, federation, *ratings, born="1990"):
    columns = "".join(f"{rating:<6}{'3' if rating else '':4}{'20':3}" for rating in ratings)
    return f"{fide_id:<15}{name:61}{federation} {'F':33}{columns}{born:6}    "


def listing(*lines, encoding="utf-8"):
    return "".join(f"{each}\r\n" for each in lines).encode(encoding)


def zipped(data, name="players_list_foa.txt"):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        writer.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


LIST = listing(
    HEADER,
    line(901, "Quill, Ada", "NOR", 2105, 2010, ""),
    line(902, "Marsh, Ben", "ENG", 1840, "", 1700),
    line(903, "Marsh, Ben", "WLS", 1500, "", ""),
    line(904, "Thorn, Cy", "NOR", 0, "", "", born="0000"),
)
NORWAY = ListSelection(federations=frozenset({"nor"}))


def read(data, selection):
    return read_fide_list("list.txt", data, selection)


def players(roster):
    return [(e.person.fide_id, e.person.name, e.rating, e.person.born) for e in roster.entries]


def named(*names, **more):
    return ListSelection(name_keys=frozenset(map(name_key, names)), **more)


@pytest.mark.parametrize("data", [LIST, b"\xef\xbb\xbf" + LIST, LIST.rstrip(b"\r\n"), zipped(LIST)])
def test_a_federation(data):
    assert is_fide_list(data)
    roster = read(data, NORWAY)
    assert players(roster) == [
        ("901", "Quill, Ada", 210500, 1990),
        ("904", "Thorn, Cy", None, None),
    ]
    assert [(entry.line, entry.games) for entry in roster.entries] == [(2, None), (5, None)]


@pytest.mark.parametrize(
    ("speed", "rating"), [("standard", 184000), ("rapid", None), ("blitz", 170000)]
)
def test_an_id_at_each_speed(speed, rating):
    roster = read(LIST, ListSelection(fide_ids=frozenset({"902", "999"}), speed=speed))
    assert players(roster) == [("902", "Marsh, Ben", rating, 1990)]
    assert has("rosters.fide_ids_absent", *roster.notes, ids=["999"])


def test_a_list_of_one_rating():
    data = listing(OPENING + "NOV26 Gms K  B-day Flag", line(901, "Quill, Ada", "NOR", 2010))
    assert players(read(data, NORWAY)) == [("901", "Quill, Ada", 201000, 1990)]


def test_a_name_is_taken_only_if_one_player_has_it():
    roster = read(LIST, named("ada QUÍLL", "Ben Marsh", "Cy Nroth"))
    assert [entry.person.fide_id for entry in roster.entries] == ["901"]
    assert has("rosters.fide_namesake", *roster.notes, name="Marsh, Ben", count=2)
    settled = read(LIST, named("Ben Marsh", fide_ids=frozenset({"903"})))
    assert ([entry.person.fide_id for entry in settled.entries], settled.notes) == (["903"], [])


def test_nobody_is_taken_unasked():
    assert read(LIST, ListSelection()).entries == []


@pytest.mark.parametrize(("encoding", "padding"), [("utf-8", 0), ("utf-8", 1), ("cp1252", 0)])
def test_accented_names(encoding, padding):
    row = line(905, "Vale, Zoë", "NOR", 1650, "", "").replace("ë" + " " * padding, "ë")
    roster = read(listing(HEADER, row, encoding=encoding), named("Zoe Vale"))
    assert players(roster) == [("905", "Vale, Zoë", 165000, 1990)]


def test_a_shifted_line_is_located():
    roster = read(LIST.replace(b"Ada ", b"Ada"), ListSelection(fide_ids=frozenset({"901"})))
    assert ([problem.place for problem in roster.problems], roster.entries) == (["list.txt:2"], [])


@pytest.mark.parametrize(
    ("data", "code", "values"),
    [
        (LIST[:-60], "files.cut_in_player", {"place": "list.txt:5"}),
        (zipped(LIST)[:-40], "rosters.fide_damaged", {}),
        (LIST + b"9" * 5000, "rosters.fide_long_line", {"place": "list.txt:6"}),
        (zipped(b"<playerslist><player>", "players_list.xml"), "rosters.fide_not_txt", {}),
    ],
)
def test_refusals(data, code, values):
    assert is_fide_list(data)
    with refused(code, **values):
        read(data, NORWAY)


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(fide_list, "MAX_LIST_BYTES", len(LIST) - 1)
    with refused("rosters.fide_too_large"):
        read(zipped(LIST), NORWAY)


@pytest.mark.parametrize(
    "data", [b"", b"name,rating\n", b"PK\x03\x04", zipped(b"<a/>", "xl/a.xml")]
)
def test_other_files_are_not_fide_lists(data):
    assert not is_fide_list(data)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.booleans(), st.integers(0, 1000), st.integers(0, 40), st.binary(max_size=4), st.booleans()
)
def test_damage_gives_a_message_or_sound_players(packed, position, length, insertion, cut):
    data = zipped(LIST) if packed else LIST
    start = position % len(data)
    data = data[:start] + insertion + (b"" if cut else data[start + length :])
    is_fide_list(data)
    try:
        roster = read(data, NORWAY)
    except LedgerError as refusal:
        assert str(refusal).startswith("list.txt")
        return
    assert all(problem.place.startswith("list.txt:") for problem in roster.problems)
    assert len(roster.entries) <= 2
