"""Removing a leaver's name, IDs and year of birth from everywhere, while moving no rating."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from sqlalchemy import Connection, Table, select, update

from ledger.actions.links import rename_officers
from ledger.actions.running import Context
from ledger.core.errors import LedgerError
from ledger.core.extras import read_extras
from ledger.core.messages import Message
from ledger.core.names import name_key, name_words
from ledger.core.receipt import Receipt
from ledger.journal.change import Change
from ledger.journal.edits import PastEdit, past_edits
from ledger.requests.players import Anonymise
from ledger.store.bulk import among, read_rows
from ledger.store.lookup import UnknownName, find_player, leaver_key
from ledger.store.models import (
    Club,
    Edit,
    Entry,
    Event,
    Fact,
    Game,
    GroupMember,
    Import,
    OutsideId,
    Player,
    Pool,
    Snapshot,
    Source,
    Spelling,
)
from ledger.store.plain import to_json
from ledger.store.pools import all_pools
from ledger.store.shown_names import player_names

# Text that the organiser or a file supplied, and so may hold a name.
_FREE_TEXT: dict[type[Fact], str] = {
    Event: "name",
    Import: "file_name",
    Source: "name",
    Club: "name",
    Pool: "name",
    GroupMember: "name",
    Player: "public_name",
    Game: "round",
}
_WORD = re.compile(r"\d+|[^\W\d_]+(?:['’][^\W\d_s][^\W\d_]*)?")
_MOST_WORDS = 8


@dataclass
class _Traces:
    """Everything by which the leaver is known, now or in the journal's old rows."""

    players: set[int]
    spellings: set[int] = field(default_factory=set)
    outside_ids: set[int] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    numbers: set[str] = field(default_factory=set)
    years: set[str] = field(default_factory=set)
    # Other players' present names, by their ID and the leaver's name that they once bore.
    misnamed: dict[tuple[int, str], str] = field(default_factory=dict)


def anonymise(context: Context, request: Anonymise) -> Receipt:
    backups = [str(path) for path in context.database.automatic_backups()]

    def work(change: Change) -> None:
        context.database.require_compactable(change.connection)
        _erase(change, request.player)
        if backups:
            change.details.append(Message("players.backups_keep_name", backups=backups))
        change.details.append(Message("players.copies_keep_name"))

    receipt = context.perform(request, work)
    if receipt.entry:
        context.database.compact()
    return receipt


def _erase(change: Change, reference: str) -> None:
    connection = change.connection
    records = _old_rows(connection)
    player, name = _find(change, reference, records)
    if change.ids(Player, Player.id == player, Player.anonymised.is_(True)):
        raise LedgerError("players.anonymised_already", player=player)
    traces = _trace(change, player, records)
    salt = connection.scalar(select(Club.salt)) or ""

    present = change.ids(Player, among(Player.id, traces.players))
    if player in present:
        change.update(Player, [player], born=None, born_after=_earliest_birth(change, player))
    change.update(Player, present, born=None, anonymised=True, public_name=None)
    is_member = Player.left_on.is_(None) | (Player.left_on > date.today())
    change.update(
        Player, change.ids(Player, among(Player.id, present), is_member), left_on=date.today()
    )
    change.update_columns(Player, present, {"name": list(map(_placeholder, present))})
    spellings = change.rows(Spelling, among(Spelling.id, traces.spellings))
    hashed = [leaver_key(salt, key) for key in spellings["key"]]
    change.update_columns(Spelling, spellings["id"], {"text": [None] * len(hashed), "key": hashed})
    change.delete(OutsideId, traces.outside_ids)

    others = select(Spelling.text).where(Spelling.text.is_not(None))
    scrubber = _Scrubber(traces, connection.scalars(others), _placeholder(player))
    for model, column in _FREE_TEXT.items():
        scrub = scrubber.any_trace if model in (Import, Source) else scrubber.full_names
        if model is not Game:
            _rewrite(connection, model.__table__, column, scrub)
    # A round's text can bear on the order of games, so it goes through the journal and is rated.
    for text in connection.scalars(
        select(Game.round).distinct().where(Game.round.is_not(None))
    ).all():
        if text and (scrubbed := scrubber.any_word(text)) != text:
            wordless = scrubbed.replace(scrubber.placeholder, "[removed]")
            change.update(Game, change.ids(Game, Game.round == text), round=wordless)
    _rewrite(connection, Game.__table__, "extras", scrubber.teams)
    _rewrite(connection, Event.__table__, "team_details", scrubber.full_names)
    _rewrite(connection, Entry.__table__, "summary", scrubber.summary)
    for column in ("reason", "actor"):
        _rewrite(connection, Entry.__table__, column, scrubber.any_trace)
    _scrub_old_rows(connection, traces, salt, scrubber)
    rename_officers(change, scrubber.any_trace)

    change.rewrites_past = change.always_kept = True
    change.summary = Message(
        "players.made_anonymous", player=player, placeholder=_placeholder(player)
    )
    change.details += [
        Message("players.what_goes", name=name),
        Message("players.hash_stays"),
    ]
    # "Lind Cup" may honour somebody else, and "Spring Swiss" outlives a Tom Spring.
    events = read_rows(connection, select(Event.id, Event.name).order_by(Event.id))
    if alike := [f'#{n} "{text}"' for n, text in events if scrubber.any_word(text) != text]:
        change.details.append(Message("players.events_alike", alike=alike))


