"""The roles that are offered for a column when the organiser is asked, each with its label."""

from ledger.core.messages import Message

WIDEST_SHOWN = 40  # columns


def _labelled(*roles: str) -> dict[str, Message]:
    return {role: Message(f"columns.role_{role}") for role in roles}


RESULT_ROLES = _labelled(
    *("date", "white", "black", "player1", "player2", "winner", "loser"),
    *("result", "score", "score1", "score2", "event", "round"),
    *("partner1", "partner2", "team1", "team2", "board"),
)
ROSTER_ROLES = _labelled("name", "rating", "games", "born", "fide_id")
