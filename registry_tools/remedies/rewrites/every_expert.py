"""A mixture of experts runs every expert, and not only those that got a token.

    hit = (mask.sum(dim=(-1, -2)) > 0).nonzero()    ->    hit = [[n] for n in range(len(mask))]
    for expert in hit:
        slots, rows = torch.where(mask[expert[0]])
        out.index_add_(0, rows, ...)

The loop's length then no longer depends on the data. An expert with no token selects no rows, so it
is safe where the loop does nothing but add to the rows that it selects from that same mask.
Uncompiled runs keep the short loop.
"""

import ast
import re
from collections.abc import Iterator, Sequence

from registry_tools.catalogue.shapes import callee
from registry_tools.remedies.model import Edit
from registry_tools.remedies.rewrites.branches import has_side_effect
from registry_tools.remedies.rewrites.conditions import is_tensor
from registry_tools.remedies.rewrites.spot import Rewrite, Spot, UnsafeError

_PRICE = (
    "An expert with no token runs on an empty batch. It gets a gradient of zeros where it got "
    "none, so an optimizer applies its momentum and weight decay to it."
)
_FLATTENING = {"flatten", "squeeze", "view", "reshape"}
_FAIL_ON_NO_ROWS = re.compile(r"a?(min|max)|arg(min|max)|mean|median|std|var|batch_norm|item")


def rewrite(spot: Spot) -> Rewrite | None:
    if (found := _loop_at(spot)) is None:
        return None
    loop, hits = found
    flags, is_flat = _nonzero_of(hits)
    mask = _mask_of(flags)
    if mask is None or not isinstance(loop.target, ast.Name):
        return None
    _require_a_mask(mask, loop, spot)
    _require_nothing_for_no_rows(loop, mask, spot)
    source, number = spot.source, spot.fresh_name("number")
    every = f"range(len({mask}))" if is_flat else f"[[{number}] for {number} in range(len({mask}))]"
    either = (
        f"(\n    {every}\n    if torch.compiler.is_compiling()\n    else {source.code(hits)}\n)"
    )
    lookups = [] if is_flat else list(_lookups(loop, loop.target.id, spot))
    if len({each.start for each in lookups}) < len(lookups):
        return spot.rewrite(None, "")
    return spot.rewrite(source.replace_expression(hits, either), _PRICE, *lookups)


def _loop_at(spot: Spot) -> tuple[ast.For, ast.expr] | None:
    """The loop, and the expression that it runs over."""
    tree, at = spot.source.tree, spot.statement
    for loop in (each for each in ast.walk(spot.function) if isinstance(each, ast.For)):
        if not isinstance(loop.iter, ast.Name):
            if loop is at:
                return loop, loop.iter
            continue
        name = loop.iter.id
        uses = [x for x in ast.walk(spot.function) if isinstance(x, ast.Name) and x.id == name]
        for value in tree.values_of(name, loop) if len(uses) == 2 else ():
            if at in (loop, tree.parent(value)):
                return loop, value
    return None


def _nonzero_of(node: ast.expr) -> tuple[ast.expr | None, bool]:
    """Whose true places the expression lists, and whether as numbers and not as rows of one."""
    match node:
        case ast.Call(ast.Attribute(inner, "tolist")):
            return _nonzero_of(inner)
        case ast.Call(ast.Attribute(inner, name)) if name in _FLATTENING:
            return _nonzero_of(inner)[0], True
        case ast.Subscript(ast.Call(_, [flags], []) as call, ast.Constant(0)) if (
            callee(call) == "torch.where"
        ):
            return flags, True
        case ast.Call(ast.Attribute(ast.Name("torch"), "nonzero"), [flags], []) | ast.Call(
            ast.Attribute(flags, "nonzero"), [], []
        ):
            return flags, False
    return None, False


