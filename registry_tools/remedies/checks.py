"""Proposes the rewrite `in-graph` for each check or message at which a run broke."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from registry_tools.remedies.model import Declined, Plan, Remedy, Tests
from registry_tools.remedies.rewrites import in_graph
from registry_tools.remedies.situation import Situation, is_changeable
from registry_tools.triage.runs.outcome import SeenBreak
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.operands import paths_through
from registry_tools.usercode.parameters import Target

_FIRST_RELEASE = (2, 10)


def tests_in(
    node: ast.stmt, operands: Iterable[tuple[str, str]], path: Path, plan: Plan
) -> tuple[Tests, ...]:
    if not (pairs := frozenset(operands)):
        return ()
    first, last = (plan.origin(path, x) for x in (node.lineno, node.end_lineno or node.lineno))
    ways = paths_through(node, {old for old, _ in pairs})
    return (Tests(path, range(first, last + 1), pairs, tuple(ways)),)


def _target(seen: SeenBreak, situation: Situation) -> Target | None:
    if not is_changeable(seen.place.path):
        return None
    source = situation.source(seen.place.path)
    statement = source.tree.statement_at(seen.place.line)
    function = statement and source.tree.scope(statement)
    if not (statement and isinstance(function, ast.FunctionDef)):
        return None
    return Target(source, seen.place.line, statement, function, "reads:value" in seen.clues.facts)


def propose(situation: Situation) -> Iterator[Remedy | Declined]:
    for seen in situation.best.root_breaks:
        remedy = Remedy("in-graph", "rewrite", situation.best.aim_at(seen.place, seen.gb_id))
        try:
            if (target := _target(seen, situation)) and (found := in_graph.rewrite(target)):
                if situation.release and situation.release.release < _FIRST_RELEASE:
                    raise UnsafeError("before torch 2.10, Inductor drops such a call")
                tested, path = found.tested or target.statement, target.source.path
                tests = tests_in(tested, found.operands, path, situation.best.plan)
                remedy = replace(remedy, price=found.price, changes=found.changes)
                yield replace(remedy, edits=found.edits, tests=tests)
        except UnsafeError as error:
            yield Declined(remedy, str(error))
