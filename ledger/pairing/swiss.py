"""A Swiss round by FIDE's Dutch rules (C.04.3), from FIDE's own engine: www.gacrux.no.

It is given the event as TRF, so that it pairs just what its checker will later be shown.
"""

from collections.abc import Mapping

from gacrux.gacruxexeptions import GacruxError, GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json

from ledger.core.errors import LedgerError
from ledger.pairing.boards import Board, Round

_UNREADABLE = 401  # the engine's status


def swiss_round(trf: str, number: int, present: Mapping[int, int], top_colour: str) -> Round:
    """`present` gives the players to pair, by start number.

    `top_colour` is that of the top seed in the first round; later the file shows it.
    """
    # Unless it is verbose, the engine prints nothing. It opens no file.
    options = {"experimental": [], "verbose": 0, "top_color": top_colour[0]}
    try:
        reader = trf2json()
        reader.parse_file(trf, 0)
        if reader.get_status() == _UNREADABLE:
            raise GacruxError(*reader.chessjson["status"]["error"])
        tournament = reader.get_tournament(1)
        for competitor in tournament["competitors"]:
            competitor["present"] = competitor["cid"] in present
        brackets = pairing_dutch(tournament, number, options).compute_pairing(False)
    except GacruxNoLegalPairing:
        raise LedgerError("pairing.no_legal_round") from None
    except GacruxError as error:
        raise LedgerError("pairing.engine_failed", cause=str(error)) from None
    pairs = sorted((pair for each in brackets for pair in each["pairs"]), key=lambda p: p["board"])
    return [Board(*((present[n],) for n in (pair["w"], pair["b"]) if n)) for pair in pairs]
