"""Which of torch's functions each case executed, kept in the cache between runs.

A footprint outlives the torch that it was taken on. Two runs of a script go the same way until one
enters a function that differs, so it holds for as long as none of its own functions has changed.
"""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from registry_tools.cache import Cache, digest
from registry_tools.changes.edits import compare, first_lines
from registry_tools.corpus.reader import Case
from registry_tools.execution.jobs import Executed, Report
from registry_tools.execution.pool import Pool
from registry_tools.files import read_bytes
from registry_tools.registry.reader import Registry

# An experiment that is undone should not cost what was known before it.
_KEPT = 4
_BINARIES = (".so", ".pyd", ".dll", ".dylib")


class _State(NamedTuple):
    """A torch as it once was."""

    digests: dict[str, str]
    warm_up: Executed


class _Footprint(NamedTuple):
    state: str
    executed: Executed
    with_hints: bool


class _Drift(NamedTuple):
    """What must not have run on an earlier torch, in that torch's line numbers."""

    lines: dict[str, set[int]]
    types: set[str]
    warm_up: Executed

    def touches(self, executed: Executed) -> bool:
        return any(not each.isdisjoint(executed.get(path, ())) for path, each in self.lines.items())


class Footprints:
    """Make it before any script runs: it notes the torch that they will run on."""

    def __init__(self, pool: Pool, registry: Registry) -> None:
        here = Path(__file__).parent
        self._pool = pool
        self._registry = registry
        self._footprints = Cache(here, lambda rows: [_Footprint(*x) for x in rows], enabled=True)
        self._states = Cache(here, _State._make, enabled=True)
        self._texts = Cache(here, str, enabled=True)
        self._digests = self._read_digests()
        self._state = digest(self._setup, repr(self._digests))

    def _read_digests(self) -> dict[str, str]:
        found = {}
        for name in filter(os.path.isfile, self._pool.torch.files(".py", *_BINARIES)):
            path = name[len(str(self._pool.torch.root)) + 1 :].replace(os.sep, "/")
            if name.endswith(".py"):
                found[path] = digest(read_bytes(Path(name)))[:24]
            else:
                found[path] = f"{os.path.getsize(name)}:{os.path.getmtime(name)}"
        return found

    @cached_property
    def _setup(self) -> str:
        return digest(repr(self._pool.interpreter))

    def _key(self, case: Case) -> str:
        """An entry's hints decide which settings its scripts are run with."""
        entry = self._registry.entries.get(case.gb_id or "")
        hints = entry.current.hints if entry else []
        fix = case.fix.text if case.fix else ""
        return digest(self._setup, case.script.name, case.script.text, fix, *hints)

    def remember(self, reports: Mapping[Case, list[Report]], *, with_hints: bool) -> None:
        """`with_hints`: the reports include the runs with the hints' settings."""
        new = {}
        for case, runs in reports.items():
            known = self._footprints.get(self._key(case)) or []
            is_known = any(x.state == self._state and x.with_hints >= with_hints for x in known)
            if not is_known and (executed := _union(runs)) is not None:
                others = [each for each in known if each.state != self._state]
                new[case] = [_Footprint(self._state, executed, with_hints), *others][:_KEPT]
        warm_up = self._pool.executed_by_warm_up() if new else None
        if warm_up is None or self._read_digests() != self._digests:  # edited while they ran
            return
        self._states.put(self._state, _State(self._digests, warm_up))
        for path in {*warm_up, *(path for each in new.values() for path in each[0].executed)}:
            if path in self._digests and self._texts.get(self._digests[path]) is None:
                data = read_bytes(self._pool.torch.root / path)
                self._texts.put(self._digests[path], data.decode("latin-1"))
        for case, footprints in new.items():
            self._footprints.put(self._key(case), footprints)

    def affected(
        self, cases: Iterable[Case], functions: Mapping[str, set[str]], *, with_hints: bool
    ) -> dict[Case, bool | None]:
        """Whether each case executes one of these functions. None where that is not known."""
        drifts: dict[str, tuple[_Drift, _Drift] | None] = {}

        def judge(case: Case) -> bool | None:
            entry = self._registry.entries.get(case.gb_id or "")
            verdict = None
            for footprint in self._footprints.get(self._key(case)) or []:
                if footprint.state not in drifts:
                    drifts[footprint.state] = self._drifts(footprint.state, functions)
                if not (pair := drifts[footprint.state]) or footprint.with_hints < with_hints:
                    continue
                asked, since = pair
                if asked.touches(footprint.executed) or asked.touches(asked.warm_up):
                    verdict = True
                elif not (
                    since.touches(footprint.executed)
                    or since.touches(since.warm_up)
                    or (entry and since.types.intersection(entry.types))
                ):
                    return False
            return verdict

        return {case: judge(case) for case in cases}

    def _drifts(self, name: str, functions: Mapping[str, set[str]]) -> tuple[_Drift, _Drift] | None:
        """Where these functions lay in an earlier torch, and what has changed since that one."""
        state = self._states.get(name)
        if state is None or state.digests.keys() != self._digests.keys():
            return None
        asked, since = (_Drift({}, set(), state.warm_up) for _ in range(2))
        for path, was in state.digests.items():
            differs = was != self._digests[path]
            if not differs and path not in functions:
                continue
            if not path.endswith(".py"):
                return None
            text = self._texts.get(was)
            if text is None:  # no script imported it, or the cache has dropped it
                asked.lines[path] = since.lines[path] = {0}
                continue
            old = text.encode("latin-1")
            if path in functions:
                asked.lines[path] = first_lines(old, functions[path])
            if differs:
                edit = compare(old, read_bytes(self._pool.torch.root / path))
                since.lines[path] = {line for lines in edit.functions.values() for line in lines}
                since.types.update(edit.reworded)
        return asked, since


def _union(reports: list[Report]) -> Executed | None:
    lines: dict[str, set[int]] = {}
    for report in reports:
        if report.executed is None:
            return None
        for path, found in report.executed.items():
            lines.setdefault(path, set()).update(found)
    # The module counts too, though the warm-up may have been the one to import it.
    return {path: sorted(found | {0}) for path, found in lines.items()}
