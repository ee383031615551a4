"""Grouping single compiles into functions, each with what changed between its compiles."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from registry_tools.inprocess.watching.guard_text import SOURCE, FailedGuard, Kind
from registry_tools.messages.model import Compile, Frame, Record
from registry_tools.triage.anew import Lineages, lasting_place
from registry_tools.triage.assignments import Setter, assignment_of
from registry_tools.usercode.places import origin_of

_MAX_FRAMES = 10_000
_MAX_KEPT = 300
"""The most compiles that are kept of one frame. torch's own overall limit is 256."""
_NUMBER = re.compile(r"-?[\d.]+(?:e[-+]?\d+)?")
_SPECIAL_SIZES = ("0", "1")
_OWN_NAMES = {"grad_mode": "grad mode", "marks": "a tensor"}

_Key = tuple[Kind, str, str]


def _key(guard: FailedGuard) -> _Key:
    """Return what is equal for guards on one thing. Any layer may show a change of `training`."""
    return guard.kind, "" if guard.aspect == "training" else guard.source, guard.aspect


@dataclass
class Trigger:
    """A trigger is one thing that changed, and so made a frame compile again."""

    guard: FailedGuard
    """The first guard that failed on it."""
    history: "FrameHistory"
    compiles: list[Compile] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    pinned: int = 0
    """How often a graph was good for only one value of it."""

    @property
    def key(self) -> _Key:
        return _key(self.guard)

    @property
    def subject(self) -> str:
        """Return what changed, as the user's code names it."""
        name = re.sub(r"\._(?:modules|parameters|buffers)\['(\w+)'\]", r".\1", self.guard.source)
        name = re.sub(r"^(?:G|kwargs)\['(?:__import_)?(\w+)'\]", r"\1", name).replace("_dot_", ".")
        name = re.sub(r"^___stack\d+", "a result from before the break", name)
        name = re.sub(r"\.(\d+)\b", r"[\1]", name) if self.guard.aspect != "guard" else name
        return name or _OWN_NAMES.get(self.guard.aspect, self.guard.aspect)

    @property
    def symbol(self) -> str:
        """Return the name that torch gives it as a dynamic value."""
        guard = self.guard
        return (
            f"{guard.source}.size()[{guard.aspect}]" if guard.aspect.isdecimal() else guard.source
        )

    @property
    def symbols(self) -> list[str]:
        """Return its symbol and all others that became dynamic, as sizes change together."""
        compiles = self.history.compiles.values()
        found = dict.fromkeys([self.symbol, *(x for each in compiles for x in each.symbols)])
        wanted = (x for x in found if re.fullmatch(rf"(?!___){SOURCE}(?:\(\)\[\d+\])?", x))
        return [each for each in wanted if not re.search(r'\.stride\(|\._base\b|"', each)]

    @property
    def fixed_at(self) -> Frame | None:
        """Return the line that made it a constant, though it was dynamic."""
        found = (each.fixed.get(self.symbol) for each in self.history.compiles.values())
        return next(filter(None, found), None) if self.guard.kind != "stride" else None

    @cached_property
    def assignment(self) -> Setter | None:
        return assignment_of(self.guard, self.history.function, self.compiles[0].callers)

    @property
    def unseen(self) -> tuple[str, ...]:
        """Return the settings that its last compile did not see."""
        return next((each.unseen for each in self.compiles[-1].guards), ())

    @property
    def is_shared(self) -> bool:
        """Tell whether its frame serves several modules, as a base class or a wrapper does."""
        is_passed_on = re.fullmatch(r"args(?:\[0\])?|kwargs|func|fn", self.guard.source)
        is_foreign = origin_of(self.history.function.path) == "library"
        return self.guard.source == "self" or bool(is_passed_on and is_foreign)

    @property
    def is_numeric(self) -> bool:
        return bool(self.values) and all(map(_NUMBER.fullmatch, self.values))

    @property
    def hit_limit(self) -> bool:
        return any(each.was_refused for each in self.compiles)

    @property
    def has_settled(self) -> bool | None:
        """Tell whether more calls got by than lay between its recompiles, or None for a log."""
        first, last = self.compiles[0], self.compiles[-1]
        if last.clock is None:
            return None
        span = last.call - first.call if first.clock is last.clock else 0
        return last.clock.calls - last.call > span / max(len(self.compiles) - 1, 1)

    @property
    def is_recurring(self) -> bool:
        is_all_that_is_known = len(self.history.compiles) == 1
        if self.hit_limit and (len(self.compiles) > 1 or is_all_that_is_known):
            return True
        if self.pinned < 2 or self.guard.kind in ("dtype", "mode", "mark"):
            return False
        if self.has_settled is None:  # a few strings or objects are most likely a choice
            return self.is_numeric
        return not self.has_settled

    @property
    def facts(self) -> frozenset[str]:
        """Return what is known of it, as the facts that the patterns of examples ask for."""
        guard, is_value = self.guard, self.guard.kind == "value"
        lengths = [int(x) for x in self.values if guard.kind == "length" and x.isdecimal()]
        is_number, assigned = is_value and self.is_numeric, self.assignment
        is_own = assigned is not None and origin_of(assigned.place.path) == "user"
        holds = {
            guard.kind: True,
            "recurring": self.is_recurring,
            "fixed": bool(self.fixed_at),
            "static": any(each.is_static for each in self.compiles),
            "parameter": guard.on_parameter or "._parameters[" in guard.source,
            "dimension": guard.aspect.isdecimal(),
            "one": guard.kind == "size" and any(x in _SPECIAL_SIZES for x in self.values),
            "number": is_number,
            "float": is_number and any("." in each or "e" in each for each in self.values),
            "text": is_value and any(each[0] in "'\"" for each in self.values),
            "attribute": bool(re.search(r"\.\w+$", guard.source)),
            "learning-rate": guard.source.endswith("['lr']"),
            "limit": self.hit_limit,
            "shared": self.is_shared,
            "grows": len(lengths) > 1 and lengths == sorted(lengths),
            "was-none": self.values[:1] == ["None"],
            "gains-gradient": guard.aspect == "requires_grad" and self.values[:1] == ["False"],
            # Only a tensor that was made in inference mode lacks this key.
            "inference": guard.aspect == "dispatch" and guard.text.count("ADInplaceOrView") == 1,
            "assigned": is_own,
            "set-inside": is_own and assigned is not None and assigned.is_compiled,
            guard.aspect: not guard.aspect.isdecimal(),
        }
        unseen = {f"unseen:{each.partition(' ')[0]}" for each in self.unseen}
        return frozenset(unseen | {f"changed:{name}" for name, is_so in holds.items() if is_so})

    def repeats(self, other: "Trigger") -> bool:
        is_result = "___stack" in self.guard.source
        return self.guard.kind == other.guard.kind and (is_result or self.values == other.values)

    def is_known(self, guard: FailedGuard) -> bool:
        """Tell whether a guard failed only because the call went back to an older case."""
        is_special = guard.kind == "size" and guard.expected in _SPECIAL_SIZES
        return guard.kind == "mode" or is_special or guard.actual in self.values

    def add(self, found: Compile, chosen: FailedGuard) -> None:
        alike = sorted((x for x in found.guards if _key(x) == self.key), key=lambda x: x.entry or 0)
        values = [*self.values, *(x.expected for x in alike), *(x.actual for x in alike)]
        self.values = [each for each in dict.fromkeys(values) if each is not None]
        is_special = chosen.kind == "size" and {chosen.expected, chosen.actual} & {*_SPECIAL_SIZES}
        if (chosen.expected or chosen.kind in ("object", "other")) and not is_special:
            self.pinned += 1
        self.compiles.append(found)


