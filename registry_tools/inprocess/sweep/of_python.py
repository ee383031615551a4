"""The calls of builtins, containers and itertools in the interpreter's own tests.

The tests are read and not run. A call is taken where its arguments are small and plain, or are
variables that the test has bound to such values. Whether it is valid is left to its eager run.
"""

from __future__ import annotations

import ast
import builtins
import collections
import contextlib
import functools
import importlib.util
import itertools
import math
import operator
import os
from collections.abc import Iterator
from typing import Any

import torch

from .calls import Call, CallSeries

MODULES = {each.__name__: each for each in (collections, functools, itertools, math, operator)}

_OWN_TESTS = """builtin itertools bool int long float complex range slice enumerate iter list tuple
dict dictviews deque defaultdict collections unicode str format math operator functools pow sort"""
# With the type for which a file of shared tests is read.
_FILES = dict.fromkeys(f"test_{name}" for name in _OWN_TESTS.split()) | {
    "list_tests": "list",
    "seq_tests": "tuple",
    "mapping_tests": "dict",
    "string_tests": "str",
    "test_set": "set",
    "test_bytes": "bytes",
    "test_ordered_dict": "collections.OrderedDict",
}
_TYPE_UNDER_TEST = ("type2test", "thetype", "OrderedDict", "_full_mapping", "_empty_mapping")
_CONTAINERS = (
    *("list", "tuple", "dict", "set", "frozenset", "range", "slice", "str", "bytes", "bytearray"),
    *(f"collections.{name}" for name in ("deque", "OrderedDict", "defaultdict", "Counter")),
)
# None of these reads or writes anything, or looks at its caller.
_BUILTINS = """abs all any ascii bin bool callable chr complex divmod enumerate filter float format
getattr hasattr hash hex int isinstance issubclass iter len map max min next oct ord pow repr
reversed round sorted sum type zip"""
_NAMES = {name: name for name in _BUILTINS.split()}
_NAMES |= {name.rpartition(".")[2]: name for name in _CONTAINERS}
_NAMES |= {name: f"itertools.{name}" for name in dir(itertools) if not name.startswith("_")}
_PLAIN = (
    *(ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Slice, ast.keyword, ast.Load, ast.Compare),
    *(ast.UnaryOp, ast.unaryop, ast.cmpop, ast.BinOp, ast.Add, ast.Sub, ast.Div, ast.Mod),
)
_LARGEST, _LONGEST, _MOST_ITEMS, _MOST_CALLS = 300, 200, 100, 80


class _NotPlainError(Exception):
    pass


def _plain(node: Any, known: dict[str, ast.expr]) -> Any:
    """Return a copy of the node that needs none of the test's variables."""
    if isinstance(node, list):
        return [_plain(each, known) for each in node]
    if not isinstance(node, ast.AST):
        return node
    if isinstance(node, ast.Constant):
        if isinstance(node.value, int) and node.value > _LARGEST:
            raise _NotPlainError
        return node
    if isinstance(node, (ast.Name, ast.Attribute)):
        if (name := ast.unparse(node)) in known:
            return known[name]
        module, _, member = name.partition(".")
        if name in _NAMES or (member[:1] != "_" and hasattr(MODULES.get(module), member)):
            return ast.Name(_NAMES.get(name, name))
    elif isinstance(node, ast.Lambda):
        own: dict[str, ast.expr] = {x.arg: ast.Name(x.arg) for x in node.args.args}
        if not (node.args.defaults or node.args.kw_defaults):
            return ast.Lambda(node.args, _plain(node.body, known | own))
    elif isinstance(node, (*_PLAIN, ast.Call)):
        new = type(node)(**{key: _plain(value, known) for key, value in ast.iter_fields(node)})
        if not isinstance(new, ast.Call) or ast.unparse(new.func) in _CONTAINERS:
            return new
    raise _NotPlainError


def _value(text: str, inputs: dict[str, Any] | None = None) -> Any:
    return eval(text, {"__builtins__": builtins, **MODULES, **(inputs or {})})


def _asserted(call: ast.Call) -> ast.Call:
    """Return the call that a helper of the tests makes of its arguments."""
    helper, args = getattr(call.func, "attr", None), call.args
    if helper in ("assertRaises", "assertRaisesRegex"):
        rest = args[1:] if helper == "assertRaises" else args[2:]
        return ast.Call(rest[0], rest[1:], call.keywords)
    if helper in ("checkequal", "checkraises") and isinstance(args[2], ast.Constant):
        return ast.Call(ast.Attribute(args[1], str(args[2].value)), args[3:], call.keywords)
    return call


