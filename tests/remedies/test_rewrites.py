"""The two rewrites, applied to small programs that are then run."""

import ast
import logging
import re
import traceback
from pathlib import Path

import pytest
import torch
from torch._inductor import config as inductor_config
from torch._inductor.graph import GraphLowering
from torch._inductor.utils import is_cudagraph_unsafe_op

from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.reader import read_corpus
from registry_tools.inprocess.watching.guard_text import FailedGuard
from registry_tools.messages.model import Compile, Frame
from registry_tools.remedies.kinds import numbers
from registry_tools.remedies.model import ARGUMENT
from registry_tools.triage.compiles import FrameHistory, Trigger
from registry_tools.usercode.editing import Source, UnsafeError
from registry_tools.usercode.files import SourceFile, text_of
from registry_tools.usercode.operands import operands_in, paths_through
from tests.helpers import regtool, write
from tests.remedies.rewriting import (
    REMEDY,
    applied,
    module_of,
    moved_into_graph,
    program,
    rewrite,
    target_in,
)

CHECK = "if x.isnan().any():\n    raise ValueError('NaN')\nreturn x"


@pytest.fixture(autouse=True)
def fresh_dynamo():
    torch._dynamo.reset()


def whole(function, backend="aot_eager"):
    return torch.compile(lambda *given: function(*given), backend=backend, fullgraph=True)


def outcome(step, capsys, *arguments):
    try:
        result = step(*arguments).tolist()
    except (ValueError, AssertionError) as error:
        result = repr(error)
    return str(result), capsys.readouterr()


def test_a_check_becomes_the_few_lines_that_a_page_shows():
    assert re.sub("check_[0-9a-f]{6}", "check", moved_into_graph(program(CHECK))) == (
        "import torch\n\n\n"
        '@torch.library.custom_op("in_graph::check", mutates_args=(), '
        "tags=[torch.Tag.cudagraph_unsafe])\n"
        "def _check_step_5(x: torch.Tensor) -> None:\n"
        "    if x.isnan().any():\n"
        "        raise ValueError('NaN')\n\n\n"
        "_check_step_5.register_fake(lambda *_: None)\n"
        "torch.fx.node.has_side_effect(torch.ops.in_graph.check.default)\n\n\n"
        "def step(x):\n"
        "    _check_step_5(x)\n"
        "    return x\n"
    )


@pytest.mark.parametrize(
    "body",
    [
        "if x.sum() > 0:\n    print(f'{x.sum().item():.1f}', x.ndim, sep='|', end='!')",
        "if x.sum() > 0:\n    print(x, file=sys.stderr)\nelse:\n    print('no')",
        "print(x.sum())\nx = x.clone().mul_(2)",
        "for n in range(2):\n    print(f'{n = }', mode, limit)  # here",
        "if x.isnan().any() and not MODE == 'lax':\n    raise ValueError(f'NaN in {x}')",
        "if not (x.numel() == 0 or x.min() >= 0):\n    raise ValueError(mode)",
        "if mode == 'lax':\n    x = -x\nelif x.sum() > limit:  # here\n    raise ValueError(limit)",
        "assert x.isfinite().all(), [each for each in x.tolist()]",
    ],
)
def test_a_check_or_a_message_in_the_graph_does_just_what_it_did(capsys, body):
    top = "import sys, torch\nMODE = 'strict'\n"
    before = program(body + "\nreturn x", "x, mode='strict', limit: float = 1", top)
    original, after = module_of(before).step, module_of(moved_into_graph(before)).step
    inlined = whole(after)
    for data in ([2.0], [-1.0], [torch.nan], []):
        expected = outcome(original, capsys, torch.tensor(data))
        assert outcome(inlined, capsys, torch.tensor(data)) == expected
        assert outcome(after, capsys, torch.tensor(data)) == expected


def test_a_failing_check_still_saves_its_batch():
    top = "import torch\ndef keep(x):\n    torch.save(x, 'bad.pt')\n    return 'bad.pt'\n"
    body = "if x.isinf().any():\n    path = keep(x)\n    raise ValueError(path)\nreturn x"
    step = whole(module_of(moved_into_graph(program(body, top=top))).step)
    assert step(torch.ones(1)).item() == 1 and not Path("bad.pt").exists()
    with pytest.raises(ValueError, match=r"bad\.pt"):
        step(torch.tensor([torch.inf]))
    assert torch.load("bad.pt").item() == torch.inf


