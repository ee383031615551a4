"""`regtool fix`, on real programs."""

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
from conftest import REGTOOL, process, regtool, script, write
from fixing import COMMAND, fix

from registry_tools.corpus.folders import BUNDLED
from registry_tools.errors import RegtoolError
from registry_tools.messages.model import Frame
from registry_tools.remedies.fixing import Fix
from registry_tools.remedies.handover import Handover
from registry_tools.remedies.rewrites import REWRITES
from registry_tools.usercode.files import SourceFile

TRAIN = """
    import logging
    import torch
    from helpers import rescale
    from shelf import checked

    logger = logging.getLogger("train")
    model = torch.nn.Linear(3, 3)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)

    @torch.compile(backend="eager")
    def loss_of(x):
        y = checked(rescale(model(x)))
        loss = y.square().mean()
        print("loss", loss.detach())
        if loss > 0.01:  # worth a look
            logger.warning("large: %.2f", loss.item())
        return loss

    while True:
        loss_of(torch.randn(4, 3)).backward()
        optimizer.step()
        optimizer.zero_grad()
        torch.save(model.state_dict(), "best.pt")
"""
HELPERS = b"# coding: latin-1\r\ndef rescale(y):\r\n    return y * 0.5 if y.norm() > 1 else y\r\n"
SHELF = "def checked(y):\n    if y.isnan().any():\n        raise ValueError('NaN')\n    return y\n"


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_settings_and_patches_leave_a_program_with_no_break(monkeypatch):
    write(Path("train.py"), TRAIN)
    Path("helpers.py").write_bytes(HELPERS + b"\r\n\r\n# caf\xe9\r\n")
    write(Path("lib/shelf.py"), SHELF)
    write(Path("lib/shelf-1.0.dist-info/RECORD"), "shelf.py,,\n")
    Path("best.pt").write_bytes(b"a month of training")
    monkeypatch.setenv("PYTHONPATH", "lib")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    before = files()
    report = fix("--steps", 9)
    assert files() == before
    assert len(report["before"]) >= 4 and report["after"] == [] and report["verified"]
    shelved = next(each for each in report["before"] if each["function"] == "checked")
    assert (
        shelved["called_from"].endswith("train.py:13") and "rescale" in shelved["called_from_code"]
    )
    assert report["runs"] <= 8 and report["calls_compared"] == 9 and report["timing"]["calls"] >= 5
    assert {(each["remedy"], *each["operands"]) for each in report["kept"]} >= {
        ("in-graph", "y.isnan().any()"),
        ("in-graph", "loss > 0.01"),
        ("select", "y.norm() > 1"),
    }
    assert all("a NaN in the input" in x["data"] for x in report["kept"] if x["line"] == 2)
    assert not any(each["changes"] for each in report["kept"]) and report["differences"] == []
    assert (
        "shelf" not in report["patch"].replace("from shelf", "")
        and "worth a look" in report["patch"]
    )
    subprocess.run(["patch", "--binary", "-p1"], input=report["patch"].encode(), check=True)
    process("patch", "-p1", input=report["library_patch"], cwd="lib", check=True)
    text = Path("train.py").read_text().replace("while True", "for _ in range(2)")
    write(Path("train.py"), "\n".join([*report["settings"], text]))
    ran = process(*REGTOOL, "run", "--strict", *COMMAND)
    assert ran.returncode == 0 and ran.stdout.count("loss tensor") == 2 and "large: " in ran.stderr


def test_a_file_that_is_saved_meanwhile_is_left_alone():
    path = write(Path("train.py").absolute(), "mine = 2\n")
    found = Fix(SimpleNamespace(before=[1], verified=True), {path: (b"mine = 1\n", b"patched")})
    with pytest.raises(RegtoolError, match="changed while"):
        found.write()
    assert path.read_text() == "mine = 2\n"


