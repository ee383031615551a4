"""`regtool fix`, on real programs."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import REGTOOL, process, regtool, script, write
from fixing import COMMAND, fix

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
"""
HELPERS = "def rescale(y):\n    return y * 0.5 if y.norm() > 1 else y\n"
SHELF = "def checked(y):\n    if y.isnan().any():\n        raise ValueError('NaN')\n    return y\n"


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_settings_and_patches_leave_a_program_with_no_break(monkeypatch):
    write(Path("train.py"), TRAIN)
    write(Path("helpers.py"), HELPERS)
    write(Path("lib/shelf.py"), SHELF)
    write(Path("lib/shelf-1.0.dist-info/RECORD"), "shelf.py,,\n")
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
    assert report["runs"] <= 6 and report["calls_compared"] == 9 and report["timing"]["calls"] >= 5
    assert {each["remedy"] for each in report["kept"]} >= {
        "assertion",
        "select",
        "defer-logging",
    }
    assert (
        "shelf" not in report["patch"].replace("from shelf", "")
        and "worth a look" in report["patch"]
    )
    process("patch", "-p1", input=report["patch"], check=True)
    process("patch", "-p1", input=report["library_patch"], cwd="lib", check=True)
    text = Path("train.py").read_text().replace("while True", "for _ in range(2)")
    write(Path("train.py"), "\n".join([*report["settings"], text]))
    ran = process(*REGTOOL, "run", "--strict", *COMMAND)
    assert ran.returncode == 0 and ran.stdout.count("loss tensor") == 2 and "large: " in ran.stderr


def test_a_file_that_is_saved_meanwhile_is_left_alone():
    saving = "import sys\nif 'launcher' in sys.orig_argv[1]: open(__file__, 'a').write('# mine')"
    last = f"step(torch.ones(3))\n{saving}"
    path = write(Path("train.py"), script("return x * 2 if x.sum() > 0 else -x", last))
    done = regtool("fix", "--write", *COMMAND)
    assert done.exit_code == 2 and "changed while" in done.stderr and "torch.where" in done.stdout
    assert path.read_text().endswith("# mine") and "where" not in path.read_text()


def test_a_program_that_dies_of_a_break_is_compared_with_eager():
    write(
        Path("train.py"), script("return x * 2 if x.sum() > 0 else -x", options=", fullgraph=True")
    )
    report = fix()
    assert report["verified"] and report["after"] == [] and "torch.where" in report["patch"]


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
    write(Path("train.py"), "import os, time\nos.symlink(str(os.getpid()), 'pid')\ntime.sleep(600)")
    with subprocess.Popen([*REGTOOL, "fix", *COMMAND], stderr=subprocess.DEVNULL) as running:
        while running.poll() is None and not Path("pid").is_symlink():
            time.sleep(0.05)
        running.send_signal(signal.SIGTERM)
    assert running.returncode == 128 + signal.SIGTERM
    with pytest.raises(ProcessLookupError):
        os.kill(int(os.readlink("pid")), 0)


def test_a_flag_in_a_compiled_function_that_another_one_calls_is_mended():
    text = """
        import gc, math, torch

        @torch.compile(backend="eager")
        def inner(x):
            size = x.norm().item()
            if not math.isfinite(size):
                raise ValueError(f"the size is {size}")
            return x + 1

        @torch.compile(backend="eager")
        def outer(x):
            gc.collect()
            return inner(x) * 2

        outer(torch.ones(3))
    """
    write(Path("train.py"), text)
    report = fix()
    assert report["verified"] and len(report["before"]) >= 2 and report["after"] == []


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
    assert report["runs"] <= 9


def test_a_rewrite_of_an_earlier_line_is_dropped_where_the_break_stays():
    text = """
        import torch

        class Block(torch.nn.Module):
            chance = 0.5

            def forward(self, x, seen):
                drawn = torch.rand([])
                skip = drawn < self.chance
                if not skip:
                    seen.append(1)
                return x + 1

        torch.compile(Block(), backend="eager")(torch.ones(3), [])
        torch.compile(lambda x: x * x.sum().item(), backend="eager")(torch.ones(3))
    """
    write(Path("train.py"), text)
    report = fix()
    assert len(report["after"]) == 1 and report["patch"] == ""
    assert ("zero-chance", "the break stayed") in [
        (each["remedy"], each["reason"]) for each in report["rejected"]
    ]
