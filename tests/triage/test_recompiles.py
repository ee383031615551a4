"""Recompiles: their causes, and their gate."""

import json
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.helpers import COMMAND, REGTOOL, as_json, process, regtool, write

PROGRAM = """\
import torch
from torch import nn

ones = torch.ones
def compiled(function, **options):
    return torch.compile(function, backend="eager", **options)
def calls(function, *arguments, **options):
    function = compiled(function, **options)
    for each in arguments:
        function(*each)
def marked(x):
    torch._dynamo.mark_dynamic(x, 0)
    return x

def padded(batch): return batch + 1
calls(padded, [ones(32)], [ones(17)], [ones(9)])
def static(x): return x + 1
calls(static, *([ones(n)] for n in range(2, 6)), dynamic=False)
def looped(frames):
    return sum(frames[n] for n in range(frames.shape[0]))
calls(looped, *([ones(n)] for n in range(2, 14)))
def laid_out(x): return x + 1
calls(laid_out, [ones(3, 2)], [ones(4, 2)], [ones(2, 7).t()], [ones(4, 2).double()])
def chosen(kind, x): return x * len(kind)
calls(chosen, *([kind, ones(2)] for kind in ["a", "b", "c"] * 4))
def grown(history): return torch.stack(history)
calls(grown, *([[ones(1) for _ in range(n)]] for n in range(1, 5)))
def applied(x, f): return f(x)
calls(applied, [ones(2), lambda x: x + 1], [ones(2), lambda x: x + 2])
def remarked(x): return x + 1
calls(remarked, [ones(3)], [marked(ones(3))])
def broken(x):
    y = x + 1
    torch._dynamo.graph_break()
    return y + 1
calls(broken, [ones(2)], [ones(3)])
def tied(rows, weights):
    return rows * weights
try:
    calls(tied, [marked(ones(6)), ones(6)])
except Exception:
    pass

class Net(nn.Module):
    steps = 0
    def forward(self, x): return x * self.steps
    def generate(self, x): return self(x)
    def describe(self): return "a net"
net = compiled(Net())
for net.steps in range(4):
    net(ones(2))
with torch.no_grad():
    net(ones(2))
torch.save(net, "net.pt")
net.describe()
net.generate(ones(2))
"""


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("recompiles") / "train.py", PROGRAM).parent
    variables = os.environ | {"TORCH_TRACE": "trace", "TORCH_LOGS": "recompiles"}
    ran = process(*REGTOOL, "run", "--format", "json", *COMMAND, cwd=folder, env=variables)
    write(folder / "run.log", ran.stderr)
    return SimpleNamespace(folder=folder, report=json.loads(ran.stdout))


def causes(report, name):
    (function,) = (each for each in report["functions"] if each["name"] == name)
    keys = ("kind", "subject", "values", "recurring")
    return function["compiles"], sorted([each[key] for key in keys] for each in function["causes"])


def line_of(text):
    return PROGRAM[: PROGRAM.index(text)].count("\n") + 1


@pytest.mark.parametrize(
    ("name", "compiles", "expected"),
    [
        ("padded", 2, [["size", "batch", ["32", "17"], False]]),
        ("static", 4, [["size", "x", ["2", "3", "4", "5"], True]]),
        ("looped", 8, [["size", "frames", list(map(str, range(2, 11))), True]]),
        (
            "laid_out",
            4,
            [
                ["dtype", "x", ["float32", "float64"], False],
                ["size", "x", ["3", "4"], False],
                ["stride", "x", ["2", "1"], False],
            ],
        ),
        ("chosen", 3, [["value", "kind", ["'a'", "'b'", "'c'"], False]]),
        ("grown", 4, [["length", "history", ["1", "2", "3", "4"], True]]),
        ("applied", 2, [["object", "f", [f"<lambda> of line {line_of('calls(app')}"], False]]),
        ("remarked", 2, [["mark", "x", [], False]]),
        ("broken", 2, [["size", "x", ["2", "3"], False]]),
        ("tied", 0, [["mark", "rows", ["6"], False]]),
        (
            "forward",
            5,
            [["mode", "grad mode", ["False"], False], ["value", "self.steps", [*"0123"], True]],
        ),
    ],
)
def test_a_cause_is_named_with_its_values(watched, name, compiles, expected):
    assert causes(watched.report, name) == (compiles, expected)


def test_only_what_was_seen_is_said(watched):
    first = {each["name"]: each["causes"][0] for each in watched.report["functions"]}
    assert "32 and 17 rows, called from train.py:10" in first["padded"]["message"]
    assert [name for name, x in first.items() if "dynamic=False" in json.dumps(x)] == ["static"]
    assert first["looped"]["fixed_at"].endswith(f"train.py:{line_of('return sum(')}")
    assert first["tied"]["fixed_by"] == "return rows * weights"
    assert all(each["advice"]["fix"] for each in first.values())
    (limit,) = (each for each in watched.report["breaks"] if each["is_recompile_limit"])
    assert limit["advice"] == first["looped"]["advice"]


