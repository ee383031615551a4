"""`lint --changed` beside a full `lint`, on seeded changes to a copy of the installed torch.

`python -m benchmarks.changed [IDS [CHANGES]]` sets how many ids the sample of the corpus has, and
the number of changes that are tried on it.
"""

import ast
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import REGTOOL
from registry_tools.callsites.model import CallSite
from registry_tools.corpus.folders import BUNDLED
from registry_tools.registry.opening import open_linked
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from registry_tools.torches.source import TorchSource

_IDS = 16
_CHANGES = 20
_KINDS = ("raise", "hint", "return", "raise elsewhere", "no call", "type", "raise elsewhere")
_HINT = "Set `torch._dynamo.config.recompile_limit = 99`, or call torch.no_such_thing."


class Linted(NamedTuple):
    findings: set[tuple[str, str]]
    left_out: int
    cpu: float
    seconds: float


def copy_torch(folder: Path, python: str = sys.executable, *, with_git: bool = True) -> TorchSource:
    """A copy of an installed torch's Python, with links to its binaries."""
    installed = find_source(Options(python=python)).root

    def copy(old: str, new: str) -> None:
        (shutil.copy2 if old.endswith((".py", ".pyc", ".json")) else os.symlink)(old, new)

    ignored = shutil.ignore_patterns("include", "test")
    shutil.copytree(installed, folder / "torch", copy_function=copy, ignore=ignored)
    (folder / ".gitignore").write_text("__pycache__\n")
    git = ["git", "-c", "user.name=regtool", "-c", "user.email=regtool@example.invalid"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Copy torch"]) * with_git:
        subprocess.run([*git, "-c", "gc.auto=0", *arguments], cwd=folder, check=True)
    return TorchSource.at(folder / "torch")


def _lint(torch: TorchSource, cache: Path, *options: str | Path) -> Linted:
    folder = torch.root.parent
    environment = os.environ | {"PYTHONPATH": str(folder), "REGTOOL_CACHE_DIR": str(cache)}
    command = [*REGTOOL, "lint", "--format", "json", *options]
    before, start = sum(os.times()[2:4]), time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    cost = sum(os.times()[2:4]) - before, time.perf_counter() - start
    if done.returncode == 2:  # the change keeps torch from compiling at all
        return Linted({("could not run", "")}, 0, *cost)
    report = json.loads(done.stdout)
    findings = {(each["rule"], each["fingerprint"]) for each in report["findings"]}
    return Linted(findings, report["left_out"], *cost)


def _edit(kind: str, text: str, site: CallSite, chance: random.Random) -> str:
    """The text with one fault at the call site, in its function, or in another of its file."""
    tree, lines = ast.parse(text), text.encode().splitlines(keepends=True)

    def replace(node: ast.expr | ast.stmt, new: str) -> str:
        start = len(b"".join(lines[: node.lineno - 1])) + node.col_offset
        end = len(b"".join(lines[: (node.end_lineno or 1) - 1])) + (node.end_col_offset or 0)
        return (text.encode()[:start] + new.encode() + text.encode()[end:]).decode()

    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    call = next(node for node in calls if node.lineno == site.line)
    given = {each.arg: each.value for each in call.keywords}
    if kind == "hint":
        return replace(given["hints"], repr([_HINT]))
    if kind == "type":
        return replace(given["gb_type"], repr(site.gb_type + " again"))
    if kind == "no call":
        return replace(call, "None")
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    around = [each for each in functions if each.lineno <= site.line <= (each.end_lineno or 0)]
    function = around[-1]
    if kind == "raise elsewhere":  # one that it names, so that some script is likely to run it
        named = {getattr(each, "attr", getattr(each, "id", "")) for each in ast.walk(function)}
        others = [each for each in functions if each not in around]
        function = chance.choice([each for each in others if each.name in named] or others)
    first = function.body[1 if ast.get_docstring(function) and function.body[1:] else 0]
    line = min(each.lineno for each in (first, *getattr(first, "decorator_list", ())))
    fault = b"return None\n" if kind == "return" else b"raise KeyError('seeded')\n"
    lines.insert(line - 1, b" " * first.col_offset + fault)
    return b"".join(lines).decode()


def _seeded(torch: TorchSource, sites: dict[str, CallSite], count: int) -> Iterator[str]:
    """Make each change in turn, and undo it."""
    chance = random.Random(0)
    for kind, (gb_id, site) in islice(zip(cycle(_KINDS), cycle(sites.items())), count):
        path = torch.root / site.path
        text = path.read_text(encoding="utf-8")
        path.write_text(_edit(kind, text, site, chance), encoding="utf-8")
        yield f"{kind}, {gb_id}"
        path.write_text(text, encoding="utf-8")


def _sample(torch: TorchSource, corpus: Path, size: int) -> dict[str, CallSite]:
    live = open_linked(Options(), torch).live
    ids = [each for each in sorted(live) if (BUNDLED / each.lower()).is_dir()]
    ids = random.Random(0).sample(ids, size)
    for gb_id in ids:
        shutil.copytree(BUNDLED / gb_id.lower(), corpus / gb_id.lower())
    return {gb_id: live[gb_id][0] for gb_id in ids}


def compare_findings(torch: TorchSource, scratch: Path, size: int, count: int) -> None:
    sites = _sample(torch, scratch / "corpus", size)
    corpus = ("--corpus", scratch / "corpus")
    # Each side has a cache of its own, so that neither answers from the other's results.
    base = _lint(torch, scratch / "narrow", *corpus)
    print(
        f"{'change':<26}{'left out':>9}{'new':>5}{'missed':>7}{'false':>6}{'CPU s':>7}{'full':>6}"
    )
    for name in _seeded(torch, sites, count):
        narrow = _lint(torch, scratch / "narrow", *corpus, "--changed", "HEAD")
        full = _lint(torch, scratch / "full", *corpus)
        new = full.findings - base.findings
        missed, false = new - narrow.findings, narrow.findings - full.findings
        counts = f"{narrow.left_out:9}{len(new):5}{len(missed):7}{len(false):6}"
        rules = " ".join(sorted({rule for rule, _ in new}))
        print(f"{name:<26}{counts}{narrow.cpu:7.1f}{full.cpu:6.1f}  {rules}", flush=True)


def compare_times(torch: TorchSource, scratch: Path) -> None:
    """On the whole corpus, from an empty cache."""

    def show(name: str, cache: str, *options: str) -> None:
        _, left_out, cpu, seconds = _lint(torch, scratch / cache, *options)
        print(f"{name:<42}{seconds:7.1f} s {cpu:7.1f} CPU s {left_out:5} left out", flush=True)

    site = open_linked(Options(), torch).live["GB0124"][0]
    path = torch.root / site.path
    text = path.read_text(encoding="utf-8")
    path.write_text(_edit("hint", text, site, random.Random(0)), encoding="utf-8")
    show("--changed after a hint's edit", "empty", "--changed", "HEAD")
    show("a full run after the same", "whole")
    path.write_text(text, encoding="utf-8")


def run(scratch: Path, size: int = _IDS, count: int = _CHANGES) -> None:
    torch = copy_torch(scratch / "checkout")
    compare_findings(torch, scratch, size, count)
    compare_times(torch, scratch)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        run(Path(temporary), *map(int, sys.argv[1:]))
