from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from annotation import membership
from annotation.access import Request, admin_project
from annotation.links import LIFETIME
from annotation.workload import workload
from extraction.core.messages import InputError, gettext_noop
from extraction.models import Project
from extraction.translation import translate

LOOPBACK = {"localhost", "127.0.0.1", "::1"}


class InvitationForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        widget=forms.TextInput({"list": "known-users", "autocomplete": "off"}),
        max_length=membership.LONGEST_NAME,
    )
    role = forms.ChoiceField(
        label=gettext_lazy("Role"),
        choices=[("economist", gettext_lazy("Economist")), ("admin", gettext_lazy("Admin"))],
        required=False,
    )


def panel(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            _invite(request, project, **form.cleaned_data)
        except InputError as error:
            form.add_error("name", translate(error.message))
        else:
            return redirect("panel", slug)
    members, rounds = workload(project)
    seated = {row.member.user_id for row in members}
    users = list(User.objects.filter(is_active=True).exclude(seats__is_model=True).order_by("username"))
    context = {
        "project": project,
        "form": form,
        "members": members,
        "rounds": rounds,
        "is_calibrating": project.rounds.holding_back().exists(),
        "is_seated": request.user.pk in seated,
        "admins": [user for user in users if user.is_superuser],
        "unseated": [user for user in users if user.pk not in seated],
        "link": request.session.pop("new_link", None),
        "link_days": LIFETIME.days,
    }
    return render(request, "annotation/panel/panel.html", context)


def _invite(request: Request, project: Project, name: str, role: str) -> None:
    if role == "admin":
        _show_link(request, project, membership.add_admin(project, name, request.user))
        return
    known = membership.find_user(name)
    if known and (member := project.panel.filter(user=known).first()):
        if member.retired_at:
            raise InputError(gettext_noop("%(name)s is retired. Use Reinstate instead.", name=known.username))
        raise InputError(gettext_noop("%(name)s is on the panel already.", name=known.username))
    user = membership.add_panelist(project, name, request.user).user
    if user.has_usable_password() or user == request.user:
        messages.success(request, _("%(name)s is now on the panel.") % {"name": user.username})
    else:
        _show_link(request, project, user)


@require_POST
def new_password_link(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    user = membership.find_user(request.POST.get("name", ""))
    if user and (user.is_superuser or project.panel.filter(user=user, is_model=False).exists()):
        _show_link(request, project, user)
    else:
        messages.error(request, _("Only this panel's members and the admins can be given a link here."))
    return redirect("panel", slug)


def _show_link(request: Request, project: Project, user: User) -> None:
    """On the page that follows, and only there: reloading it must not replace a link that was just sent."""
    path = membership.password_link(project, user, request.user)
    address = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    is_local = urlsplit(address).hostname in LOOPBACK
    request.session["new_link"] = {"name": user.username, "address": address, "is_local": is_local}


@require_POST
def retire(request: Request, slug: str, panelist_id: int) -> HttpResponse:
    member = get_object_or_404(admin_project(request, slug).panel, pk=panelist_id)
    membership.retire(member, request.user)
    messages.success(request, _("%(name)s is retired. Their labels are kept.") % {"name": member})
    return redirect("panel", slug)


@require_POST
def reinstate(request: Request, slug: str, panelist_id: int) -> HttpResponse:
    member = get_object_or_404(admin_project(request, slug).panel, pk=panelist_id)
    membership.reinstate(member, request.user)
    messages.success(request, _("%(name)s is back on the panel.") % {"name": member})
    return redirect("panel", slug)
