"""However a contained run ends, none of its processes is left."""

import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from registry_tools.execution.watch import capture
from tests.execution.containing import WAYS, containment, make, on_linux, python, run
from tests.execution.containing import project as project

pytestmark = on_linux

HELPERS = """
import subprocess, sys, time
ways = [{}, {"start_new_session": True}, {"env": {}, "start_new_session": True}]
pids = [subprocess.Popen(["/bin/sleep", "100"], **way).pid for way in ways]
orphan = subprocess.check_output("/bin/sleep 100 > /dev/null & echo $!", shell=True, env={})
print(*pids, int(orphan), flush=True)
time.sleep(float(sys.argv[1]))
"""
WATCHING = """
    import sys
    from pathlib import Path
    from registry_tools.execution.containment.choosing import choose_containment
    from registry_tools.execution.watch import capture
    with choose_containment(allow_none=True).layer({}, Path()) as layer:
        capture(layer.command(sys.argv[1:]), Path())
"""


def living_helpers():
    pids = [int(pid) for pid in Path("stdout").read_text().split()]
    assert len(pids) == 4
    return list(filter(psutil.pid_exists, pids))


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("way", WAYS)
def test_idle_helpers_end_with_the_program(way):
    done = run(way, *python(HELPERS), "0")
    make({"stdout": done.stdout})
    assert (done.status, living_helpers()) == (0, [])


def test_a_timeout_leaves_no_helper():
    for timeout in (1, 4, 16, 64):  # until it is long enough for the helpers to start
        with containment("diverted").layer({}, Path()) as layer:
            watched = capture(layer.command([*python(HELPERS), "100"]), Path(), timeout=timeout)
        if Path("stdout").read_text().endswith("\n"):
            break
    assert (watched.timed_out, watched.still_running, living_helpers()) == (True, [], [])


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_to_regtool_leaves_no_helper(name, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    make({"stdout": ""})
    with subprocess.Popen([*python(WATCHING), *python(HELPERS), "100"]) as regtool:
        eventually(lambda: Path("stdout").read_text().endswith("\n"))
        assert len(living_helpers()) == 4
        regtool.send_signal(signal.Signals[name])
    eventually(lambda: not living_helpers())


def test_a_python_that_outlives_the_program_is_waited_for():
    late = python("import time; time.sleep(1.5); print('compiled')")
    done = run("diverted", "sh", "-c", 'env -i "$@" & exit 4', "-", *late)
    assert (done.status, done.stdout) == (4, "compiled\n")
