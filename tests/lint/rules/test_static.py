import sys
from pathlib import Path

import pytest

from registry_tools.lint.engine import all_rules
from tests.helpers import (
    PROJECT,
    REGTOOL,
    as_json,
    call,
    dump,
    functions,
    process,
    refused,
    regtool,
    revision,
    write,
)

ENTRY = {"GB0001": [revision("T")]}
RAW = 'def trace():\n    raise Unsupported("no")'


def site(explanation="'Why.'", hints="['Try this.']", before=""):
    texts = f"context='', explanation={explanation}, hints={hints}"
    return f"{before}\nunimplemented(gb_type='T', {texts})"


@pytest.mark.parametrize(
    ("entries", "source", "expected"),
    [
        (ENTRY, call("T"), []),
        ({}, call("T"), [("unregistered-type", "")]),
        (ENTRY, call("T", "Other."), [("text-drift", "GB0001")]),
        (ENTRY, call("T", context="more"), [("text-drift", "GB0001")]),
        (ENTRY, call("T", hints=["Try this.", "And this."]), [("text-drift", "GB0001")]),
        (ENTRY, call("T", hints=[]), [("text-drift", "GB0001")]),
        ({"GB0001": [revision("New"), revision("T")]}, call("T"), [("text-drift", "GB0001")]),
        (
            {"GB0001": [revision("T", hints=["Try ", "this."])]},
            call("T"),
            [("split-hint", "GB0001")],
        ),
        (
            {"GB0001": [revision("T", "msg")]},
            site("msg", before="msg = 'Why.'"),
            [("code-as-text", "GB0001")],
        ),
        (ENTRY, site("msg", before="msg = 'Other.'"), [("text-drift", "GB0001")]),
        (ENTRY, site("'Why.' if x else 'Other.'"), []),
        (ENTRY, site("describe(x)", "self.hints"), []),
        ({"GB0001": [revision("T", "Got {x!r}")]}, site("f'Got {x}'"), []),
        (ENTRY, functions(call("T"), call("T")), []),
        (ENTRY, functions(call("T"), call("T", "Other.")), [("duplicate-type", "GB0001")]),
        ({}, "unimplemented(gb_type=f'No {name}')", [("dynamic-type", "")]),
        ({}, RAW, [("raw-unsupported", "")]),
        ({}, RAW + "  # noqa: GB_REGISTRY", []),
        ({}, RAW.replace("    raise", "    # noqa: GB_REGISTRY\n    raise"), []),
        ({}, RAW + "  # noqa: E501", [("raw-unsupported", "")]),
        (ENTRY, call("T") + "def (", [("unparsable-source", "")]),
        ({"GB0001": [revision("T", " ")]}, call("T", ""), [("empty-explanation", "GB0001")]),
        ({"GB0001": [revision("T", "", hints=[])]}, "", []),
        ({"GB0001": [revision("T", hints=[1])]}, call("T"), [("invalid-entry", "GB0001")]),
    ],
)
def test_errors_and_warnings(checkout, entries, source, expected):
    assert checkout.set(entries, source).faults() == expected


def test_notes_are_counted_in_text_listed_on_request_and_never_fail(checkout):
    handler = "try:\n    go()\nexcept KeyError:\n    " + call("T", hints=[])
    checkout.set({"GB0001": [revision("T", hints=[])], "GB0002": [revision("Gone")]}, handler)
    assert {(f["rule"], f["gb_id"]) for f in checkout.findings()} == {
        ("no-hints", "GB0001"),
        ("unchained-exception", "GB0001"),
        ("retired-entry", "GB0002"),
    }
    result = checkout.lint("--strict")
    assert result.exit_code == 0 and "3 notes" in result.output and "Gone" not in result.output
    assert "Gone" in checkout.lint("--show-notes").output


def test_a_shared_type_is_an_error_only_where_both_revisions_are_current(checkout):
    for history, severity in (
        ([revision("T")], "error"),
        ([revision("U"), revision("T")], "warning"),
    ):
        checkout.set(ENTRY | {"GB0002": history})
        assert [f["severity"] for f in checkout.findings("--select", "ambiguous-type")] == [
            severity
        ]


def test_a_finding_shows_both_texts_and_both_places(checkout):
    (finding,) = checkout.set(ENTRY, "\n\n" + call("T", "Other.")).findings()
    assert '"Why."' in finding["message"] and '"Other."' in finding["message"]
    assert (finding["path"], finding["line"]) == ("torch/_dynamo/graph_break_registry.json", 6)
    assert finding["related"] == [
        {"path": "torch/_dynamo/tracer.py", "line": 3, "label": "call site"}
    ]


def test_rules_that_cannot_run_are_listed_with_the_reason(checkout):
    checkout.set(ENTRY, call("T") + "def (")
    skipped = {each["rule"]: each["reason"] for each in as_json("lint", "--static")["skipped"]}
    assert "does not parse" in skipped["retired-entry"]
    assert "--against" in skipped["removed-id"] and "--static" in skipped["no-break"]


def test_history_against_a_file_and_a_git_revision(checkout):
    old = {f"GB000{n}": [revision(f"T{n}")] for n in (1, 2, 3)}
    checkout.set(old)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Start"]):
        process("git", *arguments, check=True)
    checkout.set({"GB0002": [revision("Other")], "GB0003": [revision("Renamed"), revision("T3")]})
    for earlier in ("HEAD", write(Path("old.json"), dump(old))):
        assert checkout.faults("--against", earlier) == [
            ("removed-id", "GB0001"),
            ("reused-id", "GB0002"),
        ]
    assert refused(checkout.lint("--against", "no-such-branch"), "git revision")


def test_the_manual_is_made_from_the_docstrings():
    page = PROJECT / "docs" / "rules.md"
    assert regtool("rules", "--format", "markdown").output == page.read_text()
    for rule in all_rules():
        assert rule.manual.split("\n\n")[-1].startswith("Fix: ")
        assert rule.summary in regtool("rules", rule.name).output


def test_the_real_torch():
    found = {}
    for finding in as_json("lint", "--static")["findings"]:
        found.setdefault(finding["rule"], []).append(finding["gb_id"])
    counts = {
        "retired-entry": 72,
        "unregistered-type": 3,
        "code-as-text": 19,
        "unchained-exception": 32,
    }
    assert {rule: len(found[rule]) for rule in counts} == counts
    assert {"GB0003", "GB0036", "GB0124"} <= set(found["split-hint"])
    assert {"GB0007", "GB0170"} <= set(found["code-as-text"])
    assert found["ambiguous-type"] == ["GB0249", "GB0272"]


def test_a_static_run_does_not_import_pydantic(checkout):
    checkout.set({"GB0001": [revision("T")]}, call("T", "Other.")).lint("--write-baseline", "b")
    write(Path("pyproject.toml"), '[tool.regtool]\nbaseline = "b"')
    done = process(sys.executable, "-X", "importtime", *REGTOOL[1:], "lint", "--static")
    assert done.returncode == 0 and "click" in done.stderr and "pydantic" not in done.stderr
