"""The formats of a lint report."""

import html
import json
from pathlib import Path

import jsonschema
import markdown

from tests.helpers import (
    PROJECT,
    as_json,
    call,
    functions,
    regtool,
    revision,
    write,
)

HOSTILE = "a\n::error::b 100% \x1b[2J"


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
