"""Questions about rows, which can be answered for all of them at once or one by one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ledger.core.extras import read_extras
from ledger.core.messages import Message
from ledger.core.questions import SAME, Answers, Question
from ledger.intake.sources.rows import FileRows
from ledger.journal.amendments import described
from ledger.journal.change import Change
from ledger.rating.model import Game
from ledger.store import models
from ledger.store.bulk import among
from ledger.store.pools import load_games
from ledger.store.shown_names import player_names

EACH, KEEP = "each", "keep"
Pair = tuple[int | None, Game]  # a row of the file, or None for one that has gone, and a game


@dataclass(frozen=True)
class Asker:
    change: Change
    file: FileRows
    answers: Answers

    def question(
        self,
        topic: str,
        text: str,
        choices: Mapping[str, str],
        pairs: Sequence[Pair],
    ) -> Question:
        games = describe_games(self.change, [game for _, game in pairs])
        rows = [
            (Message("sources.no_row") if index is None else self.file.described(index), game)
            for (index, _), game in zip(pairs, games, strict=True)
        ]
        key = f"{topic}@{self.file.file_name}"
        return Question(
            key, text, choices, (self.file.file_name, Message("sources.the_ledger")), rows
        )

    def about_each(
        self,
        topic: str,
        text: str,
        choices: Mapping[str, str],
        pairs: Sequence[Pair],
        singly: bool = False,
    ) -> list[str]:
        """An answer for each pair. `singly`: the organiser has asked to go row by row."""
        whole = self.question(topic, text, choices, pairs)
        keys = [
            f"{topic}@{f'#{game.id}' if index is None else self.file.place(index)}"
            for index, game in pairs
        ]
        return answer_each(self.answers, whole, keys, singly)


def same_choices(*, differ: bool) -> dict[str, Message]:
    """The ways to say that rows are stored games. If they `differ`, either may be right."""
    if differ:
        return {SAME: Message("sources.same_as_file"), KEEP: Message("sources.same_as_ledger")}
    return {SAME: Message("sources.same")}


def answer_each(
    answers: Answers, whole: Question, keys: Sequence[str], singly: bool = False
) -> list[str]:
    """An answer for each row of `whole`. An answer that names a row's key goes first."""
    singles = [replace(whole, key=k, rows=[row]) for k, row in zip(keys, whole.rows, strict=True)]
    given = [answers.only_to(question) for question in singles]
    rest = [row for row, answer in zip(whole.rows, given, strict=True) if answer is None]
    for_all = EACH
    if rest and len(singles) > 1 and not singly:
        choices = {**whole.choices, EACH: Message("sources.each")}
        for_all = answers.to(replace(whole, choices=choices, rows=rest))
    return [
        answer or (answers.to(question) if for_all == EACH else for_all)
        for question, answer in zip(singles, given, strict=True)
    ]


def games_by_id(change: Change, ids: Collection[int]) -> dict[int, Game]:
    return {game.id: game for game in load_games(change.connection, among(models.Game.id, ids))}


def describe_games(change: Change, games: Sequence[Game]) -> list[Message]:
    people = {player for game in games for player in game.players}
    names = player_names(change.connection, people)
    return [
        Message(
            "sources.void_game" if game.void else "sources.game",
            game=game.id,
            what=described(
                [[names[p] for p in side] for side in game.sides],
                game.outcome,
                game.day,
                read_extras(game.extras),
            ),
        )
        for game in games
    ]