def test_a_submodule_logs_at_each_call(caplog):
    text = (
        "import logging, torch\nlogger = logging.getLogger('model')\n"
        "class Block(torch.nn.Module):\n    def forward(self, x):\n"
        "        if x.max() > 1:  # here\n            logger.warning('large: %d', x.max())\n"
        "        return x\n"
    )
    model = whole(module_of(moved_into_graph(text)).Block())
    for value in (2, 0, 3):
        model(torch.tensor(value))
    logged = [each for each in caplog.record_tuples if each[0] == "model"]
    assert logged == [("model", logging.WARNING, f"large: {each}") for each in (2, 3)]


@pytest.mark.parametrize(
    "body",
    [
        "if x.isnan().any():\n    raise ValueError(mask.shape)",
        "assert mask is None or mask.any()",
    ],
)
def test_a_name_that_may_go_unread_may_be_none(body):
    step = module_of(moved_into_graph(program(body + "\nreturn x", "x, mask"))).step
    assert whole(step)(torch.ones(1), None).item() == 1


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("if x.any():\n    raise ValueError(batch['id'])", "not show that `batch` is a tensor"),
        ("if x.any():\n    print('self.step =', self.step)", "uses `self`"),
        ("if batch:\n    y = x.sum()\nassert x.any(), y  # here", "`y` may have no value"),
        ("y = x.sum()\ndel y\nassert x.any(), y  # here", "`y` may have no value"),
        ("if x.any():\n    y = x.sum()\n    print(y)\nreturn y", "gives `y` a value"),
        ("try:\n    assert x.any()  # here\nexcept AssertionError:\n    pass", "inside `try`"),
        ("print(x.sum(), x.add_(1))", "`x.add_(1)` may do more"),
        ("if x.sum() > torch.rand(()):\n    print(1)", "`torch.rand(())` may do more"),
        ("print(x.sum(), advance())", "`advance()` may do more"),
        ("print(x.sum(), torch.is_grad_enabled())", "another answer"),
        ("print(x.sum(), x.requires_grad)", "another answer"),
        ("print(x.sum(), HISTORY)", "global `HISTORY`"),
        ("print(x.sum(), COUNT)", "global `COUNT`"),
        ("print(x.sum()); x = -x", "layout"),
    ],
)
def test_what_an_operator_could_not_do_alike_is_declined(body, reason):
    top = (
        "import torch\nHISTORY = []\nCOUNT = 0\ndef advance():\n    global COUNT\n    COUNT += 1\n"
    )
    with pytest.raises(UnsafeError, match=re.escape(reason)):
        rewrite(target_in(program(body, "self, x, batch", top)))


@pytest.mark.parametrize(
    "body", ["if x.any():\n    x = -x", "if x.any():\n    print(x)\n    return x", "y = x.item()"]
)
def test_a_statement_that_computes_is_left_alone(body):
    assert rewrite(target_in(program(body))) is None


def test_a_file_can_be_imported_twice_and_under_any_name():
    text = moved_into_graph(program(CHECK))
    for module in [module_of(text, name) for name in ("net", "net", "net-v2")]:
        for step in (module.step, torch.compile(module.step, backend="aot_eager", fullgraph=True)):
            assert step(torch.ones(1)).item() == 1
            with pytest.raises(ValueError, match="NaN"):
                step(torch.tensor([torch.nan]))


def test_the_rewrite_names_what_it_changes_and_the_operands_to_drill():
    target = target_in(program("assert x.any() and not x.all()"))
    found, operands = rewrite(target), set(map(ast.unparse, operands_in(target.statement)))
    assert all(word in found.changes for word in ("scripted", "export", "vmap", "func.grad"))
    assert operands == {"x.any()", "x.all()"}
    assert paths_through(target.statement, operands) == [
        {"x.any()": False},
        {"x.any()": True, "x.all()": True},
        {"x.any()": True, "x.all()": False},
    ]


