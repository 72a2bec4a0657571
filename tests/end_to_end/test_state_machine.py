"""Any actions in any order. LEDGER_TEST_EXAMPLES=200 makes it a long search with a fresh seed."""

import os
from contextlib import ExitStack
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

import pytest
from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from sqlalchemy import select

from ledger import Ledger, LedgerError
from ledger.store import models
from tests import replay
from tests.databases import fresh_database
from tests.stories import sheet

LONG_RUN = int(os.environ.get("LEDGER_TEST_EXAMPLES", 0))
HEADER = "date,white,black,result,event,round,WhiteElo,BlackElo"
NAMES = ["Ada Lind", "Ben Okoro", "Cy Varga", "Dee Marsh", "Lind, Ada", "Benn Okoro", "Eli Stone"]
ROSTER = "Ada Lind,2390,29,1990", "Ben Okoro,1850,28,2008", "Cy Varga,1420,,"

days = st.builds(date, st.just(2025), st.integers(1, 4), st.sampled_from([1, 14, 28]))
results = st.sampled_from(["1-0", "0-1", "1/2-1/2", "1-0", "0-1", "+/-", "*"])
rounds = st.sampled_from(["", "", "1", "2", "10"])
events = st.sampled_from(["", "", "Cup", "League"])
pairs = st.permutations(NAMES).map(lambda names: names[:2])
reported = st.sampled_from(["", "", "", "1700", "2100"])
rows = st.builds(
    lambda day, pair, *rest: [day, *pair, *rest],
    *(days, pairs, results, events, rounds, reported, reported),
)
# Two sides of one or two players, or up to four sides; "Lind, Ada" may double a player.
line_ups = st.builds(
    lambda names, sizes: [" + ".join(names[2 * n : 2 * n + size]) for n, size in enumerate(sizes)],
    st.permutations(NAMES),
    st.sampled_from([(2, 2), (2, 2), (2, 1), (1, 1, 1), (1, 2, 1, 1)]),
)
scores = st.sampled_from(["10-6", "4-10", "11-9 7-11 11-4", "1-0", "0-1"])
picks = st.integers(0, 59)
# Whether an action is undone straight away, and whether that undo is undone in turn.
regrets = st.sampled_from([0, 0, 0, 1, 2])


def chosen(items, pick):
    items = list(items)
    return items[pick % len(items)] if items else 1


def as_file(rows):
    return sheet(*(",".join(f'"{cell}"' for cell in row) for row in rows), header=HEADER)


