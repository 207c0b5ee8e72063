"""How the first admin gets in, since there is no default password."""

from django.contrib.auth.models import User
from django.core.management import CommandError

FIRST_ADMIN = "admin"


def first_admin() -> User:
    if admin := User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first():
        return admin
    # An imported annotator may hold the name, and must not become an admin by it.
    if User.objects.filter(username__iexact=FIRST_ADMIN).exists():
        raise CommandError("There is no admin yet. Make one with: termsite invite NAME --admin")
    return User.objects.create_superuser(FIRST_ADMIN)


def admin_without_a_way_in() -> User | None:
    admins = User.objects.filter(is_superuser=True, is_active=True)
    return None if any(admin.has_usable_password() for admin in admins) else first_admin()
