"""Sorts the calls of a run into kinds, and at its end measures one call of each kind."""

from __future__ import annotations

import statistics
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from ..drills import effects
from ..watching.course import is_distributed
from .interception import Unit, unobserved
from .journal import Journal
from .replays import Graphs, Replay, current_mode

_MAX_KINDS = 4
_MAX_SAVES = 4
# How often a call is repeated, by the seconds that it takes at most.
_ROUNDS = ((0.005, 25), (0.1, 9), (1, 7), (float("inf"), 3))


class CallKind:
    """The calls of one unit in one mode."""

    def __init__(self, mode: Hashable) -> None:
        self.mode, self.calls, self.has_backward = mode, 0, False
        self.replay: Replay | None = None
        self.saves_left = _MAX_SAVES


class Measurer:
    """Saves calls as the run goes, and times them at its end."""

    def __init__(self, journal: Journal, rounds: int | None) -> None:
        """Time each call in so many `rounds`, the same in every run since a call may write."""
        self._journal, self._rounds = journal, rounds
        self._graphs = Graphs()
        self._kinds: dict[Hashable, CallKind] = {}

    def before_call(self, unit: Unit, args: Any, kwargs: Any) -> CallKind:
        key = unit.name, current_mode(), getattr(unit.plain, "training", None) is True
        kind = self._kinds.setdefault(key, CallKind(key[1:]))
        kind.calls += 1
        # The first calls may build a cache, or come before a size is made dynamic.
        if kind.saves_left and self._rounds != 0:
            kind.saves_left -= 1
            with suppress(Exception):
                kind.replay = Replay(unit, args, kwargs)
        return kind

    def finish(self) -> None:
        kinds = sorted(self._kinds.values(), key=lambda x: (not x.has_backward, -x.calls))
        self._journal.write("graphs", nodes=self._graphs.nodes)
        if self._rounds == 0:
            return
        effects.install()
        # Every rank has to make the same calls, and one alone may have evaluated.
        for kind in kinds[: 1 if is_distributed() else _MAX_KINDS]:
            found: dict[str, Any] = {}
            with unobserved(), effects.observing() as observed:
                try:
                    self._measure(kind, found, observed.effects)
                except (Exception, SystemExit) as error:  # what the call needs may be gone by now
                    found["obstacle"] = f"made again, it fails with {type(error).__name__}: {error}"
            self._journal.write("measured", calls=kind.calls, **found)

    def _measure(self, kind: CallKind, found: dict[str, Any], seen_effects: list[str]) -> None:
        if (replay := kind.replay) is None:
            return

        def seconds(*, compiled: bool) -> float:
            return replay.seconds(compiled=compiled, with_backward=kind.has_backward)

        found |= {"unit": replay.unit.name, "site": replay.unit.site}
        found["parts"] = replay.parts(self._graphs)
        if seen_effects:
            found["obstacle"] = f"it {seen_effects[0]}, and so is not made again and again"
            return
        in_eager = seconds(compiled=False)
        if self._rounds is None:
            rounds = next(count for longest, count in _ROUNDS if in_eager < longest)
            self._rounds = 5 if is_distributed() else rounds
        found["rounds"] = self._rounds
        found["operator_seconds"] = replay.operator_seconds(self._graphs, min(self._rounds // 3, 3))
        seconds(compiled=True)  # its backward pass has not run since the program's own
        pairs = [(seconds(compiled=False), seconds(compiled=True)) for _ in range(self._rounds)]
        found["eager"] = statistics.median(each for each, _ in pairs)
        found["ratios"] = [compiled / eager for eager, compiled in pairs]
