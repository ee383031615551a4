"""What a branch is told of its own change, with no option that names a base."""

import json
import os
import re
import sys
from pathlib import Path

import pytest

from tests.helpers import (
    PROJECT,
    as_json,
    call,
    commit_all,
    functions,
    process,
    regtool,
    revision,
    write,
)

BIN = Path(sys.executable).parent
KEPT, LOST = call("Kept", ""), call("Lost", "Keys must hash.")
REWORDED = call("Fresh", "Nothing alike.", ["Another."])
BAD_HINT = "Set torch._dynamo.config.nothing = True."


@pytest.fixture
def branch(checkout):
    entries = {"GB0001": [revision("Kept", "")], "GB0002": [revision("Lost", "Keys must hash.")]}
    write(checkout.dynamo / "config.py", "something = False\n")
    commit_all(checkout.set(entries, functions(KEPT, LOST)).root)
    process("git", "branch", "-M", "main"), process("git", "switch", "-c", "work")
    return checkout


def errors(checkout, *options):
    found = checkout.findings(*options)
    return [(each["rule"], each["gb_id"]) for each in found if each["severity"] == "error"]


def lintrunner():
    manual = (PROJECT / "docs/pytorch-checkout.md").read_text()
    write(Path(".lintrunner.toml"), re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    more = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "XDG_DATA_HOME": f"{Path.cwd()}/.git"}
    in_terminal = "import os, pty, sys; exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))"
    command = [sys.executable, "-c", in_terminal, BIN / "lintrunner", "-a"]
    return process(*command, env=os.environ | more, input="")


def test_a_reworded_rename_stops_real_lintrunner_until_it_is_stated(branch):
    branch.set(source=functions(KEPT, REWORDED))
    for _ in range(2):
        done = lintrunner()
        assert done.returncode == 1 and "orphaned-id" in done.stdout
    assert branch.lint("--fix", "--rename", "GB0002=Fresh").exit_code == 0
    assert sorted(branch.entries) == ["GB0001", "GB0002"] and lintrunner().returncode == 0


def test_an_orphan_stops_every_format_though_its_draft_is_committed(branch):
    branch.set(source=functions(KEPT))
    moved = write(branch.dynamo / "other.py", REWORDED)
    assert branch.lint("--fix").exit_code == 1
    commit_all(branch.root)
    for options in (["--fix"], ["--diff"], *(["--format", x] for x in ("json", "github", "sarif"))):
        result = branch.lint(*options)
        assert result.exit_code == 1 and "--rename GB0002=Fresh" in result.output
        assert "# GB_REGISTRY: retires GB0002" in result.output
    assert errors(branch, "--against", branch.registry) == [("orphaned-id", "GB0002")]
    write(moved, "# GB_REGISTRY: retires GB0001\n" + REWORDED)
    assert branch.lint().exit_code == 1
    write(moved, "# GB_REGISTRY: retires GB0001, GB0002\n" + REWORDED)
    assert branch.lint().exit_code == 0 and "retires GB0002" in branch.lint().stdout


def test_a_rename_that_fix_can_follow_neither_orphans_nor_retires(branch):
    branch.set(source=functions(KEPT, LOST.replace("Lost", "Fresh")))
    assert errors(branch) == [("unregistered-type", None)] and "retires" not in branch.lint().stdout


def test_a_deleted_call_passes_and_is_told(branch):
    branch.set(source=functions(KEPT))
    for name in ("text", "json", "github", "sarif", "lintrunner"):
        result = branch.lint("--format", name)
        assert result.exit_code == 0 and "This change retires GB0002" in result.output
    assert result.stdout == ""  # any message would fail lintrunner
    done = lintrunner()
    assert done.returncode == 0 and "This change retires GB0002" in done.stdout
    assert as_json("diff", "main", ".")["retired"] == ["GB0002"]
    assert "Retired:\n  GB0002  Lost" in regtool("diff", "main", ".").stdout
    assert "### GB0002: retired" in regtool("diff", "main", ".", "--format", "markdown").stdout
    commit_all(branch.root), branch.set(source=functions(KEPT, LOST))
    assert as_json("diff", "HEAD", ".")["revived"] == ["GB0002"]
    copy = write(Path("copy.json"), branch.registry.read_text())
    assert as_json("diff", copy, ".")["retired"] is None
    assert "not known" in regtool("diff", copy, ".").stdout


