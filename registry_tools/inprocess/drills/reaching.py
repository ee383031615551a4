"""The tensors and numbers that can be reached from a value, and what holds them."""

from __future__ import annotations

import enum
import functools
import itertools
import re
import sys
import types
import weakref
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

import torch

from ..origins import is_observer, is_users

_MAX_LEAVES = 20_000
MAX_DEPTH = 16
MODULE_PARTS = ("_parameters", "_buffers", "_modules")
HOOK_TABLES = frozenset(name for name in vars(torch.nn.Module()) if "hooks" in name)
PLAIN = (bool, int, float, complex, str, bytes, enum.Enum, type(None))
# Syntax calls these, so no code names them.
_SPECIAL_METHODS = "call getattr setattr getitem setitem iter next enter exit"
_CALLS_OF_A_MODULE = ("__call__", "_wrapped_call_impl", "_call_impl", "forward")
# Compiling leaves the first two on a module, and a device mesh caches its hash in the last.
_NO_STATE = ("_compiled_call_impl", "_is_torch_compile", "_hash")
_WRAPPING_MODULES = ("torch._dynamo.", "torch._higher_order_ops.invoke_subgraph")
# A UUID, a long hash, or an address as `repr` or `id` gives it.
_RANDOM_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{12,}|0x[0-9a-f]{6,}")


class Closed(str):
    """An object whose parts could not be listed, and why."""


def leaves(roots: Mapping[str, Any]) -> dict[str, Any]:
    """Return the tensors and plain values that the roots lead to.

    Each is under a path such as `model.layers.0.weight`, which is the same in every run.
    """
    return Reach(roots).leaves


class Reach:
    """A walk from some roots to all their leaves, and to the objects that hold those.

    In the user's classes, modules and functions, it follows only the attributes that code names.
    """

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
                value = unwrapped(value)
                if isinstance(value, (torch.Tensor, *PLAIN)) or is_array(value):
                    self.leaves[path] = value
                elif id(value) not in self.holders and depth < MAX_DEPTH:
                    self._note(value)
                    parts = [*_with_steady_names(parts_of(value))]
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
            owners = [value] if is_users(value.__globals__) else []
        elif kind is types.ModuleType:
            owners = [value] if is_users(vars(value)) else []
        else:
            classes = (value if issubclass(kind, type) else kind).__mro__
            owners = [each for each in classes if is_users(_namespace_of(each))]
        self._owners |= dict.fromkeys(owners)

    def _new_attributes(self) -> Iterator[tuple[str, Any]]:
        for owner in self._owners:
            for name in sorted(self._names & vars(owner).keys()):
                value = vars(owner)[name]
                is_pythons = name.startswith("__") and (name == "__init__" or not callable(value))
                if (owner, name) in self.attributes or is_pythons:
                    continue
                if not _only_wraps_inherited(owner, name, value):
                    self.attributes[owner, name] = value
                    yield f"global {name} of {owner.__name__.rpartition('.')[2]}", value


def _can_be_filled(value: Any) -> bool:
    return isinstance(value, (Mapping, list, deque)) or is_data(value)


def _namespace_of(kind: type) -> Mapping[str, Any]:
    return getattr(sys.modules.get(kind.__module__), "__dict__", {"__name__": kind.__module__})


def _is_wrapper(value: Any) -> bool:
    is_function = type(value) is types.FunctionType
    return is_function and (
        is_observer(value.__code__.co_filename)
        or str(value.__globals__.get("__name__")).startswith(_WRAPPING_MODULES)
    )


def _inside_wrappers(value: Any) -> Any:
    names = ("__wrapped__", "_torchdynamo_orig_callable", "__marked_compile_region_fn__")
    if _is_wrapper(value):
        inner = (_inside_wrappers(vars(value)[name]) for name in names if name in vars(value))
        return next(inner, value)
    return value


