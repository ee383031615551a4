"""`%%regtool`, which is `api.watch` for a notebook's cell."""

import ast
from contextlib import ExitStack
from typing import Any

from IPython.core.error import UsageError

from registry_tools import api
from registry_tools.support.terminal import printable


def _run(shell: Any, cell: str) -> object:
    """Run a cell and return its value. A nested `run_cell` would swallow the cell's error."""
    source = "\n" + shell.transform_cell(cell)  # the magic's own line counts
    name = shell.compile.cache(source, shell.execution_count)
    module = shell.transform_ast(shell.compile.ast_parse(source, name))
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(shell.compile(module, name, "exec"), shell.user_global_ns, shell.user_ns)
    if last is None:
        return None
    code = shell.compile(ast.Expression(last.value), name, "eval")
    return eval(code, shell.user_global_ns, shell.user_ns)


def register(shell: Any) -> None:
    def regtool(line: str, cell: str) -> object:
        """Run the cell, then report its graph breaks and recompiles. `--all` gives every detail."""
        if line.split() not in ([], ["--all"]):
            raise UsageError("%%regtool takes only --all. Settings come from [tool.regtool].")
        watching = ExitStack()
        try:
            seen = watching.enter_context(api.watch())
        except api.RegtoolError as error:
            raise UsageError(f"regtool: {printable(str(error))}") from None
        try:
            with watching:
                return _run(shell, cell)
        finally:
            print(api.as_text(seen.report, everything=bool(line.split())), end="")

    shell.register_magic_function(regtool, "cell")
