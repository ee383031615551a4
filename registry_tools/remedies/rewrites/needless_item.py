"""A number that is taken out of a tensor only to compute with it stays in the tensor.

    scale = x.abs().max().item()    ->    scale = x.abs().max().detach()
    return x / scale

`item` cuts the gradient, and so `detach` takes its place. It is safe where the value is only added,
subtracted, multiplied or divided, or is a bound of `clamp`. It may also decide a branch, which then
breaks in its place and gets a rewrite of its own. A number that is stored, returned, printed or
used as a size has to stay a number.
"""

import ast

from registry_tools.remedies.rewrites.target import Rewrite, Target
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.tree import callee, header_nodes

_PRICE = "It is computed in the tensor's precision."
_TAKE_TENSORS = ("clamp", "clip", "clamp_min", "clamp_max", "mul", "div", "add", "sub")
_OF_OBJECTS = (ast.Is, ast.IsNot, ast.In, ast.NotIn)


def rewrite(target: Target) -> Rewrite | None:
    for node in header_nodes(target.statement) if target.needs_value else ():
        match node:
            case ast.Call(ast.Attribute(tensor, "item"), []) | ast.Call(
                ast.Name("float"), [ast.Call() as tensor]
            ):
                if not node.lineno <= target.line <= (node.end_lineno or 0):
                    continue
                is_array = callee(tensor).startswith(("np.", "numpy."))
                if is_array or isinstance(target.statement, ast.If | ast.Assert):
                    return None
                _require_arithmetic(node, target, set())
                code = target.source.code(tensor)
                code = (
                    f"({code})"
                    if not isinstance(tensor, ast.Name | ast.Call | ast.Attribute | ast.Subscript)
                    else code
                )
                is_flag = callee(tensor).endswith((".any", ".all"))  # which has no gradient
                edit = target.source.replace_expression(
                    node, code if is_flag else f"{code}.detach()"
                )
                return target.rewrite(edit, _PRICE * (not is_flag))._replace(may_move_break=True)
    return None


def _only_decides(value: ast.AST, target: Target) -> bool:
    """Whether it is in a test, where a tensor of one element does as well, or in an error."""
    match user := target.source.tree.parent(value):
        case ast.If(test) | ast.IfExp(test) | ast.Assert(test) if test is value:
            return True
        case ast.Compare(_, operators):
            is_numeric = not any(isinstance(each, _OF_OBJECTS) for each in operators)
            return is_numeric and _only_decides(user, target)
        case ast.UnaryOp(ast.Not()) | ast.BoolOp():
            return _only_decides(user, target)
        case ast.Call() if callee(user) in ("math.isnan", "math.isinf", "math.isfinite"):
            return _only_decides(user, target)
        case ast.FormattedValue():
            return any(isinstance(each, ast.Raise) for each in target.source.tree.around(user))
    return False


def _require_arithmetic(value: ast.AST, target: Target, followed: set[str]) -> None:
    """Follows the number until it meets what may be a tensor. The trial shows whether it is."""
    tree = target.source.tree
    user = tree.parent(value)
    if _only_decides(value, target):
        return
    match tree.parent(user) if isinstance(user, ast.keyword) else user:
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div(), right):
            other = right if left is value else left
            if isinstance(other, ast.List | ast.Tuple):
                raise UnsafeError("the number is the length of a list")
            is_quotient = isinstance(getattr(user, "op", None), ast.Div)
            # A drill with zeros shows a plain dividend, but may not reach a plain divisor.
            if is_quotient and isinstance(other, ast.Constant) == (right is value):
                raise UnsafeError("a division by zero would no longer raise")
            if isinstance(other, ast.Constant):
                _require_arithmetic(user, target, followed)
        case ast.UnaryOp(ast.USub()):
            _require_arithmetic(user, target, followed)
        case ast.Call() as call if callee(call).endswith(_TAKE_TENSORS):
            pass
        case ast.Assign([ast.Name(name)]) as assignment:
            for each in target.later_nodes(assignment) if name not in followed else ():
                if (
                    isinstance(each, ast.Name)
                    and each.id == name
                    and isinstance(each.ctx, ast.Load)
                ):
                    _require_arithmetic(each, target, followed | {name})
        case _:
            raise UnsafeError(f"line {getattr(value, 'lineno', target.line)} needs it as a number")
