"""A gradient that nothing reads is not asked for while compiling.

    hidden = audio[:, None]               hidden = audio[:, None]
    hidden.requires_grad = True     ->    if not torch.compiler.is_compiling():
                                              hidden.requires_grad = True

Models do this for reentrant checkpointing, which needs an input with a gradient. In a graph it
needs none. It applies where the tensor is the function's own, and neither it nor its gradient is
handed on, and is unsafe even so. Not turning off the gradient of a new tensor changes nothing.
"""

import ast
import re

from registry_tools.remedies.rewrites.target import Rewrite, Target, skipped_while_compiling
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.tree import callee

_NEW = re.compile(r"torch\.(zeros|ones|full|empty|eye|arange|linspace|tensor|randn?)(_like)?")
_READS_GRADIENTS = re.compile(r"grad|backward|register_hook|retain_grad|jacobian|hessian|[vj]+p")
_CHANGES = (
    "that tensor gets no gradient. If a checkpoint with `use_reentrant=True` that takes it ever "
    "runs outside the graph, its layers get none either"
)


def rewrite(target: Target) -> Rewrite | None:
    match target.statement:
        case ast.Assign([ast.Attribute(tensor, "requires_grad")], ast.Constant(bool(wanted))):
            pass
        case ast.Expr(
            ast.Call(ast.Attribute(tensor, "requires_grad_"), [] | [ast.Constant(True)], [])
        ):
            wanted = True
        case _:
            return None
    name = ast.unparse(tensor)
    made = target.source.tree.values_of(name, target.statement)
    if not made or not all(isinstance(x, ast.Call | ast.Subscript | ast.BinOp) for x in made):
        raise UnsafeError(f"`{name}` may belong to the caller")
    if wanted:
        _require_unread(name, made[-1], target)
    elif not all(_NEW.fullmatch(callee(x)) and "requires_grad" not in ast.unparse(x) for x in made):
        raise UnsafeError(f"`{name}` may have a gradient to turn off")
    code = skipped_while_compiling(target.source.statement_code(target.statement))
    edit = target.source.replace_statements([target.statement], code)
    return target.rewrite(edit, "", changes=_CHANGES * wanted)


def _require_unread(name: str, made: ast.expr, target: Target) -> None:
    steps = {callee(each).rpartition(".")[2] for each in ast.walk(made)}
    if _NEW.fullmatch(callee(made)) or steps & {"detach", "clone"}:
        raise UnsafeError(f"`{name}` was made in order to have a gradient")
    for node in ast.walk(target.function):
        if _READS_GRADIENTS.fullmatch(getattr(node, "attr", None) or getattr(node, "id", "")):
            raise UnsafeError("the function works with gradients")
    tree = target.source.tree
    uses = [
        x for x in target.later_nodes(target.statement) if isinstance(x, ast.Name) and x.id == name
    ]
    replaced = min((x.lineno for x in uses if isinstance(x.ctx, ast.Store)), default=None)
    for use in uses:
        if isinstance(use.ctx, ast.Load) and (replaced is None or use.lineno <= replaced):
            user = tree.parent(use)
            is_kept = isinstance(user, ast.Call) and isinstance(tree.parent(user), ast.Expr)
            if is_kept or not isinstance(
                user, ast.Call | ast.BinOp | ast.Attribute | ast.Subscript
            ):
                raise UnsafeError(f"line {use.lineno} hands `{name}` on")