def _find(change: Change, reference: str, records: list[PastEdit]) -> tuple[int, str]:
    """Also somebody who went with an undone import, and is now named only in the journal."""
    try:
        player = find_player(change.connection, reference)
    except UnknownName:
        for edit in records:
            for row in _as_rows(edit.ids, edit.before) if edit.model is Spelling else ():
                is_theirs = row.get("key") == name_key(reference) and "player_id" in row
                if is_theirs and not change.ids(Player, Player.id == row["player_id"]):
                    return row["player_id"], row["text"]
        raise
    return player, player_names(change.connection, [player])[player]


def _placeholder(player: int) -> str:
    return f"Former player {player}"


def _earliest_birth(change: Change, player: int) -> int | None:
    """A stand-in that keeps every K they had, and tells no more than those K already do."""
    born = change.rows(Player, Player.id == player)["born"][0]
    if born is None:
        return None
    bounds = []
    for pool in all_pools(change.connection):
        active = select(Snapshot.period).where(
            Snapshot.player_id == player, Snapshot.pool_id == pool.id
        )
        for period in change.connection.scalars(active).all():
            for year in {period.year, pool.calendar.end(period).year}:
                bounds += [year - age for age in pool.timeline.age_limits if year - age <= born]
    return max(bounds, default=None)


def _old_rows(connection: Connection) -> list[PastEdit]:
    models: list[type[Fact]] = [Player, Spelling, OutsideId, *_FREE_TEXT]
    tables = [model.__tablename__ for model in models]
    return past_edits(connection, Edit.table_name.in_(tables), Edit.before.is_not(None))


def _trace(change: Change, player: int, records: list[PastEdit]) -> _Traces:
    """The journal's rows are partial: an update keeps only the columns that it changed."""
    present: dict[type[Fact], dict[int, dict[str, Any]]] = {}
    for model in (Player, Spelling, OutsideId):
        columns = change.rows(model)
        present[model] = {row["id"]: row for row in _as_rows(columns.pop("id"), columns)}
    rows = {model: list(found.values()) for model, found in present.items()}
    traces = _Traces({player})
    while (
        merged := {r["id"] for r in rows[Player] if r["merged_into"] in traces.players}
        - traces.players
    ):
        traces.players |= merged
    for edit in records:
        if edit.model in rows:
            rows[edit.model] += _as_rows(edit.ids, edit.before)

    def theirs(model: type[Fact]) -> set[int]:
        # A row that has since been moved to somebody else is that person's.
        latest = (present[model].get(row["id"], row) for row in rows[model])
        return {row["id"] for row in latest if row.get("player_id") in traces.players}

    def values(model: type[Fact], ids: set[int], name: str) -> set[str]:
        return {str(row[name]) for row in rows[model] if row["id"] in ids and row.get(name)}

    # An import that was undone may have held them as another player, now only in the journal.
    keys = values(Spelling, theirs(Spelling), "key")
    alike = [row for row in rows[Spelling] if row.get("key") in keys]
    earlier = {row["player_id"] for row in alike if "player_id" in row}
    traces.players |= earlier - present[Player].keys()
    traces.spellings = theirs(Spelling) | ({row["id"] for row in alike} - present[Spelling].keys())
    traces.outside_ids = theirs(OutsideId)
    traces.names = values(Spelling, traces.spellings, "text")
    traces.names |= {
        name
        for name in values(Player, traces.players, "public_name")
        if len(name_words(name)) > 1 or len(name) > 2
    }
    traces.numbers = values(OutsideId, traces.outside_ids, "value")

    # After a split or a slip, the name can be left on a row that is not theirs.
    others = (row for n, row in present[Spelling].items() if n not in traces.spellings)
    keys = set(map(name_key, traces.names)) - {row["key"] for row in others}
    for row in rows[Player]:
        if (now := present[Player].get(row["id"])) and name_key(row.get("name", "")) in keys:
            if name_key(now["name"]) in keys:
                traces.players.add(row["id"])  # merged into somebody, and split off again
            else:
                traces.misnamed[row["id"], row["name"]] = now["name"]
    traces.years = values(Player, traces.players, "born")
    return traces


