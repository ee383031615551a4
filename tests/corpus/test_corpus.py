"""What can be checked of the bundled corpus without running it. `.ci/run` runs it."""

import ast
import platform
import sys

import pytest

from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.reader import read_corpus
from registry_tools.corpus.scripts import read_script, satisfies
from registry_tools.verify.results import read_results

CORPUS = read_corpus()
RESULTS = read_results(BUNDLED)
SCRIPTS = [script for case in CORPUS.cases for script in (case.script, case.fix) if script]


def test_every_script_is_documented_and_stands_alone():
    assert not CORPUS.strays
    for script in SCRIPTS:
        assert not script.fault and script.account and script.title.endswith("."), script.name
        assert script.path.stem not in sys.stdlib_module_names, script.name
        if not satisfies(platform.python_version(), script.python_range):
            continue
        tree = ast.parse(script.text)
        names = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
        names += [
            a.name for node in ast.walk(tree) if isinstance(node, ast.Import) for a in node.names
        ]
        assert "registry_tools" not in {str(name).split(".")[0] for name in names}, script.name


@pytest.mark.parametrize("results", RESULTS, ids=lambda results: str(results.environment))
def test_results_are_current_and_agree_with_declared_ranges(results):
    assert results.stale_scripts(CORPUS.cases) == []
    wrong = []
    for case in CORPUS.cases:
        script, run = case.script, results.of(case)
        if not (run and script.applies_to(results.release)):
            continue
        if not satisfies(results.python, script.python_range):
            continue
        if case.gb_id is None:
            holds = run.outcome == (script.declared.outcome or "compiled")
            holds &= script.declared.compiles in (None, run.compiles)
        else:
            has_fix = case.fix and not run.fix_not_run and case.fix.applies_to(results.release)
            has_fix = has_fix and satisfies(results.python, case.fix.python_range)
            holds = run.reproduced and (run.verified_fix or not has_fix)
        wrong += [] if holds else [script.name]
    assert wrong == []


@pytest.mark.parametrize("release", ["2.13.0", "2.16.0"])
def test_an_entry_is_exempt_only_where_no_environment_reproduced_it(release):
    stored = [each for each in RESULTS if each.release == release]
    runs = (run for results in stored for run in results.scripts.items())
    missing = set(stored[0].live) - {name[:6].upper() for name, run in runs if run.reproduced}
    assert missing == CORPUS.exemptions_for(release).keys() & set(stored[0].live)


def test_a_script_saved_on_windows_is_the_same_script(tmp_path):
    original = next(script for script in SCRIPTS if script.requirements)
    path = tmp_path / "copy.py"
    path.write_bytes(original.text.replace("\n", "\r\n").encode("utf-8-sig"))
    copy = read_script(path)
    assert (copy.fingerprint, copy.requirements) == (original.fingerprint, original.requirements)
