"""The one comparator: what two pieces of code did, and how that differs.

It judges the remedies of `regtool fix` and the fixes of the corpus.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from registry_tools.support.terminal import one_line
from registry_tools.verify.output import Text, other_text
from registry_tools.verify.values import (
    Summary,
    ValueKey,
    Values,
    is_known_rounding,
    other_values,
    rounding_of,
)

Aspect = Literal[
    "value", "failure", "error", "output", "effect", "idle-gradient", "after-error", "sharing"
]
"""`failure`: only one of the two fails. `error`: both do, with another type or message."""

_WRONG: set[Aspect] = {"value", "failure", "effect"}


@dataclass
class Behaviour:
    values: Values = field(default_factory=dict)
    error: str | None = None
    """The type and message of what ended it."""
    texts: Mapping[str, Text] = field(default_factory=dict)
    """Each place that took output, such as `standard output`, maps to its text."""
    effects: Sequence[str] = ()
    """What else it did to the world, such as writing a file."""
    shared: Sequence[str] = ()
    """The results that are an argument or a view of one, as `result is args[0]`."""
    in_order: bool = True
    """False where several processes wrote the texts."""
    files: Mapping[str, Text] = field(default_factory=dict)
    """The text files that it wrote. That it wrote them is among the effects."""
    is_torchs_error: bool = False
    """An operator gave the error, or a `raise` inside torch did."""

    @classmethod
    def of_variation(cls, event: Mapping[str, Any]) -> "Behaviour":
        """Return the behaviour that `inprocess.drills.drill` wrote down for one variation."""
        values = {
            ValueKey(part, path): Summary(**value)
            for part, found in event["values"].items()
            for path, value in found.items()
        }
        return cls(
            values,
            event["error"],
            event["texts"],
            event["effects"],
            event["shared"],
            is_torchs_error=event["is_torchs"],
        )


class Difference(NamedTuple):
    aspect: Aspect
    subject: ValueKey | str
    words: str

    @property
    def is_wrong(self) -> bool:
        """Whether it is a fault. Any other difference is a change that a user may accept."""
        return self.aspect in _WRONG


def differences(
    expected: Behaviour, actual: Behaviour, again: Behaviour | None = None
) -> Iterator[Difference]:
    """Yield each way in which the actual behaviour departs from the expected one.

    `again` is a second run like the expected one. What differs in it too does not count.
    """
    if (expected.error is None) != (actual.error is None):
        error = one_line(actual.error or expected.error or "")
        words = f"it {'fails' if actual.error else 'no longer fails'} with {error}"
        yield Difference("failure", "error", words)
        return
    if expected.error and expected.is_torchs_error:
        return  # a compiler refuses such data in its own words, and at another point
    rounding = rounding_of(expected.values)
    if (
        expected.error
        and actual.error
        and other_text(expected.error, actual.error, rounding=rounding)
    ):
        words = f"it raises {one_line(actual.error)!r}, not {one_line(expected.error)!r}"
        yield Difference("error", "error", words)
    twice = again.values if again else None
    for key, words, is_idle_gradient in other_values(expected.values, actual.values, twice):
        if expected.error:
            yield Difference("after-error", key, f"after the error, {words}")
        else:
            yield Difference("idle-gradient" if is_idle_gradient else "value", key, words)
    yield from _other_texts(expected, actual, again, rounding)
    yield from _other_effects(expected.effects, actual.effects, (again or expected).effects)
    yield from _other_items("sharing", expected.shared, actual.shared, "{}")


def beyond_rounding(
    found: Iterable[Difference], expected: Behaviour, actual: Behaviour, other: Behaviour
) -> list[Difference]:
    """Return the differences but for values that are no further off than in `other`.

    `other` is the original too: compiled where the expected one ran in eager, or the reverse.
    """
    three = expected.values, actual.values, other.values
    return [
        each
        for each in found
        if not (isinstance(each.subject, ValueKey) and is_known_rounding(each.subject, *three))
    ]


def _other_texts(
    expected: Behaviour, actual: Behaviour, again: Behaviour | None, rounding: float
) -> Iterator[Difference]:
    def text(of: Behaviour, name: str) -> Text:
        return of.files.get(name) or of.texts.get(name, "")

    files = [name for name in expected.files if name in actual.files]
    for name in (*{**expected.texts, **actual.texts}, *files):
        was, now, twice = text(expected, name), text(actual, name), text(again or expected, name)
        if found := other_text(was, now, twice, in_order=expected.in_order, rounding=rounding):
            yield Difference("output", name, f"{name} {found}")


def _other_effects(
    expected: Sequence[str], actual: Sequence[str], again: Sequence[str]
) -> Iterator[Difference]:
    """Yield the effects that only one run had.

    Files whose names are new in each run are only counted.
    """
    steady = set(expected) & set(again)
    first, now, second = (sum(x not in steady for x in each) for each in (expected, actual, again))
    if min(first, second) <= now <= max(first, second):
        expected, actual = ([x for x in each if x in steady] for each in (expected, actual))
    return _other_items("effect", expected, actual, "it {}")


def _other_items(
    aspect: Aspect, expected: Sequence[str], actual: Sequence[str], form: str
) -> Iterator[Difference]:
    was, now = Counter(expected), Counter(actual)
    for item in was | now:
        if (more := now[item] - was[item]) != 0:
            whose = "only with the change" if more > 0 else "only without the change"
            yield Difference(aspect, item, f"{form.format(item)} {whose}")
