"""Baselines, output formats, and the tools that call regtool."""

import html
import json
import os
import re
import shutil
import sys
from pathlib import Path

import jsonschema
import markdown
import pytest
import yaml

from registry_tools.support import sarif
from registry_tools.support.located import Located, LocatedReport, Location
from tests.helpers import (
    PROJECT,
    REGTOOL,
    as_json,
    call,
    commit_all,
    functions,
    process,
    refused,
    regtool,
    revision,
    write,
)

BIN = Path(sys.executable).parent
HOSTILE = "a\n::error::b 100% \x1b[2J"


def test_a_baseline_survives_moved_lines_and_reports_what_is_new_and_gone(checkout):
    checkout.set({}, functions(call("A"), call("B")))
    assert checkout.lint("--write-baseline", "known.json").exit_code == 0
    checkout.set(source="\n" * 9 + functions(call("C"), call("B")))
    report = as_json("lint", "--static", "--baseline", "known.json")
    assert [finding["message"] for finding in report["findings"]] == ['"C" has no entry.']
    assert (report["baselined"], len(report["stale_baseline"])) == (1, 1)
    assert "no longer found" in checkout.lint("--baseline", "known.json").output
    checkout.set(source=call("B"))
    assert checkout.lint("--baseline", "known.json").exit_code == 0
    assert checkout.lint("--baseline", "known.json", "--exact-baseline").exit_code == 1


def test_a_version_1_baseline_opens(checkout):
    known = {"rule": "unregistered-type", "gb_id": None, "fingerprint": "e754f87e9972fe07"}
    text = json.dumps({"version": 1, "findings": [known]})
    checkout.set({}, call("A"))
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        Path("known.json").write_text(text, encoding=encoding)
        assert checkout.faults("--baseline", "known.json") == []
    Path("known.json").write_text(text.replace('"version": 1', '"version": "1"'))
    assert refused(checkout.lint("--baseline", "known.json"), "version: Input should be 1")
    Path("known.json").write_text(text.replace('"version": 1', '"version": 2'))
    assert refused(checkout.lint("--baseline", "known.json"), "Upgrade regtool")


@pytest.mark.parametrize("commit", ["67f1723", "0178c62"])
def test_a_baseline_of_a_release_hides_what_it_hid(commit):
    path = PROJECT / f"tests/stored/baseline-{commit}.json"
    hidden = {(each["rule"], each["gb_id"]) for each in json.loads(path.read_text())["findings"]}
    report = as_json("lint", "--static", "--baseline", path)
    assert report["baselined"] >= 275 and not report["stale_baseline"]
    assert hidden.isdisjoint((each["rule"], each["gb_id"]) for each in report["findings"])


def test_a_finding_is_known_by_what_is_written_and_not_by_how_it_is_read(checkout):
    def source(text, argument="why"):
        return f"why = {text!r}\n" + call("T").replace("'Why.'", argument)

    checkout.set({"GB0001": [revision("T")]}, source("One."))
    checkout.lint("--write-baseline", "known.json")
    assert checkout.set(source=source("Two.")).faults("--baseline", "known.json") == []
    found = checkout.set(source=source("One.", "why + 'More.'")).faults("--baseline", "known.json")
    assert found == [("text-drift", "GB0001")]


def test_an_old_entry_for_plain_text_does_not_hide_other_text(checkout):
    known = {"rule": "text-drift", "gb_id": "GB0001", "fingerprint": "0" * 16}
    Path("known.json").write_text(json.dumps({"version": 1, "findings": [known]}))
    checkout.set({"GB0001": [revision("T")]}, call("T", "Other."))
    assert checkout.faults("--baseline", "known.json") == [("text-drift", "GB0001")]


def test_every_sarif_result_has_a_location():
    library = Location("somelib/model.py", 7, "Happens at")
    findings = [Located("a", "warning", "", None, None, related=x) for x in ([library], [])]
    (run,) = json.loads(sarif.render(LocatedReport(findings, [])))["runs"]
    places = [each["locations"][0]["physicalLocation"] for each in run["results"]]
    assert [each["artifactLocation"]["uri"] for each in places] == ["somelib/model.py", "no-file"]


def test_a_static_run_does_not_import_pydantic(checkout):
    checkout.set({"GB0001": [revision("T")]}, call("T", "Other.")).lint("--write-baseline", "b")
    write(Path("pyproject.toml"), '[tool.regtool]\nbaseline = "b"')
    done = process(sys.executable, "-X", "importtime", *REGTOOL[1:], "lint", "--static")
    assert done.returncode == 0 and "click" in done.stderr and "pydantic" not in done.stderr


def test_writing_a_baseline_does_not_replace_some_other_file(checkout):
    assert refused(checkout.lint("--write-baseline", checkout.registry), "another file")
    assert checkout.entries == {}


def test_foreign_text_stays_text_in_every_format(checkout):
    checkout.set({"GB0001": [revision("T")]}, functions(call("T", HOSTILE), call(HOSTILE)))
    assert "\x1b" not in checkout.lint().output
    lines = checkout.lint("--format", "github").output.splitlines()
    commands = [line for line in lines if line.startswith("::")]
    assert len(commands) == 2 and all("100%25" in line for line in commands)
    assert commands[0].startswith("::error file=torch/_dynamo/tracer.py,line=5,title=unregistered")
    schema = json.loads((PROJECT / "schema/lint.schema.json").read_text())
    jsonschema.validate(as_json("lint", "--static"), schema)


