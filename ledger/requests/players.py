"""Adding, correcting, joining, parting and anonymising players."""

from ledger.requests.base import MayRepeat, NamesPeople, Request
from ledger.requests.fields import (
    ADay,
    ANumber,
    APlayer,
    AText,
    DayOrNone,
    Flag,
    Number,
    Player,
    Switch,
    Text,
    Texts,
    Whole,
    Wholes,
    argument,
    option,
)


class PlayerDetails(Request, kw_only=True):
    uses_pool = True

    rating: Number = option("Opening rating", "The rating that they start from.", metavar="R")
    games: Whole = option("Previous games", "The games that it was earned in; few mean a higher K.")
    peak: Number = option(
        "Past peak", "Their highest rating before that; 0 for none.", metavar="R", rare=True
    )
    born: Whole = option(
        "Year of birth", "Their year of birth, which members never see; 0 for none.", metavar="YEAR"
    )
    fide_id: Text = option("FIDE ID", "Their FIDE ID; empty for none.", metavar="ID")
    joined: DayOrNone = option("Joined", "Their first day on the list; empty for none.", rare=True)
    left: DayOrNone = option("Left", "Their first day off the list; empty for none.", rare=True)
    groups: Texts = option(
        "Add to a group", "Such as women, or a division.", flag="--group", metavar="NAME", rare=True
    )
    public_name: Text = option(
        "Public name", "What members' pages call them; empty for none.", metavar="TEXT", rare=True
    )


class AddPlayer(PlayerDetails, NamesPeople):
    """Add a player, with the rating that they bring. Only the name is needed."""

    command, title, handler = "player add", "Add a player", "players:add_player"
    examples = ['"Ada Lind" --rating 1720 --games 85']
    creates_ledger = True

    name: AText = argument("Name")
    guest: Flag = option("Guest", "Rate them, but leave them off the lists.")
    namesake: Flag = option(
        "Somebody else of the same name", "They are not the known player of this name.", rare=True
    )


class EditPlayer(PlayerDetails):
    """Change a player's name, opening rating or other details."""

    command, title, handler = "player edit", "Edit player", "players:edit_player"
    examples = ['"Ada Lind" --rating 1750 --games 30']

    player: APlayer = argument("Player")
    name: Text = option("Name", "The name to show. The old one is still recognised.")
    guest: Switch = option(
        "Member or guest",
        "From today. A guest is rated but not listed.",
        flag="--guest/--member",
        choices={False: "Member", True: "Guest"},
    )
    spellings: Texts = option("Add a spelling", "Another spelling.", flag="--spelling", rare=True)
    drop_spellings: Texts = option(
        "Remove a spelling", "Forget a spelling.", flag="--drop-spelling", rare=True
    )
    drop_groups: Texts = option(
        "Take out of a group",
        "Take them out of this group.",
        flag="--drop-group",
        metavar="NAME",
        rare=True,
    )


class Adjust(Request):
    """Give a player a dated bonus or penalty."""

    command, title, handler = "player adjust", "Adjust a rating", "players:adjust"
    examples = ['"Ada Lind" -10 --date 2026-10-15 --reason "No-show"']
    only_adds, uses_pool = True, True

    player: APlayer = argument("Player")
    points: ANumber = argument("Points", "Such as 25 or -10.")
    date: ADay = argument("Date", "It applies after that day's games.", is_argument=False)


class MergePlayers(MayRepeat):
    """Join two players who are one person. Both spellings are remembered."""

    command, title, handler = "player merge", "Merge players", "merges:merge"
    examples = ['"Jon Smith" "John Smith"']

    duplicate: APlayer = argument("Duplicate")
    kept: APlayer = argument("Player to keep")


class SplitPlayer(Request):
    """Move games to a namesake, one by one or by spelling."""

    command, title, handler = "player split", "Split a player", "merges:split"
    examples = ['"John Smith" --game 41 --name "John Smith (junior)"']

    player: APlayer = argument("Player")
    games: Wholes = option("Games' numbers", "The games to move.", flag="--game", metavar="ID")
    spelling: Text = option(
        "Or a spelling", "Move this spelling and the games read with it.", metavar="TEXT"
    )
    to: Player = option("Move them to", "To this player. Default: to a new one.")
    name: Text = option(
        "The new player's name", "A name that tells the new player apart. Default: the same."
    )


class Anonymise(Request):
    """Remove a leaver's name, IDs and year of birth for good, moving no rating."""

    command, title, handler = "player anonymise", "Anonymise a leaver", "leavers:anonymise"
    examples = ['"Ada Lind"']
    runs_itself = True

    player: APlayer = argument("Player")
