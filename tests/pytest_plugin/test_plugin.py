import json
import os
import sys
from pathlib import Path
from xml.etree import ElementTree

from tests.helpers import BRANCH, process, write

SUITE = f"""
import torch

def branch(x):
    {BRANCH}

def test_branch():
    torch.compile(branch, backend="eager")(torch.ones(3))

def test_clean():
    torch.compile(lambda x: x + 1, backend="eager")(torch.ones(3))
"""


def pytest(*options, **more):
    return process(sys.executable, "-m", "pytest", "-q", *options, **more)


def test_it_is_inert_until_asked_for():
    write(
        Path("test_a.py"),
        """
        import os, sys

        def test_nothing_is_loaded():
            ours = {name for name in sys.modules if name.startswith(("registry_tools.", "torch"))}
            assert ours == {"registry_tools.pytest_plugin"} and "TORCH_TRACE" not in os.environ
        """,
    )
    ran = pytest()
    assert ran.returncode == 0 and "graph breaks" not in ran.stdout


def test_no_gate_passes_blind_and_a_bad_budget_stops_the_session():
    write(Path("test_a.py"), "def test_nothing():\n    pass\n")
    ran = pytest("--graph-breaks-write-baseline=budget.json")
    assert ran.returncode == 2 and "No compile was seen" in ran.stdout
    ran = pytest("--graph-breaks-baseline=budget.json")
    assert ran.returncode == 4 and "Cannot read" in ran.stderr and "passed" not in ran.stdout


def test_a_break_is_named_with_its_test_though_torch_came_first(tmp_path):
    write(Path("test_a.py"), SUITE)
    write(Path("conftest.py"), "import torch._dynamo")
    (tmp_path / "scratch").mkdir()
    variables = os.environ | {"TMPDIR": str(tmp_path / "scratch")}
    ran = pytest("--graph-breaks-write-baseline=budget.json", env=variables)
    assert ran.returncode == 0 and "3 frames compiled" in ran.stdout
    assert "In test test_a.py::test_branch" in ran.stdout and "test_clean" not in ran.stdout
    (item,) = json.loads(Path("budget.json").read_text())["breaks"]
    assert item == {"gb_id": "GB0170", "file": "test_a.py", "function": "branch", "places": 1}
    assert not list(tmp_path.glob("scratch/regtool-*"))


def test_a_budget_holds_under_xdist():
    write(Path("test_a.py"), SUITE)
    write(Path("budget.json"), '{"version": 1, "breaks": []}')
    ran = pytest("-n2", "--graph-breaks-baseline", "budget.json")
    assert ran.returncode == 1 and "2 passed" in ran.stdout and "3 frames compiled" in ran.stdout
    assert "In test test_a.py::test_branch" in ran.stdout
    assert "New: GB0170 in test_a.py, branch" in ran.stdout


def test_a_failed_gate_is_a_failure_in_junit_xml_also_with_no_terminal():
    write(Path("test_a.py"), SUITE)
    options = ["-p", "no:terminal", "--graph-breaks-strict", "--junitxml=report.xml"]
    ran = process(sys.executable, "-m", "pytest", *options)
    assert ran.returncode == 1 and "GB0170" in ran.stderr and "INTERNALERROR" not in ran.stderr
    suite = ElementTree.parse("report.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("3", "1")
    assert "GB0170" in suite.find("testcase[@name='graph_breaks']/failure").text
