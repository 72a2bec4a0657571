"""Which language a served page is in."""

from contextlib import ExitStack

from flask import Flask, g, request

from ledger.api.base import LedgerBase
from ledger.core.language import first_known, speaking


def speak_to_readers(app: Flask, ledger: LedgerBase) -> None:
    """The one that the server was given, else the club's, else, with no ledger, the browser's."""

    @app.before_request
    def begin() -> None:
        browsers = first_known(*(tag for tag, quality in request.accept_languages if quality))
        g.speaking = ExitStack()
        g.speaking.enter_context(speaking(lambda: ledger.spoken or browsers))

    @app.teardown_request
    def end(_: BaseException | None) -> None:
        g.pop("speaking", ExitStack()).close()
