"""The operands of a test, the ways through it, and marking them in the source for a drill."""

import ast
from collections.abc import Callable, Collection, Iterator, Sequence

from registry_tools.inprocess.drills.conditions import operands_of
from registry_tools.support.syntax import parse_quietly
from registry_tools.usercode.files import Line, text_of
from registry_tools.usercode.tree import callee

_Path = dict[str, bool]
_CHOOSING = ("torch.where", "torch.cond", "torch._assert_async")


def operands_in(node: ast.AST) -> list[ast.expr]:
    tests = (x.test for x in ast.walk(node) if isinstance(x, ast.If | ast.IfExp | ast.Assert))
    return [each for test in tests for each in operands_of(test)]


def _evaluations(test: ast.expr) -> list[tuple[_Path, bool]]:
    match test:
        case ast.Constant(value):
            return [({}, bool(value))]
        case ast.UnaryOp(ast.Not(), part):
            return [(path, not truth) for path, truth in _evaluations(part)]
        case ast.BoolOp(operator, [first, *rest]) if rest:
            deciding, found = isinstance(operator, ast.Or), _evaluations(first)
            # One way to get past the first operand is enough, or their number would multiply.
            past = next((path for path, truth in found if truth != deciding), {})
            later = [(past | x, truth) for x, truth in _evaluations(ast.BoolOp(operator, rest))]
            return [each for each in found if each[0] != past] + later
        case ast.BoolOp(_, [only]):
            return _evaluations(only)
    return [({ast.unparse(test): truth}, truth) for truth in (True, False)]


def paths_through(node: ast.AST, touched: Collection[str]) -> list[_Path]:
    """Return ways through the tests on which each touched operand is true, and is false."""

    def below(nodes: Sequence[ast.AST]) -> list[_Path]:
        return [path for each in nodes for path in paths_through(each, touched)]

    if not isinstance(node, ast.If | ast.IfExp | ast.Assert):
        return below([*ast.iter_child_nodes(node)])
    if not any(ast.unparse(each) in touched for each in operands_of(node.test)):
        return []
    ways = _evaluations(node.test)
    found = [path for path, _ in ways]
    for truth, name in (
        (True, "body"),
        (False, "msg" if isinstance(node, ast.Assert) else "orelse"),
    ):
        arm = getattr(node, name, None) or []
        leading = next((path for path, result in ways if result == truth), {})
        found += [leading | path for path in below(arm if isinstance(arm, list) else [arm])]
    return found + below([*ast.iter_child_nodes(node.test)])


def _parts(node: ast.expr) -> Iterator[ast.expr]:
    yield node
    if isinstance(node, ast.BoolOp | ast.UnaryOp | ast.BinOp):
        parts = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
        yield from (inner for each in parts for inner in _parts(each))


def markable(lines: Sequence[Line]) -> Iterator[tuple[ast.expr, Line]]:
    """Yield all that may be an operand, also of a choice in a graph, the outer ones first."""
    for node in ast.walk(parse_quietly(text_of(lines))):
        tests = [node.test] if isinstance(node, ast.If | ast.IfExp | ast.Assert) else []
        tests += node.args[:1] if isinstance(node, ast.Call) and callee(node) in _CHOOSING else []
        yield from ((each, lines[each.lineno - 1]) for test in tests for each in _parts(test))


def marked(lines: Sequence[Line], name_of: Callable[[str, Line], int | None]) -> list[Line]:
    """Return the lines with `_regtool_way(3, ...)` around each operand that gets a number."""
    inserts: list[tuple[int, int, str]] = []
    inside: set[ast.AST] = set()
    for operand, line in markable(lines):
        if operand not in inside and (name := name_of(ast.unparse(operand), line)):
            assert operand.end_lineno and operand.end_col_offset
            inside.update(ast.walk(operand))
            inserts.append((operand.lineno, operand.col_offset, f" _regtool_way({name}, ("))
            inserts.append((operand.end_lineno, operand.end_col_offset, "))"))
    result = list(lines)
    for number, column, code in sorted(inserts, reverse=True):
        data = result[number - 1].text.encode()  # `ast` counts bytes
        text = data[:column].decode() + code + data[column:].decode()
        result[number - 1] = result[number - 1]._replace(text=text, saved=None)
    return result