def test_a_removed_id_stops_real_lintrunner_and_is_put_back(branch):
    branch.set({"GB0001": branch.entries["GB0001"]}, functions(KEPT))
    assert errors(branch) == [("removed-id", "GB0002")]
    done = lintrunner()
    assert done.returncode == 1 and "removed-id" in done.stdout and "GB0002" in branch.entries


def test_a_setting_that_does_not_exist_is_an_error_where_the_branch_wrote_it(branch):
    wrong = call("Fresh", hints=[BAD_HINT])
    branch.set(source=functions(KEPT, LOST, wrong))
    assert '"unknown-api"' in branch.lint("--format", "lintrunner").stdout  # it has no id yet
    assert [rule for rule, _ in errors(branch, "--fix")] == ["unknown-api"]
    commit_all(branch.root), process("git", "branch", "-f", "main")
    branch.set(source=functions(KEPT, LOST, wrong.replace("Fresh", "Fresher")))
    assert errors(branch) == [("unregistered-type", None)] and errors(branch, "--fix") == []
    branch.set(source=functions(KEPT, call("Lost", "Keys must hash.", [BAD_HINT])))
    assert errors(branch, "--fix") == [("unknown-api", "GB0002")]


def test_the_findings_of_the_base_are_folded_and_still_count(branch):
    assert "has no explanation" in branch.lint().stdout  # with no change, nothing is folded
    branch.set(source="\n\n" + functions(KEPT, LOST, REWORDED))
    assert {each["rule"]: each["is_new"] for each in branch.findings()} == {
        "empty-explanation": False,
        "unregistered-type": True,
    }
    folded, listed = branch.lint().stdout, branch.lint("--show-old").stdout
    assert "has no explanation" not in folded and "0 errors, 1 warning, 0 notes. --show" in folded
    assert listed.index("has no entry") < listed.index("has no explanation")
    assert branch.lint("--fix").exit_code == 0 and branch.lint("--strict").exit_code == 1


def test_a_shared_hint_is_compared_with_its_own_past(branch):
    branch.set(source=functions(KEPT, LOST.replace("]", ", *graph_break_hints.SUPPORTABLE]")))
    source = branch.dynamo / "tracer.py"
    source.write_text("from . import graph_break_hints\n" + source.read_text())
    branch.lint("--fix"), commit_all(branch.root), process("git", "branch", "-f", "main")
    hints = branch.dynamo / "graph_break_hints.py"
    hints.write_text(hints.read_text().replace("one day", "soon"))
    assert [each["rule"] for each in branch.findings() if each["is_new"]] == ["text-drift"]


def test_line_ends_are_no_change(branch):
    for path in (branch.dynamo / "tracer.py", branch.registry):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert json.loads(branch.lint("--format", "json").stdout)["has_change"] is False


def test_the_cached_base_follows_a_branch_that_moves(branch):
    def base():
        report = as_json("lint", "--static")
        return report["base"], report["has_change"]

    def commit_of(name):
        return process("git", "rev-parse", name).stdout.strip()

    assert base() == base() == (commit_of("main"), False)
    branch.set(source=functions(KEPT, LOST, REWORDED)).lint("--fix"), commit_all(branch.root)
    assert base() == base() == (commit_of("main"), True)
    process("git", "tag", "v2.14.0")
    assert base() == base() == (commit_of("work"), False)
    branch.set(source=functions(KEPT, LOST, REWORDED.replace("Fresh", "Flesh")))
    assert base() == (commit_of("work"), True)
