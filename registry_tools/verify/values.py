"""Tells whether two runs computed the same values."""

import math
import re
import statistics
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple


class _Tolerance(NamedTuple):
    """How far the numbers of one dtype may be off.

    A compiler may fuse and reorder, and a training run carries that rounding along.
    """

    relative: float
    """This share of an element, and of a typical one beside it, may be rounding."""
    of_largest: float
    """What cancels to nothing may leave this share of the largest element."""
    absolute: float
    of_training: float
    """Weights may part by this share of the way that they have come."""
    after_parting: float
    """This takes the place of `relative` for the gradients of weights that have parted."""


_TOLERANCES = {
    "float64": _Tolerance(1e-7, 1e-13, 1e-12, 1e-5, 1e-6),
    "float32": _Tolerance(1e-4, 2e-6, 1e-7, 0.02, 2e-3),
    "float16": _Tolerance(1e-2, 2e-6, 1e-6, 0.15, 0.05),
    "bfloat16": _Tolerance(5e-2, 2e-6, 1e-6, 0.25, 0.2),
}
_EXACT = _Tolerance(0, 0, 0, 0, 0)
_LEAST_FILL, _FILL_OVER_SMALL = 1e4, 1e3
_OVER_KNOWN_ROUNDING, _MOST_ROUNDING = 4, 0.01
_LEAST_GAP_OF_CLOCKS = 0.1
_MOMENT = re.compile(r"\['(exp_avg|momentum_buffer)'\]$")
_ROOT = re.compile(r"global \w+(?: of \w+)?")


class ValueKey(NamedTuple):
    part: Literal["result", "gradient", "state"]
    path: str
    when: str = ""
    process: int = 0

    def __str__(self) -> str:
        name = f"the gradient of {self.path}" if self.part == "gradient" else self.path
        return f"{name} at {self.when}" if self.when else name


class Summary(NamedTuple):
    """What `inprocess.drills.values` keeps of a value."""

    kind: str
    dtype: str | None = None
    text: str | None = None
    numbers: Sequence[float] = ()
    precision: str | None = None
    """The dtype in which it was computed, which may be coarser than its own."""
    is_weight: bool = False


Values = dict[ValueKey, Summary]


class OtherValue(NamedTuple):
    key: ValueKey
    words: str
    is_idle_gradient: bool = False
    """Zeros for none, or the reverse. An optimizer skips a weight only if it has none."""


def _tolerance(value: Summary) -> _Tolerance:
    return _TOLERANCES.get(value.precision or value.dtype or "", _EXACT)


def rounding_of(values: Values) -> float:
    """Return the share by which a number may be off that a run with these values prints."""
    computed = (_tolerance(x).relative for x in values.values() if "tensor" in x.kind)
    return max(computed, default=0) or _TOLERANCES["float32"].relative


def other_values(
    expected: Values, actual: Values, again: Values | None = None
) -> Iterator[OtherValue]:
    """Yield the values that differ, but for those that differ in `again` too.

    The expected run sets the tolerance, so no change can pass by computing more coarsely.
    """
    unsteady = set() if again is None else _unsteady(expected, again)
    return (each for each in _other_values(expected, actual) if each.key not in unsteady)


def _unsteady(first: Values, second: Values) -> set[ValueKey]:
    """Return the keys of the values that differ between two like runs.

    Plain state that differs between two like runs once, as a rounded time may, never counts.
    """
    keys = {each.key for each in _other_values(first, second)}
    plain = {k: x for k, x in first.items() if k.part == "state" and x.kind in ("int", "float")}
    for key, value in plain.items():
        # Two readings of a clock are large, so that they differ by a small share.
        pairs = zip(value.numbers, second.get(key, value).numbers, strict=False)
        if any(abs(old - new) > _LEAST_GAP_OF_CLOCKS for old, new in pairs):
            keys.add(key)
    places = {key._replace(when="") for key in keys & plain.keys()}
    return keys | {key for key in plain if key._replace(when="") in places}


def _other_values(expected: Values, actual: Values) -> Iterator[OtherValue]:
    globals_of = [{None, *map(_global, each)} for each in (expected, actual)]
    noise = _noise_of_gradients(expected) | _noise_of_weights(expected, actual)
    have_weights_parted = False
    for key in expected | actual:  # in the order in which they were computed
        was, now = expected.get(key), actual.get(key)
        if was and now:
            tolerance = _tolerance(was)
            if have_weights_parted and _is_like_gradient(key):
                tolerance = tolerance._replace(relative=tolerance.after_parting)
            have_weights_parted |= was.is_weight and noise.get(key, 0) > 0 and was != now
            if found := _difference(was, now, tolerance, noise.get(key, 0)):
                yield OtherValue(key, f"{key} {found}")
        elif _global(key) not in globals_of[0] & globals_of[1]:
            continue
        elif _is_zero_gradient(key, was or now):
            words = "is none, not zeros" if was else "is zeros, where there was none"
            yield OtherValue(key, f"{key} {words}", is_idle_gradient=True)
        else:
            yield OtherValue(key, f"{key} is {'missing' if was else 'new'}")


def _global(key: ValueKey) -> str | None:
    """Return the global from which the value was reached, if any.

    A rewrite may stop using a global, such as the text of a message.
    """
    found = _ROOT.match(key.path)
    return found and found[0]


