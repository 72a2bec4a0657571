"""The static site's build time, and each served page on a small ledger and a large one.

    python -m compileall -q ledger && python benchmarks/pages.py SMALL.db LARGE.db

"First" is a page's first view after the ledger has changed; "again" is any later one.
"""

import statistics
import subprocess
import sys
import tempfile
import time

from ledger import Ledger
from ledger.web.app import create_app


def milliseconds(work):
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def site_ratio(db):
    def python(*arguments):
        command = [sys.executable, *arguments]
        return milliseconds(lambda: subprocess.run(command, check=True, capture_output=True))

    floors, builds = [], []
    for _ in range(3):
        floors.append(python("-c", "import sqlalchemy.orm"))
        with tempfile.TemporaryDirectory() as folder:
            builds.append(python("-m", "ledger", "--db", db, "site", folder))
    floor, build = statistics.median(floors), statistics.median(builds)
    print(f"site {build:.0f} ms; import sqlalchemy.orm {floor:.0f} ms; ratio {build / floor:.2f}\n")


def addresses(ledger):
    players = sorted(ledger.standings(), key=lambda row: row["games"])
    typical, busiest = players[len(players) // 2], players[-1]
    periods, events = ledger.periods(), ledger.events()
    pages = {name: f"{name}.html" for name in ("index", "everybody", "results", "events", "lists")}
    pages |= {name: f"{name}.html" for name in ("rules", "journal", "players", "organise")}
    pages |= {
        "typical player": f"player-{typical['player_id']}.html",
        "busiest player": f"player-{busiest['player_id']}.html",
        "their opponents": f"opponents-{busiest['player_id']}.html",
        "search": f"find.html?q={typical['player'].split()[-1]}",
        "name completion": f"names?q={typical['player'][:3]}",
        "enter": "enter",
        "correct": "correct?game=1",
        "period as known": f"period-{periods[-1]['period']}.html",
        "season": "season.html",
    }
    pages |= {"event": f"event-{events[-1]['event_id']}.html"} if events else {}
    published = [row["period"] for row in periods if row["revision"]]
    return pages | ({"published list": f"list-{published[-1]}.html"} if published else {})


def page_times(ledger, address):
    def view(client):
        assert client.get(f"/{address}").status_code == 200, address

    firsts = []
    for _ in range(3):
        client = create_app(ledger, "secret").test_client()
        client.get("/?token=secret")
        firsts.append(milliseconds(lambda client=client: view(client)))
    return min(firsts), min(milliseconds(lambda: view(client)) for _ in range(7))


def main(small_db, large_db):
    site_ratio(small_db)
    small, large = Ledger(small_db), Ledger(large_db)
    on_small, on_large = addresses(small), addresses(large)
    print(f"{'ms':16}{'first: small':>13}{'large':>8}{'ratio':>7}", end="")
    print(f"{'again: small':>14}{'large':>8}{'ratio':>7}")
    for name in filter(on_large.__contains__, on_small):
        (a, b), (c, d) = page_times(small, on_small[name]), page_times(large, on_large[name])
        print(f"{name:16}{a:13.1f}{c:8.1f}{c / a:7.1f}{b:14.1f}{d:8.1f}{d / b:7.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
