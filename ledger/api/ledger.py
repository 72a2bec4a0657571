from ledger.api.editing import Editor
from ledger.api.importing import Importer
from ledger.api.reading import Reports
from ledger.api.writing import Upkeep


class Ledger(Reports, Importer, Editor, Upkeep):
    """A club's ledger. Reports return a `Table`, actions a `Receipt`; refusals are `LedgerError`.

    It keeps no connection open, so it needs no closing and can be shared between threads.
    """
