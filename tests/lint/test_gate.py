"""A lint run that could not check what it was asked to does not pass."""

import json
import os
from pathlib import Path

import pytest

from tests.helpers import (
    call,
    refused,
    regtool,
    revision,
    write,
)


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


def test_exit_status_follows_the_options_and_the_settings(checkout):
    checkout.set({"GB0001": [revision("T", hints=["Try ", "this."])]}, call("T"))
    assert checkout.lint().exit_code == 0
    assert checkout.lint("--strict", "--exit-zero").exit_code == 0
    write(Path("pyproject.toml"), "[tool.regtool]\nstrict = true")
    assert checkout.lint().exit_code == 1
    write(Path("pyproject.toml"), "[tool.regtool]\nstrict = true\nignore = ['split-hint']")
    assert checkout.lint().exit_code == 0
    assert checkout.lint("--ignore", "no-hints").exit_code == 1
    write(Path("pyproject.toml"), "[tool.regtool]\nstrct = true")
    assert refused(checkout.lint(), "strct", "strict")


def test_an_unknown_rule_gets_a_suggestion(checkout):
    assert refused(checkout.lint("--select", "text-drif"), "text-drift")
