"""Time whole processes beside their peers: python -m benchmarks.run [--runs N] [GAMES...]

Jobs take turns, so that a slow spell of the machine falls on all of them alike.
Under `.ci/postgresql`, an import into PostgreSQL is timed too.
"""

import argparse
import json
import os
import platform
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from benchmarks import data

ROOT = Path(__file__).parent.parent
PLAYERS = {5_000: 150, 100_000: 2_000, 1_000_000: 20_000}
LOAD_ORM = "import sqlalchemy.orm"
QUICK_TURNS = 3  # for each turn of a long job, since one hiccup can double a quick job's time
QUICK_SECONDS = 3
SERVER, SERVER_DATABASE = os.environ.get("LEDGER_TEST_SERVER"), "ledger_benchmark"

# Our job, its yardstick, the ratio that it must not pass, and the ratio aimed for.
TARGETS = [
    ("import it with a night added", "evalica", 1 / 2, 1 / 4),
    ("add a night's 20 games", "evalica", 1 / 4, 1 / 8),
    ("correct a month back", "evalica", 1 / 4, 1 / 8),
    ("import", "elote", 2, 1.5),
    ("import a federation", "elote on a federation", 2, 1.5),
    ("import a quarter as many doubles", "import", 1, None),
    *(
        (job, "import", 1, 1 / 2)
        for job in ("correct nine years back", "merge", "change the rules", "verify")
    ),
    ("import into PostgreSQL", "import", 2, 1.5),
    ("import PGN", "python-chess headers", 1, 1 / 2),
    ("import PGN of 20,000 players", "python-chess headers", 1, 1 / 2),
    *(
        (job, LOAD_ORM, 1.5, 1.2)
        for job in (
            "history",
            "standings --limit 50",
            "standings --as-of",
            "player show",
            "event standings",
        )
    ),
]


@dataclass
class Job:
    command: list
    starts_from: Path | None = None  # a ledger to copy first; with none, work.db is removed
    writes: bool = False
    prepare: Callable | None = None


def ledger(db, *arguments):
    return [sys.executable, "-m", "ledger", "--db", str(db), *map(str, arguments)]


def peer(name, file):
    return [sys.executable, "-m", "benchmarks.peers", name, str(file)]


