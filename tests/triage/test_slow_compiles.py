"""Where a compile's seconds went, what was traced again, and what the cache did."""

import io
import json
import os
import sys
from pathlib import Path

import pytest

from registry_tools.inprocess import internals
from registry_tools.messages.trace import read_trace
from registry_tools.triage.compiles import Histories
from registry_tools.triage.slow_compiles import slow_compile_of
from registry_tools.triage.text.slow import slow_compile_lines
from tests.helpers import process, write

PROGRAM = """\
import torch
from torch import nn
from torch.utils.checkpoint import checkpoint

class Block(nn.Module):
    def forward(self, x):
        return (x.sin() + x.cos() * 2).tanh().exp() + 1
blocks = nn.ModuleList(Block() for _ in range(12))
def helper(x):
    return x.sin() + 1

def stacked(x):
    for block in blocks:
        x = block(x)
    return x
def checkpointed(x):
    for block in blocks[:4]:
        x = checkpoint(block, x, use_reentrant=False)
    return x
def helped(x):
    return helper(helper(helper(helper(helper(x)))))
def looped(x):
    for _ in range(2):
        for _ in range(3):  # inner
            x = x.sin()
    return x
def restarted(x):
    x = stacked(x)
    print(end="")
def plain(x):
    for _ in range(9):
        pass
    return x.sin()
def with_autograd(x): return x.sin()
for each in stacked, checkpointed, helped, looped, restarted, plain:
    torch.compile(each, backend="eager")(torch.ones(2))
torch.compile(with_autograd, backend="aot_eager")(torch.ones(2))

# A product of matrices needs no C++ kernel.
def cold(x): return x @ x
def warm(x): return x @ x
def bypassed(x): return x @ x
def off(x): return x @ x
x = torch.ones(9, 9)
torch._inductor.config.cpp.vec_isa_ok = False
torch.compile(cold)(x)
torch.compile(warm)(x)
with torch._inductor.config.patch(post_grad_custom_post_pass=lambda graph: None):
    torch.compile(bypassed)(x)
with torch.compiler.config.patch(force_disable_caches=True):
    torch.compile(off)(x)
"""
WATCHED = """\
import runpy
from registry_tools.inprocess import internals
from registry_tools.inprocess.watching import probe
internals.NAMES.update({changes})
probe.install()
runpy.run_path("train.py")
"""


def traced(folder, program, changes="{}"):
    write(folder / "train.py", program)
    variables = {"TORCH_TRACE": "trace", "TORCHINDUCTOR_CACHE_DIR": str(folder / "cache")}
    command = [sys.executable, "-c", WATCHED.format(changes=changes)]
    done = process(*command, cwd=folder, env=os.environ | variables)
    assert done.returncode == 0, done.stderr
    (file,) = (folder / "trace").iterdir()  # a second file would tell of a gap
    return file.read_text("utf-8")


@pytest.fixture(scope="module")
def trace(tmp_path_factory):
    return traced(tmp_path_factory.mktemp("slow"), PROGRAM)


def slow_of(trace, *names):
    digest = Histories()
    for record in read_trace(io.StringIO(trace)):
        digest.add(record)
    return slow_compile_of([x for x in digest.functions() if x.place.function in names])


def lines_of(trace, *names):
    return list(slow_compile_lines(slow_of(trace, *names).model_copy(update={"is_slow": True})))


@pytest.mark.parametrize(
    ("function", "kind", "code", "times"),
    [
        ("stacked", "block", "def forward(self, x):", 12),
        ("restarted", "block", "def forward(self, x):", 12),
        ("checkpointed", "block", "def forward(self, x):", 4),
        ("helped", "function", "def helper(x):", 5),
        ("looped", "loop", "for _ in range(3):  # inner", 6),
    ],
)
def test_what_was_traced_again_is_named(trace, function, kind, code, times):
    found = slow_of(trace, function).repeated
    assert (found.kind, found.times) == (kind, times)
    assert PROGRAM.splitlines()[found.line - 1].strip() == code


def test_a_loop_without_operators_is_not_blamed(trace):
    assert slow_of(trace, "plain").repeated is None


@pytest.mark.parametrize(
    ("function", "phases"),
    [
        ("plain", {"tracing", "backend"}),
        ("with_autograd", {"tracing", "autograd_and_backend"}),
        ("cold", {"tracing", "autograd", "code_generation"}),
        ("warm", {"tracing", "cache_loading"}),
    ],
)
def test_the_phases_add_up(trace, function, phases):
    slow = slow_of(trace, function)
    assert set(slow.phases) == phases
    assert sum(slow.phases.values()) == pytest.approx(slow.seconds, abs=0.003)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        ("plain", "not used (the backend did not run Inductor)."),
        ("cold", "missed (it has no entry for this graph and these settings)."),
        ("warm", "hit."),
        ("bypassed", "bypassed (Unsupported post grad custom pass"),
        ("off", "turned off (force_disable_caches is True)."),
    ],
)
def test_the_cache_is_told_with_its_reason(trace, function, words):
    assert lines_of(trace, function)[-1].startswith(f"  Compile cache: {words}")


def test_compiles_that_differ_are_counted(trace):
    line = lines_of(trace, "cold", "warm")[-1]
    assert "missed in 1 compile" in line and "hit in 1 compile" in line and "no entry" in line


def test_a_reason_that_the_trace_lacks_is_not_guessed(trace):
    line = lines_of(trace.replace("cache_status_detailed", "other"), "cold")[-1]
    assert line == "  Compile cache: missed (the trace does not say why)."


def test_the_text_has_four_lines_and_says_what_fix_can_do(trace):
    _, repeated, remedy, _ = lines_of(trace, "stacked")
    name = "Block" if sys.version_info >= (3, 11) else "forward"
    assert repeated == f"  `{name}` at train.py:6 was traced 12 times: 100% of its graph."
    assert "`regtool fix` can try" in remedy
    assert "Make its body a top-level function" in lines_of(trace, "looped")[2]


@pytest.mark.parametrize(
    ("duration", "count"), [(4e6, 0), (6e6, 1), ("soon", 0), (-1, 0), (float("nan"), 0)]
)
def test_only_a_slow_compile_gets_lines(duration, count):
    metrics = {"co_name": "f", "co_filename": "a.py", "co_firstlineno": 1, "duration_us": duration}
    text = f"V0101 00:00:00.0 1 a.py:1] {json.dumps({'compilation_metrics': metrics})}\n"
    assert len(list(slow_compile_lines(slow_of(text, "f")))) == count


def test_a_torch_without_the_names_leaves_no_gap():
    lacking = dict.fromkeys(internals.FOR_EXPLAINING, internals.DYNAMO)
    changes = f"{{k: internals.Private(m, 'gone') for k, m in {lacking}.items()}}"
    program = PROGRAM.partition("def checkpointed")[0]
    program += "torch.compile(stacked, backend='eager')(torch.ones(2))"
    slow = slow_of(traced(Path.cwd(), program, changes), "stacked")
    assert slow.repeated is None and "tracing" in slow.phases
