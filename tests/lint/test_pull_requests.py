"""Ordinary work on PyTorch's main passes."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from benchmarks.changed import copy_torch
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from tests.helpers import (
    BRANCH,
    NO_BRANCH,
    REGTOOL,
    as_json,
    block,
    call,
    commit_all,
    functions,
    process,
    regtool,
    revision,
    script,
    write,
)


def git(*arguments):
    return process("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments)


def commit():
    git("add", "."), git("commit", "-m", "Change")


def test_the_real_changes_between_two_releases():
    try:
        old, new = (find_source(Options(torch=each)) for each in ("2.13.0", "2.16.0"))
    except RegtoolError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    shutil.copytree(old.root, "torch")
    regtool("lint", "--static", "--fix", "--write-baseline", "known.json")
    commit_all(".")
    registry = Path("torch/_dynamo/graph_break_registry.json")
    published = registry.read_bytes()
    shutil.rmtree("torch"), shutil.copytree(new.root, "torch")
    registry.write_bytes(published)
    against = ["--static", "--against", "HEAD", "--baseline", "known.json"]
    left = as_json("lint", *against, "--fix")["findings"]
    # Only an author can tell whether a lost break was renamed, so each of them is an error.
    errors = {(x["rule"], x["gb_id"]): x["message"] for x in left if x["severity"] == "error"}
    lost = as_json("diff", "HEAD", ".")["retired"]
    assert sorted(errors) == [("orphaned-id", gb_id) for gb_id in sorted(lost)] and len(lost) == 44
    assert re.search("--rename 'GB6890=.*tp_hash", errors["orphaned-id", "GB6890"])
    assert regtool("lint", *against, "--diff").stdout == ""
    was, now = json.loads(published), json.loads(registry.read_bytes())
    assert len(now) > len(was) + 50
    assert all(now[key][-1]["Gb_type"] == history[-1]["Gb_type"] for key, history in was.items())


def test_a_development_build_may_behave_as_either_release(tmp_path):
    torch = copy_torch(tmp_path, with_git=False)
    version = torch.root / "version.py"
    version.write_text(version.read_text().replace("2.13.0", "2.14.0a0"))
    for name, body, span in (
        ("not_yet", NO_BRANCH, ">=2.14"),
        ("no_longer", NO_BRANCH, "<2.14"),
        ("already", BRANCH, ">=2.14"),
        ("always", NO_BRANCH, ">=2.12"),
    ):
        header = block(f'dependencies = ["torch{span}"]')
        write(Path(f"corpus/gb0170/{name}.py"), script(body, header=header))
    command = [*REGTOOL, "lint", "--corpus", "corpus", "--select", "no-break", "--format", "json"]
    done = process(*command, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert [Path(each["path"]).stem for each in json.loads(done.stdout)["findings"]] == ["always"]


def test_a_break_that_is_now_supported_is_good_news(checkout):
    write(Path("corpus/gb0001/example.py"), script(NO_BRANCH))
    options = ["lint", "--corpus", "corpus", "--select", "no-break", "--python", sys.executable]
    for source, severity in ((call("T"), "error"), ("", "note")):
        checkout.set({"GB0001": [revision("T")]}, source)
        assert [each["severity"] for each in as_json(*options)["findings"]] == [severity]


def test_a_revert_passes_unless_a_release_had_the_break(checkout):
    write(Path("torch/version.py"), "__version__ = '2.14.0a0'")
    commit_all(checkout.set({"GB0170": [revision("Old")], "GB9999": [revision("New")]}).root)
    checkout.set({})
    found = {each["gb_id"]: each["severity"] for each in checkout.findings("--against", "HEAD")}
    assert found == {"GB0170": "error", "GB9999": "note"}
    assert checkout.lint("--against", "HEAD", "--fix").exit_code == 0
    assert checkout.entries == {"GB0170": [revision("Old")]}


@pytest.fixture
def branch(checkout):
    checkout.set({"GB0001": [revision("T", "Keys must hash.")]}, call("T", "Keys must hash."))
    commit_all(checkout.root), git("branch", "-M", "main"), git("switch", "-c", "work")
    return checkout


def test_rewording_twice_leaves_one_revision_and_a_new_hint_overwrites_none(branch):
    for text in ("Once.", "Twice."):
        branch.set(source=call("T", text)).lint("--fix")
        commit()
    assert [each["Explanation"] for each in branch.entries["GB0001"]] == [
        "Twice.",
        "Keys must hash.",
    ]
    git("switch", "main")
    shared = call("T", "Keys must hash.").replace("]", ", *hints.SUPPORTABLE]")
    branch.set(source=shared), commit()
    branch.lint("--fix")
    assert [len(each["Hints"]) for each in branch.entries["GB0001"]] == [2, 1]


def test_a_rename_with_a_rewording_is_pointed_out(branch):
    branch.set(source=call("U", "Nothing alike.", ["Another."]))
    assert "--rename GB0001=U" in branch.lint("--fix").stderr
    branch.lint("--fix", "--rename", "GB0001=U")
    assert list(branch.entries) == ["GB0001"] and branch.faults() == []


def test_a_rename_brings_back_no_warning_of_the_baseline(checkout):
    why = "Keys must recieve a hash."
    checkout.set({"GB0001": [revision("T", why, [])]}, functions(call("T", why, [])))
    checkout.lint("--write-baseline", "known.json")
    known = json.loads(Path("known.json").read_text())["findings"]
    assert [each["rule"] for each in known] == ["misspelling"]  # and no note
    commit_all(checkout.root)
    checkout.set(source=functions(call("U", why, [])))
    assert checkout.lint("--fix", "--strict", "--baseline", "known.json").exit_code == 0
    assert list(checkout.entries) == ["GB0001"]