def _is_gradient(key: ValueKey) -> bool:
    return key.part == "gradient" or key.path.endswith(".grad")


def _is_like_gradient(key: ValueKey) -> bool:
    """Return whether it is a gradient, or an optimizer's running mean of one, which is as noisy."""
    return _is_gradient(key) or bool(_MOMENT.search(key.path))


def _is_zero_gradient(key: ValueKey, value: Summary | None) -> bool:
    if value is None or "tensor" not in value.kind:
        return False
    return _is_gradient(key) and not any(value.numbers)


def _sizes(numbers: Iterable[float]) -> list[float]:
    """Return the finite, non-zero magnitudes in order, without any fill of a mask.

    Such a fill, as -1e9, would make every other error look small.
    """
    sizes = sorted(abs(each) for each in numbers if 0 < abs(each) < math.inf) or [0]
    least_fill = max(_LEAST_FILL, _FILL_OVER_SMALL * sizes[len(sizes) // 50])
    return [each for each in sizes if each < least_fill]


def _typical(sizes: Sequence[float]) -> float:
    """Return a large one of the sorted sizes, but never the largest of several."""
    return sizes[(len(sizes) - 1) * 9 // 10]


def _noise_of_gradients(expected: Values) -> dict[ValueKey, float]:
    """Return the error to allow in each gradient that is too small to compare by its own size.

    A gradient may be nothing but rounding, as that of the keys' bias is in attention.
    Only the other gradients of its backward pass can tell that.
    """
    passes: dict[ValueKey, dict[ValueKey, float]] = {}
    for key, value in expected.items():
        if _is_like_gradient(key) and any(value.numbers):
            passes.setdefault(key._replace(path=""), {})[key] = _typical(_sizes(value.numbers))
    noise = {}
    for sizes in passes.values():
        usual = statistics.median_low(sizes.values())
        for key, size in sizes.items():
            if size < (level := usual * _tolerance(expected[key]).relative / 4):
                noise[key] = level
    return noise


def _noise_of_weights(expected: Values, actual: Values) -> dict[ValueKey, float]:
    """Return the error to allow in each weight that is being trained.

    Adam takes a whole step on a gradient that is only rounding, whichever way that points.
    So a few elements may part by twice the longest way, if all weights together stay close.
    """
    starts: dict[ValueKey, Summary] = {}
    moments: dict[ValueKey, dict[ValueKey, tuple[Sequence[float], ...]]] = {}
    for key, was in expected.items():
        if was.is_weight and key.part == "state" and all(map(math.isfinite, was.numbers)):
            start, now = starts.setdefault(key._replace(when=""), was), actual.get(key)
            if now and len(start.numbers) == len(was.numbers) == len(now.numbers) > 0:
                three = start.numbers, was.numbers, now.numbers
                moments.setdefault(key._replace(path=""), {})[key] = three
    noise: dict[ValueKey, float] = {}
    for weights in moments.values():
        start_at, was_at, now_at = ([*chain(*each)] for each in zip(*weights.values(), strict=True))
        share = max(_tolerance(expected[key]).of_training for key in weights)
        if math.dist(was_at, now_at) <= share * math.dist(start_at, was_at):
            longest = max(abs(old - new) for old, new in zip(start_at, was_at, strict=True))
            noise |= dict.fromkeys(weights, 2 * longest)
    return noise


def _difference(was: Summary, now: Summary, tolerance: _Tolerance, noise: float) -> str | None:
    if was == now:
        return None
    if was.kind != now.kind:
        return f"is of the kind {now.kind}, not {was.kind}"
    if was.text != now.text:
        return f"is {now.text}, not {was.text}"
    relative, sizes = tolerance.relative, _sizes(was.numbers)
    slack = noise + tolerance.absolute + tolerance.of_largest * sizes[-1]
    slack += relative * _typical(sizes)
    for old, new in zip(was.numbers, now.numbers, strict=True):
        is_close = relative and math.isclose(old, new, rel_tol=relative, abs_tol=slack)
        if not (old == new or is_close or (math.isnan(old) and math.isnan(new))):
            digits = 6 if f"{new:.6g}" != f"{old:.6g}" else 12
            return f"has {new:.{digits}g}, not {old:.{digits}g}"
    return None


def is_known_rounding(key: ValueKey, expected: Values, actual: Values, other: Values) -> bool:
    """Return whether the value is about as near as in another way to run the original.

    A deep model magnifies rounding past any fixed tolerance, and its two ways show how far.
    """
    was, now, known = (each.get(key) for each in (expected, actual, other))
    if not (was and now and known and was.numbers and was.kind == now.kind == known.kind):
        return False
    most = _MOST_ROUNDING * math.hypot(*_sizes(was.numbers))
    allowed = min(_OVER_KNOWN_ROUNDING * math.dist(was.numbers, known.numbers), most)
    return math.dist(was.numbers, now.numbers) <= allowed


def with_numbers(actual: Values, expected: Values, patterns: Sequence[str]) -> Values:
    """Return `actual`, with a number for each one-element tensor that stands for an expected one.

    That is done only at the paths of the state that match one of the patterns.
    """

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
