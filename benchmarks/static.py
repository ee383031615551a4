"""`lint --static` on all of the installed torch, beside parsing and walking `torch/_dynamo`."""

import compileall
import itertools
import json
import os
import re
import shutil
import sys
import time
from pathlib import Path

import registry_tools
from benchmarks.measure import REGTOOL, Cost, compare, measure
from registry_tools.callsites.stamps import SETTLING_NANOSECONDS
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from registry_tools.torches.source import TorchSource

_BASELINE = """
import ast, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.py"):
    for node in ast.walk(ast.parse(path.read_bytes())):
        pass
"""


def _copy(source: TorchSource, root: Path, times: int) -> Path:
    """A torch with each source file and each entry that many times, under different types."""
    entries = json.loads(source.registry_path.read_bytes())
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
    registry = root / source.registry_path.relative_to(source.root)
    shutil.copy(source.registry_path, registry)
    if times > 1:
        histories = [
            [each | {"Gb_type": f"{copy} " * bool(copy) + each["Gb_type"]} for each in history]
            for copy in range(times)
            for history in entries.values()
        ]
        registry.write_text(json.dumps({f"GB{n:04}": h for n, h in enumerate(histories)}, indent=2))
    return root


def run(scratch: Path) -> None:
    # As an install does. Under PYTHONDONTWRITEBYTECODE each run would compile regtool anew.
    compileall.compile_dir(
        Path(registry_tools.__file__).parent, maxlevels=2, quiet=1, rx=re.compile("reproducers")
    )
    source = find_source(Options(python=sys.executable))
    torch = _copy(source, scratch / "once/torch", 1)
    lint = [*REGTOOL, "lint", "--static", "--exit-zero", "--torch"]
    time.sleep(SETTLING_NANOSECONDS / 1e9)  # files that were just written are always read
    edits = itertools.count()
    os.chdir(scratch)

    def after_edit(name: str) -> Cost:
        path, reworded = torch / "_dynamo" / name, f'explanation="{next(edits)} '
        path.write_bytes(path.read_bytes().replace(b'explanation="', reworded.encode(), 1))
        return measure([*lint, torch])

    def first_run(root: Path) -> Cost:
        shutil.rmtree(scratch / "cache", ignore_errors=True)
        return measure([*lint, root])

    compare(
        {
            "parse baseline": lambda: measure([sys.executable, "-c", _BASELINE, torch / "_dynamo"]),
            "lint --static, empty cache": lambda: first_run(source.root),
            "the same, on a torch with no bytecode": lambda: first_run(torch),
            "after editing symbolic_convert.py": lambda: after_edit("symbolic_convert.py"),
            "after editing variables/dicts.py": lambda: after_edit("variables/dicts.py"),
        },
        rounds=21,
    )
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
