"""The operands of a test: what `and`, `or` and `not` combine. Rewrites and drills must agree."""

import ast


def operands_of(test: ast.expr) -> list[ast.expr]:
    match test:
        case ast.BoolOp(_, parts):
            return [each for part in parts for each in operands_of(part)]
        case ast.UnaryOp(ast.Not(), part):
            return operands_of(part)
    return [] if isinstance(test, ast.Constant) else [test]
