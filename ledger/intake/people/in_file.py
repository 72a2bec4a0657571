"""The people of one file, and which of the ledger's players they are."""

import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, compress

from ledger.core.errors import Problem
from ledger.core.messages import Message
from ledger.formats.records import Person
from ledger.intake.asking import games_by_id
from ledger.intake.events.editions import Edition
from ledger.intake.people.resolver import KnownSpelling, PlayerResolver
from ledger.intake.sources.rows import FileRows, picked
from ledger.journal.change import Change
from ledger.rating.model import Game
from ledger.store.models import Player


class PeopleInFile:
    """Only rows that bring something new are resolved, so an old file is never asked about."""

    def __init__(
        self, change: Change, resolver: PlayerResolver, file: FileRows, editions: list[Edition]
    ) -> None:
        self.change, self.resolver, self.file, self.games = change, resolver, file, file.games
        self._entrants = [[each.person for each in e.record.entrants] for e in editions]
        self.spelled: dict[Person, KnownSpelling] = {}
        self.player_of: dict[Person | None, int] = {}

    def outsiders(self, rows: Sequence[int]) -> set[int]:
        """Those of these rows that name somebody who is not a member."""
        members = set(self.change.ids(Player, ~Player.guest, ~Player.anonymised))
        sides = [picked(side, rows) for side in (self.games.white, self.games.black)]
        strangers = {
            person
            for person in filter(None, {*sides[0], *sides[1], *chain(*self._entrants)})
            if members.isdisjoint(self.resolver.players_of(self.file.names[person]))
            and self.resolver.vouched_for(person) not in members
        }
        self._entrants = [[p for p in group if p not in strangers] for group in self._entrants]
        return {n for n, *pair in zip(rows, *sides, strict=True) if not strangers.isdisjoint(pair)}

    def resolve(
        self,
        added: Sequence[int],
        corrected: Sequence[int],
        known_games: Callable[[], Mapping[int, int]],
    ) -> None:
        """Find or add their players. `known_games` gives, by row, the games of unchanged rows."""
        resolver = self.resolver
        rows = sorted([*added, *corrected]) if corrected else added
        white, black = picked(self.games.white, rows), picked(self.games.black, rows)
        in_order = chain(*self._entrants, chain.from_iterable(zip(white, black, strict=True)))
        people = list(filter(None, dict.fromkeys(in_order)))
        distinct: list[Sequence[Person]] = [group for group in self._entrants if group]
        name_of = self.file.names.__getitem__
        if len(set(map(name_of, people))) < len(people):
            alike = map(operator.eq, map(name_of, white), map(name_of, black))
            pairs = dict.fromkeys(compress(zip(white, black, strict=True), alike))
            distinct += [(one, other) for one, other in pairs if one and other]
        shared = {person for person in people if resolver.is_in_doubt(person.name)}
        # A new row with a shared name may mean either, unless the file lists its entrants.
        if shared:
            in_new_rows = {*picked(self.games.white, added), *picked(self.games.black, added)}
            shared -= in_new_rows.difference(*self._entrants)
        hints = self._as_before(shared, known_games()) if shared else {}
        self.spelled = resolver.resolve(people, self.file.file_name, distinct, hints)
        self.player_of = {person: spelled.player for person, spelled in self.spelled.items()}
        resolver.save()

    def _as_before(self, people: set[Person], known: Mapping[int, int]) -> dict[Person, int]:
        """Which of several namesakes each was in the rows that have not changed."""
        white, black = self.games.white, self.games.black
        rows = {n: game for n, game in known.items() if white[n] in people or black[n] in people}
        games = games_by_id(self.change, rows.values())
        return {
            person: player
            for index, game in rows.items()
            for person, player in (
                (white[index], games[game].white),
                (black[index], games[game].black),
            )
            if person in people and person
        }

    def known_player(self, person: Person) -> int | None:
        """For somebody who may have no new row; None unless their name leads to one player."""
        players = self.resolver.players_of(self.resolver.name_of(person))
        return self.player_of.get(person) or (min(players) if len(players) == 1 else None)

    def game(self, index: int) -> Game:
        """A resolved row as a game, whose ID is the row's index."""
        games, player = self.games, self.player_of.get
        cells = games.day[index], player(games.white[index]), player(games.black[index])
        details = games.time[index], None, games.round[index], games.coloured[index]
        return Game._make((index, *cells, games.outcome[index], *details, 0, False, None))

    def games_of(self, rows: Sequence[int]) -> Callable[[], list[Game]]:
        sides = self.games.white, self.games.black
        return lambda: [
            self.game(index)
            for index in rows
            if all(side[index] is None or side[index] in self.player_of for side in sides)
        ]

    def one_player_twice(self, rows: Sequence[int]) -> dict[int, Problem]:
        if len(set(self.player_of.values())) == len(self.player_of):
            return {}
        player, white, black = self.player_of.get, self.games.white, self.games.black
        return {
            index: Problem(
                self.file.place(index),
                Message("names.one_player", one=one.name, other=other.name),
            )
            for index in rows
            if (one := white[index]) and (other := black[index]) and player(one) == player(other)
        }
