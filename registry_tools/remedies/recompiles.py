"""For each cause of a recompile, the remedies that may remove it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from registry_tools.errors import RegtoolError
from registry_tools.remedies.model import Declined, Plan, Remedy, SeenBreak
from registry_tools.remedies.rewrites import inputs
from registry_tools.remedies.rewrites.inputs import Program
from registry_tools.remedies.rewrites.target import Rewrite
from registry_tools.triage.compiles import Change
from registry_tools.usercode.editing import UnsafeError

_SOURCES = "torch.compiler.config.dynamic_sources"
_DYNAMIC = (
    "It acts on these names in every compiled function. A graph for any size may be slower than "
    "one for a fixed size."
)

_Rewriter = Callable[[Change, Program], Rewrite | None]


def _dynamic_sources(change: Change, plan: Plan, *, by_dimension: bool) -> str:
    """Older releases do not know the `:0` that names a dimension."""
    earlier = [x.partition(" = ")[2] for x in plan.settings if x.startswith(_SOURCES)]
    names = [name for each in earlier for name in each.strip('"').split(",")]
    for symbol in change.symbols:
        found = inputs.DIMENSION.fullmatch(symbol)
        name = re.sub(r"^(?!G\[)(\w+)", r"L['\1']", found[1] if found else symbol)
        names.append(f"{name}:{found[2]}" if found and by_dimension else name)
    return f'{_SOURCES} = "{",".join(dict.fromkeys(names))}"'


def _options(change: Change, plan: Plan) -> Iterator[tuple[str, _Rewriter | str]]:
    """The name and function of each rewrite, or the statement and price of a setting."""
    facts = {each.removeprefix("changed:") for each in change.facts}
    is_size = {"size", "dimension"} <= facts
    if facts >= {"size", "parameter"}:
        price = "Weights of any size share one graph, which may be slower."
        yield "torch._dynamo.config.force_parameter_static_shapes = False", price
    if (is_size or facts & {"number", "float"} == {"number"}) and "fixed" not in facts:
        if "static" in facts:
            yield "allow-dynamic", inputs.allow_dynamic
        if is_size:
            yield "mark-dynamic", inputs.mark_dynamic
        for by_dimension in (True, False) if change.symbols else ():
            yield _dynamic_sources(change, plan, by_dimension=by_dimension), _DYNAMIC
    if "number" in facts:
        yield "number-to-tensor", inputs.number_to_tensor
    if "float" in facts:  # float64 promotes a float32 tensor of no dimensions, such as a loss
        yield "number-to-float32", partial(inputs.number_to_tensor, precision="float32")
    if "stride" in facts:
        yield "contiguous", inputs.contiguous


def remedies_for(seen: SeenBreak, plan: Plan, program: Program) -> Iterator[Remedy | Declined]:
    """They come last, since a break that goes takes its frames and their recompiles with it."""
    assert seen.change
    line = plan.line_at(seen.place.path, seen.place.line).origin
    for name, how in _options(seen.change, plan):
        remedy = Remedy(name, seen, line, "", is_last_resort=True)
        if isinstance(how, str):
            module = "torch.compiler.config" if name.startswith(_SOURCES) else "torch"
            yield replace(remedy, price=how, statements=(f"import {module}", name))
            continue
        try:
            if found := how(seen.change, program):
                yield replace(
                    remedy,
                    price=found.price,
                    changes=found.changes,
                    edits=found.edits,
                    numbers=found.numbers,
                )
        except (UnsafeError, RegtoolError) as error:
            yield remedy.declined(str(error))
