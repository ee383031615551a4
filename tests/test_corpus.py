"""What can be checked of the bundled corpus without running it. `.ci/run` runs it."""

import ast
import sys

import pytest

from registry_tools.corpus.reader import BUNDLED, read_corpus
from registry_tools.corpus.records import read_records
from registry_tools.corpus.scripts import read_script

CORPUS = read_corpus()
RECORDS = read_records(BUNDLED)
SCRIPTS = [script for case in CORPUS.cases for script in (case.script, case.fix) if script]


def test_every_script_is_documented_and_stands_alone():
    assert not CORPUS.strays
    for script in SCRIPTS:
        assert not script.fault and script.account and script.title.endswith("."), script.name
        assert script.path.stem not in sys.stdlib_module_names, script.name
        tree = ast.parse(script.text)
        names = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
        names += [
            a.name for node in ast.walk(tree) if isinstance(node, ast.Import) for a in node.names
        ]
        assert "registry_tools" not in {str(name).split(".")[0] for name in names}, script.name


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.release)
def test_declared_ranges_agree_with_what_was_recorded(record):
    """A script that has changed since is left out: its pages show it as stale."""
    wrong = []
    for case in CORPUS.cases:
        facts = record.scripts.get(case.script.name)
        is_current = facts and facts.hash == case.script.fingerprint
        if is_current and case.gb_id and case.script.applies_to(record.release):
            has_fix = case.fix and case.fix.applies_to(record.release)
            if not facts.reproduced or (has_fix and not facts.verified_fix):
                wrong.append(case.script.name)
    assert wrong == []


@pytest.mark.parametrize("release", ["2.13.0", "2.16.0"])
def test_every_live_entry_is_reproduced_or_exempt(release):
    (record,) = [each for each in RECORDS if each.release == release]
    reproduced = {name[:6].upper() for name, facts in record.scripts.items() if facts.reproduced}
    assert set(record.live) - reproduced == CORPUS.exemptions_for(release).keys() & set(record.live)


def test_a_script_saved_on_windows_is_the_same_script(tmp_path):
    original = next(script for script in SCRIPTS if script.requirements)
    path = tmp_path / "copy.py"
    path.write_bytes(original.text.replace("\n", "\r\n").encode("utf-8-sig"))
    copy = read_script(path)
    assert (copy.fingerprint, copy.requirements) == (original.fingerprint, original.requirements)
