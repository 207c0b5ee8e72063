"""The real settings, on a data folder that the tests can throw away."""

import atexit
import os
import shutil
import tempfile

os.environ["TERMSITE_HOME"] = tempfile.mkdtemp(prefix="termsite-tests-")
os.environ.pop("TERMSITE_URL", None)
atexit.register(shutil.rmtree, os.environ["TERMSITE_HOME"], ignore_errors=True)

from termsite.settings import *  # noqa: E402, F403
from termsite.settings import DATA_FOLDER, DATABASES  # noqa: E402

# A file, not memory, so that threads lock each other as they do in use.
on_sqlite = "sqlite" in DATABASES["default"]["ENGINE"]
DATABASES["default"]["TEST"] = {
    "NAME": str(DATA_FOLDER / "termsite.sqlite3") if on_sqlite else f"test_termsite_{os.getpid()}"
}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
