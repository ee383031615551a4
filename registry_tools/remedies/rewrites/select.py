"""A branch on a tensor whose arms are cheap and harmless becomes `torch.where`.

    if x.sum() > 0:        ->    y = torch.where(x.sum() > 0, x * 2, x - 1)
        y = x * 2
    else:
        y = x - 1

Both arms then run on all data. That is safe where neither can give a NaN or an infinity, in its
value or in its gradient: a gradient of 0 times infinity is NaN. So only the operations listed here
are allowed, and fewer still where the test itself looks for NaN or overflow. The trial checks
that the arms agree in shape and dtype, and looks at the earlier lines that feed them.
"""

import ast
import re

from registry_tools.remedies.rewrites.branches import branch_at
from registry_tools.remedies.rewrites.conditions import is_about_sizes, is_indexed_by_data
from registry_tools.remedies.rewrites.target import Rewrite, Target, call_code
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.tree import callee

# Their gradient does not depend on the size of their input, so it stays finite on a NaN too.
_LINEAR = set(
    """clamp clip clamp_min clamp_max nan_to_num masked_fill zeros_like ones_like full_like zeros
    new_zeros new_ones tensor finfo sum mean neg clone detach to float t transpose flip
    unsqueeze where any all isnan isinf isfinite""".split()  # noqa: SIM905
)
_BOUNDED = set(
    """relu gelu silu leaky_relu tanh sigmoid softplus sin cos abs sign square softmax maximum
    minimum matmul""".split()  # noqa: SIM905
)
_HUGE = 1e4
_PRICE = "Both arms are computed at every call."


def rewrite(target: Target) -> Rewrite | None:
    if (branch := branch_at(target)) is None:
        return None
    if is_about_sizes(branch.test):
        raise UnsafeError("its test is on a size, and torch.where needs a tensor")
    fed = target.source.tree.feeding(branch.test, target.statement)
    looks_for_nan = any(_looks_for_nan(x) for each in fed for x in ast.walk(each))
    for node in (each for arm in (*branch.taken, *branch.other) for each in ast.walk(arm)):
        if not _is_harmless(node, on_nan=looks_for_nan):
            raise UnsafeError(
                f"`{ast.unparse(node)}` may fail, or give a NaN gradient, where it is not taken"
            )

    source, test = target.source, branch.condition.tensor
    pairs = zip(map(source.code, branch.taken), map(source.code, branch.other), strict=True)
    value = ", ".join(call_code("torch.where", test, *pair) for pair in pairs)
    if isinstance(branch.replaced, ast.IfExp):
        return branch.rewrite(source.replace_expression(branch.replaced, value), _PRICE)
    code = "\n".join(branch.statements(value)) + "\n"
    return branch.rewrite(source.replace_statements(branch.replaced, code), _PRICE)


def _looks_for_nan(node: ast.AST) -> bool:
    """A comparison with a huge number is a test for overflow, and `x == x` one for NaN."""
    if not isinstance(node, ast.Compare):
        return callee(node).endswith(("isnan", "isinf", "isfinite"))
    sides = [ast.unparse(each) for each in (node.left, *node.comparators)]
    numbers = (x.value for x in ast.walk(node) if isinstance(x, ast.Constant))
    return (
        len(set(sides)) == 1
        or any(re.search(r"\bf?info?\b", each) for each in sides)
        or any(isinstance(each, int | float) and each >= _HUGE for each in numbers)
    )


def _is_harmless(node: ast.AST, *, on_nan: bool) -> bool:
    match node:
        case ast.Call():
            name = callee(node).rpartition(".")[2]
            is_own = callee(node).startswith("self.") or isinstance(node.func, ast.Name)
            return not is_own and (name in _LINEAR or (name in _BOUNDED and not on_nan))
        case ast.BinOp(_, ast.Div(), ast.Constant(int() | float() as divisor)):
            return divisor != 0
        case ast.BinOp(_, ast.Pow(), ast.Constant(2)):
            return not on_nan
        case ast.BinOp(left, ast.Mult() | ast.MatMult(), right):
            return not on_nan or isinstance(left, ast.Constant) or isinstance(right, ast.Constant)
        case ast.BinOp(_, operator):
            return isinstance(operator, ast.Add | ast.Sub)
        case ast.Subscript():
            return not is_indexed_by_data(node)
    return not isinstance(node, ast.IfExp | ast.BoolOp)
