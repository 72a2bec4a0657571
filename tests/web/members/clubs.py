"""A club with a game and an event of every kind, and the addresses of its pages."""

from tests.stories import sheet

PEOPLE = ["Ada Lind", "Seán O’Brien", "Søren Vega", "Łukasz Nowak", "Inés Castellanos-Villanueva"]
SWISS = [
    "2026-03-12,Ada Lind,Seán O’Brien,1-0,1",  # postponed
    "2026-03-02,Søren Vega,Łukasz Nowak,1-0,1",
    "2026-03-02,Inés Castellanos-Villanueva,,bye,1",
    "2026-03-09,Inés Castellanos-Villanueva,Ada Lind,0-1,2",
    "2026-03-09,Seán O’Brien,Søren Vega,1-0,2",
    "2026-03-09,Łukasz Nowak,,bye,2",
    "2026-03-16,Søren Vega,Ada Lind,0-1,3",
    "2026-03-16,Łukasz Nowak,Inés Castellanos-Villanueva,*,3",
    "2026-03-16,Seán O’Brien,,half-point bye,3",
]
LEAGUE = [
    "2026-02-02,1,Rooks,Knights,1,Ada Lind,Søren Vega,1-0",
    "2026-02-02,1,Rooks,Knights,2,Seán O’Brien,Łukasz Nowak,1/2-1/2",
    "2026-02-09,2,Knights,Pawns,1,Søren Vega,Una Roth,1-0",
    "2026-02-09,2,Knights,Pawns,2,Łukasz Nowak,Vik Amar,1-0",
    "2026-02-16,3,Pawns,Rooks,1,Una Roth,Ada Lind,1-0",
    "2026-02-16,3,Pawns,Rooks,2,Vik Amar,Seán O’Brien,1-0",
]
MEMBERS_PAGES = [
    *("index", "results", "events", "lists", "list-2026-02", "season", "rules", "tonight", "find"),
    *("player-1", "event-3", "event-4", "tiebreaks-4", "boards-3", "series-1"),
    *("pool-2/results", "pool-2/player-1", "pool-2/event-5", "pool-2/rules"),
]


def fill(ledger):
    ledger.init(name="Elm Club")
    ledger.import_players(sheet(*(f"{name},1500" for name in PEOPLE), header="name,rating"))
    for number, day in enumerate(["2025-01-06", "2025-11-03"], 1):
        games = [f"{day},Ada Lind,{name},{number % 2}-{1 - number % 2}" for name in PEOPLE[1:]]
        ledger.import_games(sheet(*games, name=f"{day}.csv"), event=f"Grand Prix {number}")
    header = "date,round,team1,team2,board,player1,player2,result"
    ledger.import_games(sheet(*LEAGUE, header=header, name="league.csv"), event="League")
    ledger.publish("2026-02")
    header = "date,white,black,result,round"
    ledger.import_games(sheet(*SWISS, header=header, name="swiss.csv"), event="Spring Swiss")
    ledger.edit_event("Spring Swiss", system="swiss")
    ledger.add_pool("table")
    table = ledger.in_pool("table")
    rows = [
        "Ada Lind,Søren Vega,Una Roth,Vik Amar,10-6",
        "Ada Lind,Una Roth,Søren Vega,Vik Amar,4-10",
    ]
    header = "date,red 1,red 2,blue 1,blue 2,score"
    table.import_games(
        sheet(*(f"2026-03-03,{row}" for row in rows), header=header, name="table.csv"), event="Cup"
    )
    table.add_game(places="Vik Amar > Ada Lind = Una Roth > Søren Vega", date="2026-03-10")
    return ledger