def test_sarif_has_the_rule_the_place_and_the_call_site(checkout):
    checkout.set({"GB0001": [revision("T")]}, call("T", "Other {x}[0]."))
    log = json.loads(checkout.lint("--format", "sarif", "--select", "text-drift").stdout)
    (run,) = log["runs"]
    (result,) = run["results"]
    assert log["$schema"].endswith("sarif-2.1.0.json")
    assert result["message"]["text"].endswith('Other {{x}}\\[0\\]."\n[call site](1)')
    assert result["relatedLocations"][0]["id"] == 1
    assert list(result["partialFingerprints"]) == ["regtool/v1"]  # GitHub computes its own
    assert all(
        0 < len(rule["fullDescription"]["text"]) < 1024 for rule in run["tool"]["driver"]["rules"]
    )
    assert (result["ruleId"], result["level"]) == ("text-drift", "error")
    assert result["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    place = result["relatedLocations"][0]["physicalLocation"]
    assert place == {
        "artifactLocation": {"uri": "torch/_dynamo/tracer.py"},
        "region": {"startLine": 1},
    }


def test_the_job_summary_has_every_finding_as_text(checkout, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(write(Path("summary.md"), "Earlier.\n\n")))
    checkout.set({}, functions(*(call(f"<b>|[a](b) {number}") for number in range(12))))
    checkout.lint("--format", "github")
    shown = markdown.markdown(Path("summary.md").read_text(), extensions=["tables"])
    assert shown.startswith("<p>Earlier.") and shown.count("<tr>") == 13
    assert "<b>" not in shown and "<a " not in shown and '"<b>|[a](b) 11"' in html.unescape(shown)


def test_the_flags_of_pytorchs_script(checkout):
    checkout.set({}, call("A"))
    flags = ["--dynamo-dir", checkout.dynamo, "--registry-path", checkout.registry]
    result = regtool("lint", "--static", "--format", "lintrunner", *flags)
    (message,) = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 0 and message["code"] == "GB_REGISTRY"
    assert message["original"] == "{}\n" and '"Gb_type": "A"' in message["replacement"]


def test_real_lintrunner_with_the_manuals_configuration(checkout):
    manual = (PROJECT / "docs/pytorch-checkout.md").read_text()
    write(Path(".lintrunner.toml"), re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    commit_all(checkout.set({"GB0001": [revision("T")]}, call("T")).root)
    checkout.set(source=functions(call("T", "Other."), call("New", "Café.")))
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    environment["XDG_DATA_HOME"] = str(checkout.root / ".git")
    failed = process(BIN / "lintrunner", env=environment)
    assert failed.returncode == 1 and "GB_REGISTRY" in failed.stdout
    assert process(BIN / "lintrunner", "init", "--dry-run", env=environment).returncode == 0
    from_below = ["-a", "--config", "../../.lintrunner.toml"]
    assert (
        process(BIN / "lintrunner", *from_below, env=environment, cwd=checkout.dynamo).returncode
        == 0
    )
    assert len(checkout.entries) == 2 and checkout.faults() == []
    assert process(BIN / "lintrunner", env=environment).returncode == 0


@pytest.fixture(scope="module")
def project_repository(tmp_path_factory):
    """The working tree as a git repository, so that uncommitted work is tested too."""
    folder = tmp_path_factory.mktemp("regtool")
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(PROJECT / "docs", folder / "docs", ignore=shutil.ignore_patterns("gb"))
    shutil.copytree(PROJECT / "registry_tools", folder / "registry_tools", ignore=ignored)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(PROJECT / name, folder)
    commit_all(folder)
    return folder


def test_real_pre_commit_in_an_environment_without_torch(
    checkout, project_repository, tmp_path_factory
):
    commit = process("git", "rev-parse", "HEAD", cwd=project_repository).stdout.strip()
    hooks = [{"id": f"regtool-{name}"} for name in ("lint", "fix", "validate")]
    repos = [{"repo": str(project_repository), "rev": commit, "hooks": hooks}]
    write(Path(".pre-commit-config.yaml"), yaml.dump({"repos": repos}))
    commit_all(checkout.set({"GB0001": [revision("T")]}, call("T", "Other.")).root)
    home = tmp_path_factory.mktemp("pre-commit")

    def hook(name, *files):
        selection = ["--files", *files] if files else ["--all-files"]
        environment = os.environ | {"PRE_COMMIT_HOME": str(home), "PIP_COMPILE": "0"}
        return process(BIN / "pre-commit", "run", f"regtool-{name}", *selection, env=environment)

    assert "text-drift" in hook("lint", "torch/_dynamo/tracer.py").stdout
    assert "Skipped" in hook("lint", ".pre-commit-config.yaml").stdout
    assert "files were modified" in hook("fix").stdout
    assert hook("lint").returncode == hook("validate").returncode == 0
    checkout.registry.write_text("{")
    assert "invalid-json" in hook("validate").stdout

    # That environment is also an install from git with no torch beside it.
    (installed,) = home.glob("repo*/py_env*/bin/regtool")
    alone = process(installed, "lint", cwd=home)
    assert alone.returncode == 2 and "pip install torch" in alone.stderr
    assert len(alone.stderr.splitlines()) == 1
    ran = process(installed, "corpus", "run", "GB0124", "--python", sys.executable, cwd=home)
    assert ran.returncode == 0 and "fix verified" in ran.stdout
    checkout.set({"GB0001": [revision("T")]})
    built = process(installed, "docs", "build", "--torch", checkout.root, "--out", "www", cwd=home)
    assert built.returncode == 0 and (home / "www/gb/gb0001.html").exists(), built.stderr
