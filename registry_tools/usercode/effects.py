"""Whether an expression does more than compute a value."""

import ast
import re

from registry_tools.usercode.tree import callee

RANDOM = re.compile(r"rand|dropout|bernoulli|multinomial|normal$|sample|shuffle|choice")
_CHANGING = set(
    """append extend pop update insert remove setdefault next step backward setattr print write
    register_buffer""".split()  # noqa: SIM905
)


def has_side_effect(node: ast.AST) -> bool:
    name = callee(node).rpartition(".")[2]
    return (
        (isinstance(node, ast.keyword) and node.arg in ("out", "inplace"))
        or is_in_place(name)
        or name in _CHANGING
        or isinstance(node, ast.NamedExpr | ast.Yield | ast.Await)
    )


def is_in_place(method: str) -> bool:
    return method.endswith("_") and not method.endswith("__")
