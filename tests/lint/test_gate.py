"""A lint run that could not check what it was asked to does not pass."""

import json
import os
from pathlib import Path

import pytest

from registry_tools.support.terminal import printable
from tests.helpers import call, refused, regtool, revision, write


def test_a_rule_that_was_asked_for_and_skipped_fails(checkout):
    assert refused(checkout.lint("--select", "no-break", "--strict"), "no-break", "--static")
    assert refused(checkout.lint("--select", "no-break"), "no-break", "--static")
    assert refused(checkout.lint("--select", "removed-id,text-drift", "--strict"), "--against")
    assert refused(checkout.lint("--select", "no-hints", "--ignore", "no-hints"), "No rule")
    assert checkout.lint("--strict").exit_code == 0


def test_an_option_overrides_a_setting_that_is_true(checkout):
    write(Path("pyproject.toml"), "[tool.regtool]\nstatic = true")
    assert regtool("lint").exit_code == 0
    assert refused(regtool("lint", "--no-static", "--python", "nowhere"), "no such program")


@pytest.mark.parametrize("text", ["[]", "null", "1", "{"])
def test_a_registry_that_is_no_object_fails_everywhere(checkout, text):
    checkout.registry.write_text(text)
    assert regtool("validate", checkout.registry).exit_code == 1
    for options in ([], ["--select", "text-drift"]):
        assert checkout.lint(*options).exit_code == 1
        (message,) = checkout.lint("--format", "lintrunner", *options).stdout.splitlines()
        assert json.loads(message)["severity"] == "error"


def test_an_unreadable_folder_retires_nothing_and_gives_no_id_away(checkout, monkeypatch):
    checkout.set({"GB0001": [revision("Old")]}, call("New"))
    locked = write(checkout.dynamo / "locked/a.py", call("Old")).parent
    scandir = os.scandir

    def refusing(path):  # permissions do not stop root
        if path == str(locked):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    found = {each["rule"]: each for each in checkout.findings("--fix")}
    assert found.keys() == {"unparsable-source", "unregistered-type"}
    assert found["unparsable-source"]["path"] == "torch/_dynamo/locked"
    assert checkout.entries == {"GB0001": [revision("Old")]}
    assert refused(regtool("explain", "1"), "locked", "Permission denied")


def test_a_linked_folder_is_read_once(checkout, tmp_path):
    checkout.set({"GB0001": [revision("T")]})
    outside = write(tmp_path / "outside/a.py", call("T")).parent
    (checkout.dynamo / "linked").symlink_to(outside)
    (outside / "circle").symlink_to(checkout.dynamo)
    assert checkout.findings() == []


def test_no_text_is_a_command_to_a_ci_log():
    assert printable("a::b\n  ::error::x ##[error]") == "a::b\n  \\x3a:error::x \\x23#[error]"
