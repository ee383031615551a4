"""Working on a corpus of one's own, with the `corpus` commands."""

import json
import shutil
from pathlib import Path

import pytest

from registry_tools.corpus.folders import BUNDLED
from tests.helpers import (
    BRANCH,
    NO_BRANCH,
    as_json,
    block,
    commit_all,
    process,
    refused,
    regtool,
    script,
    write,
)

SCRIPTS = {
    "gb0170/good": script(BRANCH),
    "gb0170/good_fixed": script(NO_BRANCH),
    "gb0124/item": script("return x * x.sum().item()"),
    "gb0170/newer_torch": block('dependencies = ["torch>=99"]') + "misspelt",
}
CAUGHT = script("try:\n    import absent\nexcept ImportError:\n    pass\nreturn x + 1")
OF_BRANCHES = {x: script(BRANCH, f"result = step(torch.ones({x[1]}))") for x in ("a1", "b2", "c3")}


@pytest.fixture(scope="module", autouse=True)
def one_run(tmp_path_factory, private_cache):
    """Run the tests' scripts together, so that the cache spares each test a start of torch."""
    root = tmp_path_factory.mktemp("corpus")
    for name, text in SCRIPTS.items():
        write(root / f"{name}.py", text)
    for name, text in OF_BRANCHES.items():
        write(root / f"gb0170/{name}.py", text)
    write(root / "gb0069/example.py", CAUGHT)
    shutil.copytree(BUNDLED / "gb0001", root / "gb0001")
    regtool("corpus", "new", "GB0170", "--corpus", root)
    regtool("corpus", "record", "--no-drill", "--corpus", root)


@pytest.fixture
def small(tmp_path):
    for name, text in SCRIPTS.items():
        write(tmp_path / "small" / f"{name}.py", text)
    return tmp_path / "small"


def test_an_extra_corpus_joins_the_main_one(small):
    write(small / "exemptions.toml", 'GB0069 = "Nobody has found one."')
    write(Path("pyproject.toml"), '[tool.regtool]\ncorpus = "small"\nextra-corpus = "mine"')
    assert regtool("corpus", "new", "GB0069").exit_code == 0
    write(Path("mine/gb0069/example.py"), CAUGHT)
    assert as_json("corpus", "coverage")["reproduced"] == ["GB0069", "GB0124", "GB0170"]
    assert as_json("lint", "--select", "stale-exemption")["findings"] == []
    assert (
        "Recorded 1 " in regtool("corpus", "record", "--no-drill").output
        and not (small / "records").exists()
    )
    assert as_json("explain", "69")["matches"][0]["causes"][0]["verified_on"] == "2.13.0"


def test_coverage_counts_what_ran(small):
    write(small / "exemptions.toml", 'GB0003 = "A reason."')
    coverage = as_json("corpus", "coverage", "--corpus", small)
    assert len(coverage["live"]) == 445
    assert (coverage["reproduced"], coverage["fixed"]) == (["GB0124", "GB0170"], ["GB0170"])
    assert coverage["exempt"] == {"GB0003": "A reason."}


def test_record_keeps_facts_and_runs_scripts_outside_their_range(small):
    assert regtool("corpus", "record", "--no-drill", "--corpus", small).exit_code == 0
    scripts = json.loads(next(small.glob("records/2.13.0*.json")).read_text())["scripts"]
    assert scripts["gb0170/newer_torch.py"]["outcome"] == "user-error"
    assert (
        scripts["gb0170/good.py"]["ids"] == ["GB0170"] and scripts["gb0170/good.py"]["verified_fix"]
    )
    assert [each["effect"] for each in scripts["gb0124/item.py"]["settings"]] == ["works", "works"]


def test_new_starts_a_reproducer_and_run_says_why_it_misses(tmp_path):
    started = regtool("corpus", "new", "gb170", "--corpus", "mine")
    assert "symbolic_convert.py:756" in started.output and "unimplemented(" in started.output
    assert refused(regtool("corpus", "new", "GB0170", "--corpus", "mine"), "exists")
    missed = regtool("corpus", "run", "GB0170", "--corpus", "mine")
    assert missed.exit_code == 1 and "compiles cleanly" in missed.output
    assert refused(regtool("corpus", "run", "GB0003", "--corpus", "mine"), "corpus new GB0003")


def test_run_shows_the_scripts_own_frames_and_not_the_workers():
    shown = regtool("corpus", "run", "GB0001", "--verbose").output
    assert 'File "as_plain_tensor.py"' in shown and "worker" not in shown


def git(*arguments):
    return process("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments)


def commit():
    git("add", "."), git("commit", "-m", "Change")


def test_two_branches_that_each_record_a_break_merge():
    def record(name):
        write(Path(f"corpus/gb0170/{name}.py"), OF_BRANCHES[name])
        return regtool("corpus", "record", "--corpus", "corpus", "--missing", "--no-drill")

    record("a1"), commit_all("."), git("branch", "-M", "main"), git("switch", "-c", "work")
    record("b2"), commit(), git("switch", "main")
    record("c3"), commit()
    assert "CONFLICT" in git("merge", "work").stdout
    assert refused(regtool("explain", "170", "--corpus", "corpus"), "corpus record --missing")
    assert record("c3").exit_code == 0
    (results,) = Path("corpus/records").glob("2.13.0*.json")
    assert len(json.loads(results.read_text())["scripts"]) == 3


def test_one_id_can_be_previewed_with_a_new_script():
    write(Path("corpus/gb0170/good.py"), script(BRANCH))
    write(Path("corpus/gb0170/good_fixed.py"), script(NO_BRANCH))
    write(Path("corpus/gb0124/never_run.py"), "while True: pass")
    (page,) = as_json("explain", "170", "--corpus", "corpus", "--run")["matches"]
    assert page["causes"][0]["fix_verified_on"] == "2.13.0"
    regtool("docs", "generate", "--corpus", "corpus", "--only", "170", "--out", "out")
    assert "torch.where" in Path("out/gb/gb0170.md").read_text()
