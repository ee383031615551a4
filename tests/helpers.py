"""Running regtool, and writing the small checkouts and scripts that tests give it."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

from registry_tools.cli import main

PROJECT = Path(__file__).parent.parent
HINT_CLASSES = """
USER_ERROR = ["Your own code " "may be wrong."]
SUPPORTABLE = ["This could be supported one day."]
"""
REGTOOL = [sys.executable, "-m", "registry_tools"]
COMMAND = ["--", sys.executable, "train.py"]


def program_or_skip(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on the PATH.")
    return program


def regtool(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


def as_json(*arguments, stdin=None):
    result = regtool(*arguments, "--format", "json", stdin=stdin)
    assert result.exit_code in (0, 1), result.output
    return json.loads(result.stdout)


def process(*arguments, **options):
    return subprocess.run(list(map(str, arguments)), capture_output=True, text=True, **options)


def refused(result, *words):
    """Whether the command gave status 2 and one line, which has these words."""
    lines = result.stderr.strip().split("\n")
    return result.exit_code == 2 and len(lines) == 1 and all(word in lines[0] for word in words)


def commit_all(folder):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        process(*git, *arguments, cwd=folder, check=True)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text), encoding="utf-8")
    return path


def revision(name, explanation="Why.", hints=("Try this.",), context="", **more):
    fields = {"Gb_type": name, "Context": context, "Explanation": explanation, "Hints": list(hints)}
    return fields | more


def call(name, explanation="Why.", hints=("Try this.",), context=""):
    texts = f"context={context!r}, explanation={explanation!r}, hints={list(hints)!r}"
    return f"unimplemented(gb_type={name!r}, {texts})\n"


def functions(*calls):
    return "".join(f"def check_{index}():\n    {text}\n" for index, text in enumerate(calls))


def dump(entries):
    return json.dumps(entries, indent=2, ensure_ascii=False) + "\n"


class Checkout:
    """A small stand-in for PyTorch's source tree, for the checks that only read."""

    def __init__(self, root, entries=None, source=""):
        self.root = root
        self.dynamo = root / "torch" / "_dynamo"
        self.registry = self.dynamo / "graph_break_registry.json"
        write(self.dynamo / "graph_break_hints.py", HINT_CLASSES)
        self.set(entries or {}, source)

    def set(self, entries=None, source=None):
        if entries is not None:
            self.registry.write_text(dump(entries), encoding="utf-8")
        if source is not None:
            write(self.dynamo / "tracer.py", source)
        return self

    def lint(self, *options):
        return regtool("lint", "--static", "--torch", self.root, *options)

    def findings(self, *options):
        return as_json("lint", "--static", "--torch", self.root, *options)["findings"]

    def faults(self, *options):
        found = self.findings(*options)
        return sorted((f["rule"], f["gb_id"] or "") for f in found if f["severity"] != "note")

    @property
    def entries(self):
        return json.loads(self.registry.read_text(encoding="utf-8"))


def script(body, last="result = step(torch.ones(3))", options="", header=""):
    """A script with one compiled function."""
    body = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    decorator = f'@torch.compile(backend="eager"{options})'
    return f'{header}"""A title."""\nimport torch\n\n{decorator}\ndef step(x):\n{body}\n\n{last}\n'


def block(*lines):
    return "".join(f"# {line}\n" for line in ("/// script", *lines, "///"))


BRANCH = "return x * 2 if x.sum() > 0 else x - 1"
NO_BRANCH = "return torch.where(x.sum() > 0, x * 2, x - 1)"
