"""Files in, texts out. Each format has a module, imported only when a file needs it."""

from extraction.core.readers.batch import read_paths, read_stream
from extraction.core.readers.errors import Refusal
from extraction.core.readers.formats import read_file

__all__ = ["Refusal", "read_file", "read_paths", "read_stream"]
