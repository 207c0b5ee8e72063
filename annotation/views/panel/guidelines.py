from itertools import chain
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from annotation.access import Request, admin_project
from annotation.classes import DEFINITIONS
from annotation.core.settling import CLASSES
from annotation.exports.headings import in_every_language
from annotation.models import Choice, Guidelines
from extraction.audit import audit
from extraction.core.folding import fold
from extraction.core.messages import gettext_noop

PARTS = ("name", "definition")


class GuidelinesForm(forms.Form):
    text = forms.CharField(
        label=_("Guidelines"),
        help_text=_("Plain text, which the panel reads on the overview and in the desk's help."),
        widget=forms.Textarea({"rows": 8}),
        max_length=20_000,
        required=False,
    )

    def __init__(self, saved: Guidelines, data: Any) -> None:
        super().__init__(data, initial={"text": saved.text}, label_suffix="")
        for value in CLASSES:
            number = {"value": value}
            self.fields[f"name_{value}"] = _wording(
                _("Name of class %(value)d") % number, Choice(value).label, 60
            )
            definition = _("Definition of class %(value)d") % number
            self.fields[f"definition_{value}"] = _wording(definition, DEFINITIONS[value], 300)
            own = saved.classes.get(str(value), {})
            self.initial.update({f"{part}_{value}": own.get(part) for part in PARTS})

    def rows(self) -> list[tuple[int, forms.BoundField, forms.BoundField]]:
        return [(value, self[f"name_{value}"], self[f"definition_{value}"]) for value in CLASSES]

    def clean(self) -> None:
        # Imports read a class from its name or its number, so a name must point to one class only.
        names = {value: self.cleaned_data.get(f"name_{value}") for value in CLASSES}
        for value, name in names.items():
            others = [each for each in Choice if each != value]
            words = (in_every_language(names.get(each) or each.label) for each in others)
            taken = {*(str(each.value) for each in others), *map(fold, chain.from_iterable(words))}
            if name and fold(name) in taken:
                self.add_error(f"name_{value}", _("That already stands for another choice."))

    def classes(self) -> dict[str, dict[str, str]]:
        return {
            str(value): {part: self.cleaned_data[f"{part}_{value}"] for part in PARTS} for value in CLASSES
        }


def _wording(label: Any, built_in: Any, longest: int) -> forms.CharField:
    widget = forms.TextInput({"placeholder": built_in})
    return forms.CharField(label=label, widget=widget, max_length=longest, required=False)


def edit(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    saved = Guidelines.objects.filter(project=project).first() or Guidelines()
    form = GuidelinesForm(saved, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "annotation/panel/guidelines.html", {"project": project, "form": form})
    with transaction.atomic():
        wording = {"text": form.cleaned_data["text"], "classes": form.classes()}
        Guidelines.objects.update_or_create(project=project, defaults=wording)
        audit(project, request.user, gettext_noop("Edited the guidelines and class names."))
    messages.success(request, _("The guidelines are saved."))
    return redirect("guidelines", slug)
