"""`leave-out` runs a function in eager, where it breaks again and again or crashes Dynamo.

It is safe because `torch.compiler.disable` only calls the function. It changes no file but the
program's own script, so other programs that import the function get it as it was.
"""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from registry_tools.messages.model import Frame
from registry_tools.remedies.model import Aim, Remedy
from registry_tools.remedies.situation import Situation
from registry_tools.usercode.editing import Edit
from registry_tools.usercode.places import is_changeable, is_own, last_own, origin_of
from registry_tools.usercode.tree import first_line

_PRICE = "The graph breaks at its call, and it runs in eager with all that it calls."
_MOST_FOR_A_CAUSE = 2
_LEAST_BREAKS = 2
_LEAST_SHARE = 0.8
_NOT_PLAIN = ("compile", "staticmethod", "classmethod", "property", ".setter")


def _share_of(name: str, situation: Situation) -> float:
    """Return the function's part of the time of eager's operators."""
    parts = (part for kind in situation.reference.measured for part in kind.get("parts", ()))
    own = (x["share"] for x in parts if x["function"] == name)
    return max(own, default=0)


def _remedy(frame: Frame, aim: Aim, situation: Situation) -> Remedy | None:
    found = is_changeable(frame.path) and situation.source(frame.path).tree.function_of(frame)
    if not found:
        return None
    path, (name, node) = Path(frame.path).resolve(), found
    decorators = [ast.unparse(each) for each in node.decorator_list]
    is_generator = any(isinstance(x, ast.Yield | ast.YieldFrom) for x in ast.walk(node))
    # Only a plain function can be wrapped, and a generator's body runs after its wrapper has gone.
    if is_generator or any(word in x for x in decorators for word in _NOT_PLAIN):
        return None
    if not situation.best.died_compiling and _share_of(name, situation) > 1 - _LEAST_SHARE:
        return None
    remedy = Remedy("leave-out", "boundary", aim, _PRICE, name, situation.hazard(path))
    remedy = replace(remedy, least_share=_LEAST_SHARE)
    if path in situation.scripts and is_own(path):
        source, line = situation.source(path), first_line(node) - 1
        indent = source.lines[node.lineno - 1][: node.col_offset]
        edit = Edit(path, line, line, (f"{indent}@torch.compiler.disable\n",))
        return replace(remedy, edits=(edit, *source.importing_torch(source.first_definition)))
    if "<" in name or path in situation.scripts or not (module := situation.module_name(path)):
        return None
    owner = name.partition(".")[0]
    if "." in name:
        statements = f"from {module} import {owner}", f"{name} = torch.compiler.disable({name})"
    else:
        statements = (
            f"import {module}",
            f"{module}.{name} = torch.compiler.disable({module}.{name})",
        )
    return replace(remedy, statements=("import torch", *statements))


def _after_crash(stack: Sequence[Frame]) -> list[Frame]:
    """Return the last call of the user's own code first, and then the innermost functions."""
    called = [inner for outer, inner in pairwise(stack) if origin_of(outer.path) == "user"]
    return [*called[-1:], *stack[:0:-1]]


def _troubled(situation: Situation) -> Iterator[tuple[list[Frame], Aim]]:
    best = situation.best
    if best.failures and (stack := best.ending.traced):
        yield _after_crash(stack), best.aim_at(last_own(stack) or stack[-1])
    # Leaving a function out is a break too, so it has to take the place of several.
    stacks = [{x[::2]: x for x in best.stack_of(seen)[1:]} for seen in best.breaks]
    counts = Counter(key for stack in stacks for key in stack)
    for seen in best.root_breaks:
        frames = [x for x in best.stack_of(seen)[:0:-1] if counts[x[::2]] >= _LEAST_BREAKS]
        yield sorted(frames, key=lambda x: -counts[x[::2]]), best.aim_at(seen.place, seen.gb_id)


def propose(situation: Situation) -> Iterator[Remedy]:
    for frames, aim in _troubled(situation):
        remedies = filter(None, (_remedy(each, aim, situation) for each in frames))
        yield from [*{each.key: each for each in remedies}.values()][:_MOST_FOR_A_CAUSE]