class Club(RuleBasedStateMachine):
    def __init__(self, rules, later_rules):
        super().__init__()
        self.stack = ExitStack()
        self.ledger = Ledger(self.stack.enter_context(fresh_database()))
        self.ledger.init(rules=rules)
        self.plain_rules = None if later_rules else getattr(replay, rules, None)
        if later_rules:
            self.ledger.set_rules(later_rules, start="2025-02-20", yes=True)
        self.ledger.import_players(sheet(*ROSTER, header="name,rating,games,born"))
        self.set_up = len(self.ledger.log())
        self.files = {}  # by journal entry
        self.lists = {}  # by journal entry: the period, its revision and its lines
        self.has_unpublished = False
        self.doubles = []  # the rows of one source

    def teardown(self):
        self.stack.close()

    def player(self, pick):
        return chosen((row["player_id"] for row in self.ledger.players()), pick)

    def game(self, pick):
        return chosen((row["game_id"] for row in self.ledger.games()), pick)

    def standing(self, entries):
        return [
            r["entry"] for r in self.ledger.log() if r["entry"] in entries and not r["undone_by"]
        ]

    def derived(self):
        with self.ledger.database.reading() as connection:
            tables = [set(connection.execute(select(m.__table__))) for m in models.DERIVED]
        return tables, self.ledger.standings(all=True).rows, self.ledger.games().rows

    def ratings(self):
        return {row["player_id"]: row["exact"] for row in self.ledger.players()}

    def act(self, action, regret=0):
        """Preview it, do it, check everything, and perhaps take it back."""
        before, ratings = self.derived(), self.ratings()
        try:
            preview = action(dry_run=True)
        except LedgerError as refusal:
            note(f"refused: {refusal}")
            return None
        assert self.derived() == before
        receipt = action(yes=True)
        note(f"{receipt.entry}: {receipt.summary} {receipt.details}")
        assert replace(receipt, entry=None) == preview
        now = self.ratings()
        assert {move.player_id: (move.before, move.after) for move in receipt.moves} == {
            player: move
            for player in ratings | now
            if (move := (ratings.get(player), now.get(player)))[0] != move[1]
        }
        if receipt.entry and "revision" in receipt.counts:
            edition = action.args[0], receipt.counts["revision"]
            self.lists[receipt.entry] = *edition, self.published(*edition)
        if receipt.entry:
            self.check()
            self.check_causes(receipt, {row["game_id"] for row in before[2]})
        if receipt.entry and regret:
            after = self.derived()
            undoing = self.ledger.undo(receipt.entry, yes=True)
            assert self.derived() == before
            self.check()
            if regret == 2:
                self.ledger.undo(undoing.entry, yes=True)
                assert self.derived() == after
                self.check()
        return receipt

    def check(self):
        assert self.ledger.verify() == []
        if self.plain_rules:
            facts = replay.stored_facts(self.ledger)
            replay.assert_agrees(self.ledger, replay.replay(*facts, rules=self.plain_rules))
        latest = {}
        for period, revision, lines in map(self.lists.get, self.standing(self.lists)):
            assert self.published(period, revision) == lines
            latest[period] = lines | latest.get(period, {})  # a statement starts at the first
        for player, rating in self.ratings().items():
            for period in latest or [None]:
                self.check_statement(player, rating, period, latest.get(period, {}))

    def check_statement(self, player, rating, period, lines):
        statement = self.ledger.explain(player, since=period)
        if player in lines and rating is not None:
            moved = sum(round(100 * row["delta"]) for row in statement)
            assert moved == round(100 * (rating - lines[player]["exact"]))
        if rating is not None:
            assert statement.title.endswith(f"{rating:.2f} now")
        assert self.has_unpublished or all(row["date"] for row in statement)

    def check_causes(self, receipt, old_games):
        """Whoever an entry moved has a line for it, or for the game or step that it added."""
        if not receipt.rewrites_past or receipt.summary.code == "journal.undid":
            return  # new games may precede the statement; an entry and its undoing cancel out
        for move in receipt.moves:
            if None not in (move.before, move.after) and any(
                r["games"] for r in self.ledger.periods()
            ):
                rows = self.ledger.explain(move.player_id).rows
                named = [row["delta"] for row in rows if row["entry"] == receipt.entry]
                added = [r for r in rows if r["game_id"] not in old_games and not r["entry"]]
                assert named == [move.change] or added, (move, rows)

    def published(self, period, revision):
        lines = self.ledger.period(period, revision=revision)
        return {row["player_id"]: row | {"player": None} for row in lines}

    def import_file(self, rows, regret=0):
        answers = ["same", "file", "withdraw", "revert"]
        receipt = self.act(
            partial(self.ledger.import_games, as_file(rows), answers=answers), regret
        )
        if receipt and receipt.entry:
            self.files[receipt.entry] = rows
        return receipt

    @initialize(rows=st.lists(rows, min_size=6, max_size=12), month=st.integers(1, 3), day=days)
    def begin(self, rows, month, day):
        self.import_file(rows)
        self.add_game_of_sides([" + ".join(NAMES[:2]), " + ".join(NAMES[2:4])], "10-6", "", day, 0)
        self.add_game_of_sides(NAMES[1:4], "", ">", day, 0)
        self.publish(month)

    @rule(rows=st.lists(rows, min_size=1, max_size=5), regret=regrets)
    def import_new_file(self, rows, regret):
        self.import_file(rows, regret)

    @rule(pick=picks, at=picks, other=rows, cell=st.integers(0, 4), more=st.lists(rows, max_size=2))
    def import_edited_copy(self, pick, at, other, cell, more):
        if self.files:
            copy = [list(row) for row in chosen(self.files.values(), pick)]
            if cell == 4:
                del copy[at % len(copy)]
            else:
                chosen(copy, at)[cell] = other[cell]
            self.import_file(copy + more)

    @rule(pick=picks)
    def import_old_file(self, pick):
        if standing := self.standing(self.files):
            before = self.derived()
            file = as_file(self.files[chosen(standing, pick)])
            self.ledger.import_games(file, answers=["same", "skip"])
            assert self.derived() == before

    @rule(white=picks, black=picks, result=results, day=days, regret=regrets)
    def add_late_game(self, white, black, result, day, regret):
        sides = self.player(white), self.player(black)
        self.act(
            partial(self.ledger.add_game, *sides, result, date=day, allow_repeats=True), regret
        )

    @rule(sides=line_ups, score=scores, sign=st.sampled_from("=>"), day=days, regret=regrets)
    def add_game_of_sides(self, sides, score, sign, day, regret):
        add = partial(self.ledger.add_game, date=day, new=True, allow_repeats=True)
        places = f"{sides[0]} {sign} {' > '.join(sides[1:])}"
        self.act(partial(add, places=places) if sides[2:] else partial(add, *sides, score), regret)

    @rule(
        games=st.lists(st.tuples(days, line_ups, scores), min_size=1, max_size=4),
        kept=st.integers(0, 4),
    )
    def follow_sheet_of_doubles(self, games, kept):
        rows = [(day, *sides[:2], score) for day, sides, score in games]
        self.doubles = self.doubles[:kept] + [",".join(f'"{c}"' for c in row) for row in rows]
        file = sheet(*self.doubles, header="date,side 1,side 2,score")
        answers = ["same", "file", "withdraw", "revert", "pairs"]
        self.act(partial(self.ledger.import_games, file, source="doubles", answers=answers))

    @rule(game=picks, sides=line_ups, regret=regrets)
    def edit_places(self, game, sides, regret):
        self.act(partial(self.ledger.edit_game, self.game(game), places=" > ".join(sides)), regret)

    @rule(
        game=picks,
        edit=st.one_of(
            st.fixed_dictionaries({name: values})
            for name, values in {
                **{"result": results, "date": days, "round": rounds, "event": events},
                **{"white": picks, "black": picks},
            }.items()
        ),
        regret=regrets,
    )
    def edit_game(self, game, edit, regret):
        edit = {name: self.player(v) if isinstance(v, int) else v for name, v in edit.items()}
        self.act(partial(self.ledger.edit_game, self.game(game), **edit), regret)

    @rule(game=picks, regret=regrets)
    def void(self, game, regret):
        self.act(partial(self.ledger.void_game, self.game(game)), regret)

    @rule(duplicate=picks, kept=picks, regret=regrets)
    def merge(self, duplicate, kept, regret):
        player = self.player(duplicate)
        met = {g[f"{c}_id"] for g in self.ledger.games(player=player) for c in ("white", "black")}
        other = chosen((each for each in self.ratings() if each not in {player, *met}), kept)
        self.act(partial(self.ledger.merge, player, other), regret)

    @rule(player=picks, game=picks, to=st.none() | picks, regret=regrets)
    def split_off_game(self, player, game, to, regret):
        player = self.player(player)
        games = [chosen((row["game_id"] for row in self.ledger.games(player=player)), game)]
        to = None if to is None else self.player(to)
        self.act(partial(self.ledger.split, player, games=games, to=to, name="Fay Quill"), regret)

    @rule(spelling=st.sampled_from(NAMES), regret=regrets)
    def split_off_spelling(self, spelling, regret):
        self.act(partial(self.ledger.split, spelling, spelling=spelling), regret)

    @rule(player=picks, points=st.sampled_from([-25, 0.5, 12]), day=days, regret=regrets)
    def adjust(self, player, points, day, regret):
        self.act(partial(self.ledger.adjust, self.player(player), points, date=day), regret)

    @rule(
        player=picks,
        edit=st.sampled_from(
            [{"rating": 1610}, {"games": 29}, {"born": 2010}, {"guest": True}, {"name": "Gil Roe"}]
        ),
        regret=regrets,
    )
    def edit_player(self, player, edit, regret):
        self.act(partial(self.ledger.edit_player, self.player(player), **edit), regret)

    @rule(
        names=st.lists(st.sampled_from(NAMES[:4]), min_size=1, unique=True),
        figures=st.sampled_from(["1725,", "1450.5,3", "2405,80"]),
        day=days,
        regret=regrets,
    )
    def import_dated_list(self, names, figures, day, regret):
        file = sheet(*(f"{name},{figures}" for name in names), header="name,rating,games")
        self.act(partial(self.ledger.import_players, file, as_of=day), regret)

    @rule(player=picks, when=st.sampled_from(["joined", "left"]), day=days, regret=regrets)
    def join_or_leave(self, player, when, day, regret):
        player = self.player(player)
        if self.act(partial(self.ledger.edit_player, player, **{when: day}), regret) and not regret:
            off = day if when == "left" else day - timedelta(1)
            assert player not in [row["player_id"] for row in self.ledger.standings(as_of=off)]

    @rule(player=picks)
    def anonymise(self, player):
        receipt = self.act(partial(self.ledger.anonymise, self.player(player)))
        assert not (receipt and receipt.moves)

    @rule(month=st.integers(1, 4))
    def publish(self, month):
        self.act(partial(self.ledger.publish, f"2025-0{month}"))

    @rule(pick=picks, regret=regrets)
    def undo_any_entry(self, pick, regret):
        entries = [row["entry"] for row in self.ledger.log() if not row["undone_by"]]
        if entries := entries[self.set_up :]:
            entry = chosen(reversed(entries), pick)
            self.has_unpublished |= entry in self.lists
            self.act(partial(self.ledger.undo, entry), regret)

    @rule(pick=st.integers(0, 2))
    def undo_a_late_entry(self, pick):
        self.undo_any_entry(pick, 0)


def search(rules, later_rules, examples, steps):
    limits = settings(
        max_examples=LONG_RUN or examples,
        stateful_step_count=30 if LONG_RUN else steps,
        derandomize=not LONG_RUN,
        phases=[Phase.generate],  # shrinking a failure would take many minutes
    )
    run_state_machine_as_test(partial(Club, rules, later_rules), settings=limits)


@pytest.mark.parametrize(
    ("rules", "later_rules"),
    [("elo", None), ("classic", None), ("fide", None), ("elo", "fide"), ("fide", "classic")],
)
def test_any_actions_in_any_order(rules, later_rules):
    examples, steps = (3, 10) if (rules, later_rules) == ("elo", None) else (2, 4)
    search(rules, later_rules, examples, steps)
