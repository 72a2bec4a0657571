"""Results that a new version lacks: deleted, or only left out?"""

from collections import Counter

from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.formats.records import Reading
from ledger.intake.asking import Asker, Pair, games_by_id
from ledger.intake.sources.identity import Identity
from ledger.intake.sources.merge import Held, Plan
from ledger.store.models import RowState

_FEW = 3  # more than this may be a filtered export


def confirm_losses(ask: Asker, plan: Plan, identity: Identity, reading: Reading) -> None:
    """Asks where that is in doubt, and takes what is to stay out of the plan."""
    marked_void = Counter(reading.void_days)
    has_scrolled = any(day.state is RowState.KEPT for each in identity.own for day in each.days)
    # One row alone at the start is as likely to have had a wrong date.
    is_odd = len(plan.scrolled) == 1 and not has_scrolled
    scrolled, plan.scrolled = plan.scrolled, []
    for held in scrolled:
        (plan.missing if is_odd or marked_void[held.row.day] else plan.scrolled).append(held)

    lost: list[tuple[int | None, Held]] = []
    for held in plan.missing:
        marked_void[held.row.day] -= 1
        if marked_void[held.row.day] < 0 and held.row.outcome is not Outcome.PENDING:
            lost.append((None, held))
    for index, held in plan.corrected.items():
        if reading.games.outcome[index] is Outcome.PENDING is not held.row.outcome:
            lost.append((index, held))
    is_plain = identity.confirmed or (len(lost) <= _FEW and not (identity.unsure or is_odd))
    # A row that has become unreadable is missing too, though nobody deleted it.
    if not lost or (is_plain and not reading.problems):
        return

    games = games_by_id(ask.change, [held.game for _, held in lost])
    pairs: list[Pair] = [(index, games[held.game]) for index, held in lost]
    text = Message(
        "sources.lacks", file=reading.file_name, count=len(lost), source=identity.own[0].name
    )
    choices = {"withdraw": Message("sources.withdraw"), "stay": Message("sources.stay")}
    answers = ask.about_each("missing", text, choices, pairs)
    staying = {held for (_, held), answer in zip(lost, answers, strict=True) if answer == "stay"}
    plan.scrolled += [held for held in plan.missing if held in staying]
    plan.missing = [held for held in plan.missing if held not in staying]
    for index in [index for index, held in plan.corrected.items() if held in staying]:
        plan.unchanged[index] = plan.corrected.pop(index)
