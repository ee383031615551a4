import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import BRANCH, REGTOOL, as_json, process, refused, regtool, script, write


def run(*options, cwd=None):
    return process(*REGTOOL, "run", *options, "--", sys.executable, "train.py", cwd=cwd)


def test_output_and_failure_pass_through_and_every_process_counts():
    last = """
import os, sys
print("out", flush=True); print("err", file=sys.stderr, flush=True)
child = os.fork()
step(torch.ones(3))
if not child:
    os._exit(0)
os.wait()
os.abort()
"""
    write(Path("train.py"), script(BRANCH, last))
    ran = run("--format", "json", "--output", "report.json", "--write-baseline", "budget.json")
    assert (ran.returncode, ran.stdout) == (128 + signal.SIGABRT, "out\n")
    assert ran.stderr.startswith("err\n") and not Path("budget.json").exists()
    (item,) = json.loads(Path("report.json").read_text())["breaks"]
    assert (item["gb_id"], item["line"], item["function"], item["count"]) == (
        "GB0170",
        6,
        "step",
        2,
    )


def test_a_signal_reaches_the_command():
    text = "import signal, sys, time\nsignal.signal(signal.SIGTERM, lambda *_: sys.exit(7))\n"
    write(Path("train.py"), text + "print('ready', flush=True)\nwhile True: time.sleep(0.05)")
    running = subprocess.Popen(
        [*REGTOOL, "run", sys.executable, "train.py"], stdout=subprocess.PIPE
    )
    assert running.stdout.readline() == b"ready\n"
    running.terminate()
    assert b"No compile was seen" in running.communicate()[0] and running.returncode == 7


def test_a_budget_survives_edits_and_other_folders_and_fails_on_a_new_break(tmp_path):
    write(Path("train.py"), script(BRANCH))
    assert run("--write-baseline", "budget.json").returncode == 0
    version_1 = {"gb_id": "GB0170", "file": "train.py", "function": "step", "places": 1}
    assert json.loads(Path("budget.json").read_text()) == {"version": 1, "breaks": [version_1]}
    moved = write(tmp_path / "elsewhere/train.py", "\n\n" + script("x = x + 1\n" + BRANCH))
    assert run("--baseline", "../budget.json", cwd=moved.parent).returncode == 0
    write(Path("train.py"), script("print(1)\nreturn x + 1"))
    over = run("--baseline", "budget.json")
    assert over.returncode == 1 and "New: GB0059 in train.py, step" in over.stdout
    assert "Gone: GB0170 in train.py, step" in over.stdout


def test_what_cannot_work_is_refused_before_the_command_runs():
    assert refused(regtool("run", "--", "no-such-program"), "no such program")
    assert refused(regtool("run", "--baseline", "absent.json", "--", "touch", "ran"), "absent.json")
    write(Path("file"), "")
    for option in ("--output", "--write-baseline"):
        for path in (".", "file/report.json"):
            assert refused(regtool("run", option, path, "--", "touch", "ran"), "Cannot write")
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "query",
    ["GB0170", "gb170", "170", "https://a.example/gb/gb0170.html", "data-dependent branching"],
)
def test_explain_finds_the_page(query):
    text = regtool("explain", query).output
    assert text.startswith("GB0170") and "Verified on torch 2.13.0" in text
    assert "+     return torch.where(x.sum() > 0, x * 2, x - 1)" in text


def test_explain_searches_words_and_former_names():
    assert "GB0170" in regtool("explain", "nan").output
    assert as_json("explain", "Dynamo cache limit exceeded")["matches"][0]["gb_id"] == "GB0039"
    assert refused(regtool("explain", "zzzz"), "No graph break")
    assert refused(regtool("explain", "GB9998"), "--torch")


def test_explain_gives_the_setting_that_works_and_does_not_import_torch():
    shown = process(sys.executable, "-X", "importtime", "-m", "registry_tools", "explain", "123")
    assert "What works: with `torch._dynamo.config.trace_autograd_ops = True`" in shown.stdout
    assert "torch" not in [line.rpartition("|")[2].strip() for line in shown.stderr.splitlines()]
