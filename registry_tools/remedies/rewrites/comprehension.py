"""A comprehension whose function runs in eager is given a tuple.

    {name: x / total for name, x in losses.items()}    ->    ... in tuple(losses.items())}

Up to Python 3.11 a comprehension is a function of its own, which takes an iterator. Dynamo can take
a tuple's, but not that of a list or a dict. Mending the break that left the outer function in eager
removes this one too, so it is the last resort.
"""

import ast
import re

from registry_tools.remedies.rewrites.target import Rewrite, Target
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.effects import has_side_effect
from registry_tools.usercode.tree import header_nodes

# Reading these to their end has no effect, which a generator's may have.
_OF_A_CONTAINER = re.compile(r"next\((list|o?dict|set)_\w*iterator\)")
_PRICE = "The items are copied into a tuple, and the comprehension is compiled by itself."


def rewrite(target: Target) -> Rewrite | None:
    if not _OF_A_CONTAINER.fullmatch(target.context.strip()):
        return None
    for node in header_nodes(target.statement):
        if (
            isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp)
            and node.lineno == target.line
        ):
            items = node.generators[0].iter
            if any(map(has_side_effect, ast.walk(node))):
                raise UnsafeError("it may change what it goes through")
            edit = target.source.replace_expression(items, f"tuple({target.source.code(items)})")
            return target.rewrite(edit, _PRICE)._replace(is_last_resort=True)
    return None
