"""The actions of a `Ledger` on games, players and events. What is None stays as it is."""

import datetime
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from ledger.api.base import Day, Reference, answers_from, as_choice, as_day, reference
from ledger.api.writing import Writer
from ledger.core.outcome import System
from ledger.core.receipt import Receipt, Terms

if TYPE_CHECKING:
    from ledger.journal.change import Change


class Editor(Writer):
    def add_game(
        self,
        white: Reference,
        black: Reference,
        result: str,
        *,
        date: Day | None = None,
        event: str | None = None,
        round: str | None = None,
        new: bool = False,
        same_games: bool = False,
        allow_repeats: bool = False,
        answers: Sequence[str] = (),
        **terms: Unpack[Terms],
    ) -> Receipt:
        """One game, by default played today. Both players must exist, unless `new`."""
        return self.add_games(
            [(white, black, result)],
            date=date,
            event=event,
            round=round,
            new=new,
            same_games=same_games,
            allow_repeats=allow_repeats,
            answers=answers,
            **terms,
        )

    def add_games(
        self,
        games: Sequence[tuple[Reference, Reference, str]],
        *,
        date: Day | None = None,
        event: str | None = None,
        round: str | None = None,
        new: bool = False,
        same_games: bool = False,
        allow_repeats: bool = False,
        answers: Sequence[str] = (),
        players: Mapping[str, str] | None = None,
        ask_near_names: bool = False,
        **terms: Unpack[Terms],
    ) -> Receipt:
        """A night's games, each as White, Black and the result, in one journal entry."""
        from ledger.actions.games import add_games
        from ledger.formats.values.people import checked_name
        from ledger.intake.options import ImportOptions

        typed = [(reference(white), reference(black), result) for white, black, result in games]
        day = as_day(date) or datetime.date.today()
        options = ImportOptions(
            event=checked_name(event or "") or None,
            answers=answers_from(answers, same_games, allow_repeats),
            players=players or {},
            ask_near_names=ask_near_names,
        )
        return self._perform(
            "game add",
            lambda change, pool: add_games(
                change, pool, typed, day=day, round=round, new=new, options=options
            ),
            terms,
            new_ledger=True,
        )

    def edit_game(
        self,
        game: int,
        *,
        result: str | None = None,
        date: Day | None = None,
        white: Reference | None = None,
        black: Reference | None = None,
        round: str | None = None,
        event: Reference | None = None,
        **terms: Unpack[Terms],
    ) -> Receipt:
        """Correct a game. An empty `round` or `event` clears it."""
        from ledger.actions.games import GameEdit, edit_game

        white, black, event = (
            None if each is None else reference(each) for each in (white, black, event)
        )
        edit = GameEdit(result, as_day(date), white, black, round, event)
        return self._perform("game edit", lambda change, _: edit_game(change, game, edit), terms)

    def void_game(self, *games: int, **terms: Unpack[Terms]) -> Receipt:
        """Stop games from counting. They stay on record."""
        from ledger.actions.games import void_games

        return self._perform("game void", lambda change, _: void_games(change, games), terms)

    def add_player(
        self,
        name: str,
        *,
        rating: float | None = None,
        games: int | None = None,
        peak: float | None = None,
        born: int | None = None,
        fide_id: str | None = None,
        guest: bool = False,
        namesake: bool = False,
        players: Mapping[str, str] | None = None,
        ask_near_names: bool = False,
        **terms: Unpack[Terms],
    ) -> Receipt:
        """`rating` is the opening rating; `games` and `peak` are those that came before it."""
        from ledger.actions.players import PlayerEdit, add_player

        details = PlayerEdit(
            rating=rating, games=games, born=born, fide_id=fide_id, guest=guest, peak=peak
        )
        return self._perform(
            "player add",
            lambda change, pool: add_player(
                change,
                pool,
                name,
                details,
                namesake=namesake,
                players=players or {},
                ask_near_names=ask_near_names,
            ),
            terms,
            new_ledger=True,
        )

    def edit_player(
        self,
        player: Reference,
        *,
        name: str | None = None,
        spellings: Sequence[str] = (),
        drop_spellings: Sequence[str] = (),
        rating: float | None = None,
        games: int | None = None,
        peak: float | None = None,
        born: int | None = None,
        fide_id: str | None = None,
        guest: bool | None = None,
        **terms: Unpack[Terms],
    ) -> Receipt:
        """`born=0`, `peak=0` and `fide_id=""` clear those. A guest is rated but not listed."""
        from ledger.actions.players import PlayerEdit, edit_player

        edit = PlayerEdit(
            name, tuple(spellings), tuple(drop_spellings), rating, games, born, fide_id, guest, peak
        )
        return self._perform(
            "player edit",
            lambda change, pool: edit_player(change, pool, reference(player), edit),
            terms,
        )

    def adjust(
        self, player: Reference, points: float, *, date: Day, **terms: Unpack[Terms]
    ) -> Receipt:
        """A bonus or penalty, applied after that day's games. It only adds, so `yes` is assumed."""
        from ledger.actions.players import adjust

        day = as_day(date)
        terms.setdefault("yes", True)
        return self._perform(
            "player adjust",
            lambda change, pool: adjust(change, pool, reference(player), points, day),
            terms,
        )

    def merge(
        self,
        duplicate: Reference,
        kept: Reference,
        *,
        same_games: bool = False,
        allow_repeats: bool = False,
        answers: Sequence[str] = (),
        **terms: Unpack[Terms],
    ) -> Receipt:
        """Join two players. The answers are about games that would then be there twice."""
        from ledger.actions.merges import merge

        pair = reference(duplicate), reference(kept)
        given = answers_from(answers, same_games, allow_repeats)
        return self._perform("player merge", lambda change, _: merge(change, *pair, given), terms)

    def split(
        self,
        player: Reference,
        *,
        spelling: str | None = None,
        games: Sequence[int] = (),
        to: Reference | None = None,
        name: str | None = None,
        **terms: Unpack[Terms],
    ) -> Receipt:
        """Move games, by number or by spelling, `to` a player or else to a new one."""
        from ledger.actions.merges import split

        other = None if to is None else reference(to)
        return self._perform(
            "player split",
            lambda change, _: split(
                change, reference(player), spelling=spelling, games=games, to=other, name=name
            ),
            terms,
        )

    def anonymise(self, player: Reference, **terms: Unpack[Terms]) -> Receipt:
        """Remove a leaver's name, IDs and year of birth for good. No rating moves."""
        from ledger.actions.leavers import anonymise, copies_note

        backups = self.database.automatic_backups()

        def work(change: "Change", _: object) -> None:
            self.database.require_compactable(change.connection)
            anonymise(change, reference(player))
            change.details.append(copies_note(backups))

        receipt = self._perform("player anonymise", work, terms)
        if receipt.entry:
            self.database.compact()
        return receipt

    def edit_event(
        self,
        event: Reference,
        *,
        name: str | None = None,
        start: Day | None = None,
        end: Day | None = None,
        system: str | None = None,
        rounds: int | None = None,
        tiebreaks: str | None = None,
        edition: int | None = None,
        scoring: str | None = None,
        bye: str | None = None,
        **terms: Unpack[Terms],
    ) -> Receipt:
        """`scoring` is the points for a win, a draw and a loss, as in "3,1,0"."""
        from ledger.actions.events import EventEdit, edit_event

        kind = as_choice(System, system) if system else None
        edit = EventEdit(
            name, as_day(start), as_day(end), kind, rounds, tiebreaks, edition, scoring, bye
        )
        return self._perform(
            "event edit",
            lambda change, _: edit_event(change, self._event(change.connection, event), edit),
            terms,
        )

    def merge_events(
        self, duplicate: Reference, kept: Reference, **terms: Unpack[Terms]
    ) -> Receipt:
        """Move one event's games and entrants to another, and remove it."""
        from ledger.actions.events import merge_events

        def work(change: "Change", _: object) -> None:
            merge_events(change, *(self._event(change.connection, e) for e in (duplicate, kept)))

        return self._perform("event merge", work, terms)
