"""`regtool fix`, on real programs: what it keeps, what it writes, and how it ends."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import torch._dynamo

from registry_tools.corpus.folders import BUNDLED
from registry_tools.execution.containment.layer import Layer
from registry_tools.remedies.reporting import Fix
from registry_tools.support.errors import RegtoolError
from tests.helpers import COMMAND, REGTOOL, process, regtool, script, write
from tests.remedies.fixing import fix

TRAIN = """
    import logging
    import torch
    from helpers import checked as own_check
    from shelf import checked

    logger = logging.getLogger("train")
    model = torch.nn.Linear(3, 3)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)

    @torch.compile(backend="eager")
    def loss_of(x):
        y = checked(own_check(model(x)))
        return y[y > -100].square().mean()

    while True:
        loss_of(torch.randn(4, 3)).backward()
        optimizer.step()
        optimizer.zero_grad()
        torch.save(model.state_dict(), "best.pt")
"""
OWN_REMEDIES = ("in-graph", "leave-out", "compile-parts")
CHECK = "def checked(y):\n    if y.{}().any():\n        raise ValueError('bad')\n    return y * 2\n"


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_settings_and_patches_leave_a_program_with_no_break(monkeypatch):
    write(Path("train.py"), TRAIN)
    helpers = "# coding: latin-1\n" + CHECK.format("isinf") + "\n\n\n\n# caf\xe9\n"
    Path("helpers.py").write_bytes(helpers.replace("\n", "\r\n").encode("latin-1"))
    write(Path("lib/shelf.py"), CHECK.format("isnan"))
    write(Path("lib/shelf-1.0.dist-info/RECORD"), "shelf.py,,\n")
    Path("best.pt").write_bytes(b"a month of training")
    monkeypatch.setenv("PYTHONPATH", "lib")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    before = files()
    report = fix("--steps", 4, "--unsafe-fixes")
    assert files() == before
    assert len(report["before"]) == 3 and report["after"] == [] and report["verified"]
    assert report["covered"] == {"calls": 4, "with_backward": 4, "cut_short": True}
    assert {(x["remedy"], bool(x["changes"]), *x["operands"]) for x in report["kept"]} == {
        ("torch._dynamo.config.capture_dynamic_output_shape_ops = True", False),
        ("in-graph", True, "y.isnan().any()"),
        ("in-graph", True, "y.isinf().any()"),
    }
    assert "shelf" not in report["patch"] and "helpers" not in report["library_patch"]
    subprocess.run(["patch", "--binary", "-p1"], input=report["patch"].encode(), check=True)
    process("patch", "-p1", input=report["library_patch"], cwd="lib", check=True)
    text = Path("train.py").read_text().replace("while True", "for _ in range(2)")
    write(Path("train.py"), "\n".join([*report["settings"], text]))
    assert process(*REGTOOL, "run", "--strict", *COMMAND).returncode == 0


def test_the_default_rewrites_no_statement_and_writes_its_settings():
    body = 'if x.isnan().any():\n    raise ValueError("NaN")\nreturn x * x.sum().item() + 1'
    path = write(
        Path("train.py"), script(body, "import time\nprint(step(torch.ones(3)), time.time())")
    )
    text = path.read_text()
    done = regtool("fix", "--write", "--format", "json", *COMMAND)
    report = json.loads(done.stdout)
    setting = "torch._dynamo.config.capture_scalar_outputs = True"
    assert path.read_text() == text.replace(
        "import torch", f"import torch\n{setting}\n\nimport torch"
    )
    assert report["patch"] == "" and report["written"] == ["train.py"]
    assert [(x["remedy"], x["unsafe"]) for x in report["rejected"]] == [("in-graph", True)]
    assert re.search(rf"Run \d: {setting}: kept: .*compiling [\d.]+ to [\d.]+ s", done.stderr)
    assert done.stderr.index("network") < done.stderr.index("Run 1")


def test_a_file_that_is_saved_meanwhile_is_left_alone():
    path = write(Path("train.py").absolute(), "mine = 2\n")
    report = SimpleNamespace(verified=True, library_patch="")
    with pytest.raises(RegtoolError, match="changed while"):
        Fix(report, {path: (b"mine = 1\n", b"patched")}).write()
    assert path.read_text() == "mine = 2\n"


def test_a_test_file_that_dies_of_a_break_is_compared_with_eager_and_written():
    body = 'if x.isnan().any():\n    raise ValueError("NaN")\nreturn x + 1'
    last = "def test_step():\n    step(torch.ones(3))"
    path = write(Path("test_step.py"), script(body, last, options=", fullgraph=True"))
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r"))
    pytest_command = ["--", sys.executable, "-m", "pytest", "-q", "-pno:regtool"]
    done = regtool("fix", "--write", "--unsafe-fixes", *pytest_command)
    assert done.exit_code == 0 and "UNSAFE" in done.stdout and "Verified" not in done.stdout
    assert b"custom_op" in path.read_bytes() and b"\n" not in path.read_bytes()


def test_a_run_that_does_not_end_is_stopped():
    write(Path("train.py"), "import time\ntime.sleep(600)")
    done = regtool("fix", "--timeout", 0.5, *COMMAND)
    assert done.exit_code == 2 and "--timeout" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "No compile"),
        ("class Odd(Exception): pass\nraise Odd('bad\\nAdvice.')", "Odd: bad"),
        ("import socket\nsocket.create_connection(('127.0.0.1', 9))", "--allow-network"),
    ],
)
def test_a_program_that_compiles_nothing_is_not_called_fixed(text, why):
    write(Path("train.py"), text)
    # A file's run starts by importing torch, which one case is enough to cover.
    done = regtool("fix", *(COMMAND if "Odd" in text else ["--", sys.executable, "-c", text]))
    assert done.exit_code == 2 and why in done.stderr.splitlines()[-1]


ENDLESS = """
    import itertools, torch

    layer = torch.nn.Linear(3, 1)

    @torch.compile(backend="aot_eager")  # which makes backward passes of its own
    def step(x):
        if torch.is_grad_enabled():
            print("training")
        return layer(x).sum()

    with torch.no_grad():
        for _ in range(30):
            step(torch.ones(3))
    for _ in itertools.count():
        step(torch.ones(3)).backward()
