"""`regtool fix` moves where compiling starts and stops, and the program stays the same."""

import os
import sys
from pathlib import Path

from tests.helpers import process, write
from tests.remedies.fixing import fix

# Its time for each operator stands for a real backend's, and is far above any noise.
BACKEND = """
    import time

    def slow(graph, inputs):
        time.sleep(0.02 * len(graph.graph.nodes))
        return graph
"""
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
    from backend import slow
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
    write(Path("backend.py"), BACKEND)
    write(Path("model.py"), MODEL)
    write(Path("train.py"), text)


def outputs():
    """What the program prints as it is, and with compiling off."""
    both = ({}, {"TORCHDYNAMO_DISABLE": "1"})
    return [
        process(sys.executable, "train.py", env=os.environ | x, check=True).stdout for x in both
    ]


def kept(report):
    assert report["verified"], report["remarks"]
    return [(each["remedy"], each["subject"]) for each in report["kept"]]


def test_a_repeated_block_is_compiled_once_and_checkpoints_keep_their_keys():
    project(TRAIN.format("", "model = torch.compile(model, backend=slow)"))
    before = outputs()
    report = fix("--write")
    assert kept(report) == [("compile-parts", "Block")] and report["written"] == ["train.py"]
    assert report["share_before"] == report["share_after"] == 1 and report["after"] == []
    assert outputs() == before and "_orig_mod." in before[0] and "_orig_mod." not in before[1]


def test_under_inductor_with_its_threads(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    project(TRAIN.format("", "model = Stack(40).requires_grad_(False)\n    model.compile()"))
    text = Path("train.py").read_text()
    write(Path("train.py"), text.replace("loss.backward()", "pass"))
    report = fix()
    tried = [*report["kept"], *(each for each in report["rejected"] if each["was_run"])]
    assert report["verified"] and [each["subject"] for each in tried] == ["Block"]
    assert all("compiling" in each["reason"] for each in report["rejected"])  # and no difference


def test_where_a_framework_compiles_a_library_model():
    # The optimizer's step cannot be made again at the end, which must not stand in the way.
    step = """model = framework.prepare(model, backend=slow)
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
    framework.prepare(model, backend=slow)"""
    project(TRAIN.format("import framework", blocks))
    write(Path("framework.py"), "def prepare(model, **given):\n    model.compile(**given)")
    write(Path("framework-1.0.dist-info/RECORD"), "framework.py,,\n")
    report = fix()
    assert kept(report) == [("compile-parts", "Sequential of 2")] and report["share_after"] == 1


def test_a_module_that_is_compiled_in_place_with_fullgraph_is_the_users_choice():
    project(TRAIN.format("", "model.compile(backend=slow, fullgraph=True)"))
    report = fix()
    (offer,) = report["rejected"]
    assert kept(report) == [] and "fullgraph=True" in offer["reason"]
    write(Path("offer.diff"), offer["offer"])
    tried = fix("--try", "offer.diff")
    assert tried["verified"] and tried["calls_compared"] == 3 and tried["scenarios_compared"] > 5


def test_forward_is_compiled_and_not_generate():
    last = "torch.compile(Stack(1).requires_grad_(False).generate, backend=slow)(torch.ones(1, 8))"
    project(f"import torch\nfrom backend import slow\nfrom model import Stack\n{last}\n")
    report = fix()
    assert kept(report) == [("compile-parts", "Stack")] and report["share_after"] > 0.5


LOOP = """
    import torch
    from backend import slow

    @torch.compile(backend=slow)
    def rollout(x):
        for _ in range(30):
            x = advance(x)
        return x

    def advance(x):
        return (x * 0.9).sin() + 0.1

    rollout(torch.ones(3))
"""


def test_a_loops_body_is_compiled_once_unless_the_program_also_traces_it():
    project(LOOP)
    report = fix()
    assert kept(report) == [("compile-parts", "advance")]
    assert "+advance = torch.compile(advance, backend=slow)" in report["patch"]
    project(LOOP + "    if __name__ == 'other':\n        torch.jit.script(advance)\n")
    report = fix()
    assert kept(report) == [] and report["rejected"][0]["unsafe"]


def test_a_function_that_breaks_again_and_again_is_left_out():
    text = """
        import torch
        from backend import slow
        from reports import report

        layer = torch.nn.Linear(512, 512)

        @torch.compile(backend=slow)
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


def test_a_function_that_crashes_dynamo_is_left_out():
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
    assert process(sys.executable, "train.py").stdout == "tensor(1.) 0\n"
