"""Logging is skipped while compiling.

    logger.debug("%s", x)    ->    if not torch.compiler.is_compiling():
                                       logger.debug("%s", x)

The message is lost, so it is unsafe. It serves where `in-graph` cannot, as for `self.logger`.
"""

import ast

from registry_tools.remedies.rewrites.target import Rewrite, Target, skipped_while_compiling
from registry_tools.usercode.arms import is_logging
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.effects import is_in_place
from registry_tools.usercode.operands import operands_in
from registry_tools.usercode.tree import callee

READING = set(
    """print format join str repr len int float bool round type tuple list abs min max sum any all
    isinstance item tolist numpy cpu detach mean std var norm size dim numel isnan isinf isfinite
    isin argmax amax amin sqrt exp log get keys values items isEnabledFor debug info warn warning
    warning_once info_once error critical get_rank is_floating_point is_tensor
    where""".split()  # noqa: SIM905
)


def _require_no_effect(statement: ast.stmt) -> None:
    for node in ast.walk(statement):
        name = callee(node).rpartition(".")[2]
        if (
            isinstance(node, ast.NamedExpr)
            or is_in_place(name)
            or (isinstance(node, ast.Call) and name not in READING)
        ):
            raise UnsafeError(f"`{ast.unparse(node)}` may do more than give the message a value")


def rewrite(target: Target) -> Rewrite | None:
    statement = target.statement
    if not is_logging(statement):
        return None
    _require_no_effect(statement)
    if any(
        isinstance(x, ast.keyword) and x.arg == "file" and "std" not in ast.unparse(x)
        for x in ast.walk(statement)
    ):
        raise UnsafeError("it writes to a file")
    code = skipped_while_compiling(target.source.statement_code(statement))
    edit = target.source.replace_statements([statement], code)
    found = target.rewrite(edit, "", changes="compiled code no longer prints the message")
    return found.touching(statement, [(each, each) for each in operands_in(statement)])
