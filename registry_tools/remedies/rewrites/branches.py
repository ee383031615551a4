"""A branch whose arms only compute values, as one expression for each value and arm."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from registry_tools.remedies.rewrites.conditions import Condition, condition_of, is_tensor
from registry_tools.remedies.rewrites.target import Rewrite, Target
from registry_tools.usercode.arms import failure_of, is_logging
from registry_tools.usercode.editing import Edit, UnsafeError
from registry_tools.usercode.effects import RANDOM, has_side_effect
from registry_tools.usercode.tree import callee, header_nodes

_MAX_CHARACTERS = 600

Values = dict[str, ast.expr]
_RETURNED = "return"


@dataclass
class Branch:
    target: Target
    test: ast.expr
    condition: Condition
    replaced: Sequence[ast.stmt] | ast.IfExp
    targets: list[str]
    """The names that it assigns; none where it returns, or is an expression."""
    taken: list[ast.expr]
    other: list[ast.expr]

    def rewrite(self, edit: Edit | None, price: str) -> Rewrite:
        tested = self.replaced if isinstance(self.replaced, ast.IfExp) else self.replaced[0]
        return self.target.rewrite(edit, price).touching(tested, self.condition.operands)

    def statements(self, value: str) -> list[str]:
        """The lines that assign or return the value, under the plain part of the test."""
        opening = f"{', '.join(self.targets)} = " if self.targets else "return "
        lines = (opening + value).split("\n")
        static = self.condition.static
        return [f"if {static}:", *("    " + line for line in lines)] if static else lines


def branch_at(target: Target) -> Branch | None:
    if not target.needs_value:
        return None
    node = target.statement
    choices = [
        x
        for x in header_nodes(node)
        if isinstance(x, ast.IfExp) and x.lineno <= target.line <= (x.end_lineno or 0)
    ]
    if choice := next(
        (x for x in choices if is_tensor(x.test, target)), choices[0] if choices else None
    ):
        found = Branch(
            target,
            choice.test,
            condition_of(choice.test, target),
            choice,
            [],
            [choice.body],
            [choice.orelse],
        )
    elif (
        isinstance(node, ast.If)
        and not any(map(failure_of, (node.body, node.orelse)))
        and not all(map(is_logging, node.body + node.orelse))
    ):
        found = _of_statement(node, target)
    else:
        return None
    for arm in (*found.taken, *found.other):
        _require_pure(arm)
        held = target.source.tree.values_of(arm.id, node)[-1:] if isinstance(arm, ast.Name) else []
        if any(ast.unparse(each) == "None" for each in held):
            raise UnsafeError(f"`{ast.unparse(arm)}` may be None, which no tensor can stand for")
    _require_unshared(found)
    if found.condition.static and [*map(ast.unparse, found.other)] != found.targets:
        raise UnsafeError("its test mixes tensors with plain values, and it has two arms")
    return found


def _of_statement(node: ast.If, target: Target) -> Branch:
    replaced, otherwise = [node], node.orelse
    block = target.source.tree.block_of(node)
    if isinstance(node.body[-1], ast.Return) and not otherwise:
        otherwise = block[block.index(node) + 1 :]
        if not (otherwise and isinstance(otherwise[-1], ast.Return)):
            raise UnsafeError("it leaves the function early")
    taken, other = _run(node.body, {}, target), _run(otherwise, {}, target)
    statements = [*replaced, *([] if node.orelse else otherwise)]
    condition = condition_of(node.test, target)
    if _RETURNED in taken or _RETURNED in other:
        if _RETURNED not in taken.keys() & other.keys():
            raise UnsafeError("only one arm leaves the function")
        first, second = (
            x.elts if isinstance(x, ast.Tuple) else [x]
            for x in (taken[_RETURNED], other[_RETURNED])
        )
        if (
            len(first) != len(second)
            or len(
                {
                    isinstance(each[_RETURNED], ast.Tuple) and len(first) == 1
                    for each in (taken, other)
                }
                | {False}
            )
            > 1
        ):
            raise UnsafeError("its arms return different kinds of value")
        if any(isinstance(each, ast.Constant) for each in (*first, *second)):
            raise UnsafeError("an arm returns a plain value, which would become a tensor")
        return Branch(target, node.test, condition, statements, [], first, second)
    used = {x.id for x in target.later_nodes(node) if isinstance(x, ast.Name)}
    used |= (
        {x.id for x in ast.walk(node.test) if isinstance(x, ast.Name)}
        if target.source.tree.is_in_loop(node)
        else set()
    )
    used |= {name for name in taken | other if is_bound(name, node, target)}
    names = [name for name in taken | other if name in used]
    for name in names:
        if not (name in taken.keys() & other.keys() or is_bound(name, node, target)):
            raise UnsafeError(f"only one arm gives `{name}` a value")
    if not names:
        raise UnsafeError("its arms compute nothing that is used")
    arms = [[each.get(name, ast.Name(name)) for name in names] for each in (taken, other)]
    return Branch(target, node.test, condition, statements, names, *arms)


def is_bound(name: str, node: ast.stmt, target: Target) -> bool:
    if any(
        each.arg == name for each in ast.walk(target.function.args) if isinstance(each, ast.arg)
    ):
        return True
    tree = target.source.tree
    for outer in (node, *tree.around(node)):
        if outer is target.function or not isinstance(outer, ast.stmt):
            break
        block = tree.block_of(outer)
        if _binds(block[: block.index(outer)], name) or _stores(outer, name):
            return True
    return False


def _stores(statement: ast.stmt, name: str) -> bool:
    names = (each for each in header_nodes(statement) if isinstance(each, ast.Name))
    return any(each.id == name and isinstance(each.ctx, ast.Store) for each in names)


def _binds(block: Sequence[ast.stmt], name: str) -> bool:
    """Whether every way that leads past these statements gives the name a value."""
    for statement in block:
        match statement:
            case ast.Assign() | ast.AnnAssign(value=ast.expr()) if _stores(statement, name):
                return True
            case ast.If(_, one, other) if _binds(one, name) and _binds(other, name):
                return True
            case ast.With(_, body) if _binds(body, name) or _stores(statement, name):
                return True
            case ast.Raise() | ast.Return() | ast.Continue():
                return True
    return False


def _run(body: Sequence[ast.stmt], values: Values, target: Target) -> Values:
    """What each name holds after the arm, in terms of what the names held before it."""
    shared = target.outer_names
    for statement in body:
        match statement:
            case ast.Assign([ast.Name(name)], value) if name not in shared:
                pass
            case ast.AugAssign(ast.Name(name), operator, value) if name not in shared and _is_own(
                name, target
            ):
                value = ast.BinOp(ast.Name(name), operator, value)
            case ast.Return(value) if value and statement is body[-1]:
                name = _RETURNED
            case ast.Pass():
                continue
            case ast.Continue() | ast.Break() | ast.Return():
                raise UnsafeError("an arm leaves the loop or the function")
            case ast.If():
                raise UnsafeError("an arm has a branch of its own")
            case _:
                raise UnsafeError(f"an arm has a side effect, at line {statement.lineno}")
        assert value
        _require_pure(value)
        values[name] = _substituted(value, values)
    return values


def _is_own(name: str, target: Target) -> bool:
    """Whether nothing else can hold its tensor, so that `+=` need not change it in place."""
    tree = target.source.tree
    values = tree.values_of(name, target.statement)
    if not values or not isinstance(values[-1], ast.BinOp):
        return False
    since = range((values[-1].end_lineno or 0) + 1, target.statement.lineno)
    uses = (x for x in ast.walk(target.function) if isinstance(x, ast.Name) and x.id == name)
    return not any(x.lineno in since for x in uses) and not tree.is_in_loop(target.statement)


def _substituted(value: ast.expr, values: Values) -> ast.expr:
    class Substitute(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return values.get(node.id, node)

    if not any(isinstance(each, ast.Name) and each.id in values for each in ast.walk(value)):
        return value
    text = ast.unparse(Substitute().visit(ast.parse(f"({ast.unparse(value)})", mode="eval").body))
    if len(text) > _MAX_CHARACTERS:
        raise UnsafeError("an arm is too long to become one expression")
    fresh = ast.parse(f"({text})", mode="eval").body
    for each in ast.walk(fresh):
        each.__dict__.pop("lineno", None)  # it is at no place in the file
    return fresh


def _require_pure(value: ast.expr) -> None:
    for node in ast.walk(value):
        name = callee(node).rpartition(".")[2]
        if has_side_effect(node):
            raise UnsafeError("an arm has a side effect")
        if RANDOM.search(name):
            raise UnsafeError("an arm draws random numbers, which would shift all later ones")
        if isinstance(node, ast.Lambda | ast.comprehension):
            raise UnsafeError("an arm is more than a computation on tensors")
        if (
            isinstance(node, ast.Constant)
            and node is value
            and not isinstance(node.value, int | float)
        ):
            raise UnsafeError("an arm gives a value that is no tensor")


def _require_unshared(branch: Branch) -> None:
    """An arm that hands on a tensor as it is will now hand on a copy."""
    changed = branch.target.changed_in_place(branch.target.statement)
    assigned = getattr(branch.target.statement, "targets", ())
    results = {*branch.targets, *map(ast.unparse, assigned)}
    for arm in (*branch.taken, *branch.other):
        if isinstance(arm, ast.Name | ast.Attribute | ast.Subscript) and changed & {
            *results,
            ast.unparse(arm),
        }:
            raise UnsafeError("its result is changed in place later, and would now be a copy")
