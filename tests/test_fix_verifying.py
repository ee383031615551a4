"""What `regtool fix` compares, and when it calls a result verified."""

from pathlib import Path

from conftest import regtool, script, write
from fixing import COMMAND, fix

from registry_tools.remedies.timing import measure_gain


def test_only_the_run_can_show_some_rewrites_to_be_wrong():
    body = "y = x if x.sum() > 0 else x.sum()\nreturn y, x.max().item() * x.ndim"
    write(Path("train.py"), script(body))
    report = fix("--max-runs", 5)
    reasons = {each["remedy"]: each["reason"] for each in report["rejected"]}
    assert "shape" in reasons["select"] and not report["kept"]
    assert "--max-runs" in report["remarks"][0]


def test_a_trial_with_other_results_is_rejected():
    write(Path("train.py"), script("return x + 1, x.max().item() * x.ndim"))
    reasons = {each["remedy"]: each["reason"] for each in fix("--max-runs", 4)["rejected"]}
    assert "results differ" in reasons["needless-item"]


def test_a_program_that_does_not_repeat_itself_is_not_verified():
    last = "torch.seed()\nstep(torch.rand(3))"
    path = write(Path("train.py"), script("return x * 2 if x.sum() > 0 else -x", last))
    text = path.read_text()
    done = regtool("fix", "--write", *COMMAND)
    assert done.exit_code == 2 and "Nothing was written" in done.stderr and path.read_text() == text
    assert "NOT verified" in done.stdout and "two plain runs differ" in done.stdout


def test_a_program_that_fails_by_itself_is_not_verified():
    last = "step(torch.ones(3))\nraise OSError('full')"
    write(Path("train.py"), script("return x * 2 if x.sum() > 0 else -x", last))
    report = fix()
    assert (
        not report["verified"] and not report["patch"] and "OSError: full" in report["remarks"][0]
    )


def test_what_only_another_branch_shows_is_not_kept_and_the_rest_is():
    text = """
        import torch

        seen = []

        def counted(x, layer):
            x = layer(x)
            if x.isnan().any():
                raise ValueError("NaN")
            return x + 1

        def sound(x):
            return x * 2 if x.sum() > 0 else -x

        x, layer = torch.ones(3), torch.nn.ReLU()
        layer.register_forward_hook(lambda *_: seen.append(1))
        torch.compile(counted, backend="eager")(x, layer)
        torch.compile(sound, backend="eager")(x)
    """
    write(Path("train.py"), text)
    report = fix()
    assert report["verified"] and [each["remedy"] for each in report["kept"]] == ["select"]
    rejected = {each["remedy"]: each for each in report["rejected"]}
    assert "global seen[0] is missing" in rejected["in-graph"]["reason"]
    assert rejected["in-graph"]["unsafe"]
    assert "RuntimeError, not ValueError" in rejected["assertion"]["reason"]
    assert rejected["assertion"]["unsafe"] and not rejected["assertion"]["was_run"]


def test_an_unsafe_fix_is_kept_on_request_with_what_it_changes():
    last = "import logging\nstep(torch.ones(3), logging.getLogger('train'))"
    text = script("log.warning('at %s', x)\nreturn x + 1", last).replace("step(x)", "step(x, log)")
    write(Path("train.py"), text)
    done = regtool("fix", "--unsafe-fixes", *COMMAND)
    assert "0 after" in done.stdout and "UNSAFE" in done.stdout and "Verified" not in done.stdout
    assert "Standard error lacks 'at tensor([1., 1., 1.])'" in done.stdout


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

        # A framework may unwrap a step once, to read its parameters.
        assert step.__wrapped__.__code__.co_name == "step"
        model.owners = [weakref.proxy(model), weakref.proxy(torch.nn.ReLU())]
        step()
    """
    write(Path("train.py"), text)
    report = fix()
    assert report["remarks"] == [] and report["verified"] and report["settings"] == []
    assert [each["remedy"] for each in report["kept"]] == ["zero-grad"]
    assert any("trace_autograd_ops" in x["remedy"] and x["was_run"] for x in report["rejected"])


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


def test_a_sound_remedy_stays_when_the_only_rewritten_test_is_rejected():
    """The original was drilled with odd indices for that test, and the rest must be too."""
    text = """
        import torch

        class Counter:
            calls = 0

        @torch.compile(backend="eager")
        def step(x, index, counter):
            counter.calls += 1
            if x.isnan().any():
                raise ValueError("NaN")
            return x.nonzero() + index

        counter = Counter()
        counter.calls = 0
        step(torch.ones(3), torch.tensor([1]), counter)
    """
    write(Path("train.py"), text)
    report = fix()
    assert report["verified"] and "capture_dynamic_output_shape_ops" in report["settings"][-1]
    assert any("calls is 0, not 1" in each["reason"] for each in report["rejected"])
    assert not any("could not be made" in each["reason"] for each in report["rejected"])
