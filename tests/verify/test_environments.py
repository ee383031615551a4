"""Devices, broken interpreters, and evidence from more than one Python."""

import json
import platform
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from registry_tools.corpus.scripts import read_script
from registry_tools.torches.interpreter import find_interpreter
from registry_tools.verify.results import Environment, read_results
from tests.helpers import (
    BRANCH,
    NO_BRANCH,
    as_json,
    block,
    call,
    refused,
    regtool,
    revision,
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


def test_only_a_script_that_declares_a_device_sees_a_gpu(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3")
    seen = f"open({str(Path('seen').absolute())!r}, 'a')"
    note = f"print('%s', repr(os.environ['CUDA_VISIBLE_DEVICES']), file={seen}, flush=True)"
    last = f"import os\n{note}\nresult = step(torch.ones(3))"
    device = block("[tool.regtool]", 'device = "meta"')
    write(Path("corpus/gb0170/plain.py"), script(BRANCH, last % "plain"))
    write(Path("corpus/gb0170/plain_fixed.py"), script(NO_BRANCH, last % "plain"))
    write(Path("corpus/gb0170/device.py"), script(BRANCH, last % "device", header=device))
    write(Path("corpus/gb0170/device_fixed.py"), script(NO_BRANCH, last % "device"))
    assert regtool("corpus", "record", "--no-drill", "--corpus", "corpus").exit_code == 0
    # Compiled, in eager, and fixed.
    assert sorted(Path("seen").read_text().splitlines()) == ["device '3'"] * 3 + ["plain ''"] * 3
    recorded = {each.device: list(each.scripts) for each in read_results(Path("corpus"))}
    assert recorded == {"cpu": ["gb0170/plain.py"], "meta": ["gb0170/device.py"]}


def test_an_environment_whose_children_cannot_compile_is_one_message(monkeypatch):
    spoil = "sys.modules['torch'].compile = lambda *a, **k: 1 / 0"
    text = f"import os, sys\nos.register_at_fork(after_in_child=lambda: exec({spoil!r}))"
    monkeypatch.setenv(
        "PYTHONPATH", str(write(Path("site/sitecustomize.py"), text).parent.absolute())
    )
    write(Path("corpus/gb0170/branch.py"), script(BRANCH))
    result = regtool("lint", "--corpus", "corpus", "--no-cache")
    assert refused(result, "trivial compile", "ZeroDivisionError") and not result.stdout


def test_a_package_that_must_be_absent_is_hidden():
    last = (
        "import importlib.util\nassert not importlib.util.find_spec('numpy')\nstep(torch.ones(3))"
    )
    header = block("[tool.regtool]", 'without = ["numpy"]')
    write(Path("corpus/scenarios/bare.py"), script(NO_BRANCH, last, header=header))
    assert regtool("corpus", "run", "--corpus", "corpus").exit_code == 0


def test_markers_are_judged_by_the_interpreter_that_runs():
    needs = block("""dependencies = ["absent; python_version == '3.99'"]""")
    read = read_script(write(Path("a.py"), script(BRANCH, header=needs)))
    interpreter = find_interpreter(sys.executable)
    assert read.unmet_need(interpreter) is None
    assert "absent" in read.unmet_need(replace(interpreter, markers={"python_version": "3.99"}))


def test_a_script_in_a_newer_syntax_than_regtools_own_is_no_error():
    text = '"""A title.\n\nWhy."""\nunless x: pass\n'
    newer = read_script(write(Path("a.py"), block('requires-python = ">=3.99"') + text))
    assert (newer.fault, newer.title, newer.code) == (None, "A title.", "unless x: pass\n")
    assert "cannot read" in read_script(write(Path("b.py"), text)).fault


def test_a_version_1_record_opens_as_python_3_11_on_a_cpu():
    write(Path("corpus/records/2.13.0.json"), VERSION_1)
    (record,) = read_results(Path("corpus"))
    assert record.environment == Environment("2.13.0", "3.11", "cpu")
    assert record.model_dump(exclude_defaults=True) == json.loads(VERSION_1)


@pytest.fixture
def recorded():
    write(Path("corpus/gb0170/branch.py"), script(BRANCH))
    write(Path("corpus/gb0170/branch_fixed.py"), script(NO_BRANCH))
    other = VERSION_1.replace("3.11.7", "3.9.1").partition('"scripts"')[0] + '"scripts": {}}'
    write(Path("corpus/records/2.13.0.json"), other)
    assert regtool("corpus", "record", "--no-drill", "--corpus", "corpus").exit_code == 0
    return Path(f"corpus/records/2.13.0-py{PYTHON}-cpu.json")


def check():
    result = regtool("corpus", "record", "--check", "--corpus", "corpus")
    return result.output if result.exit_code == 1 else None


def test_recording_leaves_the_records_of_other_pythons(recorded):
    assert [each.environment.python for each in read_results(Path("corpus"))] == ["3.9", PYTHON]
    assert check() is None


def test_the_check_fails_on_a_record_that_is_untrue(recorded):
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


def test_a_page_names_python_only_where_it_changes_the_outcome(checkout):
    checkout.set({"GB0001": [revision("A")], "GB0002": [revision("B")]}, call("A"))
    write(Path("torch/version.py"), "__version__ = '9.1.0'")
    hashed = read_script(write(Path("corpus/gb0001/a.py"), script(BRANCH))).fingerprint
    write(Path("corpus/gb0002/b.py"), script(BRANCH))
    breaks = {"hash": hashed, "outcome": "break-resumed", "reproduced": True}
    for python in ("3.9", PYTHON, "3.98", "3.99"):
        late = breaks if python > "3.9" else {"hash": hashed, "outcome": "compiled"}
        scripts = {"gb0001/a.py": breaks, "gb0002/b.py": late}
        record = {
            "version": 2,
            "release": "9.1.0",
            "python": python,
            "live": [],
            "scripts": scripts,
        }
        write(Path(f"corpus/records/{python}.json"), json.dumps(record))
    same, differs = (
        " ".join(regtool("explain", each, "--corpus", "corpus").output.split()) for each in "12"
    )
    assert f"nearest recorded environment: torch 9.1.0, Python {PYTHON}, CPU." in same
    assert "on torch 9.1.0: breaks." in same
    assert f"Python 3.9 to {PYTHON}: compiles; 9.1.0, Python 3.98 to 3.99: breaks" in differs
    (cause,) = as_json("explain", "2", "--corpus", "corpus")["matches"][0]["causes"]
    assert (cause["python"], cause["compiles_from"]) == ("3.98", None)
