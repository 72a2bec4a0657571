"""`Ledger`: the reports, and a method for each request."""

from collections.abc import Callable
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol, overload

from ledger.api.checking import checking
from ledger.api.reading import Reports
from ledger.core.receipt import Receipt
from ledger.requests import club, games, imports, officers, pairing, players, proposals, upkeep
from ledger.requests.base import Request
from ledger.requests.files import FilePath, Importable

Fields = ParamSpec("Fields")
Item = Importable | int


def _describe(run: Any, request: Any) -> None:
    """For `help` and for editors."""
    parameters = [Parameter("self", Parameter.POSITIONAL_ONLY)]
    for name, field in request.fields.items():
        kind = Parameter.POSITIONAL_OR_KEYWORD if field.is_argument else Parameter.KEYWORD_ONLY
        parameters.append(
            Parameter(name, kind, default=Parameter.empty if field.required else field.default)
        )
    run.__doc__, run.__signature__ = (
        request.__doc__,
        Signature(sorted(parameters, key=lambda p: p.kind)),
    )


def method(request: Callable[Fields, Request]) -> Callable[Concatenate["Ledger", Fields], Receipt]:
    """Its parameters are the request's fields, for type checkers too."""

    def run(ledger: "Ledger", /, *arguments: Fields.args, **options: Fields.kwargs) -> Receipt:
        return ledger.run(request(*arguments, **options))

    _describe(run, request)
    return run


class _TakesSeveral(Protocol[Fields]):
    @overload
    def __call__(self, one: Item, /, *_: Fields.args, **options: Fields.kwargs) -> Receipt: ...
    @overload
    def __call__(self, one: Item, two: Item, /, *more: Item, **options: Any) -> Receipt: ...


def method_of_several(
    request: Callable[Concatenate[Any, Fields], Request],
) -> _TakesSeveral[Fields]:
    """Likewise, where all the positional arguments make up the first field."""

    def run(ledger: "Ledger", /, *items: Any, **options: Any) -> Receipt:
        return ledger.run(request(items, **options))  # type: ignore[call-arg]

    _describe(run, request)
    return run  # type: ignore[return-value]


class Ledger(Reports):
    """A club's ledger. Reports return a `Table`, actions a `Receipt`; refusals are `LedgerError`.

    It keeps no connection open, so it needs no closing and can be shared between threads.
    """

    def run(self, request: Request) -> Receipt:
        from ledger.actions.running import Context

        with self._speaking():
            return Context(self.database, self.pool, self.actor, self._progress).run(request)

    @checking
    def site(
        self, folder: FilePath, *, allow_indexing: bool = False, dry_run: bool = False
    ) -> Receipt:
        """Write the club's public pages to a folder."""
        from ledger.web.site import write_site

        with self._speaking():
            return Receipt(
                write_site(
                    self,
                    Path(folder),
                    indexed=allow_indexing,
                    dry_run=dry_run,
                    progress=self._progress,
                )
            )

    import_games = method_of_several(imports.ImportGames)
    import_players = method(imports.ImportPlayers)
    add_game = method(games.AddGame)
    add_games = method(games.AddGames)
    edit_game = method(games.EditGame)
    void_game = method_of_several(games.VoidGames)
    edit_event = method(games.EditEvent)
    merge_events = method(games.MergeEvents)
    pair_event = method(pairing.PairEvent)
    swap_players = method(pairing.SwapPlayers)
    add_player = method(players.AddPlayer)
    edit_player = method(players.EditPlayer)
    adjust = method(players.Adjust)
    merge = method(players.MergePlayers)
    split = method(players.SplitPlayer)
    anonymise = method(players.Anonymise)
    init = method(club.Init)
    rename = method(club.Rename)
    edit_settings = method(club.EditSettings)
    add_pool = method(club.AddPool)
    edit_pool = method(club.EditPool)
    set_rules = method(club.SetRules)
    remove_rules = method(club.RemoveRules)
    publish = method(club.Publish)
    add_officer = method(officers.AddOfficer)
    revoke_officer = method(officers.RevokeOfficer)
    open_proposals = method(proposals.OpenProposals)
    close_proposals = method(proposals.CloseProposals)
    propose = method(proposals.Propose)
    accept_proposals = method_of_several(proposals.AcceptProposals)
    accept_all_proposals = method(proposals.AcceptAllProposals)
    reject_proposals = method_of_several(proposals.RejectProposals)
    undo = method(upkeep.Undo)
    repair = method(upkeep.Repair)
    backup = method(upkeep.BackUp)
    go_back = method(upkeep.GoBack)
    export = method(upkeep.Export)
    restore = method(upkeep.Restore)
