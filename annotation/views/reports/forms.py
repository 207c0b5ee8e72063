"""What a report's address can ask for. Anything that makes no sense falls back to its default."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotation.classes import choice_names
from annotation.core.precision import ECONOMIC, UNLABELLED, UNSETTLED
from annotation.core.settling import CLASSES, MALFORMED
from annotation.models import Panelist
from annotation.reports.agreement import COEFFICIENTS
from annotation.reports.votes import Length, Stage, people_of
from annotation.reports.wording import MEASURE_NAMES, group_name, person_name
from extraction.core.result import Measure
from extraction.models import Project, Run

DEEPEST = 1_000_000
LABELLED, OPEN = (*CLASSES, MALFORMED), (UNLABELLED, UNSETTLED)
GROUPS: list[tuple[int, ...]] = [ECONOMIC, *((value,) for value in LABELLED)]
COMPARED = [measure for measure in Measure if measure != Measure.NON_TERMS]


def group_key(states: tuple[int, ...]) -> str:
    return "".join(map(str, states))


class ReportForm(forms.Form):
    length = forms.ChoiceField(label=_("Term length"), choices=Length.choices)

    def __init__(self, data: QueryDict, project: Project) -> None:
        super().__init__(data, use_required_attribute=False, label_suffix="")
        self.project, self.people, self.names = project, people_of(project), choice_names(project)
        for name, choices in self.choices().items():
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        for field in self.fields.values():
            field.required = False
        self.is_valid()

    def choices(self) -> dict[str, list[tuple[Any, Any]]]:
        return {}

    def chosen(self, name: str) -> Any:
        return self.cleaned_data.get(name) or None

    def people_choices(self, nobody: Any) -> list[tuple[Any, Any]]:
        return [("", nobody), *((person.pk, person_name(person)) for person in self.people)]

    def person_in(self, name: str) -> Panelist | None:
        return next((person for person in self.people if str(person.pk) == self.chosen(name)), None)

    def group_in(self, name: str) -> tuple[int, ...]:
        return tuple(map(int, self.chosen(name) or ""))

    @property
    def term_length(self) -> Length:
        return Length(self.chosen("length") or Length.ANY)


class AgreementForm(ReportForm):
    stage = forms.ChoiceField(label=_("Labels"), choices=Stage.choices)
    learned = forms.BooleanField(widget=forms.HiddenInput)
    first = forms.ChoiceField(label=_("Pairs with"))
    second = forms.ChoiceField()
    first_class = forms.TypedChoiceField(coerce=int, choices=[(value, value) for value in CLASSES])
    second_class = forms.TypedChoiceField(coerce=int, choices=[(value, value) for value in CLASSES])
    classes = forms.ChoiceField(choices=[(group_key(group), "") for group in GROUPS])
    period = forms.CharField()
    coefficient = forms.ChoiceField(
        label=_("By length and over time, show"),
        choices={key: each.name for key, each in COEFFICIENTS.items()},
    )

    def choices(self) -> dict[str, list[tuple[Any, Any]]]:
        return dict.fromkeys(["first", "second"], self.people_choices(_("Anyone")))

    @property
    def vote_stage(self) -> Stage:
        return Stage(self.chosen("stage") or Stage.INDEPENDENT)

    @property
    def is_learned(self) -> bool:
        return bool(self.chosen("learned"))


class PrecisionForm(ReportForm):
    person = forms.ChoiceField(label=_("Whose classes"))
    classes = forms.ChoiceField(label=_("Compare on"))
    depth = forms.IntegerField(
        label=_("Down to N"),
        min_value=1,
        max_value=DEEPEST,
        widget=forms.NumberInput({"placeholder": _("Automatic")}),
    )
    run = forms.MultipleChoiceField(label=_("Runs"), widget=forms.CheckboxSelectMultiple)
    ranking = forms.MultipleChoiceField(
        label=_("Rankings"), choices=MEASURE_NAMES, widget=forms.CheckboxSelectMultiple
    )

    def choices(self) -> dict[str, list[tuple[Any, Any]]]:
        return {
            "person": self.people_choices(_("The panel’s settled classes")),
            "classes": [(group_key(group), group_name(group, self.names)) for group in GROUPS],
            "run": [(run.number, str(run)) for run in self._published],
        }

    @cached_property
    def _published(self) -> list[Run]:
        return list(self.project.runs.published().order_by("-number"))

    @property
    def runs(self) -> list[Run]:
        """Those asked for, or else the current one. Empty before the first run."""
        asked = [run for run in self._published if str(run.number) in (self.chosen("run") or [])]
        return asked or [run for run in self._published if run == self.project.current_run]

    @property
    def measures(self) -> list[Measure]:
        return [measure for measure in Measure if measure in (self.chosen("ranking") or COMPARED)]

    @property
    def group(self) -> tuple[int, ...]:
        return self.group_in("classes") or ECONOMIC

    def show_defaults(self) -> None:
        """Tick the boxes of what the page shows."""
        self.data = data = QueryDict(mutable=True)
        data.update({name: self.chosen(name) for name in ("length", "person", "classes", "depth")})
        data.setlist("run", [str(run.number) for run in self.runs])
        data.setlist("ranking", [measure.value for measure in self.measures])


class RankedTermsForm(PrecisionForm):
    states = forms.ChoiceField(choices=[(group_key(group), "") for group in [*GROUPS, LABELLED, OPEN]])
    round = forms.IntegerField(min_value=1)
