"""Small files of results, written in a line or two."""


def sheet(*rows, header="date,white,black,result", name="results.csv"):
    """A file for `Ledger.import_games`."""
    return name, "\n".join([header, *rows, ""]).encode()


def ratings(ledger, **options):
    return {row["player"]: row["exact"] for row in ledger.standings(all=True, **options)}


def games(ledger):
    """The ledger's games, written as `sheet` takes them."""
    return ["{date},{white},{black},{result}".format(**row) for row in ledger.games()]


def said(receipt):
    return "\n".join([receipt.summary, *receipt.details, *receipt.lists, *receipt.notes])