def _as_rows(ids: list[int], columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    return [{"id": n, **{name: v[at] for name, v in columns.items()}} for at, n in enumerate(ids)]


class _Scrubber:
    """Finds a name in free text, in any case and word order, with or without its accents."""

    def __init__(self, traces: _Traces, others: Iterable[str | None], placeholder: str) -> None:
        self.placeholder, self.traces = placeholder, traces
        spelled = [words for name in traces.names if (words := name_words(name))]
        staying = [name_words(name or "") for name in others]
        self.wholes = _in_any_order(spelled)
        # "Ada Lind" is not about a leaver known only as Ada.
        self.longer = _in_any_order(
            words for words in staying if any(set(own) < set(words) for own in spelled)
        )
        shared_words = {word for words in staying for word in words}
        self.own_words = {w for words in spelled for w in words if len(w) > 2} - shared_words

    def full_names(self, text: str) -> str:
        return self._replaced(text, set())

    def any_word(self, text: str) -> str:
        """Also a surname or a given name on its own, unless another player has it too."""
        return self._replaced(text, self.own_words)

    def teams(self, stored: str) -> str:
        """In a game's extras."""
        extras = read_extras(stored)
        return extras._replace(teams=tuple(map(self.full_names, extras.teams))).text or stored

    def summary(self, stored: str) -> str:
        return self._scrubbed(Message.from_json(stored)).to_json()

    def _scrubbed(self, message: Message) -> Message:
        """Values are the organiser's text. An old entry's are our words, which mostly stay."""
        scrub = self.full_names if message.code == "journal.stored" else self.any_trace

        def scrubbed(value: Any) -> Any:
            if isinstance(value, Message):
                return self._scrubbed(value)
            if isinstance(value, list):
                return [scrubbed(each) for each in value]
            return scrub(value) if type(value) is str else value

        return Message(message.code, **{k: scrubbed(v) for k, v in message.values.items()})

    def any_trace(self, text: str) -> str:
        """Also an ID and, where they are named, their year of birth."""
        scrubbed = self.any_word(text)
        numbers = self.traces.numbers | (self.traces.years if scrubbed != text else set())
        return re.sub(
            r"\d+", lambda found: "[removed]" if found[0] in numbers else found[0], scrubbed
        )

    def _replaced(self, text: str, single_words: set[str]) -> str:
        words = list(_WORD.finditer(text))
        keys = [name_key(word[0]) for word in words]
        pieces, done, at = [], 0, 0
        while at < len(words):
            sizes = range(min(_MOST_WORDS, len(words) - at), 0, -1)
            runs = [(n, "".join(keys[at : at + n])) for n in sizes]
            size = next((n for n, run in runs if run in self.wholes), 0) or keys[at] in single_words
            if (spared := next((n for n, run in runs if run in self.longer), 0)) > size:
                size = spared
            elif size:
                pieces += [text[done : words[at].start()], self.placeholder]
                done = words[at + size - 1].end()
            at += size or 1
        return "".join(pieces) + text[done:]


def _in_any_order(names: Iterable[list[str]]) -> set[str]:
    return {"".join(words[turn:] + words[:turn]) for words in names for turn in range(len(words))}


def _rewrite(connection: Connection, table: Table, name: str, scrub: Callable[[str], str]) -> None:
    """Outside the journal, which must not keep what was there before."""
    column = table.c[name]
    for row, text in read_rows(connection, select(table.c.id, column).where(column.is_not(None))):
        if (scrubbed := scrub(text)) != text:
            connection.execute(update(table).where(table.c.id == row).values({name: scrubbed}))


def _scrub_old_rows(
    connection: Connection, traces: _Traces, salt: str, scrubber: _Scrubber
) -> None:
    def hashed(key: str) -> str:
        return key if re.fullmatch("#[0-9a-f]{32}", key) else leaver_key(salt, key)

    def blank(*_: object) -> None:
        return None

    scrubs: dict[type[Fact], tuple[set[int], dict[str, Callable[[int, Any], Any]]]] = {
        Player: (
            traces.players,
            {
                "name": lambda n, _: _placeholder(n),
                "born": blank,
                "public_name": blank,
                "anonymised": lambda *_: True,
            },
        ),
        Spelling: (traces.spellings, {"text": blank, "key": lambda _, key: hashed(key)}),
        OutsideId: (traces.outside_ids, {"value": lambda n, _: f"removed-{n}"}),
    }
    for edit in _old_rows(connection):
        theirs, columns = scrubs.get(edit.model, (set(), {}))
        ids, before, after = edit.ids, edit.before, dict(edit.before)
        for name in columns.keys() & before.keys():
            pairs = zip(ids, before[name], strict=True)
            after[name] = [columns[name](n, value) if n in theirs else value for n, value in pairs]
        if edit.model is Player and "name" in before:
            named = zip(ids, after["name"], strict=True)
            after["name"] = [traces.misnamed.get(pair, pair[1]) for pair in named]
        if (name := _FREE_TEXT.get(edit.model, "")) in before:
            # An event's former name is on show nowhere, so nothing is lost by being thorough.
            after[name] = [text and scrubber.any_trace(text) for text in after[name]]
        for name, scrub in (("extras", scrubber.teams), ("team_details", scrubber.full_names)):
            if name in before:
                after[name] = [text and scrub(text) for text in before[name]]
        if after != before:
            chosen = Edit.entry_id == edit.entry, Edit.position == edit.position
            connection.execute(update(Edit).where(*chosen).values(before=to_json(after)))
