"""The argument of a call that a parameter of the called function gets."""

import ast
import builtins
import re

from registry_tools.usercode.tree import Tree, callee, header_nodes

_STEP = re.compile(r"\[(?:(\d+)|'([^']*)')\]")


def function_at(tree: Tree, line: int) -> ast.FunctionDef | ast.Lambda | None:
    """`line` is that of its first decorator, as Python counts."""
    for node in ast.walk(tree.root):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
            if first == line:
                return node
    return None


def call_at(tree: Tree, line: int, name: str | None) -> ast.Call | None:
    """The call of that name on the line. A compiled function may have any, so else the only one
    that may be compiled."""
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
) -> tuple[ast.expr, str] | None:
    """For a source such as `batch['ids']`, the argument, and the way from that to the value."""
    name = re.split(r"\W", source)[0]
    rest, given = source[len(name) :], function.args
    positional = [each.arg for each in (*given.posonlyargs, *given.args)]
    positional = positional[positional[:1] in (["self"], ["cls"]) :]
    index = positional.index(name) if name in positional else None
    if name in (each.arg for each in (given.vararg, given.kwarg) if each):
        if not (step := _STEP.match(rest)):
            return None
        index = len(positional) + int(step[1]) if step[1] else None
        name, rest = step[2] or "", rest[step.end() :]
    elif index is None and name not in (each.arg for each in given.kwonlyargs):
        return None
    for keyword in call.keywords:
        if keyword.arg == name:
            return keyword.value, rest
    for number, argument in enumerate(call.args if index is not None else ()):
        if isinstance(argument, ast.Starred):
            is_last = number == len(call.args) - 1
            return (argument.value, f"[{(index or 0) - number}]{rest}") if is_last else None
        if number == index:
            return argument, rest
    spread = [each.value for each in call.keywords if each.arg is None]
    return (spread[0], f'["{name}"]{rest}') if name and len(spread) == 1 else None