def unwrapped(value: Any) -> Any:
    """Return the value as it is where nothing is compiled or disabled.

    A module stands for all the ways to call it.
    """
    value = _inside_wrappers(value)
    if type(value) is types.MethodType and isinstance(value.__self__, torch.nn.Module):
        is_call = getattr(value.__func__, "__name__", None) in _CALLS_OF_A_MODULE
        value = value.__self__ if is_call else value
    if isinstance(value, torch.nn.Module) and "_orig_mod" in vars(value).get("_modules", ()):
        return unwrapped(vars(value)["_modules"]["_orig_mod"])
    return value


def _only_wraps_inherited(owner: Any, name: str, value: Any) -> bool:
    """Return whether the attribute is just an inherited method in a wrapper.

    `block.forward = torch.compile(block.forward)` adds an attribute, and no state.
    """
    inner = _inside_wrappers(value)
    if type(inner) is types.MethodType and inner.__self__ is owner:
        inner = _inside_wrappers(inner.__func__)
    if type(inner) is not types.FunctionType:
        return False
    bases = owner.__mro__[1:] if isinstance(owner, type) else type(owner).__mro__
    inherited = next((vars(each)[name] for each in bases if name in vars(each)), None)
    return inner is _inside_wrappers(inherited)


def _with_steady_names(parts: Iterator[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """Yield the parts, with a count in place of each random id in their names.

    FSDP2, for one, keeps its state under a name that is new in each run.
    """
    numbers = itertools.count(1)
    for step, part in parts:
        yield _RANDOM_ID.sub(lambda _: f"<id {next(numbers)}>", step), part


def is_array(value: Any) -> bool:
    return type(value).__module__ == "numpy" and hasattr(value, "tolist")


def parts_of(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        for number, (key, item) in zip(range(_MAX_LEAVES), list(value.items()), strict=False):
            yield f"[{key if isinstance(key, PLAIN) else number!r}]", item
    elif isinstance(value, (list, tuple, deque)):
        for number, item in zip(range(_MAX_LEAVES), list(value), strict=False):
            yield f"[{number}]", item
    elif isinstance(value, bytearray):
        yield ".bytes", bytes(value)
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
        yield from ((f".{name}", item) for name, item in _own_attributes(value))
        yield from ((f".{name}", getattr(value, name)) for name in slots)


def _own_attributes(value: Any) -> Iterator[tuple[str, Any]]:
    for name, item in getattr(value, "__dict__", {}).items():
        if name not in _NO_STATE and not _only_wraps_inherited(value, name, item):
            yield name, item


def _of_module(module: Any) -> Iterator[tuple[str, Any]]:
    for name, item in _own_attributes(module):
        if name in MODULE_PARTS:
            yield from ((f".{key}", each) for key, each in item.items())
        elif name in HOOK_TABLES:  # their keys count the hooks of the whole process
            if item:
                yield f".{name}", [*item.values()]
        elif not _is_operator(item):
            yield f".{name}", item
    yield ".forward", module.__class__.forward  # not `type`: it may be a weak proxy


def _is_operator(value: Any) -> bool:
    """Return whether it is a callable of torch's. Those hold caches, which tracing fills."""
    is_torchs = type(value).__module__.partition(".")[0] == "torch"
    return is_torchs and callable(value) and not isinstance(value, torch.nn.Module)


def is_data(value: Any) -> bool:
    """Return whether the object's attributes are worth comparing.

    Loggers, files and the like hold the state of the whole process, and not results.
    """
    package = type(value).__module__.partition(".")[0]
    is_foreign = package in sys.stdlib_module_names and package not in ("types", "argparse")
    return not (is_foreign or isinstance(value, type) or "_dynamo" in type(value).__module__)


def _used_by(function: types.FunctionType) -> Iterator[tuple[str, Any]]:
    code = function.__code__
    if _is_wrapper(function):  # it holds the compiler's counts, which every remedy changes
        return
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            yield f".{name}", cell.cell_contents
        except ValueError:  # not assigned yet
            continue
    if is_users(function.__globals__):
        yield ".defaults", (function.__defaults__, function.__kwdefaults__)
        for name in sorted(_names_in(code) & function.__globals__.keys()):
            yield f"global {name}", function.__globals__[name]


def _names_in(code: types.CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, types.CodeType))
    return set(code.co_names).union(*inner)
