"""A parsed module: the statement or function at a line, and what lies around a node."""

import ast
from collections.abc import Iterator
from functools import cached_property

from registry_tools.messages.model import Frame
from registry_tools.support.syntax import parse_quietly

FEEDING_STEPS = 3


class Tree:
    """A tree is a parsed module that knows the way up from each node."""

    def __init__(self, text: str) -> None:
        self.text, self.root = text, parse_quietly(text)
        self._parents = {
            child: node for node in ast.walk(self.root) for child in ast.iter_child_nodes(node)
        }

    def parent(self, node: ast.AST) -> ast.AST:
        return self._parents.get(node, self.root)

    def around(self, node: ast.AST) -> list[ast.AST]:
        """Return the nodes that hold this one, the innermost first."""
        found = []
        while node in self._parents:
            found.append(node := self._parents[node])
        return found

    def top(self, node: ast.stmt) -> ast.stmt:
        """Return the statement of the module that holds this one, or is this one."""
        return [each for each in (node, *self.around(node)) if isinstance(each, ast.stmt)][-1]

    def class_around(self, node: ast.AST) -> ast.ClassDef | None:
        return next((x for x in self.around(node) if isinstance(x, ast.ClassDef)), None)

    @cached_property
    def definitions(self) -> list[tuple[str, ast.FunctionDef | ast.ClassDef]]:
        """Return each function and class with the name that its `__qualname__` would have."""
        return list(_definitions(self.root, ""))

    def function_of(self, frame: Frame) -> tuple[str, ast.FunctionDef] | None:
        """Return the function that a frame of a stack runs, with its qualified name."""
        for name, node in reversed(self.definitions):
            holds = first_line(node) <= frame.line <= (node.end_lineno or 0)
            if holds and isinstance(node, ast.FunctionDef) and node.name == frame.function:
                return name, node
        return None

    def function_starting(self, line: int) -> ast.FunctionDef | ast.Lambda | None:
        found = (x for x in ast.walk(self.root) if isinstance(x, ast.FunctionDef | ast.Lambda))
        return next((each for each in found if first_line(each) == line), None)

    @cached_property
    def _names(self) -> set[str]:
        return {
            name
            for node in self._parents
            for key in ("id", "name", "arg")
            if (name := getattr(node, key, None))
        }

    def fresh_name(self, wanted: str) -> str:
        number = 1
        while (name := wanted if number == 1 else f"{wanted}_{number}") in self._names:
            number += 1
        return name

    def statement_at(self, line: int) -> ast.stmt | None:
        found, nodes = None, list(ast.iter_child_nodes(self.root))
        while nodes:
            node = nodes.pop(0)
            if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0):
                if found and found.lineno == node.lineno:  # as in `if x: raise`
                    break
                found, nodes = node, list(ast.iter_child_nodes(node))
            elif isinstance(node, ast.ExceptHandler | ast.match_case):
                nodes += node.body
        return found

    def block_of(self, node: ast.stmt) -> list[ast.stmt]:
        blocks = (getattr(self.parent(node), name, []) for name in ("body", "orelse", "finalbody"))
        return next((each for each in blocks if node in each), [node])

    def scope(self, node: ast.AST) -> ast.AST:
        return next((x for x in self.around(node) if isinstance(x, ast.FunctionDef)), self.root)

    def is_in_loop(self, node: ast.AST) -> bool:
        around = self.around(node)
        inside = around[: around.index(self.scope(node))] if around else []
        return any(isinstance(each, ast.For | ast.While) for each in inside)

    def values_of(self, name: str, before: ast.stmt) -> list[ast.expr]:
        """Return what the earlier lines of a function assign to a name, in their order."""
        found = [
            node.value
            for node in ast.walk(self.scope(before))
            if isinstance(node, ast.Assign) and node.lineno < before.lineno
            if any(
                isinstance(x, ast.Name) and x.id == name
                for each in node.targets
                for x in ast.walk(each)
                if not isinstance(each, ast.Subscript | ast.Attribute)
            )
        ]
        return sorted(found, key=lambda each: each.lineno)

    def feeding(self, value: ast.AST, at: ast.stmt) -> list[ast.AST]:
        """Return the value, and those that were last assigned to its names, a few steps back."""
        found, newest = [value], [value]
        for _ in range(FEEDING_STEPS):
            names = {x.id for each in newest for x in ast.walk(each) if isinstance(x, ast.Name)}
            newest = [
                x for name in sorted(names) for x in self.values_of(name, at)[-1:] if x not in found
            ]
            found += newest
        return found


def _definitions(
    node: ast.AST, prefix: str
) -> Iterator[tuple[str, ast.FunctionDef | ast.ClassDef]]:
    for part in ast.iter_child_nodes(node):
        if isinstance(part, ast.FunctionDef | ast.ClassDef):
            yield prefix + part.name, part
            step = "." if isinstance(part, ast.ClassDef) else ".<locals>."
            yield from _definitions(part, prefix + part.name + step)
        elif not isinstance(part, ast.expr):
            yield from _definitions(part, prefix)


def first_line(node: ast.stmt | ast.expr) -> int:
    """Return the line on which a node starts, which is that of its first decorator, if any."""
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def callee(node: ast.AST) -> str:
    """Return what a call calls: `torch.cuda.empty_cache`, or `.item` on a computed value."""
    if not isinstance(node, ast.Call):
        return ""
    parts, owner = [], node.func
    while isinstance(owner, ast.Attribute):
        parts.append(owner.attr)
        owner = owner.value
    return ".".join([owner.id if isinstance(owner, ast.Name) else "", *reversed(parts)])


def header_nodes(statement: ast.stmt) -> Iterator[ast.AST]:
    """Yield the nodes of a statement's own expressions, without the statements inside it."""
    for part in ast.iter_child_nodes(statement):
        if isinstance(part, ast.expr | ast.withitem):
            yield from ast.walk(part)
