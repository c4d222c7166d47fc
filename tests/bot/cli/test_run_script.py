"""./run, in a checkout whose Python, uv and oddeven are scripts. .ci/run tries the real ones."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parents[3] / "run"
UV_VERSION = re.search("UV_VERSION=(.*)", RUN.read_text(encoding="utf-8"))[1]
REPORT = 'printf "%s\\n" "$$" "$PWD" "$@"'

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no sh")


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my bot"
    folder.mkdir()
    shutil.copy(RUN, folder)
    return folder


@pytest.mark.parametrize(
    ("given", "folder", "passed"),
    [
        ([], "my bot", ["run", "--or-demo"]),
        (["check"], "my bot", ["check"]),
        (["replay", "a game.txt"], "", ["replay", "a game.txt"]),
        (["backup", "a b.db", "--overwrite"], "my bot", ["backup", "{}/a b.db", "--overwrite"]),
        (["restore", "/safe/a.db"], "my bot", ["restore", "/safe/a.db"]),
    ],
)
def test_it_becomes_the_command_with_the_callers_files(checkout, tmp_path, given, folder, passed):
    script(checkout / ".uv/bin/uv", f'[ "$1" != --version ] || echo uv {UV_VERSION}')
    script(checkout / ".venv/bin/python", "true")
    script(checkout / ".venv/bin/oddeven", REPORT)
    with subprocess.Popen(["my bot/run", *given], cwd=tmp_path, stdout=subprocess.PIPE) as process:
        pid, cwd, *arguments = process.stdout.read().decode().splitlines()
    assert int(pid) == process.pid  # so signals reach it
    assert Path(cwd) == tmp_path / folder
    assert arguments == [argument.format(tmp_path) for argument in passed]


@pytest.mark.parametrize(("needed", "installed"), [("", []), ("postgres", ["postgres"])])
def test_it_installs_no_extra_but_the_one_that_is_needed(checkout, needed, installed):
    script(checkout / ".uv/bin/uv", f'echo "$@" >>asked; echo uv {UV_VERSION}')
    script(checkout / ".venv/bin/python", f'[ "$1" != -m ] || echo {needed}')
    script(checkout / ".venv/bin/oddeven", "true")
    subprocess.run([checkout / "run"], check=True)
    assert re.findall(r"extras? ?(\w*)", (checkout / "asked").read_text()) == installed


@pytest.mark.parametrize(
    ("python", "cure"),
    [("false", "not Python 3.11 or later"), ('[ "${2#*ensurepip}" = "$2" ]', "python3-venv")],
)
def test_an_unfit_python_is_given_its_cure(checkout, tmp_path, python, cure):
    env = os.environ | {"PYTHON": str(script(tmp_path / "python", python))}
    outcome = subprocess.run([checkout / "run"], env=env, capture_output=True, text=True)
    assert outcome.returncode == 78
    assert cure in outcome.stderr


def test_docker_installs_the_same_uv():
    assert f"uv=={UV_VERSION}\n" in RUN.with_name("Dockerfile").read_text()
