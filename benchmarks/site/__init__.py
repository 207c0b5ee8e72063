"""Benchmarks of a whole site. They fill TERMSITE_HOME, or DATABASE_URL, so point those at scratch space."""

import os
import sys

import django

if not os.environ.get("TERMSITE_HOME"):
    sys.exit("Set TERMSITE_HOME to a scratch folder: this benchmark writes made-up data there.")
os.environ["DJANGO_SETTINGS_MODULE"] = "termsite.settings"
django.setup()