@pytest.mark.parametrize(
    ("encoding", "newline", "indent"),
    [("utf-8", "\n", "\t"), ("utf-8-sig", "\r\n", "  "), ("latin-1", "\r", "    ")],
)
def test_comments_and_indentation_are_kept_and_torch_is_imported(encoding, newline, indent):
    top = f'# coding: {encoding.removesuffix("-sig")}\n"""Café."""\nfrom torch import nn\n'
    body = "# above\nif x.sum()>0:  # here é\n    # inside\n    raise KeyError  # after\nreturn  x"
    saved = program(body, top=top).replace("    ", indent).replace("\n", newline).encode(encoding)
    text = moved_into_graph(text_of(SourceFile(saved).lines))
    moved = "    if x.sum()>0:  # here é\n        # inside\n        raise KeyError  # after\n"
    left = "    # above\n    _check_step_8(x)\n    return  x\n"
    assert all(each.replace("    ", indent) in text for each in (moved, left))
    with pytest.raises(KeyError):
        module_of(text).step(torch.ones(1))


@pytest.fixture
def lowered(monkeypatch):
    """It holds, for each operator that Inductor is left to call, whether a CUDA graph skips it."""
    found, generate = [], GraphLowering.codegen

    def noting(graph):
        calls = (each for each in graph.operations if getattr(each, "op_overload", None))
        found.extend((each.op_overload.namespace, is_cudagraph_unsafe_op(each)) for each in calls)
        return generate(graph)

    monkeypatch.setattr(GraphLowering, "codegen", noting)
    with inductor_config.patch(force_disable_caches=True):
        yield found


def test_inductor_keeps_two_calls_in_order_and_out_of_cuda_graphs(lowered, capsys):
    text = program("print('one', x.sum().item())\nprint('two')\nreturn x")
    text = applied(text, *(rewrite(target_in(text, line)) for line in (5, 6)))
    whole(module_of(text).step, "inductor")(torch.ones(2))
    assert capsys.readouterr().out == "one 2.0\ntwo\n"
    assert lowered == [("in_graph", True)] * 2


def test_inductor_keeps_the_check_of_a_page_out_of_cuda_graphs(lowered):
    page = module_of((BUNDLED / "gb0170/input_check_fixed.py").read_text())
    with pytest.raises(ValueError, match="negative size"):
        whole(page.check, "inductor")(torch.tensor([[2.0, 2.0, 0.0, 0.0]]))
    assert lowered == [("demo", True)]


CLAIMING = [x.script for x in read_corpus().cases if x.script.declared.mended_by == "in-graph"]


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("script", CLAIMING, ids=lambda script: script.name)
def test_in_graph_removes_the_break_of_each_reproducer_that_says_so(script):
    text = script.code
    reporting = re.search(
        r"(if .*\(.*|if norm .*|assert .*|(print|warn\w*|info|debug|_all)\(.*)", text
    )
    target = target_in(text, text[: reporting.start()].count("\n") + 1)
    text = applied(text, rewrite(target))
    module_of(text.replace('backend="eager"', 'backend="eager", fullgraph=True'))


@pytest.mark.parametrize(("gb_id", "flag"), [("170", " --unsafe-fixes"), ("36", "")])
def test_a_page_names_the_flag_that_its_remedy_needs(gb_id, flag):
    shown = " ".join(regtool("explain", gb_id).output.split())
    assert set(re.findall(r"regtool fix(.{0,16}?)`? can try", shown)) == {flag}


def test_the_report_on_a_program_names_the_flag_too():
    step = module_of(write(Path("model.py"), program(CHECK)).read_text()).step
    with pytest.raises(torch._dynamo.exc.Unsupported) as caught:
        torch.compile(step, backend="eager", fullgraph=True)(torch.ones(1))
    shown = regtool("triage", "-", stdin="".join(traceback.format_exception(caught.value))).output
    assert "`regtool fix --unsafe-fixes` can try to mend this" in shown


def as_tensor(text, guarded):
    """The compiled function is marked `# compiled`, and a call of it `# called`."""
    path = write(Path("train.py"), text).resolve()

    def frames(mark):
        lines = enumerate(text.split("\n"), 1)
        return [Frame(str(path), number) for number, line in lines if mark in line]

    history = FrameHistory(frames("# compiled")[0], {0: Compile(callers=frames("# called"))})
    guard = FailedGuard("value", guarded, "value")
    change = Trigger(guard, history, [history.compiles[0]], ["0.5", "0.25"])
    source = Source(path, text)
    return numbers.rewrite(REMEDY, change, numbers.Program(lambda _: source, [path]), "float64")


