"""What a file does to stored games: results filled in, corrections and withdrawals."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from ledger.core.extras import Extras, Seat, read_extras
from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.core.questions import NEW
from ledger.intake.asking import Asker, games_by_id
from ledger.intake.comparing import Cell, differences, facing, is_swapped
from ledger.intake.people.in_file import PeopleInFile
from ledger.intake.sources.merge import Held
from ledger.intake.sources.rows import Name, Row
from ledger.intake.sources.stored import Day, Source, Sources
from ledger.journal.amendments import (
    GameRow,
    amend,
    describe,
    describe_amendment,
    game_rows,
    move_with_games,
)
from ledger.journal.change import Change
from ledger.rating.model import Game
from ledger.store import models
from ledger.store.bulk import among
from ledger.store.models import RowState

FILE, LEDGER, BOTH = "file", "ledger", "both"
_MOST_SHOWN = 30


@dataclass
class Reviser:
    """Collects one file's changes to stored games. `store` writes them."""

    ask: Asker
    sources: Sources
    own: Collection[Source]
    in_file: PeopleInFile
    amendments: dict[int, GameRow] = field(default_factory=lambda: defaultdict(dict))
    places: dict[int, int] = field(default_factory=dict)  # by game, the row that amends it
    lines: list[Message] = field(default_factory=list)  # for the receipt

    def correct(self, corrected: Mapping[int, Held]) -> list[int]:
        """Follow the rows that have changed. Returns those that are other games after all."""
        games = games_by_id(self.ask.change, [held.game for held in corrected.values()])
        shared = self._results_elsewhere(games)
        rows = self.ask.file.rows(sorted(corrected))
        disputed: dict[int, tuple[Game, set[Cell]]] = {}
        choices = {FILE: Message("sources.file_right"), LEDGER: Message("sources.ledger_right")}
        for index, row in rows.items():
            was, game = corrected[index].row, games[corrected[index].game]
            cells = differences(row, was) & differences(self.in_file.game(index), game)
            if row.outcome is was.outcome is Outcome.PENDING is not game.outcome:
                continue  # a fixture that has been played, whatever the sheet plans for it
            edits = self._edits(was, game)
            if cells and (edits or game.void or game.id in shared):
                disputed[index] = game, cells
                if edits and not edits & cells:
                    choices[BOTH] = Message("sources.both_right")
                if game.id in shared:
                    choices[NEW] = Message("sources.another_game")
            else:
                self.take(index, game, cells)
            for name in ("round", "time"):
                if getattr(row, name) != getattr(was, name):
                    self.amend(index, game.id, **{name: getattr(self.in_file.game(index), name)})
        text = Message("sources.changed")
        pairs = [(index, game) for index, (game, _) in disputed.items()]
        answers = self.ask.about_each("changed", text, choices, pairs)
        for (index, (game, cells)), answer in zip(disputed.items(), answers, strict=True):
            if answer in (FILE, BOTH):
                self.take(index, game, cells if answer == BOTH else None)
                self.restore(game.id)
            elif answer == NEW:
                self.amendments.pop(game.id, None)
        return [index for index, answer in zip(disputed, answers, strict=True) if answer == NEW]

    def take(self, index: int, game: Game, cells: Collection[Cell] | None = None) -> None:
        """Make a game agree with a row in these cells; by default in all."""
        row, games = self.in_file.game(index), self.ask.file.games
        cells = differences(row, game) if cells is None else cells
        outcome = facing(row, game) if Cell.RESULT in cells else game.outcome
        values: GameRow = {"outcome": outcome}
        if Cell.DAY in cells or (game.outcome is Outcome.PENDING is not outcome and row.day):
            values["played_on"] = row.day
        is_reordered = Cell.RESULT in cells and len(row.sides) > 2
        takes_sides = is_reordered or Cell.PLAYERS in cells or Cell.COLOURS in cells
        values["extras"] = _merged_extras(row, game, cells, takes_sides).text
        if takes_sides:
            values["outcome"] = outcome.swapped() if is_swapped(row, game) else outcome
            for colour, person in (("white", games.white[index]), ("black", games.black[index])):
                spelled = person and self.in_file.spelled[person]
                values[f"{colour}_id"] = spelled and spelled.player
                values[f"{colour}_spelling_id"] = spelled and spelled.id
            if len(row.sides) > 2 or not all((row.white, row.black, game.white, game.black)):
                values["outcome"] = row.outcome
        if game.outcome is Outcome.PENDING and cells:
            values |= {
                name: getattr(row, name) or getattr(game, name) for name in ("round", "time")
            }
        self.amend(index, game.id, **values)

    def complete(self, index: int, game: Game) -> None:
        """Give a game the score, teams and board that only the row which agrees with it states."""
        row, old = self.in_file.game(index), read_extras(game.extras)
        if row.extras and not game.void and differences(row, game) <= {Cell.DAY}:
            new = _merged_extras(row, game, (), takes_sides=False)
            new = new._replace(teams=old.teams or new.teams, board=old.board or new.board)
            if new != old:
                self.amend(index, game.id, extras=new.text)

    def amend(self, index: int, game: int, **values: Any) -> None:
        self.amendments[game] |= values
        self.places[game] = index

    def restore(self, game: int) -> int:
        self.amendments[game]["void"] = False
        return game

    def withdraw(self, missing: Sequence[Held]) -> list[Held]:
        """Take out the games whose rows have gone. Returns the rows that the source remembers."""
        change = self.ask.change
        games = games_by_id(change, [held.game for held in missing])
        live = [held for held in missing if not games[held.game].void]
        others, shared = self._held_elsewhere(games), self._results_elsewhere(games)
        for held in live:
            if held.game in shared:
                self.lines.append(
                    Message("sources.still_held", game=held.game, by=shared[held.game])
                )
        live = [held for held in live if held.game not in shared]
        edited = [held for held in live if self._edits(held.row, games[held.game])]
        text = Message("sources.deleted")
        choices = {FILE: Message("sources.withdraw"), LEDGER: Message("sources.stay")}
        pairs = [(None, games[held.game]) for held in edited]
        answers = self.ask.about_each("deleted", text, choices, pairs)
        kept = {held for held, answer in zip(edited, answers, strict=True) if answer == LEDGER}
        remembered = [held._replace(state=RowState.KEPT) for held in edited if held in kept]
        for held in live:
            if held not in kept and held.game in others:
                self.amendments[held.game]["outcome"] = Outcome.PENDING  # another's fixture
            elif held not in kept:
                self.amendments[held.game]["void"] = True
                remembered.append(held._replace(state=RowState.WITHDRAWN))
        return remembered

    def store(self) -> dict[int, GameRow]:
        """Returns each game's new values, where they differ."""
        change, counts = self.ask.change, self.ask.change.counts
        before = game_rows(change, list(self.amendments))
        amendments, lines = {}, self.lines
        for game, old in before.items():
            values = {k: v for k, v in self.amendments[game].items() if v != old[k]}
            if not values:
                continue
            amendments[game] = values
            was_pending = old["outcome"] is Outcome.PENDING
            is_completion = was_pending or all(old[name] is None for name in values)
            if values.get("void"):
                counts["withdrawn"] += 1
                lines.append(Message("sources.withdrew", game=describe(old)))
            elif values == {"void": False}:
                counts["restored"] += 1
            elif is_completion:
                counts["completed"] += 1
            else:
                counts["corrected"] += 1
                where = (
                    self.ask.file.place(self.places[game])
                    if game in self.places
                    else self.ask.file.file_name
                )
                lines.append(
                    Message(
                        "sources.corrects", place=where, amendment=describe_amendment(old, values)
                    )
                )
            change.rewrites_past_if_ratings_move |= (
                not was_pending
                and "extras" in values
                and change.pool.current_rules.score == "share"
            )
            change.rewrites_past |= not (is_completion or values == {"void": False})
        amend(change, amendments)
        _follow_new_names(change, before, amendments)
        more = len(lines) - _MOST_SHOWN
        change.details += [
            *lines[:_MOST_SHOWN],
            *([Message("nouns.more", count=more)] if more > 0 else []),
        ]
        return amendments

    def _edits(self, was: Row, game: Game) -> set[Cell]:
        """How the ledger has departed from the row that a game was read from."""
        present = set(game.players)

        def player_of(name: Name) -> int | None:
            return (
                min(present & self.in_file.resolver.players_of(name), default=0) if name else None
            )

        white, black = player_of(was.white), player_of(was.black)
        if white and white == black:  # namesakes
            white, black = game.white, game.black
        extras = read_extras(was.extras).reseated(
            lambda seat: Seat(seat.side, player_of(seat.player))
        )
        return differences(was._replace(white=white, black=black, extras=extras.text), game)

    def _held_elsewhere(self, games: Collection[int]) -> dict[int, list[Day]]:
        own = {each.id for each in self.own}
        holders = self.sources.holders(games)
        others = {n: [d for d in days if d.source_id not in own] for n, days in holders.items()}
        return {game: days for game, days in others.items() if days}

    def _results_elsewhere(self, games: Collection[int]) -> dict[int, str]:
        """For those of these games whose result was typed, or is in another source: where."""
        typed = select(models.Game.id).join(models.Import).where(models.Import.file_name.is_(None))
        ids = self.ask.change.connection.scalars(typed.where(among(models.Game.id, games)))
        found: dict[int, str] = dict.fromkeys(ids, Message("sources.typed"))
        for day in {day for days in self._held_elsewhere(games).values() for day in days}:
            for held in self.sources.held([day]):
                if held.game in games and held.row.outcome is not Outcome.PENDING:
                    found[held.game] = self.sources.by_id[day.source_id].name
        return found


