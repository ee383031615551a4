"""A branch that also logs, or that has an `elif`, is taken apart, and each part is rewritten.

    if x.isnan().any():              _log_step(x)
        print("NaN")          ->     x = torch.where(x.isnan().any(), x.nan_to_num(), x)
        x = x.nan_to_num()

It applies where each part's rewrite does, and the messages come first in their arm, so that they
show the values from before the branch. If one part is declined, so is the whole.
"""

import ast
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from registry_tools.patches import split_lines
from registry_tools.remedies.rewrites import in_graph, select
from registry_tools.remedies.rewrites.conditions import is_tensor
from registry_tools.remedies.rewrites.target import Rewrite, Target, indented
from registry_tools.usercode.arms import failure_of, is_logging
from registry_tools.usercode.editing import Edit, Source, UnsafeError

Rewriter = Callable[[Target], Rewrite | None]


class _Draft:
    """The file while one statement is rewritten several times."""

    def __init__(self, target: Target) -> None:
        self._spot = target
        self._lines = split_lines(target.source.text)
        self._above: dict[Edit, None] = {}
        self._parts: list[Rewrite] = []

    def at(self, line: int) -> Target:
        source = Source(self._spot.source.path, "".join(self._lines))
        statement = source.tree.statement_at(line)
        assert statement
        functions = (x for x in source.tree.around(statement) if isinstance(x, ast.FunctionDef))
        return replace(
            self._spot, source=source, line=line, statement=statement, function=next(functions)
        )

    def apply(self, found: Rewrite | None) -> None:
        if found is None:
            raise UnsafeError("an arm has a branch of its own")
        own, *above = found.edits
        self._lines[own.start : own.end] = own.new
        self._above |= dict.fromkeys(above)  # held back, so that no line of the statement moves
        self._parts.append(found)

    def whole(self) -> Rewrite:
        edit = self._spot.source.changed_to("".join(self._lines))
        return Rewrite(
            (edit, *self._above),
            " ".join(dict.fromkeys(each.price for each in self._parts if each.price)),
            tested=self._spot.statement,
            operands=frozenset().union(*(each.operands for each in self._parts)),
            may_slow=any(each.may_slow for each in self._parts),
        )


def in_steps(rewrite: Rewriter) -> Rewriter:
    def rewrite_parts(target: Target) -> Rewrite | None:
        branch = target.statement
        if not (target.needs_value and isinstance(branch, ast.If)) or is_logging(branch):
            return rewrite(target)
        if failure_of(branch.body):
            return rewrite(target)
        if is_logging(branch.body[0]):
            return _without_messages(branch, target, rewrite_parts)
        match branch.orelse:
            case [ast.If() as inner] if is_tensor(inner.test, target):
                draft = _Draft(target)
                draft.apply(in_steps(select.rewrite)(draft.at(inner.lineno)))
                draft.apply(rewrite(draft.at(target.line)))
                return draft.whole()
        return rewrite(target)

    return rewrite_parts


def _without_messages(branch: ast.If, target: Target, rewrite: Rewriter) -> Rewrite:
    messages = list(takewhile(is_logging, branch.body))
    if len(messages) == len(branch.body):
        raise UnsafeError("one arm only logs")
    if target.source.is_elif(branch):
        return target.rewrite(None, "")
    body = indented("".join(map(target.source.statement_code, messages)))
    logging = f"if {target.source.code(branch.test)}:\n{body}"
    draft = _Draft(target)
    draft.apply(Rewrite((target.source.move_above(messages, branch, logging),), ""))
    first = draft.at(branch.lineno)
    block = first.source.tree.block_of(first.statement)
    draft.apply(rewrite(draft.at(block[block.index(first.statement) + 1].lineno)))
    draft.apply(in_graph.rewrite(draft.at(branch.lineno)))
    return draft.whole()
