"""A Python function of torch's that Dynamo passes by, only for where it lies, is traced.

    scaler.update()    ->    torch._dynamo.dont_skip_tracing(scaler.update)()

The same code runs. It does not apply to a function that its author has marked as not to be traced.
"""

import ast
import re

from registry_tools.remedies.rewrites.target import Rewrite, Target
from registry_tools.usercode.places import origin_of
from registry_tools.usercode.tree import callee, header_nodes

_SKIPPED = re.compile(r"name: (\w+), filename: `(.+?)`, skip reason: .*(?i:skip.?list|skip.?dirs)")
_PRICE = "`dont_skip_tracing` is private to torch."


def rewrite(target: Target) -> Rewrite | None:
    found = _SKIPPED.search(target.context)
    if found is None or origin_of(found[2]) != "torch":
        return None
    for call in header_nodes(target.statement):
        if isinstance(call, ast.Call) and callee(call).rpartition(".")[2] == found[1]:
            code = f"torch._dynamo.dont_skip_tracing({target.source.code(call.func)})"
            edit = target.source.replace_expression(call.func, code)
            return target.rewrite(edit, _PRICE)._replace(may_move_break=True)
    return None