def _among_known(guards: list[FailedGuard], known: dict[_Key, Trigger]) -> FailedGuard | None:
    """Return the guard to blame if none is news: a mode, where each value has a graph already."""
    modes = [each for each in guards if each.kind == "mode"]
    others = [each for each in guards if each.kind != "mode"]
    if modes and all(each.actual in known[_key(each)].values for each in others):
        return modes[0]
    return next(iter(guards), None)


@dataclass
class FrameHistory:
    """This holds the compiles of one frame in one process, until Dynamo is reset."""

    function: Frame
    compiles: dict[int, Compile] = field(default_factory=dict)
    count: int = 0
    """How many of them gave code."""
    lineage: object = field(default_factory=object)

    def triggers(self) -> list[Trigger]:
        """Return what made it recompile. The newest graph with a new reason is believed."""
        found: dict[_Key, Trigger] = {}
        for _, each in sorted(self.compiles.items()):
            guards = sorted(each.guards, key=lambda guard: -(guard.entry or 0))
            news = (x for x in guards if _key(x) not in found or not found[_key(x)].is_known(x))
            if chosen := next(news, None) or _among_known(guards, found):
                found.setdefault(_key(chosen), Trigger(chosen, self)).add(each, chosen)
        return list(found.values())


@dataclass
class CompiledFunction:
    """This is a function with the frames that resume it after its breaks."""

    place: Frame
    history: list[FrameHistory]

    @property
    def compiles(self) -> int:
        totals: Counter[object] = Counter()
        for each in self.history:
            totals[each.lineage] += each.count
        return max(totals.values())

    @property
    def seconds(self) -> float | None:
        return seconds_of([x for each in self.history for x in each.compiles.values()])

    def causes(self) -> list[list[Trigger]]:
        """Return the triggers, grouped where alike. A resumed frame mostly repeats the first."""
        found: dict[object, list[Trigger]] = {}
        for trigger in (x for each in self.history for x in each.triggers()):
            key: object = trigger.key
            if trigger.compiles[0].is_resumed and key not in found:
                key = next((k for k, (first, *_) in found.items() if trigger.repeats(first)), key)
            found.setdefault(key, []).append(trigger)
        return list(found.values())


