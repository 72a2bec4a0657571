"""The actions of a `Ledger` that read files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from sqlalchemy import select

from ledger.api.base import Day, FilePath, answers_from, as_day
from ledger.api.writing import Writer
from ledger.core.collector import collector_paused
from ledger.core.errors import LedgerError
from ledger.core.names import tidy
from ledger.core.questions import Answers
from ledger.core.receipt import Receipt, Terms
from ledger.store.bulk import read_rows
from ledger.store.database import NoLedger
from ledger.store.models import Answer, OutsideId, Spelling
from ledger.store.pools import PoolView

if TYPE_CHECKING:
    from ledger.journal.change import Change

File = FilePath | tuple[str, bytes]  # a path, or a file's name and contents


def _name(file: File) -> str:
    return tidy(file[0] if isinstance(file, tuple) else str(file))


def _contents(file: File) -> bytes:
    from ledger.formats.files import load

    return file[1] if isinstance(file, tuple) else load(Path(file))


class Importer(Writer):
    def import_games(
        self,
        *files: File,
        source: str | None = None,
        event: str | None = None,
        date: Day | None = None,
        columns: str | None = None,
        day_first: bool | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        use_ratings: bool | None = None,
        established: bool = False,
        guests: bool = False,
        members_only: bool = False,
        same_games: bool = False,
        allow_repeats: bool = False,
        answers: Sequence[str] = (),
        speed: str | None = None,
        skip_bad_rows: bool = False,
        players: Mapping[str, str] | None = None,
        ask_near_names: bool = False,
        **terms: Unpack[Terms],
    ) -> Receipt:
        """Add the games of these files, all or nothing. The options are those of `ledger import`.

        `players` maps a name in a file to the player it means, or to "new". With
        `ask_near_names`, a new name close to a known one raises `NearNames` until it is answered.
        """
        from ledger.formats.doubts import NO_RATING
        from ledger.formats.records import ReadOptions
        from ledger.formats.values.people import checked_name
        from ledger.intake.imports import import_files
        from ledger.intake.options import ImportOptions
        from ledger.intake.summary import summarise_import

        if not files:
            raise LedgerError("Give at least one file.")
        if source is not None and (len(files) > 1 or not checked_name(source)):
            raise LedgerError("A source needs a name, and is one file. Import the others apart.")
        given = answers_from(answers, same_games, allow_repeats)
        if use_ratings is False:
            given = Answers([*given, NO_RATING])
        options = ImportOptions(
            source=source and checked_name(source),
            event=checked_name(event or "") or None,
            day=as_day(date),
            use_ratings=use_ratings,
            established=established,
            answers=given,
            skip_bad_rows=skip_bad_rows,
            players=players or {},
            ask_near_names=ask_near_names,
            guests=guests,
            members_only=members_only,
            pool_was_named=self.pool is not None,
        )
        how = ReadOptions(columns, day_first, sheet, encoding, {}, given, speed, options.day)
        contents = [(_name(file), _contents(file)) for file in files]

        def work(change: "Change", pool: PoolView) -> None:
            tally = import_files(change, pool, contents, how, options)
            summarise_import(change, pool, [Path(name).name for name, _ in contents], tally)

        return self._perform("import", work, terms, new_ledger=True)

    def import_players(
        self,
        file: File,
        *,
        established: bool = False,
        columns: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        fide_ids: Sequence[str] = (),
        federations: Sequence[str] = (),
        speed: str | None = None,
        answers: Sequence[str] = (),
        skip_bad_rows: bool = False,
        players: Mapping[str, str] | None = None,
        ask_near_names: bool = False,
        **terms: Unpack[Terms],
    ) -> Receipt:
        """Add a roster with its opening ratings.

        From a FIDE list it takes those chosen by ID or federation, or else the ledger's own.
        """
        from ledger.actions.players import import_roster
        from ledger.formats.files import read_roster
        from ledger.formats.records import ListSelection, ReadOptions

        ids = frozenset(each.strip().lstrip("0") for each in fide_ids)
        keys: frozenset[str] = frozenset()
        if not fide_ids and not federations:
            ids, keys = self._own_players()
        named = (self.pool or "").lower()
        speed = speed or (named if named in ("rapid", "blitz") else "standard")
        selection = ListSelection(ids, keys, frozenset(map(str.upper, federations)), speed)
        how = ReadOptions(columns, None, sheet, encoding, self._remembered(), Answers(answers))
        with collector_paused():
            roster = read_roster(_name(file), _contents(file), how, selection)
            return self._perform(
                "player import",
                lambda change, pool: import_roster(
                    change,
                    pool,
                    roster,
                    established=established,
                    skip_bad_rows=skip_bad_rows,
                    answers=how.answers,
                    players=players or {},
                    ask_near_names=ask_near_names,
                ),
                terms,
                new_ledger=True,
            )

    def _remembered(self) -> dict[str, str]:
        try:
            with self.database.reading() as connection:
                return dict(
                    read_rows(connection, select(Answer.key, Answer.value).order_by(Answer.id))
                )
        except NoLedger:
            return {}

    def _own_players(self) -> tuple[frozenset[str], frozenset[str]]:
        """The ledger's FIDE IDs, and the name keys of its players who have none."""
        unidentified = select(Spelling.key).where(
            Spelling.player_id.not_in(select(OutsideId.player_id))
        )
        try:
            with self.database.reading() as connection:
                ids = frozenset(connection.scalars(select(OutsideId.value)))
                return ids, frozenset(connection.scalars(unidentified))
        except NoLedger:
            return frozenset(), frozenset()
