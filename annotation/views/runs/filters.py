"""Which of a run's candidates the table lists."""

import numpy as np
from django import forms
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from annotation.classes import choice_names
from annotation.core.settling import CLASSES, MALFORMED
from annotation.views.runs.forms import ChoicesForm, RunField
from extraction.columns import KIND_CODES, column
from extraction.core.result import Kind
from extraction.models import Run
from extraction.search import matching

KINDS = {
    Kind.COMMON: _("Common term"),
    Kind.NAME: _("Name"),
    Kind.ACRONYM: _("Acronym"),
    Kind.UNIT: _("Unit"),
}
LENGTHS = {
    "": _("Any"),
    "1": _("One word"),
    "2": _("Two words"),
    "3": _("Three words"),
    "4": _("Four or more"),
    "phrases": _("Two or more"),
}
LENGTH_RANGES = {"1": (1, 1), "2": (2, 2), "3": (3, 3), "4": (4, 255), "phrases": (2, 255)}


class CandidateFilter(ChoicesForm):
    search = forms.CharField(
        label=_("Search"), required=False, widget=forms.SearchInput({"autocomplete": "off", "maxlength": 200})
    )
    length = forms.ChoiceField(label=_("Length"), choices=LENGTHS, required=False)
    kind = forms.ChoiceField(
        label=_("Kind"), choices={"": _("Any")} | {str(k): v for k, v in KINDS.items()}, required=False
    )
    passes = forms.ChoiceField(
        label=_("On the list"), choices={"": _("Any"), "yes": _("Yes"), "no": _("No")}, required=False
    )
    choice = forms.ChoiceField(label=_("Class"), required=False)
    run = RunField(_("Run"))

    def __init__(self, query: dict[str, str], current: Run) -> None:
        super().__init__({"run": current.number} | query)
        self.names = choice_names(current.project)
        classes = {str(value): self.names[value] for value in (*CLASSES, MALFORMED)}
        others = {"unsettled": _("Unsettled"), "none": _("Not labelled")}
        self.fields["choice"].choices = {"": _("Any")} | classes | others  # type: ignore[attr-defined]
        self.fields["run"].offer(list(current.project.runs.published().order_by("-number")))  # type: ignore[attr-defined]

    def rows(self, run: Run) -> NDArray[np.intp]:
        wanted = matching(run, self.chosen("search") or "")
        if length := self.chosen("length"):
            shortest, longest = LENGTH_RANGES[length]
            wanted &= (column(run, "length") >= shortest) & (column(run, "length") <= longest)
        if kind := self.chosen("kind"):
            wanted &= column(run, "kind") == KIND_CODES[Kind(kind)]
        if passes := self.chosen("passes"):
            wanted[slice(run.passing_count, None) if passes == "yes" else slice(run.passing_count)] = False
        if choice := self.chosen("choice"):
            wanted &= _in_class(run, choice)
        return np.flatnonzero(wanted)


def _in_class(run: Run, choice: str) -> NDArray[np.bool_]:
    outcomes = run.project.outcomes.all()
    if choice != "none":
        outcomes = outcomes.filter(value=None if choice == "unsettled" else int(choice))
    term_ids = np.array(list(outcomes.values_list("term_id", flat=True)), np.int64)
    return np.isin(column(run, "term_id"), term_ids, invert=choice == "none")
