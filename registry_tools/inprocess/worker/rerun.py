"""A script as a function of its data, so that it can be drilled.

A fix may change a function's parameters, or move work to its caller. So what is set beside the
reproducer is the whole script, and the data is what both scripts build alike at their top level.
"""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import torch

from ..drills.conditions import operands_of
from ..drills.reaching import is_array

_MAKES_DATA = re.compile(
    r"(torch|np|numpy)\.(tensor|array|ones|zeros|full|arange|linspace|eye|rand(n|int|perm)?)"
)
_SETS_UP = re.compile(r"_?(register|setup|rename)_\w+|define|impl|init_process_group")
_IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def _sources(node: ast.AST, named: Collection[str]) -> list[ast.expr]:
    """Return the expressions outside any definition that a drill may replace.

    They are those whose code is `named`, and the calls that make a tensor, an array or a module.
    """
    if isinstance(node, (*_DEFINITIONS, ast.Lambda)):
        return []
    inner = [each for child in ast.iter_child_nodes(node) for each in _sources(child, named)]
    is_read = not isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del))
    if isinstance(node, ast.expr) and is_read and ast.unparse(node) in named:
        return [node, *inner]
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func)
        if _MAKES_DATA.fullmatch(name):
            return [node]
        if name.rpartition(".")[2][:1].isupper():
            return [node, *inner]
    return inner


def _retain_graphs(tree: ast.Module) -> None:
    """Make the script's own backward passes keep their graphs, so that a drill can make another."""
    outside = (ast.walk(each) for each in tree.body if not isinstance(each, _DEFINITIONS))
    for call in [node for nodes in outside for node in nodes if isinstance(node, ast.Call)]:
        is_backward = ast.unparse(call.func).endswith((".backward", "autograd.grad"))
        if is_backward and not call.keywords:
            call.keywords.append(ast.keyword("retain_graph", ast.Constant(True)))


def _tests(tree: ast.Module, lines: Collection[int]) -> list[ast.expr]:
    """Return the operands of the tests that stand on these lines, or decide whether one runs."""
    found: list[ast.expr] = []
    for node in ast.walk(tree):
        if isinstance(node, (ast.If, ast.While, ast.IfExp, ast.Assert)):
            spans: list[tuple[Any, ast.expr]] = [(node, node.test)]
        elif isinstance(node, ast.comprehension):
            spans = [(each, each) for each in node.ifs]
        elif isinstance(node, ast.BoolOp):
            spans = [(node, each) for each in node.values[:-1]]
        else:
            continue
        for span, test in spans:
            if any(span.lineno <= line <= span.end_lineno for line in lines):
                found += operands_of(test)
    return found


class _Wrapping(ast.NodeTransformer):
    """Turns each of the given nodes into a call `function(label, node)`."""

    def __init__(self, wrappers: dict[ast.AST, tuple[str, str]]) -> None:
        self._wrappers = wrappers

    def visit(self, node: Any) -> Any:
        self.generic_visit(node)
        if node not in self._wrappers:
            return node
        function, label = self._wrappers[node]
        call = ast.Call(ast.Name(function, ast.Load()), [ast.Constant(label), node], [])
        return ast.copy_location(call, node)


def _called_by(statement: ast.stmt) -> list[str]:
    """Return the parts of the dotted name that a bare call statement calls."""
    match statement:
        case ast.Expr(ast.Call(function)):
            return ast.unparse(function).split(".")
    return [""]


def _read_by_defining(node: ast.AST) -> Iterator[str]:
    """Yield the names that a definition reads as it is made, as in a decorator or a class body."""
    parts: list[ast.AST] = []
    if isinstance(node, ast.ClassDef):
        parts = [*node.decorator_list, *node.body]
    elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        parts = [*node.decorator_list, node.args]
    for part in parts:
        if isinstance(part, _DEFINITIONS):
            yield from _read_by_defining(part)
        else:
            names = (each for each in ast.walk(part) if isinstance(each, ast.Name))
            yield from (each.id for each in names if isinstance(each.ctx, ast.Load))


