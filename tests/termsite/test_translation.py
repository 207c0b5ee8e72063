"""The Greek catalogue keeps up with the source. After `make messages`, translate what is new and rerun it."""

import re
import shutil
from pathlib import Path

import polib
import pytest
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils import translation
from django.utils.html import strip_tags

from extraction.disk import DISK_FULL
from extraction.translation import translate

ROOT = Path(__file__).parents[2]
CATALOGUE = Path("termsite/locale/el/LC_MESSAGES/django.po")
# Python's placeholders, the scripts' placeholders, markup, and percent signs, single or doubled.
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[\d.]*[a-z]|\{\w+\}|</?\w+>|%%?")


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(ROOT / CATALOGUE)


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def pairs(entry):
    """Each English form with its Greek one."""
    if entry.msgid_plural:
        return [(entry.msgid, entry.msgstr_plural[0]), (entry.msgid_plural, entry.msgstr_plural[1])]
    return [(entry.msgid, entry.msgstr)]


def test_the_catalogue_translates_exactly_the_messages_in_the_source(
    catalogue, settings, tmp_path, monkeypatch
):
    if missing := [
        name for name in ("xgettext", "msguniq", "msgmerge", "msgattrib") if not shutil.which(name)
    ]:
        pytest.skip(f"These programs of GNU gettext are not on PATH: {', '.join(missing)}")
    unneeded = shutil.ignore_patterns("__pycache__", "*.npz", "locale")
    for folder in ("annotation", "extraction", "templates", "termsite"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=unneeded)
    settings.LOCALE_PATHS = [tmp_path / "termsite/locale"]
    monkeypatch.chdir(tmp_path)
    call_command("makemessages", verbosity=0)
    in_source = polib.pofile(tmp_path / CATALOGUE)
    assert in_source.find(DISK_FULL.template), "The cores' messages were not collected"
    assert set(map(key, in_source)) == set(map(key, catalogue.translated_entries()))


def test_translations_keep_their_placeholders(catalogue):
    differing = [
        (english, greek)
        for entry in catalogue.translated_entries()
        for english, greek in pairs(entry)
        if set(PLACEHOLDER.findall(english)) != set(PLACEHOLDER.findall(greek))
    ]
    assert differing == []


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    compiled = polib.mofile(str(ROOT / CATALOGUE.with_suffix(".mo")))
    written = catalogue.translated_entries()
    assert {key(each): pairs(each) for each in compiled} == {key(each): pairs(each) for each in written}


def test_a_message_from_the_cores_is_read_in_greek():
    with translation.override("el"):
        assert translate(DISK_FULL).startswith("Ο δίσκος του διακομιστή γέμισε")


@pytest.mark.parametrize(("password", "fault"), [("123", "πολύ σύντομος"), ("economist", "μοιάζει πολύ")])
def test_the_password_form_is_all_in_greek_with_one_word_for_password(password, fault):
    typed = {"old_password": "wrong", "new_password1": password, "new_password2": password}
    with translation.override("el"):
        text = strip_tags(PasswordChangeForm(User(username="economist"), typed).as_div())
    assert fault in text
    assert not re.search("[a-z]|συνθηματικ", text, re.IGNORECASE)
