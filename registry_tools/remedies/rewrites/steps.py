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

from registry_tools.catalogue.shapes import ends_in_error, is_logging
from registry_tools.patches import split_lines
from registry_tools.remedies.model import Edit
from registry_tools.remedies.rewrites import in_graph, select
from registry_tools.remedies.rewrites.conditions import is_tensor
from registry_tools.remedies.rewrites.source import Source, UnsafeError
from registry_tools.remedies.rewrites.spot import Rewrite, Spot, indented

Rewriter = Callable[[Spot], Rewrite | None]


class _Draft:
    """The file while one statement is rewritten several times."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self._lines = split_lines(spot.source.text)
        self._above: dict[Edit, None] = {}
        self._parts: list[Rewrite] = []

    def at(self, line: int) -> Spot:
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
    def rewrite_parts(spot: Spot) -> Rewrite | None:
        branch = spot.statement
        if not (spot.needs_value and isinstance(branch, ast.If)) or is_logging(branch):
            return rewrite(spot)
        if ends_in_error(branch.body):
            return rewrite(spot)
        if is_logging(branch.body[0]):
            return _without_messages(branch, spot, rewrite_parts)
        match branch.orelse:
            case [ast.If() as inner] if is_tensor(inner.test, spot):
                draft = _Draft(spot)
                draft.apply(in_steps(select.rewrite)(draft.at(inner.lineno)))
                draft.apply(rewrite(draft.at(spot.line)))
                return draft.whole()
        return rewrite(spot)

    return rewrite_parts


def _without_messages(branch: ast.If, spot: Spot, rewrite: Rewriter) -> Rewrite:
    messages = list(takewhile(is_logging, branch.body))
    if len(messages) == len(branch.body):
        raise UnsafeError("one arm only logs")
    if spot.source.is_elif(branch):
        return spot.rewrite(None, "")
    body = indented("".join(map(spot.source.statement_code, messages)))
    logging = f"if {spot.source.code(branch.test)}:\n{body}"
    draft = _Draft(spot)
    draft.apply(Rewrite((spot.source.move_above(messages, branch, logging),), ""))
    first = draft.at(branch.lineno)
    block = first.source.tree.block_of(first.statement)
    draft.apply(rewrite(draft.at(block[block.index(first.statement) + 1].lineno)))
    draft.apply(in_graph.rewrite(draft.at(branch.lineno)))
    return draft.whole()
