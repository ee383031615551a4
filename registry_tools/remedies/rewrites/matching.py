"""SciPy's matching, which detection losses use, becomes an operator in the graph.

    rows, columns = linear_sum_assignment(cost)    ->    rows, columns = _match_in_loss(cost)

Dynamo cannot trace SciPy, but the size of this result follows from the size of the input. So an
operator can stand for the call, and the code around it stays in one graph. SciPy still does the
work, and gives arrays as before. It is safe unless the program catches SciPy's errors, which are
now raised when the graph runs.
"""

import ast
import re

from registry_tools.remedies.rewrites.catching import require_outside_try, require_uncaught
from registry_tools.remedies.rewrites.target import Rewrite, Target
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.places import portable_path
from registry_tools.usercode.tree import callee, header_nodes

_NAME = "linear_sum_assignment"
_PRICE = (
    "SciPy still runs on the CPU at each call, and a GPU waits for it. Its errors are raised when "
    "the graph runs."
)
_DEFINITION = """\
@torch.library.custom_op("matching::{operator}", mutates_args=())
def {helper}_op(cost: torch.Tensor, maximize: bool) -> list[torch.Tensor]:
    return [torch.tensor(each) for each in {solver}(cost.numpy(), maximize)]


@{helper}_op.register_fake
def {helper}_sizes(cost, maximize):
    return [cost.new_empty(torch.sym_min(*cost.shape), dtype=torch.int64) for _ in range(2)]


def {helper}(cost_matrix, maximize=False):
    if not torch.compiler.is_compiling():
        return {solver}(cost_matrix, maximize)
    rows, columns = {helper}_op(torch.as_tensor(cost_matrix), bool(maximize))
    return rows.numpy(), columns.numpy()


"""


def rewrite(target: Target) -> Rewrite | None:
    calls = (x for x in header_nodes(target.statement) if isinstance(x, ast.Call))
    call = next((each for each in calls if callee(each).rpartition(".")[2] == _NAME), None)
    if call is None:
        return None
    solver = callee(call)
    _require_scipys(solver.partition(".")[0], target)
    require_outside_try(target)
    try:
        require_uncaught("ValueError", target)
    except UnsafeError as error:
        raise UnsafeError("the program may catch SciPy's errors") from error
    # By its line and file, since an operator's name can be taken only once in a process.
    helper = target.source.tree.fresh_name(
        f"_match_in_{target.function.name.strip('_')}_{call.lineno}"
    )
    file = re.sub(r"[^0-9A-Za-z]", "_", portable_path(str(target.source.path)).removesuffix(".py"))
    definition = _DEFINITION.format(
        helper=helper, solver=solver, operator=f"at_{file}_{helper.rpartition('_in_')[2]}"
    )
    edit = target.source.replace_expression(call.func, helper)
    return target.rewrite(edit, _PRICE, target.source.insert_above(target.top, definition))


def _require_scipys(name: str, target: Target) -> None:
    """The operator is defined at the top of the file, so the name has to be known there."""
    tree = target.source.tree
    for node in ast.walk(tree.root):
        if isinstance(node, ast.Import | ast.ImportFrom) and tree.scope(node) is tree.root:
            for alias in node.names:
                origin = getattr(node, "module", None) or alias.name
                bound = alias.asname or alias.name.partition(".")[0]
                if bound == name and origin.partition(".")[0] == "scipy":
                    return
    raise UnsafeError(f"the file does not import `{name}` from SciPy at its top")
