"""Simulated organisers whose true games are known: python -m tests.intake.organisers [YEARS]

Each keeps a sheet for a year, edits it in ordinary ways and imports it with --yes. A question is
given whichever answer leaves the ledger nearest the truth.
"""

import random
import shutil
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product
from multiprocessing import Pool
from pathlib import Path

from ledger import Ledger
from ledger.core.questions import Unanswered

NAMES = "Ada Ben Cyrus Dov Eve Fay Gil Hana Ivo Jun Kofi Lea Mona Nils Omar Pia".split()  # noqa: SIM905
RESULTS = ["1-0", "1-0", "0-1", "0-1", "1/2-1/2"]
HABITS = "growing", "weekly", "rolling", "undated growing", "undated weekly"
FIRST_NIGHT, WEEK = date(2025, 1, 9), timedelta(7)
RATED_GAMES = """
    SELECT played_on, white.name, black.name, outcome FROM games
    JOIN players white ON white.id = white_id JOIN players black ON black.id = black_id
    WHERE outcome <> '*' AND NOT void
"""
WINDOW = 3  # nights in a rolling sheet


@dataclass(frozen=True)
class Kind:
    habit: str
    rounds: bool
    size: int
    messy: bool
    named: bool
    nights: int = 30


@dataclass(eq=False)
class Line:
    night: int
    day: date
    white: str
    black: str
    result: str
    round: int
    copy_of: "Line | None" = None

    @property
    def cells(self):
        own = self.copy_of or self
        return str(own.day), own.white, own.black, own.result


def is_one_day(lines):
    """With two different rows or more: one row twice is just a rematch."""
    return len({each.day for each in lines}) == 1 and len({each.cells for each in lines}) > 1


