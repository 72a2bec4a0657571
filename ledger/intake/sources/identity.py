"""Which source is this file? It is the one decision that the merge leaves open."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import PurePath

from sqlalchemy import select

from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.core.questions import AGAIN, NEW, SAME, Question
from ledger.intake.asking import EACH, Asker, Pair, games_by_id, same_choices
from ledger.intake.comparing import Cell, differences, is_swapped, players, result, was_played
from ledger.intake.sources.merge import Held, Plan, merge
from ledger.intake.sources.rows import DETAILS, Row, rows_from, version_digest
from ledger.intake.sources.stored import Day, Source, Sources, Version
from ledger.store.bulk import among, read_rows
from ledger.store.models import Game, RowState
from ledger.store.pools import all_pools

BEYOND_CHANCE = 3  # different results, all repeated
# Even with the same pairings every week, this many results do not all come out alike.
_LONG_RUN = 12


@dataclass
class Identity:
    """With no source, the file is a new one."""

    source: Source | None = None
    absorbed: list[Source] = field(default_factory=list)  # others that it continues as well
    confirmed: bool = False  # the organiser has said that what the file lacks is to go
    scrolls: bool = True  # but for whole days at the start
    unsure: bool = False  # ask before withdrawing anything
    adds_nothing: bool = False
    # What the organiser said of a source that it resembles: by row, its games; and the answer.
    suspects: dict[int, int] = field(default_factory=dict)
    verdict: str | None = None

    @property
    def own(self) -> list[Source]:
        return [self.source, *self.absorbed] if self.source else []


@dataclass
class Identifier:
    sources: Sources
    ask: Asker
    pool_id: int
    format: str
    undated: bool
    day: date | None  # given for an undated file
    name: str | None  # given for the source

    def __post_init__(self) -> None:
        self.file = self.ask.file
        self.file_name = PurePath(self.file.file_name).name
        self.candidates = [
            each
            for each in self.sources.of_pool(self.pool_id)
            if each.format in (self.format, "") and each.undated == self.undated
        ]

    def identify(self) -> Identity:
        if self.name and (source := self.sources.named(self.pool_id, self.name)):
            return Identity(source, confirmed=True, scrolls=False)
        if not self.candidates:
            return Identity()
        found = self._seen_before() or (self._continued() if self.undated else self._by_rows())
        if found and found.source and self.name:
            return self._taken_over(found, found.source)
        return found or Identity()

    def _taken_over(self, found: Identity, source: Source) -> Identity:
        """Under its new name a source is whole, but days that may have scrolled are asked about."""
        if found.unsure:
            return Identity()  # only an excerpt
        is_plain = self._not_scrolled(source) == source.listed
        return Identity(
            source, found.absorbed, confirmed=is_plain, scrolls=False, unsure=not is_plain
        )

    def is_meant_for_this_pool(self) -> bool:
        """Asked when no pool was named, and the file is a version of another pool's source."""
        others = [each for each in self.sources.by_id.values() if each.pool_id != self.pool_id]
        for source in others if not self.undated else ():
            if 2 * sum(self._shared(source).values()) > max(source.row_count, 2):
                pools = {pool.id: pool.name for pool in all_pools(self.ask.change.connection)}
                text = Message(
                    "sources.other_pool",
                    file=self.file_name,
                    source=source.name,
                    pool=pools[source.pool_id],
                )
                choices = {
                    "skip": Message("sources.belongs_there"),
                    NEW: Message("sources.here_too", pool=pools[self.pool_id]),
                }
                key = f"pool@{self.file.file_name}"
                return self.ask.answers.to(Question(key, text, choices)) == NEW
        return True

    def _may_continue(self, source: Source) -> bool:
        """A new name takes over only a source that the organiser has not named."""
        return not (self.name and source.named)

    def _has_its_name(self, source: Source) -> bool:
        version = self.sources.latest.get(source.id)
        return bool(version and not self.name and version.file_name == self.file_name != "stdin")

    def _is_one_result(self) -> bool:
        """Such a file proves nothing by being like another: it may be a rematch."""
        return len(self.file) < BEYOND_CHANCE and len(set(self._all_rows.values())) == 1

    @cached_property
    def _all_rows(self) -> dict[int, Row]:
        return self.file.rows(range(len(self.file)))

    def _seen_before(self) -> Identity | None:
        eligible = {each.id for each in self.candidates if self._may_continue(each)}
        digest = version_digest((day, self.file.texts[day]) for day in self.file.days)
        seen = [v for v in self.sources.versions if v.digest == digest and v.source_id in eligible]
        if self.undated and len(self.file) < _LONG_RUN:
            seen = [each for each in seen if self.day in (None, each.day)]
        if seen and self._is_one_result() and not self.file_name == seen[-1].file_name != "stdin":
            text = Message("sources.one_game", file=self.file_name, earlier=seen[-1].file_name)
            choices = {SAME: Message("sources.same_game"), NEW: Message("sources.further_game")}
            rows = [[self.file.described(index)] for index in range(len(self.file))]
            question = Question(f"again@{self.file.file_name}", text, choices, (), rows)
            if self.ask.answers.to(question) == NEW:
                return Identity(verdict=NEW)
        return self._as_before(seen[-1]) if seen else None

    def _as_before(self, version: Version) -> Identity:
        source = self.sources.by_id[version.source_id]
        if version.digest == self.sources.latest[source.id].digest:
            return self._again(Identity(source))
        if self.name or self._shared(source).total() == len(self.file):
            return self._again(Identity(source, adds_nothing=True))
        plan = self._plan(source, [day for day in source.days if day.state.holds])
        text = Message("sources.old_copy", file=self.file_name, source=source.name)
        choices = {"skip": Message("sources.skip"), "revert": Message("sources.revert")}
        question = self.ask.question(
            "old", text, choices, self._beside(plan.corrected, plan.missing)
        )
        back = [(self.file.described(index), Message("sources.no_game")) for index in plan.added]
        answer = self.ask.answers.to(replace(question, rows=[*back, *question.rows]))
        return Identity(source, confirmed=True, adds_nothing=answer == "skip")

    def _again(self, identity: Identity) -> Identity:
        """A file that brings nothing new can still be said to be further games."""
        assert identity.source
        # The command that answered a question this way must be safe to run again.
        is_answer = identity.source.has_rematches and not self._is_one_result()
        is_asked_for = AGAIN in self.ask.answers and not is_answer
        return Identity(verdict=NEW) if is_asked_for else identity

    def _shared(self, source: Source) -> Counter[Day]:
        """How many rows of each of the source's days are in the file."""
        days = [day for day in source.days if day.state.holds and day.day in self.file.days]
        shared: Counter[Day] = Counter()
        for day, text in self.sources.texts(days).items():
            if text == self.file.texts[day.day]:
                shared[day] = day.size
            else:
                own = list(self.file.rows(self.file.days[day.day]).values())
                shared[day] = _count_common(rows_from(day.day, text), own)
        return +shared

    def _by_rows(self) -> Identity | None:
        shared = {source: self._shared(source) for source in self.candidates}
        ranked = sorted(shared, key=lambda source: (-shared[source].total(), -source.id))
        overlapping = [each for each in ranked if shared[each] and self._may_continue(each)]
        if self._is_one_result():
            overlapping = list(filter(self._has_its_name, overlapping))
        for source in overlapping[:1]:
            listed = sum(n for day, n in shared[source].items() if day.state is RowState.LISTED)
            if shared[source].total() >= len(self.file) and 2 * listed <= source.row_count:
                has_whole_days = all(count >= day.size for day, count in shared[source].items())
                return self._again(Identity(source, unsure=True, adds_nothing=has_whole_days))
        if continued := [each for each in overlapping if self._is_next_version(each, shared[each])]:
            source, *others = continued
            absorbed = [
                each
                for each in others
                if not each.named and shared[each].total() >= each.row_count > 1
            ]
            is_all_known = shared[source].total() == len(self.file) == source.row_count
            return self._again(Identity(source)) if is_all_known else Identity(source, absorbed)
        return next(filter(None, map(self._resembling, self._worth_comparing(ranked))), None)

    def _has_a_day_of(self, source: Source) -> bool:
        return any(day.day in self.file.days for day in source.listed)

    def _not_scrolled(self, source: Source) -> list[Day]:
        """The days of its last version that the file could still have."""
        first = min(filter(None, self.file.days), default=date.min)
        days = [day for day in source.listed if (day.day or date.max) >= first]
        return days if self._has_a_day_of(source) else source.listed

    def _is_next_version(self, source: Source, shared: Counter[Day]) -> bool:
        """It has most of the last version or, if that has scrolled, most of what is left."""
        count = sum(n for day, n in shared.items() if day.state is RowState.LISTED)
        if 2 * count > source.row_count or count < 2:
            return 2 * count > source.row_count
        days = self._not_scrolled(source)
        # Fixtures are there to be filled in, so they are not expected to stay as they were.
        changed = [day for day in days if day.day in self.file.days and shared[day] < day.size]
        fixtures = sum(held.row.outcome is Outcome.PENDING for held in self.sources.held(changed))
        return 2 * count > sum(day.size for day in days) - fixtures

    def _worth_comparing(self, sources: list[Source]) -> list[Source]:
        """Those with a day in common, or that begin with a result which the file has too."""
        size = len(self.file)
        sizes = {each: sum(day.size for day in self._not_scrolled(each)) for each in sources}
        small = [each for each in sources if 0 < sizes[each] < 2 * size + 8]
        firsts = {each: each.listed[0].game_ids[:2] for each in small if 4 * sizes[each] >= size}
        query = select(Game.id, Game.white_spelling_id, Game.black_spelling_id, Game.outcome)
        query = query.where(among(Game.id, [game for ids in firsts.values() for game in ids]))
        leaders = (row._replace(extras=None) for row in self._all_rows.values())
        results = set(map(result, leaders)) if firsts else set()
        stored = read_rows(self.ask.change.connection, query)
        recurring = {game for game, *cells in stored if result(Row(None, *cells)) in results}
        return [
            each
            for each in small
            if self._has_a_day_of(each) or recurring.intersection(firsts.get(each, ()))
        ]

    def _resembling(self, source: Source) -> Identity | None:
        """Asks about a source whose rows are like the file's, though too few are the same."""
        plan = self._plan(source, self._not_scrolled(source))
        pairs = plan.unchanged | plan.corrected
        rows = self.file.rows(sorted(pairs))
        played = {
            index: held.row
            for index, held in pairs.items()
            if was_played(held.row) and not _are_told_apart(rows[index], held.row)
        }
        cells = [differences(rows[index], row) for index, row in played.items()]
        is_mirrored = len(played) >= BEYOND_CHANCE and all(
            is_swapped(rows[index], row) for index, row in played.items()
        )
        if not played and self._has_its_name(source):
            are_fixtures = all(row.outcome is Outcome.PENDING for row in rows.values())
            is_like = are_fixtures and len(pairs) > 1 and not plan.missing
        elif not played.keys().isdisjoint(plan.unchanged):
            is_like = True
        elif 2 * cells.count(set()) > len(self.file) > 1 and not is_mirrored:
            is_whole = cells.count(set()) == len(played) and not (plan.missing or plan.added)
            if is_whole and self._has_its_name(source):
                return Identity(source)  # as when a team's name is put right on every board
            is_like = False  # plainly the same games, in a file of another shape
        else:
            ignored = {
                Cell.RESULT,
                Cell.COLOURS,
                *([Cell.PLAYERS] if self._has_its_name(source) else []),
            }
            met = sum(each <= ignored for each in cells)
            is_like = 2 * met > len(pairs) + len(plan.missing) or self._repeats(plan, rows)
        return self._asked(source, plan) if is_like else None

    def _repeats(self, plan: Plan, rows: dict[int, Row]) -> bool:
        """Whether the file has all of a source's results, with other dates or one other name."""
        pairs = {n: held.row for n, held in (plan.unchanged | plan.corrected).items()}
        cells = [differences(rows[index], row) for index, row in pairs.items()]
        renamed = {
            name for index, row in pairs.items() for name in players(row) ^ players(rows[index])
        }
        on_those_days = sum(len(self.file.days[day]) for day in {row.day for row in rows.values()})
        results = len({result(row) for row in pairs.values() if was_played(row)})
        # In a small club a few results do come again, but hardly each the same way round.
        turns = {is_swapped(rows[index], row) for index, row in pairs.items()}
        is_alike_throughout = len(turns) == 1 and len(pairs) == on_those_days
        return (
            not any(was_played(held.row) for held in plan.missing)
            and not any(Cell.RESULT in each for each in cells)
            and results >= (BEYOND_CHANCE if is_alike_throughout else 2 * BEYOND_CHANCE)
            and len(renamed) <= 2
            and 2 * len(pairs) > on_those_days
        )

    def _continued(self) -> Identity | None:
        """An undated file continues a source that it begins with."""
        rows = self._all_rows
        people = len({name for row in rows.values() for name in (row.white, row.black)})
        latest = max(self.candidates, key=lambda each: each.entry_id)
        plans = {each: self._plan(each, each.listed) for each in reversed(self.candidates)}
        for source in sorted(plans, key=lambda each: -len(plans[each].unchanged)):
            plan, size = plans[source], source.row_count
            # Far down the file, a row is only like one of the source's by chance.
            same = sum(index < 2 * size - 1 or not index for index in plan.unchanged)
            run, has_grown = same - 2 * (size - same), len(plan.added) > len(plan.missing)
            if self.day in (None, self.sources.latest[source.id].day):
                is_sure = 2 * len(plan.unchanged) > size and not self._is_one_result()
                is_like = 2 * len(plan.unchanged | plan.corrected) > size
            else:
                by_chance = (3 * people * (people - 1) or 1) ** -max(run, 0)
                is_sure = run >= _LONG_RUN or (has_grown and by_chance < 1e-5)
                may_have_grown = has_grown and source is latest and same > 1 and 2 * same >= size
                is_like = same >= 0.8 * size or may_have_grown
            if is_sure and self._may_continue(source):
                return Identity(source)
            if is_sure or is_like:
                return self._asked(source, plan)
        return None

    def _plan(self, source: Source, days: list[Day]) -> Plan:
        blank = [*self.file.lacks, "event"]
        last = [held._replace(row=held.row.without(blank)) for held in self.sources.held(days)]
        is_comparable = self.undated or len(self.file) <= 4 * len(last)
        rows = self._all_rows if is_comparable else self.file.rows_on({each.day for each in days})
        added = ["event"] if any(held.row.extras for held in last) else ["event", "extras"]
        return merge(last, {index: row.without(added) for index, row in rows.items()})

    def _asked(self, source: Source, plan: Plan) -> Identity:
        pairs = dict(sorted((plan.unchanged | plan.corrected).items()))
        may_continue = self._may_continue(source)
        choices = same_choices(differ=bool(plan.corrected))
        if may_continue and plan.missing:
            choices["replace"] = Message("sources.replace")
        choices[NEW] = Message("sources.further")
        if len(pairs) > 1:
            choices[EACH] = Message("sources.each")
        text = Message("sources.like", file=self.file_name, source=source.name)
        beside = self._beside(pairs, plan.missing)
        answer = self.ask.answers.to(self.ask.question("like", text, choices, beside))
        if answer == "replace" or (answer == SAME and may_continue and not plan.missing):
            return Identity(source, confirmed=True, scrolls=self._has_a_day_of(source))
        suspects = {index: held.game for index, held in pairs.items()}
        return Identity(suspects=suspects, verdict=answer)

    def _beside(self, pairs: dict[int, Held], missing: list[Held]) -> list[Pair]:
        listed = [*pairs.items(), *((None, held) for held in missing)]
        games = games_by_id(self.ask.change, [held.game for _, held in listed])
        return [(index, games[held.game]) for index, held in listed]


def _are_told_apart(row: Row, other: Row) -> bool:
    stated = (row.round, other.round), (row.time, other.time)
    return any(None not in pair and pair[0] != pair[1] for pair in stated)


def _count_common(rows: list[Row], others: list[Row]) -> int:
    """A column that only one of them has does not count, nor what their event is called."""
    one_sided = [
        name
        for name in (*DETAILS, "extras")
        if not all(any(getattr(row, name) is not None for row in each) for each in (rows, others))
    ]
    blank = [*one_sided, "event", "coloured"]
    own, other = (Counter(row.without(blank) for row in each) for each in (rows, others))
    return (own & other).total()
