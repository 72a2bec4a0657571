"""Reversing a journal entry, as a new entry."""

import json
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from sqlalchemy import select

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import name_key
from ledger.journal.by_products import BY_PRODUCTS, clear_by_products
from ledger.journal.change import Change, EditKind
from ledger.journal.edits import PastEdit, past_edits, references, referred_to, seat_column
from ledger.journal.spellings import add_spelling
from ledger.store import models
from ledger.store.bulk import Columns, among, read_rows
from ledger.store.journal import undone_entries
from ledger.store.models import Edit, Entry, Fact, Game, Import, Player, Spelling
from ledger.store.shown_names import player_names

IRREVERSIBLE = {
    "init": "journal.undo_init",
    "player anonymise": "journal.undo_anonymise",
    "verify --repair": "journal.undo_repair",
    "go-back": "journal.undo_go_back",
    **dict.fromkeys(
        ("officer add", "officer revoke", "proposal link", "proposal close"), "officers.cannot_undo"
    ),
}
# Rows that agree in these columns may be the very same thing, and must not both be there.
_IDENTITY: dict[type[Fact], tuple[str, ...]] = {
    Game: ("pool_id", "played_on"),
    Spelling: ("key",),
    models.Entrant: ("event_id", "player_id"),
    models.GroupMember: ("player_id", "name"),
    models.Event: ("pool_id", "name"),
    models.Opening: ("pool_id", "player_id", "import_id"),
    models.OutsideId: ("scheme", "value"),
    models.Pool: ("name",),
    models.Publication: ("pool_id", "period"),
    models.RuleChange: ("pool_id",),
    models.Source: ("pool_id", "name"),
}
_ADDS_GAMES = ("import", "game add")
_ONE_TO_A_PLACE = (models.Entrant, models.Opening, models.Pool)
_TIED_TO_CALENDAR = (models.Publication, models.RuleChange)


def undo(change: Change, entry: int | None) -> None:
    _Undo(change, entry).run()


