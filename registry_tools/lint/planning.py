"""All that `--fix` changes: the call sites first, and then the registry."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from registry_tools.callsites.scan import with_edits
from registry_tools.files import short_path
from registry_tools.lint.base import Base
from registry_tools.lint.findings import Finding, Mend
from registry_tools.lint.repair import Repair, plan_repair, refusal_to_repair
from registry_tools.registry.editor import Editor
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import parse_registry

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
    allowed: Callable[[Mend], bool],
) -> Repair:
    if refused := refusal_to_repair(linked):
        return refused
    restored = [x.gb_id for x in check(linked) if x.rule == "removed-id" and x.fixable and x.gb_id]
    if restored and base.registry:
        editor = Editor(linked.registry, set())
        for gb_id in restored:
            editor.restore(base.registry.entries[gb_id])
        registry = parse_registry(editor.result().encode(), linked.registry.path)
        linked = replace(linked, registry=registry)
    calls = _mend_calls(linked, check, of_runs, allowed)
    gone = (old for old in calls.renamed if old not in calls.linked.scan.sites_by_type)
    stated = {linked.registry.id_of_type.get(old): calls.renamed[old] for old in gone}
    renames = {gb_id: name for gb_id, name in stated.items() if gb_id} | dict(renames)
    findings = [each for each in check(calls.linked) if each.rule != "removed-id"]
    repair = plan_repair(
        calls.linked, base, findings, renames, _edited_fields(linked, calls.linked)
    )
    repair.sources, repair.mended = calls.sources, calls.mended
    repair.actions[:0] = [
        *(f"{gb_id}: put back" for gb_id in restored),
        *(f"{x.gb_id or 'a call'}: mended {x.rule} in {short_path(at)}" for at, x in calls.mended),
    ]
    return repair


@dataclass
class _MendedCalls:
    linked: LinkedRegistry
    sources: dict[Path, tuple[bytes, bytes]] = field(default_factory=dict)
    mended: list[tuple[Path, Finding]] = field(default_factory=list)
    renamed: Mapping[str, str] = field(default_factory=dict)


def _mend_calls(
    linked: LinkedRegistry,
    check: Check,
    of_runs: Sequence[Finding],
    allowed: Callable[[Mend], bool],
) -> _MendedCalls:
    def mendable(findings: Iterable[Finding]) -> list[Finding]:
        return [each for each in findings if each.mends and all(map(allowed, each.mends))]

    findings, result = mendable([*check(linked), *of_runs]), _MendedCalls(linked)
    if not (findings and (root := linked.scan.root)):
        return result
    from registry_tools.lint.mending.patching import Patch  # LibCST is slow to import

    patch = Patch(linked.scan)
    for _ in range(_MAX_ROUNDS):
        if not (applied := patch.apply(mend for each in findings for mend in each.mends)):
            break
        done = ((each, applied.intersection(each.mends)) for each in findings)
        result.mended += [(root / min(mends).path, each) for each, mends in done if mends]
        result.linked = replace(linked, scan=with_edits(linked.scan, patch.after))
        findings = mendable(check(result.linked))
    result.sources = {
        root / path: (patch.before[path], x) for path, x in sorted(patch.after.items())
    }
    result.renamed = patch.renamed
    return result


def _edited_fields(before: LinkedRegistry, after: LinkedRegistry) -> dict[str, set[str]]:
    fields = {"Context": "contexts", "Explanation": "explanations", "Hints": "hints"}
    found: dict[str, set[str]] = {}
    for entry, now in after.comparisons if after is not before else ():
        for was in before.live.get(entry.gb_id, ())[:1]:
            (site, *_) = after.live[entry.gb_id]
            edited = {k for k, x in fields.items() if getattr(was, x) != getattr(site, x)}
            if stale := edited & {*now.drifted, *["Explanation"] * (now.explanation == "code")}:
                found[entry.gb_id] = stale
    return found
