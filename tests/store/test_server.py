"""What is special to PostgreSQL: its addresses, its roles and its files."""

import uuid

import pytest
from sqlalchemy import make_url

from ledger import Ledger
from ledger.core.messages import Message
from ledger.intake.games import adding
from ledger.store import engines
from ledger.store.engines import url_of
from tests.databases import SERVER
from tests.stories import refused, sheet

needs_server = pytest.mark.skipif(not SERVER, reason="needs PostgreSQL")
GAME = sheet("2026-01-05,Ada Quillon,Ben Okoro,1-0", name="Quillon.csv")


@pytest.mark.parametrize(
    "target",
    ["host=db dbname=club", "dbname = club", " sslmode=require user=ada", "Server=db;Database=c"],
)
def test_connection_settings_do_not_become_a_file(target, run, tmp_path):
    run.db = target
    assert Message("store.settings_as_address") in run("init", exit_code=1).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["k=32.db", "./host=db dbname=club", "my host=1.db"])
def test_other_names_with_an_equals_sign_are_files(name):
    assert url_of(name).database == name


def sql(ledger, statement):
    with ledger.database.writing() as (connection, _):
        result = connection.exec_driver_sql(statement)
        value = result.scalar() if result.returns_rows else None
        connection.commit()
        return value


def is_on_disk(ledger, word):
    sql(ledger, "CHECKPOINT")
    return sql(
        ledger,
        f"SELECT bool_or(position('{word}' IN pg_read_binary_file(pg_relation_filepath(oid))) > 0) "
        "FROM pg_class WHERE pg_relation_filepath(oid) IS NOT NULL",
    )


@needs_server
def test_no_statement_stays_prepared_for_a_poolers_next_client(ledger):
    ledger.init()
    with ledger.database.reading() as connection:
        for _ in range(10):
            assert not connection.exec_driver_sql("SELECT * FROM pg_prepared_statements").all()


@needs_server
def test_only_an_officer_who_can_erase_a_name_may_anonymise(ledger, db):
    ledger.import_games(GAME)
    officer_role, owner = (f"role_{uuid.uuid4().hex}" for _ in range(2))
    sql(
        ledger,
        f"CREATE ROLE {officer_role} LOGIN PASSWORD 'test'; CREATE ROLE {owner}; "
        f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {officer_role}",
    )
    address = make_url(db).set(username=officer_role, password="test")
    officer = Ledger(address.render_as_string(hide_password=False))
    for terms in ({"dry_run": True}, {"yes": True}):
        with refused("store.not_owner"):
            officer.anonymise("Ada Quillon", **terms)
    assert len(officer.log()) == 1
    sql(ledger, f"ALTER DATABASE {address.database} OWNER TO {owner}")
    sql(ledger, f"GRANT {owner} TO {officer_role}; ANALYZE")
    assert is_on_disk(ledger, "Quillon")
    officer.anonymise("Ada Quillon", yes=True)
    assert not is_on_disk(ledger, "Quillon")


@needs_server
def test_erasing_waits_for_a_transaction_that_could_still_see_the_name(ledger, db):
    ledger.import_games(GAME)
    with ledger.database._engine.connect() as other:
        other.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        Ledger(db, notify=lambda waiting: other.rollback()).anonymise("Ada Quillon", yes=True)
    assert not is_on_disk(ledger, "Quillon")


@needs_server
def test_a_name_left_on_disk_is_an_error(ledger, monkeypatch):
    ledger.import_games(GAME)
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 0)
    with ledger.database._engine.connect() as other:
        other.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        with refused("store.not_erased"):
            ledger.anonymise("Ada Quillon", yes=True)


@needs_server
@pytest.mark.parametrize("is_being_read", [False, True])
def test_a_large_first_import_leaves_every_reference_in_force(ledger, monkeypatch, is_being_read):
    monkeypatch.setattr(adding, "_LARGE_LOAD", 1)
    ledger.init()
    counting = "SELECT (SELECT count(*) FROM pg_constraint) + (SELECT count(*) FROM pg_index)"
    before = sql(ledger, counting)
    with ledger.database._engine.connect() as other:
        if is_being_read:
            other.exec_driver_sql("SELECT * FROM games")
        ledger.import_games(GAME)
    assert (sql(ledger, counting), len(ledger.games()), ledger.verify()) == (before, 1, [])
