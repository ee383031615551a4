"""Why compiling took long: where the seconds went, what was traced again, and the cache."""

from collections import defaultdict

from pydantic import BaseModel, Field

from registry_tools.messages.model import CacheState, CacheUse, Compile, Phase, Repeat
from registry_tools.triage.compiles import CompiledFunction

_SLOW_SECONDS = 5
# What a long stack of blocks wastes is worth telling sooner.
_SLOW_SECONDS_IF_REPEATED = 2
_MANY_TIMES = 10
_LEAST_SHARE = 0.25
_STATES: list[CacheState] = ["bypassed", "off", "missed", "unused", "hit"]
"""Where a compile's look-ups differ, the first of these stands for it."""


class Repeated(BaseModel):
    kind: str = Field(description="`block` (a module's `forward`), `function` or `loop`.")
    name: str = Field(description="A loop has the name of the function that holds it.")
    path: str
    line: int
    times: int = Field(description="In one graph.")
    share: float = Field(description="The share of that graph's operators.")


class CacheOutcome(BaseModel):
    state: CacheState
    reason: str | None = Field(description="Null for a hit, and where the trace gives none.")
    compiles: int
    partly_hit: bool = Field(description="Another look-up of each of these compiles was a hit.")


class SlowCompile(BaseModel):
    """This accounts for all compiles of the process that took longest."""

    is_slow: bool = Field(description="The text tells of it only if so.")
    seconds: float
    phases: dict[Phase, float] = Field(description="Seconds, the dearest first.")
    repeated: Repeated | None = Field(description="Null if none was seen, as without the probe.")
    cache: list[CacheOutcome] = Field(description="The dearest first.")


def _seconds(compiles: list[Compile]) -> float:
    return sum(each.seconds or 0 for each in compiles)


def _repeated(compiles: list[Compile]) -> Repeat | None:
    """Return the repeated code whose graphs took longest, unless they are a small part of all."""
    weights: dict[tuple[str, int], float] = defaultdict(float)
    dearest: dict[tuple[str, int], Repeat] = {}
    for each in sorted(compiles, key=lambda each: each.seconds or 0):
        if repeat := each.repeat:
            weights[repeat.path, repeat.line] += (each.seconds or 0) * repeat.share
            dearest[repeat.path, repeat.line] = repeat
    place = max(weights, key=weights.__getitem__, default=None)
    return dearest[place] if place and weights[place] >= _LEAST_SHARE * _seconds(compiles) else None


def _cache(compiles: list[Compile]) -> list[CacheOutcome]:
    alike: dict[tuple[CacheUse, bool], list[Compile]] = defaultdict(list)
    for each in compiles:
        if each.cache:
            use = min(each.cache, key=lambda x: (_STATES.index(x.state), not x.reason))
            alike[use, use.state != "hit" and CacheUse("hit") in each.cache].append(each)
    return [
        CacheOutcome(state=use.state, reason=use.reason, compiles=len(found), partly_hit=is_partly)
        for (use, is_partly), found in sorted(alike.items(), key=lambda item: -_seconds(item[1]))
    ]


def slow_compile_of(functions: list[CompiledFunction]) -> SlowCompile | None:
    """Return where the time went, or None where nothing was timed, as in a log."""
    processes: dict[object, list[Compile]] = defaultdict(list)
    for history in (x for each in functions for x in each.history):
        for found in history.compiles.values():
            processes[found.process].append(found)
    compiles: list[Compile] = max(processes.values(), key=_seconds, default=[])
    phases: dict[Phase, float] = defaultdict(float)
    for phase, part in (x for each in compiles for x in each.phases.items()):
        phases[phase] += part
    if not phases:
        return None
    seconds, repeat = _seconds(compiles), _repeated(compiles)
    is_repetitive = repeat and repeat.times >= _MANY_TIMES
    return SlowCompile(
        is_slow=seconds >= (_SLOW_SECONDS_IF_REPEATED if is_repetitive else _SLOW_SECONDS),
        seconds=round(seconds, 3),
        phases={x: round(phases[x], 3) for x in sorted(phases, key=lambda x: -phases[x])},
        repeated=Repeated(**repeat._asdict()) if repeat else None,
        cache=_cache(compiles),
    )
