"""The functions and classes of a module, by the names with which Python finds them."""

import ast
from collections.abc import Collection, Iterator, Sequence

from registry_tools.support.syntax import parse_quietly
from registry_tools.usercode.files import Line, text_of

Definition = ast.FunctionDef | ast.ClassDef


def definitions(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, Definition]]:
    """Yields each with its qualified name, which has `<locals>` where it is inside a function."""
    for part in ast.iter_child_nodes(node):
        if isinstance(part, Definition):
            yield prefix + part.name, part
            step = "." if isinstance(part, ast.ClassDef) else ".<locals>."
            yield from definitions(part, prefix + part.name + step)
        elif not isinstance(part, ast.expr):
            yield from definitions(part, prefix)


def first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def with_decorator(lines: Sequence[Line], names: Collection[str], code: str) -> Sequence[Line]:
    """Puts it on those functions in place of the blank line or comment above, so no line moves."""
    result = list(lines)
    for name, node in definitions(parse_quietly(text_of(lines))) if names else ():
        above = first_line(node) - 2
        is_free = above >= 0 and result[above].text.lstrip()[:1] in ("", "#")
        if name in names and isinstance(node, ast.FunctionDef) and is_free:
            indent = lines[node.lineno - 1].text[: node.col_offset]
            result[above] = result[above]._replace(text=f"{indent}@{code}\n", saved=None)
    return result
