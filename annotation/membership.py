"""Who sits on a panel, and who is an admin."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation.assignments import share_out
from annotation.links import issue_link
from annotation.models import Link, Panelist
from extraction.audit import audit
from extraction.core.folding import fold
from extraction.core.messages import InputError, gettext_noop
from extraction.models import Project
from extraction.turns import take_turn

LONGEST_NAME = 150


def find_user(username: str) -> User | None:
    """The user of this name, in any letter case. Greek capitals drop their accents, so those don't count."""
    name = _tidied(username)
    matches = [user for user in User.objects.order_by("pk") if fold(user.username) == fold(name)]
    return min(matches, key=lambda user: user.username != name, default=None)


@transaction.atomic
def add_panelist(project: Project, username: str, actor: User | None, *, is_model: bool = False) -> Panelist:
    """Seat a user, made with no password if new, and give them work. An existing seat stays as it is."""
    take_turn(project.pk)
    user = find_user(username) or User.objects.create_user(checked_name(username))
    member, is_new = project.panel.get_or_create(user=user, defaults={"is_model": is_model})
    if is_new:
        share_out(project, deals_again=True)
        audit(project, actor, gettext_noop("Added %(name)s to the panel.", name=user.username))
    return member


@transaction.atomic
def retire(member: Panelist, actor: User | None) -> None:
    """Their labels stay, and their outstanding share goes to the others."""
    take_turn(member.project.pk)
    if Panelist.objects.filter(pk=member.pk).active().update(retired_at=timezone.now()):
        share_out(member.project)
        audit(member.project, actor, gettext_noop("Retired %(name)s from the panel.", name=str(member)))


@transaction.atomic
def reinstate(member: Panelist, actor: User | None) -> None:
    take_turn(member.project.pk)
    if Panelist.objects.filter(pk=member.pk).exclude(retired_at=None).update(retired_at=None):
        share_out(member.project, deals_again=True)
        audit(member.project, actor, gettext_noop("Reinstated %(name)s on the panel.", name=str(member)))


@transaction.atomic
def add_admin(project: Project | None, username: str, actor: User | None) -> User:
    # A slip of the keyboard must not show an economist everyone's labels.
    if taken := find_user(username):
        raise InputError(
            gettext_noop("%(name)s already has an account. Choose another name.", name=taken.username)
        )
    user = User.objects.create_superuser(checked_name(username))
    audit(project, actor, gettext_noop("Added %(name)s as an admin.", name=user.username))
    return user


@transaction.atomic
def password_link(project: Project | None, user: User, actor: User | None) -> str:
    """The path at which a user chooses a password. Any present one works until they do."""
    audit(project, actor, gettext_noop("Made a password link for %(name)s.", name=user.username))
    return issue_link(user, Link.Purpose.SET_PASSWORD)


def _tidied(username: str) -> str:
    return " ".join(User.normalize_username(username).split())


def checked_name(username: str) -> str:
    name = _tidied(username)
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise InputError(gettext_noop("A name needs 1 to %(most)d ordinary characters.", most=LONGEST_NAME))
    return name
