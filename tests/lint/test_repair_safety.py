"""`lint --fix` gives no id away, keeps no draft, and overwrites nobody's work."""

import os
from pathlib import Path

import pytest

from registry_tools.lint import planning
from registry_tools.lint.linting import LintRequest, lint
from registry_tools.support.options import Options
from tests.helpers import Checkout, call, commit_all, functions, refused, revision, write

VAGUE = "That is not supported."


def types(checkout):
    return {key: [each["Gb_type"] for each in value] for key, value in checkout.entries.items()}


@pytest.fixture
def committed(checkout):
    commit_all(
        checkout.set({"GB0001": [revision("Old", VAGUE)]}, functions(call("Old", VAGUE))).root
    )
    return checkout


@pytest.mark.parametrize("with_git", [True, False])
def test_a_vague_explanation_is_no_evidence_of_a_rename(checkout, with_git):
    checkout.set({"GB0001": [revision("Old", VAGUE)]}, functions(call("Old", VAGUE)))
    if with_git:
        commit_all(checkout.root)
    write(checkout.set(source="").dynamo / "other.py", functions(call("Unrelated", VAGUE)))
    assert "renamed" not in checkout.lint("--fix").stderr
    assert sorted(types(checkout).values()) == [["Old"], ["Unrelated"]]


def test_the_same_place_is_evidence(committed):
    committed.set(source=functions(call("New", VAGUE))).lint("--fix")
    assert types(committed) == {"GB0001": ["New", "Old"]}


def test_a_rename_can_be_stated_also_after_the_type_got_a_draft_id(committed):
    committed.set(source=functions(call("New", "Quite other words."))).lint("--fix")
    assert len(committed.entries) == 2
    assert refused(committed.lint("--fix", "--rename", "GB0001=Typo"), "no call site")
    assert refused(committed.lint("--rename", "GB0001=New"), "--fix")
    for _ in range(2):
        assert committed.lint("--fix", "--rename", "GB0001=New").exit_code == 0
        assert types(committed) == {"GB0001": ["New", "Old"]}


def test_drafts_are_replaced_and_an_undone_edit_leaves_nothing(committed):
    before = committed.registry.read_bytes()
    for words in ("First.", "Second.", "Third."):
        committed.set(source=functions(call("Old", words), call("New", words))).lint("--fix")
    assert sorted(types(committed).values()) == [["New"], ["Old", "Old"]]
    assert {history[0]["Explanation"] for history in committed.entries.values()} == {"Third."}
    committed.set(source=functions(call("Old", VAGUE))).lint("--fix")
    assert committed.registry.read_bytes() == before


def test_against_names_the_base_and_a_draft_written_by_hand_stays(checkout):
    base = write(Path("base.json"), "{}")
    entries = {"GB0001": [revision("Found late")], "GB0002": [revision("Gone")]}
    checkout.set(entries, 'NAMES = ["Found late"]').lint("--fix")
    assert checkout.entries == entries
    checkout.lint("--fix", "--against", base)
    assert list(checkout.entries) == ["GB0001"]


def test_an_edit_that_is_saved_meanwhile_is_kept(checkout, monkeypatch):
    plan = planning.plan_repair
    edited = {"GB0002": [revision("By hand")]}
    monkeypatch.setattr(planning, "plan_repair", lambda *a: checkout.set(edited) and plan(*a))
    assert refused(checkout.set({}, call("T")).lint("--fix"), "changed while")
    assert checkout.entries == edited


def test_a_read_only_file_and_an_owner_are_left_alone(checkout):
    checkout.set({}, call("T")).registry.chmod(0o444)
    assert refused(checkout.lint("--fix"), "read-only") and checkout.entries == {}
    checkout.registry.chmod(0o664)
    if os.geteuid() == 0:
        os.chown(checkout.registry, 1234, 4321)
    before = checkout.registry.stat()
    assert checkout.lint("--fix").exit_code == 0 and checkout.entries
    after = checkout.registry.stat()
    assert (after.st_uid, after.st_gid, after.st_mode) == (
        before.st_uid,
        before.st_gid,
        before.st_mode,
    )


def test_an_installed_torch_is_not_changed(tmp_path):
    installed = Checkout(tmp_path / "site-packages", {}, call("T"))
    assert refused(installed.lint("--fix"), "--diff", "--registry") and installed.entries == {}


def test_joining_fragments_leaves_ignored_hints_alone(checkout):
    checkout.set({"GB0001": [revision("T", hints=["By hand.", "Try ", "this."])]}, call("T"))
    checkout.lint("--fix", "--ignore", "text-drift")
    assert checkout.entries == {"GB0001": [revision("T", hints=["By hand.", "Try this."])]}


def orphans():
    return lint(Options(static=True), LintRequest(repair="plan")).repair.orphans


def test_only_an_id_that_this_change_retires_is_an_orphan(checkout):
    entries = {"GB0001": [revision("Old")], "GB0002": [revision("Long gone", "Past.")]}
    moved = write(checkout.dynamo / "variables/gone.py", functions(call("Old")))
    commit_all(checkout.set(entries, "").root)
    checkout.set(source=functions(call("Quite new", "Other words.")))
    assert orphans() == []
    moved.unlink()
    assert orphans() == [("GB0001", "Quite new")]
    checkout.set(source="")
    assert orphans() == []
