"""Whether a rewrite that `regtool fix` would keep ever differs from its original.

`python -m benchmarks.fuzz FIRST COUNT [BACKEND]` tries each safe rewrite on COUNT random functions.
A rewrite is kept if it compiles whole and passes its drill. It is then set beside the original on
random data that the drill did not have, by a comparison that shares no code with `fix`.
"""

import ast
import contextlib
import io
import logging
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch

from benchmarks.functions import function
from registry_tools.catalogue.clues import Clues
from registry_tools.inprocess import drill, graphs
from registry_tools.messages.model import Record
from registry_tools.remedies.drilling import Marks
from registry_tools.remedies.model import Plan, Remedy, SeenBreak
from registry_tools.remedies.proposals import remedy_of
from registry_tools.remedies.rewrites import REWRITES
from registry_tools.remedies.rewrites.target import Target
from registry_tools.usercode.editing import Source, UnsafeError
from registry_tools.usercode.files import Line, Originals, SourceFile, text_of
from registry_tools.verify.behaviour import Behaviour, differences

_PATH = Path("fuzzed.py")
_DATA_SETS = 25
_MOST_OPERANDS = 20
_NUMBERS = [0.0, 0.0, 1.0, -1.0, 0.5, 2.5, -3.0, 7.0, 1e-3, torch.nan, torch.inf]
_RAISED = (ValueError, KeyError, AssertionError)

_Step = Callable[..., Any]


def _remedies(text: str, line: int) -> Iterator[Remedy]:
    source = Source(_PATH, text)
    statement, step = source.tree.statement_at(line), source.tree.root.body[-1]
    assert statement and isinstance(step, ast.FunctionDef)
    seen_break = SeenBreak(None, Record("logged-break"), Clues(frozenset()))
    for name, rewrite in REWRITES.items():
        with contextlib.suppress(UnsafeError):
            found = rewrite(Target(source, line, statement, step, needs_value=True))
            if found and not found.changes:
                yield remedy_of(name, seen_break, line, found, Plan())


def _load(lines: Sequence[Line]) -> _Step:
    names: dict[str, Any] = {"__name__": "fuzzed"}
    exec(compile(text_of(lines), _PATH, "exec"), names)
    step: _Step = names["step"]
    return step


def _arguments(random: Random, *, is_ordinary: bool = False) -> list[Any]:
    """A program's own run has ordinary data."""
    numbers = [1.0, -1.0, 0.5, 2.5] if is_ordinary else _NUMBERS
    sizes = [3, 3] if is_ordinary else random.choice([[3, 3]] * 6 + [[0, 0], [1, 3], [1, 1]])
    tensors = [torch.tensor(random.choices(numbers, k=n), requires_grad=True) for n in sizes]
    return [*tensors, random.random() < 0.5, random.choice([1, 2] if is_ordinary else [0, 2]), []]


def _why_rejected(remedy: Remedy, plan: Plan, originals: Originals, seed: int, backend: str) -> str:
    """Empty where it is kept."""
    doubts: list[str] = []

    def doubting(graph: Any, inputs: Any) -> Any:
        doubts.extend(filter(None, (graphs.doubt_about(graph, x) for x in graph.graph.nodes)))
        return graph

    def arguments() -> list[Any]:
        return _arguments(Random(seed), is_ordinary=True)

    try:
        with contextlib.redirect_stdout(None), contextlib.redirect_stderr(None):
            _load(originals[_PATH].lines)(*arguments())
            torch.compile(_load(plan.lines[_PATH]), backend=doubting, fullgraph=True)(*arguments())
    except Exception:
        return "failed its trial"
    if doubts:
        return "was doubted"
    marks = Marks()
    was, now = (
        _load(marks.files([remedy], x, originals).get(_PATH) or originals[_PATH].lines)
        for x in ({}, plan.lines)
    )
    forcings = marks.forcings(remedy)
    expected = _drilled(was, was, arguments(), forcings, None)
    actual = _drilled(now, torch.compile(now, backend=backend), arguments(), forcings, expected)
    went = {tuple(way) for each in expected.values() for way in each["went"]}
    if len(went) < 2 * len(marks.of(remedy)):
        return "was not exercised"
    pairs = ([Behaviour.of_scenario(x[name]) for x in (expected, actual)] for name in expected)
    found = (each for one, other in pairs for each in differences(one, other))
    return "failed its drill" * any(each.aspect != "sharing" for each in found)


def _drilled(step: _Step, call: _Step, args: Any, forcings: Any, only: Any) -> dict[str, Any]:
    played = {}

    def write(event: str, name: str, **report: Any) -> None:
        if event == "scenario":
            played[name] = report

    torch.manual_seed(0)
    drill.drill(step, call, tuple(args), {}, write, forcings, only)
    return played


def _observed(step: _Step, arguments: list[Any]) -> tuple[Any, Any]:
    """What has to be equal, and what has to be close."""
    out, err = io.StringIO(), io.StringIO()
    torch.manual_seed(1)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            result = step(*arguments)
        except _RAISED as error:
            return (repr(error), out.getvalue(), err.getvalue(), arguments[-1]), ()
        except Exception:  # an operator refuses the data, which a compiler words in its own way
            return "refused", ()
    tensors = arguments[:2]
    total = result.sum() + 0 * sum(each[:0].sum() for each in tensors)
    try:
        gradients = torch.autograd.grad(total, tensors)
    except RuntimeError:
        return "no gradients", ()
    return (out.getvalue(), err.getvalue(), arguments[-1]), (result, *gradients, torch.rand(1))


def _difference(was: _Step, now: _Step, seed: int) -> str | None:
    for number in range(_DATA_SETS):
        given = [_arguments(Random(seed * _DATA_SETS + number)) for _ in range(3)]
        expected, actual = _observed(was, given[0]), _observed(now, given[1])
        try:
            assert expected[0] == actual[0]
            torch.testing.assert_close(actual[1], expected[1], equal_nan=True)
        except AssertionError:
            return f"on {given[2]}:\n{expected}\n{actual}"
    return None


def run(seeds: range, backend: str) -> int:
    """How many kept rewrites differ."""
    drill.install(range(1, _MOST_OPERANDS))
    logging.getLogger("torch").setLevel(logging.CRITICAL)
    counts = Counter[tuple[str, str]]()
    for seed in seeds:
        text, line = function(seed)
        originals = Originals()
        originals[_PATH] = SourceFile(text.encode())
        for remedy in _remedies(text, line):
            torch._dynamo.reset()
            plan = Plan().extended([remedy], originals)
            verdict = _why_rejected(remedy, plan, originals, seed, backend)
            if not verdict:
                now = torch.compile(_load(plan.lines[_PATH]), backend=backend)
                found = _difference(_load(originals[_PATH].lines), now, seed)
                verdict = "DIFFERS" if found else "was kept, and is the same"
                if found:
                    print(
                        f"Seed {seed}, {remedy.name}:\n{text[text.index('def step') :]}{found}\n",
                        flush=True,
                    )
            counts[remedy.name, verdict] += 1
    print(f"{len(seeds)} functions, {counts.total()} rewrites, {_DATA_SETS} data sets for each:")
    for (name, verdict), count in sorted(counts.items()):
        print(f"{count:6} {name} {verdict}")
    return sum(count for (_, verdict), count in counts.items() if verdict == "DIFFERS")


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:3])
    sys.exit(bool(run(range(first, first + count), "".join(sys.argv[3:]) or "eager")))
