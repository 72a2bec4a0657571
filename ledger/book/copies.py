"""What another copy of a file has changed: corrections, results filled in, rows gone."""

from collections import defaultdict
from collections.abc import Mapping

from ledger.book.amendments import (
    GameRow,
    amend,
    describe,
    describe_amendment,
    game_rows,
    move_with_games,
)
from ledger.book.change import Change
from ledger.book.directory import Spelled
from ledger.book.matching import Matcher
from ledger.book.recognition import Recognition
from ledger.importers.records import Person, Reading, place
from ledger.outcome import Outcome
from ledger.phrases import counted, some_of

_MOST_SHOWN = 30


def apply_copy(
    change: Change, reading: Reading, found: Recognition, spelled: Mapping[Person, Spelled]
) -> None:
    matcher, games = found.matcher, reading.games
    if matcher is None:
        return
    stored = matcher.stored
    event_of = {row: edition.event for edition in found.editions for row in edition.rows}
    # A file that gives a whole event its first day cannot correct one that dates every round.
    vague = {
        row
        for edition in found.editions
        if edition.record.start
        and {games.day[row] for row in edition.rows} == {edition.record.start}
        for row in edition.rows
    }
    eventless = {
        row
        for row in event_of
        if (game := matcher.game_of.get(row))
        and game not in stored.event
        and game not in stored.other_versions
    }
    rows = sorted(matcher.reworded | eventless)
    before = game_rows(change, [matcher.game_of[row] for row in rows])
    amendments, from_files, corrections, completed = {}, {}, [], 0
    for row in rows:
        game = matcher.game_of[row]
        sides = [spelled.get(p) if p else None for p in (games.white[row], games.black[row])]
        values: GameRow = {}
        if row in matcher.reworded:
            from_files[game] = _as_written(matcher, row, sides)
            if game not in stored.void:
                keeps_date = found.undated or row in vague
                values = _differences(
                    matcher, row, sides, keeps_date, stored.source[game] in found.copied
                )
        is_correction = bool(values) and before[game]["outcome"] is not Outcome.PENDING
        if values.keys() == {"played_on"} and before[game]["played_on"] is None:
            is_correction = False
        if row in eventless:
            values["event_id"] = event_of[row]
        if values and before[game]["round"] is None and games.round[row]:
            values["round"] = games.round[row]
        if values:
            amendments[game] = values
            completed += not is_correction
        if is_correction:
            where = place(reading.file_name, games.line[row], games.sheet[row])
            corrections.append(f"{where} corrects {describe_amendment(before[game], values)}.")
    amend(change, amendments, from_files)
    _follow_new_names(change, before, amendments)

    change.counts["corrected"] += len(corrections)
    change.counts["completed"] += completed
    change.counts["skipped"] += len(matcher.game_of) - len(amendments)
    if corrections:
        change.rewrites_past = True
        change.details += _capped(corrections, len(corrections))
        change.notes.append(
            "If the corrected rows are really further games, use --allow-repeats."
            if len(corrections) == len(matcher.game_of)  # or it would double the others
            else "If a corrected row is really a further game, give the file the old row as well."
        )
    _remark_on_outdated(change, reading, matcher, set(amendments))
    _remark_on_gone(change, reading, found.gone)


def _follow_new_names(
    change: Change, before: Mapping[int, GameRow], amendments: Mapping[int, GameRow]
) -> None:
    """The rating that a file gave under a wrong name belongs to the right one."""
    moved: dict[tuple[int, int], list[GameRow]] = defaultdict(list)
    for game, values in amendments.items():
        if "white_id" in values:
            old, new = (
                {row["white_id"], row["black_id"]} - {None} for row in (before[game], values)
            )
            if len(old - new) == len(new - old) == 1:
                moved[*(old - new), *(new - old)].append(before[game])
    for (player, other), rows in moved.items():
        move_with_games(change, player, other, rows)


def _as_written(matcher: Matcher, row: int, sides: list[Spelled | None]) -> GameRow:
    version = matcher.rows[row]
    white, black = (side and side.id for side in sides)
    return {
        "played_on": version.day,
        "white_spelling_id": white,
        "black_spelling_id": black,
        "outcome": version.outcome,
        "round": version.round,
        "time": version.time,
    }


def _differences(
    matcher: Matcher, row: int, sides: list[Spelled | None], keeps_date: bool, is_own_file: bool
) -> GameRow:
    """What the row says that its game has never said. So an old value cannot come back."""
    own, game = matcher.rows[row], matcher.game_of[row]
    current, known = matcher.stored.current[game], matcher.stored.all_versions(game)
    is_fixture = current.outcome is Outcome.PENDING
    values: GameRow = {}
    is_new_result = all(matcher.facing(own, version) is not version.outcome for version in known)
    if own.outcome is not Outcome.PENDING and (is_new_result or is_fixture):
        values["outcome"] = matcher.facing(own, current)
    is_new_day = all(own.day != version.day for version in known) and not keeps_date
    if own.day and own.day != current.day and (is_new_day or (is_fixture and values)):
        values["played_on"] = own.day
    if is_fixture and own.time is not None and own.time != current.time:
        values["time"] = own.time
    if is_own_file and own.round and all(own.round != version.round for version in known):
        values["round"] = own.round
    has_new_players = all(matcher.pair(own) != matcher.pair(version) for version in known)
    has_new_colours = (
        (is_own_file or is_fixture)
        and matcher.colours_differ(row, game)
        and all(matcher.is_swapped(own, version) for version in known)
    )
    if has_new_players or has_new_colours:
        outcome = values.get("outcome", current.outcome)
        values["outcome"] = outcome.swapped() if matcher.is_swapped(own, current) else outcome
        for colour, side in zip(("white", "black"), sides, strict=True):
            values[f"{colour}_id"] = side and side.player
            values[f"{colour}_spelling_id"] = side and side.id
        if None in sides:
            values["outcome"] = own.outcome
    return values


def _remark_on_outdated(
    change: Change, reading: Reading, matcher: Matcher, amended: set[int]
) -> None:
    stored, current = matcher.stored, matcher.stored.current
    reworded = {matcher.game_of[row] for row in matcher.reworded}
    watched = (stored.other_versions.keys() | stored.void | reworded) - amended
    outdated = [
        game
        for row, game in (matcher.game_of.items() if watched else ())
        if game in watched
        and (
            game in stored.void
            or matcher.facing(matcher.rows[row], current[game]) is not current[game].outcome
            or matcher.pair(matcher.rows[row]) != matcher.pair(current[game])
        )
    ]
    if outdated:
        numbers = some_of(list(map(str, sorted(outdated))))
        change.notes.append(
            f"{reading.file_name} is out of date for {counted(len(outdated), 'game')} ({numbers}), "
            "since changed or voided in the ledger. The ledger's version stands; "
            "`ledger game edit` can alter it."
        )


def _remark_on_gone(change: Change, reading: Reading, gone: list[int]) -> None:
    change.counts["gone"] += len(gone)
    if gone:
        change.details.append(
            f"{counted(len(gone), 'game')} from an earlier copy, gone from {reading.file_name} "
            "but kept in the ledger (`ledger game void ID` takes one out):"
        )
        rows = game_rows(change, gone[:_MOST_SHOWN])
        change.details += _capped(
            [f"  game {n}: {describe(row)}" for n, row in rows.items()], len(gone)
        )


def _capped(lines: list[str], total: int) -> list[str]:
    more = [f"  and {total - _MOST_SHOWN:,} more"] if total > _MOST_SHOWN else []
    return lines[:_MOST_SHOWN] + more
