from annotation.models.accounts import Link
from annotation.models.curation import BroughtAlong, Distinction, FlagReview, VariantSearch
from annotation.models.labels import Choice, Comment, Decision, Label, Outcome, Vote
from annotation.models.learning import Learning, SetAside
from annotation.models.panel import Assignment, Guidelines, Panelist, Round, RoundTerm, Stratum
from annotation.models.releases import Release, ReleaseFile

__all__ = [
    "Assignment",
    "BroughtAlong",
    "Choice",
    "Comment",
    "Decision",
    "Distinction",
    "FlagReview",
    "Guidelines",
    "Label",
    "Learning",
    "Link",
    "Outcome",
    "Panelist",
    "Release",
    "ReleaseFile",
    "Round",
    "RoundTerm",
    "SetAside",
    "Stratum",
    "VariantSearch",
    "Vote",
]
