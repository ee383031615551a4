"""Arguments of the wrong kind, which crash torch or garble its message."""

import ast
from collections.abc import Iterable, Iterator, Mapping

from registry_tools.callsites.expressions import Evaluator, is_never_text, last_name
from registry_tools.callsites.signatures import suggestion
from registry_tools.callsites.values import STRING_FOR_LIST, Environment, Hints


def kind_faults(
    fields: Mapping[str, ast.expr], evaluator: Evaluator, known: Environment
) -> Iterator[str]:
    for name, node in fields.items():
        if name == "hints":
            if isinstance(node, ast.JoinedStr):
                yield STRING_FOR_LIST
            elif isinstance(node, ast.Constant) and not isinstance(node.value, str):
                yield f"`hints` must be a list of strings, and is `{node.value!r}`."
        elif is_never_text(node):
            yield f"`{name}` must be a string, and is `{ast.unparse(node)}`."
        elif not isinstance(node, ast.Constant | ast.JoinedStr) and any(
            isinstance(value, Hints) for value in evaluator.values(node, known)
        ):
            yield f"`{name}` must be a string, and is a tuple or a list. Look for a stray comma."


def undefined_hint_classes(
    nodes: Iterable[ast.AST], module_names: set[str], defined: list[str]
) -> Iterator[str]:
    """`module_names` are those under which the file knows `graph_break_hints`."""
    for node in nodes:
        if (
            isinstance(node, ast.Attribute)
            and last_name(node.value) in module_names
            and node.attr not in defined
        ):
            yield f"graph_break_hints.py defines no `{node.attr}`.{suggestion(node.attr, defined)}"