def _repeated(statements: list[ast.stmt], captured: Collection[str]) -> ast.Module:
    """Return a module of the statements but for imports, registrations and definitions.

    Dynamo would compile anew for a class that is defined again, and torch refuses to register an
    operator or a type twice. What a definition has captured is made only once too. A hook on a
    tensor or a module is registered in each run.
    """
    lasting = {each.name for each in statements if isinstance(each, _DEFINITIONS)}
    names = (name for each in statements if isinstance(each, _IMPORTS) for name in each.names)
    lasting |= {each.asname or each.name.partition(".")[0] for each in names}

    def is_done_once(statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Assign):
            return ast.unparse(statement.targets[0]) in captured
        called = _called_by(statement)
        is_set_up = called[0] in lasting and bool(_SETS_UP.fullmatch(called[-1]))
        return is_set_up or isinstance(statement, (*_DEFINITIONS, *_IMPORTS))

    return ast.Module([each for each in statements if not is_done_once(each)], [])


class Rerun:
    """Run `whole` once in `namespace`. After that, a call runs the script again on other data."""

    def __init__(
        self, path: str, text: str, plan: Mapping[str, Any], namespace: dict[str, Any]
    ) -> None:
        tree = ast.parse(text)
        tree.body = [each for each in tree.body if _called_by(each)[-1] != "destroy_process_group"]
        named = {ast.unparse(ast.parse(code)) for code, _ in plan["other_data"]}
        other = ast.parse(plan["counterpart"])
        captured = {name for each in tree.body + other.body for name in _read_by_defining(each)}
        rest, theirs = _repeated(tree.body, captured), _repeated(other.body, captured)
        shared = set(map(ast.unparse, _sources(theirs, named)))
        sources = {x: ast.unparse(x) for x in _sources(rest, named) if ast.unparse(x) in shared}
        tests = {
            x: f"`{ast.unparse(x)}` on line {x.lineno}" for x in _tests(tree, plan["changed_lines"])
        }
        wrappers: dict[ast.AST, tuple[str, str]] = {}
        wrappers.update((node, ("_regtool_way", name)) for node, name in tests.items())
        wrappers.update((node, ("_regtool_data", name)) for node, name in sources.items())
        _retain_graphs(tree)
        ast.fix_missing_locations(_Wrapping(wrappers).visit(tree))
        self.whole = compile(tree, path, "exec", dont_inherit=True)
        self._rest = compile(rest, path, "exec", dont_inherit=True)
        self.operands = sorted(set(tests.values()))
        self.data: dict[str, Any] = {}
        """The tensors by the code that made them, with a number from the second time on."""
        self.weights: dict[str, Any] = {}
        self.other_data: dict[str, str] = {}
        """The code that a call evaluates in place of each of these sources."""
        self.counts: Counter[str] = Counter()
        """How often the last run evaluated each source."""
        self._namespace = namespace
        self._given: dict[str, Any] | None = None
        namespace["_regtool_data"] = self._made

    def __call__(self, **data: Any) -> Any:
        self.counts.clear()
        self._given = data
        exec(self._rest, self._namespace)
        return self._namespace.get("result")

    def evaluate(self, code: str) -> Any:
        return eval(code, {"torch": torch} | self._namespace)

    def _made(self, code: str, value: Any) -> Any:
        """Return what the script is to use in place of the value that this code has just made."""
        self.counts[code] += 1
        name = code if self.counts[code] == 1 else f"{code} #{self.counts[code]}"
        if self._given is None:
            self._keep(name, value)
        elif name in self.other_data:
            return self.evaluate(self.other_data[name])
        elif isinstance(value, torch.nn.Module):
            self._give_weights(name, value)
        elif name in self._given:
            return self._given[name].detach().numpy() if is_array(value) else self._given[name]
        return value

    def _keep(self, name: str, value: Any) -> None:
        if is_array(value) and value.dtype.kind in "bif":
            self.data[name] = torch.tensor(value)
        elif type(value) is torch.Tensor:
            self.data[name] = value.detach().clone().requires_grad_(value.requires_grad)
        elif isinstance(value, torch.nn.Module):
            for path, each in value.named_parameters():
                if type(each) is torch.nn.Parameter:
                    copy = torch.nn.Parameter(each.detach().clone(), each.requires_grad)
                    self.weights[f"{name}.{path}"] = copy

    def _give_weights(self, name: str, module: Any) -> None:
        own = {id(each): f"{name}.{path}" for path, each in module.named_parameters()}
        for part in module.modules():
            for key, fresh in part._parameters.items():
                if (kept := self.weights.get(own.get(id(fresh), ""))) is not None:
                    part._parameters[key] = kept.requires_grad_(fresh.requires_grad)
