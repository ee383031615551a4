"""The pool and its workers: what a job reports, isolation, the cache, and ending."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from registry_tools.execution.jobs import Job
from registry_tools.execution.pool import Pool
from registry_tools.execution.workers import Workers
from registry_tools.messages.identify import Identifier
from registry_tools.torches.interpreter import find_interpreter
from registry_tools.verify.behaviour import differences
from registry_tools.verify.runs import Run
from tests.execution.sharing import share_workers
from tests.helpers import BRANCH, NO_BRANCH, REGTOOL, process, script, write

DEVICE = """
import types
torch.utils.rename_privateuse1_backend("pretend")
torch._register_device_module("pretend", types.ModuleType("pretend"))
step(torch.ones(3))
"""
OUTCOMES = {
    "compiled": script(NO_BRANCH),
    "not-compiled": "result = 1",
    "break-resumed": script(BRANCH),
    "break-skipped": script("for _ in range(2):\n    x = x + 1\n    print(x)\nreturn x"),
    "break-raised": script(BRANCH, options=", fullgraph=True"),
    "user-error": script("return x @ torch.ones(7, 7)"),
    "internal-error": script(NO_BRANCH, DEVICE),
    "backend-failure": script(NO_BRANCH).replace('"eager"', "lambda graph, inputs: 1 / 0"),
    "recompile-limit": script("return torch.ones(len(x))", "for n in range(10): step('a' * n)"),
    "crash": "import os\nos.abort()",
}


def job(text, mode="compiled"):
    return Job(mode=mode, text=text, file_name="example.py")


@pytest.fixture(scope="module")
def pool():
    with Pool(find_interpreter(sys.executable), jobs=1, use_cache=False) as opened:
        yield opened


def report_of(pool, text, mode="compiled"):
    return pool.run([job(text, mode)])[job(text, mode)]


@pytest.mark.parametrize("outcome", OUTCOMES)
def test_outcomes_are_told_apart(pool, outcome):
    assert Run(report_of(pool, OUTCOMES[outcome]), Identifier({})).outcome == outcome


def test_compiles_and_their_reasons_are_kept(pool):
    report = report_of(pool, script(NO_BRANCH, "step(torch.ones(3)); step(torch.ones(3).double())"))
    assert report.compiles == 2 and "dtype mismatch" in report.recompile_reasons[0]


def test_one_scripts_settings_do_not_reach_the_next(pool):
    item = script("return x * x.sum().item()")
    with_flag = item.replace("@", "torch._dynamo.config.capture_scalar_outputs = True\n@")
    assert not report_of(pool, with_flag).logged
    assert report_of(pool, item).logged


def test_a_script_that_kills_its_parent_costs_only_its_own_result(pool):
    assert report_of(pool, "import os\nos.kill(os.getppid(), 9)\nos._exit(0)").status == "crash"
    assert report_of(pool, OUTCOMES["compiled"]).graphs == 1


def test_a_process_of_its_own_gives_what_a_fork_gives(pool):
    fresh = Workers(sys.executable, {}, 1, fork=False)
    forked, alone = report_of(pool, script(BRANCH)), fresh.run(job(script(BRANCH)), 600)
    assert (alone.graphs, alone.compiles) == (forked.graphs, forked.compiles) == (2, 2)
    assert alone.logged[0].split("User code")[0] == forked.logged[0].split("User code")[0]
    assert fresh.run(job("while True: pass"), 0.1).status == "timeout"


def test_a_fork_starts_as_a_plain_process_does(pool):
    text = """\
import gc, signal
print(gc.isenabled(), gc.get_threshold(), signal.pthread_sigmask(signal.SIG_BLOCK, []))
"""
    plain = process(sys.executable, "-c", text).stdout
    assert plain in report_of(pool, text, "eager").texts.values()


def test_every_script_starts_from_the_seed_0(pool):
    draw = "print(torch.rand(2), random.random())\n"
    text = f"import random, torch\n{draw}torch.manual_seed(0); random.seed(0)\n{draw}"
    first, second = "".join(report_of(pool, text, "eager").texts.values()).splitlines()
    assert first == second


def test_the_cache_answers_until_a_file_of_torch_changes_and_never_for_a_crash(
    pool, tmp_path, monkeypatch
):
    share_workers(monkeypatch, pool)
    watched = write(tmp_path / "torch/module.py", "")
    interpreter = replace(pool.interpreter, torch_root=watched.parent)
    counting = f"open({str(tmp_path / 'runs')!r}, 'a').write('%s')\n"
    jobs = [job(counting % "a"), job(counting % "b" + "import os; os.abort()")]
    for change in ("", "", "edited"):
        if change:
            watched.write_text(change)
        with Pool(interpreter, jobs=1) as cached:
            cached.run(jobs)
    assert (tmp_path / "runs").read_text() == "abbab"


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("torch.rand(2), float('nan'), {1, 2}", "torch.rand(2), float('nan'), {2, 1}", None),
        ("torch.tensor(0.3)", "torch.tensor(0.1) * 3", None),
        ("torch.ones(2)", "torch.ones(2, 1)", "[2, 1], not"),
        ("torch.ones(2)", "torch.ones(2).double()", "float64"),
        ("torch.tensor(10**9)", "torch.tensor(10**9 + 1)", "result has"),
        ("torch.eye(2).to_sparse()", "torch.ones(2, 2).to_sparse()", "has 1, not 0"),
        ("[1]", "[1, 2]", "result[1] is new"),
        ("type('Box', (), {})(); result.a = 1", "type('Box', (), {})(); result.a = 2", "result.a"),
        ("[]; result.append(result)", "[]", "cannot be compared"),
    ],
)
def test_results_are_compared(pool, first, second, words):
    was, now = (
        Run(report_of(pool, f"import torch\nresult = {each}", "eager"), Identifier({}))
        for each in (first, second)
    )
    words_of = (each.words for each in differences(was.behaviour, now.behaviour))
    found = was.unreadable or next(words_of, None)
    assert words in found if words else found is None


def test_progress_is_shown_on_a_terminal(tmp_path):
    write(tmp_path / "corpus/gb0170/branch.py", script(BRANCH))
    screen, terminal = os.openpty()
    command = [*REGTOOL, "corpus", "run", "--corpus", "corpus", "--no-cache", "--jobs", "1"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as ran:
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(screen, 65536):
                shown += chunk
        assert b"Running reproducers" in shown and b"Running" not in ran.stdout.read()


def is_running(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().rpartition(") ")[2][0] != "Z"


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_no_process_is_left_behind(tmp_path, number):
    pids = tmp_path / "pids"
    text = f"""
        import os, pathlib, subprocess, time
        helper = subprocess.Popen(["sleep", "600"], start_new_session={number != signal.SIGKILL})
        pathlib.Path({str(pids)!r}).write_text(f"{{os.getppid()}} {{os.getpid()}} {{helper.pid}}")
        time.sleep(600)
    """
    write(tmp_path / "corpus/gb0170/waits.py", text)
    running = subprocess.Popen(
        [*REGTOOL, "corpus", "run", "--corpus", "corpus", "--timeout", "600"],
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: [signal.signal(each, signal.SIG_DFL) for each in (1, 2)],
    )
    wait_for(lambda: pids.exists() and pids.read_text())
    os.kill(running.pid, number)
    assert b"Traceback" not in running.communicate()[1]
    wait_for(lambda: not any(map(is_running, pids.read_text().split())))
    assert number == signal.SIGKILL or not list(tmp_path.glob("regtool-*"))
