"""What regtool needs of torch's private parts, and what it does where that fails it."""

import ast
import json
import os
import re
import sys
from pathlib import Path

from registry_tools.inprocess import internals
from tests.helpers import BRANCH, REGTOOL, process, regtool, script, write

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
NOT_ASCII = script(f"{BRANCH}  # \N{GREEK SMALL LETTER ALPHA} \N{GREATER-THAN OR EQUAL TO} 0")


def run_strictly(text, **variables):
    write(Path("train.py"), text)
    command = [*REGTOOL, "run", "--strict", "--format", "json", sys.executable, "train.py"]
    done = process(*command, env=os.environ | variables)
    return done.returncode, json.loads(done.stdout)


def test_this_torch_has_every_name():
    for key in internals.NAMES:
        internals.get(key)


def test_no_private_name_is_used_beside_the_table():
    for path in Path(internals.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Attribute | ast.Import | ast.ImportFrom):
                assert not re.search(r"\btorch[\w.]*(\.| import )_(?!_)", ast.unparse(node)), path


def test_a_name_that_torch_lacks_stops_the_gate_and_fix():
    lacking = """
import importlib, pathlib, sys, tempfile, torch.export
folder = tempfile.mkdtemp()
pathlib.Path(folder, "_trace.py").touch()
torch.export.__path__.insert(0, folder)
sys.modules.pop("torch.export._trace", None)
importlib.import_module("torch.export._trace")"""
    status, report = run_strictly(script("return x + 1") + lacking)
    assert status == 2 and [each["kind"] for each in report["other"]] == ["unwatched"]
    assert "lacks torch.export._trace._export" in report["other"][0]["message"]
    done = regtool("fix", sys.executable, "train.py")
    assert done.exit_code == 2 and "lacks torch.export._trace._export" in done.stderr


def test_a_break_that_the_locale_cannot_spell_is_found():
    status, report = run_strictly(NOT_ASCII, **ASCII_LOCALE)
    assert status == 1 and report["breaks"][0]["code"].endswith("\N{GREATER-THAN OR EQUAL TO} 0")


def test_a_trace_that_lost_such_a_break_does_not_pass():
    write(Path("train.py"), NOT_ASCII)
    process(sys.executable, "train.py", env=os.environ | ASCII_LOCALE | {"TORCH_TRACE": "trace"})
    done = regtool("triage", "--strict", "trace")
    assert done.exit_code == 2 and "step resumed after a break" in done.stdout


def test_a_trace_that_cannot_be_written_does_not_pass():
    last = f"""
import resource
step(torch.ones(3))
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
torch.compile(lambda x: {BRANCH.removeprefix("return ")}, backend="eager")(torch.ones(3))"""
    status, report = run_strictly(script("return x + 1", last))
    assert status == 2 and "could not write" in report["other"][0]["message"]
