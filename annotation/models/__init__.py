from annotation.models.accounts import Link
from annotation.models.labels import Choice, Comment, Decision, Label, Outcome, Vote
from annotation.models.panel import Assignment, Guidelines, Panelist, Round, RoundTerm
from annotation.models.releases import Release, ReleaseFile

__all__ = [
    "Assignment",
    "Choice",
    "Comment",
    "Decision",
    "Guidelines",
    "Label",
    "Link",
    "Outcome",
    "Panelist",
    "Release",
    "ReleaseFile",
    "Round",
    "RoundTerm",
    "Vote",
]
