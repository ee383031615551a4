"""Why compiling took long: where the seconds went, what was traced again, and the cache."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from pydantic import BaseModel, Field

from registry_tools.messages.model import CacheState, CacheUse, Compile, Phase, Repeat
from registry_tools.support.terminal import one_line, plural, printable
from registry_tools.triage.compiles import CompiledFunction
from registry_tools.usercode.places import display_path

_SLOW_SECONDS = 5
# What a long stack of blocks wastes is worth telling sooner.
_SLOW_SECONDS_IF_REPEATED = 2
_MANY_TIMES = 10
_LEAST_SHARE = 0.25
_PHASES: dict[Phase, str] = {
    "tracing": "tracing",
    "autograd": "autograd",
    "code_generation": "code generation",
    "cache_loading": "loading from the cache",
    "autograd_and_backend": "autograd and the backend",
    "backend": "the backend",
    "first_run": "kernels' first run",
}
_STATES: dict[CacheState, str] = {
    "bypassed": "bypassed",
    "off": "turned off",
    "missed": "missed",
    "unused": "not used",
    "hit": "hit",
}
"""Where a compile's look-ups differ, the first of these stands for it."""


class Repeated(BaseModel):
    kind: str = Field(description="`block` (a module's `forward`), `function` or `loop`.")
    name: str = Field(description="For a loop, that of the function which holds it.")
    path: str
    line: int
    times: int = Field(description="In one graph.")
    share: float = Field(description="Of that graph's operators.")


class CacheOutcome(BaseModel):
    state: CacheState
    reason: str | None = Field(description="Null for a hit, and where the trace gives none.")
    compiles: int
    partly_hit: bool = Field(description="Another look-up of each of these compiles was a hit.")


class SlowCompile(BaseModel):
    """Of all compiles in the process that took longest."""

    is_slow: bool = Field(description="The text tells of it only if so.")
    seconds: float
    phases: dict[Phase, float] = Field(description="Seconds, the dearest first.")
    repeated: Repeated | None = Field(description="Null if none was seen, as without the probe.")
    cache: list[CacheOutcome] = Field(description="The dearest first.")


def _seconds(compiles: list[Compile]) -> float:
    return sum(each.seconds or 0 for each in compiles)


def _repeated(compiles: list[Compile]) -> Repeat | None:
    """The one whose graphs took longest, unless they are a small part of all."""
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
            use = min(each.cache, key=lambda x: (list(_STATES).index(x.state), not x.reason))
            alike[use, use.state != "hit" and CacheUse("hit") in each.cache].append(each)
    return [
        CacheOutcome(state=use.state, reason=use.reason, compiles=len(found), partly_hit=is_partly)
        for (use, is_partly), found in sorted(alike.items(), key=lambda item: -_seconds(item[1]))
    ]


def slow_compile_of(functions: list[CompiledFunction]) -> SlowCompile | None:
    """Return None where nothing was timed, as in a log."""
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


def _repeat_lines(repeat: Repeated) -> Iterator[str]:
    name = repeat.name.rpartition("<locals>.")[2]
    what = "The loop" if repeat.kind == "loop" else f"`{one_line(name, 60)}`"
    place = one_line(f"{display_path(repeat.path)}:{repeat.line}", 200)
    yield f"{what} at {place} was traced {repeat.times} times: {repeat.share:.0%} of its graph."
    if repeat.kind == "loop":
        yield "Make its body a top-level function, and `regtool fix` can try compiling that once."
    elif repeat.kind == "function" and "<" in repeat.name:
        yield "Make it a top-level function, and `regtool fix` can try compiling it once."
    else:
        yield "`regtool fix` can try compiling it just once, and measures what that saves."


def _cache_line(cache: list[CacheOutcome]) -> str:
    """Only the dearest outcome that is no hit gives its reason, so that this stays one line."""
    counts: Counter[str] = Counter()
    for each in cache:
        counts[("partly " if each.partly_hit else "") + _STATES[each.state]] += each.compiles
    outcome = ", ".join(f"{state} in {plural(n, 'compile')}" for state, n in counts.items())
    outcome = next(iter(counts)) if len(counts) == 1 else outcome
    failed = [each for each in cache if each.state != "hit"]
    if not failed:
        return "Compile cache: hit. It never spares the tracing."
    reason = one_line(failed[0].reason or "the trace does not say why", 120).rstrip(".")
    if len(cache) == 1:
        return f"Compile cache: {outcome} ({reason})."
    return f"Compile cache: {outcome}. Dearest, {_STATES[failed[0].state]}: {reason}."


def slow_compile_lines(slow: SlowCompile | None) -> Iterator[str]:
    """At most four, as plain text: a heading, then indented lines. None for a quick compile."""
    if not slow or not slow.is_slow:
        return
    parts = [
        f"{_PHASES[x]} {seconds:.1f} s" for x, seconds in slow.phases.items() if seconds >= 0.05
    ]
    yield f"Slow compile, {slow.seconds:.1f} s: {', '.join(parts)}."
    lines = [*_repeat_lines(slow.repeated)] if slow.repeated else []
    lines += [_cache_line(slow.cache)] if slow.cache else []
    yield from (f"  {printable(each)}" for each in lines)
