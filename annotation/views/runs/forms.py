from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from extraction.core import checks
from extraction.core.result import Method
from extraction.models import Run


class RunForm(forms.Form):
    method = forms.TypedChoiceField(choices=Run.METHODS, coerce=Method, widget=forms.RadioSelect)
    min_count = forms.IntegerField(
        label=_("Fewest uses"),
        help_text=_("An expression used less often than this is left out."),
        min_value=1,
        max_value=checks.MOST_MIN_COUNT,
    )
    threshold = forms.FloatField(
        label=_("LLR threshold"),
        help_text=_(
            "How clearly a term must be commoner in the economic texts. Higher gives a shorter list."
        ),
        min_value=0,
        max_value=checks.MOST_THRESHOLD,
    )
    smoothing = forms.FloatField(
        label=_("Smoothing (λ)"),
        help_text=_("Added to every count, so that terms which the general texts lack get a score."),
        min_value=checks.SMOOTHING_RANGE[0],
        max_value=checks.SMOOTHING_RANGE[1],
    )


class ChoicesForm(forms.Form):
    """Chooses what a page lists. A value that makes no sense counts as no choice."""

    def chosen(self, name: str) -> Any:
        self.is_valid()
        return self.cleaned_data.get(name)


class RunField(forms.TypedChoiceField):
    """One of a project's published runs, by its number."""

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, required=False, empty_value=None)

    def offer(self, runs: list[Run]) -> None:
        self.choices = [
            (run.number, str(run) if run.settings.method == Method.DEFAULT else f"{run} · {run.method_name}")
            for run in runs
        ]
        self.coerce = {str(run.number): run for run in runs}.get
