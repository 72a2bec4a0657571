"""The ledger as a whole, as one file to download."""

import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import IO

from ledger.api.ledger import Ledger
from ledger.web.site import site_files


def whole_ledger(ledger: Ledger, name: str) -> IO[bytes]:
    """`backup.db`, `export.zip` or `site.zip`, in a file that goes when it is closed."""
    out = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with tempfile.TemporaryDirectory() as temporary:
        path = Path(temporary, "ledger")
        if name == "backup.db":
            ledger.backup(path)
            with path.open("rb") as backup:
                shutil.copyfileobj(backup, out)
        else:
            with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
                if name == "export.zip":
                    ledger.export(path)
                    for file in sorted(path.iterdir()):
                        archive.write(file, file.name)
                else:
                    for inner, data in site_files(ledger):
                        archive.writestr(inner, data)
    out.seek(0)
    return out