def test_the_dearest_comes_first(watched):
    seconds = [each["seconds"] for each in watched.report["functions"]]
    assert seconds == sorted(seconds, reverse=True) and min(seconds) > 0
    for function in watched.report["functions"]:
        assert 0 < sum(each["seconds"] for each in function["causes"]) <= function["seconds"] + 0.01


def test_a_log_gives_the_same_causes_and_no_seconds(watched):
    report = as_json("triage", watched.folder / "run.log")
    for name in ("padded", "static", "looped", "laid_out", "broken"):
        assert causes(report, name) == causes(watched.report, name)
    assert causes(report, "chosen") == (3, [["value", "kind", ["'a'", "'b'"], False]])
    assert {each["seconds"] for each in report["functions"]} == {None}
    assert "dynamic=False" not in json.dumps(report)


def test_a_method_that_goes_around_the_compiled_forward_is_named(watched):
    (found,) = (each for each in watched.report["other"] if each["kind"] == "uncompiled-method")
    assert found["line"] == line_of("net.generate")
    assert "`Net.generate`" in found["message"] and "model.compile()" in found["message"]


def test_watching_leaves_nothing_in_a_saved_model(watched):
    assert b"regtool" not in (watched.folder / "net.pt").read_bytes()


def test_the_gate_and_a_budget_hold_the_number_of_compiles(watched, monkeypatch):
    monkeypatch.chdir(watched.folder)

    def over(*options):
        report = as_json("triage", "trace", *options)
        return report["gate"]["status"], [each["function"] for each in report["too_many_compiles"]]

    assert over("--max-compiles", 4) == (1, ["forward", "looped"])
    assert over("--max-compiles", 8) == (1, ["looped"])
    assert over("--max-compiles", 9) == over("--write-baseline", "old.json") == (0, [])
    assert over("--baseline", "old.json") == (0, [])
    over("--write-baseline", "new.json", "--max-compiles", 4)
    assert over("--baseline", "new.json") == (0, [])
    budget = Path("new.json").read_text()
    Path("new.json").write_text(budget.replace('"compiles": 5', '"compiles": 4'))
    assert over("--baseline", "new.json") == (1, ["forward"])
    marks = regtool("triage", "trace", "--max-compiles", 8, "--format", "github").stdout
    assert marks.count("::error") == 1


def test_a_log_without_recompiles_cannot_pass():
    text = "Graph break in user code at a.py:1"
    assert regtool("triage", "-", "--max-compiles", 2, stdin=text).exit_code == 2


@pytest.mark.parametrize("gate", [[], ["--exit-zero"], ["--write-baseline", "budget.json"]])
@pytest.mark.parametrize("with_trace", [False, True])
def test_a_log_of_recompiles_cannot_pass_either(watched, gate, with_trace):
    """It would not show a function that is made anew, however often that compiled."""
    Path("logs").mkdir()
    if with_trace:
        shutil.copytree(watched.folder / "trace", "logs/trace")
    shutil.copy(watched.folder / "run.log", "logs")
    done = regtool("triage", "logs", "--max-compiles", 99, *gate)
    why = "does not show that graph breaks" if "budget.json" in gate else "does not count compiles"
    assert done.exit_code == 2 and why in done.stderr
    assert "passes" not in done.stdout and not Path("budget.json").exists()


def test_a_log_can_fail_and_then_claims_no_pass(watched):
    def gate(*options):
        return as_json("triage", watched.folder / "run.log", *options)["gate"]

    assert gate("--max-compiles", 8) == {
        "status": 1,
        "reason": "--max-compiles 8 fails: 1 function.",
    }
    both = gate("--max-compiles", 99, "--strict")
    assert both["status"] == 1 and "--max-compiles" not in both["reason"]


def test_a_place_is_never_the_rest_of_a_message():
    line = """('Recompiling function f in /a/b.py', "triggered by a guard failure: L['n'] == {}")"""
    report = as_json("triage", "-", stdin=f"12:00:01 {line}\n12:00:02 {line}\n".format(0, 1))
    assert [(each["path"], each["line"]) for each in report["functions"]] == [("/a/b.py", None)]
    assert causes(report, "f") == (3, [["value", "n", ["0", "1"], True]])


def test_a_log_alone_gives_advice_for_each_thing_that_a_branch_may_do():
    text = (
        "torch._dynamo.exc.Unsupported: Data-dependent branching\n  Explanation: x\n\n"
        'from user code:\n  File "/gone.py", line 3, in f\n    if not torch.isfinite(x).all():\n'
    )
    shown = regtool("triage", "-", stdin=text).stdout
    assert "If this branch raises: " in shown and "If this branch only logs: " in shown
