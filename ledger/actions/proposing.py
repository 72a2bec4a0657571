"""Taking a member's report. It changes no game, and so makes no entry in the journal."""

import secrets
from datetime import UTC, date, datetime, timedelta

from sqlalchemy import ColumnElement, Connection, func, insert, select

from ledger.actions.running import Context
from ledger.actions.typed_games import GameTyping
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.core.outcome import Status
from ledger.core.questions import Question
from ledger.core.receipt import Receipt
from ledger.formats.values.people import NoPerson
from ledger.formats.values.sides import parse_side
from ledger.journal.change import Change
from ledger.requests.proposals import Propose
from ledger.store.links import digest
from ledger.store.lookup import split_number
from ledger.store.models import PENDING, Game, Proposal, Verdict
from ledger.store.plain import to_json
from ledger.store.pools import find_pool
from ledger.store.proposals import (
    Result,
    Sides,
    StoredGame,
    is_due,
    is_waiting,
    load_reports,
    standing_games,
)
from ledger.store.reporters import members_by_name
from ledger.store.seats import involving
from ledger.store.shown_names import PUBLIC_NAMES, player_names, public_names

MOST_WAITING = 500
MOST_A_MINUTE, MOST_A_MINUTE_FROM_ONE = 120, 10
LONGEST_RESULT, LARGEST_SIDE = 60, 6
_NIGHT_ENDS = timedelta(hours=4)  # both players' reports of a late game must bear one day


def propose(context: Context, request: Propose) -> Receipt:
    with context.database.writing() as (connection, _):
        if request.phone:
            connection.execution_options(**{PUBLIC_NAMES: public_names(connection)})
        change = Change(connection, 0, context.progress)  # for its IDs only
        change.pool_name = context.pool
        summary = _Arrival(change, request).store()
        receipt = Receipt(_named(connection, summary))
        if not request.dry_run:
            connection.commit()
    return receipt


def _named(connection: Connection, message: Message) -> Message:
    return message.naming(player_names(connection, message.mentions()))


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def club_night() -> date:
    return (datetime.now() - _NIGHT_ENDS).date()


