"""Settings for a size or an integer that changes. They are safe: only the compiler reads them."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from registry_tools.remedies.model import Aim, Remedy
from registry_tools.remedies.situation import Situation
from registry_tools.triage.compiles import Trigger
from registry_tools.usercode.compile_calls import arguments_named
from registry_tools.usercode.editing import Source

_SOURCES = "torch.compiler.config.dynamic_sources"
_STATIC_WEIGHTS = "torch._dynamo.config.force_parameter_static_shapes = False"
_DIMENSION = re.compile(r"(.+)\.size\(\)\[(\d+)\]")
_NAMES_DIMENSIONS = (2, 13)
_SLOWER = "A graph for any size may be slower than one for a fixed size."


def _dynamic_sources(trigger: Trigger, settings: list[str], *, by_dimension: bool) -> str:
    earlier = [x.partition(" = ")[2] for x in settings if x.startswith(_SOURCES)]
    names = [name for each in earlier for name in each.strip('"').split(",")]
    for symbol in trigger.symbols:
        found = _DIMENSION.fullmatch(symbol)
        name = re.sub(r"^(?!G\[)(\w+)", r"L['\1']", found[1] if found else symbol)
        names.append(f"{name}:{found[2]}" if found and by_dimension else name)
    return f'{_SOURCES} = "{",".join(dict.fromkeys(names))}"'


def propose(situation: Situation) -> Iterator[Remedy]:
    for trigger, facts, aim in situation.costly_recompiles():
        if facts >= {"size", "parameter"} and "static" not in facts:
            price = "Weights of any size share one graph, which may be slower."
            statements = ("import torch", _STATIC_WEIGHTS)
            yield Remedy(_STATIC_WEIGHTS, "setting", aim, price, statements=statements)
        is_integer = facts & {"number", "float"} == {"number"}
        if "fixed" in facts or not (facts >= {"size", "dimension"} or is_integer):
            continue
        if "static" in facts:
            yield from _without_static_sizes(trigger, aim, situation)
            continue
        # Older releases do not know the `:0` that names a dimension.
        by_dimension = not situation.release or situation.release.release >= _NAMES_DIMENSIONS
        if trigger.symbols:
            name = _dynamic_sources(
                trigger, situation.best.plan.settings, by_dimension=by_dimension
            )
            price = f"It acts on these names in every compiled function. {_SLOWER}"
            statements = ("import torch.compiler.config", name)
            # It wins over `dynamic=False` in any function that has such a name.
            overrides = "dynamic=False" if any(_static_arguments(trigger, situation)) else ""
            yield Remedy(name, "setting", aim, price, statements=statements, overrides=overrides)


def _static_arguments(
    trigger: Trigger, situation: Situation
) -> Iterator[tuple[Source, ast.keyword]]:
    for source in map(situation.source, situation.files_leading_to(trigger)):
        yield from ((source, x) for x in arguments_named("dynamic", "False", source.tree.root))


def _without_static_sizes(trigger: Trigger, aim: Aim, situation: Situation) -> Iterator[Remedy]:
    """Yield the removal of `dynamic=False`, after which torch makes a changing size dynamic."""
    for source, argument in _static_arguments(trigger, situation):
        place = f"line {situation.best.plan.origin(source.path, argument.lineno)}"
        edit = source.replace_expression(argument.value, "None")
        remedy = Remedy("allow-dynamic", "argument", aim, _SLOWER, place, edits=(edit,))
        yield replace(remedy, overrides="dynamic=False")
