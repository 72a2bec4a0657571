"""From what is typed for a game to its sides and its result."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import name_key, tidy
from ledger.core.outcome import Outcome, Status
from ledger.core.score import Score
from ledger.core.wording import TERMINAL
from ledger.formats.records import Particulars, Person
from ledger.formats.values.people import NoPerson, Pairing, People, no_person, settle
from ledger.formats.values.scores import parse_score
from ledger.formats.values.sides import outcome_of_places, parse_places, parse_side
from ledger.intake.people.resolver import NEW_PLAYER
from ledger.journal.change import Change
from ledger.store.lookup import UnknownName, find_player, is_one_name
from ledger.store.pools import pool_habits
from ledger.store.shown_names import player_names

Side = Sequence[Person | None] | NoPerson  # None is a partner who is not named, and comes last

_OTHER_SIGNS = re.compile("[/&]")


class TypedGame(NamedTuple):
    white: Person | None
    black: Person | None
    outcome: Outcome
    particulars: Particulars | None
    may_have_colours: bool
    note: Message | None = None
    is_swapped: bool = False  # as a bye's player is always first


class GameTyping:
    """A known player is named with their number, so that nothing is asked about them."""

    def __init__(self, change: Change, pool_id: int, *, may_be_new: bool) -> None:
        self.connection, self.people, self.may_be_new = change.connection, People(), may_be_new
        self.habits = pool_habits(change.connection, pool_id)
        self.has_scores = self.habits.has_scores

    def game(self, white: str, black: str, result: str) -> TypedGame:
        """With neither Black nor a result, `white` is the whole order of finishing."""
        if not (black or result):
            return self.by_places(white)
        return self.between(self.side(white), self.side(black), *self.result(result))

    def result(self, text: str) -> tuple[Outcome, Score | None]:
        """Outside a pool that keeps scores, 1-1 is more likely a slip."""
        outcome, score = parse_score(text, match_scores=self.has_scores)
        return outcome, None if score and score.points in ((1, 0), (0, 1)) else score

    def between(self, white: Side, black: Side, outcome: Outcome, score: Score | None) -> TypedGame:
        first, second = (
            side if isinstance(side, NoPerson) else side[0] or NoPerson.NOBODY
            for side in (white, black)
        )
        pairing = settle(first, second, outcome)
        if not isinstance(pairing, Pairing):
            raise LedgerError("games.two_players")
        typed = [() if isinstance(side, NoPerson) else side for side in (white, black)]
        sides = tuple(tuple(filter(None, side)) for side in typed)
        _refuse_twice(sides)
        if pairing.outcome.status is Status.PLAYED and not all(map(all, typed)):
            note = Message("cells.unnamed_partner")
            pairing = pairing._replace(outcome=pairing.outcome.unrated(), note=note)
        if pairing.swapped:
            sides, score = sides[::-1], score and score.swapped()
        sides = sides if max(map(len, sides)) > 1 else ()
        score = score if pairing.white and pairing.black else None
        particulars = Particulars(sides, score=score) if sides or score else None
        return TypedGame(
            pairing.white,
            pairing.black,
            pairing.outcome,
            particulars,
            not sides,
            pairing.note,
            pairing.swapped,
        )

    def by_places(self, text: str) -> TypedGame:
        names, places = parse_places(text)
        sides = tuple(tuple(p for name in side for p in self._people(name)) for side in names)
        outcome = outcome_of_places(places)
        if len(sides) == 2:
            return self.between(sides[0], sides[1], outcome, None)._replace(may_have_colours=False)
        _refuse_twice(sides)
        return TypedGame(
            sides[0][0], sides[1][0], outcome, Particulars(sides, tuple(places)), False
        )

    def side(self, text: str) -> Side:
        if stand_in := no_person(text):
            return stand_in
        names = [text] if is_one_name(self.connection, text, "+") else parse_side(text)
        named = [name for name in names if no_person(name) is not NoPerson.NOBODY]
        people = [person for name in named for person in self._people(name)]
        return [*people, *[None] * (len(names) - len(named))]

    def _people(self, text: str) -> list[Person]:
        """Known players can be joined by / or & too. Trinidad & Tobago is one name."""
        sign = _OTHER_SIGNS.search(text)
        if sign and not is_one_name(self.connection, text, sign[0]):
            parts = [tidy(part) for part in _OTHER_SIGNS.split(text)]
            known = [part for part in parts if part and self._player(part)]
            if known == parts:
                return [self._known(part) for part in parts]
            if known:
                raise LedgerError("games.name_or_partners", text=tidy(text))
        return [self._person(text)]

    def _player(self, name: str) -> int | None:
        with suppress(UnknownName):
            return find_player(self.connection, name)
        return None

    def _person(self, name: str) -> Person:
        try:
            return self._known(name)
        except UnknownName as error:
            if self.may_be_new and isinstance(person := self.people.side(name), Person):
                return person
            raise LedgerError("games.unknown_player", cause=error.message) from None

    def _known(self, name: str) -> Person:
        player = find_player(self.connection, name)
        person = self.people.side(f"{player_names(self.connection, [player])[player]} #{player}")
        assert isinstance(person, Person)
        return person


class AskingTyping(GameTyping):
    """For somebody who can be asked who each unknown name is. `answers` are a PLAYER or "new".

    They hold for these games alone: "Ben", typed in haste, must not become a spelling.
    """

    def __init__(self, change: Change, pool_id: int, answers: Mapping[str, str]) -> None:
        super().__init__(change, pool_id, may_be_new=True)
        self._answers = {tidy(name).casefold(): said for name, said in answers.items()}
        self._unknown: dict[str, str] = {}  # as first typed, by its key
        self.unanswered: dict[str, list[str]] = {}  # each name's nearest

    def _person(self, name: str) -> Person:
        try:
            return self._known(name)
        except UnknownName as error:
            nearest = error.message.values.get("names", [])
        first = self._unknown.setdefault(name_key(name), name)
        said = self._answers.get(first.casefold())
        if said is None and first not in self.unanswered:
            from ledger.core.likeness import are_alike

            alike = [other for other in self.unanswered if are_alike(first, other)]
            self.unanswered[first] = [*dict.fromkeys(map(self._shown, nearest)), *alike]
        return super()._person(first if said in (None, NEW_PLAYER) else str(said))

    def _shown(self, spelling: str) -> str:
        """The name that its player goes by, unless it fits several."""
        with suppress(LedgerError):
            player = find_player(self.connection, spelling)
            return TERMINAL(player_names(self.connection, [player])[player])
        return spelling


def _refuse_twice(sides: Sequence[Sequence[Person]]) -> None:
    people = [person for side in sides for person in side]
    if twice := [person for person in people if people.count(person) > 1]:
        raise LedgerError("games.named_twice", name=twice[0].name)
