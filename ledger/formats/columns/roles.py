"""The roles that are offered for a column when the organiser is asked, each with its label."""

WIDEST_SHOWN = 40  # columns

RESULT_ROLES = {
    "date": "Date",
    "white": "White, or home",
    "black": "Black, or away",
    "player1": "First player",
    "player2": "Second player",
    "winner": "Winner",
    "loser": "Loser",
    "result": "Result, such as 1-0",
    "score": "Match score, such as 3-1",
    "score1": "First side's score",
    "score2": "Second side's score",
    "event": "Event",
    "round": "Round",
}
ROSTER_ROLES = {
    "name": "Name",
    "rating": "Rating",
    "games": "Games",
    "born": "Born",
    "fide_id": "FIDE ID",
}