"""


def test_the_runs_and_an_endless_job_are_bounded_and_an_evaluation_uses_up_no_step():
    write(Path("train.py"), ENDLESS)
    report = fix("--steps", 5, "--max-runs", 1)
    assert report["covered"] == {"calls": 35, "with_backward": 5, "cut_short": True}
    assert [each["line"] for each in report["before"]] == [9]
    assert report["runs"] == 1 and not report["verified"] and report["after"] == report["before"]
    assert "--max-runs" in report["remarks"][0]
    covered = fix("--max-runs", 1)["covered"]
    assert covered["cut_short"] and 20 <= covered["with_backward"] == covered["calls"] - 30


def test_no_run_is_repeated_past_the_limit(monkeypatch):
    """A first run is made again after Inductor's set-up, and where a library may get a patch."""
    monkeypatch.setattr(Layer, "built_headers", lambda _: True)
    write(Path("train.py"), "from shelf import checked\n" + script("return checked(x)"))
    write(Path("shelf.py"), CHECK.format("isnan"))
    write(Path("shelf-1.0.dist-info/RECORD"), "shelf.py,,\n")
    report = fix("--max-runs", 1, "--unsafe-fixes")
    assert [each["origin"] for each in report["before"]] == ["library"]
    assert report["runs"] == 1 and "--max-runs" in report["remarks"][0]


def test_a_signal_gives_the_best_result_so_far_and_leaves_no_process():
    last = """
import os, time
step(torch.ones(3))"""
    hang = 'if "TORCH_TRACE" not in os.environ:  # in a drill\n    time.sleep(600)\nstep('
    path = write(Path("train.py"), script("return x * x.sum().item()", last.replace("step(", hang)))
    text, command = path.read_text(), [*REGTOOL, "fix", "--write", "--format", "json", *COMMAND]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        next(line for line in running.stderr if b"drilling" in line)
        while len(children := psutil.Process(running.pid).children(recursive=True)) < 3:
            time.sleep(0.05)
        running.send_signal(signal.SIGTERM)
        report = json.loads(running.stdout.read())
    assert running.returncode == 128 + signal.SIGTERM and path.read_text() == text
    assert "capture_scalar_outputs" in report["settings"][-1] and not report["scenarios_compared"]
    assert not any(x.is_running() and x.status() != psutil.STATUS_ZOMBIE for x in children)


def test_each_remedy_that_a_reproducer_names_exists():
    """`python -m benchmarks.claims` runs each of these claims."""
    texts = (path.read_text() for path in BUNDLED.glob("gb*/*.py"))
    claims = {each for text in texts for each in re.findall('mended-by = "(.+)"', text)}
    assert claims and all(x in OWN_REMEDIES or hasattr(torch._dynamo.config, x) for x in claims)
