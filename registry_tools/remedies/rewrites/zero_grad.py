"""An optimizer's `zero_grad`, which torch keeps out of graphs, is spelled out.

    optimizer.zero_grad()    ->    for group in optimizer.param_groups:
                                       for parameter in group["params"]:
                                           parameter.grad = None

It applies where the method that broke the graph is torch's own, and sets gradients to None.
"""

import ast

from registry_tools.remedies.rewrites.target import Rewrite, Target
from registry_tools.usercode.editing import UnsafeError

_PRICE = "The old gradients are freed when the graph ends, and the profiler loses one mark."


def rewrite(target: Target) -> Rewrite | None:
    match target.statement:
        case ast.Expr(ast.Call(ast.Attribute(owner, "zero_grad"), arguments, keywords)) if (
            "qualname: Optimizer.zero_grad" in target.context
        ):
            given = [*arguments, *(each.value for each in keywords)]
        case _:
            return None
    if any(ast.unparse(each) != "True" for each in given):
        raise UnsafeError("it may fill the gradients with zeros")
    if ast.unparse(owner).startswith("super("):
        raise UnsafeError("it is a call of the base class")
    group, parameter = (
        target.source.tree.fresh_name("group"),
        target.source.tree.fresh_name("parameter"),
    )
    code = (
        f"for {group} in {target.source.code(owner)}.param_groups:\n"
        f'    for {parameter} in {group}["params"]:\n'
        f"        {parameter}.grad = None\n"
    )
    return target.rewrite(target.source.replace_statements([target.statement], code), _PRICE)
