"""The console script in a process of its own, on a new data folder."""

import os
import re
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.cookiejar import CookieJar
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil
import psycopg
import pytest

TERMSITE = [sys.executable, "-m", "termsite"]


@pytest.fixture
def environment(tmp_path):
    inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    return inherited | {"TERMSITE_HOME": str(tmp_path / "home")}


@contextmanager
def serving(environment, *options):
    """The server's process, and what it printed as it started."""
    command = [*TERMSITE, "serve", "--port", "0", *options]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            printed = ""
            while "Termsite is at" not in printed and server.poll() is None:
                printed += server.stdout.readline()
            yield psutil.Process(server.pid), printed
        finally:
            server.terminate()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return found


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def worker_of(server):
    children = filter(is_alive, server.children())
    return next((child for child in children if "spawn_main" in " ".join(child.cmdline())), None)


def test_the_demo_prints_four_links_that_sign_in(environment, tmp_path):
    with serving(environment, "--demo") as (_, printed):
        links = re.findall(r"http://127\.0\.0\.1:\d+/sign-in/\S+", printed)
        for link, name in zip(links, ["admin", "economist", "model-a", "model-b"], strict=True):
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
            assert f"<summary>{name}</summary>" in browser.open(link).read().decode()
    assert (tmp_path / "home").stat().st_mode & 0o077 == 0


def test_a_killed_worker_is_replaced_and_none_outlives_the_server(environment):
    with serving(environment) as (server, printed):
        assert "Choose a password for “admin”" in printed
        first = wait_for(lambda: worker_of(server))
        first.kill()
        assert wait_for(lambda: not is_alive(first))
        second = wait_for(lambda: worker_of(server))
        server.kill()
        assert wait_for(lambda: not is_alive(second))


def refusal(environment, *options):
    ended = subprocess.run([*TERMSITE, "serve", *options], env=environment, capture_output=True, text=True)
    assert ended.returncode == 1
    assert "Traceback" not in ended.stderr
    return ended.stderr


@pytest.mark.parametrize(
    ("setting", "value", "remedy"),
    [
        ("DATABASE_URL", "mysql://localhost/terms", "postgresql://USER:PASSWORD@HOST/NAME"),
        ("DATABASE_URL", "postgresql://localhost:port/terms", "postgresql://USER:PASSWORD@HOST/NAME"),
        ("TERMSITE_URL", "terms.example.org", "https://terms.example.org"),
        ("TERMSITE_URL", "https://terms.example.org:port", "https://terms.example.org"),
        ("TERMSITE_URL", "https://[terms", "https://terms.example.org"),
        ("TERMSITE_HOME", f"{__file__}/home", "Set TERMSITE_HOME"),
    ],
)
def test_a_wrong_setting_stops_start_up_and_names_the_remedy(environment, setting, value, remedy):
    assert remedy in refusal(environment | {setting: value})


def test_a_database_that_is_away_is_named_without_its_password(environment, tmp_path):
    message = refusal(environment | {"DATABASE_URL": f"postgresql://terms:sesame@/terms?host={tmp_path}"})
    assert "Check DATABASE_URL" in message
    assert "sesame" not in message


if os.environ.get("DATABASE_URL"):

    @pytest.mark.parametrize(
        ("options", "statement", "cause"),
        [
            ("ENCODING 'LATIN1' LOCALE 'C'", "SELECT 1", "UTF-8"),
            ("", "DROP SCHEMA public", "can't create tables"),
        ],
    )
    def test_a_badly_made_postgresql_database_is_named(environment, options, statement, cause):
        server = urlsplit(os.environ["DATABASE_URL"])
        url = f"{server.scheme}://{server.netloc}/test_badly_made?{server.query}"
        with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as superuser:
            superuser.execute(f"CREATE DATABASE test_badly_made TEMPLATE template0 {options}")
            try:
                with psycopg.connect(url) as database:
                    database.execute(statement)
                message = refusal(environment | {"DATABASE_URL": url})
            finally:
                superuser.execute("DROP DATABASE test_badly_made WITH (FORCE)")
        assert cause in message
        assert "createdb --owner" in message


def test_a_port_in_use_is_named(environment):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in refusal(environment, "--port", str(taken.getsockname()[1]))


def test_a_new_database_has_the_schema_that_the_migrations_give(environment, tmp_path):
    def schema(name, *command):
        home = environment | {"TERMSITE_HOME": str(tmp_path / name)}
        subprocess.run([sys.executable, "-m", *command], env=home, check=True, capture_output=True)
        with closing(sqlite3.connect(tmp_path / name / "termsite.sqlite3")) as database:
            names = "SELECT tbl_name, name FROM sqlite_master WHERE sql IS NOT NULL"
            columns = """SELECT t.name, c.name, c.type, c."notnull", c.dflt_value
                FROM sqlite_master t, pragma_table_info(t.name) c"""
            return {*database.execute(names), *database.execute(columns)}

    migrated = schema("migrated", "django", "migrate", "--settings", "termsite.settings")
    assert schema("new", "termsite", "migrate", "--check") == migrated


def test_greek_prints_whatever_the_locale(environment, tmp_path):
    (tmp_path / "text.txt").write_text("Ο φόρος αυξήθηκε.", "utf-8")
    command = [*TERMSITE, "analyse", tmp_path / "text.txt"]
    printed = subprocess.check_output(command, env=environment | {"PYTHONIOENCODING": "ascii"})
    assert "φόρος" in printed.decode()


def test_the_bare_command_lists_termsites_own(environment):
    printed = subprocess.check_output(TERMSITE, env=environment, text=True)
    assert "extract_terms" in printed
    assert "runserver" not in printed


def test_other_commands_know_where_the_server_is(environment):
    with serving(environment) as (_, printed):
        address = re.search(r"Termsite is at (\S+:(\d+))/", printed)
        assert f"already runs at {address[1]}" in refusal(environment, "--port", address[2])
        invite = [*TERMSITE, "invite", "Second", "Admin", "--admin"]
        assert subprocess.check_output(invite, env=environment, text=True).startswith(address[1])


def test_a_reader_that_stops_early_gets_no_traceback(environment, tmp_path):
    (text := tmp_path / "a.txt").write_text("Το δημόσιο χρέος αυξήθηκε.\n" * 5000, encoding="utf-8")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*TERMSITE, "analyse", text], env=environment, **pipes) as command:
        command.stdout.readline()
        command.stdout.close()
        assert command.stderr.read() == b""
