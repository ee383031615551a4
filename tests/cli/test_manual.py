"""The README and the manual show what the commands really print."""

import re
import shlex
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.helpers import PROJECT, REGTOOL, process, write

SAMPLE = re.compile(r"^```console\n\$ regtool (.*)\n((?s:.*?))^```", re.M)
PROGRAM = re.compile(r"^```python\n(import torch\n.*?)^```", re.M | re.S)
TIMES = re.compile(
    r"[\d.]+ m?s\b|(?<=Compile time, s).*|(?<=A step, ms).*|(?<=work in graphs).*|The step's .*"
)
ON_A_BUSY_MACHINE = re.compile(r"Slow compile.*\n(  .*\n)*\n?")


def samples(name):
    """Yield each command of a page, with the last program above it and the output shown."""
    text = (PROJECT / name).read_text(encoding="utf-8")
    for found in SAMPLE.finditer(text):
        program = ["", *PROGRAM.findall(text[: found.start()])][-1]
        yield pytest.param(found[1], program, found[2], id=f"{name} {found[1]}")


@cache
def printed_by(command, program):
    write(Path("train.py"), program)
    words = [sys.executable if word == "python" else word for word in shlex.split(command)]
    printed = process(*REGTOOL, *words).stdout
    return ON_A_BUSY_MACHINE.sub("", re.sub(r"\S*/(?=torch/_dynamo)", "", printed))


def fits(shown, printed):
    """Tell whether they agree but for times, and for what `...` leaves out."""
    pieces = re.split(r"\.\.\.\n?", TIMES.sub("", shown))
    return re.fullmatch(".*".join(map(re.escape, pieces)), TIMES.sub("", printed), re.S)


@pytest.mark.parametrize(
    ("command", "program", "shown"),
    [
        *samples("README.md"),
        *samples("docs/triage.md"),
        *samples("docs/fix.md"),
        next(samples("docs/recompiles.md")),  # the other is all times
    ],
)
def test_a_sample_is_real_output(monkeypatch, command, program, shown):
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    printed = printed_by(command, program)
    assert fits(shown, printed), printed


def test_the_readme_has_no_other_sample():
    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    assert len(re.findall(r"^```(?:console|text)", readme, re.M)) == len([*samples("README.md")])