def seconds_of(compiles: list[Compile]) -> float | None:
    """Return the time of these compiles in the process that took longest."""
    totals: dict[object, float] = {}
    for each in compiles:
        if each.seconds is not None:
            totals[each.process] = totals.get(each.process, 0) + each.seconds
    return round(max(totals.values()), 3) if totals else None


class Histories:
    """This sorts compiles into the history of each frame, and those into functions."""

    def __init__(self) -> None:
        self._all: list[FrameHistory] = []
        self._latest: dict[tuple[object, Frame], FrameHistory] = {}
        self._lineages = Lineages()
        self.left_out = 0

    def add(self, record: Record) -> None:
        if (found := record.compile) is None:
            return
        function = (record.named_place or record.place or Frame("", 0))._replace(code="")
        key = found.process, function
        if key not in self._latest or found.number == 0:
            if len(self._all) >= _MAX_FRAMES:
                self.left_out += 1
                return
            self._all.append(FrameHistory(function, lineage=self._lineages.of(function, found)))
            self._latest[key] = self._all[-1]
        history = self._latest[key]
        number = max(history.count, 1) if found.number is None else found.number
        if found.process is None:  # a log tells of recompiles alone, and of some twice
            is_refused = found.was_refused or number in history.compiles
            history.count = number if found.was_refused else max(history.count, number + 1)
            if is_refused and (told := history.compiles.get(number)):
                told.was_refused |= found.was_refused
                history.count = number if told.was_refused else history.count
                return
        else:
            history.count += not record.skipped_function
        if len(history.compiles) < _MAX_KEPT or found.was_refused:
            history.compiles[number] = found

    def functions(self) -> Iterator[CompiledFunction]:
        def is_resumed(history: FrameHistory) -> bool:
            return any(each.is_resumed for each in history.compiles.values())

        found: dict[tuple[str, str | None], list[CompiledFunction]] = {}
        for history in sorted(self._all, key=lambda each: (each.function.line, is_resumed(each))):
            place = lasting_place(history.function)
            alike = found.setdefault((place.path, place.function), [])
            if not alike or not (is_resumed(history) or alike[-1].place == place):
                alike.append(CompiledFunction(place, []))
            alike[-1].history.append(history)
        return (each for alike in found.values() for each in alike)
