"""Logging moves into a function that Dynamo calls after the graph has run.

    if loss > 10:                                def _log_step(loss):
        logger.warning("%f", loss.item())   ->       if loss > 10:
                                                         logger.warning("%f", loss.item())
                                                 ...reorderable_logging_functions.add(_log_step)

Every message is still written. It is safe where the statement only logs, and the values that it
reads are not changed in place later, since it would then show the later ones.
"""

import ast
import re
import textwrap

from registry_tools.catalogue.shapes import callee, is_logging
from registry_tools.remedies.rewrites.conditions import is_tensor
from registry_tools.remedies.rewrites.guard_logging import require_no_effect
from registry_tools.remedies.rewrites.spot import Rewrite, Spot, UnsafeError

_PRICE = "The message is written when the graph has run, and not at all if an error comes first."


def rewrite(spot: Spot) -> Rewrite | None:
    statement = _with_its_test(spot)
    if not is_logging(statement) or (code := spot.source.statement_code(statement)) is None:
        return None
    require_no_effect(statement)
    inputs = _inputs(statement, spot)
    changed = spot.changed_in_place(statement)
    for each in inputs:
        if each in changed:
            raise UnsafeError(f"`{each}` is changed in place before the message would be written")
    names = {each: each.replace(".", "_") for each in inputs}
    for dotted in sorted(names, key=len, reverse=True):
        if "." in dotted:
            if re.search(rf"{re.escape(dotted)}\s*=(?!=)", code):
                raise UnsafeError("its message spells out the name of an attribute")
            code = re.sub(rf"(?<![\w.]){re.escape(dotted)}\b", names[dotted], code)
    # By its line, so that two statements that are rewritten together get different names.
    helper = spot.fresh_name(f"_log_{spot.function.name.strip('_')}_{statement.lineno}")
    if '"""' in code or "'''" in code:
        raise UnsafeError("indenting its text would change it")
    definition = (
        "@torch.compiler.disable  # it only logs, and is called after the graph has run\n"
        f"def {helper}({', '.join(names.values())}):\n{textwrap.indent(code, '    ')}\n\n"
        f"torch._dynamo.config.reorderable_logging_functions.add({helper})\n\n\n"
    )
    call = spot.source.replace_statements([statement], f"{helper}({', '.join(names)})\n", code)
    return spot.rewrite(call, _PRICE, spot.source.insert_above(spot.top, definition))


def _with_its_test(spot: Spot) -> ast.stmt:
    """A test of a tensor that only decides on the message would break next, so it moves too."""
    branch = spot.source.tree.parent(spot.statement)
    if isinstance(branch, ast.If) and is_logging(branch) and is_tensor(branch.test, spot):
        return branch
    return spot.statement


def _inputs(statement: ast.stmt, spot: Spot) -> list[str]:
    """The local values that it reads. A module cannot be passed, but `self.step` can."""
    tree = spot.source.tree
    functions = [each for each in tree.around(statement) if isinstance(each, ast.FunctionDef)]
    inside = [x for function in functions for x in ast.walk(function)]
    local = {x.arg for x in inside if isinstance(x, ast.arg)}
    local |= {x.id for x in inside if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
    local -= {
        x.id
        for x in ast.walk(statement)
        if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)
    }
    found = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and node.id in local:
            value: ast.AST = node
            while isinstance(parent := tree.parent(value), ast.Attribute):
                is_method = getattr(tree.parent(parent), "func", None) is parent
                if is_method or parent.attr in ("shape", "dtype", "device"):
                    break
                value = parent
            call = tree.parent(tree.parent(value))
            if (
                callee(call)
                and is_logging(tree.parent(call))
                and getattr(call, "func", None) is tree.parent(value)
            ):
                raise UnsafeError("its logger is a local value, which cannot be handed on")
            found.append(ast.unparse(value))
    return list(dict.fromkeys(found))
