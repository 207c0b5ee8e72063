import json
import threading
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection

from annotation.models import Comment, Label, Vote
from extraction.models import Project
from termsite.backup import write
from termsite.backup.restore import read_manifest
from termsite.backup.schema import MANIFEST, database_version, tables
from termsite.database import prepare_database
from termsite.presence import announced
from tests.support.cast import label
from tests.support.runs import term_of

pytestmark = pytest.mark.django_db(transaction=True)

OLDER_SCHEMA = ("auth", "0011")


@pytest.fixture
def study(project, admin, panel, run):
    term = term_of(project, "δημόσιο χρέος")
    for member, choice in zip(panel, (1, 1, 2), strict=True):
        label(member, term, choice)
    Comment.objects.create(term=term, author=admin, text="δύο\nγραμμές\u2028και «εισαγωγικά» \\N")


@pytest.fixture
def archive(study, tmp_path):
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


@pytest.fixture(autouse=True)
def safety_backups(settings, tmp_path):
    settings.BACKUP_FOLDER = tmp_path / "safety"
    return settings.BACKUP_FOLDER


def everything():
    return {
        name: list(table.objects.order_by("pk").values())
        for name, table in tables(database_version()).items()
    }


def empty_database():
    call_command("flush", interactive=False)


def test_a_restore_brings_back_every_row(archive):
    before = everything()
    empty_database()
    call_command("restore", archive)
    assert everything() == before


def test_work_goes_on_after_a_restore(archive, project, panel):
    empty_database()
    call_command("restore", archive)
    label(panel[0], term_of(project, "φόρος"), 1)
    assert Label.objects.count() == 4


def test_restore_overwrites_nothing_unasked(archive):
    Project.objects.create(slug="later", name="Later")
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("restore", archive)
    assert Project.objects.count() == 2


def test_what_a_restore_overwrites_is_kept(archive, safety_backups):
    Project.objects.create(slug="later", name="Later")
    call_command("restore", archive, "--overwrite")
    assert Project.objects.count() == 1
    call_command("restore", next(safety_backups.iterdir()), "--overwrite")
    assert Project.objects.count() == 2


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-200], lambda data: data[:900] + bytes(40) + data[940:]]
)
def test_a_damaged_archive_changes_nothing(archive, damage):
    archive.write_bytes(damage(archive.read_bytes()))
    with pytest.raises(CommandError, match="damaged"):
        call_command("restore", archive, "--overwrite")
    assert Label.objects.count() == 3


def test_a_backup_from_a_newer_version_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "newer.zip", "w") as newer:
        newer.writestr(MANIFEST, json.dumps({"format": 1, "migrations": {"annotation": "9999_later"}}))
    with pytest.raises(CommandError, match="newer Termsite"):
        call_command("restore", tmp_path / "newer.zip")


def test_an_upgrade_is_backed_up_first_and_that_older_backup_opens(study, safety_backups):
    before = everything()
    call_command("migrate", *OLDER_SCHEMA, verbosity=0)
    prepare_database()
    empty_database()
    call_command("restore", next(safety_backups.iterdir()))
    assert everything() == before


def test_a_backup_is_one_moment_though_people_go_on_labelling(study, project, panel, tmp_path, monkeypatch):
    term, write_table = term_of(project, "φόρος"), write._write_table

    def labels_elsewhere():
        label(panel[0], term, 1)
        connection.close()

    def interrupted(archive, name, table):
        if name == "annotation.vote":
            colleague = threading.Thread(target=labels_elsewhere)
            colleague.start()
            colleague.join()
        return write_table(archive, name, table)

    monkeypatch.setattr(write, "_write_table", interrupted)
    call_command("backup", tmp_path / "backup.zip")
    assert Label.objects.count() == 4
    empty_database()
    call_command("restore", tmp_path / "backup.zip")
    assert (Label.objects.count(), Vote.objects.count(), User.objects.count()) == (3, 3, 4)


def test_only_its_owner_can_read_a_backup(archive):
    assert archive.stat().st_mode & 0o077 == 0


def test_an_empty_site_never_replaces_a_backup(archive):
    good = archive.read_bytes()
    empty_database()
    with pytest.raises(CommandError, match="nothing to back up"):
        call_command("backup", archive)
    assert archive.read_bytes() == good


def test_a_backup_replaces_no_other_kind_of_file(study, tmp_path):
    for other in (tmp_path / "terms.csv", tmp_path / "terms.xlsx"):
        call_command("export_terms", output=other)
        before = other.read_bytes()
        with pytest.raises(CommandError, match="isn't a backup"):
            call_command("backup", other)
        assert other.read_bytes() == before


def test_a_backup_replaces_an_earlier_one(archive):
    Project.objects.create(slug="later", name="Later")
    call_command("backup", archive)
    assert read_manifest(archive)["tables"]["extraction.project"]["rows"] == 2


def test_nothing_is_restored_under_a_running_server(archive):
    with announced(""), pytest.raises(CommandError, match="Stop it first"):
        call_command("restore", archive, "--overwrite")
