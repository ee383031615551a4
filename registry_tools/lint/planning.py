"""All that `--fix` changes: the call sites first, and then the registry."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from registry_tools.callsites.scan import with_edits
from registry_tools.corpus.folders import BUNDLED
from registry_tools.lint.base import Base
from registry_tools.lint.baseline import Baseline, apply_baseline
from registry_tools.lint.engine import STATIC, Background, Missing, run_rules
from registry_tools.lint.findings import Finding
from registry_tools.lint.mending.expectations import update_tests
from registry_tools.lint.mending.patching import Patch
from registry_tools.lint.mending.stored import store_changes
from registry_tools.lint.renames import infer_renames
from registry_tools.lint.repair import Repair, plan_repair
from registry_tools.lint.rule import Rule
from registry_tools.lint.running import corrections_in, run_scripts
from registry_tools.registry.editor import Editor
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import parse_registry
from registry_tools.support.files import short_path
from registry_tools.support.options import Options
from registry_tools.torches.source import TorchSource

if TYPE_CHECKING:
    from registry_tools.verify.corpus_run import Observations

# A call that was malformed shows its slips only once it is mended.
_MAX_ROUNDS = 4


@dataclass
class Fixer:
    """The planner of `--fix`, for the chosen rules. It leaves a baseline's findings alone."""

    options: Options
    source: TorchSource
    background: Background
    known: Baseline | None
    rules: list[Rule]
    mending: list[Rule]
    """The rules whose mends may be made at call sites."""

    def plan(self, linked: LinkedRegistry, renames: Mapping[str, str]) -> Repair:
        """Return the whole change. `renames` has the new types that `--rename` states."""
        if linked.registry.faults:
            return Repair(linked.registry.text, refusal="the registry is not valid; mend it first")
        if linked.scan.unparsable:
            refusal = "a source file does not parse, or cannot be read; mend it first"
            return Repair(linked.registry.text, refusal=refusal)
        base = Base(self.background.earlier, self.background.fork)
        of_runs = self._learn_from_runs(linked)
        repair = self._plan(linked, base, of_runs, renames)
        # A rename may be plain to see only before its call is mended.
        types = {name for _, name in repair.orphans}
        sites = [alike[0] for name, alike in linked.scan.sites_by_type.items() if name in types]
        inferred = infer_renames(sites, linked, base).items()
        missed = {gb_id: name for name, gb_id in inferred if (gb_id, name) in repair.orphans}
        return self._plan(linked, base, of_runs, {**missed, **renames}) if missed else repair

    def _check(
        self, rules: list[Rule], linked: LinkedRegistry, observed: "Observations | Missing" = STATIC
    ) -> list[Finding]:
        report = run_rules(rules, linked, self.background, observed)
        return (apply_baseline(report, self.known) if self.known else report).findings

    def _learn_from_runs(self, linked: LinkedRegistry) -> list[Finding]:
        """Return the findings whose mends rest on a run, and note which corrections work.

        Scripts are run only where a mend rests on them, and no recorded result tells.
        """
        options, source = self.options, self.source
        correcting = [each for each in self.mending if "corrections" in each.parameters]
        if ids := {str(each.gb_id) for each in self._check(correcting, linked)}:
            from registry_tools.verify.releases import recorded_corrections
            from registry_tools.verify.results import read_results

            results = read_results(options.corpus or BUNDLED, *options.extra_corpus)
            found = recorded_corrections(results, source.version)
            if folders := {x.lower() for x in ids - {gb_id for gb_id, _, _ in found}}:
                tried, _ = run_scripts(options, source, linked, {"applied_settings"}, None, folders)
                found |= corrections_in(tried)
            self.background = self.background._replace(corrections=found)
        judging = [each for each in self.mending if "torch" in each.needs]
        wanted = {name for each in judging for name in each.parameters}
        return self._check(judging, linked, run_scripts(options, source, linked, wanted)[0])

    def _plan(
        self, linked: LinkedRegistry, base: Base, of_runs: list[Finding], renames: Mapping[str, str]
    ) -> Repair:
        linked, restored = self._restore(linked, base)
        patch, now, mended = Patch(linked.scan), linked, []
        for _ in range(_MAX_ROUNDS):
            if not (applied := patch.apply([*self._check(self.mending, now), *of_runs])):
                break
            of_runs = []  # their lines have moved
            mended += [(self.source.root / path, each) for path, each in applied]
            now = replace(linked, scan=with_edits(linked.scan, patch.after))
        stored = store_changes(now, base, sites := patch.sites)
        ids = stored.linked.registry.id_of_type
        stated = {
            ids[old]: new
            for old, new in {x.was.gb_type: x.now.gb_type for x in sites}.items()
            if old in ids and old not in now.scan.sites_by_type and ids.get(new) != ids[old]
        }
        findings = self._check(self.rules, stored.linked)
        repair = plan_repair(stored.linked, base, findings, stated | dict(renames), stored.revised)
        repair.mended = mended
        for path, data in sorted(patch.after.items()):
            repair.sources[self.source.root / path] = patch.before[path], data
        repair.actions[:0] = [
            *(f"{gb_id}: put back" for gb_id in restored),
            *(f"{x.gb_id or 'a call'}: mended {x.rule} in {short_path(at)}" for at, x in mended),
            *stored.actions,
        ]
        if sites and not self.source.is_installed:  # a `test` beside that is another package
            update_tests(repair, sites, linked, now.scan)
        return repair

    def _restore(self, linked: LinkedRegistry, base: Base) -> tuple[LinkedRegistry, list[str]]:
        """Return the registry with the removed entries put back, and their ids."""
        findings = self._check([each for each in self.rules if "earlier" in each.needs], linked)
        ids = [str(each.gb_id) for each in findings if each.violation.repair == "restore"]
        if not (ids and base.registry):
            return linked, []
        editor = Editor(linked.registry, set())
        for gb_id in ids:
            editor.restore(base.registry.entries[gb_id])
        registry = parse_registry(editor.result().encode(), linked.registry.path)
        return replace(linked, registry=registry), ids
