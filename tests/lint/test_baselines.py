"""Accepting today's findings."""

import json
from pathlib import Path

import pytest

from tests.helpers import (
    PROJECT,
    as_json,
    call,
    functions,
    refused,
    revision,
)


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


def test_writing_a_baseline_does_not_replace_some_other_file(checkout):
    assert refused(checkout.lint("--write-baseline", checkout.registry), "another file")
    assert checkout.entries == {}
