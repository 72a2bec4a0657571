"""Giving and revoking officers' links."""

from ledger.requests.base import Request
from ledger.requests.fields import AText, Text, argument, option


class GivesLink(Request, kw_only=True):
    runs_itself, moves_ratings = True, False

    public_url: Text = option(
        "", "The server's address. Default: http://localhost:8000.", metavar="URL", in_form=False
    )


class AddOfficer(GivesLink):
    """Make an officer's link, which opens the organiser's pages until it is revoked.

    It is shown once. The journal names the officer in whatever they do.
    """

    command, title, handler = "officer add", "Add an officer", "links:add_officer"
    examples = ['"Ada Lind" --public-url https://ratings.example.org']

    name: AText = argument("Name")


class RevokeOfficer(Request):
    """Stop an officer's link from working, in every browser that has opened it."""

    command, title, handler = "officer revoke", "Revoke a link", "links:revoke_officer"
    examples = ['"Ada Lind"']
    moves_ratings = False

    name: AText = argument("Name")
