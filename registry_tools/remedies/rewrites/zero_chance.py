"""A random branch is not taken where its probability is 0, so Python can test that first.

    if drawn < self.layerdrop:    ->    if self.layerdrop > 0 and drawn < self.layerdrop:

It is always right, as `torch.rand` is never below 0, and helps only where the probability is 0. It
needs the number to be drawn on an earlier line, so that the draws which follow stay the same.
"""

import ast

from registry_tools.catalogue.shapes import callee
from registry_tools.remedies.rewrites.spot import Rewrite, Spot


def rewrite(spot: Spot) -> Rewrite | None:
    tree, at = spot.source.tree, spot.statement
    if not (spot.needs_value and isinstance(at, ast.If)):
        return None
    for node in (each for value in tree.feeding(at.test, at) for each in ast.walk(value)):
        match node:
            case ast.Compare(ast.Name(drawn), [ast.Lt()], [ast.Attribute() as chance]):
                values = tree.values_of(drawn, at)
                is_whole = not isinstance(
                    tree.parent(node),
                    ast.UnaryOp | ast.BinOp | ast.Compare | ast.Attribute | ast.Call,
                )
                guarded = f"{spot.source.code(chance)} > 0 and "
                if (
                    values
                    and callee(values[-1]) == "torch.rand"
                    and is_whole
                    and guarded not in ast.unparse(tree.parent(node))
                ):
                    edit = spot.source.replace_expression(
                        node, f"({guarded}{spot.source.code(node)})"
                    )
                    return spot.rewrite(
                        edit, "None. The break returns if the probability is raised."
                    )
    return None
