"""Seeded results for the benchmarks. The people are invented."""

import random
from datetime import date, timedelta
from itertools import accumulate

FIRST_DAY, YEARS = date(2016, 1, 1), 10

_GIVEN = """
Ada Aiko Alan Amara Anders Anna Arjun Beatriz Ben Björn Carla Carlos Chen Chloé Daniel Dara David
Diego Elena Emil Emma Erik Farah Felix Freya Gabriel Goran Grace Hana Hassan Helen Hugo Ibrahim
Ines Irina Isaac Ivan Jan Javier Joana John José Julia Kai Karim Katya Kofi Lars Laura Leila Liam
Lucía Luis Magnus Marek Maria Mei Miguel Nadia Nils Noor Olga Omar Oscar Pablo Paula Pedro Petra
Priya Rafael Ravi Rosa Ruth Samir Sara Sergei Sofia Stefan Tariq Teresa Tomás Uma Victor Wei Yara
Yusuf Zoë
"""
_STEMS = """
Aber Alv And Bar Beck Berg Black Bor Brand Cast Dal Dom Eck Fair Fern Gar Gold Gon Grün Hal Hart
Hen Holm Iva Jan Kar Klein Kov Lind Lor Mar Mend Mor Nor Nov Ok Pet Ram Ros Sand Schu Sil Stan Tor
Val Wal West Whit Wood Zim
"""
_ENDINGS = """
ado ak alez ani berg by chenko der dorf elli ensen escu etti field ford gaard ham ić ini inen ley
lund mann mont oglu opoulos oro ova quist ridge sen ski son stein ström ton well wick
"""


def names(count, rng):
    given = _GIVEN.split()
    surnames = [stem + ending for stem in _STEMS.split() for ending in _ENDINGS.split()]
    picks = rng.sample(range(len(given) * len(surnames)), count)
    return [f"{given[n % len(given)]} {surnames[n // len(given)]}" for n in picks]


def games(count, players, seed=1):
    """(date, white, black, result) in order of date, over ten years.

    Players come and go, a few play far more than most, and opponents are of similar strength,
    which lets the best climb past 2400.
    """
    rng = random.Random(seed)
    people = names(players, rng)
    strengths = sorted(rng.gauss(1500, 450) for _ in people)
    keenness = [rng.lognormvariate(0, 0.9) * (4 if s > 2300 else 1) for s in strengths]
    joins = [rng.uniform(-0.3, 0.95) for _ in people]
    stays = [rng.uniform(0.15, 0.9) * (3 if s > 2300 else 1) for s in strengths]
    days, months = YEARS * 365, YEARS * 12
    for month in range(months):
        now = month / months
        active = [p for p in range(players) if joins[p] <= now < joins[p] + stays[p]]
        # Most members turn up in bursts, for an event, and not every month.
        present = [p for p in active if rng.random() < 0.2 * keenness[p] + 0.1]
        present = present if len(present) > 5 else active
        weights = list(accumulate(keenness[p] for p in present))
        numbers = range(count * month // months, count * (month + 1) // months)
        chosen = rng.choices(range(len(present)), cum_weights=weights, k=len(numbers))
        for number, one in zip(numbers, chosen, strict=True):
            reach = max(3, min(len(present) // 8, len(present) - one))
            other = one
            while other == one or not 0 <= other < len(present):
                other = one + rng.randint(-reach, reach)
            white, black = rng.sample((present[one], present[other]), 2)
            expected = 1 / (1 + 10 ** ((strengths[black] - strengths[white]) / 400))
            roll, draws = rng.random(), 0.5 * expected * (1 - expected)
            result = "0-1"
            if roll < expected + draws:
                result = "1-0" if roll < expected - draws else "1/2-1/2"
            day = FIRST_DAY + timedelta(number * days // count)
            yield day, people[white], people[black], result


def federation_games(count, players, seed=1):
    """Everybody plays a little in every month, which leaves the most snapshots to store."""
    rng = random.Random(seed)
    people, strengths = names(players, rng), [rng.gauss(1500, 300) for _ in range(players)]
    for number in range(count):
        white, black = rng.sample(range(players), 2)
        lead = strengths[white] - strengths[black] + rng.gauss(0, 300)
        result = "1/2-1/2" if abs(lead) < 60 else "1-0" if lead > 0 else "0-1"
        day = FIRST_DAY + timedelta(number * YEARS * 365 // count)
        yield day, people[white], people[black], result


def write_doubles(path, rows):
    """Each two games' players make one of doubles, with a score."""
    rng = random.Random(3)
    with path.open("w", encoding="utf-8") as file:
        file.write("date,red 1,red 2,blue 1,blue 2,score\n")
        for (day, *first, result), (_, *second, _) in rows:
            if len({*first, *second}) == 4:
                lost = rng.randrange(10)
                score = f"{lost}-10" if result == "0-1" else f"10-{lost}"
                file.write(f"{day},{first[0]},{second[0]},{first[1]},{second[1]},{score}\n")


def write_csv(path, rows):
    with path.open("w", encoding="utf-8") as file:
        file.write("date,white,black,result\n")
        file.writelines(f"{day},{white},{black},{result}\n" for day, white, black, result in rows)


def write_pgn(path, rows):
    opening = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7"
    plies = opening.split() + ["Nbd2", "Nb8", "Nb1", "Nbd7"] * 15
    moves = [f"{n // 2 + 1}. {plies[n]} {plies[n + 1]}" for n in range(0, len(plies), 2)]
    text = "\n".join(" ".join(moves[n : n + 5]) for n in range(0, len(moves), 5))
    with path.open("w", encoding="utf-8") as file:
        for day, white, black, result in rows:
            tags = {"Event": f"Open {day:%Y-%m}", "Site": "?", "Date": f"{day:%Y.%m.%d}"}
            tags |= {"Round": "?", "White": white, "Black": black, "Result": result}
            file.writelines(f'[{tag} "{value}"]\n' for tag, value in tags.items())
            file.write(f"\n{text} {result}\n\n")
