from axes.utils import reset as lift_lockout
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from annotation.access import Request
from annotation.links import find_link, use_up
from annotation.membership import find_user
from annotation.models import Link


class SignInForm(AuthenticationForm):
    def clean_username(self) -> str:
        typed = self.cleaned_data["username"]
        user = find_user(typed)
        return user.username if user else typed

    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": gettext_lazy("That name and password don't match.")
    }


@login_not_required
@require_http_methods(["GET", "POST"])
@sensitive_post_parameters()
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = find_link(secret)
    form = None
    if link and link.purpose == Link.Purpose.SET_PASSWORD:
        # Only the POST uses an invitation up, because mail programs open links to scan them.
        form = SetPasswordForm(link.user, request.POST or None)
        if not form.is_valid():
            return render(request, "registration/password.html", {"form": form})
    if not link or not use_up(link):
        return render(request, "registration/link_spent.html", status=410)
    if form:
        form.save()
        lift_lockout(username=link.user.username)
    login(request, link.user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("/")


@sensitive_post_parameters()
def change_password(request: Request) -> HttpResponse:
    form_class = PasswordChangeForm if request.user.has_usable_password() else SetPasswordForm
    form = form_class(request.user, request.POST or None)
    if not form.is_valid():
        return render(request, "registration/password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    messages.success(request, _("Your password is saved."))
    return redirect("/")
