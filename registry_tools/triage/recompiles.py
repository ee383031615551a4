"""Each compiled function in the report: what it cost, and why it compiled again."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, Field

from registry_tools.catalogue.advice import Advice, advice_of, fitting_scenario
from registry_tools.catalogue.clues import Clues
from registry_tools.catalogue.pages import Catalogue
from registry_tools.inprocess.watching.guard_text import Kind
from registry_tools.messages.model import Frame
from registry_tools.triage.compiles import CompiledFunction, Trigger, seconds_of
from registry_tools.usercode.places import Origin, display_path, last_own, origin_of

_MAX_VALUES = 6
_LONG_FLOAT = re.compile(r"-?\d+\.\d{7,}(?:e[-+]\d+)?")
_WITH_VALUES = {
    "rank": "{} had {} dimensions",
    "dtype": "{} was {}",
    "length": "{} had a length of {}",
    "value": "{} was {}",
    "type": "{} was of the type {}",
    "identity": "{} was another object: {}",
    "device": "{} was on {}",
    "requires_grad": "`requires_grad` of {} was {}",
}
_WITHOUT_VALUES = {
    "grad_mode": "Gradients were turned on or off, as by `torch.no_grad()`",
    "autocast": "Autocast was turned on, off or to another dtype",
    "num_threads": "The number of threads changed, as by `torch.set_num_threads()`",
    "training": "The module went between `train()` and `eval()`",
    "dispatch": "{} was made or used in another mode",
    "marks": "The `mark_dynamic` marks of {} were not those that it was compiled with",
    "identity": "{} was another object",
    "type": "{} was of another type",
    "keys": "{} had other keys",
    "alias": "{} was the same object as another input in some calls only",
    "guard": "A guard failed that regtool cannot put into words: {}",
}


class RecompileCause(BaseModel):
    kind: Kind
    subject: str = Field(description="What changed, as the user's code names it.")
    values: list[str] = Field(description="Those that were seen at its compiles, in order.")
    recurring: bool = Field(description="It went on until the limit, or to the end of the run.")
    message: str
    guard: str = Field(description="The first that failed on it, in the words of torch.")
    recompiles: int = Field(description="Those that were seen, with one that the limit refused.")
    seconds: float | None
    called_from: str | None
    fixed_at: str | None = Field(description="The line that made a dynamic value a constant.")
    fixed_by: str | None = Field(description="The code of that line.")
    changed_at: str | None = Field(default=None, description="The line that assigns it.")
    advice: Advice | None


class FunctionReport(BaseModel):
    name: str | None
    path: str | None
    line: int | None
    origin: Origin | None
    compiles: int = Field(description="The count of its piece that compiled most often.")
    seconds: float | None = Field(description="The sum over its pieces. Null for a log.")
    hit_limit: bool
    causes: list[RecompileCause]


def _listed(values: Sequence[str]) -> str:
    *first, last = [f"{float(x):.4g}" if _LONG_FLOAT.fullmatch(x) else x for x in values]
    if len(first) >= _MAX_VALUES:
        return f"{', '.join(first[: _MAX_VALUES - 2])}, and so on to {last}"
    return f"{', '.join(first)} and {last}" if first else f"{last} and then something else"


def _what_changed(trigger: Trigger) -> str:
    kind, aspect, values = trigger.guard.kind, trigger.guard.aspect, trigger.values
    name = (
        f"`{trigger.subject}`" if trigger.guard.source[:3] not in ("", "___") else trigger.subject
    )
    if kind == "mark" and aspect.isdecimal():
        marked = f"Dimension {aspect} of {name} is marked dynamic"
        return f"{marked}, but the code needs it to be {values[0]}"
    if aspect.isdecimal() and not values:
        return f"The {kind} of {name} in dimension {aspect} left what its graph was good for"
    if kind == "size" and aspect == "0" and len(values) > 1:
        return f"{name} had {_listed(values)} rows"
    if aspect.isdecimal():
        return f"{name} had the {kind} {_listed(values)} in dimension {aspect}"
    if "changed:inference" in trigger.facts:
        return f"{name} was made under `torch.inference_mode()` in some calls only"
    if aspect in _WITH_VALUES and len(values) > (aspect in ("identity", "type")):
        return _WITH_VALUES[aspect].format(name, _listed(values))
    return _WITHOUT_VALUES.get(aspect, "{} changed").format(name)


def _what_followed(trigger: Trigger) -> str:
    if trigger.hit_limit:
        return "It went on until the recompile limit." if trigger.is_recurring else ""
    if trigger.is_recurring:
        return "It was still recompiling at the end."
    return "Later calls reused these graphs." if trigger.has_settled else ""


def _line(place: Frame) -> str:
    return f"{display_path(place.path)}:{place.line}"


def _cause(alike: list[Trigger], catalogue: Catalogue) -> RecompileCause:
    trigger = max(alike, key=lambda x: ("___stack" not in x.guard.source, len(x.compiles)))
    caller = next(filter(None, (last_own(x.callers) for x in trigger.compiles)), None)
    fixed, facts = trigger.fixed_at, trigger.facts
    assigned, where = trigger.assignment, ""
    if caller and not assigned and not (trigger.guard.kind == "mark" and fixed):
        where = f", called from {_line(caller)}"
    sentences = [f"{_what_changed(trigger)}{where}."]
    if assigned and assigned.is_compiled:
        sentences.append(f"The compiled code itself sets it, at {_line(assigned.place)}.")
    elif assigned:
        sentences.append(f"{_line(assigned.place)} assigns it.")
    if fixed:
        sentences.append(f"{_line(fixed)} makes it a constant.")
    elif (
        "changed:static" in facts and trigger.guard.kind in ("size", "value") and trigger.is_numeric
    ):
        sentences.append("Dynamic shapes are turned off, as by `dynamic=False`.")
    elif {"changed:one", "changed:dimension"} <= facts:
        sentences.append("The sizes 0 and 1 get graphs of their own.")
    sentences.append(_what_followed(trigger))
    if trigger.unseen:
        settings = ", ".join(f"`{each}`" for each in trigger.unseen)
        sentences.append(f"The thread that compiled it does not see {settings}, set in another.")
    example = fitting_scenario(catalogue, Clues(facts))
    return RecompileCause(
        kind=trigger.guard.kind,
        subject=trigger.subject,
        values=trigger.values,
        recurring=trigger.is_recurring,
        message=" ".join(filter(None, sentences)),
        guard=trigger.guard.text,
        recompiles=sum(each.number != 0 for each in trigger.compiles),
        seconds=seconds_of([x for each in alike for x in each.compiles]),
        called_from=f"{caller.path}:{caller.line}" if caller else None,
        fixed_at=f"{fixed.path}:{fixed.line}" if fixed else None,
        fixed_by=fixed.code or None if fixed else None,
        changed_at=f"{assigned.place.path}:{assigned.place.line}" if assigned else None,
        advice=advice_of(example) if example else None,
    )


def function_report(function: CompiledFunction, catalogue: Catalogue) -> FunctionReport:
    place, triggers = function.place, function.causes()
    causes = [_cause(each, catalogue) for each in triggers]
    return FunctionReport(
        name=place.function,
        path=place.path or None,
        line=place.line or None,
        origin=origin_of(place.path) if place.path else None,
        compiles=function.compiles,
        seconds=function.seconds,
        hit_limit=any(x.was_refused for each in function.history for x in each.compiles.values()),
        causes=sorted(causes, key=lambda each: (-(each.seconds or 0), -each.recompiles)),
    )
