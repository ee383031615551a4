"""What `regtool fix` compares, and when it calls a result verified."""

from pathlib import Path

import pytest
from conftest import regtool, script, write
from fixing import COMMAND, fix

from registry_tools.remedies.results import Summary, ValueKey, differences
from registry_tools.remedies.timing import measure_gain


def test_only_the_run_can_show_some_rewrites_to_be_wrong():
    body = """
        y = x if x.sum() > 0 else x.sum()
        share = x.max().item() * x.ndim
        z = y * 2 if y.mean() > 0 else -y
        return z, share
    """
    write(Path("train.py"), script(body))
    report = fix("--write")
    reasons = {(each["remedy"], each["line"]): each["reason"] for each in report["rejected"]}
    assert "shape" in reasons["select", 6] and "results differ" in reasons["needless-item", 7]
    text = Path("train.py").read_text()
    assert "x if x.sum() > 0" in text and ".item()" in text and "torch.where(y.mean()" in text
    assert report["written"] == ["train.py"] and len(report["after"]) < len(report["before"])


def test_a_program_that_does_not_repeat_itself_is_not_verified():
    last = "torch.seed()\nstep(torch.rand(3))"
    path = write(Path("train.py"), script("return x * 2 if x.sum() > 0 else -x", last))
    text = path.read_text()
    done = regtool("fix", "--write", *COMMAND)
    assert done.exit_code == 2 and "Nothing was written" in done.stderr and path.read_text() == text
    assert "NOT verified" in done.stdout and "could not be compared" in done.stdout


@pytest.mark.parametrize(
    ("part", "was", "now", "differs"),
    [
        ("result", [1.0, 2.0], [1.0, 2.00001], False),
        ("result", [1.0, -1e9], [1.01, -1e9], True),
        ("gradient", [0.0, 1.0], [float("nan"), 1.0], True),
        ("gradient", None, [0.0], False),
        ("gradient", [1.0], None, True),
        ("result", None, [0.0], True),
    ],
)
def test_what_counts_as_the_same(part, was, now, differs):
    key = ValueKey(0, part, "call 1", "x")
    results = [
        {key: Summary("tensor", "float32", None, each)} if each else {} for each in (was, now)
    ]
    assert bool(list(differences(*results))) == differs


def test_a_gain_must_stand_out_from_the_noise():
    def change(first, second, after):
        return measure_gain(*([None, *[each] * 8] for each in (first, second, after))).change

    assert [change(2, 2, 1), change(2, 2, 3), change(2, 3, 1.7)] == ["faster", "slower", "none"]
    assert measure_gain([1] * 3, [1] * 3, [1] * 3) is None


def test_a_branch_that_guards_an_earlier_line_stays_though_the_run_never_needed_it():
    text = """
        import torch

        @torch.compile(backend="eager")
        def step(w, mask):
            mean = (w * mask).sum() / mask.sum()
            loss = w.sum()
            if mask.any():
                loss = loss + mean
            return loss

        step(torch.ones(3, requires_grad=True), torch.ones(3)).backward()
    """
    write(Path("train.py"), text)
    report = fix()
    assert len(report["after"]) == 1 and not report["kept"]
    assert all("NaN gradient" in each["reason"] for each in report["rejected"])
    assert {each["remedy"] for each in report["rejected"]} == {"select", "conditional"}
    assert report["after"][0]["advice"] is None or not report["after"][0]["advice"]["mended_by"]


def test_a_compiled_function_shows_a_framework_the_same_parameters_in_a_trial():
    last = """
import inspect
assert inspect.getfullargspec(step.__wrapped__).args == ["x"]
step(torch.ones(3))"""
    write(Path("train.py"), script("return x + 1", last))
    report = fix()
    assert report["before"] == [] and report["remarks"] == []


def test_weak_proxies_in_a_model_do_not_stop_the_comparison():
    text = """
        import weakref, torch

        model = torch.nn.Linear(3, 1)
        optimizer = torch.optim.SGD(model.parameters(), lr=1)

        @torch.compile(backend="eager")
        def step():
            loss = model(torch.ones(3)).sum()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            return loss.detach()

        model.owners = [weakref.proxy(model), weakref.proxy(torch.nn.ReLU())]
        step()
    """
    write(Path("train.py"), text)
    report = fix()
    assert report["remarks"] == [] and report["verified"] and not report["kept"]
    assert any("results differ" in each["reason"] for each in report["rejected"])


def test_an_object_that_cannot_be_looked_into_leaves_the_program_running_and_unverified():
    last = """
class Lazy(dict):
    def items(self):
        raise OSError
table = Lazy()
step(torch.ones(3))"""
    write(Path("train.py"), script("return x * 2 if x.sum() > len(table) else -x", last))
    report = fix()
    assert not report["verified"]
    assert len(report["remarks"]) == 1 and "table at call 1 cannot be read" in report["remarks"][0]