def test_an_argument_becomes_a_tensor_at_the_call():
    text = (
        "import torch\ndef limit(x, most):  # compiled\n    return x.clamp(max=most)\n"
        "limit = torch.compile(limit, backend='eager')\nx = torch.ones(1)\n"
        "result = [limit(x, 1 / n) for n in (2, 4, 8)]  # called\n"
    )
    found = as_tensor(text, "most")
    assert found.numbers == ARGUMENT
    assert all(word in found.changes for word in ("half precision", "checkpoint", "reads `most`"))
    with torch._dynamo.config.patch(error_on_recompile=True):
        assert torch.cat(module_of(applied(text, found)).result).tolist() == [0.5, 0.25, 0.125]


HEADS = """\
import torch
class Annealed(torch.nn.Module):
    def __init__(self, start=1.0):
        super().__init__()
        self.heat = start
    def forward(self, x):  # compiled
        return x / self.heat
class Learned(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.heat = torch.nn.Parameter(torch.ones(()))
class Fixed:
    def __init__(self):
        self.heat = 2.0
head = Annealed()
other = Fixed()
head.heat = 0.5
other.heat = 3.0
"""


def test_only_the_attribute_of_the_compiled_class_becomes_a_tensor():
    found = as_tensor(HEADS, "self.heat")
    assert all(word in found.changes for word in ("half precision", "checkpoint", "reads `heat`"))
    after = module_of(applied(HEADS, found))
    assert after.head.heat.dtype == after.Annealed().heat.dtype == torch.float64
    assert after.head(torch.ones(1)).item() == 2
    assert (repr(after.Fixed().heat), repr(after.other.heat)) == ("2.0", "3.0")
    assert list(after.Learned().state_dict()) == ["heat"]
    given = torch.nn.Parameter(torch.ones(()))
    assert after.Annealed(given).heat is given and after.Annealed(None).heat is None


@pytest.mark.parametrize(
    ("old", "new", "guarded", "reason"),
    [
        ("= Annealed()", "= Learned() if flag else Annealed()", "self.heat", "what `head` is"),
        ("= Fixed()", "= parse()", "self.heat", "what `other` is"),
        ("= start", "= torch.nn.Parameter(start) if flag else 1.0", "self.heat", "no number"),
        ("", "", "self._modules['head'].heat", "several classes"),
    ],
)
def test_an_attribute_that_may_be_anothers_or_a_parameter_is_declined(old, new, guarded, reason):
    with pytest.raises(UnsafeError, match=reason):
        as_tensor(HEADS.replace(old, new), guarded)


def test_a_global_becomes_a_tensor_and_a_local_of_its_name_does_not():
    text = (
        "beta = 0.5\ndef step(x):  # compiled\n    return x * beta\n"
        "def other():\n    beta = 2.0\n    return beta\n"
        "def halve():\n    global beta\n    beta = 0.25\n"
    )
    after = module_of(applied(text, as_tensor(text, "G['beta']")))
    first = after.beta
    after.halve()
    assert (first.item(), after.beta.item(), repr(after.other())) == (0.5, 0.25, "2.0")


def test_each_group_gets_a_learning_rate_of_its_own():
    text = """\
import torch
config = {}
config["lr"] = 0.5
weights = [torch.ones(1), torch.ones(1)]
optimizer = torch.optim.SGD([{"params": [each]} for each in weights], lr=config["lr"])
schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.5)
def update():  # compiled
    for group in optimizer.param_groups:
        group["params"][0].sub_(group["lr"])
def restart():
    for group in optimizer.param_groups:
        group["lr"] = 1 / 8
"""
    after = module_of(applied(text, as_tensor(text, "G['optimizer'].param_groups[0]['lr']")))
    update = torch.compile(after.update, backend="eager")
    after.optimizer.step()
    with torch._dynamo.config.patch(error_on_recompile=True):
        for change_rate in (after.schedule.step, after.restart, after.schedule.step):
            update()
            change_rate()
    assert [each.item() for each in after.weights] == [1 - 0.5 - 0.25 - 0.125] * 2
    assert repr(after.config["lr"]) == "0.5"
