"""Is this the same person? From the names in a file to players and their spellings."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import repeat
from typing import NamedTuple

from sqlalchemy import func, select

from ledger.core.errors import AmbiguousName, LedgerError
from ledger.core.memo import Memo
from ledger.core.messages import Mention, Message
from ledger.core.names import name_key, name_words, plain_form, tidy, words_agree
from ledger.core.questions import Answers, Question
from ledger.formats.records import Person
from ledger.journal.change import Change
from ledger.store.bulk import among, read_columns, read_rows
from ledger.store.lookup import find_player, leaver_key, split_number
from ledger.store.models import Club, Game, GameChange, OutsideId, Player, Spelling
from ledger.store.pools import all_pools
from ledger.store.seats import involving
from ledger.store.shown_names import player_names

FIDE = "fide"
NEW_PLAYER = "new"


class KnownSpelling(NamedTuple):
    id: int
    player: int
    text: str | None
    key: str
    preferred: bool


class PlayerResolver:
    """Everybody the ledger knows, and those being added. `save` writes the additions.

    `players` maps a name in a file to the PLAYER it is, or to NEW_PLAYER.
    """

    def __init__(
        self, change: Change, players: Mapping[str, str], answers: Answers | None = None
    ) -> None:
        self.change, self._asked = change, answers or Answers()
        self.answers = {tidy(name).casefold(): said for name, said in players.items()}
        connection = change.connection
        query = select(Spelling.id, Spelling.player_id, Spelling.text, Spelling.key)
        ids, *_, keys, _ = columns = read_columns(connection, query.add_columns(Spelling.preferred))
        stored = list(map(tuple.__new__, repeat(KnownSpelling), zip(*columns, strict=True)))
        self.spellings: dict[int, KnownSpelling] = dict(zip(ids, stored, strict=True))
        self._by_key: dict[str, list[KnownSpelling]] = {}
        for key, spelled in zip(keys, stored, strict=True):
            self._by_key.setdefault(key, []).append(spelled)
        query_ids = select(OutsideId.value, OutsideId.player_id).where(OutsideId.scheme == FIDE)
        self.id_holders: dict[str, int] = dict(read_rows(connection, query_ids))
        self.has_id = set(self.id_holders.values())
        leavers = select(Player.id, Player.name).where(Player.anonymised)
        self.leavers: dict[int, str] = dict(read_rows(connection, leavers))
        self._placeholders = {
            name_key(self.leavers[each.player]): each.key
            for each in (stored if self.leavers else ())
            if each.player in self.leavers
        }
        self._salt = connection.scalar(select(Club.salt)) or ""
        self._keys = Memo(name_key)
        self.new_players: dict[int, Person] = {}
        self._first_unsaved = 0
        self._new_spellings: list[KnownSpelling] = []
        self._new_ids: list[str] = []
        self._births: dict[int, int] = {}
        self._matched: list[Message] = []

    def token(self, key: str) -> str:
        """A name key in the form that a leaver's old games, too, can be compared with."""
        if self.leavers and (hashed := leaver_key(self._salt, key)) in self._by_key:
            return hashed
        return self._placeholders.get(key, key)

    def name_of(self, person: Person) -> int | str:
        """How a source remembers a name: see `ledger.intake.sources.rows.Name`."""
        name, number = self._numbered(person.name)
        if number is not None:
            return -number
        known = self.known_as(name)
        return min(each.id for each in known) if known else " ".join(name_words(name)) or name

    def players_of(self, name: int | str | None) -> set[int]:
        """Those whom such a remembered name can mean."""
        if isinstance(name, int) and name < 0:
            return {-name}
        spelled = self.spellings.get(name) if isinstance(name, int) else None
        if spelled is None:
            return set()
        return (
            {each.player for each in self.known_as(spelled.text)}
            if spelled.text
            else {spelled.player}
        )

    def _sole_player(self, name: str) -> int | None:
        players = {spelled.player for spelled in self.known_as(name)}
        return players.pop() if len(players) == 1 else None

    def vouched_for(self, person: Person) -> int | None:
        """The player that an answer, a number or an outside ID says this is."""
        name, number = self._numbered(person.name)
        said = self.answers.get(name.casefold())
        if number is None and said and said.casefold() != NEW_PLAYER:
            number = self._sole_player(said) if "#" not in said else None
            number = number or self._answered(said)
        holder = self.id_holders.get(person.fide_id or "")
        if number is None and holder is not None and self._fits(name, holder):
            return holder
        return number

    def resolve(
        self,
        people: Iterable[Person],
        where: str,
        distinct: Iterable[Collection[Person]] = (),
        hints: Mapping[Person, int] | None = None,
    ) -> dict[Person, KnownSpelling]:
        """Each person's spelling, and so their player; both are added if new.

        The people in each group of `distinct` are known to be different. `hints` settle namesakes.
        """
        taken_near: dict[Person, list[dict[int, str]]] = defaultdict(list)
        for group in distinct:
            taken: dict[int, str] = {}
            for person in group:
                taken_near[person].append(taken)
        resolved = {}
        # The surest go first, so that a looser match cannot take their place.
        for person in sorted(people, key=self._doubt) if self.spellings else people:
            groups = taken_near.get(person, [])
            player = self._player_for(person, where, groups, (hints or {}).get(person))
            resolved[person] = self._spelling_for(player, self._numbered(person.name)[0])
            self._learn(player, person, where)
            for taken in groups:
                taken[player] = person.name
        return resolved

    def save(self) -> None:
        change = self.change
        players = list(self.new_players.items())[self._first_unsaved :]
        self._first_unsaved = len(self.new_players)
        flags = {"guest": False, "anonymised": False}
        change.insert_rows(
            Player, [{"id": n, "name": p.name, "born": p.born, **flags} for n, p in players]
        )
        columns = "id", "player_id", "text", "key", "preferred"
        change.insert_rows(
            Spelling, [dict(zip(columns, each, strict=True)) for each in self._new_spellings]
        )
        change.insert_rows(
            OutsideId,
            [{"player_id": self.id_holders[v], "scheme": FIDE, "value": v} for v in self._new_ids],
        )
        if self._births:
            blank = change.ids(Player, among(Player.id, self._births), Player.born.is_(None))
            _ask_if_k_changes(change, blank)
            change.update_columns(Player, blank, {"born": [self._births[p] for p in blank]})
        if self._matched:
            change.details.append(Message("names.matched", matches=self._matched))
        self._new_spellings, self._new_ids, self._births, self._matched = [], [], {}, []

    def known_as(self, name: str) -> list[KnownSpelling]:
        key = self._keys[name]
        token = self.token(key)
        alike = [each for each in self._by_key.get(key, ()) if words_agree(each.text or name, name)]
        return alike + (self._by_key[token] if token != key else [])

    def is_in_doubt(self, name: str) -> bool:
        """Whether it may mean more than one player, or somebody new rather than a leaver."""
        known = self.known_as(name)
        return len(known) > 1 or (bool(known) and known[0].text is None)

    def _index(self, spelled: KnownSpelling) -> None:
        self.spellings[spelled.id] = spelled
        self._by_key.setdefault(spelled.key, []).append(spelled)

    def _numbered(self, written: str) -> tuple[str, int | None]:
        """ "Ada Lind #12" is player 12, provided that she is called Ada Lind."""
        name, number = split_number(written)
        if number is not None and any(each.player == number for each in self.known_as(name)):
            return name, number
        return written, None

    def _answered(self, said: str) -> int | None:
        try:
            return find_player(self.change.connection, said)
        except LedgerError:
            if self._keys[said] in self._by_key or "#" in said:
                raise
            return None  # perhaps somebody further on in the same file

    def _doubt(self, person: Person) -> int:
        if person.fide_id in self.id_holders:
            return 0
        return 1 if _same_text(self.known_as(person.name), person.name) else 2

    def _fits(self, name: str, player: int) -> bool:
        if any(each.player == player for each in self.known_as(name)):
            return True
        from ledger.core.likeness import are_alike

        query = select(Spelling.text).where(Spelling.player_id == player)
        texts = [*self.change.connection.scalars(query)]
        if player in self.new_players:
            texts.append(self.new_players[player].name)
        return any(text and are_alike(name, text) for text in texts)

    def _player_for(
        self, person: Person, where: str, groups: list[dict[int, str]], hint: int | None
    ) -> int:
        def is_free(player: int) -> bool:
            return not any(player in taken for taken in groups)

        name = self._numbered(person.name)[0]
        said = self.answers.get(name.casefold())
        if (player := self.vouched_for(person)) is not None and is_free(player):
            if said:
                self._remember(name, player)
            return player
        if said and said.casefold() != NEW_PLAYER and player is None:
            player = self._add(Person(tidy(said)))
            self._spelling_for(player, tidy(said))
            return player
        known = self.known_as(name)
        if person.fide_id and person.fide_id not in self.id_holders:
            known = [each for each in known if each.player not in self.has_id]
        if free := [each for each in known if is_free(each.player)]:
            if self._is_a_newcomer(name, where, free, hint):
                player = self._add(Person(name, person.fide_id, person.born))
                self._spelling_for(player, name)
                self._remember(name, player)
                return player
            return self._choose(person, name, where, free, hint)
        if same := _same_text(known, name):
            rivals = {taken.get(same[0].player, "").casefold() for taken in groups}
            if name.casefold() not in rivals:
                return same[0].player  # two known spellings of one player: the row will be refused
        if self.known_as(name):
            self.change.notes.append(Message("names.namesake", where=where, name=name))
        return self._add(Person(name, person.fide_id, person.born))

    def _is_a_newcomer(
        self, name: str, where: str, known: list[KnownSpelling], hint: int | None
    ) -> bool:
        """Asked where only somebody who was anonymised had this name."""
        leaver = known[0].player
        is_open = all(each.text is None and not each.preferred for each in known)
        if not is_open or hint or self._keys[name] in self._placeholders:
            return False
        text = Message("names.leaver", where=where, name=name, former=self.leavers[leaver])
        choices = {"newcomer": Message("names.newcomer"), "former": Message("names.former")}
        if self._asked.to(Question(f"leaver@#{leaver}", text, choices)) == "newcomer":
            return True
        self.change.update(Spelling, [known[0].id], preferred=True)
        return False

    def respell(self, spelled: KnownSpelling, text: str) -> None:
        """Put a spelling right, and the name shown if it is that one."""
        right = spelled._replace(text=text, key=self._keys[text])
        self._by_key[spelled.key].remove(spelled)
        self._index(right)
        self.change.update(Spelling, [right.id], text=right.text, key=right.key)
        shown = self.change.ids(Player, Player.id == right.player, Player.name == spelled.text)
        self.change.update(Player, shown, name=text)

    def _choose(
        self, person: Person, name: str, where: str, known: list[KnownSpelling], hint: int | None
    ) -> int:
        if all(each.text for each in known):
            known = _same_text(known, name) or known
        players = list(dict.fromkeys(each.player for each in known))
        if len(players) == 1:
            return players[0]
        if hint in players:
            return hint
        self.save()
        query = select(Player.id, Player.name, Player.born).where(among(Player.id, players))
        rows = read_rows(self.change.connection, query.order_by(Player.id))
        if person.born and len(same := [row for row in rows if row[2] == person.born]) == 1:
            return int(same[0][0])
        if len(preferred := {each.player for each in known if each.preferred}) == 1:
            player = preferred.pop()
            other = max(set(players) - {player})
            self.change.notes.append(
                Message("names.as_answered", name=name, player=player, other=other)
            )
            return player
        labels = {}
        for player, shown, born in rows:
            latest = select(func.max(Game.played_on)).where(involving([player]), ~Game.void)
            day = self.change.connection.scalar(latest)
            facts = [Message("names.born", year=born)] if born else []
            facts += [Message("names.last_game", day=day)] if day else []
            labels[f"#{player}"] = Message("names.candidate", facts=[shown, *facts])
        raise AmbiguousName(name, where, labels)

    def _remember(self, name: str, player: int) -> None:
        known = self.known_as(name)
        if len({each.player for each in known}) > 1:
            self.save()
            ids = sorted(each.id for each in known)
            preferred = [self.spellings[each].player == player for each in ids]
            self.change.update_columns(Spelling, ids, {"preferred": preferred})

    def _add(self, person: Person) -> int:
        player = self.change.new_ids(Player)[0]
        self.new_players[player] = person
        return player

    def add_namesake(self, person: Person, where: str) -> int:
        player = self._add(person)
        self._spelling_for(player, person.name)
        self._learn(player, person, where)
        return player

    def _spelling_for(self, player: int, name: str) -> KnownSpelling:
        own = before = [each for each in self.known_as(name) if each.player == player]
        if own and (player in self.leavers or (own := _same_text(own, name))):
            return own[0]
        key = self._keys[name]
        text, key = (None, leaver_key(self._salt, key)) if player in self.leavers else (name, key)
        spelled = KnownSpelling(self.change.new_ids(Spelling)[0], player, text, key, False)
        self._index(spelled)
        self._new_spellings.append(spelled)
        is_first = player in self.new_players and self.new_players[player].name == name
        # Another order or case of a name that the player has is not worth a word.
        if (
            text
            and not is_first
            and plain_form(name) not in {plain_form(e.text or "") for e in before}
        ):
            self._matched.append(Message("names.match", name=name, player=Mention(player)))
        return spelled

    def _learn(self, player: int, person: Person, where: str) -> None:
        if player in self.leavers:
            return
        if person.born and (player not in self.new_players or not self.new_players[player].born):
            self._births.setdefault(player, person.born)
        if not person.fide_id:
            return
        holder = self.id_holders.get(person.fide_id)
        if holder is None:
            self.id_holders[person.fide_id] = player
            self.has_id.add(player)
            self._new_ids.append(person.fide_id)
        elif holder != player:
            owner = self.new_players[holder].name if holder in self.new_players else None
            owner = owner or player_names(self.change.connection, [holder])[holder]
            advice = Message("players.merge_them", duplicate=f'"#{player}"', kept=f'"#{holder}"')
            values = {"name": person.name, "id": person.fide_id, "owner": owner, "advice": advice}
            self.change.notes.append(Message("names.id_elsewhere", where=where, **values))


def _ask_if_k_changes(change: Change, players: Collection[int]) -> None:
    """A year of birth can change the K of games that are rated already."""
    if not any(pool.timeline.age_limits for pool in all_pools(change.connection)):
        return
    query = select(GameChange.game_id, GameChange.white_k, GameChange.black_k).join(Game)
    query = query.where(involving(players))
    before = set(read_rows(change.connection, query))

    def compare() -> None:
        if changed := before.difference(read_rows(change.connection, query)):
            change.rewrites_past = True
            change.details.append(Message("names.birth_changes_k", count=len(changed)))

    change.after_rating.append(compare)


def _same_text(known: list[KnownSpelling], name: str) -> list[KnownSpelling]:
    """Those that differ from `name` in case at most."""
    return [each for each in known if each.text and each.text.casefold() == name.casefold()]
