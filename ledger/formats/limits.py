"""How much is read. Each limit is far above real use, and is checked before the work is done."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 500 * MEGABYTE  # FIDE's whole list, unzipped, is about 320 MB
MAX_WORKBOOK_BYTES = 500 * MEGABYTE  # unpacked
MAX_WORKBOOK_TEXT = 100_000_000  # characters
# A sheet's cells are counted from A1 to the last row and column that hold anything.
MAX_WORKBOOK_CELLS = 30_000_000
CELLS_FOR_EACH_FILLED = 5
SPARE_CELLS = 5_500_000  # five columns down to a spreadsheet's last row, and about 180 MB
MAX_LINE_LENGTH = 100_000
MAX_COLUMNS = 1_000
MAX_LIST_BYTES = 1_000 * MEGABYTE  # a FIDE list, unpacked
MAX_LIST_LINE_BYTES = 1_000
