"""The report's items: root causes in the order of their cost, each with what follows from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from registry_tools.messages.model import Frame
from registry_tools.triage.grouping import Group
from registry_tools.triage.naming import is_comprehension, name_of
from registry_tools.triage.recompiles import FunctionReport, RecompileCause
from registry_tools.triage.report import (
    ABOUT_NO_LINE,
    FAILURES,
    Break,
    Other,
    RootCause,
    TriageReport,
)
from registry_tools.usercode.files import Sources
from registry_tools.usercode.places import origin_of, split_place

_Function = tuple[str | None, str | None]


class _Cost(IntEnum):
    """A cost ranks the items. What is paid at every step comes before what is paid once."""

    CRASH = 0
    UNCOMPILED = 1
    SPLIT = 2
    ONCE = 3
    HARMLESS = 4


@dataclass
class _Ranked:
    cause: RootCause
    cost: _Cost
    size: tuple[float, ...] = ()
    groups: Sequence[Group] = ()


def _key(frame: Frame) -> _Function:
    return frame.path, frame.function


def _placed(kind: str, name: str, item: Break | Other, sources: Sources) -> RootCause:
    cause = RootCause(kind=kind, id=name, path=item.path, line=item.line)
    cause.called_from = item.called_from
    if item.path and item.function:
        cause.function = name_of(Frame(item.path, item.line or 0, item.function), sources).name
    return cause


def _crash(name: str, item: Break | Other, group: Group, sources: Sources) -> _Ranked:
    cause, stack = _placed("crash", name, item, sources), group.record.frames
    own = [number for number, each in enumerate(stack) if origin_of(each.path) == "user"]
    if own and item.called_from:
        place = stack[own[-1]]
        cause.path, cause.line, cause.function = (
            place.path,
            place.line,
            name_of(place, sources).name,
        )
        called = (name_of(x, sources) for x in stack[own[-1] + 1 :] if origin_of(x.path) != "torch")
        if name == "internal-error":
            cause.to_disable = next((x.name for x in called if not x.is_wrapper), None)
    return _Ranked(cause, _Cost.CRASH, (item.raised,))


def _break(alike: list[tuple[int, Break, Group]], sources: Sources) -> _Ranked:
    (_, first, group), groups = alike[0], [each[2] for each in alike]
    if first.raised:
        ranked = _crash(first.gb_id, first, group, sources)
        ranked.cause.breaks = [each[0] for each in alike]
        return ranked
    cause = _placed("break", first.gb_id, first, sources)
    cause.breaks = [each[0] for each in alike]
    eager = {x: name_of(x, sources) for each in groups for x in each.left_in_eager}
    known = [each for each in eager.values() if not each.is_wrapper]
    known.sort(key=lambda each: -(each.lines or 0))
    cause.left_in_eager = [each.name for each in known]
    if known and all(each.lines is not None for each in known):
        cause.lines_in_eager = sum(each.lines or 0 for each in known)
    split = {(x.path, name_of(x, sources)): None for each in groups for x in each.split}
    cause.split = [named.name for _, named in split if not named.is_wrapper]
    cost = _Cost.UNCOMPILED if first.fell_back_to_eager else _Cost.SPLIT
    if cost == _Cost.SPLIT and first.origin == "torch" and first.advice and not first.advice.fix:
        cost = _Cost.ONCE  # torch's own, with nothing to do about it
    size = (0, cause.lines_in_eager or 0, len(cause.split), first.origin == "user", first.count)
    return _Ranked(cause, cost, size, groups)


def _breaks(pairs: Sequence[tuple[Break, Group]], sources: Sources) -> list[_Ranked]:
    """Return an item for each id and cause, with the comprehensions that it left in eager."""
    in_eager = {
        _key(x): group
        for _, group in reversed(pairs)
        for x in group.left_in_eager
        if not is_comprehension(x)
    }
    alike: dict[object, list[tuple[int, Break, Group]]] = {}
    following: list[tuple[int, Group]] = []
    for number, (item, group) in enumerate(pairs):
        around = next((x for x in group.record.frames[::-1] if not is_comprehension(x)), None)
        root = in_eager.get(_key(around)) if around else None
        is_alone = all(map(is_comprehension, [*group.left_in_eager, *group.split]))
        if root and is_alone and is_comprehension(group.record.place) and not item.raised:
            following.append((number, root))
        elif not item.is_recompile_limit:
            key = item.gb_id, item.example, item.raised, item.fell_back_to_eager
            alike.setdefault(key, []).append((number, item, group))
    ranked = [_break(each, sources) for each in alike.values()]
    owners = {id(group): each.cause for each in ranked for group in each.groups}
    for number, root in following:
        if id(root) in owners:
            owners[id(root)].following_breaks.append(number)
    return ranked


def _root_of(function: FunctionReport, breaks: list[_Ranked]) -> RootCause | None:
    """Return the break that made a decorator's wrapper a frame, for each function under it."""
    for each in breaks:
        met = (x for group in each.groups for x in (*group.split, *group.left_in_eager))
        if any(x[:3] == (function.path, function.line, function.name) for x in met):
            return each.cause
    return None


