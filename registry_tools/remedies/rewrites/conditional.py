"""A branch on a tensor whose arms only compute becomes `torch.cond`.

    y = x / norm if norm > 1 else x
    ->
    y = torch.cond(norm > 1, lambda: x / norm, lambda: x.clone())

Only the arm that is taken runs, so this is safe for arms that `select` declines: a division, a
logarithm, a whole layer. Dynamo traces both arms, and refuses one that has a side effect. The trial
checks that neither draws random numbers, since the backward pass runs the arm again.

Uncompiled runs keep the old branch. There `torch.cond` is slow, and with Dynamo turned off it loses
the gradients of the tensors that an arm takes from around it.
"""

import ast

from registry_tools.remedies.rewrites.branches import branch_at
from registry_tools.remedies.rewrites.target import Rewrite, Target, call_code, indented
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.tree import callee

_VIEWS = {"view", "reshape", "t", "transpose", "squeeze", "unsqueeze", "detach", "contiguous", "to"}
_PRICE = "A GPU still waits for the test, and the backward pass computes the arm again."


def rewrite(target: Target) -> Rewrite | None:
    if (branch := branch_at(target)) is None:
        return None
    if any(isinstance(each, ast.Constant) for each in (*branch.taken, *branch.other)):
        raise UnsafeError("an arm gives a plain number")

    def own_tensor(value: ast.expr) -> str:
        """torch.cond allows no arm to return a tensor from outside, nor a view of one."""
        is_shared = isinstance(value, ast.Name | ast.Attribute | ast.Subscript)
        code = target.source.code(value)
        return (
            f"{code}.clone()" if is_shared or callee(value).rpartition(".")[2] in _VIEWS else code
        )

    def arm(values: list[ast.expr]) -> str:
        codes = ", ".join(map(own_tensor, values))
        return f"lambda: ({codes})" if len(values) > 1 else f"lambda: {codes}"

    source, compiling = target.source, "torch.compiler.is_compiling()"
    value = call_code("torch.cond", branch.condition.tensor, arm(branch.taken), arm(branch.other))
    if isinstance(branch.replaced, ast.IfExp):
        either = f"({value} if {compiling} else ({source.code(branch.replaced)}))"
        edit = source.replace_expression(branch.replaced, either)
    else:
        new = indented("\n".join(branch.statements(value)))
        old = indented("".join(map(source.statement_code, branch.replaced)))
        edit = source.replace_statements(branch.replaced, f"if {compiling}:\n{new}\nelse:\n{old}")
    return branch.rewrite(edit, _PRICE)._replace(may_slow=True)