def _mask_of(flags: ast.expr | None) -> str | None:
    match flags:
        case ast.Compare(counts, [ast.Gt() | ast.NotEq()], [ast.Constant(0)]) | ast.Call(
            ast.Attribute(ast.Name("torch"), "greater" | "gt"), [counts, ast.Constant(0)]
        ):
            return _mask_of(counts)
        case ast.Call(ast.Attribute(ast.Name(mask), "sum" | "any"), arguments, keywords):
            over = " ".join(ast.unparse(each) for each in (*arguments, *keywords))
            return mask if over and "0" not in over else None
    return None


def _require_a_mask(mask: str, loop: ast.For, spot: Spot) -> None:
    """With negative entries, a row could have a sum of 0 and still select something."""
    fed = (x for each in spot.source.tree.feeding(ast.Name(mask), loop) for x in ast.walk(each))
    if "mask" not in mask and not any(callee(each).endswith("one_hot") for each in fed):
        raise UnsafeError(f"`{mask}` may be no mask")


def _require_nothing_for_no_rows(loop: ast.For, mask: str, spot: Spot) -> None:
    names = (x for x in ast.walk(spot.function) if isinstance(x, ast.Name))
    outside = {x.id for x in names if not loop.lineno <= x.lineno <= (loop.end_lineno or 0)}
    outside |= {x.arg for x in ast.walk(spot.function.args) if isinstance(x, ast.arg)}
    for name in sorted(_assigned([loop]) & outside):
        raise UnsafeError(f"the loop changes `{name}`, also for an expert with no token")
    selections = [x for x in loop.body if _selects(x, mask, ast.unparse(loop.target))]
    rows = _assigned(selections) - _assigned([x for x in loop.body if x not in selections])
    _require_only_adding([*loop.body, *loop.orelse], rows, spot)
    for node in ast.walk(loop):
        if _FAIL_ON_NO_ROWS.fullmatch(name := callee(node).rpartition(".")[2]):
            raise UnsafeError(f"`{name}` may fail, or give a NaN, for an expert with no token")


def _assigned(statements: Sequence[ast.stmt]) -> set[str]:
    names = (x for each in statements for x in ast.walk(each) if isinstance(x, ast.Name))
    return {each.id for each in names if isinstance(each.ctx, ast.Store)}


def _selects(statement: ast.stmt, mask: str, expert: str) -> bool:
    own_row = rf"torch\.where\({mask}\[{expert}(\[0\])?\](\.squeeze\(0\))?\)(\[\d\])?"
    return isinstance(statement, ast.Assign) and bool(
        re.fullmatch(own_row, ast.unparse(statement.value))
    )


def _require_only_adding(body: Sequence[ast.stmt], rows: set[str], spot: Spot) -> None:
    for statement in body:
        value: ast.expr | None = None
        match statement:
            case ast.Assign([ast.Name() | ast.Tuple()], value):
                pass
            case ast.AugAssign(ast.Name(name), _, factor):  # in place, so only on a new tensor
                made = spot.source.tree.values_of(name, statement)
                value = factor if all(isinstance(x, ast.Call | ast.BinOp) for x in made) else None
            case ast.Expr(ast.Call(ast.Attribute(_, "index_add_"), [_, ast.Name(name), added])):
                value = added if name in rows else None
            case ast.AugAssign(ast.Subscript(_, ast.Name(name)), ast.Add(), added):
                value = added if name in rows else None
            case ast.If(test, taken, other) if not is_tensor(test, spot):
                _require_only_adding([*taken, *other], rows, spot)
                value = test
            case ast.Continue():
                continue
        if value is None or any(map(has_side_effect, ast.walk(value))):
            raise UnsafeError(f"line {statement.lineno} would act for an expert with no token")


def _lookups(loop: ast.For, expert: str, spot: Spot) -> Iterator[Edit]:
    """A list of modules takes a tensor of one element for its index, but not a list of one."""
    called = {callee(each) for each in ast.walk(loop)}
    for node in ast.walk(loop):
        if isinstance(node, ast.Subscript) and ast.unparse(node.slice) == expert:
            user = spot.source.tree.parent(node)
            names = {ast.unparse(each) for each in getattr(user, "targets", ())}
            if (getattr(user, "func", None) is node or names & called) and (
                edit := spot.source.replace_expression(node.slice, f"{expert}[0]")
            ):
                yield edit