class _Arrival:
    def __init__(self, change: Change, request: Propose) -> None:
        self.change, self.connection, self.request = change, change.connection, request
        self.sender, self.day = digest(request.phone or ""), club_night()
        self.game = None if request.game is None else self._paired(request.game)
        self.pool = find_pool(self.connection, self.game.pool) if self.game else change.pool
        self.result = self._read()

    def store(self) -> Message:
        result, words = self.result, self.result.words
        # Back brings a form's token again, and the form may then be filled in differently.
        form = self.request.token or secrets.token_hex()
        token = digest(repr((form, self.pool.id, self.request.game, result)))
        if self._count(Proposal.token == token):
            return Message("proposals.had_already", result=words)
        game, number = (self.game, None) if self.game else self._which_game()
        if game and not game.is_pending and result.adds_nothing_to(game.result):
            return Message("proposals.recorded_already", result=words)
        of_this_game = (
            [Proposal.game == game.id]
            if game
            else [
                Proposal.pool == self.pool.id,
                Proposal.day == self.day,
                Proposal.number == number,
            ]
        )
        for own in load_reports(
            self.connection, is_waiting, Proposal.sender == self.sender, *of_this_game
        ):
            if own.result.meeting == result.meeting and own.result.facing(result) == result:
                return Message("proposals.had_already", result=words)
        self._check_limits()
        [proposal] = self.change.new_ids(Proposal)
        self.change.save_counters()
        self.connection.execute(
            insert(Proposal).values(
                id=proposal,
                at=_now(),
                pool=self.pool.id,
                day=self.day,
                sides=to_json(result.sides),
                outcome=result.outcome,
                score=result.score and str(result.score),
                game=game and game.id,
                number=number,
                last_game=self.connection.scalar(select(func.max(Game.id))) or 0,
                sender=self.sender,
                token=token,
                verdict=Verdict.WAITING,
            )
        )
        return Message("proposals.taken", result=words, proposal=proposal)

    def _count(self, *conditions: ColumnElement[bool]) -> int:
        return self.connection.scalar(select(func.count(Proposal.id)).where(*conditions)) or 0

    def _check_limits(self) -> None:
        if self._count(is_waiting) >= MOST_WAITING:
            raise LedgerError("proposals.too_many", most=MOST_WAITING)
        if self.request.phone:
            # The day spares reading every report, and the upper bound outlasts a clock set back.
            recent = (
                Proposal.day >= self.day - timedelta(days=1),
                Proposal.at.between(_now() - timedelta(minutes=1), _now()),
            )
            own = self._count(*recent, Proposal.sender == self.sender)
            if own >= MOST_A_MINUTE_FROM_ONE or self._count(*recent) >= MOST_A_MINUTE:
                raise LedgerError("proposals.too_fast")

    def _paired(self, game: int) -> StoredGame:
        if 0 < game < 2**31 and (
            found := standing_games(self.connection, Game.id == game, is_due())
        ):
            return found[0]
        raise LedgerError("proposals.no_such_game")

    def _read(self) -> Result:
        if len(self.request.result) > LONGEST_RESULT:
            raise LedgerError("proposals.long_result", most=LONGEST_RESULT)
        typing = GameTyping(self.change, self.pool.id, may_be_new=False)
        texts = tidy(self.request.white), tidy(self.request.black)
        if not all(texts):
            raise LedgerError("proposals.two_sides")
        sides = self._in_public(texts) if self.request.phone else self._in_full(typing, texts)
        if not tidy(self.request.result):
            raise LedgerError("proposals.no_result")
        result = Result(sides, *typing.result(self.request.result))
        if result.outcome.status not in (Status.PLAYED, Status.FORFEIT):
            raise LedgerError("proposals.no_result")
        if max(map(len, sides)) > LARGEST_SIDE:
            raise LedgerError("proposals.large_side", most=LARGEST_SIDE)
        if len(set(result.players)) < len(result.players):
            raise LedgerError("proposals.named_twice")
        if self.game and self.game.result.meeting != result.meeting:
            raise LedgerError("proposals.no_such_game")
        return result

    def _in_full(self, typing: GameTyping, texts: tuple[str, str]) -> Sides:
        sides = []
        for side in map(typing.side, texts):
            if isinstance(side, NoPerson) or not all(side):
                raise LedgerError("proposals.two_sides")
            sides.append(tuple(split_number(person.name)[1] or 0 for person in side if person))
        return tuple(sides)

    def _in_public(self, texts: tuple[str, str]) -> Sides:
        """The usual search would tell which private names and spellings there are."""
        if self.game:
            known = {f"#{player}": player for player in self.game.result.players}
        else:
            known = members_by_name(self.connection)

        def player(name: str) -> int:
            if name in known:
                return known[name]
            fitting = [n for shown, n in known.items() if shown.casefold() == name.casefold()]
            if len(fitting) == 1:
                return fitting[0]
            if self.game:
                raise LedgerError("proposals.no_such_game")
            raise LedgerError("proposals.not_a_member", name=name[:100])

        return tuple(
            tuple(map(player, [text] if text in known else parse_side(text))) for text in texts
        )

    def _which_game(self) -> tuple[StoredGame | None, int | None]:
        """The stored game that it is, or else its number. A rematch looks like a second report."""
        meeting, request = self.result.meeting, self.request
        near = (Game.played_on >= self.day) | PENDING, is_due(), Game.pool_id == self.pool.id
        theirs = standing_games(self.connection, involving(self.result.players[:1]), *near)
        games = {f"game-{game.id}": game for game in theirs if game.result.meeting == meeting}
        today = Proposal.pool == self.pool.id, Proposal.day == self.day
        reports = [r for r in load_reports(self.connection, *today) if r.result.meeting == meeting]
        new = 1 + max((report.number or 0 for report in reports), default=0)
        waiting = [r for r in reports if r.verdict is Verdict.WAITING and not r.game]
        numbers = {f"report-{n}": n for n in [*(report.number for report in waiting), new]}
        if not games and not waiting:
            return None, new
        choices = {answer: _as_choice(game) for answer, game in games.items()}
        for report in waiting:
            same = Message("proposals.same_as_reported", result=report.result.words)
            choices.setdefault(f"report-{report.number}", same)
        # If both players say "another game", it is the same answer, and so one game.
        choices[f"report-{new}"] = Message("proposals.another_game")
        worded = {answer: _named(self.connection, text) for answer, text in choices.items()}
        question = Question("which@proposal", Message("proposals.which_game"), worded)
        answer = request.given.to(question)
        return games.get(answer), numbers.get(answer)


def _as_choice(game: StoredGame) -> Message:
    if not game.is_pending:
        return Message("proposals.same_as_recorded", result=game.result.words)
    if game.event and game.round:
        return Message("proposals.same_as_round", event=game.event, round=game.round)
    white, black = game.result.named_sides
    return Message("proposals.same_as_paired", white=white, black=black)
