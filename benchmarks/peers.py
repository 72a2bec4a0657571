"""The other libraries' jobs, each run as a process: python -m benchmarks.peers NAME FILE"""

import csv
import sys
from pathlib import Path


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        reader = csv.reader(file)
        next(reader)
        yield from reader


def elote(path):
    from elote import EloCompetitor

    players = {}
    for _, white, black, result in rows(path):
        for name in (white, black):
            if name not in players:
                players[name] = EloCompetitor(initial_rating=1500, k_factor=20)
        if result == "1-0":
            players[white].beat(players[black])
        elif result == "0-1":
            players[black].beat(players[white])
        else:
            players[white].tied(players[black])
    return max(player.rating for player in players.values())


def evalica(path):
    from evalica import Winner, elo

    winners = {"1-0": Winner.X, "0-1": Winner.Y, "1/2-1/2": Winner.Draw}
    whites, blacks, results = [], [], []
    for _, white, black, result in rows(path):
        whites.append(white)
        blacks.append(black)
        results.append(winners[result])
    return elo(whites, blacks, results, initial=1500, k=20).scores.max()


def python_chess(path):
    from chess.pgn import read_headers

    with path.open(encoding="utf-8") as file:
        return sum(1 for _ in iter(lambda: read_headers(file), None))


if __name__ == "__main__":
    print(globals()[sys.argv[1]](Path(sys.argv[2])))