def _merged_extras(row: Game, game: Game, cells: Collection[Cell], takes_sides: bool) -> Extras:
    """In the order of the row's sides if the game `takes_sides`, and otherwise of its own."""
    new, old = read_extras(row.extras), read_extras(game.extras)
    if is_swapped(row, game):
        new, old = (new, old.swapped()) if takes_sides else (new.swapped(), old)
    if len(row.sides) > 2 and not takes_sides and row.sides != game.sides:
        return old  # sides that shared a place, in another order
    # A score belongs with its result.
    agrees = Cell.RESULT not in differences(row, game)
    score = old.score or (new.score if agrees else None)
    if Cell.RESULT in cells or Cell.SCORE in cells or len(row.sides) != len(game.sides):
        score = new.score
    lineup = new if takes_sides else old
    return lineup._replace(score=score, teams=new.teams or old.teams, board=new.board or old.board)


def _follow_new_names(
    change: Change, before: Mapping[int, GameRow], amendments: Mapping[int, GameRow]
) -> None:
    """The rating that a file gave under a wrong name belongs to the right one."""
    moved: dict[tuple[int, int], list[GameRow]] = defaultdict(list)
    for game, values in amendments.items():
        old, new = (
            {row["white_id"], row["black_id"]} - {None}
            for row in (before[game], before[game] | values)
        )
        if len(old - new) == len(new - old) == 1:
            moved[*(old - new), *(new - old)].append(before[game])
    for (player, other), rows in moved.items():
        move_with_games(change, player, other, rows)
