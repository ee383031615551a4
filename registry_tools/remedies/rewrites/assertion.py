"""A check that raises becomes an assertion in the graph.

    if torch.isnan(x).any():                ->    torch._assert_async(~torch.isnan(x).any(), "NaN")
        raise ValueError("NaN")

It is safe where the error only ends the program. It is declined where the program catches it,
since the assertion raises another type, and where the branch does more than word its message.
"""

import ast
import json
import re
from functools import lru_cache

from registry_tools.catalogue.shapes import callee, is_logging
from registry_tools.remedies.rewrites.conditions import condition_of
from registry_tools.remedies.rewrites.spot import Rewrite, Spot, UnsafeError, call_code
from registry_tools.syntax import UNPARSABLE, parse_quietly

_NO_ERRORS = {"StopIteration", "SystemExit", "KeyboardInterrupt", "GeneratorExit"}
_BUILT_IN_BASES = {
    "FloatingPointError": "ArithmeticError",
    "OverflowError": "ArithmeticError",
    "ZeroDivisionError": "ArithmeticError",
    "IndexError": "LookupError",
    "KeyError": "LookupError",
}


def rewrite(spot: Spot) -> Rewrite | None:
    check = spot.statement
    match check:
        case ast.Assert(test, message) if spot.needs_value:
            error, logs = "AssertionError", False
        case ast.If(test, [*before, ast.Raise(raised)], passed) | ast.If(
            test, passed, [*before, ast.Raise(raised)]
        ) if spot.needs_value and raised:
            logs = any(map(is_logging, before))
            if not all(is_logging(each) or _assigns_a_name(each) for each in before):
                raise UnsafeError("the branch does more than raise")
            error = (callee(raised) or ast.unparse(raised)).rpartition(".")[2]
            message = raised.args[0] if isinstance(raised, ast.Call) and raised.args else None
        case _:
            return None
    _require_uncaught(error, spot)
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
        for each in passed:
            if (code := spot.source.statement_code(each)) is None:
                return spot.rewrite(None, "")
            lines.append(code.rstrip("\n"))
    price = (
        ("A failure raises RuntimeError" + f", not {error}" * (error != "RuntimeError"))
        + ", and its message loses its values" * has_values
        + ", and nothing is logged first" * logs
        + ". On a GPU it is reported late, and ends the process's use of CUDA."
    )
    return spot.rewrite(spot.source.replace_statements([check], "\n".join(lines) + "\n"), price)


def _assigns_a_name(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and all(isinstance(x, ast.Name) for x in node.targets)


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


def _require_uncaught(error: str, spot: Spot) -> None:
    if error in _NO_ERRORS:
        raise UnsafeError(f"{error} steers the program, and is no error")
    if any(isinstance(each, ast.Try) for each in spot.source.tree.around(spot.statement)):
        raise UnsafeError("it is inside `try`, which an assertion in the graph would not reach")
    texts = [spot.source.text, *spot.callers]
    bases = (
        each
        for text in texts
        for each in re.findall(rf"class {re.escape(error)}\(([\w., ]+)\)", text)
    )
    names = {error, *(name.strip() for each in bases for name in each.split(","))}
    names |= {_BUILT_IN_BASES.get(name, "RuntimeError") for name in names} | {"RuntimeError"}
    for name in sorted(
        (names - {"Exception"}) & {each for text in texts for each in _caught(text)}
    ):
        raise UnsafeError(f"the program catches {name}, and a failed assertion is not the same")
    # A caller's `except Exception` is how a loop skips a bad batch, which a GPU would not survive.
    if any({"Exception", "BaseException"} & _caught(text) for text in spot.callers):
        raise UnsafeError("the program catches every error, and cannot go on after an assertion")


@lru_cache(maxsize=64)
def _caught(text: str) -> frozenset[str]:
    """The errors that are caught around code that may call a model."""
    try:
        root = parse_quietly(text.removeprefix("\ufeff"))
    except UNPARSABLE:
        return frozenset({"BaseException"})
    kinds: list[ast.AST] = []
    for node in ast.walk(root):
        if isinstance(node, ast.Try | ast.With) and any(map(_may_run_a_model, node.body)):
            if isinstance(node, ast.Try):
                kinds += [each.type or ast.Name("BaseException") for each in node.handlers]
            else:
                kinds += [
                    x for x in node.items if re.search("suppress|[rR]aises", callee(x.context_expr))
                ]
    return frozenset(name for each in kinds for name in re.findall(r"\w+", ast.unparse(each)))


def _may_run_a_model(statement: ast.stmt) -> bool:
    names = {callee(node) for node in ast.walk(statement) if isinstance(node, ast.Call)}
    return not names <= {"setattr", "getattr", "int", "float", "open", "print", "len"}
