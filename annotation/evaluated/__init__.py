"""The evaluated list: the terms with their votes and classes, as curation has shaped them."""

from annotation.evaluated.entries import Entry, entries_of
from annotation.evaluated.examples import add_examples
from annotation.evaluated.merges import Merge, merges_of
from annotation.evaluated.selection import ACCEPTED, Filters, Selection

__all__ = ["ACCEPTED", "Entry", "Filters", "Merge", "Selection", "add_examples", "entries_of", "merges_of"]
