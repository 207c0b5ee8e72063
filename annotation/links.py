"""One-time links: for signing in from the console, and for invitations and password resets."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from annotation.models import Link

LIFETIME = timedelta(days=7)


def issue_link(user: User, purpose: Link.Purpose) -> str:
    """The path of a new link, which replaces any earlier one for this user."""
    secret = secrets.token_urlsafe(24)
    fields = {"purpose": purpose, "digest": _digest(secret), "expires_at": timezone.now() + LIFETIME}
    Link.objects.update_or_create(user=user, defaults=fields)
    return reverse("link", args=[secret])


def find_link(secret: str) -> Link | None:
    usable = Link.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    return usable.select_related("user").filter(digest=_digest(secret)).first()


def use_up(link: Link) -> bool:
    """False when another request got there first."""
    deleted, _ = Link.objects.filter(digest=link.digest).delete()
    return deleted > 0


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
