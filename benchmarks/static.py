"""`lint --static` on all of the installed torch, beside parsing and walking `torch/_dynamo`."""

import compileall
import itertools
import json
import os
import re
import runpy
import shutil
import string
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import REGTOOL, Cost, compare, measure
from registry_tools.callsites.stamps import SETTLING_NANOSECONDS
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from registry_tools.torches.source import TorchSource

# PyTorch's own linter takes this many times as long as the parse baseline.
_PYTORCHS_LINTER = 2.9
_BASELINE = """
import ast, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.py"):
    for node in ast.walk(ast.parse(path.read_bytes())):
        pass
"""


def _copy(source: TorchSource, root: Path, times: int) -> Path:
    """Write a torch with each source file and each entry that many times, under other types."""
    for name in source.files(".py"):
        data = Path(name).read_bytes()
        for copy in range(times):
            target = root / Path(name).relative_to(source.root)
            target.parent.mkdir(parents=True, exist_ok=True)
            if copy:
                renamed = re.sub(rb"gb_type=f?[\"']", rb"\g<0>%d " % copy, data)
                target.with_stem(f"{target.stem}_{copy}").write_bytes(renamed)
            else:
                target.write_bytes(data)
    entries = json.loads(source.registry_path.read_bytes())
    unused = (gb_id for number in range(10_000) if (gb_id := f"GB{number:04}") not in entries)
    for copy, history in itertools.product(range(1, times), list(entries.values())):
        entries[next(unused)] = [x | {"Gb_type": f"{copy} {x['Gb_type']}"} for x in history]
    registry = root / source.registry_path.relative_to(source.root)
    registry.write_text(json.dumps(entries, indent=2))
    return root


def _commit(root: Path) -> None:
    named = ["-c", "user.name=A", "-c", "user.email=a@example.com"]
    for arguments in (["init", "-b", "main"], ["add", "."], [*named, "commit", "-m", "Start"]):
        subprocess.run(["git", *arguments], cwd=root, check=True, capture_output=True)


def run(scratch: Path) -> None:
    source = find_source(Options(python=sys.executable))
    torch, compiled, checkout = (_copy(source, scratch / x / "torch", 1) for x in "abc")
    _commit(checkout.parent)
    time.sleep(SETTLING_NANOSECONDS / 1e9)  # files that were just written are always read
    compileall.compile_dir(compiled, quiet=2, workers=0)  # as pip does
    lint = [*REGTOOL, "lint", "--static", "--exit-zero", "--torch"]
    numbers = map(str, itertools.count())
    words = ("zq" + "".join(each) for each in itertools.product(string.ascii_lowercase, repeat=2))
    os.chdir(scratch)

    def first_run(root: Path) -> Cost:
        shutil.rmtree(scratch / "cache", ignore_errors=True)
        return measure([*lint, root])

    def after_edit(name: str, texts: Iterator[str] = numbers, root: Path = torch) -> Cost:
        measure([*lint, root])
        path, reworded = root / "_dynamo" / name, f'explanation="{next(texts)} '
        path.write_bytes(path.read_bytes().replace(b'explanation="', reworded.encode(), 1))
        return measure([*lint, root])

    largest = "symbolic_convert.py"
    costs = compare(
        {
            "parse baseline": lambda: measure([sys.executable, "-c", _BASELINE, torch / "_dynamo"]),
            "lint --static, empty cache": lambda: first_run(compiled),
            "the same, on a torch with no bytecode": lambda: first_run(torch),
            "after editing variables/dicts.py": lambda: after_edit("variables/dicts.py"),
            f"after editing {largest}": lambda: after_edit(largest),
            "the same, with a word that no call had": lambda: after_edit(largest, words),
            "the same edit, compared with git's base": lambda: after_edit(largest, root=checkout),
        },
        rounds=21,
    )
    theirs = _PYTORCHS_LINTER * costs.pop("parse baseline").seconds
    print(f"PyTorch's linter takes {_PYTORCHS_LINTER} times the baseline. Beside that:")
    for name, cost in costs.items():
        print(f"{name:<42}{theirs / cost.seconds:8.1f} times as fast")
    together = measure([*lint, torch, "--no-cache"], whole_tree=True)
    print(f"With no cache, all of its processes together take {together.megabytes:.0f} MB.")
    tenfold = _copy(source, scratch / "tenfold/torch", 10)
    compare(
        {
            "--no-cache": lambda: measure([*lint, torch, "--no-cache"]),
            "--no-cache, 10 x the entries and source": lambda: measure(
                [*lint, tenfold, "--no-cache"]
            ),
        },
        rounds=3,
    )


if __name__ == "__main__":
    sys.argv[1:] = ["static"]
    runpy.run_module("benchmarks")
