"""The argument of a call that a parameter of the called function gets."""

import ast
import builtins
import re
from itertools import takewhile

from registry_tools.usercode.tree import Tree, callee, header_nodes

_PARAMETER = re.compile(r"(\w+)(?:\[(?:(\d+)|'([^']+)')\])?")


def call_at(tree: Tree, line: int, name: str | None) -> ast.Call | None:
    """Return the call of that name on the line, or else the only one that may be compiled."""
    statement = tree.statement_at(line)
    calls = [
        node
        for node in (header_nodes(statement) if statement else ())
        if isinstance(node, ast.Call) and node.lineno <= line <= (node.end_lineno or 0)
        if node.args or node.keywords
    ]
    named = [each for each in calls if name and callee(each).rpartition(".")[2].endswith(name)]
    others = [
        each
        for each in calls
        if not (hasattr(builtins, callee(each)) or re.match(r"(torch|F|nn|math)?\.", callee(each)))
        if not re.search(r"\.(append|to|view|reshape|add_?|update)$", callee(each))
    ]
    # Of `criterion(model(x), y)`, a model is the inner one.
    inner = [x for x in others if not any(y in ast.walk(x) for y in others if y is not x)]
    return next((each[0] for each in (named, others, inner) if len(each) == 1), None)


def argument_for(
    source: str, function: ast.FunctionDef | ast.Lambda, call: ast.Call
) -> ast.expr | None:
    """Return the argument that a guard's source, such as `rate` or `args[1]`, stands for."""
    if not (found := _PARAMETER.fullmatch(source)):
        return None
    (name, number, key), given = found.groups(), function.args
    positional = [each.arg for each in (*given.posonlyargs, *given.args)]
    if positional[:1] in (["self"], ["cls"]):
        del positional[0]
    index = positional.index(name) if name in positional else None
    if number or key:
        if name not in (each.arg for each in (given.vararg, given.kwarg) if each):
            return None
        name, index = key or "", len(positional) + int(number) if number else None
    elif index is None and name not in (each.arg for each in given.kwonlyargs):
        return None
    plain = list(takewhile(lambda each: not isinstance(each, ast.Starred), call.args))
    by_place = plain[index] if index is not None and index < len(plain) else None
    return next((each.value for each in call.keywords if each.arg == name), by_place)
