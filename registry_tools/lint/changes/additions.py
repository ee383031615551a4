"""The functions of torch's through which a script can come to a function that is new.

No earlier run executed the new one. But whatever reaches it must have its name: written out, put
together from a part such as `call_`, or taken from a list of the members of its class.
"""

import ast
import importlib.util
import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from registry_tools.lint.changes.edits import MODULE, is_plain, yields
from registry_tools.support.files import read_bytes
from registry_tools.support.syntax import UNPARSABLE, parse_quietly
from registry_tools.torches.source import TorchSource

_DYNAMO = "_dynamo/"
_HARMLESS_BASES = {"object", "Generic"}
# Every compile meets a name that is so common, and reading on would take half a minute.
_MAX_OTHER_FILES = 40


class _Family(NamedTuple):
    """The classes around the one that has a new method, by name."""

    heirs: set[str]
    """The heirs are the class itself and those that inherit from it."""
    members: set[str]
    """The heirs, and all that they inherit from."""
    overrides: bool
    """Each call of the new method used to start an inherited one."""


class Approaches:
    """A search of one torch's source for the code that can find a function by its name."""

    def __init__(self, torch: TorchSource) -> None:
        self._torch = torch
        self._trees: dict[str, ast.Module] = {}
        self._to_one = cache(self._search)

    def to(self, added: Mapping[str, set[str]]) -> dict[str, set[str]]:
        """Return the functions that may reach the added ones. Both are given as names, by file."""
        found: dict[str, set[str]] = {}
        for path, names in added.items():
            for name in names:
                for other, scope in self._to_one(path, name):
                    found.setdefault(other, set()).add(scope)
        return found

    def _search(self, own: str, qualified: str) -> set[tuple[str, str]]:
        try:
            return set(self._places(own, qualified))
        except UNPARSABLE:
            return {(own, MODULE)}

    def _places(self, own: str, qualified: str) -> Iterator[tuple[str, str]]:
        *owners, name = qualified.split(".")
        family = self._family(owners[-1], name) if owners and own.startswith(_DYNAMO) else None
        # The handlers of opcodes and of guards are gathered on import.
        is_hidden = owners and (family is None or name.isupper())
        others = {x for x, data in self._files.items() if name.encode() in data}
        if is_hidden or sum(not x.startswith(_DYNAMO) for x in others) > _MAX_OTHER_FILES:
            yield own, MODULE
            return
        yield own, qualified  # for a run that was made after it was added
        for path in self._files:
            if path.startswith(_DYNAMO) or path in others:
                for node, scope, owner in _nodes(self._tree(path)):
                    if family and isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                        is_kin = owner in family.members or not path.startswith(_DYNAMO)
                        if is_kin and node.name == name:
                            yield path, scope
                    elif _spells(node, name) or (
                        _finds_method(node, name, scope, owner, family)
                        if family
                        else _finds_function(node, name, is_own_file=path == own)
                    ):
                        yield path, scope

    @cached_property
    def _files(self) -> dict[str, bytes]:
        paths = filter(Path.is_file, map(Path, self._torch.files(".py")))
        return {path.relative_to(self._torch.root).as_posix(): read_bytes(path) for path in paths}

    def _tree(self, path: str) -> ast.Module:
        if path not in self._trees:
            self._trees[path] = parse_quietly(importlib.util.decode_source(self._files[path]))
        return self._trees[path]

    @cached_property
    def _classes(self) -> dict[str, list[ast.ClassDef]]:
        found: dict[str, list[ast.ClassDef]] = {}
        for path in self._files:
            for node in ast.walk(self._tree(path)) if path.startswith(_DYNAMO) else ():
                if isinstance(node, ast.ClassDef):
                    found.setdefault(node.name, []).append(node)
        return found

    def _family(self, owner: str, name: str) -> _Family | None:
        """Return the class's family, or None where a base lies outside Dynamo and is not read."""
        bases = {
            each: {_base_name(base) for node in nodes for base in node.bases} - _HARMLESS_BASES
            for each, nodes in self._classes.items()
        }
        below = {each: {x for x in bases if each in bases[x]} for each in bases}
        heirs = _closure({owner}, below)
        members = _closure(heirs, bases)
        if any(len(self._classes.get(each, ())) != 1 for each in members):
            return None
        inherited = [
            node
            for each in _closure(bases[owner], bases)
            for node in self._classes[each][0].body
            if isinstance(node, ast.FunctionDef) and node.name == name
        ]
        starts_at_once = all(is_plain(each) and not yields(each) for each in inherited)
        return _Family(heirs, members, bool(inherited) and starts_at_once)


def _base_name(base: ast.expr) -> str:
    return ast.unparse(base).partition("[")[0].removeprefix("variables.")


def _closure(start: set[str], edges: Mapping[str, set[str]]) -> set[str]:
    more = start.union(*(edges.get(each, ()) for each in start))
    return start if more == start else _closure(more, edges)


class _Called(ast.Attribute):
    """The `x.name` of a call `x.name(...)`."""


def _nodes(tree: ast.Module) -> Iterator[tuple[ast.AST, str, str]]:
    """Yield each node but docstrings, with the function that evaluates it and its class."""
    waiting: list[tuple[ast.AST, str, str, str]] = [(tree, MODULE, "", "")]
    while waiting:
        node, scope, prefix, owner = waiting.pop()
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            inner = prefix + node.name
            yield node, inner, owner
            waiting += [(each, inner, f"{inner}.", owner) for each in node.body]
            children = [node.args, *node.decorator_list]
        elif isinstance(node, ast.ClassDef):
            prefix, owner = f"{prefix}{node.name}.", node.name
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            continue
        else:
            yield node, scope, owner
            if isinstance(node, ast.Call) and isinstance(called := node.func, ast.Attribute):
                children[0] = _Called(called.value, called.attr, called.ctx)
        waiting += [(each, scope, prefix, owner) for each in children]


def _spells(node: ast.AST, name: str) -> bool:
    """Return whether it is a string with the name in it, or with the name's start or end."""
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        return False
    return any(
        word == name
        or (word.endswith("_") and name.startswith(word))
        or (word.startswith("_") and name.endswith(word))
        for word in re.findall(r"\w*[^\W_]\w*", node.value.replace("%s", " "))
    )


def _finds_function(node: ast.AST, name: str, *, is_own_file: bool) -> bool:
    match node:
        case ast.Name(word) | ast.Attribute(_, word) | ast.alias(word):
            return word == name or (is_own_file and word == "globals")
    return False


def _finds_method(node: ast.AST, name: str, scope: str, owner: str, family: _Family) -> bool:
    match node:
        case ast.Attribute(ast.Name(whose), "__dict__"):
            return whose in family.heirs
        case ast.Attribute(_, word):
            return word == name and not (family.overrides and isinstance(node, _Called))
        case ast.Name(word):
            return word == name and scope == MODULE
        case ast.Call(ast.Name("dir" | "vars"), [ast.Name(whose)]):
            return whose in family.heirs or (whose in ("self", "cls") and owner in family.members)
        case ast.Call(ast.Name("getattr" | "hasattr"), [ast.Name("self"), wanted, *_]):
            return owner in family.members and not isinstance(wanted, ast.Constant | ast.JoinedStr)
    return False
