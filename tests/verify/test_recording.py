"""Recording results, and checking them."""

import json
import platform
import sys
from pathlib import Path

import pytest

from registry_tools.execution.pool import Pool
from registry_tools.torches.interpreter import find_interpreter
from registry_tools.verify.results import Environment, read_results
from tests.execution.sharing import share_workers
from tests.helpers import (
    BRANCH,
    NO_BRANCH,
    regtool,
    script,
    write,
)

PYTHON = ".".join(platform.python_version_tuple()[:2])
# As `regtool corpus record` wrote it while the format's version was 1.
VERSION_1 = """\
{"version": 1, "release": "2.13.0", "python": "3.11.7", "live": ["GB0170"], "scripts": {
  "gb0170/tensor_if.py": {"hash": "0123456789abcdef", "outcome": "break-resumed", \
"ids": ["GB0170"], "reproduced": true, "eager": "runs", "verified_fix": "fedcba9876543210"}
}}
"""


def test_a_version_1_file_opens_as_python_3_11_on_a_cpu():
    write(Path("corpus/records/2.13.0.json"), VERSION_1)
    (results,) = read_results(Path("corpus"))
    assert results.environment == Environment("2.13.0", "3.11", "cpu")
    assert results.model_dump(exclude_defaults=True) == json.loads(VERSION_1)


@pytest.fixture(scope="module")
def pool():
    with Pool(find_interpreter(sys.executable), jobs=1) as opened:
        yield opened


@pytest.fixture
def recorded(pool, monkeypatch):
    share_workers(monkeypatch, pool)
    write(Path("corpus/gb0170/branch.py"), script(BRANCH))
    write(Path("corpus/gb0170/branch_fixed.py"), script(NO_BRANCH))
    other = VERSION_1.replace("3.11.7", "3.9.1").partition('"scripts"')[0] + '"scripts": {}}'
    write(Path("corpus/records/2.13.0.json"), other)
    assert regtool("corpus", "record", "--no-drill", "--corpus", "corpus").exit_code == 0
    return Path(f"corpus/records/2.13.0-py{PYTHON}-cpu.json")


def check():
    result = regtool("corpus", "record", "--check", "--corpus", "corpus")
    return result.output if result.exit_code == 1 else None


def test_recording_leaves_the_results_of_other_pythons(recorded):
    assert [each.environment.python for each in read_results(Path("corpus"))] == ["3.9", PYTHON]
    assert check() is None


def test_the_check_fails_on_a_result_that_is_untrue(recorded):
    recorded.write_text(recorded.read_text().replace("break-resumed", "break-skipped"))
    assert "ran otherwise than recorded (outcome)" in check()
    write(Path("corpus/gb0170/branch_fixed.py"), script(NO_BRANCH) + "# edited\n")
    assert "branch.py has changed or is gone" in check()
    write(Path("corpus/gb0170/new.py"), script(BRANCH))
    assert "new.py is not recorded" in check()
    result = regtool("corpus", "record", "--missing", "--no-drill", "--corpus", "corpus")
    assert "Recorded 2" in result.output
    assert check() is None
    Path("corpus/gb0170/new.py").unlink()
    assert "new.py has changed or is gone" in check()
    assert regtool("corpus", "coverage", "--check", "--corpus", "corpus").exit_code == 1
