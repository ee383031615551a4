"""`compile-parts` compiles a repeated block, a loop's body or `forward`, and not all around it.

It is safe because it acts only where the program calls `torch.compile`, with that call's own
options. A module keeps its wrapper, and so the `_orig_mod.` in the keys of its checkpoints.
"""

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from registry_tools.remedies.kinds.regions import Part, Region, regions_of
from registry_tools.remedies.model import Aim, Declined, Remedy
from registry_tools.remedies.situation import Situation
from registry_tools.usercode.compile_calls import CompileCall, compile_call_at
from registry_tools.usercode.editing import Edit, Source, UnsafeError
from registry_tools.usercode.places import is_own
from registry_tools.usercode.tree import first_line

NAME = "compile-parts"
_MOST_TRIED = 2
_IMPORTS = (ast.Import, ast.ImportFrom)
_LITTLE_TRACED = 0.25
_PRICE = (
    "The rest runs in eager, and nothing is fused across the parts. They stay compiled wherever "
    "they are called, so `torch.jit.trace` then fails on them."
)


class _Writer:
    """A writer makes the statements that compile a region, for one file."""

    def __init__(self, region: Region, target: str, here: Path) -> None:
        self._region, self._here = region, here
        # A module's own blocks are compiled one by one. Others are known only by their class.
        self.blocks = [x for x in region.parts if x.kind == "module" and target != "function"]
        self.named = [each for each in region.parts if each not in self.blocks]
        for part in self.named:
            is_main = part.module == "__main__" and not self.is_here(part)
            if is_main or not part.name.replace(".", "").isidentifier():
                raise UnsafeError(f"`{part.name}` cannot be named where the program compiles")

    def is_here(self, part: Part) -> bool:
        return Path(part.path).resolve() == self._here

    @property
    def imports(self) -> list[str]:
        return sorted({line for each in self.named for line in self.import_of(each)})

    def import_of(self, part: Part) -> list[str]:
        return [] if self.is_here(part) or part.is_torchs else [f"import {part.module}"]

    def blocks_of(self, model: str, also: str = "") -> str:
        names = (each.name.rpartition(".")[2].partition(" of ") for each in self.blocks)
        tests = [
            f'type(m).__name__ == "{name}"' + (f" and len(m) == {length}" if length else "")
            for name, _, length in names
        ]
        return f"[m for m in {model}.modules() if {' or '.join(tests)}{also}]"

    def loop(self, name: str, blocks: str, options: Sequence[str]) -> list[str]:
        lines = [f"for {name} in {blocks}:", f"    {name}.compile({', '.join(options)})"]
        if any(each.is_torchs for each in self.blocks):
            head = (
                "with torch._dynamo.config.patch(wrap_top_frame=True):  # for torch's own modules"
            )
            return [head, *(f"    {each}" for each in lines)]
        return lines

    def assignment(self, part: Part, options: Sequence[str]) -> str:
        module = re.sub(r"^torch\.nn\.modules\.\w+$", "torch.nn", part.module)
        name = part.name if self.is_here(part) else f"{module}.{part.name}"
        name += ".forward" if part.kind == "module" else ""
        return f"{name} = torch.compile({', '.join([name, *options])})"

    def helper(self, name: str, target: str, whole: str = "torch.compile") -> str:
        """Return a function to call in place of `torch.compile`, or `whole` where that is gone."""
        names = " and ".join(each.name for each in self._region.parts)
        lines = [f'"""Compile {names}, and leave the rest in eager."""']
        own = (x for x in self.named if self.is_here(x) and x.kind == "function")
        lines += [f"global {each.name}" for each in own if "." not in each.name]
        lines += [*self.imports, f"whole = {whole}(model, **options)"]
        # On another day, the same line may be given something else.
        model = 'getattr(model, "__self__", None)' if target == "method" else "model"
        is_other = f" or not isinstance({model}, torch.nn.Module)" if self.blocks else ""
        lines += [f"if whole is model{is_other}:", "    return whole"]
        is_replaced = whole != "torch.compile"
        if self.blocks:
            # Where `torch.compile` is replaced, `block.compile` comes back here with that method.
            also = " if m._call_impl != model" if is_replaced and target == "method" else ""
            owner = "model.__self__" if target == "method" else "model"
            lines += [f"blocks = {self.blocks_of(owner, also)}"]
            lines += self.loop("block", "blocks", ["**options"])
        lines += [self.assignment(each, ["**options"]) for each in self.named]
        fallback = " if blocks else whole" if self.blocks else ""
        remark = "  # keeps checkpoint keys" if target == "module" else ""
        lines.append(f"return torch.compiler.disable(model){fallback}{remark}")
        default = f"=None, *, {whole}=torch.compile" if is_replaced else ""
        body = textwrap.indent("\n".join(lines), "    ")
        return f"def {name}(model{default}, **options):\n{body}"


def _at_call(call: CompileCall, writer: _Writer, target: str, source: Source) -> list[Edit]:
    assert isinstance(call.node, ast.Call)
    name, top = source.tree.fresh_name("compile_parts"), source.tree.top(call.statement)
    earlier = [each for each in source.tree.root.body if each.lineno <= top.lineno]
    after_imports = (x for before, x in pairwise(earlier) if isinstance(before, _IMPORTS))
    helper = _above([top, *after_imports][-1], writer.helper(name, target), source)
    return [source.replace_expression(call.node.func, name), helper]


