"""One form for each kind of round that an admin can start."""

from typing import Any, ClassVar

from django import forms
from django.contrib.auth.models import User
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from annotation.learning import start_learned_round
from annotation.models import Round
from annotation.reports.wording import MEASURE_NAMES
from annotation.round_terms import calibration_terms, pooled_terms, sampled_terms
from annotation.rounds import DEFAULT_DEPTH, set_top, start_round, top_round
from extraction.models import Run

# Months of work for any panel.
LARGEST_ROUND = 50_000
# Each re-ranking rewrites what is left of the round.
LARGEST_LEARNED_ROUND = 2000
USUAL_PANEL = 3


def how_many(label: Any, initial: int | None = None, most: int = LARGEST_ROUND) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, min_value=1, max_value=most)


class RoundForm(forms.Form):
    """A subclass says which terms it wants in `terms`."""

    kind: ClassVar[Round.Kind]
    purpose: ClassVar[Promise]

    labels_per_term = forms.TypedChoiceField(
        label=_("Give each term to"), coerce=int, empty_value=None, required=False
    )

    def __init__(self, run: Run, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.run = run
        self.top = top_round(run.project)
        self.top_depth = min((self.top and self.top.depth) or DEFAULT_DEPTH, run.passing_count)
        usual = self.top.labels_per_term if self.top else None
        most = max(run.project.panel.active().count() - 1, USUAL_PANEL - 1, usual or 0)
        sharing: Any = self.fields.pop("labels_per_term")
        sharing.choices = [("", _("The whole panel")), *map(_share, range(most, 0, -1))]
        sharing.initial = usual
        self.fields["labels_per_term"] = sharing
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the run."""

    def terms(self) -> list[int]:
        raise NotImplementedError

    def start(self, actor: User) -> Round | None:
        """None when there is no term to ask about."""
        if not (term_ids := self.terms()):
            return None
        options = {
            name: self.cleaned_data.get(name) for name in ("labels_per_term", "first_rank", "last_rank")
        }
        return start_round(self.run.project, self.kind, term_ids, actor=actor, run=self.run, **options)


def _share(people: int) -> tuple[int, str]:
    return people, ngettext("%(count)d person", "%(count)d people", people) % {"count": people}


class TopForm(RoundForm):
    kind = Round.Kind.TOP
    purpose = _(
        "The best terms of the current run. After a new run, its new terms join the queue down to the "
        "same depth, and unlabelled terms that fell below it leave."
    )

    depth = how_many(_("How many terms from the top"))

    def prepare(self) -> None:
        self.initial["depth"] = self.top.depth if self.top else DEFAULT_DEPTH

    def start(self, actor: User) -> Round:
        return set_top(self.run, self.cleaned_data["depth"], self.cleaned_data["labels_per_term"], actor)


class CalibrationForm(RoundForm):
    kind = Round.Kind.CALIBRATION
    purpose = _(
        "A short mix of terms from the top of the list, for the whole panel. They get nothing else until "
        "you open the rest, so that you can first talk through their disagreements."
    )

    size = how_many(_("How many terms"), 30)

    def prepare(self) -> None:
        del self.fields["labels_per_term"]

    def terms(self) -> list[int]:
        size = self.cleaned_data["size"]
        return calibration_terms(self.run, size, max(size, self.top_depth))


class PooledForm(RoundForm):
    kind = Round.Kind.POOLED
    purpose = _(
        "The best terms of several rankings together, so that the reports can compare them fairly. "
        "A term that several of them share is labelled once."
    )

    measures = forms.MultipleChoiceField(label=_("Rankings"), widget=forms.CheckboxSelectMultiple)
    depth = how_many(_("How many terms from the top of each"), 200)

    def prepare(self) -> None:
        stored = set(self.run.rankings.values_list("measure", flat=True))
        measures: Any = self.fields["measures"]
        measures.choices = [(each.value, name) for each, name in MEASURE_NAMES.items() if each in stored]
        measures.initial = list(stored)

    def terms(self) -> list[int]:
        return pooled_terms(self.run, self.cleaned_data["measures"], self.cleaned_data["depth"])


class SampleForm(RoundForm):
    kind = Round.Kind.SAMPLE
    purpose = _(
        "Terms drawn at random from further down. From their labels the reports estimate how many real "
        "terms that part of the list holds."
    )

    size = how_many(_("How many terms"), 100)
    first_rank = forms.IntegerField(label=_("From rank"), min_value=1)
    last_rank = forms.IntegerField(label=_("To rank"), min_value=1)

    def prepare(self) -> None:
        run = self.run
        last = run.passing_count if run.passing_count > self.top_depth else run.candidate_count
        self.initial.update(first_rank=min(self.top_depth + 1, last), last_rank=last)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_rank"), self.cleaned_data.get("last_rank")
        if last and last > self.run.candidate_count:
            self.add_error(
                "last_rank", _("The list ends at rank %(rank)d.") % {"rank": self.run.candidate_count}
            )
        elif first and last and first > last:
            self.add_error("last_rank", _("The last rank can't come before the first."))

    def terms(self) -> list[int]:
        asked = self.cleaned_data
        return sampled_terms(self.run, asked["size"], asked["first_rank"], asked["last_rank"])


class LearnedForm(RoundForm):
    kind = Round.Kind.LEARNED
    purpose = _(
        "Termsite learns from the labels so far, and keeps the terms most likely to be economic at the head "
        "of this round. It takes terms that no other open round has, and comes after those rounds in the "
        "queue. The reports count it apart from the fixed rankings."
    )

    size = how_many(_("How many terms"), 500, LARGEST_LEARNED_ROUND)

    def start(self, actor: User) -> Round | None:
        asked = self.cleaned_data
        return start_learned_round(self.run, asked["size"], asked["labels_per_term"], actor)


ROUND_FORMS: dict[str, type[RoundForm]] = {
    form.kind: form for form in (CalibrationForm, TopForm, PooledForm, SampleForm, LearnedForm)
}
