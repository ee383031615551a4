"""Logging is skipped while compiling.

    logger.debug("%s", x)    ->    if not torch.compiler.is_compiling():
                                       logger.debug("%s", x)

It is safe where the statement only logs. The message is lost, so `defer-logging` is tried first.
"""

import ast

from registry_tools.catalogue.shapes import callee, is_logging
from registry_tools.remedies.rewrites.spot import (
    Rewrite,
    Spot,
    UnsafeError,
    is_in_place,
    skipped_while_compiling,
)

_READING = set(
    """print format join str repr len int float bool round type tuple list abs min max sum any all
    isinstance item tolist numpy cpu detach mean std var norm size dim numel isnan isinf isfinite
    isin argmax amax amin sqrt exp log get keys values items isEnabledFor debug info warn warning
    warning_once info_once error critical get_rank is_floating_point is_tensor""".split()  # noqa: SIM905
)


def require_no_effect(statement: ast.stmt) -> None:
    for node in ast.walk(statement):
        name = callee(node).rpartition(".")[2]
        if (
            isinstance(node, ast.NamedExpr)
            or is_in_place(name)
            or (isinstance(node, ast.Call) and name not in _READING)
        ):
            raise UnsafeError(f"`{ast.unparse(node)}` may do more than give the message a value")


def rewrite(spot: Spot) -> Rewrite | None:
    statement = spot.statement
    if not is_logging(statement) or (code := spot.source.statement_code(statement)) is None:
        return None
    require_no_effect(statement)
    if any(
        isinstance(x, ast.keyword) and x.arg == "file" and "std" not in ast.unparse(x)
        for x in ast.walk(statement)
    ):
        raise UnsafeError("it writes to a file")
    if '"""' in code or "'''" in code:
        raise UnsafeError("indenting its text would change it")
    edit = spot.source.replace_statements([statement], skipped_while_compiling(code))
    return spot.rewrite(edit, "The message is no longer printed in compiled code.", silences=True)
