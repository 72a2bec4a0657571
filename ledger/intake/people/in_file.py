"""The people of one file, and which of the ledger's players they are."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import chain, combinations

from ledger.core.errors import Problem
from ledger.core.extras import Seat
from ledger.core.messages import Message
from ledger.formats.records import Person
from ledger.intake.asking import games_by_id
from ledger.intake.events.editions import Edition
from ledger.intake.people.resolver import KnownSpelling, PlayerResolver
from ledger.intake.sources.rows import FileRows, extras_of, picked, sides_of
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
        self._seat = cache(self._new_seat)

    def outsiders(self, rows: Sequence[int]) -> set[int]:
        """Those of these rows that name somebody who is not a member."""
        members = set(self.change.ids(Player, ~Player.guest, ~Player.anonymised))
        strangers = {
            person
            for person in {*self._people(rows), *chain(*self._entrants)}
            if members.isdisjoint(self.resolver.players_of(self.file.names[person]))
            and self.resolver.vouched_for(person) not in members
        }
        self._entrants = [[p for p in group if p not in strangers] for group in self._entrants]
        return {n for n in rows if not strangers.isdisjoint(self.games.players(n))}

    def _people(self, rows: Sequence[int]) -> list[Person]:
        """In order of first appearance."""
        white, black = picked(self.games.white, rows), picked(self.games.black, rows)
        each = (
            map(self.games.players, rows)
            if self.file.has_extras
            else zip(white, black, strict=True)
        )
        return list(filter(None, dict.fromkeys(chain.from_iterable(each))))

    def resolve(
        self,
        added: Sequence[int],
        corrected: Sequence[int],
        known_games: Callable[[], Mapping[int, int]],
    ) -> None:
        """Find or add their players. `known_games` gives, by row, the games of unchanged rows."""
        resolver = self.resolver
        rows = sorted([*added, *corrected]) if corrected else added
        people = list(dict.fromkeys(chain(*self._entrants, self._people(rows))))
        distinct: list[Sequence[Person]] = [group for group in self._entrants if group]
        name_of = self.file.names.__getitem__
        if len(set(map(name_of, people))) < len(people):
            bearers = Counter(map(name_of, people))
            alike = {person for person in people if bearers[name_of(person)] > 1}
            near = (tuple(p for p in self.games.players(row) if p in alike) for row in rows)
            distinct += [g for g in dict.fromkeys(near) if len(set(map(name_of, g))) < len(g)]
        shared = {person for person in people if resolver.is_in_doubt(person.name)}
        # A new row with a shared name may mean either, unless the file lists its entrants.
        if shared:
            in_new_rows = set(self._people(added))
            shared -= in_new_rows.difference(*self._entrants)
        hints = self._as_before(shared, known_games()) if shared else {}
        self.spelled = resolver.resolve(people, self.file.file_name, distinct, hints)
        self.player_of = {person: spelled.player for person, spelled in self.spelled.items()}
        resolver.save()

    def _as_before(self, people: set[Person], known: Mapping[int, int]) -> dict[Person, int]:
        """Which of several namesakes each was in the rows that have not changed."""
        rows = {
            n: game for n, game in known.items() if not people.isdisjoint(self.games.players(n))
        }
        games = games_by_id(self.change, rows.values())
        return {
            person: player
            for index, game in rows.items()
            for named, side in zip(sides_of(self.games, index), games[game].sides, strict=False)
            for person, player in zip(named, side, strict=False)
            if person in people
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
        return Game._make(
            (index, *cells, games.outcome[index], *details, 0, False, None, self.extras(index))
        )

    def extras(self, index: int) -> str | None:
        return extras_of(self.games.particulars[index], self._seat).text

    def _new_seat(self, side: int, person: Person) -> Seat:
        spelled = self.spelled[person]
        return Seat(side, spelled.player, spelled.id)

    def games_of(self, rows: Sequence[int]) -> Callable[[], list[Game]]:
        return lambda: [
            self.game(index)
            for index in rows
            if all(person in self.player_of for person in self.games.players(index))
        ]

    def one_player_twice(self, rows: Sequence[int]) -> dict[int, Problem]:
        bearers = Counter(self.player_of.values())
        doubled = {person for person, player in self.player_of.items() if bearers[player] > 1}
        problems = {}
        for index in rows if doubled else ():
            for one, other in combinations(
                [p for p in self.games.players(index) if p in doubled], 2
            ):
                if self.player_of[one] == self.player_of[other]:
                    fault = Message("names.one_player", one=one.name, other=other.name)
                    problems[index] = Problem(self.file.place(index), fault)
        return problems
