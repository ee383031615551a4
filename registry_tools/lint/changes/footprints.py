"""A footprint lists the functions of torch's that a case executed. The cache keeps it.

A footprint outlives the torch that it was taken on. Two runs of a script go the same way until one
enters a function that differs, so it holds for as long as none of its own functions has changed.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from registry_tools.corpus.reader import Case
from registry_tools.execution.jobs import Executed, Report
from registry_tools.execution.pool import Pool
from registry_tools.lint.changes.additions import Approaches
from registry_tools.lint.changes.change import Change
from registry_tools.lint.changes.edits import compare, first_lines
from registry_tools.registry.reader import Registry
from registry_tools.support.cache import Cache, digest
from registry_tools.support.files import read_bytes
from registry_tools.verify.corpus_run import Observations

# An experiment that is undone should not cost what was known before it.
_KEPT = 4
_BINARIES = (".so", ".pyd", ".dll", ".dylib")


class _State(NamedTuple):
    """A torch as it once was."""

    digests: dict[str, str]
    warm_up: Executed


class _Footprint(NamedTuple):
    """What one case executed, on the torch of one `_State`."""

    state: str
    executed: Executed
    with_hints: bool


class _Drift(NamedTuple):
    """What must not have run on an earlier torch, in that torch's line numbers."""

    lines: dict[str, set[int]]
    types: set[str]
    added: dict[str, set[str]]
    warm_up: Executed

    def touches(self, case: Case, executed: Executed) -> bool:
        texts = case.script.text + (case.fix.text if case.fix else "")
        return any(
            not lines.isdisjoint(each.get(path, ()))
            for path, lines in self.lines.items()
            for each in (executed, self.warm_up)
        ) or any(
            # A new `def` can fail on import, which shows at once only if the warm-up imports it.
            (path in executed and path not in self.warm_up) or name.rpartition(".")[2] in texts
            for path, names in self.added.items()
            for name in names
        )


class Footprints:
    """The footprints of one pool's cases. Make it before any script runs, to have them watched."""

    def __init__(self, pool: Pool, registry: Registry, *, with_hints: bool) -> None:
        """Note the torch. With `with_hints`, scripts also run with their hints' settings."""
        pool.watch_functions()
        here, self._setup = Path(__file__).parent, digest(repr(pool.interpreter))
        self._pool, self._registry, self._with_hints = pool, registry, with_hints
        self._footprints = Cache(here, lambda rows: [_Footprint(*x) for x in rows], enabled=True)
        self._states = Cache(here, _State._make, enabled=True)
        self._texts = Cache(here, str, enabled=True)
        self._approaches = Approaches(pool.torch)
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

    def _key(self, case: Case) -> str:
        """Return a key that has the entry's hints, which decide the settings that are applied."""
        entry = self._registry.entries.get(case.gb_id or "")
        hints = entry.current.hints if entry else []
        fix = case.fix.text if case.fix else ""
        return digest(self._setup, case.script.name, case.script.text, fix, *hints)

    def remember(self, observed: Observations) -> None:
        new, with_hints = {}, self._with_hints
        for case, runs in _reports(observed).items():
            known = self._footprints.get(self._key(case)) or []
            is_known = any(x.state == self._state and x.with_hints >= with_hints for x in known)
            if not is_known and (executed := _union(runs)) is not None:
                others = [each for each in known if each.state != self._state]
                new[case] = [_Footprint(self._state, executed, with_hints), *others][:_KEPT]
        warm_up = self._pool.executed_by_warm_up() if new else None
        if warm_up is None or self._read_digests() != self._digests:  # edited while they ran
            return
        self._states.put(self._state, _State(self._digests, _with_modules(warm_up)))
        for path in {*warm_up, *(path for each in new.values() for path in each[0].executed)}:
            if path in self._digests and self._texts.get(self._digests[path]) is None:
                data = read_bytes(self._pool.torch.root / path)
                self._texts.put(self._digests[path], data.decode("latin-1"))
        for case, footprints in new.items():
            self._footprints.put(self._key(case), footprints)

    def affected(self, cases: Iterable[Case], change: Change) -> dict[Case, bool | None]:
        """Return whether each case reaches a changed or new function, or None if unknown."""
        drifts: dict[str, tuple[_Drift, _Drift] | None] = {}

        def judge(case: Case) -> bool | None:
            entry = self._registry.entries.get(case.gb_id or "")
            verdict = None
            for footprint in self._footprints.get(self._key(case)) or []:
                if footprint.state not in drifts:
                    drifts[footprint.state] = self._drifts(footprint.state, change)
                if not (pair := drifts[footprint.state]) or footprint.with_hints < self._with_hints:
                    continue
                asked, since = pair
                if asked.touches(case, footprint.executed):
                    verdict = True
                elif not (
                    since.touches(case, footprint.executed)
                    or (entry and since.types.intersection(entry.types))
                ):
                    return False
            return verdict

        return {case: judge(case) for case in cases}

    def _drifts(self, name: str, change: Change) -> tuple[_Drift, _Drift] | None:
        """Return where the change's functions lay in an earlier torch, and what changed since."""
        state = self._states.get(name)
        if state is None or state.digests.keys() != self._digests.keys():
            return None
        asked = _Drift({}, set(), change.added, state.warm_up)
        since = _Drift({}, set(), {}, state.warm_up)

        def old(path: str) -> bytes | None:
            """Return the file as it was, unless no script imported it or the cache dropped it."""
            text = self._texts.get(state.digests.get(path, ""))
            return None if text is None else text.encode("latin-1")

        def mark(drift: _Drift, functions: Mapping[str, set[str]]) -> None:
            for path, names in functions.items():
                data = old(path)
                lines = {0} if data is None else first_lines(data, names)
                drift.lines.setdefault(path, set()).update(lines)

        for path in (path for path, was in state.digests.items() if was != self._digests[path]):
            if not path.endswith(".py"):
                return None
            if (data := old(path)) is None:
                since.lines[path] = {0}
                continue
            edit = compare(data, read_bytes(self._pool.torch.root / path))
            since.lines[path] = {line for lines in edit.functions.values() for line in lines}
            since.types.update(edit.reworded)
            since.added[path] = edit.added
        mark(asked, change.functions)
        for drift in (asked, since):
            mark(drift, self._approaches.to(drift.added))
        return asked, since


def _reports(observed: Observations) -> dict[Case, list[Report]]:
    """Return the report of every process that was run for each case."""
    reports = {}
    for each in (result for result in observed.run.results if not result.skipped):
        runs = each.compiled, each.eager, each.uncompiled, each.fix, each.fix_eager
        reports[each.case] = [run.report for run in runs if run]
        if each.drill:
            reports[each.case] += [each.drill.reference, each.drill.fix]
    for applied in observed.applied_settings:
        reports[applied.result.case].append(applied.run.report)
    return reports


def _union(reports: list[Report]) -> Executed | None:
    lines: dict[str, set[int]] = {}
    for report in reports:
        if report.executed is None:
            return None
        for path, found in report.executed.items():
            lines.setdefault(path, set()).update(found)
    return _with_modules(lines)


def _with_modules(lines: Mapping[str, Iterable[int]]) -> Executed:
    """Return the lines with line 0 of each file, which stands for what it does on import."""
    return {path: sorted({0, *found}) for path, found in lines.items()}
