from extraction.models.candidates import Candidate, OccurrenceBlock, PackedColumn, Ranking
from extraction.models.corpora import Corpus, Document, Page
from extraction.models.projects import Event, Project
from extraction.models.runs import Run, RunDocument
from extraction.models.terms import Term

__all__ = [
    "Candidate",
    "Corpus",
    "Document",
    "Event",
    "OccurrenceBlock",
    "PackedColumn",
    "Page",
    "Project",
    "Ranking",
    "Run",
    "RunDocument",
    "Term",
]
