"""How often the cause of a recompile is named rightly, and how many `regtool fix` removes.

`python -m benchmarks.recompiles PYTHON [NAME...]` tries the survey's programs with changing inputs,
or those named. A NAME may also be `held-out` or `tuned-on`, or `--unsafe-fixes`.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.measure import REGTOOL
from registry_tools.support.files import read_toml
from registry_tools.support.options import usable_cores

_FOLDER = Path(__file__).with_name("changing")
_LABELS = read_toml(_FOLDER / "labels.toml")


def _part(name: str) -> str:
    return "held-out" if _LABELS[name]["held-out"] else "tuned-on"


def _report(command: str, python: str, name: str, *more: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(_FOLDER / f"{name}.py", folder)
        options = [*more, "--format", "json", "--output", "report", "--", python, f"{name}.py"]
        subprocess.run([*REGTOOL, command, *options], cwd=folder, capture_output=True, check=False)
        return json.loads(Path(folder, "report").read_bytes())


def _fits(cause: dict[str, Any], label: dict[str, Any]) -> bool:
    names = label["subject"].split("|")
    return cause["kind"] == label["kind"] and any(each in cause["subject"] for each in names)


def _try(python: str, options: list[str], name: str) -> Counter[str]:
    labels, functions = _LABELS[name]["causes"], _report("run", python, name)["functions"]
    causes = [cause for function in functions for cause in function["causes"]]
    fixed = _report("fix", python, name, *options)
    before, after = (
        max(each["compiles"] for each in part) for part in (functions, fixed["functions"])
    )
    needed = min(_LABELS[name]["needed"], before)
    count = Counter(
        {
            "labelled causes": len(labels),
            "named": sum(any(_fits(x, label) for x in causes) for label in labels),
            "also right on recurring": sum(
                any(_fits(x, label) and x["recurring"] == label["recurring"] for x in causes)
                for label in labels
            ),
            "not in the labels": sum(not any(_fits(x, label) for label in labels) for x in causes),
            "avoidable compiles": before - needed,
            "removed": before - max(after, needed),
        }
    )
    lines = [f"{name}: {before} -> {after} compiles, {needed} needed, {fixed['runs']} runs"]
    lines += [f"    named {[x['kind'], x['subject'], x['recurring']]}" for x in causes]
    lines += [f"    label {list(each.values())}" for each in labels]
    lines += [f"    kept {each['remedy']}" for each in fixed["kept"]]
    lines += [f"    rejected {x['remedy']}: {x['reason']}" for x in fixed["rejected"]]
    print("\n".join([*lines, *(f"    {each}" for each in fixed["remarks"])]), flush=True)
    return count


def run(python: str, *wanted: str) -> None:
    options = [each for each in wanted if each.startswith("--")]
    chosen = {*wanted} - {*options}
    names = [each for each in _LABELS if not chosen or {each, _part(each)} & chosen]
    with ThreadPoolExecutor(usable_cores()) as threads:
        counts = dict(zip(names, threads.map(partial(_try, python, options), names), strict=True))
    for part in dict.fromkeys(map(_part, names)):
        own = [count for name, count in counts.items() if _part(name) == part]
        totals = (f"{sum(each[key] for each in own)} {key}" for key in own[0])
        print(f"{part}, {len(own)} programs: {', '.join(totals)}")


if __name__ == "__main__":
    run(*sys.argv[1:])
