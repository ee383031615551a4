"""The tensors and numbers that can be reached from a value, and what holds them."""

from __future__ import annotations

import enum
import functools
import sys
import sysconfig
import types
import weakref
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

import torch

_MAX_LEAVES = 20_000
MAX_DEPTH = 16
_INSTALLED = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
MODULE_PARTS = ("_parameters", "_buffers", "_modules")
HOOK_TABLES = frozenset(name for name in vars(torch.nn.Module()) if "hooks" in name)
PLAIN = (bool, int, float, complex, str, bytes, enum.Enum, type(None))
# Syntax calls these, so no code names them.
_SPECIAL_METHODS = "call getattr setattr getitem setitem iter next enter exit"


class Closed(str):
    """An object whose parts could not be listed, and why."""


def leaves(roots: Mapping[str, Any]) -> dict[str, Any]:
    """Each under a path such as `model.layers.0.weight`, which is the same in every run."""
    return Reach(roots).leaves


class Reach:
    """Of the user's classes, modules and functions, it follows the attributes that code names."""

    def __init__(self, roots: Mapping[str, Any]) -> None:
        self.leaves: dict[str, Any] = {}
        self.holders: dict[int, Any] = {}
        self.attributes: dict[tuple[Any, str], Any] = {}
        self._owners: dict[Any, None] = {}
        self._names = {f"__{name}__" for name in _SPECIAL_METHODS.split()}
        while roots:
            self._walk(roots)
            roots = dict(self._new_attributes())

    def _walk(self, roots: Mapping[str, Any]) -> None:
        waiting = deque((path, value, 0) for path, value in roots.items())
        while waiting and len(self.leaves) < _MAX_LEAVES:
            path, value, depth = waiting.popleft()
            try:
                if isinstance(value, (torch.Tensor, *PLAIN)) or is_array(value):
                    self.leaves[path] = value
                elif id(value) not in self.holders and depth < MAX_DEPTH:
                    self._note(value)
                    parts = [*parts_of(value)]
                    if not parts and path.startswith("global ") and _can_be_filled(value):
                        self.leaves[path] = "empty"  # with no leaf, it would count as unused
                    for step, part in parts:
                        inner = step if step.startswith("global ") else path + step
                        waiting.append((inner, part, depth + 1))
            except ReferenceError:  # a weak proxy of what is gone
                continue
            except Exception as error:  # looking at an object must not end the program
                self.leaves[path] = Closed(f"{type(value).__name__}: {type(error).__name__}")

    def _note(self, value: Any) -> None:
        kind = type(value)
        if not isinstance(value, tuple):  # equal ones may or may not be one object
            self.holders[id(value)] = value
        if kind is types.FunctionType:
            self._names |= _names_in(value.__code__)
            owners = [value] if _is_users(value.__module__) else []
        elif kind is types.ModuleType:
            owners = [value] if _is_users(value.__name__) else []
        else:
            classes = (value if issubclass(kind, type) else kind).__mro__
            owners = [each for each in classes if _is_users(each.__module__)]
        self._owners |= dict.fromkeys(owners)

    def _new_attributes(self) -> Iterator[tuple[str, Any]]:
        for owner in self._owners:
            for name in sorted(self._names & vars(owner).keys()):
                value = vars(owner)[name]
                is_pythons = name.startswith("__") and (name == "__init__" or not callable(value))
                if (owner, name) not in self.attributes and not is_pythons:
                    self.attributes[owner, name] = value
                    yield f"global {name} of {owner.__name__.rpartition('.')[2]}", value


def _can_be_filled(value: Any) -> bool:
    return isinstance(value, (Mapping, list, deque)) or is_data(value)


def _is_users(module: str | None) -> bool:
    if str(module).partition(".")[0] in ("torch", __name__.partition(".")[0]):
        return False
    found = sys.modules.get(str(module))
    path = getattr(found, "__dict__", {}).get("__file__")
    is_installed = not path or path.startswith(_INSTALLED) or "-packages" in path
    return module == "__main__" or not is_installed


