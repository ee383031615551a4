"""What `regtool fix` compares, and when it calls a result verified."""

from pathlib import Path

from tests.helpers import regtool, script, write
from tests.remedies.fixing import COMMAND, fix

ITEM = "return x * x.sum().item() + 1"


def test_a_program_that_does_not_repeat_itself_is_not_verified():
    path = write(Path("train.py"), script(ITEM, "torch.seed()\nstep(torch.rand(3))"))
    text = path.read_text()
    done = regtool("fix", "--write", *COMMAND)
    assert done.exit_code == 2 and "Nothing was written" in done.stderr and path.read_text() == text
    assert "NOT verified" in done.stdout and "two plain runs differ" in done.stdout


def test_a_program_that_fails_by_itself_is_not_verified():
    write(Path("train.py"), script(ITEM, "step(torch.ones(3))\nraise OSError('full')"))
    report = fix()
    assert not (report["verified"] or report["settings"])
    assert "OSError: full" in report["remarks"][0]


def test_a_setting_with_which_the_results_differ_is_rejected():
    body = "return x * x.sum().item() + torch._dynamo.config.capture_scalar_outputs"
    write(Path("train.py"), script(body))
    report = fix()
    assert not report["kept"] and "results differ" in report["rejected"][0]["reason"]


def test_what_only_a_drill_shows_is_taken_back_and_the_rest_is_kept():
    text = """
        import torch

        def wrong_on_a_nan(x):
            is_on = torch._dynamo.config.capture_dynamic_output_shape_ops
            return x.nonzero() + x.isnan().sum() * is_on

        torch.compile(wrong_on_a_nan, backend="eager")(torch.ones(3))
        torch.compile(lambda x: x * x.sum().item() + 1, backend="eager")(torch.ones(3))
    """
    write(Path("train.py"), text)
    report = fix()
    assert report["verified"]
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


def test_weak_proxies_in_a_model_do_not_stop_the_comparison():
    text = """
        import weakref, torch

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
    assert report["remarks"] == [] and report["verified"] and report["after"] == []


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
    report = fix()
    assert not report["kept"] and report["rejected"][0]["unsafe"]
    assert "`assert` at train.py:7" in report["rejected"][0]["reason"]
