"""The line that assigns what a guard failed on, where the source leaves only one candidate."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from registry_tools.inprocess.watching.guard_text import FailedGuard
from registry_tools.messages.model import Frame
from registry_tools.usercode.files import Sources
from registry_tools.usercode.places import origin_of
from registry_tools.usercode.tree import Tree, callee


class Setter(NamedTuple):
    place: Frame
    is_compiled: bool = False
    """The compiled function itself leads to it."""


def _stores(trees: dict[str, Tree], ending: str) -> Iterator[tuple[str, Tree, ast.expr]]:
    """Yield the targets that end so, except where a constructor gives its own first value."""
    for path, tree in trees.items():
        for node in ast.walk(tree.root):
            if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
                text = ast.unparse(node)
                is_first = getattr(tree.scope(node), "name", "") == "__init__"
                if text.endswith(ending) and not (is_first and text == f"self{ending}"):
                    yield path, tree, node


def _reached(holder: ast.ClassDef, start: str | None) -> list[ast.AST]:
    """Return the method of that name, and those that it calls on `self`."""
    methods = {x.name: x for x in holder.body if isinstance(x, ast.FunctionDef)}
    found: list[ast.AST] = [methods.pop(start)] if start in methods else []
    for method in found:
        called = {x[5:] for x in map(callee, ast.walk(method)) if x.startswith("self.")}
        found += [methods.pop(name) for name in called & methods.keys()]
    return found


def _of_attribute(guard: FailedGuard, function: Frame, trees: dict[str, Tree]) -> Setter | None:
    owner, _, name = guard.source.rpartition(".")
    stores = []
    for path, tree, node in _stores(trees, f".{name}"):
        around = tree.class_around(node)
        if ast.unparse(node) != f"self.{name}":
            return None  # it may be the same object
        if around and (path, around.name) == guard.holder:
            stores.append((path, tree, node, around))
    if len(stores) != 1:
        return None
    path, tree, node, holder = stores[0]
    start = function.function if owner == "self" else "forward"
    return Setter(Frame(path, node.lineno), tree.scope(node) in _reached(holder, start))


def _of_rate(callers: Sequence[Frame], trees: dict[str, Tree]) -> Setter | None:
    """Return the one line that sets a learning rate, if its loop also makes the call."""
    stores = list(_stores(trees, "['lr']"))
    if len(stores) != 1:
        return None
    path, tree, node = stores[0]
    loops = [x for x in tree.around(node) if isinstance(x, ast.For | ast.While)]
    heads = [node, *(x.iter for x in loops if isinstance(x, ast.For))]
    lines = [each.line for each in callers if each.path == path]
    if (
        isinstance(tree.parent(node), ast.Assign)
        and any(".param_groups" in ast.unparse(each) for each in heads)
        and any(x.lineno <= line <= (x.end_lineno or 0) for x in loops for line in lines)
    ):
        return Setter(Frame(path, node.lineno))
    return None


def assignment_of(guard: FailedGuard, function: Frame, callers: Sequence[Frame]) -> Setter | None:
    is_rate = re.search(r"\.param_groups\[\d+\]\['lr'\]$", guard.source)
    if guard.kind not in ("value", "object") or not (is_rate or guard.holder):
        return None
    reader = Sources()
    paths = {each.path for each in (function, *callers) if origin_of(each.path) == "user"}
    paths.update(guard.holder[:1] if guard.holder else ())
    trees = {path: tree for path in paths if (tree := reader.tree(path))}
    try:
        return _of_rate(callers, trees) if is_rate else _of_attribute(guard, function, trees)
    except RecursionError:  # `ast.unparse`, on a very deep expression
        return None
