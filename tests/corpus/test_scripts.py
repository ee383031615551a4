"""Reading one script, and where it applies."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest

from registry_tools.corpus.scripts import neighbours, read_script
from registry_tools.torches.interpreter import find_interpreter
from tests.helpers import (
    BRANCH,
    block,
    script,
    write,
)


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


@pytest.mark.parametrize(
    ("version", "around"),
    [
        ("2.13.0", ("2.13.0", "2.13.0")),
        ("2.14.0a0+git1", ("2.13.99", "2.14.0")),
        ("2.13.1rc1", ("2.13.0", "2.13.1")),
        ("3.0.0.dev1", ("2.99.99", "3.0.0")),
    ],
)
def test_a_development_build_lies_between_two_releases(version, around):
    assert neighbours(version) == around
