"""Finds the call of `torch.compile` on a line of the user's."""

import ast
from collections.abc import Iterator
from typing import Literal, NamedTuple

from registry_tools.usercode.editing import Source
from registry_tools.usercode.tree import first_line


class CompileCall(NamedTuple):
    form: Literal["call", "in place", "decorator"]
    """The forms are `torch.compile(model)`, `model.compile()` and `@torch.compile`."""
    node: ast.expr
    statement: ast.stmt

    def options(self, source: Source) -> list[str]:
        keywords = getattr(self.node, "keywords", ())
        return [f"{x.arg}={source.code(x.value)}" if x.arg else ast.unparse(x) for x in keywords]


def _is_compile(node: ast.AST) -> bool:
    name = node.func if isinstance(node, ast.Call) else node
    return getattr(name, "attr", None) == "compile" and ast.unparse(name) != "re.compile"


def arguments_named(name: str, value: str, tree: ast.AST) -> Iterator[ast.keyword]:
    calls = (each for each in ast.walk(tree) if isinstance(each, ast.Call) and _is_compile(each))
    return (x for each in calls for x in each.keywords if ast.unparse(x) == f"{name}={value}")


def compile_call_at(source: Source, line: int) -> CompileCall | None:
    """Return the call of `torch.compile` on a line, if there is just one, in a known form."""
    found = []
    for node in ast.walk(source.tree.root):
        parent = source.tree.parent(node)
        if not (isinstance(node, ast.expr) and _is_compile(node)):
            continue
        if isinstance(parent, ast.FunctionDef) and node in parent.decorator_list:
            if first_line(parent) <= line <= parent.lineno:
                found.append(CompileCall("decorator", node, parent))
        elif isinstance(node, ast.Call) and node.lineno <= line <= (node.end_lineno or 0):
            statement = next(x for x in source.tree.around(node) if isinstance(x, ast.stmt))
            if node.args:
                found.append(CompileCall("call", node, statement))
            elif isinstance(parent, ast.Expr):
                found.append(CompileCall("in place", node, statement))
    return found[0] if len(found) == 1 else None
