"""Why compiling took long: where the seconds went, what was traced again, and the cache."""

from collections.abc import Iterator

from pydantic import BaseModel

from registry_tools.triage.compiles import CompiledFunction


class SlowCompile(BaseModel):
    """Of all compiles in the process that took longest."""

    seconds: float


def slow_compile_of(functions: list[CompiledFunction]) -> SlowCompile | None:
    return None


def slow_compile_lines(slow: SlowCompile | None) -> Iterator[str]:
    """At most four, as plain text: a heading, then indented lines. None for a quick compile."""
    if slow:
        yield f"Slow compile: {slow.seconds:.1f} s."
