"""The values of the abstract evaluation, and how the paths through a function are joined."""

from collections.abc import Iterable
from typing import NamedTuple

from registry_tools.callsites.model import HintText, merge_hints
from registry_tools.callsites.placeholders import has_prose

MAX_PATHS = 24
MAX_TEXT = 20_000
STRING_FOR_LIST = (
    "A string is used as a list of hints, so each letter is a hint. Put [ ] around it."
)


class Text(NamedTuple):
    template: str
    exact: bool = True
    """Whether it has no placeholder."""
    inline: bool = False
    """Whether an f-string takes its value in place of a placeholder."""


class Hints(NamedTuple):
    items: tuple[HintText, ...]
    complete: bool = True
    faults: tuple[str, ...] = ()
    """What would crash torch, or garble its message, as the list is built."""
    repeated: tuple[str, ...] = ()
    """The hints that were added twice."""


# None is a value that is not known. So is a name that an environment lacks.
Value = Text | Hints | None
Environment = dict[str, Value]


def placeholder(code: str) -> Text:
    return Text("{" + code + "}", exact=False)


def is_string(value: Value) -> bool:
    """Return whether the value is surely a string. A bare placeholder may stand for anything."""
    return isinstance(value, Text) and has_prose(value.template)


def malformed(message: str) -> Hints:
    return Hints((), complete=False, faults=(message,))


def concatenate(left: Text, right: Text) -> Text:
    template = left.template + right.template
    if len(template) > MAX_TEXT:
        return placeholder("text")
    return Text(template, left.exact and right.exact)


def extend(left: Hints, right: Value) -> Hints:
    if not isinstance(right, Hints):
        right = join_hints([right])
    repeated = tuple(
        hint.text
        for hint in right.items
        if HintText(hint.text) in left.items and has_prose(hint.text)
    )
    return Hints(
        tuple(dict.fromkeys(left.items + right.items)),
        left.complete and right.complete,
        tuple(dict.fromkeys(left.faults + right.faults)),
        tuple(dict.fromkeys(left.repeated + right.repeated + repeated)),
    )


def _as_hints(value: Value) -> Hints:
    if is_string(value):
        return malformed(STRING_FOR_LIST)
    return value if isinstance(value, Hints) else Hints((), complete=False)


def join_hints(values: Iterable[Value]) -> Hints:
    lists = list(map(_as_hints, values))
    if len(lists) == 1:
        return lists[0]
    return Hints(
        merge_hints(each.items for each in lists),
        all(each.complete for each in lists),
        tuple(dict.fromkeys(fault for each in lists for fault in each.faults)),
        tuple(dict.fromkeys(hint for each in lists for hint in each.repeated)),
    )


def join_paths(paths: list[Environment]) -> list[Environment]:
    """Join the paths whose texts agree. Hints that only some of them have become conditional."""
    if len(paths) < 2:
        return paths
    groups: dict[frozenset[tuple[str, Text]], list[Environment]] = {}
    for path in paths:
        texts = frozenset((name, text) for name, text in path.items() if isinstance(text, Text))
        groups.setdefault(texts, []).append(path)
    if len(groups) > MAX_PATHS:
        return [_join(paths)]
    return [_join(group) for group in groups.values()]


def _join(paths: list[Environment]) -> Environment:
    joined: Environment = {}
    for name in dict.fromkeys(name for path in paths for name in path):
        values = [path.get(name) for path in paths]
        if any(isinstance(value, Hints) for value in values):
            joined[name] = join_hints(values)
        else:
            joined[name] = values[0] if len(set(values)) == 1 else None
    return joined