def _is_harmless(causes: list[RecompileCause]) -> bool:
    if any(x.recurring or x.fixed_at or x.changed_at or x.recompiles != 1 for x in causes):
        return False
    return len(causes) == 1 or causes[0].kind in ("size", "stride")


def _recompiles(report: TriageReport, breaks: list[_Ranked], sources: Sources) -> Iterator[_Ranked]:
    alike: dict[object, list[tuple[int, int]]] = {}
    named = {}
    for number, function in enumerate(report.functions):
        for index, cause in enumerate(function.causes):
            named[number] = name_of(
                Frame(function.path or "", function.line or 0, function.name), sources
            )
            may_follow = named[number].is_wrapper and cause.kind in ("object", "length", "other")
            if may_follow and not function.hit_limit and (root := _root_of(function, breaks)):
                root.following_recompiles.append((number, index))
                continue
            # Each function has its own name for a tensor, but sees the same sizes.
            subject = None if cause.kind in ("size", "dtype") and cause.values else cause.subject
            alike.setdefault((cause.kind, subject, *cause.values), []).append((number, index))
    for members in alike.values():
        members.sort(key=lambda x: (not report.functions[x[0]].hit_limit, named[x[0]].is_wrapper))
        causes = [report.functions[number].causes[index] for number, index in members]
        function, name = report.functions[members[0][0]], named[members[0][0]]
        item = RootCause(kind="recompile", id=causes[0].kind, function=name.name)
        item.path, item.line, item.called_from = function.path, function.line, causes[0].called_from
        if name.is_wrapper and item.called_from:
            item.path, item.line = split_place(item.called_from)
        item.recompiles = members
        item.is_harmless = _is_harmless(causes) and not (function.hit_limit or report.refused)
        seconds = sum(each.seconds or 0 for each in causes)
        count = sum(each.recompiles for each in causes)
        if any(each.recurring for each in causes):
            yield _Ranked(item, _Cost.UNCOMPILED, (1, seconds, count))
        else:
            cost = _Cost.HARMLESS if item.is_harmless else _Cost.ONCE
            yield _Ranked(item, cost, (seconds, count))


def _add_limit(number: int, report: TriageReport, recompiles: list[_Ranked]) -> bool:
    """Put the break of the recompile limit under what drove the function there."""
    item = report.breaks[number]
    for each in sorted(recompiles, key=_order):
        functions = (report.functions[index] for index, _ in each.cause.recompiles)
        if any(x.hit_limit and (x.path, x.name) == (item.path, item.function) for x in functions):
            each.cause.breaks.append(number)
            each.cost = min(each.cost, _Cost.CRASH if item.raised else _Cost.UNCOMPILED)
            return True
    return False


def _others(pairs: Sequence[tuple[Other, Group]], sources: Sources) -> Iterator[_Ranked]:
    for number, (item, group) in enumerate(pairs):
        if item.kind == "recompile" or item.kind in ABOUT_NO_LINE:
            continue
        is_failure = item.kind in FAILURES
        if item.raised or (is_failure and not item.fell_back_to_eager):
            ranked = _crash(item.kind, item, group, sources)
        else:
            is_whole = item.fell_back_to_eager or item.kind == "uncompiled-method"
            cost = _Cost.UNCOMPILED if is_whole else _Cost.SPLIT
            size = (2 if is_failure or item.kind == "uncompiled-method" else 0, 0, 0, 0, item.count)
            ranked = _Ranked(_placed("other", item.kind, item, sources), cost, size)
        ranked.cause.other = [number]
        yield ranked


def _slow_compile(report: TriageReport) -> Iterator[_Ranked]:
    if (slow := report.slow_compile) and slow.is_slow:
        cause, seconds = RootCause(kind="slow-compile", id=None), 0.0
        if repeated := slow.repeated:
            cause.path, cause.line, cause.function = repeated.path, repeated.line, repeated.name
            seconds = slow.seconds * repeated.share
        yield _Ranked(cause, _Cost.ONCE, (seconds, -1))


def _order(ranked: _Ranked) -> tuple[float, ...]:
    return (ranked.cost, *(-each for each in ranked.size))


def root_causes(
    report: TriageReport, breaks: Sequence[Group], other: Sequence[Group], sources: Sources
) -> list[RootCause]:
    """Return the items, dearest first. The groups lie behind the report's `breaks` and `other`."""
    ranked = _breaks(list(zip(report.breaks, breaks, strict=True)), sources)
    recompiles = list(_recompiles(report, ranked, sources))
    listed = {x for each in ranked for x in (*each.cause.breaks, *each.cause.following_breaks)}
    for number, item in enumerate(report.breaks):
        if number in listed or (item.is_recompile_limit and _add_limit(number, report, recompiles)):
            continue
        ranked.append(_break([(number, item, breaks[number])], sources))
    ranked += _others(list(zip(report.other, other, strict=False)), sources)
    return [x.cause for x in sorted([*ranked, *recompiles, *_slow_compile(report)], key=_order)]
