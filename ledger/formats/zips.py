"""What `zipfile` raises for an archive that it cannot read."""

import zipfile
import zlib

# RuntimeError: a password is needed, or the method of compression is unknown.
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
