import zlib

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from extraction.models import Project


class Release(models.Model):
    """The evaluated list, frozen under a name that a paper can cite."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="releases")
    name = models.CharField(_("name"), max_length=100)
    # A number, not a link: the release outlives its run.
    run_number = models.PositiveIntegerField(null=True)
    term_count = models.PositiveIntegerField()
    # The terms whose votes a download shows.
    judged_term_ids = models.JSONField(default=list)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="release_name")]

    def __str__(self) -> str:
        return self.name


class ReleaseFile(models.Model):
    """A release in one format, kept as bytes so that no later version writes it differently."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="files", db_index=False)
    format = models.CharField(max_length=10)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    compressed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "format"], name="release_format")]

    def __str__(self) -> str:
        return self.format

    @property
    def content(self) -> bytes:
        return zlib.decompress(self.compressed)
