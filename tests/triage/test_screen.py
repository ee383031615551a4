"""The default report: root causes in the order of their cost, on one screen."""

import os
import sys

import pytest

from tests.helpers import REGTOOL, as_json, process, regtool, write

LIBRARY = """\
import functools
from torch._dynamo.comptime import comptime
def checked(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper
class Base:
    def log(self, x):
        comptime(lambda tracer: 1 / 0)  # fails inside Dynamo, and does nothing in eager
"""
PROGRAM = """\
import contextlib, torch
from vendor.framework import Base, checked
compiled = torch.compile(backend="eager")
@compiled
def branch(x):
    return x * 2 if x.sum() > 0 else x
class Net:
    @checked
    def forward(self, x, **options):
        for _ in range(2):
            x = x + 1; print(end="")
        return x, {k: v + x for k, v in options.items()}
@checked
def other(x, y):
    return x + y
class Lit(Base):
    def step(self, x):
        self.log(x)
        return x + 1
x = torch.ones(3)
branch(x)
compiled(Net().forward)(x, a=1)
compiled(other)(x, x)
double, linear = compiled(lambda rows: rows * 2), compiled(torch.nn.Linear(3, 3))
for n in range(4, 9):
    linear(double(torch.ones(n, 3)))
with contextlib.suppress(Exception):
    compiled(Lit().step)(x)
Lit.log = torch.compiler.disable(Lit.log)
torch._dynamo.reset()
print(compiled(Lit().step)(x).tolist())
"""


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    folder = tmp_path_factory.mktemp("job")
    write(folder / "vendor/framework.py", LIBRARY)
    write(folder / "app.py", PROGRAM)
    variables = os.environ | {"TORCH_TRACE": str(folder / "trace")}
    variables.pop("PYTEST_CURRENT_TEST", None)
    command = "run", "--output", "report", "--", sys.executable, "app.py"
    ran = process(*REGTOOL, *command, cwd=folder, env=variables)
    assert ran.stdout == "[2.0, 2.0, 2.0]\n", ran.stderr  # so the way round works
    return folder


@pytest.fixture
def report(job, monkeypatch):
    monkeypatch.chdir(job)
    return as_json("triage", "trace")


def test_a_crash_is_first_at_the_users_line_with_a_way_round(job, report):
    first = report["causes"][0]
    assert (first["kind"], first["line"], first["to_disable"]) == ("crash", 18, "Base.log")
    text = (job / "report").read_text()
    assert text.startswith("Crash at app.py:18 in Lit.step\n      | self.log(x)\n")
    assert "Way round: Put `Base.log`" in text


def test_what_follows_from_a_break_is_folded_under_it(report):
    loop = report["causes"][1]
    assert (loop["id"], loop["line"]) == ("GB0059", 11)
    assert (loop["left_in_eager"], loop["lines_in_eager"]) == (["Net.forward"], 3)
    following = [report["breaks"][each]["function"] for each in loop["following_breaks"]]
    assert following == (["<dictcomp>"] if sys.version_info < (3, 12) else [])
    wrappers = {report["functions"][each]["name"] for each, _ in loop["following_recompiles"]}
    assert wrappers == {"wrapper"}


def test_one_change_of_size_is_one_line(job, report):
    (size,) = (each for each in report["causes"] if each["id"] == "size")
    assert size["is_harmless"] and len(size["recompiles"]) == 2
    assert (job / "report").read_text().count("had 4 and 5 rows") == 1


def test_it_fits_a_screen_and_all_has_the_rest(job, report):
    text, whole = (job / "report").read_text(), regtool("triage", "trace", "--all").stdout
    assert len(text.splitlines()) <= 30 < len(whole.splitlines())
    assert all(each["gb_id"] in text and each["gb_id"] in whole for each in report["breaks"])
    assert "external_utils" not in text + whole and "upgrade that" not in text + whole
