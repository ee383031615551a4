"""An optimizer's `zero_grad`, which torch keeps out of graphs, is spelled out.

    optimizer.zero_grad()    ->    for group in optimizer.param_groups:
                                       for parameter in group["params"]:
                                           parameter.grad = None

It applies where the method that broke the graph is torch's own, and sets gradients to None.
"""

import ast

from registry_tools.remedies.rewrites.source import UnsafeError
from registry_tools.remedies.rewrites.spot import Rewrite, Spot

_PRICE = "The old gradients are freed when the graph ends, and the profiler loses one mark."


def rewrite(spot: Spot) -> Rewrite | None:
    match spot.statement:
        case ast.Expr(ast.Call(ast.Attribute(owner, "zero_grad"), arguments, keywords)) if (
            "qualname: Optimizer.zero_grad" in spot.context
        ):
            given = [*arguments, *(each.value for each in keywords)]
        case _:
            return None
    if any(ast.unparse(each) != "True" for each in given):
        raise UnsafeError("it may fill the gradients with zeros")
    if ast.unparse(owner).startswith("super("):
        raise UnsafeError("it is a call of the base class")
    group, parameter = spot.fresh_name("group"), spot.fresh_name("parameter")
    code = (
        f"for {group} in {spot.source.code(owner)}.param_groups:\n"
        f'    for {parameter} in {group}["params"]:\n'
        f"        {parameter}.grad = None\n"
    )
    return spot.rewrite(spot.source.replace_statements([spot.statement], code), _PRICE)
