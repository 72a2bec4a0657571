"""A file as the next version of its source: comparing the two, and remembering the new one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cached_property

from ledger.intake.comparing import result
from ledger.intake.sources.identity import Identity
from ledger.intake.sources.merge import Held, Plan, merge
from ledger.intake.sources.rows import FileRows, picked
from ledger.intake.sources.stored import Sources
from ledger.store.models import RowState


class NextVersion:
    """Days whose text is as the source remembers it are not looked into.

    If `is_partial`, the file is only the end of one whose other days are known to be unchanged.
    """

    def __init__(
        self, sources: Sources, identity: Identity, file: FileRows, is_partial: bool
    ) -> None:
        self.sources, self.file = sources, file
        listed = [day for source in identity.own for day in source.listed]
        records = Counter(day.day for day in listed)
        texts = sources.texts(day for day in listed if day.day in file.days)
        self.same_days = {
            day.day: day
            for day, text in texts.items()
            if records[day.day] == 1 and text == file.texts[day.day]
        }
        self.days = [day for day in file.days if day not in self.same_days]
        touched = {*self.days, *(() if is_partial else records.keys() - self.same_days.keys())}
        self.old_days = [day for each in identity.own for day in each.days if day.day in touched]
        if not (self.old_days or self.same_days):
            self.plan = Plan(added=range(len(file)))
        elif not self.old_days:
            self.plan = Plan(added=sorted(index for day in self.days for index in file.days[day]))
        else:
            first_day = min(filter(None, file.days), default=date.min)
            self.plan = merge(
                self._last_rows(),
                file.rows_on(self.days),
                last_day=max(filter(None, records), default=date.max),
                scrolled_before=first_day if identity.scrolls else date.min,
            )

    def _last_rows(self) -> list[Held]:
        """A column that the file lacks takes nothing away, so it is left out of these too.

        A day that had scrolled off is listed again once the file has most of its rows.
        """
        last = self.sources.held(self.old_days)
        kept = [held.row for held in last if held.state is RowState.KEPT and held.row.day]
        in_file = self.file.rows_on({row.day for row in kept}).values()
        present = {(row.day, result(row)) for row in in_file}
        sizes = Counter(row.day for row in kept)
        back = Counter(row.day for row in kept if (row.day, result(row)) in present)

        def state(held: Held) -> RowState:
            is_back = held.state is RowState.KEPT and 2 * back[held.row.day] > sizes[held.row.day]
            return RowState.LISTED if is_back else held.state

        return [Held(held.row.without(self.file.lacks), held.game, state(held)) for held in last]

    @cached_property
    def known_games(self) -> dict[int, int]:
        """By row, the game of each that has not changed."""
        known = {index: held.game for index, held in self.plan.unchanged.items()}
        for day, stored in self.same_days.items():
            known.update(zip(self.file.days[day], stored.game_ids, strict=True))
        return known

    def store(
        self,
        source_id: int,
        new: Sequence[int],
        ids: range,
        game_of: Mapping[int, int],
        twins: Mapping[int, int],
        no_longer_listed: list[Held],
    ) -> str:
        """The `new` rows became the games `ids`; `game_of` has the others'. Returns the digest."""
        file = self.file
        file.names.clear()  # new names have spellings by now
        listed: dict[date | None, tuple[str, Sequence[int]]] = {}
        if len(new) == len(file):
            for day, indices in file.days.items():
                listed[day] = file.text(indices), picked(ids, indices)
        else:
            games = {**game_of, **dict(zip(new, ids, strict=True))}
            for index, first in twins.items():
                while first in twins:
                    first = twins[first]
                games[index] = games.get(first) or self.known_games[first]
            for day in self.days:
                if indices := [index for index in file.days[day] if index in games]:
                    listed[day] = file.text(indices), [games[index] for index in indices]
        kept = [held._replace(state=RowState.KEPT) for held in self.plan.scrolled]
        # An undated row that comes back cannot be told from a rematch.
        others = [
            held
            for held in (*self.plan.aside, *kept, *no_longer_listed)
            if held.row.day or held.state is RowState.KEPT
        ]
        return self.sources.replace_days(source_id, self.old_days, listed, others)
