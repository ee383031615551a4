"""Whether two runs computed the same values."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

# Relative and absolute. A compiler may fuse and reorder across a break that is gone, and
# a training run carries that rounding from step to step.
_TOLERANCES = {
    "float64": (1e-7, 1e-10),
    "complex128": (1e-7, 1e-10),
    "float32": (1e-4, 1e-7),
    "complex64": (1e-4, 1e-7),
    "float16": (4e-3, 1e-5),
    "bfloat16": (3e-2, 1e-5),
}
_ROOT = re.compile(r"global \w+(?: of \w+)?")


class ValueKey(NamedTuple):
    part: Literal["result", "gradient", "state"]
    path: str
    when: str = ""
    process: int = 0

    def __str__(self) -> str:
        owner = "the gradient of " * (self.part == "gradient")
        return owner + self.path + f" at {self.when}" * bool(self.when)


class Summary(NamedTuple):
    """What `inprocess.values` keeps of a value."""

    kind: str
    dtype: str | None = None
    text: str | None = None
    numbers: Sequence[float] = ()


Values = dict[ValueKey, Summary]


class OtherValue(NamedTuple):
    key: ValueKey
    words: str
    is_idle_gradient: bool = False
    """Zeros for none, or the reverse. An optimizer skips a weight only if it has none."""


def other_values(expected: Values, actual: Values) -> Iterator[OtherValue]:
    globals_of = [{None, *map(_global, each)} for each in (expected, actual)]
    for key in expected | actual:
        was, now = expected.get(key), actual.get(key)
        if was and now:
            if found := _difference(was, now):
                yield OtherValue(key, f"{key} {found}")
        elif _global(key) not in globals_of[0] & globals_of[1]:
            continue
        elif _is_zero_gradient(key, was or now):
            words = "is none, not zeros" if was else "is zeros, where there was none"
            yield OtherValue(key, f"{key} {words}", is_idle_gradient=True)
        else:
            yield OtherValue(key, f"{key} is {'missing' if was else 'new'}")


def _global(key: ValueKey) -> str | None:
    """A rewrite may stop using a global, such as the text of a message."""
    found = _ROOT.match(key.path)
    return found and found[0]


def _is_zero_gradient(key: ValueKey, value: Summary | None) -> bool:
    is_gradient = key.part == "gradient" or key.path.endswith(".grad")
    return is_gradient and value is not None and not any(value.numbers)


def _difference(was: Summary, now: Summary) -> str | None:
    if was == now:
        return None
    if was.kind != now.kind:
        return f"is of the kind {now.kind}, not {was.kind}"
    if was.text != now.text:
        return f"is {now.text}, not {was.text}"
    relative, absolute = _TOLERANCES.get(was.dtype or "", (0, 0))
    # A mask's fill, such as -1e9, must not make every other error look small.
    sizes = sorted(abs(each) for each in was.numbers if abs(each) < 1e4)
    slack = absolute + relative * sizes[len(sizes) * 9 // 10] if sizes else 0
    for old, new in zip(was.numbers, now.numbers, strict=True):
        is_close = relative and math.isclose(old, new, rel_tol=relative, abs_tol=slack)
        if not (old == new or is_close or (math.isnan(old) and math.isnan(new))):
            return f"has {new:.6g}, not {old:.6g}"
    return None


def with_numbers(actual: Values, expected: Values, patterns: Sequence[str]) -> Values:
    """At these paths of the state, a tensor of one element stands for the number that was there."""

    def as_expected(key: ValueKey, value: Summary) -> Summary:
        was = expected.get(key)
        if not (was and key.part == "state" and value.kind.endswith("tensor []") and value.numbers):
            return value
        if was.kind not in ("float", "int") or not any(re.search(x, key.path) for x in patterns):
            return value
        (number,) = value.numbers
        return (
            was._replace(numbers=[number]) if was.numbers else was._replace(text=f"{number:.17g}")
        )

    return {key: as_expected(key, value) for key, value in actual.items()} if patterns else actual
