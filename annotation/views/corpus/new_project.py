from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from annotation.access import Request, require_admin
from extraction.audit import audit
from extraction.core.messages import gettext_noop
from extraction.models import Project
from extraction.slugs import free_slug


class ProjectForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        help_text=_("For example: Tax laws 2010–2025. You can change it later."),
        max_length=200,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if Project.objects.filter(name=name).exists():
            raise forms.ValidationError(_("There is already a project with this name."))
        return name


def new_project(request: Request) -> HttpResponse:
    require_admin(request)
    form = ProjectForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "annotation/corpus/new_project.html", {"form": form})
    name = form.cleaned_data["name"]
    project, is_new = Project.objects.get_or_create(slug=free_slug(name), name=name)
    if is_new:
        audit(project, request.user, gettext_noop("Created the project %(name)s", name=name))
    return redirect("corpus", project.slug)
