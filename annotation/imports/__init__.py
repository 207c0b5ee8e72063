"""Labels in, from CSV and XLSX: `check_file`, and then `preview` or `store`."""

from annotation.imports.checking import check_file
from annotation.imports.planning import Summary, preview
from annotation.imports.statements import RefusedFileError
from annotation.imports.storing import store

__all__ = ["RefusedFileError", "Summary", "check_file", "preview", "store"]
