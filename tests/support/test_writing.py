"""Several files are edited all together, or not at all."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from registry_tools.support.errors import RegtoolError
from registry_tools.support.writing import write_together

NAMES = ["a.py", "b.py", "c.py"]
AS_THEY_WERE = dict.fromkeys(NAMES, "old")
# `mishap` runs just before the second file is replaced.
PROGRAM = """
import os, pathlib, resource, signal, sys
from registry_tools.support.errors import RegtoolError
from registry_tools.support.writing import write_together

def audit(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith("b.py") and mishaps:
        exec(mishaps.pop())

mishaps = [{mishap!r}]
sys.addaudithook(audit)
{first}
try:
    write_together({{pathlib.Path(x): (b"old", b"new" * len(x)) for x in sys.argv[1:]}})
except RegtoolError as error:
    print(error)
"""


@pytest.fixture(autouse=True)
def files(empty_working_directory):
    for name in NAMES:
        Path(name).write_text("old")


def contents():
    return {str(path): path.read_text() for path in Path().rglob("*") if path.is_file()}


def write_all():
    write_together({Path(name): (b"old", b"new") for name in NAMES})


def write_in_a_process(*, first="", mishap="", names=NAMES):
    command = [sys.executable, "-c", PROGRAM.format(first=first, mishap=mishap), *names]
    return subprocess.run(command, capture_output=True, text=True)


def test_all_are_written_with_their_modes_owners_and_links():
    os.chmod("a.py", 0o751)
    owner = (4321, 4321) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown("b.py", *owner)
    os.rename("c.py", "real.py")
    os.symlink("real.py", "c.py")
    write_all()
    assert contents() == dict.fromkeys([*NAMES, "real.py"], "new")
    assert os.stat("a.py").st_mode & 0o777 == 0o751
    assert (os.stat("b.py").st_uid, os.stat("b.py").st_gid) == owner
    assert os.readlink("c.py") == "real.py"
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("edited"), "c.py changed while regtool ran"),
        (Path.unlink, "c.py changed while regtool ran"),
        (lambda path: path.chmod(0o444), "c.py is read-only"),
    ],
)
def test_one_file_that_cannot_be_edited_stops_all(spoil, message):
    spoil(Path("c.py"))
    before = contents()
    with pytest.raises(RegtoolError, match=f"{message}.* No file was changed."):
        write_all()
    assert contents() == before


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_halfway_takes_effect_after_the_files_are_put_back(name):
    times = [os.stat(each).st_mtime_ns for each in NAMES]
    done = write_in_a_process(mishap=f"os.kill(os.getpid(), signal.{name})")
    assert done.returncode == -getattr(signal, name)
    assert contents() == AS_THEY_WERE
    assert [os.stat(each).st_mtime_ns for each in NAMES] == times


def test_no_room_for_the_last_file():
    os.rename("c.py", "longer.py")
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))"
    done = write_in_a_process(first=limit, names=["a.py", "b.py", "longer.py"])
    assert done.stdout.startswith("Cannot write longer.py: File too large.")
    assert contents() == dict.fromkeys(["a.py", "b.py", "longer.py"], "old")


def test_a_file_that_changes_halfway_keeps_that_change():
    done = write_in_a_process(mishap="pathlib.Path('c.py').write_text('edited')")
    assert done.stdout.endswith("No file was changed.\n")
    assert contents() == AS_THEY_WERE | {"c.py": "edited"}


def test_a_file_that_cannot_be_put_back_is_named_with_its_copy():
    done = write_in_a_process(mishap="os.remove('a.py'); os.mkdir('a.py'); os.remove('c.py')")
    message, line = done.stdout.splitlines()
    assert "could not be put back" in message
    name, copy = line.strip().split(": ")
    assert name == "a.py"
    assert contents() == {"b.py": "old", Path(copy).name: "old"}
