"""A script as a function of its data, so that it can be drilled.

A fix may change a function's parameters, or move work to its caller. So what is set beside the
reproducer is the whole script, and the data is what both scripts build alike at their top level.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

import torch

from ..drills.conditions import operands_of

_FACTORIES = "tensor ones zeros full arange linspace eye rand randn randint randperm"
_MAKES_DATA = {f"torch.{name}" for name in _FACTORIES.split()}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def _call(name: str, label: str, value: ast.expr) -> ast.expr:
    call = ast.Call(ast.Name(name, ast.Load()), [ast.Constant(label), value], [])
    return ast.copy_location(call, value)


def _sources(node: ast.AST) -> list[ast.Call]:
    """The calls outside any function that make a tensor, or may make a module."""
    if isinstance(node, (*_DEFINITIONS, ast.Lambda)):
        return []
    inner = [each for child in ast.iter_child_nodes(node) for each in _sources(child)]
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func)
        if name in _MAKES_DATA:
            return [node]
        if name.rpartition(".")[2][:1].isupper():
            return [node, *(each for each in inner if ast.unparse(each.func) in _MAKES_DATA)]
    return inner


def _retain_graphs(tree: ast.Module) -> None:
    """So that a drill can take gradients after the script's own backward pass."""
    outside = (ast.walk(each) for each in tree.body if not isinstance(each, _DEFINITIONS))
    for call in [node for nodes in outside for node in nodes if isinstance(node, ast.Call)]:
        is_backward = ast.unparse(call.func).endswith((".backward", "autograd.grad"))
        if is_backward and not call.keywords:
            call.keywords.append(ast.keyword("retain_graph", ast.Constant(True)))


def _tests(tree: ast.Module, lines: Collection[int]) -> list[ast.expr]:
    """The operands of the tests that stand on these lines, or decide whether one of them runs."""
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
    def __init__(self, wrappers: dict[ast.AST, tuple[str, str]]) -> None:
        self._wrappers = wrappers

    def visit(self, node: Any) -> Any:
        self.generic_visit(node)
        return _call(*self._wrappers[node], node) if node in self._wrappers else node


def _is_done_once(statement: ast.stmt, defined: Collection[str]) -> bool:
    """Dynamo would compile anew for a class that is defined again, and an operator refuses it."""
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        owner, _, method = ast.unparse(statement.value.func).partition(".")
        return owner in defined and method.startswith("register")
    return isinstance(statement, (*_DEFINITIONS, ast.Import, ast.ImportFrom))


class Replay:
    """Run `whole` once in `namespace`. After that, a call runs the script again on other data."""

    def __init__(
        self,
        path: str,
        text: str,
        counterpart: str,
        changed_lines: Collection[int],
        namespace: dict[str, Any],
    ) -> None:
        tree = ast.parse(text)
        shared = set(map(ast.unparse, _sources(ast.parse(counterpart))))
        tests = {x: f"`{ast.unparse(x)}` on line {x.lineno}" for x in _tests(tree, changed_lines)}
        sources = {x: ast.unparse(x) for x in _sources(tree) if ast.unparse(x) in shared}
        wrappers: dict[ast.AST, tuple[str, str]] = {}
        wrappers.update((node, ("_regtool_way", name)) for node, name in tests.items())
        wrappers.update((node, ("_regtool_data", name)) for node, name in sources.items())
        _retain_graphs(tree)
        ast.fix_missing_locations(_Wrapping(wrappers).visit(tree))
        defined = {each.name for each in tree.body if isinstance(each, _DEFINITIONS)}
        rest = ast.Module([each for each in tree.body if not _is_done_once(each, defined)], [])
        self.whole = compile(tree, path, "exec", dont_inherit=True)
        self.operands = sorted(set(tests.values()))
        self.data: dict[str, Any] = {}
        """By the code that made it, with a mark from the second time on."""
        self.weights: dict[str, Any] = {}
        self._rest = compile(rest, path, "exec", dont_inherit=True)
        self._namespace = namespace
        self._counts: Counter[str] = Counter()
        self._use: Callable[[str, Any], Any] = self._keep
        namespace["_regtool_data"] = self._made

    def _made(self, code: str, value: Any) -> Any:
        self._counts[code] += 1
        return self._use(code + f" #{self._counts[code]}" * (self._counts[code] > 1), value)

    def _keep(self, name: str, value: Any) -> Any:
        if type(value) is torch.Tensor:
            self.data[name] = value.detach().clone().requires_grad_(value.requires_grad)
        elif isinstance(value, torch.nn.Module):
            for path, each in value.named_parameters():
                if type(each) is torch.nn.Parameter:
                    copy = torch.nn.Parameter(each.detach().clone(), each.requires_grad)
                    self.weights[f"{name}.{path}"] = copy
        return value

    def _with_weights(self, name: str, module: Any) -> Any:
        own = {id(each): f"{name}.{path}" for path, each in module.named_parameters()}
        for part in module.modules():
            for key, fresh in part._parameters.items():
                if (kept := self.weights.get(own.get(id(fresh), ""))) is not None:
                    part._parameters[key] = kept.requires_grad_(fresh.requires_grad)
        return module

    def __call__(self, **data: Any) -> Any:
        def replace(name: str, value: Any) -> Any:
            is_module = isinstance(value, torch.nn.Module)
            return self._with_weights(name, value) if is_module else data.get(name, value)

        self._counts.clear()
        self._use = replace
        exec(self._rest, self._namespace)
        return self._namespace.get("result")
