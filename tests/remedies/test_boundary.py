"""`regtool fix` moves where compiling starts and stops, and the program stays the same."""

import runpy
import sys
from pathlib import Path

import pytest
import torch._dynamo

from registry_tools.remedies.kinds.regions import Part
from tests.helpers import write
from tests.remedies.fixing import fix, given_trial, proposed

MODEL = """
    from torch import nn

    class Block(nn.Module):
        def __init__(self):
            super().__init__()
            self.layer = nn.Linear(8, 8)

        def forward(self, x):
            return x + self.layer(x).tanh().sin()

    class Stack(nn.Module):
        def __init__(self, depth=12):
            super().__init__()
            self.blocks = nn.ModuleList(Block() for _ in range(depth))

        def forward(self, x):
            for block in self.blocks:
                x = block(x)
            return x

        def generate(self, x):
            for _ in range(20):
                x = torch.cat([x, self(x[-1:])])
            return x

    import torch
"""
TRAIN = """
    import torch
    from model import Stack
    {}

    torch.manual_seed(0)
    model = Stack()
    {}
    for _ in range(3):
        loss = model(torch.randn(2, 8)).square().mean()
        loss.backward()
        print(f"{{loss:.3f}}")
    print(list(model.state_dict())[0])
"""


def project(text):
    write(Path("model.py"), MODEL)
    write(Path("train.py"), text)


@pytest.fixture
def output(monkeypatch, capsys):
    """Return a function that runs train.py in this process, and gives what it prints."""

    def run(**variables):
        with monkeypatch.context() as patch:
            patch.syspath_prepend(Path.cwd())
            for name, value in variables.items():
                patch.setenv(name, value)
            torch._dynamo.reset()
            runpy.run_path("train.py", run_name="train")
        sys.modules.pop("model", None)
        return capsys.readouterr().out

    return run


def kept(report):
    assert report["verified"], report["remarks"]
    return [(each["remedy"], each["subject"]) for each in report["kept"]]


def test_a_repeated_block_is_compiled_once_and_checkpoints_keep_their_keys(output):
    project(TRAIN.format("", 'model = torch.compile(model, backend="eager")'))
    before = output(), output(TORCHDYNAMO_DISABLE="1")
    report = fix("--write")
    assert kept(report) == [("compile-parts", "Block")] and report["written"] == ["train.py"]
    assert report["share_before"] == report["share_after"] == 1 and report["after"] == []
    assert (output(), output(TORCHDYNAMO_DISABLE="1")) == before
    assert "_orig_mod." in before[0] and "_orig_mod." not in before[1]


