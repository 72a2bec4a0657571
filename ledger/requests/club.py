"""The club as a whole: its name, settings, pools, rules and lists."""

from ledger.core.language import LANGUAGES
from ledger.requests.base import Request
from ledger.requests.fields import (
    AChoice,
    ADay,
    AText,
    Choice,
    Day,
    Flag,
    Number,
    Rules,
    Switch,
    Text,
    Whole,
    argument,
    labelled,
    option,
)
from ledger.requests.imports import date_order

PERIODS = labelled("weekly", "monthly", "quarterly", "yearly")
BUILT_IN_RULES = {
    "elo": "Elo: K 40 for newcomers, then 20",
    "classic": "Classic: the old table, in whole points",
    "fide": "FIDE: monthly, as FIDE rates",
}


class NewPool(Request, kw_only=True):
    rules: Rules = option(
        "Rules", "elo, classic, fide or a TOML file.", choices=BUILT_IN_RULES, default="elo"
    )
    period: AChoice = option(
        "A list comes out", "The length of a rating period.", choices=PERIODS, default="monthly"
    )


class Init(NewPool):
    """Start a ledger with a name or other rules. Both can be changed later."""

    command, title, handler = "init", "Start a ledger", "pools:init"
    examples = ['--name "Riverside Chess Club" --rules fide']
    runs_itself = True

    name: Text = option("Club's name", "The club's name, to head its lists.")


class Rename(Request):
    """Set the club's name, which heads its pages and lists."""

    command, title, handler = "rename", "Rename the club", "settings:rename"
    examples = ['"Riverside Chess Club"']
    moves_ratings = False

    name: AText = argument("Club's name")


class EditSettings(Request):
    """Show or change what holds for the whole club."""

    command, title, handler = "settings", "Settings", "settings:edit_settings"
    examples = ["--language es", "--encoding cp1250 --day-first"]
    creates_ledger, moves_ratings = True, False

    language: Choice = option(
        "Language", "Of pages, reports, questions and errors.", choices=LANGUAGES
    )
    encoding: Text = option(
        "Encoding", "Of files that are not Unicode, such as cp1250.", metavar="NAME"
    )
    day_first: Switch = date_order(rare=False)
    min_games: Whole = option("Fewest games", "To be on the list.")
    active_months: Whole = option(
        "Active months", "To be on the list, a game in this many months; 0 for any."
    )


class AddPool(NewPool):
    """Add a pool: another rating of the same players, such as blitz."""

    command, title, handler = "pool add", "Add a pool", "pools:add_pool"
    examples = ["blitz --open-from standard"]

    name: AText = argument("Name")
    open_from: Text = option(
        "Open with the ratings of", "The pool whose present ratings it opens with.", metavar="POOL"
    )
    established: Flag = option("Established players", "Credit 30 games with each of those ratings.")


class EditPool(Request):
    """Rename a pool, or change the length of its periods."""

    command, title, handler = "pool edit", "Edit this pool", "pools:edit_pool"
    examples = ["standard --period quarterly"]
    uses_pool = True

    name: Text = option("Name", "Its new name.")
    period: Choice = option(
        "A list comes out", "The new length of its rating periods.", choices=PERIODS
    )


class SetRules(Request):
    """Rate by other rules: elo, classic, fide or the club's own."""

    command, title, handler = "rules set", "Change the rules", "pools:set_rules"
    examples = ["club.toml --from 2027-01-01", "elo --k 32"]
    uses_pool = True

    rules: Rules = argument("Rules", choices=BUILT_IN_RULES)
    k: Number = option("K", "One K for everybody, in place of the rules' own.", metavar="K")
    start_rating: Number = option(
        "Starting rating", "A newcomer's rating, in place of the rules' own.", metavar="R"
    )
    start: Day = option(
        "From", "From this day until the next change. Default: all history.", flag="--from"
    )


class RemoveRules(Request):
    """Remove a dated change of rules, so that the earlier ones go on."""

    command, title, handler = "rules remove", "Remove a change of rules", "pools:remove_rules"
    examples = ["2027-01-01"]
    uses_pool = True

    start: ADay = argument("The change's date", metavar="DATE")


class Publish(Request):
    """Freeze a period's list, so that no correction alters it.

    Publishing it again makes a numbered revision, and names who changed.
    """

    command, title, handler = "period publish", "Publish a list", "publishing:publish"
    examples = ["2026-10"]
    uses_pool = True

    period: AText = argument("Period")
    applies_from: Day = option(
        "Applies from", "Events that start from this day use it.", flag="--from"
    )
