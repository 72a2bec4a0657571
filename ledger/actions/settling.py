"""Accepting and rejecting members' reports. An undo puts them back to wait."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby

from ledger.actions.games import own_spelling
from ledger.core.errors import LedgerError
from ledger.core.extras import Extras, read_extras, seats_of
from ledger.core.messages import Message
from ledger.core.outcome import Status, System
from ledger.core.questions import NEW, SAME, Answers, Question
from ledger.journal.amendments import GameRow, amend, describe, describe_amendment, game_rows
from ledger.journal.change import Change
from ledger.requests.proposals import AcceptAllProposals, AcceptProposals, RejectProposals
from ledger.store.bulk import among
from ledger.store.models import Event, Game, Import, Proposal, Verdict
from ledger.store.pools import pool_habits
from ledger.store.proposals import Case, Result, StoredGame, load_reports, waiting_cases
from ledger.store.shown_names import player_names

Chosen = Sequence[tuple[Case, Result]]


def accept(change: Change, request: AcceptProposals) -> None:
    chosen = _find(change, request.proposals, Verdict.ACCEPTED)
    for case, _ in chosen:
        firsts = [reports[0].id for reports in case.versions.values()]
        if case.is_gone:
            raise LedgerError("proposals.gone", proposal=case.first.id)
        if sum(other is case for other, _ in chosen) > 1:
            raise LedgerError("proposals.one_of", proposals=firsts)
        if request.seen is not None and max(firsts) > request.seen:
            raise LedgerError("proposals.disputed_since")
    for case, result in chosen:
        if case.alike:
            case.game = _ask_which(change, case, result, request.given)
    _enter(change, chosen)


def accept_all(change: Change, request: AcceptAllProposals) -> None:
    cases = waiting_cases(change.connection)
    seen = [case for case in cases if request.seen is None or case.first.id <= request.seen]
    plain = [(case, next(iter(case.versions))) for case in seen if case.is_plain]
    _enter(change, plain)
    if left := len(cases) - len(plain):
        change.details.append(Message("proposals.left", count=left))


def reject(change: Change, request: RejectProposals) -> None:
    chosen = _find(change, request.proposals, Verdict.REJECTED)
    reports = [report.id for case, result in chosen for report in case.versions[result]]
    change.update(Proposal, reports, verdict=Verdict.REJECTED)
    if chosen:
        change.summary = Message("proposals.rejected", results=[r.words for _, r in chosen])


def _find(change: Change, proposals: Sequence[int], verdict: Verdict) -> Chosen:
    """Those that have this verdict already are passed over, so that a second tap does no harm."""
    possible = among(Proposal.id, [each for each in proposals if 0 < each < 2**31])
    verdicts = {report.id: report.verdict for report in load_reports(change.connection, possible)}
    for proposal in proposals:
        if proposal not in verdicts:
            raise LedgerError("proposals.missing", proposal=proposal)
        if verdicts[proposal] not in (Verdict.WAITING, verdict):
            raise LedgerError(f"proposals.was_{verdicts[proposal]}", proposal=proposal)
    return [
        (case, result)
        for case in waiting_cases(change.connection)
        for result, reports in case.versions.items()
        if any(report.id in verdicts for report in reports)
    ]


def _ask_which(change: Change, case: Case, result: Result, answers: Answers) -> StoredGame | None:
    games = {f"game-{game.id}" if n else SAME: game for n, game in enumerate(case.alike)}
    choices = {
        answer: Message("proposals.same_as_recorded", result=game.result.words)
        for answer, game in games.items()
    } | {NEW: Message("proposals.another_game")}
    names = player_names(change.connection, result.players)
    question = Question(
        f"alike@#{case.first.id}",
        Message("proposals.entered_since", result=result.words).naming(names),
        {answer: text.naming(names) for answer, text in choices.items()},
    )
    return games.get(answers.to(question))


def _enter(change: Change, chosen: Chosen) -> None:
    if not chosen:
        return
    stored = [case.game.id for case, _ in chosen if case.game]
    if len(set(stored)) < len(stored):
        raise LedgerError("proposals.one_of", proposals=[case.first.id for case, _ in chosen])
    _give_results(change, chosen)
    new = sorted((each for each in chosen if not each[0].game), key=lambda each: each[0].first.pool)
    added: dict[int, int] = {}
    for pool, of_pool in groupby(new, lambda each: each[0].first.pool):
        added |= _add_games(change, pool, list(of_pool))
    games = [case.game.id if case.game else added[case.first.id] for case, _ in chosen]
    rows = game_rows(change, games)
    settled: dict[int, tuple[Verdict, int]] = {}
    for (case, result), game in zip(chosen, games, strict=True):
        for said, reports in case.versions.items():
            holds = said.adds_nothing_to(result)
            verdict = Verdict.ACCEPTED if holds else Verdict.REJECTED
            settled |= {report.id: (verdict, game) for report in reports}
    verdicts, its_games = zip(*(settled[report] for report in sorted(settled)), strict=True)
    change.update_columns(Proposal, sorted(settled), {"verdict": verdicts, "game": its_games})
    described = [describe(rows[game]) for game in games]
    change.summary = Message("proposals.accepted", count=len(games), games=described)


def _give_results(change: Change, chosen: Chosen) -> None:
    rows = game_rows(change, [case.game.id for case, _ in chosen if case.game])
    # A round robin's games were all dated when it was paired, and may be played months later.
    round_robins = change.ids(
        Event,
        among(Event.id, {row["event_id"] for row in rows.values()} - {None}),
        Event.system == System.ROUND_ROBIN,
    )
    amendments: dict[int, GameRow] = {}
    for case, reported in chosen:
        game = case.game
        if not game or (not game.is_pending and reported.adds_nothing_to(game.result)):
            continue
        before, result = rows[game.id], reported.facing(game.result)
        is_unrated = game.result.outcome.status is Status.UNRATED
        is_redated = game.is_pending and before["event_id"] in round_robins
        amendments[game.id] = values = {
            "outcome": result.outcome.unrated() if is_unrated else result.outcome,
            "extras": read_extras(before["extras"])._replace(score=result.score).text,
            "played_on": case.first.day if is_redated else game.day or case.first.day,
        }
        if not game.is_pending:
            change.rewrites_past = True
            amendment = describe_amendment(before, values)
            change.details.append(Message("games.changed", amendment=amendment))
    if amendments:
        amend(change, amendments)


def _add_games(change: Change, pool: int, chosen: Iterable[tuple[Case, Result]]) -> dict[int, int]:
    """By its first report, each new game. Unlike a typed one, it must not fill a fixture."""
    batch = change.insert(Import, entry_id=change.entry_id, pool_id=pool, repeats="[]")
    has_colours, rows = pool_habits(change.connection, pool).has_colours, {}
    for case, result in chosen:
        (white, *_), (black, *_) = result.sides
        seats = [
            s._replace(spelling=own_spelling(change, s.player)) for s in seats_of(result.sides)
        ]
        extras = Extras(tuple(seats), score=result.score).text
        rows[case.first.id] = dict.fromkeys(Game.__table__.columns.keys()[1:]) | {
            "pool_id": pool,
            "played_on": case.first.day,
            "white_id": white,
            "black_id": black,
            "outcome": result.outcome,
            "coloured": has_colours and not extras,
            "void": False,
            "postdated": case.first.day > date.today(),
            "import_id": batch,
            "white_spelling_id": own_spelling(change, white),
            "black_spelling_id": own_spelling(change, black),
            "extras": extras,
        }
    return dict(zip(rows, change.insert_rows(Game, list(rows.values())), strict=True))