def test_under_inductor_with_its_threads(monkeypatch):
    for name in ("OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        monkeypatch.delenv(name, raising=False)
    unlimited = "import os\n    assert 'OMP_NUM_THREADS' not in os.environ"
    text = TRAIN.format(unlimited, "model.requires_grad_(False)\n    model.compile()")
    project(text.replace("loss.backward()", "pass"))
    report = fix()
    assert not [each["reason"] for each in report["rejected"]]
    assert kept(report) == [("compile-parts", "Block")]
    assert report["scenarios_compared"] > 5


def test_where_a_framework_compiles_a_library_model():
    # The optimizer's step cannot be made again at the end, which must not stand in the way.
    step = """model = framework.prepare(model, backend="eager")
    weight = torch.ones(1, requires_grad=True)
    weight.grad = torch.ones(1)
    torch.compile(lambda: weight.grad + 1, backend="eager")()
    weight.grad = None"""
    project(TRAIN.format("import framework", step))
    framework = (
        "import torch\ndef prepare(model, **given):\n    return torch.compile(model, **given)"
    )
    write(Path("framework.py"), framework)
    write(Path("framework-1.0.dist-info/RECORD"), "framework.py,,\nmodel.py,,\n")
    report = fix()
    assert kept(report) == [("compile-parts", "Block")]
    assert report["patch"] == report["library_patch"] == ""
    assert report["remarks"][0].startswith("The figures leave out <lambda>")
    assert report["settings"][-1] == "torch.compile = compile_parts"


def test_blocks_of_torchs_own_class_where_a_framework_compiles_in_place():
    blocks = """layers = lambda: torch.nn.Sequential(torch.nn.Linear(8, 8), torch.nn.Tanh())
    model.blocks = torch.nn.Sequential(*(layers() for _ in range(16)))
    framework.prepare(model, backend="eager")"""
    project(TRAIN.format("import framework", blocks))
    write(Path("framework.py"), "def prepare(model, **given):\n    model.compile(**given)")
    write(Path("framework-1.0.dist-info/RECORD"), "framework.py,,\n")
    report = fix()
    assert kept(report) == [("compile-parts", "Sequential of 2")] and report["share_after"] == 1


def test_a_module_that_is_compiled_in_place_with_fullgraph_is_the_users_choice():
    project(TRAIN.format("", 'model.compile(backend="eager", fullgraph=True)'))
    report = fix()
    (offer,) = report["rejected"]
    assert kept(report) == [] and "fullgraph=True" in offer["reason"]
    write(Path("offer.diff"), offer["offer"])
    tried = fix("--try", "offer.diff")
    assert tried["verified"] and tried["calls_compared"] == 3 and tried["scenarios_compared"] > 5


LOOP = """
    import torch

    @torch.compile(backend="eager")
    def rollout(x):
        for _ in range(30):
            x = advance(x)
        return x

    def advance(x):
        return (x * 0.9).sin() + 0.1

    rollout(torch.ones(3))
"""


def test_a_loops_body_is_compiled_and_not_the_loop_and_forward_and_not_generate():
    last = """
    from model import Stack
    torch.compile(Stack(1).requires_grad_(False).generate, backend="eager")(torch.ones(1, 8))
    """
    project(LOOP + last)
    report = fix()
    assert sorted(kept(report)) == [("compile-parts", "Stack"), ("compile-parts", "advance")]
    assert '+advance = torch.compile(advance, backend="eager")' in report["patch"]
    assert report["share_after"] > 0.5


def test_moving_the_boundary_is_unsafe_where_the_program_also_traces_its_model():
    project(LOOP + "    if __name__ == 'other':\n        torch.jit.script(advance)\n")
    path = str(Path("train.py").resolve())
    body = Part("function", "__main__", "advance", path, "advance", 30, 1, 3, 1, 0.03, 1, [], [])
    call = {"site": [path, 4, "function", False], "parts": [body._asdict()], "ratios": [1]}
    found = proposed(given_trial(measured=[call]))
    assert {(each.remedy.subject, each.is_unsafe) for each in found} == {("advance", True)}
    assert "train.py has `jit.script`" in found[0].reason


def test_a_function_that_breaks_again_and_again_is_left_out():
    text = """
        import torch
        from reports import report

        layer = torch.nn.Linear(512, 512)

        @torch.compile(backend="eager")
        def step(x):
            y = layer(layer(x))
            report(y[0, :2])
            return y + 1

        step(torch.ones(512, 512))
    """
    project(text)
    lines = "".join(f"    if (y * {n}).sum() > 1e9:\n        y = y + 1\n" for n in range(8))
    write(Path("reports.py"), f"def report(y):\n{lines}")
    report = fix()
    assert kept(report) == [("leave-out", "report")] and report["patch"] == ""
    assert report["compiles_after"] == 2 and [each["advice"] for each in report["after"]] == [None]


def test_a_function_that_crashes_dynamo_is_left_out(output):
    text = """
        import inspect
        import torch

        class Module(torch.nn.Module):
            def log(self, loss):
                self.seen = len(inspect.getfullargspec(self.step).args)

            def step(self, x):
                loss = x.square().mean()
                self.log(loss)
                return loss

        module = Module()
        module.step = torch.compile(module.step, backend="eager")
        print(module.step(torch.ones(3)), module.seen)
    """
    project(text)
    report = fix("--write")
    assert "InternalTorchDynamoError" in report["crash"]
    assert kept(report) == [("leave-out", "Module.log")] and report["kept"][0]["line"] == 7
    assert output() == "tensor(1.) 0\n"
