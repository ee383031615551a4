"""A number that is taken out of a tensor only to compute with it stays in the tensor.

    scale = x.abs().max().item()    ->    scale = x.abs().max().detach()
    return x / scale

`item` cuts the gradient, and so `detach` takes its place. It is safe where the value is only added,
subtracted, multiplied or divided, or is a bound of `clamp`. A number that is stored, returned,
printed, compared or used as a size has to stay a number.
"""

import ast

from registry_tools.catalogue.shapes import callee, header_nodes
from registry_tools.remedies.rewrites.spot import Rewrite, Spot, UnsafeError

_PRICE = "It is computed in the tensor's precision, and a division by zero no longer raises."
_TAKE_TENSORS = ("clamp", "clip", "clamp_min", "clamp_max", "mul", "div", "add", "sub")


def rewrite(spot: Spot) -> Rewrite | None:
    for node in header_nodes(spot.statement) if spot.needs_value else ():
        match node:
            case ast.Call(ast.Attribute(tensor, "item"), []) | ast.Call(
                ast.Name("float"), [ast.Call() as tensor]
            ):
                if not node.lineno <= spot.line <= (node.end_lineno or 0):
                    continue
                if isinstance(spot.statement, ast.If | ast.Assert):
                    return None
                _require_arithmetic(node, spot, set())
                code = spot.source.code(tensor)
                code = (
                    f"({code})"
                    if not isinstance(tensor, ast.Name | ast.Call | ast.Attribute | ast.Subscript)
                    else code
                )
                return spot.rewrite(
                    spot.source.replace_expression(node, f"{code}.detach()"), _PRICE
                )
    return None


def _require_arithmetic(value: ast.AST, spot: Spot, followed: set[str]) -> None:
    """Follows the number until it meets what may be a tensor. The trial shows whether it is."""
    tree = spot.source.tree
    user = tree.parent(value)
    match tree.parent(user) if isinstance(user, ast.keyword) else user:
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div(), right):
            other = right if left is value else left
            if isinstance(other, ast.List | ast.Tuple):
                raise UnsafeError("the number is the length of a list")
            if isinstance(other, ast.Constant):
                _require_arithmetic(user, spot, followed)
        case ast.UnaryOp(ast.USub()):
            _require_arithmetic(user, spot, followed)
        case ast.Call() as call if callee(call).endswith(_TAKE_TENSORS):
            pass
        case ast.Assign([ast.Name(name)]) as assignment:
            for each in spot.later_nodes(assignment) if name not in followed else ():
                if (
                    isinstance(each, ast.Name)
                    and each.id == name
                    and isinstance(each.ctx, ast.Load)
                ):
                    _require_arithmetic(each, spot, followed | {name})
        case _:
            raise UnsafeError(f"line {getattr(value, 'lineno', spot.line)} needs it as a number")