class Year:
    def __init__(self, kind, seed, folder):
        self.kind, self.dice = kind, random.Random(f"{kind} {seed}")
        self.path = Path(folder, "club.db")
        self.path.unlink(missing_ok=True)
        self.ledger = Ledger(self.path)
        self.ledger.init()
        self.is_weekly, self.is_undated = "weekly" in kind.habit, "undated" in kind.habit
        self.games_each = self.dice.randint(1, 3)
        self.has_fixtures = kind.messy and not self.is_undated and self.dice.random() < 0.3
        self.lines, self.undoable, self.copies, self.questions = [], [], [], []
        self.imports, self.handed_in = 0, {}  # the true games of each night

    def run(self):
        """Returns whether the ledger ends right."""
        for night in range(self.kind.nights):
            self.night = night
            self.play()
            edited = self.edit() if self.kind.messy and night else set()
            for each in sorted(edited - {night}) if self.is_weekly else ():
                self.hand_in(each)
            self.hand_in(night)
            if self.kind.messy and self.dice.random() < 0.05:
                self.hand_in_an_old_copy()
        return not self.faults()

    def pairings(self, night):
        people = NAMES[: self.kind.size]
        present = self.dice.sample(people, max(2, len(people) - self.dice.randrange(3)))
        for round in range(1, self.games_each + 1):
            self.dice.shuffle(present)
            for white, black in zip(present[::2], present[1::2], strict=False):
                yield Line(night, FIRST_NIGHT + night * WEEK, white, black, "", round)

    def play(self):
        if not any(line.night == self.night for line in self.lines):
            self.lines += self.pairings(self.night)
        for line in self.lines:
            line.result = line.result or self.dice.choice(RESULTS)
        if self.has_fixtures and not self.is_weekly:
            self.lines += self.pairings(self.night + 1)

    def in_sheet(self, night):
        if self.is_weekly:
            return [line for line in self.lines if line.night == night]
        first = self.night - WINDOW + 1 if self.kind.habit == "rolling" else 0
        return [line for line in self.lines if line.night >= first]

    def edit(self):
        """Returns the nights that were touched."""
        dice, touched = self.dice, set()
        for _ in range(dice.choice([0, 0, 0, 0, 1, 1, 2, 3])):
            night = max(0, self.night - dice.randint(1, 3))
            lines = [each for each in self.in_sheet(night) if each.night < self.night]
            pasted = {each.night for each in lines if each.copy_of}
            line = dice.choice(lines[-40:])
            same_night = [each for each in lines if each.night == line.night]
            how = dice.choice(["cell", "cell", "cells", "delete", "revert", "late", "paste"])
            if line.night in pasted:
                self.lines = [e for e in self.lines if not (e.copy_of and e.night == line.night)]
            elif how in ("cell", "cells"):
                self.undoable.append((line, replace(line)))
                for _ in range(len(how) - 3):
                    self.change_a_cell(line)
            elif how == "delete" and len(same_night) > 1:
                self.lines.remove(line)
            elif how == "revert" and self.undoable:
                line, was = self.undoable.pop()
                if line in self.in_sheet(line.night):
                    vars(line).update(vars(was))
            elif how == "late":
                late = replace(next(self.pairings(line.night)), result=dice.choice(RESULTS))
                self.lines.insert(self.lines.index(same_night[-1]) + 1, late)
                if self.kind.habit == "undated growing":
                    late.day = FIRST_NIGHT + self.night * WEEK
            elif how == "paste" and line.night not in touched and is_one_day(same_night):
                at = self.lines.index(same_night[-1]) + 1
                self.lines[at:at] = [replace(each, copy_of=each) for each in same_night]
                return touched | {line.night}
            touched.add(line.night)
        return touched

    def change_a_cell(self, line):
        others = [name for name in NAMES[: self.kind.size] if name not in (line.white, line.black)]
        cell = self.dice.choice(["result", "result", "name", "colours", "day"])
        if cell == "name" and others:
            setattr(line, self.dice.choice(["white", "black"]), self.dice.choice(others))
        elif cell == "colours":
            line.white, line.black = line.black, line.white
        elif cell == "day" and not self.is_undated:
            line.day += timedelta(self.dice.choice([-1, 1]))
        else:
            line.result = self.dice.choice([each for each in RESULTS if each != line.result])

    def hand_in(self, night):
        header = ["date", "white", "black", "result", "round"]
        rows = [[*line.cells, str(line.round)] for line in self.in_sheet(night)]
        columns = slice(self.is_undated, 4 + self.kind.rounds)
        text = "".join(",".join(row[columns]) + "\n" for row in [header, *rows])
        options = {"date": FIRST_NIGHT + night * WEEK} if self.is_undated else {}
        if self.kind.named:
            # A source is its whole sheet, so one that scrolls is only ever imported unnamed.
            options["source"] = f"night {night}" if self.is_weekly else "club"
        for each in [night] if self.is_weekly else range(night + 1):
            lines = [line for line in self.lines if line.night == each and not line.copy_of]
            self.handed_in[each] = [line.cells for line in lines if line.result]
        self.copies.append((night, text, options))
        self.put_in(text, options)

    def hand_in_an_old_copy(self):
        _, text, options = self.dice.choice(self.copies)
        # To name a source is to say that the file is its latest.
        self.put_in(text, {name: value for name, value in options.items() if name != "source"})

    def put_in(self, text, options):
        self.imports += 1
        file = f"results {self.imports}.csv", text.encode()
        try:
            self.ledger.import_games(file, yes=True, **options)
        except Unanswered as asked:
            self.questions.append(asked.question)
            before = self.path.read_bytes()
            self.path.write_bytes(self.best_answer(file, options, asked.question, [], before)[1])

    def best_answer(self, file, options, question, given, before):
        best = None
        for answer in question.choices if len(given) < 7 else list(question.choices)[:1]:
            if answer == "each" and len(question.rows) > 5:
                continue  # too many ways to try
            answers = [*given, f"{question.key}={answer}"]
            self.path.write_bytes(before)
            try:
                self.ledger.import_games(file, yes=True, answers=answers, **options)
                found = self.faults(), self.path.read_bytes()
            except Unanswered as asked:
                found = self.best_answer(file, options, asked.question, answers, before)
            best = found if best is None or found[0] < best[0] else best
            if not best[0]:
                break
        return best

    def faults(self):
        # A sheet with no dates cannot say on which night an edited row was played.
        cells = slice(self.kind.habit == "undated growing", None)
        true = Counter(game[cells] for games in self.handed_in.values() for game in games)
        with closing(sqlite3.connect(self.path)) as connection:
            rated = Counter(row[cells] for row in connection.execute(RATED_GAMES))
        return (true - rated).total() + (rated - true).total()


def kinds(named, sizes):
    habits = [habit for habit in HABITS if not (named and habit == "rolling")]
    for habit, rounds, size, messy in product(habits, (False, True), sizes, (True, False)):
        yield Kind(habit, rounds, size, messy, named)


def _live(job):
    folder = tempfile.mkdtemp()
    try:
        year = Year(*job, folder)
        return job, year.run(), [each.key.partition("@")[0] for each in year.questions]
    finally:
        shutil.rmtree(folder)


def main(seeds):
    every = [*kinds(True, (2, 4, 8, 16)), *kinds(False, (4, 8, 10, 12, 16))]
    jobs = list(product(every, range(100, 100 + seeds)))
    counts = Counter()
    with Pool() as pool:
        for (kind, seed), is_right, topics in pool.imap_unordered(_live, jobs):
            group = "named" if kind.named else "unnamed", "8 to 16" if kind.size >= 8 else "2 to 4"
            counts[*group, "years"] += 1
            counts[*group, "wrong"] += not is_right
            counts[*group, "clean years"] += not kind.messy
            counts[*group, "clean years with a question"] += bool(topics) and not kind.messy
            if not is_right or (topics and not kind.messy and kind.size >= 8):
                print(
                    kind, seed, "right" if is_right else "WRONG", dict(Counter(topics)), flush=True
                )
    for key, count in sorted(counts.items()):
        print(*key, count, sep=" | ")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
