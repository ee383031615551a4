"""The remedies for recompiles, on real programs."""

from pathlib import Path
from types import SimpleNamespace

from registry_tools.remedies.model import Aim
from registry_tools.remedies.situation import Situation
from tests.helpers import write
from tests.remedies.fixing import fix

CHANGING = """\
import torch

@torch.compile(backend="eager")
def pool(tokens, mask):
    return (tokens * mask).sum(1)

@torch.compile(backend="eager")
def scale(x, factor):
    return x * factor

@torch.compile(backend="eager")
def weigh(loss, factor):
    return loss * factor

for length in (5, 9, 7):
    tokens, mask = torch.rand(2, length), torch.ones(2, length)
    pooled = pool(tokens, mask=mask)
    print(scale(pooled, 1 / length))
    print(weigh(pooled.sum(), 1 / length))
"""


def test_fix_removes_recompiles_and_keeps_every_dtype():
    write(Path("train.py"), CHANGING)
    report = fix("--write", "--unsafe-fixes")
    assert report["verified"], report["remarks"]
    assert (report["compiles_before"], report["compiles_after"]) == (6, 3), report["rejected"]
    marks = report["settings"][-1]
    assert marks == "torch.compiler.config.dynamic_sources = \"L['mask']:1,L['tokens']:1\""
    kept = sorted(each["remedy"] for each in report["kept"])
    assert kept == ["number-to-float32", "number-to-tensor", marks]
    assert [each["remedy"] for each in report["rejected"]] == ["number-to-tensor"]
    assert marks in Path("train.py").read_text()
    assert report["compile_seconds_before"] > 0 < report["compile_seconds_after"]


def test_a_quick_recompile_is_worth_a_trial_only_if_it_recurs(monkeypatch):
    monkeypatch.undo()  # the given times

    def trigger(subject, seconds, is_recurring=False):
        compiles, history = [SimpleNamespace(seconds=seconds)], SimpleNamespace(function=None)
        facts = {"compiles": compiles, "history": history, "facts": []}
        return SimpleNamespace(subject=subject, is_recurring=is_recurring, **facts)

    best = SimpleNamespace(
        recompiles=[trigger("quick", 0.4), trigger("slow", 0.6), trigger("again", 0.1, True)],
        cost=SimpleNamespace(compile_seconds=10),
        aim_at=lambda _: Aim("train.py"),
    )
    found = Situation(best, best, None, None, None, []).costly_recompiles()
    assert [aim.recompile for *_, aim in found] == ["slow", "again"]


SCHEDULED = """\
import torch

weight = torch.nn.Parameter(torch.ones(3))
optimizer = torch.optim.RMSprop([weight], lr=0.5)
schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
step = torch.compile(optimizer.step, backend="eager")
for _ in range(3):
    weight.grad = torch.ones(3)
    step()
    schedule.step()
"""


def test_fix_sees_the_weights_of_a_step_that_a_scheduler_has_wrapped():
    write(Path("train.py"), SCHEDULED)
    report = fix("--unsafe-fixes")
    assert report["verified"] and report["compiles_after"] == report["compiles_before"] - 1
    assert [each["remedy"] for each in report["kept"]] == ["number-to-tensor"]
