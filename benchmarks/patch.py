"""Proves the patch of `lint --fix --unsafe-fixes`, on a copy of an installed torch.

`python -m benchmarks.patch PYTHON [FILE]` runs the whole corpus before and after, and keeps the
patch in FILE.
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.changed import copy_torch
from benchmarks.measure import REGTOOL
from registry_tools.callsites.placeholders import fits
from registry_tools.corpus.reader import open_corpus
from registry_tools.execution.pool import open_pool
from registry_tools.lint.findings import Finding
from registry_tools.lint.linting import LintRequest, lint
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.models import USER_ERROR
from registry_tools.registry.opening import open_linked
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.corpus_run import run_corpus


def _state(name: str, options: Options) -> tuple[LinkedRegistry, list[Finding], list[CaseResult]]:
    findings = lint(options, LintRequest()).report.findings
    linked = open_linked(options, source := find_source(options))
    with open_pool(options) as pool:
        assert pool.torch.root == source.root
        results = run_corpus(open_corpus(options), pool, linked.registry).results
    print(f"{name}:", dict(Counter(each.severity for each in findings)))
    for (severity, rule), count in sorted(Counter((x.severity, x.rule) for x in findings).items()):
        print(f"{count:6}  {severity:8} {rule}", flush=True)
    return linked, findings, results


def _ids(result: CaseResult) -> list[str | None]:
    return [each.gb_id for each in result.compiled.sightings] if result.compiled else []


def _has_hint(result: CaseResult, wordings: set[str]) -> bool:
    printed = result.sighting.message.hints if result.sighting else ()
    return any(fits(each, hint) for each in printed for hint in wordings)


def run(python: str, folder: Path, kept: Path | None = None) -> None:
    options = Options(python=python)
    old, known, before = _state("Before", options)
    command = [*REGTOOL, "lint", "--diff", "--unsafe-fixes", "--python", python]
    patch = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
    if kept:
        kept.write_bytes(patch)
    copy_torch(folder, python, with_git=False)
    subprocess.run(["git", "apply", "--stat", "--apply"], input=patch, cwd=folder, check=True)
    os.environ["PYTHONPATH"] = str(folder)
    new, findings, after = _state("After", options)
    print("A second patch has", len(subprocess.run(command, capture_output=True).stdout), "bytes.")
    seen = {(each.rule, each.gb_id) for each in known}
    for each in findings:
        if each.severity != "note" or (each.rule, each.gb_id) not in seen:
            age = "left" if (each.rule, each.gb_id) in seen else "NEW"
            print(f"{age}: {each.severity} {each.rule} {each.gb_id}")
    pairs = list(zip(before, after, strict=True))
    moved = [was.case.script.name for was, now in pairs if _ids(was) != _ids(now)]
    print(f"{len(pairs)} scripts, of which these give other ids: {moved}")
    blamed = set(old.scan.hint_classes[USER_ERROR])
    lost = [
        was.case.script.name
        for was, now in pairs
        if _has_hint(was, blamed) and not _has_hint(now, blamed)
    ]
    print(f"These lose the USER_ERROR hint: {lost}")
    shown = {}
    for result in after:
        if result.sighting and (gb_id := result.sighting.gb_id) in old.live:
            hints = {hint.text for site in new.live[gb_id] for hint in site.hints}
            added = hints - {hint.text for site in old.live[gb_id] for hint in site.hints}
            printed = result.sighting.message.hints
            if added:
                shown[gb_id] = all(any(fits(each, hint) for each in printed) for hint in added)
    lacking = [gb_id for gb_id, is_shown in shown.items() if not is_shown]
    print(f"{len(shown)} reproduced ids have a new hint. These do not print it: {lacking}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        run(sys.argv[1], Path(temporary), *map(Path, sys.argv[2:3]))
