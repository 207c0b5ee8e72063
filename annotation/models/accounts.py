from django.conf import settings
from django.db import models


class Link(models.Model):
    """A secret address that lets one person in, once. Only the secret's hash is stored."""

    class Purpose(models.TextChoices):
        SIGN_IN = "sign-in"
        SET_PASSWORD = "set-password"

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    purpose = models.CharField(max_length=12, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.purpose
