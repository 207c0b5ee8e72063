"""A small study with one of everything, in which whatever a person can type holds markup."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.contrib.auth.models import User
from django.db.models import Value
from django.db.models.functions import Concat

from annotation.curation.additions import add_terms
from annotation.curation.merging import merge
from annotation.curation.stop_list import stop
from annotation.curation.suggestions import search_for_variants
from annotation.discussions import decide
from annotation.exports.releases import freeze
from annotation.labels import record_labels
from annotation.membership import add_panelist, retire
from annotation.models import Comment, Guidelines, Label, Panelist, Round
from annotation.rounds import start_round
from extraction.documents import add_texts
from extraction.models import Project, Term
from tests.support.runs import DOMAIN, LENIENT, REFERENCE, run_again, term_of, texts

TYPED = [
    *("project", "user", "file", "text", "term", "form", "class", "meaning", "guidelines"),
    *("comment", "reason", "release", "definition", "english"),
]


def marked(kind):
    """Text that would open an element, or leave an attribute's quotes and add another."""
    return f"""'" x-leak="1"><x-leak>{kind}"""


@dataclass
class Study:
    project: Project
    # An admin who sits on the panel can open every page.
    lead: Panelist
    colleagues: list[Panelist]
    newcomer: Panelist
    retired: Panelist
    term: Term

    @cached_property
    def terms(self):
        """`term`, one that the current run no longer finds, and then the rest of the queue."""
        queued = self.project.terms.listed().filter(assignments__panelist=self.lead).exclude(pk=self.term.pk)
        return [self.term, self.project.terms.get(text__startswith="καύσιμ"), *queued.order_by("pk")]


def begin_study():
    """Two runs, a panel, rounds and curation, but no judgement."""
    project = Project.objects.create(slug="economy", name=marked("project"))
    for role, corpus in (("domain", DOMAIN), ("reference", REFERENCE)):
        add_texts(project, role, texts({marked("file") + name: _marked(own) for name, own in corpus.items()}))
    run_again(project, replace(LENIENT, min_count=1))
    run = run_again(project)
    admin = User.objects.create_superuser(f"lead {marked('user')}")
    lead = add_panelist(project, admin.username, admin)
    *colleagues, newcomer, retired = [
        add_panelist(project, f"{name} {marked('user')}", admin) for name in ("a", "b", "new", "old")
    ]
    retire(retired, admin)
    term = term_of(project, "χρέος")
    start_round(project, Round.Kind.SAMPLE, [term.pk], first_rank=1, last_rank=run.candidate_count)
    merge(term_of(project, "στεγαστικό δάνειο"), term_of(project, "δάνειο"), admin)
    stop(project, [term_of(project, "κυβέρνηση")], admin)
    add_terms(project, ["δασμός"], admin)
    search_for_variants(run)
    project.terms.update(
        text=Concat("text", Value(marked("term"))), definition=marked("definition"), english=marked("english")
    )
    for each in project.runs.all():
        each.candidates.update(text=Concat("text", Value(marked("term"))), forms=marked("form"))
    wording = {"1": {"name": marked("class"), "definition": marked("meaning")}}
    Guidelines.objects.create(project=project, text=marked("guidelines"), classes=wording)
    return Study(Project.objects.get(pk=project.pk), lead, colleagues, newcomer, retired, term)


def judge(study, terms):
    """All but the newcomer label these terms and comment on them, and the lead decides every other one."""
    voters = [study.lead, study.retired, *study.colleagues]
    labels = [
        Label(panelist=voter, term=term, choice=1 + row * column % 5, is_unsure=column == 1)
        for row, term in enumerate(terms, 1)
        for column, voter in enumerate(voters)
    ]
    record_labels(study.project.pk, labels)
    Comment.objects.bulk_create(
        Comment(term=term, author=voter.user, text=marked("comment")) for term in terms for voter in voters
    )
    for term in terms[::2]:
        decide(term, 1, marked("reason"), study.lead.user)


def release(study):
    freeze(study.project, f"{study.project.releases.count()} {marked('release')}", study.lead.user)


def _marked(paragraphs):
    return [f"{paragraph} {marked('text')}" for paragraph in paragraphs]
