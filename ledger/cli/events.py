"""Events, series and the season."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ledger.cli import console
from ledger.cli.actions import command_for
from ledger.cli.options import (
    COUNT,
    GivenPath,
    category,
    date_range,
    open_ledger,
    pool_option,
    replace_option,
    report,
    several,
)
from ledger.requests.games import SYSTEMS, EditEvent, MergeEvents
from ledger.requests.pairing import PairEvent, SwapPlayers

if TYPE_CHECKING:
    from ledger import Ledger, Table


_ranking = several(
    click.option("--tiebreaks", metavar="BH/C1,BH,SB", help="The tie-breaks, in order."),
    click.option(
        "--edition",
        type=click.Choice([2024, 2026]),
        help="Of FIDE's tie-break rules. Default: by start date.",
    ),
    click.option(
        "--system",
        type=click.Choice(list(SYSTEMS)),
        help="Default: the file's, or inferred.",
    ),
    click.option("--after-round", type=COUNT, metavar="N", help="As it stood after that round."),
    click.option("--unrated-as", type=COUNT, metavar="R", help="A stand-in for missing ratings."),
)
_teams = click.option("--teams", is_flag=True, help="Of the teams, not of the players.")


@click.group("event")
def event_command() -> None:
    """Show an event's standings and crosstable.

    \b
    Example:
      ledger event standings "Autumn Open"
    """


@event_command.command("list")
@report()
def list_events(ledger: Ledger) -> Table:
    """List the events.

    \b
    Example:
      ledger event list
    """
    return ledger.events()


@event_command.command("standings")
@click.argument("event")
@_ranking
@click.option("--why", metavar="PLAYER", help="Show the working of this player's tie-breaks.")
@_teams
@click.option("--board", type=COUNT, metavar="N", help="Count only the games on that board.")
@category
@report()
def standings(ledger: Ledger, event: str, why: str | None, **options: Any) -> Table:
    """Rank an event by points and tie-breaks.

    \b
    Example:
      ledger event standings "Autumn Open" --tiebreaks BH/C1,SB --why Ada
      ledger event standings "Autumn Open" --under 1600 --list 2026-09
      ledger event standings "County League" --teams
    """
    if why and (options["teams"] or options["board"]):
        raise click.UsageError("--why explains the table of all the players.")
    if why:
        from ledger.api.events import RankedBy

        ranking = {name: options[name] for name in RankedBy.__annotations__}
        return ledger.event_why(event, why, **ranking)
    return ledger.event_standings(event, **options)


@event_command.command("crosstable")
@click.argument("event")
@_ranking
@click.option("--by-start-no", is_flag=True, help="In starting order, not by rank.")
@_teams
@report()
def crosstable(ledger: Ledger, **options: Any) -> Table:
    """Show a Swiss wall chart or an all-play-all grid.

    \b
    Example:
      ledger event crosstable "Autumn Open" --output crosstable.html
    """
    return ledger.crosstable(**options)


@event_command.command("matches")
@click.argument("event")
@report()
def matches(ledger: Ledger, event: str) -> Table:
    """Show each team match's card.

    \b
    Example:
      ledger event matches "County League"
    """
    return ledger.event_matches(event)


@event_command.command("eligibility")
@click.argument("event")
@click.option("--rating-limit", type=COUNT, metavar="R", help="Default: the event's own.")
@click.option(
    "--tolerance",
    type=click.IntRange(0),
    default=0,
    metavar="POINTS",
    help="How much stronger a lower board may be.",
)
@report()
def eligibility(ledger: Ledger, **options: Any) -> Table:
    """List who played over the rating limit, or out of board order.

    \b
    Example:
      ledger event eligibility "County League" --tolerance 75
    """
    return ledger.event_eligibility(**options)


event_command.add_command(command_for(PairEvent))


@event_command.command("round")
@click.argument("event")
@click.option("--round", metavar="R", help="Default: the one being played.")
@report()
def round_command(ledger: Ledger, **options: Any) -> Table:
    """Show a round's boards, and what each result is worth.

    \b
    Example:
      ledger event round "Autumn Open" --round 2
    """
    return ledger.event_round(**options)


event_command.add_command(command_for(SwapPlayers))


event_command.add_command(command_for(EditEvent))


event_command.add_command(command_for(MergeEvents))


@event_command.command("export")
@click.argument("event")
@click.argument("file", required=False, type=GivenPath(dir_okay=False))
@click.option("--output", "-o", type=GivenPath(dir_okay=False), help="The same as FILE.")
@replace_option
@pool_option
def export(event: str, file: Path | None, output: Path | None, yes: bool, pool: str | None) -> None:
    """Write an event as a FIDE Tournament Report File (TRF).

    \b
    Example:
      ledger event export "Autumn Open" autumn.trf
    """
    console.write_bytes(open_ledger(pool).event_trf(event).encode(), output or file, yes=yes)


@click.command("series")
@click.argument("events", metavar="EVENT...", nargs=-1, required=True)
@click.option("--place-points", metavar="10,7,5", help="Score by places, not by game points.")
@click.option("--best", type=COUNT, metavar="N", help="Count only each player's best N events.")
@category
@report()
def series_command(ledger: Ledger, events: tuple[str, ...], **options: Any) -> Table:
    """Add up several events.

    \b
    Example:
      ledger series "Autumn Open" "Winter Rapid" --place-points 10,7,5,3,1
    """
    return ledger.series(*events, **options)


@click.command("season")
@date_range
@click.option(
    "--min-games",
    type=COUNT,
    default=10,
    show_default=True,
    metavar="N",
    help="Needed to be most improved.",
)
@click.option(
    "--limit", type=COUNT, default=5, show_default=True, metavar="N", help="Places in each table."
)
@report()
def season_command(ledger: Ledger, **options: Any) -> Table:
    """Show the most improved, most active, upsets and streaks.

    By default the season is the 12 months up to the latest game.

    \b
    Example:
      ledger season --from 2026-09-01 --to 2027-06-30
    """
    return ledger.season(**options)
