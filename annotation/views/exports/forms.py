from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.classes import choice_names
from annotation.core.settling import CLASSES, MALFORMED
from annotation.evaluated import ACCEPTED, Filters
from annotation.evaluated.selection import JUDGED, MOST_WORDS, UNJUDGED, Mark
from annotation.models import Outcome
from extraction.models import Project

CLASS_CHOICES = {"accepted": ACCEPTED, "malformed": {MALFORMED}} | {str(value): {value} for value in CLASSES}
ANY = {"": _("Any")}


class SearchForm(forms.Form):
    q = forms.CharField(
        label=_("Search"), required=False, max_length=200, widget=forms.SearchInput({"autocomplete": "off"})
    )

    def filters(self) -> Filters:
        """A value that makes no sense filters nothing."""
        self.is_valid()
        return Filters(
            search=self.cleaned_data.get("q", ""),
            classes=frozenset(CLASS_CHOICES.get(self.cleaned_data.get("class", ""), ())),
            basis=self.cleaned_data.get("basis", ""),
            words=self.cleaned_data.get("words") or None,
            mark=self.cleaned_data.get("mark", ""),
        )


class FilterForm(SearchForm):
    basis = forms.ChoiceField(
        label=_("How it was reached"),
        required=False,
        choices=ANY | {JUDGED: _("Judged in any way")} | Outcome.BASES | {UNJUDGED: _("Not judged yet")},
    )
    words = forms.TypedChoiceField(
        label=_("Length"),
        required=False,
        coerce=int,
        choices=[*ANY.items(), (1, _("One word")), (2, _("Two words")), (MOST_WORDS, _("Three or more"))],
    )
    mark = forms.ChoiceField(
        label=_("Marked as"),
        required=False,
        choices=ANY
        | {
            Mark.ADDED.value: _("Added"),
            Mark.NOT_FOUND.value: _("No longer found"),
            Mark.MERGED.value: _("Merged"),
            Mark.CONFLICT.value: _("Conflicting votes"),
        },
    )

    def __init__(self, project: Project, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.names = choice_names(project)
        classes = {str(value): f"{value} {self.names[value]}" for value in CLASSES}
        choices = ANY | {"accepted": _("Accepted (1 and 2)")} | classes | {"malformed": self.names[MALFORMED]}
        self.fields["class"] = forms.ChoiceField(label=_("Class"), required=False, choices=choices)
        self.order_fields(["q", "class"])


class ReleaseForm(forms.Form):
    name = forms.CharField(label=_("Name of the release"), max_length=100)


class UploadForm(forms.Form):
    file = forms.FileField(allow_empty_file=True)
    # When the file was last saved, in milliseconds, as the browser tells it.
    saved_at = forms.IntegerField(required=False, min_value=0, max_value=10**13)
    # The digest of the file whose preview was accepted.
    confirm = forms.CharField(required=False)
