"""Why compiling took long, in at most four lines."""

from collections import Counter
from collections.abc import Iterator

from registry_tools.messages.model import Phase
from registry_tools.support.terminal import one_line, plural, printable
from registry_tools.triage.slow_compiles import CacheOutcome, Repeated, SlowCompile
from registry_tools.usercode.places import display_path

_PHASES: dict[Phase, str] = {
    "tracing": "tracing",
    "autograd": "autograd",
    "code_generation": "code generation",
    "cache_loading": "loading from the cache",
    "autograd_and_backend": "autograd and the backend",
    "backend": "the backend",
    "first_run": "kernels' first run",
}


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


def _state(outcome: CacheOutcome) -> str:
    return {"off": "turned off", "unused": "not used"}.get(outcome.state, outcome.state)


def _cache_line(cache: list[CacheOutcome]) -> str:
    """Return one line on the cache, with the reason of the dearest outcome that is no hit."""
    counts: Counter[str] = Counter()
    for each in cache:
        counts[("partly " if each.partly_hit else "") + _state(each)] += each.compiles
    outcome = ", ".join(f"{state} in {plural(n, 'compile')}" for state, n in counts.items())
    outcome = next(iter(counts)) if len(counts) == 1 else outcome
    failed = [each for each in cache if each.state != "hit"]
    if not failed:
        return "Compile cache: hit. It never spares the tracing."
    reason = one_line(failed[0].reason or "the trace does not say why", 120).rstrip(".")
    if len(cache) == 1:
        return f"Compile cache: {outcome} ({reason})."
    return f"Compile cache: {outcome}. Dearest, {_state(failed[0])}: {reason}."


def slow_compile_lines(slow: SlowCompile | None) -> Iterator[str]:
    """Yield a heading and its indented lines, or nothing for a quick compile."""
    if not slow or not slow.is_slow:
        return
    parts = [
        f"{_PHASES[x]} {seconds:.1f} s" for x, seconds in slow.phases.items() if seconds >= 0.05
    ]
    yield f"Slow compile, {slow.seconds:.1f} s: {', '.join(parts)}."
    lines = [*_repeat_lines(slow.repeated)] if slow.repeated else []
    lines += [_cache_line(slow.cache)] if slow.cache else []
    yield from (f"  {printable(each)}" for each in lines)
