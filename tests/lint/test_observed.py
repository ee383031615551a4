"""`lint --observed`, on what a real pytest run leaves behind."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from tests.helpers import as_json, dump, process, refused, regtool, write

TESTS = """
import pytest, torch
from torch._dynamo.comptime import comptime
from torch._dynamo.exc import Unsupported, unimplemented

def test_branch():
    torch.compile(lambda x: x * 2 if x.sum() > 0 else x, backend="eager")(torch.ones(3))

def test_fullgraph():
    def step(x):
        torch._dynamo.graph_break()
    with pytest.raises(Unsupported):
        torch.compile(step, backend="eager", fullgraph=True)(torch.ones(3))

def give_up(context):
    unimplemented(gb_type="Made up", context="", explanation="For a test.", hints=[])

def test_made_up():
    torch.compile(lambda x: (comptime(give_up), x + 1), backend="eager")(torch.ones(3))
"""
RULES = ("--select", "unregistered-break,runtime-drift,unreached-entry")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("observed")
    write(folder / "test_breaks.py", TESTS)
    more = {"TORCH_TRACE": str(folder / "trace"), "TORCH_LOGS": "graph_breaks"}
    done = process(sys.executable, "-m", "pytest", "-s", cwd=folder, env=os.environ | more)
    assert done.returncode == 0, done.stdout
    write(folder / "run.log", done.stderr)
    return folder


def changed_registry(removed, reworded):
    entries = json.loads(find_source(Options()).registry_path.read_text())
    del entries[removed]
    entries[reworded][0]["Explanation"] = "Something else."
    return write(Path("registry.json"), dump(entries))


def test_real_messages_are_judged_and_what_was_not_reached_is_noted(run):
    report = as_json("lint", "--static", *RULES, "--observed", run / "trace")
    faults = [(x["rule"], x["gb_id"]) for x in report["findings"] if x["severity"] != "note"]
    assert faults == [("runtime-drift", "GB0170")]  # torch's own entry lacks the hints
    unreached = {x["gb_id"] for x in report["findings"] if x["rule"] == "unreached-entry"}
    assert "GB0124" in unreached and unreached.isdisjoint({"GB0170", "GB0025"})
    assert "'Made up'" in report["notices"][0]
    assert report["notices"][1].endswith(f"reached 2, and never {len(unreached)}.")


def test_a_finding_names_the_test_or_the_line(run):
    def found(registry, *traces):
        named = [part for each in traces for part in ("--observed", run / each)]
        report = as_json("lint", "--static", "--registry", registry, *RULES, *named)
        return [
            (each["rule"], each["message"].partition(": ")[0], each["line"])
            for each in report["findings"]
            if each["severity"] != "note"
        ]

    assert found(changed_registry("GB0170", "GB0025"), "trace", "run.log") == [
        ("unregistered-break", "test_branch", 7),
        ("runtime-drift", "test_breaks.py:11", 11),
    ]
    assert found(changed_registry("GB0025", "GB0170"), "run.log") == [
        ("runtime-drift", "test_branch", 7)
    ]


def test_a_run_with_nothing_to_check_is_no_pass(run):
    def lint(path):
        return regtool("lint", "--static", *RULES, "--observed", run / "trace", "--observed", path)

    (trace,) = (run / "trace").iterdir()
    start = trace.read_text().partition("dynamo_graph_break_reason")[0]
    assert refused(lint(write(Path("clean/trace.log"), start)), "nothing to check")
    assert refused(lint("missing"), "no such file")
    shutil.copytree(run / "trace", "damaged")
    Path("damaged/more.gz").write_bytes(b"\x1f\x8b" + bytes(range(256)))
    assert refused(lint("damaged"), "more.gz")


def test_a_trace_alone_does_not_outdate_what_a_baseline_knows_of_scripts(run):
    known = [{"rule": "runtime-drift", "gb_id": "GB0124", "fingerprint": "0" * 16, "scheme": 2}]
    write(Path("known.json"), dump({"version": 1, "findings": known}))
    options = ["--static", *RULES, "--observed", run / "trace", "--baseline", "known.json"]
    assert as_json("lint", *options)["stale_baseline"] == []