def _in_place(call: CompileCall, writer: _Writer, source: Source) -> list[Edit]:
    assert isinstance(call.node, ast.Call) and isinstance(call.node.func, ast.Attribute)
    model, options = source.code(call.node.func.value), call.options(source)
    if any(isinstance(each, ast.Call) for each in ast.walk(call.node.func)):
        raise UnsafeError("the module has no name")
    if source.tree.scope(call.statement) is not source.tree.root and any(
        writer.import_of(x) or (x.kind == "function" and "." not in x.name) for x in writer.named
    ):
        raise UnsafeError("a part cannot be named where the program compiles")
    lines = [*writer.imports, *(writer.assignment(each, options) for each in writer.named)]
    if writer.blocks:
        blocks = f"{writer.blocks_of(model)} or [{model}]"
        lines += writer.loop(source.tree.fresh_name("part"), blocks, options)
    return [source.replace_statement(call.statement, "\n".join(lines) + "\n")]


def _at_decorator(call: CompileCall, writer: _Writer, source: Source) -> list[Edit]:
    top = source.tree.top(call.statement)
    if not all(
        isinstance(x, ast.ClassDef | ast.Module) for x in source.tree.around(call.statement)
    ):
        raise UnsafeError("the function is defined inside other code")
    edits, defined = [], dict(source.tree.definitions)
    for part in writer.named:
        code = "\n".join([*writer.import_of(part), writer.assignment(part, call.options(source))])
        node = defined.get(part.name) if writer.is_here(part) else None
        if node and (home := source.tree.top(node)).lineno >= top.lineno:
            end = home.end_lineno or 0
            edits.append(Edit(source.path, end, end, ("\n", "\n", code + "\n")))
        else:
            edits.append(_above(top, code, source))
    return [source.replace_expression(call.node, "torch.compiler.disable"), *edits]


def _above(top: ast.stmt, code: str, source: Source) -> Edit:
    """Put code above a statement of the module, with two blank lines on each side."""
    edit = source.insert_above(top, f"{code}\n\n\n")
    before = source.lines[max(edit.start - 2, 0) : edit.start]
    blank = len(before) - len("".join("x" if x.strip() else " " for x in before).rstrip())
    return edit._replace(new=("\n",) * (2 - blank) + edit.new) if first_line(top) > 1 else edit


def _at_own_site(
    remedy: Remedy, writer: _Writer, kind: dict[str, Any], situation: Situation
) -> Remedy:
    path, line, target, _ = kind["site"]
    source = situation.source(path)
    if not (call := compile_call_at(source, line)):
        return _for_framework(remedy, writer, target)
    if call.form == "call":
        edits = _at_call(call, writer, target, source)
    elif call.form == "in place":
        edits = _in_place(call, writer, source)
        remedy = replace(remedy, uncompiled=frozenset([kind["unit"]]))
    else:
        edits = _at_decorator(call, writer, source)
    if any("torch." in line for edit in edits for line in edit.new):
        edits += source.importing_torch(source.tree.top(call.statement))
    return replace(remedy, edits=tuple(edits))


def _for_framework(remedy: Remedy, writer: _Writer, target: str) -> Remedy:
    if not writer.blocks:
        raise UnsafeError("the call of `torch.compile` cannot be changed, and the part is no block")
    helper = writer.helper("compile_parts", target, whole="compile_whole")
    return replace(remedy, statements=("import torch", helper, "torch.compile = compile_parts"))


def propose(situation: Situation, *, is_early: bool = False) -> Iterator[Remedy | Declined]:
    """Yield remedies; with `is_early`, only those that spare most tracing or avoid many breaks."""
    best = situation.best
    moved = {each.aim for each in best.plan.remedies if each.name == NAME}
    measured = situation.reference.measured if best.ending.status else best.measured
    sites = {tuple(x["site"]): x for x in reversed(measured) if x.get("site") and "parts" in x}
    for (path, line, target, is_whole), kind in reversed(sites.items()):
        aim = Aim(path, best.plan.origin(path, line))
        can_be_judged = "ratios" in kind or best.died_compiling
        regions = (
            regions_of(kind["parts"], best.breaks) if can_be_judged and aim not in moved else []
        )
        for region in regions[:_MOST_TRIED]:
            avoids_all = best.breaks and not region.breaks_among(best.breaks)
            if is_early and region.traced > _LITTLE_TRACED and not (avoids_all and best.breaks[2:]):
                break
            names = ", ".join(sorted(each.name for each in region.parts))
            calls = (
                f"`{x.name}` runs {x.calls} times in a call." for x in region.parts if x.reuse > 1
            )
            remedy = Remedy(NAME, "boundary", aim, " ".join([*calls, _PRICE]), names)
            try:
                overrides = "fullgraph=True, which asks for one graph," if is_whole else ""
                remedy = replace(remedy, changes=situation.hazard(path), overrides=overrides)
                writer = _Writer(region, target, Path(path))
                if is_own(Path(path)):
                    yield _at_own_site(remedy, writer, kind, situation)
                else:
                    yield _for_framework(remedy, writer, target)
            except UnsafeError as error:
                yield Declined(remedy, str(error))
