"""Running a command. None of these programs needs torch."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil

from registry_tools.execution.watch import capture
from tests.helpers import REGTOOL, write

LATE_CHILD = """
import subprocess, sys
print(subprocess.Popen([sys.executable, "-c", sys.argv[1]], start_new_session=True).pid, flush=True)
"""


def python(*arguments):
    return [sys.executable, "-c", *arguments]


def test_hooks_follow_the_users_own_sitecustomize():
    own = write(
        Path("own/sitecustomize.py").absolute(), "import os; name = type(os.rename).__name__"
    )
    program = "import os, sys, sitecustomize as s; print(s.name, type(os.rename).__name__)"
    command = python(f"{program}; print('torch' in sys.modules, sys.path[1])")
    variables, hooks = {"PYTHONPATH": str(own.parent)}, [("layer.renames", [[]])]
    run = capture(command, Path.cwd(), variables, hooks)
    assert (run.status, Path("stderr").read_text()) == (0, "")
    expected = f"builtin_function_or_method _Rename\nFalse {own.parent}\n"
    assert Path("stdout").read_text() == expected


def test_a_child_that_outlives_the_command_is_waited_for():
    child = "import os, time; time.sleep(0.5); open(os.environ['TORCH_TRACE'] + '/late.log', 'w')"
    run = capture(python(LATE_CHILD, child), Path.cwd())
    assert [path.name for path in run.traces] == ["late.log"] and not run.still_running


def test_a_child_that_outlives_the_wait_is_named():
    command = [*REGTOOL, "run", "--wait", "0", "--output", "report", "--"]
    with open("pid", "w") as output:
        subprocess.run(
            [*command, *python(LATE_CHILD, "import signal; signal.pause()")], stdout=output
        )
    pid = int(Path("pid").read_text())
    os.kill(pid, signal.SIGKILL)
    assert f"Process {pid}: " in Path("report").read_text()


def test_a_timeout_ends_all_that_the_command_started():
    pause = "import signal; signal.pause()"
    run = capture(python(LATE_CHILD + pause, pause), Path.cwd(), timeout=2)
    assert (run.status, run.timed_out, run.still_running) == (124, True, [])
    for pid in map(int, Path("stdout").read_text().split()):
        assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_the_exit_status_survives_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*REGTOOL, "run", *python("exit(7)")], stdout=writer, stderr=writer)
    os.close(writer)
    assert ran.returncode == 7


def test_a_hangup_leaves_no_folder():
    program = "import os, signal; print(os.environ['TORCH_TRACE'], flush=True); signal.pause()"
    running = subprocess.Popen([*REGTOOL, "run", *python(program)], stdout=subprocess.PIPE)
    folder = Path(running.stdout.readline().decode().strip())
    assert folder.is_dir()
    running.send_signal(signal.SIGHUP)
    running.communicate()
    assert running.returncode == 128 + signal.SIGHUP and not folder.exists()
