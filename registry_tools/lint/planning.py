"""All that `--fix` changes: the call sites first, and then the registry."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from registry_tools.callsites.scan import with_edits
from registry_tools.lint.base import Base
from registry_tools.lint.findings import Finding
from registry_tools.lint.mending.patching import MendedSite, Patch
from registry_tools.lint.mending.stored import store_changes
from registry_tools.lint.repair import Repair, plan_repair, refusal_to_repair
from registry_tools.registry.editor import Editor
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import parse_registry
from registry_tools.support.files import short_path
from registry_tools.torches.source import TorchSource

Check = Callable[[LinkedRegistry], list[Finding]]
"""The findings of the static rules that were asked for, without those of the baseline."""

# A call that was malformed shows its slips only once it is mended.
_MAX_ROUNDS = 4


def plan_fix(
    linked: LinkedRegistry,
    base: Base,
    check: Check,
    of_runs: Sequence[Finding],
    renames: Mapping[str, str],
    allowed: Callable[[Finding], bool],
) -> Repair:
    if refused := refusal_to_repair(linked):
        return refused
    restored = [x.gb_id for x in check(linked) if x.violation.repair == "restore" and x.gb_id]
    if restored and base.registry:
        editor = Editor(linked.registry, set())
        for gb_id in restored:
            editor.restore(base.registry.entries[gb_id])
        registry = parse_registry(editor.result().encode(), linked.registry.path)
        linked = replace(linked, registry=registry)
    calls = _mend_calls(linked, check, of_runs, allowed)
    renamed = {x.was.gb_type: x.now.gb_type for x in calls.changes}
    stored = store_changes(calls.linked, base, calls.changes)
    ids = stored.linked.registry.id_of_type
    stated = {
        ids[old]: new
        for old, new in renamed.items()
        if old in ids and old not in calls.linked.scan.sites_by_type and ids.get(new) != ids[old]
    }
    findings = check(stored.linked)
    repair = plan_repair(stored.linked, base, findings, stated | dict(renames), stored.revised)
    repair.sources, repair.mended = calls.sources, calls.mended
    repair.actions[:0] = [
        *(f"{gb_id}: put back" for gb_id in restored),
        *(f"{x.gb_id or 'a call'}: mended {x.rule} in {short_path(at)}" for at, x in calls.mended),
        *stored.actions,
    ]
    if calls.changes:
        _add_tests(repair, linked, calls)
    return repair


@dataclass
class _MendedCalls:
    linked: LinkedRegistry
    sources: dict[Path, tuple[bytes, bytes]] = field(default_factory=dict)
    mended: list[tuple[Path, Finding]] = field(default_factory=list)
    changes: list[MendedSite] = field(default_factory=list)


def _mend_calls(
    linked: LinkedRegistry,
    check: Check,
    of_runs: Sequence[Finding],
    allowed: Callable[[Finding], bool],
) -> _MendedCalls:
    def mendable(findings: Iterable[Finding]) -> list[Finding]:
        return [each for each in findings if each.violation.mends and allowed(each)]

    findings, result = mendable([*check(linked), *of_runs]), _MendedCalls(linked)
    if not (findings and (root := linked.scan.root)):
        return result
    patch = Patch(linked.scan)
    for _ in range(_MAX_ROUNDS):
        if not (applied := patch.apply(findings)):
            break
        result.mended += [(root / path, each) for path, each in applied]
        result.linked = replace(linked, scan=with_edits(linked.scan, patch.after))
        findings = mendable(check(result.linked))
    result.sources = {
        root / path: (patch.before[path], x) for path, x in sorted(patch.after.items())
    }
    result.changes = patch.sites
    return result


def _add_tests(repair: Repair, linked: LinkedRegistry, calls: _MendedCalls) -> None:
    root = linked.scan.root
    if not root or TorchSource.at(root).is_installed:  # a `test` beside it is another package
        return
    from registry_tools.lint.mending.expectations import update_tests

    tests = update_tests(root.parent / "test", calls.changes, linked.scan, calls.linked.scan)
    for path, name in dict.fromkeys(tests.updated):
        gb_id = linked.registry.id_of_type.get(name)
        file = root / next(x.was.path for x in calls.changes if x.was.gb_type == name)
        causes = [each for at, each in calls.mended if at == file]
        repair.mended.append((path, next((x for x in causes if x.gb_id == gb_id), causes[0])))
        repair.actions.append(f"{gb_id or 'a call'}: updated its quote in {short_path(path)}")
    repair.sources |= tests.sources
    repair.stale_tests = tests.left
    repair.actions += tests.left
