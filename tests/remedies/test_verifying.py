"""What `regtool fix` compares, and when it calls a result verified."""

from pathlib import Path

import pytest

from registry_tools.catalogue.clues import Clues
from registry_tools.execution.ending import Ending
from registry_tools.messages.model import Frame, Record
from registry_tools.remedies.faults import TrialReference
from registry_tools.triage.runs.outcome import SeenBreak
from registry_tools.triage.runs.reference import IncomparableError
from registry_tools.verify.behaviour import Behaviour
from registry_tools.verify.values import Summary, ValueKey
from tests.helpers import COMMAND, regtool, script, write
from tests.remedies.fixing import fix, given_trial, proposed

ITEM = "return x * x.sum().item() + 1"


def test_a_program_that_does_not_repeat_itself_is_not_verified():
    path = write(Path("train.py"), script(ITEM, "torch.seed()\nstep(torch.rand(3))"))
    text = path.read_text()
    done = regtool("fix", "--write", *COMMAND)
    assert done.exit_code == 2 and "Nothing was written" in done.stderr and path.read_text() == text
    assert "NOT verified" in done.stdout and "two plain runs differ" in done.stdout


def test_a_program_that_fails_by_itself_is_not_verified():
    stderr = write(Path("stderr"), "Traceback (most recent call last):\n  File\nOSError: full\n")
    plain = given_trial(Behaviour(), ending=Ending.read(1, False, stderr))
    with pytest.raises(IncomparableError, match=r"by itself .* status 1: OSError: full"):
        TrialReference(plain, lambda: plain)


def test_a_trial_with_which_the_results_differ_is_at_fault():
    def returning(number):
        value = Summary("tensor", "float32", numbers=[number], precision="float32")
        return given_trial(Behaviour({ValueKey("result", "result"): value}))

    reference = TrialReference(returning(1), lambda: returning(1), lambda: returning(1))
    assert reference.fault_of(returning(1)) is None
    fault = reference.fault_of(returning(2))
    assert "results differ" in fault.words and not fault.is_unsafe


def test_what_only_a_drill_shows_is_taken_back_and_the_rest_is_kept():
    """The rest uses a model with weak proxies, which must not stop the comparison."""
    text = """
        import weakref, torch

        def wrong_on_a_nan(x):
            is_on = torch._dynamo.config.capture_dynamic_output_shape_ops
            return x.nonzero() + x.isnan().sum() * is_on

        torch.compile(wrong_on_a_nan, backend="eager")(torch.ones(3))
        model = torch.nn.Linear(3, 1)

        @torch.compile(backend="eager")
        def step():
            loss = model(torch.ones(3)).sum()
            return loss * loss.item() + 1

        # A framework may unwrap a step once, to read its parameters.
        assert step.__wrapped__.__code__.co_name == "step"
        model.owners = [weakref.proxy(model), weakref.proxy(torch.nn.ReLU())]
        step().backward()
    """
    write(Path("train.py"), text)
    report = fix()
    assert report["verified"] and report["remarks"] == []
    assert [each["function"] for each in report["after"]] == ["wrong_on_a_nan"]
    assert report["settings"][1:] == ["torch._dynamo.config.capture_scalar_outputs = True"]
    assert [each["reason"][:23] for each in report["rejected"]] == ["with a NaN in the input"]


def test_a_setting_counts_only_where_it_acts_once_it_is_pasted():
    """torch keeps settings for each thread. The forked child has them, and is compared apart."""
    text = """
        import multiprocessing, threading, torch

        def in_thread():
            torch.compile(lambda x: x[x > 0] + 1, backend="eager")(torch.ones(3))

        def in_child():
            torch.compile(lambda x: x.nonzero() + 1, backend="eager")(torch.ones(2))

        import torch._dynamo
        child = multiprocessing.get_context("fork").Process(target=in_child)
        for each in (child, threading.Thread(target=in_thread)):
            each.start()
            each.join()
    """
    write(Path("train.py"), text)
    report = fix()
    assert report["verified"] and report["scripts"] == ["train.py"] and len(report["before"]) == 2
    assert [each["line"] for each in report["after"]] == [5]
    assert report["covered"]["calls"] == 2


def test_an_object_that_cannot_be_looked_into_leaves_the_program_running_and_unverified():
    last = """
class Lazy(dict):
    def items(self):
        raise OSError
table = Lazy()
step(torch.ones(3))"""
    write(Path("train.py"), script("return x * x.sum().item() + len(table)", last))
    report = fix()
    assert not report["verified"] and "table at call 1 cannot be read" in report["remarks"][0]


def test_a_setting_that_would_change_the_error_of_an_assert_is_unsafe():
    write(Path("train.py"), script("top = x.max().item()\nassert top < 1e30\nreturn x * top"))
    record = Record("logged-break", named_place=Frame(str(Path("train.py").resolve()), 6, "step"))
    (found,) = proposed(given_trial(breaks=[SeenBreak("GB0124", record, Clues({"named:item"}))]))
    assert "capture_scalar_outputs" in found.remedy.name and found.is_unsafe
    assert "`assert` at train.py:7" in found.reason
