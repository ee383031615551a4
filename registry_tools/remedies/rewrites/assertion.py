"""A check that raises becomes an assertion in the graph.

    if torch.isnan(x).any():                ->    torch._assert_async(~torch.isnan(x).any(), "NaN")
        raise ValueError("NaN")

Unlike `in-graph` it lets a GPU run on, but it changes the error, and so is unsafe. It is declined
where the program catches that error, and where the branch does more than word its message.
"""

import ast
import json

from registry_tools.remedies.rewrites.catching import require_uncaught
from registry_tools.remedies.rewrites.conditions import condition_of
from registry_tools.remedies.rewrites.guard_logging import READING
from registry_tools.remedies.rewrites.target import Rewrite, Target, call_code
from registry_tools.usercode.arms import failure_of, is_logging
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.tree import callee


def rewrite(target: Target) -> Rewrite | None:
    check = target.statement
    match check:
        case ast.Assert(test, message) if target.needs_value:
            error, logs = "AssertionError", False
        case ast.If(test, body, other) if target.needs_value:
            failing, passed = (body, other) if failure_of(body) else (other, body)
            if not ((failure := failure_of(failing)) and failure.error):
                return None
            error, message = failure.error, failure.message
            logs = any(map(is_logging, failing))
            if not all(is_logging(each) or _assigns_a_name(each) for each in failing[:-1]):
                raise UnsafeError("the branch does more than raise")
        case _:
            return None
    require_uncaught(error, target)
    condition = condition_of(test, target)
    text, has_values = _constant_text(message, target)
    words = json.dumps(text or f"{error} in {target.function.name}", ensure_ascii=False)
    if isinstance(check, ast.Assert):
        lines = [f"assert {condition.static}, {words}"] * bool(condition.static)
        lines.append(call_code("torch._assert_async", condition.tensor, words))
    else:
        must_hold = passed is check.body
        if must_hold and condition.static:
            raise UnsafeError("its test mixes tensors with plain values, and `else` raises")
        holds = condition.tensor if must_hold else condition.negated
        lines = [call_code("torch._assert_async", holds, words)]
        if condition.static:
            lines = [f"if {condition.static}:", *("    " + each for each in lines[0].split("\n"))]
        lines += [target.source.statement_code(each).rstrip("\n") for each in passed]
    changes = (
        ("a failure raises RuntimeError" + f", not {error}" * (error != "RuntimeError"))
        + ", and its message loses its values" * has_values
        + ", and nothing is logged first" * logs
        + ". Under Inductor it can abort the process, and on a GPU it ends the CUDA context"
    )
    edit = target.source.replace_statements([check], "\n".join(lines) + "\n")
    return target.rewrite(edit, "", changes=changes).touching(check, condition.operands)


def _assigns_a_name(node: ast.stmt) -> bool:
    """With no call of the program's own, which might save the bad batch."""
    targets = [node.target] if isinstance(node, ast.AnnAssign) else getattr(node, "targets", [node])
    calls = (callee(each) for each in ast.walk(node) if isinstance(each, ast.Call))
    is_plain = all(name.rpartition(".")[2] in READING for name in calls)
    return is_plain and all(isinstance(each, ast.Name) for each in targets)


def _constant_text(message: ast.expr | None, target: Target) -> tuple[str, bool]:
    """The message, and whether values were taken out of it."""
    match message:
        case None:
            return "", False
        case ast.Constant(value):
            return str(value), False
        case ast.JoinedStr(parts):
            return "".join(
                str(x.value) if isinstance(x, ast.Constant) else "..." for x in parts
            ), True
        case ast.BinOp(text) | ast.Call(ast.Attribute(text, "format")):
            return _constant_text(text, target)[0], True
        case ast.Name(name):
            assigned = (x for x in ast.walk(target.statement) if isinstance(x, ast.Assign))
            for each in assigned:
                if ast.unparse(each.targets[0]) == name and isinstance(
                    each.value, ast.Constant | ast.JoinedStr
                ):
                    return _constant_text(each.value, target)
    return "", True
