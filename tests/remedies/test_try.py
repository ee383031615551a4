"""`regtool fix --try`, and the patches that it reads."""

import sys
from pathlib import Path

import pytest

from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.execution.containment.choosing import choose_containment
from registry_tools.remedies import yours
from registry_tools.remedies.fixing import conclude
from registry_tools.remedies.model import Plan
from registry_tools.remedies.text import render
from registry_tools.remedies.trials import Trials
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options
from registry_tools.support.patches import unified_diff
from registry_tools.triage.runs.runner import Limits
from registry_tools.usercode.files import Originals
from tests.helpers import COMMAND, regtool, write

TRAIN = """\
import torch


def scale(x):
    return x * 3 + 1


@torch.compile(backend="eager")
def step(x):
    if x.max() > 1e9:
        x = x / 2
    return scale(x)


def unused(x):
    return x + 1


print(step(torch.ones(3)))
"""
BRANCH = "    if x.max() > 1e9:\n        x = x / 2\n"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """The first run of the program, and its warm process, which all patches share."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("try"))
        write(Path("train.py"), TRAIN)
        catalogue = recorded_catalogue(Options(python=sys.executable))
        containment = choose_containment(allow_none=False, allow_network=False)
        with Trials.open(COMMAND[1:], catalogue, Limits(max_runs=99), containment, print) as trials:
            yield folder, trials, trials.first()


@pytest.fixture
def tried(original, monkeypatch):
    folder, trials, plain = original
    monkeypatch.chdir(folder)

    def run(*replacements):
        changed = TRAIN
        for old, new in replacements:
            changed = changed.replace(old, new)
        patch = write(Path("my.diff"), unified_diff("train.py", TRAIN, changed))
        found = conclude(plain, trials, yours.read(patch, trials.originals, Path("torch")))
        assert Path("train.py").read_text() == TRAIN
        return found.status, found.report

    return run


def test_a_right_patch_gets_no_more_than_no_difference_seen(tried):
    where = BRANCH, "    x = torch.where(x.max() > 1e9, x / 2, x)\n"
    status, report = tried(where, ("x + 1", "x + 2"))
    text = " ".join(render(report).split())
    assert status == 0 and "No difference seen" in text and "erified" not in text
    assert "Made true and false: `x.max() > 1000000000.0`" in text
    assert "These new lines of train.py never ran in eager: 15." in text


def test_a_patch_that_is_wrong_only_on_the_arm_that_no_data_takes(tried):
    status, report = tried((BRANCH, "    x = torch.where(x.max() > 1e9, x / 4, x)\n"))
    assert status == 1 and not report.verified and "made true" in report.differences[0]


def test_a_patch_that_is_wrong_only_where_nothing_is_compiled(tried):
    status, report = tried(("x * 3 + 1", "x * 3 + torch.compiler.is_compiling()"))
    assert status == 1 and report.differences[0].startswith("uncompiled")


def test_a_patch_that_moves_the_decorator_is_compared_by_the_old_function(tried):
    decorator = '@torch.compile(backend="eager")\n'
    status, report = tried((decorator, ""), ("def scale", decorator + "def scale"))
    assert status == 0 and report.after == [] and report.calls_compared == 1


def test_a_patch_that_never_runs_does_not_pass(tried):
    status, report = tried(("x + 1", "x + 2"))
    assert status == 2 and not report.verified and "no new line" in report.remarks[0]


def test_settings():
    write(Path("train.py"), TRAIN)
    write(Path("mine.py"), "import torch\ntorch.set_default_dtype(torch.float64)\n")
    done = regtool("fix", "--try", "mine.py", "--write", *COMMAND)
    assert done.exit_code == 1 and "DIFFERENT" in done.stdout and "float64" in done.stdout
    assert Path("train.py").read_text() == TRAIN


CHANGED = TRAIN.replace("x * 3", "x * 4").replace("x + 1\n\n\nprint", "x + 5\n\n\nprint")
DIFF = unified_diff("train.py", TRAIN, CHANGED)


def read(data):
    write(Path("train.py"), TRAIN)
    Path("my.diff").write_bytes(data if isinstance(data, bytes) else data.encode())
    originals = Originals()
    return Plan().extended(yours.read(Path("my.diff"), originals, Path("torch")), originals)


@pytest.mark.parametrize(
    "saved",
    [
        DIFF,
        DIFF.replace("\n", "\r\n").encode("utf-16"),
        DIFF.replace("a/", "").replace("b/", ""),
        DIFF.replace("\n \n", "\n\n").replace("\n \n", "\n\n").rstrip(),
        f"Here is the fix:\n```diff\ndiff --git a/train.py b/train.py\n{DIFF}```\nIt works.\n",
        DIFF.replace("@@ -2,7 +2,7 @@", "@@ -40,2 +40,1 @@"),
        DIFF.replace("@@ -2,7 +2,7 @@", "@@"),
        DIFF.replace("import torch", "import torch  ").replace("scale(x):", "scale(x): ") + "   \n",
        f"{DIFF}-- \n2.39.5\n",
    ],
)
def test_a_patch_as_people_save_it(saved):
    assert list(read(saved).texts.values()) == [CHANGED]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "changes nothing"),
        ("Use torch.where here.", "no patch"),
        (DIFF.replace("-    return x * 3", "-    return y * 3"), "Hunk 1 does not fit"),
        (DIFF.replace("x * 4", "x * * 4"), "not valid Python"),
        (DIFF.replace("train.py", "other.py"), "files that exist"),
        (DIFF + DIFF, "twice"),
    ],
)
def test_what_cannot_be_tried_is_refused(text, why):
    with pytest.raises(RegtoolError, match=why):
        read(text)
