"""What a drill and those who order it must agree on. It imports no torch."""

import ast

AS_GIVEN = "the data as it was"
"""The name of the variation that changes nothing."""


def operands_of(test: ast.expr) -> list[ast.expr]:
    """Return what `and`, `or` and `not` combine in a test, but for constants."""
    match test:
        case ast.BoolOp(_, parts):
            return [each for part in parts for each in operands_of(part)]
        case ast.UnaryOp(ast.Not(), part):
            return operands_of(part)
    return [] if isinstance(test, ast.Constant) else [test]
