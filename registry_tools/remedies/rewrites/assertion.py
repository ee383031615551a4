"""A check that raises becomes an assertion in the graph.

    if torch.isnan(x).any():                ->    torch._assert_async(~torch.isnan(x).any(), "NaN")
        raise ValueError("NaN")

Unlike `in-graph` it lets a GPU run on, but it changes the error, and so is unsafe. It is declined
where the program catches that error, and where the branch does more than word its message.
"""

import ast
import json

from registry_tools.catalogue.shapes import callee, is_logging
from registry_tools.remedies.rewrites.catching import require_uncaught
from registry_tools.remedies.rewrites.conditions import condition_of
from registry_tools.remedies.rewrites.guard_logging import READING
from registry_tools.remedies.rewrites.source import UnsafeError
from registry_tools.remedies.rewrites.spot import Rewrite, Spot, call_code


def rewrite(spot: Spot) -> Rewrite | None:
    check = spot.statement
    match check:
        case ast.Assert(test, message) if spot.needs_value:
            error, logs = "AssertionError", False
        case ast.If(test, body, other) if spot.needs_value:
            failing, passed = (body, other) if _raised_by(body) else (other, body)
            if (raised := _raised_by(failing)) is None:
                return None
            error, message = raised
            logs = any(map(is_logging, failing))
            if not all(is_logging(each) or _assigns_a_name(each) for each in failing[:-1]):
                raise UnsafeError("the branch does more than raise")
        case _:
            return None
    require_uncaught(error, spot)
    condition = condition_of(test, spot)
    text, has_values = _constant_text(message, spot)
    words = json.dumps(text or f"{error} in {spot.function.name}", ensure_ascii=False)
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
        lines += [spot.source.statement_code(each).rstrip("\n") for each in passed]
    changes = (
        ("a failure raises RuntimeError" + f", not {error}" * (error != "RuntimeError"))
        + ", and its message loses its values" * has_values
        + ", and nothing is logged first" * logs
        + ". Under Inductor it can abort the process, and on a GPU it ends the CUDA context"
    )
    edit = spot.source.replace_statements([check], "\n".join(lines) + "\n")
    return spot.rewrite(edit, "", changes=changes).touching(check, condition.operands)


def _raised_by(arm: list[ast.stmt]) -> tuple[str, ast.expr | None] | None:
    """The error with which an arm always ends, and its message."""
    match arm[-1:]:
        case [ast.Raise(ast.expr() as raised)]:
            error = (callee(raised) or ast.unparse(raised)).rpartition(".")[2]
            return error, raised.args[0] if isinstance(raised, ast.Call) and raised.args else None
        case [ast.Assert(ast.Constant(False), message)]:
            return "AssertionError", message
        case [ast.Expr(ast.Call(ast.Attribute(_, "_assert"), [ast.Constant(False), words]))]:
            return "AssertionError", words
    return None


def _assigns_a_name(node: ast.stmt) -> bool:
    """With no call of the program's own, which might save the bad batch."""
    targets = [node.target] if isinstance(node, ast.AnnAssign) else getattr(node, "targets", [node])
    calls = (callee(each) for each in ast.walk(node) if isinstance(each, ast.Call))
    is_plain = all(name.rpartition(".")[2] in READING for name in calls)
    return is_plain and all(isinstance(each, ast.Name) for each in targets)


def _constant_text(message: ast.expr | None, spot: Spot) -> tuple[str, bool]:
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
            return _constant_text(text, spot)[0], True
        case ast.Name(name):
            assigned = (x for x in ast.walk(spot.statement) if isinstance(x, ast.Assign))
            for each in assigned:
                if ast.unparse(each.targets[0]) == name and isinstance(
                    each.value, ast.Constant | ast.JoinedStr
                ):
                    return _constant_text(each.value, spot)
    return "", True