def is_array(value: Any) -> bool:
    return type(value).__module__ == "numpy" and hasattr(value, "tolist")


def parts_of(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        for number, (key, item) in zip(range(_MAX_LEAVES), list(value.items()), strict=False):
            yield f"[{key if isinstance(key, PLAIN) else number!r}]", item
    elif isinstance(value, (list, tuple, deque)):
        for number, item in zip(range(_MAX_LEAVES), list(value), strict=False):
            yield f"[{number}]", item
    elif isinstance(value, set):
        yield ".size", len(value)
        yield ".members", repr(sorted(repr(each) for each in value if isinstance(each, PLAIN)))
    elif isinstance(value, types.MethodType):
        yield from ((".self", value.__self__), (".function", value.__func__))
    elif isinstance(value, types.BuiltinMethodType):
        yield ".self", value.__self__
    elif isinstance(value, (staticmethod, classmethod)):
        yield ".function", value.__func__
    elif isinstance(value, property):
        yield from ((".getter", value.fget), (".setter", value.fset))
    elif isinstance(value, weakref.ref):  # a scheduler's `optimizer.step` holds its optimizer so
        yield "()", value()
    elif isinstance(value, functools.partial):
        yield from ((".func", value.func), (".args", value.args), (".keywords", value.keywords))
    elif isinstance(value, types.FunctionType):
        yield from _used_by(value)
    elif isinstance(value, torch.nn.Module):
        yield from _of_module(value)
    elif is_data(value):
        slots = [name for name in getattr(type(value), "__slots__", ()) if hasattr(value, name)]
        yield from ((f".{name}", item) for name, item in getattr(value, "__dict__", {}).items())
        yield from ((f".{name}", getattr(value, name)) for name in slots)


def _of_module(module: Any) -> Iterator[tuple[str, Any]]:
    for name, item in vars(module).items():
        if name in MODULE_PARTS:
            yield from ((f".{key}", each) for key, each in item.items())
        elif name in HOOK_TABLES:  # their keys count the hooks of the whole process
            if item:
                yield f".{name}", [*item.values()]
        elif not _is_operator(item):
            yield f".{name}", item
    yield ".forward", module.__class__.forward  # not `type`: it may be a weak proxy


def _is_operator(value: Any) -> bool:
    """torch's own callables hold caches, which tracing fills."""
    is_torchs = type(value).__module__.partition(".")[0] == "torch"
    return is_torchs and callable(value) and not isinstance(value, torch.nn.Module)


def is_data(value: Any) -> bool:
    """Loggers, files and the like hold the state of the whole process, and not results."""
    package = type(value).__module__.partition(".")[0]
    is_foreign = package in sys.stdlib_module_names and package not in ("types", "argparse")
    return not (is_foreign or isinstance(value, type) or "_dynamo" in type(value).__module__)


def _used_by(function: types.FunctionType) -> Iterator[tuple[str, Any]]:
    code = function.__code__
    is_dynamos = "_dynamo" in code.co_filename and not code.co_filename.endswith(
        "external_utils.py"
    )
    if is_dynamos or function.__globals__.get("__package__") == __package__:
        # A compiled function's wrapper holds the compiler's counts, which every remedy changes.
        if inner := getattr(function, "_torchdynamo_orig_callable", None):
            yield ".compiled", inner
        return
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            yield f".{name}", cell.cell_contents
        except ValueError:  # not assigned yet
            continue
    if not code.co_filename.startswith(_INSTALLED):
        yield ".defaults", (function.__defaults__, function.__kwdefaults__)
        for name in sorted(_names_in(code) & function.__globals__.keys()):
            yield f"global {name}", function.__globals__[name]


def _names_in(code: types.CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, types.CodeType))
    return set(code.co_names).union(*inner)
