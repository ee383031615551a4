"""Following variables through a function's statements, up to one call."""

import ast
from collections.abc import Iterator
from typing import cast

from registry_tools.callsites.expressions import Evaluator, last_name
from registry_tools.callsites.signatures import is_raising
from registry_tools.callsites.values import Environment, Hints, Value, extend, join_paths

Scope = ast.Module | ast.FunctionDef | ast.AsyncFunctionDef

_SIMPLE = (ast.Assign, ast.Expr, ast.Return, ast.ImportFrom, ast.Raise, ast.Assert)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# Config modules import all of this, for type checkers alone.
_CONFIG_STUB = "torch.utils._config_typing"
_LIST_METHODS = ("append", "extend", "insert", "remove", "pop", "clear")


def blocks(statement: ast.AST) -> list[list[ast.stmt]]:
    """Return the lists of statements directly inside a statement."""
    if isinstance(statement, _SIMPLE):
        return []
    clauses = [*getattr(statement, "handlers", ()), *getattr(statement, "cases", ())]
    found = [getattr(statement, "body", []), *(clause.body for clause in clauses)]
    found += [getattr(statement, "orelse", []), getattr(statement, "finalbody", [])]
    return [block for block in found if block]


def statements(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield every statement of one scope."""
    for statement in block:
        yield statement
        if not isinstance(statement, _DEFINITIONS):
            for inner in blocks(statement):
                yield from statements(inner)


def names_in(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id}
    return {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}


def written_names(statement: ast.stmt) -> tuple[set[str], ast.expr | None]:
    """Return the variables that a statement changes, and the expression that it does so with."""
    value: ast.expr | None = None
    targets: list[ast.expr]
    match statement:
        case ast.Assign(targets, value):
            pass
        case ast.AugAssign(target, _, value) | ast.AnnAssign(target, _, ast.expr() as value):
            targets = [target]
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method)) as value):
            return ({name} if method in _LIST_METHODS else set()), value
        case ast.For(target):
            targets = [target]
        case ast.With(items):
            targets = [item.optional_vars for item in items if item.optional_vars]
        case _:
            return set(), None
    names: set[str] = set()
    for target in targets:
        if isinstance(target, ast.Name):
            names.add(target.id)
        elif isinstance(target, ast.Tuple | ast.List):
            names |= names_in(target)
    return names, value


def defined_names(block: list[ast.stmt]) -> list[str] | None:
    """Return all that a module or a class binds, or None where `import *` hides some of it."""
    names: set[str] = set()
    for statement in statements(block):
        names |= written_names(statement)[0]
        if isinstance(statement, _DEFINITIONS):
            names.add(statement.name)
        elif isinstance(statement, ast.AnnAssign):
            names |= names_in(statement.target)
        elif isinstance(statement, ast.Import | ast.ImportFrom) and (
            getattr(statement, "module", None) != _CONFIG_STUB
        ):
            names.update(each.asname or each.name for each in statement.names)
    return None if "*" in names else sorted(names)


class _Arrival(Exception):
    """Ends a flow at its target, with the paths that reach it. No statement is run twice."""


class Flow:
    """Runs a scope abstractly, along every path, for the variables in `tracked` alone."""

    def __init__(self, evaluator: Evaluator, tracked: set[str], target: ast.stmt | None) -> None:
        self._evaluator = evaluator
        self._tracked = tracked
        self._target = target
        self._left_loop: list[Environment] = []

    def run(self, block: list[ast.stmt], paths: list[Environment]) -> list[Environment]:
        """Return what is known on each path to the target, or to the end where there is none."""
        try:
            at_end = self._block(block, paths)
        except _Arrival as arrival:
            return join_paths(arrival.args[0]) or paths
        return paths if self._target else join_paths(at_end) or paths

    def _block(self, block: list[ast.stmt], paths: list[Environment]) -> list[Environment]:
        for statement in block:
            if statement is self._target:
                raise _Arrival(paths)
            paths = self._statement(statement, paths)
        return paths

    def _statement(self, statement: ast.stmt, paths: list[Environment]) -> list[Environment]:
        if changed := written_names(statement)[0] & self._tracked:
            paths = join_paths(
                [new for old in paths for new in self._write(statement, changed, old)]
            )
        match statement:
            case ast.Return() | ast.Raise():
                return []
            case ast.Break() | ast.Continue():
                self._left_loop += paths
                return []
            case ast.Expr(ast.Call(callee)) if is_raising(last_name(callee)):
                return []
            case ast.If(_, body, orelse):
                taken = self._block(body, paths) + self._block(orelse, paths)
                # What a branch leaves alone is the usual case, and goes before the exceptions.
                return join_paths(sorted(taken, key=lambda path: path not in paths))
            case ast.With(_, body) | ast.AsyncWith(_, body):
                return self._block(body, paths)
            case _ if hasattr(statement, "handlers"):  # also `except*`, which 3.10 has no node for
                return self._try(cast(ast.Try, statement), paths)
            case ast.For() | ast.AsyncFor() | ast.While():
                outer, self._left_loop = self._left_loop, []
                once = self._block(statement.body, paths)
                left, self._left_loop = self._left_loop, outer
                return join_paths(self._block(statement.orelse, join_paths(paths + once)) + left)
            case ast.Match(_, cases):
                taken = [path for case in cases for path in self._block(case.body, paths)]
                last = cases[-1]
                total = isinstance(last.pattern, ast.MatchAs) and not last.pattern.pattern
                return join_paths(taken if total and not last.guard else taken + paths)
        return paths

    def _try(self, statement: ast.Try, paths: list[Environment]) -> list[Environment]:
        finished = self._block(statement.body, paths)
        interrupted = join_paths(paths + finished)
        after = list(self._block(statement.orelse, finished))
        for handler in statement.handlers:
            after += self._block(handler.body, interrupted)
        return self._block(statement.finalbody, join_paths(after))

    def _write(self, statement: ast.stmt, names: set[str], known: Environment) -> list[Environment]:
        evaluator = self._evaluator
        values: list[Value] = [None]
        match statement:
            case ast.Assign(targets, value) if all(isinstance(each, ast.Name) for each in targets):
                values = evaluator.values(value, known)
            case ast.AnnAssign(_, _, ast.expr() as value):
                values = evaluator.values(value, known)
            case ast.AugAssign(target, operator, value):
                values = evaluator.values(ast.BinOp(target, operator, value), known)
            case ast.Expr(ast.Call(ast.Attribute(owner, method), arguments)):
                values = [
                    self._changed_list(evaluator.hints(owner, known), method, arguments, known)
                ]
        return [known | dict.fromkeys(names, value) for value in values]

    def _changed_list(
        self, hints: Hints, method: str, arguments: list[ast.expr], known: Environment
    ) -> Value:
        match method, arguments:
            case "extend", [more]:
                return extend(hints, self._evaluator.hints(more, known))
            case "insert", [ast.Constant(0), item]:
                return extend(self._evaluator.hints(ast.List([item]), known), hints)
            case ("append", [item]) | ("insert", [_, item]):
                return extend(hints, self._evaluator.hints(ast.List([item]), known))
        return None
