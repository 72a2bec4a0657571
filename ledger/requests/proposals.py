"""Results that members report, which count only once the organiser accepts them."""

from ledger.requests.base import MayAsk, MayRepeat, Request
from ledger.requests.fields import (
    APlayer,
    AText,
    Flag,
    Text,
    Whole,
    Wholes,
    argument,
    option,
    python_only,
)
from ledger.requests.officers import GivesLink


class OpenProposals(GivesLink):
    """Show the link through which members report results, making it if there is none."""

    command, title, handler = "proposal link", "Let members report", "links:open_proposals"
    examples = ["--public-url http://192.168.1.20:8000", "--replace"]

    replace: Flag = option("Replace it", "Make a new link. The old one stops working.")


class CloseProposals(Request):
    """Stop the members' link from working. Reports that are waiting stay."""

    command, title, handler = "proposal close", "Close the members' link", "links:close_proposals"
    examples = ['--reason "End of the season"']
    moves_ratings = False


class Propose(MayAsk):
    """Report a result of today, as a member would. Nothing is rated until it is accepted.

    A side may be "Ann + Bob". RESULT is 1-0, 0-1, 1/2, +/-, -/+ or a score.
    """

    command, title, handler = "proposal add", "Report a result", "proposing:propose"
    examples = ['"Ada Lind" "Ben Okoro" 1-0']
    runs_itself = True

    white: APlayer = argument("White")
    black: APlayer = argument("Black")
    result: AText = argument("Result")
    game: Whole = option("Game's number", "The paired game that it is.", metavar="ID")
    phone: Text = python_only()  # a member's browser, which knows players by their public names


class Settling(Request, kw_only=True):
    seen: Whole = python_only()  # the latest proposal that the organiser was shown


class AcceptProposals(Settling, MayRepeat):
    """Enter these reported results. Other reports of the same games are settled with them."""

    command, title, handler = "proposal accept", "Accept reports", "settling:accept"
    examples = ["12"]

    proposals: Wholes = argument("Proposals", metavar="ID...")


class AcceptAllProposals(Settling):
    """Enter every reported result that nothing contradicts. The others keep waiting."""

    command, title, handler = "proposal accept-all", "Accept all reports", "settling:accept_all"
    examples = ["--dry-run"]


class RejectProposals(Request):
    """Turn down these reported results, and the reports that agree with them."""

    command, title, handler = "proposal reject", "Reject reports", "settling:reject"
    examples = ["12 14"]
    moves_ratings = False

    proposals: Wholes = argument("Proposals", metavar="ID...")
