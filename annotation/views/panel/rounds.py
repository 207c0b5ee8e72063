from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation import rounds
from annotation.access import Request, admin_project
from annotation.models import Round
from annotation.views.panel.round_forms import ROUND_FORMS
from extraction.turns import take_turn


def new_round(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    form_class = ROUND_FORMS.get(request.GET.get("kind", ""), ROUND_FORMS[Round.Kind.CALIBRATION])
    run = project.current_run
    form = form_class(run, request.POST if request.method == "POST" else None) if run else None
    if form and form.is_valid():
        with transaction.atomic():
            take_turn(project.pk)
            # A double click sends the same form twice, and must start one round.
            if request.POST.get("rounds_so_far") != str(project.rounds.count()):
                messages.warning(request, _("A round has just been started. Check it before adding another."))
                return redirect("panel", slug)
            if form.start(request.user):
                messages.success(request, _("The panel's work is updated."))
                return redirect("panel", slug)
        form.add_error(None, _("The run has no such terms to label."))
    context = {
        "project": project,
        "form": form,
        "kinds": [each.kind for each in ROUND_FORMS.values()],
        "rounds_so_far": project.rounds.count(),
    }
    return render(request, "annotation/panel/new_round.html", context)


@require_POST
def withdraw(request: Request, slug: str, round_id: int) -> HttpResponse:
    rounds.withdraw_round(get_object_or_404(admin_project(request, slug).rounds, pk=round_id), request.user)
    messages.success(request, _("The round's unlabelled work is withdrawn. Its labels are kept."))
    return redirect("panel", slug)


@require_POST
def reopen(request: Request, slug: str, round_id: int) -> HttpResponse:
    rounds.reopen_round(get_object_or_404(admin_project(request, slug).rounds, pk=round_id), request.user)
    messages.success(request, _("The round is open again."))
    return redirect("panel", slug)


@require_POST
def open_the_rest(request: Request, slug: str) -> HttpResponse:
    rounds.open_the_rest(admin_project(request, slug), request.user)
    messages.success(request, _("The panel now has all its work."))
    return redirect("panel", slug)
