"""What the arm of a branch does: whether it only logs, and whether it raises."""

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

from registry_tools.usercode.tree import callee

_LOGGING = re.compile(
    r"print|(warnings\.|rank_zero_)?warn|(.*\.)?_*(log|logger|logging|LOG|LOGGER)\."
    r"(debug|info|info_once|warn|warning|warning_once|error|critical|log)"
)


def is_logging(node: ast.AST) -> bool:
    """Whether a statement does nothing but log, perhaps under a condition."""
    if isinstance(node, ast.If):
        return all(map(is_logging, node.body + node.orelse))
    return isinstance(node, ast.Expr) and is_logging_call(node.value)


def is_logging_call(node: ast.AST) -> bool:
    return bool(_LOGGING.fullmatch(callee(node)))


class Failure(NamedTuple):
    error: str | None
    """Its class. None for a bare `raise`."""
    message: ast.expr | None


def failure_of(arm: Sequence[ast.stmt]) -> Failure | None:
    """The error with which an arm always ends."""
    match arm[-1:]:
        case [ast.Raise(None)]:
            return Failure(None, None)
        case [ast.Raise(ast.expr() as raised)]:
            error = (callee(raised) or ast.unparse(raised)).rpartition(".")[2]
            return Failure(error, next(iter(getattr(raised, "args", ())), None))
        case [ast.Assert(ast.Constant(False), message)]:
            return Failure("AssertionError", message)
        case [ast.Expr(ast.Call(ast.Attribute(_, "_assert"), [ast.Constant(False), *words]))]:
            return Failure("AssertionError", next(iter(words), None))
    return None