class _Undo:
    def __init__(self, change: Change, entry: int | None) -> None:
        self.change, self.connection = change, change.connection
        query = select(Entry.id, Entry.action, Entry.undoes, Entry.summary).order_by(Entry.id)
        self.entries = {row.id: row for row in self.connection.execute(query)}
        del self.entries[change.entry_id]
        self.undone = undone_entries(self.connection)
        self.target = self.entries[self._choose(entry)]
        # A later entry and its undo cancel out, and stand in nobody's way.
        cancelled = {n for pair in self.undone.items() if pair[0] > self.target.id for n in pair}
        self.edits = past_edits(self.connection, Edit.entry_id == self.target.id)
        self.since = past_edits(self.connection, Edit.entry_id > self.target.id)
        self.later = [edit for edit in self.since if edit.entry not in cancelled]
        self.adds_games = self._adds_games(self.target.id)

    def run(self) -> None:
        self._refuse(self._conflicts())
        self.change.undoes = self.target.id
        for edit in reversed(self.edits):
            if edit.kind is EditKind.UPDATE:
                if not self._is_by_product(edit) or self._is_untouched(edit):
                    self.change.update_columns(edit.model, edit.ids, edit.before)
            elif edit.kind is EditKind.DELETE:
                self.change.insert_columns(edit.model, {"id": edit.ids, **edit.before})
            elif not self._is_by_product(edit):
                self._refuse(self._users(edit.model, edit.ids))
                self.change.delete(edit.model, edit.ids)
        for edit in self.edits:
            if edit.kind is EditKind.UPDATE and any(edit.before.get("merged_into", ())):
                # Merged again, a player must leave nothing behind that they gained meanwhile.
                self._refuse(self._users(Player, edit.ids, Player, models.PublishedRating))
        if self.adds_games:
            self._clear_by_products()
        self._mend_players()
        self.change.rewrites_past = True
        self.change.summary = Message(
            "journal.undid", entry=self.target.id, what=Message.from_json(self.target.summary)
        )

    def _choose(self, entry: int | None) -> int:
        if entry is None:
            standing = [
                n for n, row in self.entries.items() if n not in self.undone and not row.undoes
            ]
            if not standing:
                raise LedgerError("journal.nothing_to_undo")
            entry = standing[-1]
        if entry not in self.entries:
            raise LedgerError("journal.no_entry", entry=entry)
        if entry in self.undone:
            raise LedgerError("journal.undone_already", entry=entry, by=self.undone[entry])
        if why := IRREVERSIBLE.get(self.entries[entry].action):
            raise LedgerError(why, entry=entry)
        return entry

    def _original(self, entry: int) -> int:
        """The entry that this one brings back by undoing its undo; otherwise itself."""
        while (undoes := self.entries[entry].undoes) and self.entries[undoes].undoes:
            entry = self.entries[undoes].undoes
        return entry

    def _adds_games(self, entry: int) -> bool:
        return self.entries[self._original(entry)].action in _ADDS_GAMES

    def _is_by_product(self, edit: PastEdit) -> bool:
        return self.adds_games and edit.model in BY_PRODUCTS

    def _is_untouched(self, edit: PastEdit) -> bool:
        present = self.change.ids(edit.model, among(edit.model.id, edit.ids))
        return present == edit.ids and not self._touching(edit.model, set(edit.ids))

    def _touching(self, model: type[Fact], ids: Collection[int]) -> set[int]:
        return {edit.entry for edit in self.later if edit.touches(model, ids)}

    def _conflicts(self) -> Iterator[int]:
        for edit in self.edits:
            if self._is_by_product(edit):
                continue
            ids = set(edit.ids)
            for other in self.later:
                if _clash(edit, other, ids):
                    yield other.entry
            yield from self._removed_since(edit)
            yield from self._rivals(edit)
            yield from self._across_calendars(edit)
            if edit.model is Import and edit.kind is EditKind.INSERT:
                yield from self._repeating(ids)
            if (
                edit.model is Spelling
                and edit.kind is EditKind.UPDATE
                and "player_id" in edit.before
            ):
                # Games read with a merged spelling since would be left with the wrong player.
                yield from self._users(Spelling, edit.ids)
                yield from self._anonymisings(edit)

    def _rows(self, edit: PastEdit) -> dict[str, list[Any]]:
        """As they are now."""
        return self.change.rows(edit.model, among(edit.model.id, edit.ids))

    def _rivals(self, edit: PastEdit) -> Iterator[int]:
        """Later entries that put in something which stands where these rows do, or will."""
        model, names = edit.model, _IDENTITY.get(edit.model, ())
        rows: Columns
        if edit.kind is EditKind.DELETE:
            rows = edit.before
        elif model in _TIED_TO_CALENDAR or (
            model in _ONE_TO_A_PLACE and edit.before.keys() & names
        ):
            rows = self._rows(edit)
            rows = rows | edit.before if rows["id"] == edit.ids else rows
        else:
            return
        places = _places(rows, names)
        for other in self.later if places else ():
            is_placing = other.model is model and (
                other.kind is EditKind.INSERT or other.before.keys() & names
            )
            if is_placing and not places.isdisjoint(_places(self._rows(other), names)):
                yield other.entry

    def _across_calendars(self, edit: PastEdit) -> Iterator[int]:
        """A pool's rules and lists were checked against the periods that it had then."""
        for other in self.later:
            for pool, tied in ((edit, other), (other, edit)):
                if (
                    pool.model is models.Pool
                    and tied.model in _TIED_TO_CALENDAR
                    and "calendar" in pool.before
                    and pool.touches(models.Pool, (self._rows(tied) | tied.before)["pool_id"])
                ):
                    yield other.entry

    def _anonymisings(self, edit: PastEdit) -> set[int]:
        """Those that stop spellings from changing hands, as a leaver would get a name again."""
        players = {*edit.before["player_id"], *self._rows(edit)["player_id"]}
        leavers = set(
            self.change.ids(Player, among(Player.id, players), Player.anonymised.is_(True))
        )
        return set() if leavers == players else self._touching(Player, leavers)

    def _removed_since(self, edit: PastEdit) -> Iterator[int]:
        """Entries that took away, or merged away, a row that the old values refer to."""
        for parent, needed in referred_to(edit):
            missing = needed.difference(self.change.ids(parent, among(parent.id, needed)))
            for other in self.since:
                if other.kind is EditKind.DELETE and other.touches(parent, missing):
                    yield other.entry
            for other in self.later:
                is_move = other.kind is EditKind.UPDATE and other.model is parent
                is_move = is_move and bool(other.before.keys() & {"merged_into", "player_id"})
                if is_move and other.touches(parent, needed):
                    yield other.entry

    def _repeating(self, imports: set[int]) -> Iterator[int]:
        """Later imports that skipped rows because this one had brought them."""
        for later, repeats in read_rows(self.connection, select(Import.id, Import.repeats)):
            if later not in imports and not imports.isdisjoint(json.loads(repeats)):
                yield from self._touching(Import, {later})

    def _users(self, model: type[Fact], ids: Collection[int], *ignored: type[Fact]) -> set[int]:
        """The later entries behind the rows that refer to these."""
        entries: set[int] = set()
        for child, column in references(model):
            if child not in ignored:
                rows = set(self.change.ids(child, among(column, ids)))
                entries |= self._touching(child, rows)
        if (seated := seat_column(model)) is not None:
            games = self.connection.scalars(select(models.Seat.game_id).where(among(seated, ids)))
            entries |= self._touching(Game, set(games))
        return entries

    def _clear_by_products(self) -> None:
        undone = {*self.undone, self.target.id}
        imports = {n: self._original(n) for n in undone if self._adds_games(n)}
        by_hand = [
            n
            for n, row in self.entries.items()
            if n not in undone and not row.undoes and row.action not in _ADDS_GAMES
        ]
        clear_by_products(self.change, imports, by_hand)

    def _mend_players(self) -> None:
        """Old values can return to a player who has since lost a spelling, or left."""
        touched = {edit.model for edit in self.edits}
        if models.OutsideId in touched:
            leavers = select(Player.id).where(Player.anonymised)
            theirs = self.change.ids(models.OutsideId, models.OutsideId.player_id.in_(leavers))
            self.change.delete(models.OutsideId, theirs)
        if touched & {Player, Spelling}:
            spelled = select(Spelling.id).where(
                Spelling.player_id == Player.id, Spelling.text == Player.name
            )
            query = select(Player.id, Player.name).where(
                ~Player.anonymised, Player.merged_into.is_(None), ~spelled.exists()
            )
            for player, name in read_rows(self.connection, query):
                add_spelling(self.change, player, name, may_share=True)

    def _refuse(self, blockers: Iterable[int]) -> None:
        if entries := sorted(set(blockers), reverse=True):
            lines = [
                Message("journal.blocker", entry=n, what=Message.from_json(self.entries[n].summary))
                for n in entries
            ]
            is_final = any(self.entries[n].action in IRREVERSIBLE for n in entries)
            code = "journal.blocked_for_good" if is_final else "journal.blocked"
            refusal = Message(code, entry=self.target.id, later=lines)
            if self.target.action == "player merge":
                refusal = Message("journal.split_instead", refusal=refusal)
            raise LedgerError(refusal.naming(player_names(self.connection, refusal.mentions())))


def _clash(edit: PastEdit, later: PastEdit, ids: set[int]) -> bool:
    if not later.touches(edit.model, ids):
        return False
    own, other = edit.before.keys(), later.before.keys()
    if not edit.kind is later.kind is EditKind.UPDATE or own & other:
        return True
    # A game's columns only make sense together, though whose it is can change beneath a result.
    sides = {"white_id", "black_id"}
    is_apart = {"void"} in (own, other) or (other <= sides and not own & sides)
    return edit.model is Game and not is_apart


def _places(rows: Columns, names: Iterable[str]) -> set[tuple[Any, ...]]:
    columns = (map(name_key, rows[name]) if name == "name" else rows[name] for name in names)
    return set(zip(*columns, strict=True))
