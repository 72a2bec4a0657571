"""A receipt for programs. Its sentences are English, whatever the club's language."""

import json

from ledger.core.language import speaking
from ledger.core.receipt import Receipt
from ledger.core.wording import Wording


def receipt_as_json(receipt: Receipt, *, is_preview: bool) -> str:
    with speaking("en"):
        worded = Wording(preview=is_preview)
        stated = {
            "entry": receipt.entry,
            "preview": is_preview,
            "code": receipt.summary.code,
            "summary": worded(receipt.summary),
            "details": list(map(worded, receipt.details)),
            "notes": list(map(worded, receipt.notes)),
            "lists": list(map(worded, receipt.lists)),
            "counts": receipt.counts,
            "rewrites_past": receipt.rewrites_past,
            "moves": [move._asdict() | {"change": move.change} for move in receipt.moves],
            "link": receipt.link,
        }
    return json.dumps(stated, indent=1) + "\n"
