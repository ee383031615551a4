"""Remedies for a size or a number that changes from call to call."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from registry_tools.remedies.model import Aim, Declined, Remedy
from registry_tools.remedies.rewrites.numbers import Program, number_to_tensor
from registry_tools.remedies.situation import Situation
from registry_tools.triage.compiles import Change
from registry_tools.usercode.compile_calls import arguments_named
from registry_tools.usercode.editing import Source, UnsafeError

_SOURCES = "torch.compiler.config.dynamic_sources"
_STATIC_WEIGHTS = "torch._dynamo.config.force_parameter_static_shapes = False"
_DIMENSION = re.compile(r"(.+)\.size\(\)\[(\d+)\]")
_NAMES_DIMENSIONS = (2, 13)
_LEAST_OF_THE_TIME = 0.05
_SLOWER = "A graph for any size may be slower than one for a fixed size."


def _dynamic_sources(change: Change, settings: list[str], *, by_dimension: bool) -> str:
    earlier = [x.partition(" = ")[2] for x in settings if x.startswith(_SOURCES)]
    names = [name for each in earlier for name in each.strip('"').split(",")]
    for symbol in change.symbols:
        found = _DIMENSION.fullmatch(symbol)
        name = re.sub(r"^(?!G\[)(\w+)", r"L['\1']", found[1] if found else symbol)
        names.append(f"{name}:{found[2]}" if found and by_dimension else name)
    return f'{_SOURCES} = "{",".join(dict.fromkeys(names))}"'


def _causes(situation: Situation) -> Iterator[tuple[Change, set[str], Aim]]:
    """Yields those that cost enough to be worth a trial."""
    for change in sorted(situation.best.recompiles, key=lambda each: -len(each.compiles)):
        facts = {each.removeprefix("changed:") for each in change.facts}
        seconds = sum(each.seconds or 0 for each in change.compiles)
        if (
            change.is_recurring
            or seconds >= _LEAST_OF_THE_TIME * situation.best.cost.compile_seconds
        ):
            yield change, facts, situation.best.aim_at(change.series.function, None, change.subject)


def _program(change: Change, situation: Situation) -> Program:
    callers = (x.path for each in change.series.compiles.values() for x in each.callers)
    return Program(situation.source, situation.own_files([change.series.function.path, *callers]))


def propose(situation: Situation) -> Iterator[Remedy]:
    for change, facts, aim in _causes(situation):
        if facts >= {"size", "parameter"} and "static" not in facts:
            price = "Weights of any size share one graph, which may be slower."
            statements = ("import torch", _STATIC_WEIGHTS)
            yield Remedy(_STATIC_WEIGHTS, "setting", aim, price, statements=statements)
        is_integer = facts & {"number", "float"} == {"number"}
        if "fixed" in facts or not (facts >= {"size", "dimension"} or is_integer):
            continue
        if "static" in facts:
            yield from _without_static_sizes(change, aim, situation)
            continue
        # Older releases do not know the `:0` that names a dimension.
        by_dimension = not situation.release or situation.release.release >= _NAMES_DIMENSIONS
        if change.symbols:
            name = _dynamic_sources(change, situation.best.plan.settings, by_dimension=by_dimension)
            price = f"It acts on these names in every compiled function. {_SLOWER}"
            statements = ("import torch.compiler.config", name)
            # It wins over `dynamic=False` in any function that has such a name.
            overrides = "dynamic=False" if any(_static_arguments(change, situation)) else ""
            yield Remedy(name, "setting", aim, price, statements=statements, overrides=overrides)


def _static_arguments(change: Change, situation: Situation) -> Iterator[tuple[Source, ast.keyword]]:
    for source in map(situation.source, _program(change, situation).own_files):
        yield from ((source, x) for x in arguments_named("dynamic", "False", source.tree.root))


def _without_static_sizes(change: Change, aim: Aim, situation: Situation) -> Iterator[Remedy]:
    """Without `dynamic=False`, torch makes a size dynamic once it has changed."""
    for source, argument in _static_arguments(change, situation):
        if edit := source.replace_expression(argument.value, "None"):
            place = f"line {situation.best.plan.origin(source.path, argument.lineno)}"
            remedy = Remedy("allow-dynamic", "argument", aim, _SLOWER, place, edits=(edit,))
            yield replace(remedy, overrides="dynamic=False")


def propose_rewrites(situation: Situation) -> Iterator[Remedy | Declined]:
    for change, facts, aim in _causes(situation):
        # float64 promotes a float32 tensor of no dimensions, such as a loss.
        for name, precision, fact in (
            ("number-to-tensor", "float64", "number"),
            ("number-to-float32", "float32", "float"),
        ):
            remedy = Remedy(name, "rewrite", aim, subject=change.subject)
            try:
                program = _program(change, situation)
                if fact in facts and (found := number_to_tensor(change, program, precision)):
                    remedy = replace(remedy, price=found.price, changes=found.changes)
                    yield replace(remedy, edits=found.edits, numbers=found.numbers)
            except UnsafeError as error:
                yield Declined(remedy, str(error))