def test_a_test_file_that_dies_of_a_break_is_compared_with_eager_and_written():
    body, last = "return x * 2 if x.sum() > 0 else -x", "def test_step():\n    step(torch.ones(3))"
    path = write(Path("test_step.py"), script(body, last, options=", fullgraph=True"))
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r"))
    done = regtool("fix", "--write", "--", sys.executable, "-m", "pytest", "-q", "-pno:regtool")
    assert done.exit_code == 0 and "Verified" in done.stdout and "0 after" in done.stdout
    assert b"torch.where" in path.read_bytes() and b"\n" not in path.read_bytes()
    assert done.stderr.index("network") < done.stderr.index("Run 1")


def test_the_runs_are_bounded():
    write(Path("train.py"), script("return x * x.sum().item()"))
    report = fix("--max-runs", 1)
    assert report["runs"] == 1 and not report["verified"] and report["after"] == report["before"]
    write(Path("train.py"), "import time\ntime.sleep(600)")
    done = regtool("fix", "--timeout", 0.5, *COMMAND)
    assert done.exit_code == 2 and "--steps" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "No compile"),
        ("import nope", "No module named"),
        ("class Odd(Exception): pass\nraise Odd('bad\\nAdvice.')", "Odd: bad"),
    ],
)
def test_a_program_that_compiles_nothing_is_not_called_fixed(text, why):
    write(Path("train.py"), text)
    done = regtool("fix", *COMMAND)
    assert done.exit_code == 2 and why in done.stderr


def test_an_interrupt_ends_the_program_too():
    write(Path("train.py"), "import time\ntime.sleep(600)")
    with subprocess.Popen([*REGTOOL, "fix", *COMMAND], stderr=subprocess.PIPE) as running:
        next(line for line in running.stderr if b"Run 1" in line)
        while not (children := psutil.Process(running.pid).children()):
            time.sleep(0.05)
        running.send_signal(signal.SIGTERM)
    assert running.returncode == 128 + signal.SIGTERM
    assert not any(each.is_running() for each in children)


def test_a_rewrite_that_crashes_is_found_in_one_run_and_one_that_moves_a_break_is_dropped():
    text = """
        import torch

        def signed(x):
            return x if x.sum() > 0 else -x

        def labelled(x, label="none"):
            return x + 1 if x.sum() > 0 else label

        def counted(x, seen):
            total = x.sum().item()
            if total > 0:
                seen.append(1)
            return x + 1

        x = torch.ones(3)
        torch.compile(signed, backend="eager")(x)
        torch.compile(labelled, backend="eager")(x)
        torch.compile(counted, backend="eager")(x, [])
    """
    write(Path("train.py"), text)
    report = fix()
    assert [each["remedy"] for each in report["kept"]] == ["select"]
    reasons = {each["remedy"]: each["reason"] for each in report["rejected"] if each["was_run"]}
    assert "ended otherwise" in reasons["select"] and "only moved" in reasons["needless-item"]
    assert report["runs"] <= 11


def test_settings_are_pasted_below_what_has_to_come_first():
    text = b'#!/bin/python\r\n"""Doc."""\r\nfrom __future__ import annotations\r\nx = 1\r\n'
    path = Path("train.py").resolve()
    handover = Handover({}, ["import torch"], [path], {path: SourceFile(text)})
    assert handover.files == {path: text.replace(b"x = 1", b"import torch\r\nx = 1")}
    assert [handover.unpasted(Frame("train.py", each)).line for each in (2, 5)] == [2, 4]


def test_each_remedy_that_a_reproducer_names_exists():
    """`python -m benchmarks.claims` runs each of these claims."""
    texts = (path.read_text() for path in BUNDLED.glob("gb*/*.py"))
    claims = {
        x
        for text in texts
        for each in re.findall('mended-by = "(.+)"', text)
        for x in each.split(", ")
    }
    assert claims and all(x in REWRITES or hasattr(torch._dynamo.config, x) for x in claims)
