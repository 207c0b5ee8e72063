"""Everything that can refuse a file, done before anything is written."""

from dataclasses import dataclass
from datetime import datetime

from annotation.access import own_terms
from annotation.delivery import LONGEST_COMMENT
from annotation.imports.matching import Known
from annotation.imports.namesakes import share_among_namesakes
from annotation.imports.sheets import read_statements
from annotation.imports.statements import (
    Mention,
    Opinion,
    RefusedFileError,
    Remark,
    Ruling,
    Statements,
    shortened,
)
from annotation.imports.terms import TermFinder
from annotation.membership import checked_name
from annotation.models import Panelist
from extraction.core.folding import fold
from extraction.core.messages import InputError, Message, gettext_noop
from extraction.core.readers import errors, limits
from extraction.models import Project, Term


@dataclass
class CheckedFile:
    project: Project
    name: str
    saved_at: datetime | None
    opinions: list[Opinion]
    rulings: list[Ruling]
    # An unsaved Term is one that the import adds.
    terms: dict[Mention, Known | Term]
    notes: list[Message]


def check_size(name: str, size: int) -> None:
    """Call this before reading a file into memory."""
    if not size:
        raise InputError(gettext_noop("%(name)s is empty.", name=name))
    if size > limits.MAX_FILE_MB * limits.MEGABYTE:
        raise errors.too_large(name, limits.MAX_FILE_MB)


def check_file(
    project: Project,
    name: str,
    data: bytes,
    *,
    saved_at: datetime | None = None,
    owner: Panelist | None = None,
) -> CheckedFile:
    """Read a CSV or XLSX file of labels, or raise an InputError.

    `saved_at` is when the file was last written. With an `owner`, it may hold only their own labels.
    """
    check_size(name, len(data))
    found = read_statements(project, name, data, owner.user.username if owner else "")
    if owner:
        _keep_to_own(found, owner)
    _check_names_and_comments(found)
    statements: list[Opinion | Ruling] = [*found.opinions, *found.rulings]
    finder = TermFinder(project, own_terms(owner) if owner else project.terms.all(), may_add=not owner)
    terms: dict[Mention, Known | Term] = {}
    results = finder.find({each.mention for each in statements})
    for each in statements:
        if isinstance(result := results[each.mention], Message):
            found.problems.append(Remark(each.place, result))
        else:
            terms[each.mention] = result
    share_among_namesakes(found, terms, finder.namesakes)
    opinions = _without_repeats(found, terms)
    rulings = _without_repeated_rulings(found, terms)
    if found.problems:
        raise RefusedFileError(name, found.problems)
    if not statements:
        found.notes.append(gettext_noop("%(name)s holds no labels.", name=name))
    return CheckedFile(project, name, saved_at, opinions, rulings, terms, found.notes)


def _keep_to_own(found: Statements, owner: Panelist) -> None:
    for ruling in found.rulings:
        found.problems.append(Remark(ruling.place, gettext_noop("Only an admin can import a decision.")))
    for opinion in found.opinions:
        if fold(opinion.annotator) != fold(owner.user.username):
            message = gettext_noop(
                "This label is marked as %(name)s’s. You can upload only your own.",
                name=shortened(opinion.annotator),
            )
            found.problems.append(Remark(opinion.place, message))
        # Nobody dates their own labels, or says whether they were independent.
        opinion.annotator, opinion.made_at, opinion.is_revision = owner.user.username, None, False


def _check_names_and_comments(found: Statements) -> None:
    names: dict[str, str] = {}
    for opinion in found.opinions:
        try:
            if opinion.annotator not in names:
                names[opinion.annotator] = checked_name(opinion.annotator)
            opinion.annotator = names[opinion.annotator]
        except InputError as error:
            found.problems.append(Remark(opinion.place, error.message))
        if len(opinion.comment) > LONGEST_COMMENT:
            message = gettext_noop("The comment is longer than %(most)s characters.", most=LONGEST_COMMENT)
            found.problems.append(Remark(opinion.place, message))


def _without_repeats(found: Statements, terms: dict[Mention, Known | Term]) -> list[Opinion]:
    """Undated rows have no order, so two that differ leave it open which one is meant."""
    first: dict[tuple[str, str], Opinion] = {}
    folded = {name: fold(name) for name in {opinion.annotator for opinion in found.opinions}}
    for opinion in found.opinions:
        if opinion.mention not in terms or opinion.choice is None or opinion.made_at:
            continue
        term = terms[opinion.mention]
        earlier = first.setdefault((folded[opinion.annotator], term.key), opinion)
        if earlier.choice != opinion.choice:
            message = gettext_noop(
                "%(name)s gives “%(term)s” another label in row %(row)s. Keep one of the two.",
                name=opinion.annotator,
                term=term.text,
                row=earlier.place.row,
            )
            found.problems.append(Remark(opinion.place, message))
        if earlier is not opinion:
            opinion.choice = None
    return [opinion for opinion in found.opinions if opinion.choice is not None or opinion.comment]


def _without_repeated_rulings(found: Statements, terms: dict[Mention, Known | Term]) -> list[Ruling]:
    first: dict[tuple[str, datetime | None], Ruling] = {}
    for ruling in found.rulings:
        if term := terms.get(ruling.mention):
            earlier = first.setdefault((term.key, ruling.made_at), ruling)
            if earlier.value != ruling.value:
                message = gettext_noop(
                    "“%(term)s” has another decision in row %(row)s. Keep one of the two.",
                    term=term.text,
                    row=earlier.place.row,
                )
                found.problems.append(Remark(ruling.place, message))
    return list(first.values())