def timed(command):
    """Seconds and peak megabytes."""
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, status
        if status:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{errors.read().decode()}")
    return seconds, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def rows_of(db, *arguments):
    command = ledger(db, *arguments, "--format", "json")
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def generate(folder, size):
    """In a process of its own: a child's peak memory counts whatever its parent held."""
    games = list(data.games(size, PLAYERS[size]))
    data.write_csv(folder / "games.csv", games)
    rng, next_day = random.Random(2), games[-1][0] + timedelta(1)
    regulars = sorted({game[1] for game in games[-2000:]})
    night = [(next_day, *rng.sample(regulars, 2), "1-0") for _ in range(20)]
    data.write_csv(folder / "night.csv", night)
    data.write_csv(folder / "grown.csv", games + night)
    day, white, black, result = games[-size // 120]
    games[-size // 120] = day, black, white, result
    data.write_csv(folder / "edited.csv", games + night)
    field = rng.sample(regulars, 40)
    with (folder / "swiss.csv").open("w", encoding="utf-8") as file:
        file.write("date,round,white,black,result\n")
        for round in range(7):
            for board in range(20):
                pair = field[board], field[20 + (board + round) % 20]
                result = rng.choice(["1-0", "0-1", "1/2-1/2"])
                file.write(f"{games[-1][0]},{round + 1},{','.join(pair)},{result}\n")
    later = [(day + timedelta(366), *rest) for day, *rest in games[-size // 10 :]]
    data.write_csv(folder / "more.csv", later)
    data.write_csv(folder / "federation.csv", data.federation_games(size, PLAYERS[size]))
    data.write_doubles(folder / "doubles.csv", zip(games[::4], games[1::4], strict=True))
    if size == 100_000:
        data.write_pgn(folder / "games.pgn", games)
        data.write_pgn(folder / "wide.pgn", data.federation_games(size, 20_000))


def jobs_for(folder, size):
    subprocess.run(
        [sys.executable, "-m", "benchmarks.run", "--generate", folder, str(size)],
        cwd=ROOT,
        check=True,
    )
    games, work = folder / "games.csv", folder / "work.db"
    base, with_event, grown = (folder / f"{name}.db" for name in ("base", "event", "grown"))
    timed(ledger(base, "import", games))
    timed(ledger(shutil.copy(base, grown), "import", folder / "more.csv"))
    timed(
        ledger(
            shutil.copy(base, with_event),
            "import",
            folder / "swiss.csv",
            "--event",
            "Open",
            "--allow-repeats",
        )
    )
    player = rows_of(base, "standings", "--limit", 1)[0]["player"]

    def correction(days_back):
        day = data.FIRST_DAY + timedelta(data.YEARS * 365 - days_back)
        found = rows_of(base, "game", "list", "--from", day, "--to", day + timedelta(9))
        game = next(each for each in found if each["result"] == "1-0")
        return Job(
            ledger(work, "game", "edit", game["game_id"], "--result", "0-1", "--yes"), base, True
        )

    players = sorted(rows_of(base, "player", "list"), key=lambda row: row["games"])
    busiest = players[-1]["player"]
    met = {row["opponent"] for row in rows_of(base, "player", "opponents", busiest)}
    stranger = next(row["player"] for row in players if row["player"] not in met)
    federation = folder / "federation.csv"
    jobs = {
        LOAD_ORM: Job([sys.executable, "-c", LOAD_ORM]),
        "elote": Job(peer("elote", games)),
        "import": Job(ledger(work, "import", games), writes=True),
        "elote on a federation": Job(peer("elote", federation)),
        "import a federation": Job(ledger(work, "import", federation), writes=True),
        "import a quarter as many doubles": Job(
            ledger(work, "import", folder / "doubles.csv"), writes=True
        ),
        "import unchanged": Job(ledger(base, "import", games)),
        "import a tenth more": Job(ledger(work, "import", folder / "more.csv"), base, True),
        "undo that": Job(ledger(work, "undo", "--yes"), grown, True),
        "evalica": Job(peer("evalica", games)),
        "add a night's 20 games": Job(ledger(work, "import", folder / "night.csv"), base, True),
        "import it with a night added": Job(
            ledger(work, "import", folder / "grown.csv"), base, True
        ),
        "import it with an edit too": Job(
            ledger(work, "import", folder / "edited.csv", "--yes"), base, True
        ),
        "correct a month back": correction(30),
        "correct nine years back": correction(9 * 365),
        "merge": Job(
            ledger(work, "player", "merge", busiest, stranger, "--allow-repeats", "--yes"),
            base,
            True,
        ),
        "change the rules": Job(ledger(work, "rules", "set", "classic", "--yes"), base, True),
        "rules compare": Job(ledger(base, "rules", "compare", "classic")),
        "game list as CSV": Job(ledger(base, "game", "list", "--format", "csv")),
        "period table as CSV": Job(ledger(base, "period", "table", "--format", "csv")),
        "season": Job(ledger(base, "season")),
        "history": Job(ledger(base, "history", player)),
        "standings --limit 50": Job(ledger(base, "standings", "--limit", 50)),
        "standings --as-of": Job(ledger(base, "standings", "--limit", 50, "--as-of", "2023-06-15")),
        "player show": Job(ledger(base, "player", "show", player)),
        "event standings": Job(ledger(with_event, "event", "standings", "Open")),
        "verify": Job(ledger(base, "verify")),
    }
    if size == 100_000:
        jobs["python-chess headers"] = Job(peer("python_chess", folder / "games.pgn"))
        jobs["import PGN"] = Job(ledger(work, "import", folder / "games.pgn"), writes=True)
        jobs["import PGN of 20,000 players"] = Job(
            ledger(work, "import", folder / "wide.pgn"), writes=True
        )
    if SERVER:
        jobs["import into PostgreSQL"] = Job(
            ledger(on_server(), "import", games), prepare=start_on_server
        )
    return jobs


def start_on_server():
    """A ledger that exists and has no games, in a database of its own."""
    import psycopg

    with psycopg.connect(SERVER, autocommit=True) as connection:
        connection.execute(f"DROP DATABASE IF EXISTS {SERVER_DATABASE}")
        connection.execute(f"CREATE DATABASE {SERVER_DATABASE}")
    timed(ledger(on_server(), "init"))


def on_server():
    return urlsplit(SERVER)._replace(path=SERVER_DATABASE).geturl()


def measure(folder, size, runs):
    jobs, work = jobs_for(folder, size), folder / "work.db"
    samples = defaultdict(list)
    for turn in range(runs * QUICK_TURNS):
        for name, job in jobs.items():
            if turn % QUICK_TURNS and samples[name][0][0] > QUICK_SECONDS:
                continue
            if job.prepare:
                job.prepare()
            if job.writes:
                work.unlink(missing_ok=True)
                if job.starts_from:
                    shutil.copy(job.starts_from, work)
                os.sync()  # or the job's commit would pay for writing the copy
            samples[name].append(timed(job.command))
    return {name: tuple(map(median, zip(*each, strict=True))) for name, each in samples.items()}


def report(results):
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{os.cpu_count()} cores, {versions}\n")
    sizes = list(results)
    print("| Seconds | " + " | ".join(f"{size:,} games" for size in sizes) + " | Peak MB |")
    print("|---|" + "--:|" * (len(sizes) + 1))
    for name in dict.fromkeys(name for each in results.values() for name in each):
        found = [results[size].get(name) for size in sizes]
        cells = [f"{each[0]:.2f}" if each else "" for each in found]
        print(f"| {name} | {' | '.join(cells)} | {max(each[1] for each in found if each):.0f} |")
    print("\n| Job | Against | Ratio | Must reach | Aim |\n|---|---|--:|--:|--:|")
    for job, yardstick, limit, aim in TARGETS:
        if not (size := max((size for size in sizes if job in results[size]), default=None)):
            continue
        ratio = results[size][job][0] / results[size][yardstick][0]
        verdict = "" if ratio <= limit else " (missed)"
        aimed = f"{aim:.2f}" if aim else ""
        print(f"| {job} | {yardstick} | {ratio:.2f}{verdict} | {limit:.2f} | {aimed} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, help=f"of {list(PLAYERS)}; by default all")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--generate", type=Path, metavar="FOLDER", help="only write the files")
    options = parser.parse_args()
    if options.generate:
        generate(options.generate, options.sizes[0])
        return
    # As an installed package is.
    subprocess.run(
        [sys.executable, "-m", "compileall", "-q", "ledger", "migrations"], cwd=ROOT, check=True
    )
    results = {}
    for size in options.sizes or PLAYERS:
        with tempfile.TemporaryDirectory() as folder:
            results[size] = measure(Path(folder), size, options.runs)
    report(results)


if __name__ == "__main__":
    main()
