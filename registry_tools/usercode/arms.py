"""What the arm of a branch does: whether it only logs, and whether it raises."""

import ast
import re
from collections.abc import Sequence

from registry_tools.usercode.tree import callee

_LOGGING = re.compile(
    r"print|(warnings\.|rank_zero_)?warn|(.*\.)?_*(log|logger|logging|LOG|LOGGER)\."
    r"(debug|info|info_once|warn|warning|warning_once|error|critical|log)"
)


def is_logging(node: ast.AST) -> bool:
    """Tell whether a statement does nothing but log, perhaps under a condition."""
    if isinstance(node, ast.If):
        return all(map(is_logging, node.body + node.orelse))
    return isinstance(node, ast.Expr) and is_logging_call(node.value)


def is_logging_call(node: ast.AST) -> bool:
    return bool(_LOGGING.fullmatch(callee(node)))


def always_raises(arm: Sequence[ast.stmt]) -> bool:
    match arm[-1:]:
        case [ast.Raise() | ast.Assert(ast.Constant(False))]:
            return True
        case [ast.Expr(ast.Call(ast.Attribute(_, "_assert"), [ast.Constant(False), *_]))]:
            return True
    return False