def _taken(node: ast.Call | ast.Subscript, known: dict[str, ast.expr]) -> tuple[str, str, str]:
    """Return the function, its call, and the code of the call's inputs."""
    inputs: dict[str, str] = {}

    def spelled(argument: ast.expr) -> str:
        plain = _plain(argument, known)
        text = ast.unparse(plain)
        # What another function makes is an input, so that its breaks are not put down to this one.
        if not any(isinstance(each, ast.Call) for each in ast.walk(plain)):
            return text
        inputs[name := f"a{len(inputs)}"] = text
        return name

    def method(owner: ast.expr, name: str) -> tuple[str, str]:
        text = spelled(owner)
        kind = type(_value(inputs.get(text, text)))
        if _NAMES.get(kind.__name__) not in _CONTAINERS or not hasattr(kind, name):
            raise _NotPlainError
        is_bare = text in inputs or (text[0] in "[({'" and not isinstance(owner, ast.BinOp))
        return f"{_NAMES[kind.__name__]}.{name}", text if is_bare else f"({text})"

    if isinstance(node, ast.Subscript):
        function, owner = method(node.value, "__getitem__")
        text = f"{owner}[{spelled(node.slice)}]"
    else:
        call = _asserted(node)
        try:
            function = callee = ast.unparse(_plain(call.func, known))
        except _NotPlainError:
            if not isinstance(call.func, ast.Attribute):
                raise
            function, owner = method(call.func.value, call.func.attr)
            callee = f"{owner}.{call.func.attr}"
        parts = [*map(spelled, call.args), *(f"{x.arg}={spelled(x.value)}" for x in call.keywords)]
        text = f"{callee}({', '.join(parts)})"
    made = ", ".join(f"{name}={code}" for name, code in inputs.items())
    if len(text + made) > _LONGEST or not function.replace(".", "").isidentifier():
        raise _NotPlainError
    compile(text, "", "eval")
    _value(made := f"dict({made})")
    if not callable(_value(function)):
        raise _NotPlainError
    return function, text, made


def _calls_below(node: ast.AST, known: dict[str, ast.expr]) -> Iterator[tuple[str, str, str]]:
    if isinstance(node, ast.FunctionDef) and node.name != "setUp":
        known = dict(known)
    if isinstance(node, (ast.Call, ast.Subscript)):
        with contextlib.suppress(Exception):  # it is not plain, or its arguments fail by themselves
            yield _taken(node, known)
    for child in ast.iter_child_nodes(node):
        yield from _calls_below(child, known)
    if isinstance(node, ast.Assign):
        for name in map(ast.unparse, node.targets):
            if name.rpartition(".")[2] not in _TYPE_UNDER_TEST:
                try:
                    known[name] = _plain(node.value, known)
                except _NotPlainError:
                    known.pop(name, None)


def _consumed(text: str, made: str) -> str:
    """Return the call, wrapped so that it asks any iterator that it gives for its items."""
    try:
        result = _value(text, _value(made))
    except Exception:
        return text
    if not isinstance(result, Iterator):
        return text
    try:
        is_long = len(list(itertools.islice(result, _MOST_ITEMS))) == _MOST_ITEMS
    except Exception:
        is_long = False
    return f"next({text})" if is_long else f"list({text})"


def _inputs(made: str) -> dict[str, Any]:
    return {"x": torch.ones(1), **_value(made)}


def _calls(found: list[tuple[str, str]]) -> Iterator[Call]:
    for text, made in found:
        # Dynamo leaves a function alone unless it works on a tensor.
        yield Call(f"{_consumed(text, made)}\n    return x + 1", functools.partial(_inputs, made))


def builtins_and_containers() -> Iterator[tuple[str, CallSeries]]:
    # Without its tests, Debian's Python still has a package of this name.
    spec = importlib.util.find_spec("test.test_itertools")
    if not (spec and spec.origin):
        raise ModuleNotFoundError(name="test")
    found: dict[str, dict[tuple[str, str], None]] = {}
    for name, kind in _FILES.items():
        if os.path.isfile(path := os.path.join(os.path.dirname(spec.origin), f"{name}.py")):
            with open(path, "rb") as file:
                tree = ast.parse(file.read())
            known: dict[str, ast.expr] = {
                f"self.{each}": ast.Name(kind) for each in _TYPE_UNDER_TEST if kind
            }
            for function, text, made in _calls_below(tree, known):
                found.setdefault(function, {})[text, made] = None
    for function, calls in sorted(found.items()):
        series = CallSeries(function, functools.partial(_calls, list(calls)), _MOST_CALLS)
        yield f"python/{function}", series
