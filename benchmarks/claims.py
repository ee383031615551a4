"""Whether `regtool fix` mends each reproducer that says so with `mended-by`.

`python -m benchmarks.claims [DIR]` runs it as each page says, and fails if a claim is false.
Reports are stored in DIR, and a later run reuses them.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.fix import Program, report_on
from registry_tools.corpus.reader import Case, open_corpus
from registry_tools.remedies.report import FixReport
from registry_tools.support.options import Options, usable_cores
from registry_tools.torches.interpreter import find_interpreter


def _fault(case: Case, report: FixReport | None) -> str | None:
    if report is None or not report.verified:
        return "nothing is verified"
    kept = sorted({each.remedy for each in report.kept})
    if any(each.gb_id == case.gb_id for each in report.after):
        return f"the break stays, with {kept}"
    if not case.gb_id and report.compiles_after >= report.compiles_before:
        return f"the recompiles stay, with {kept}"
    claimed = (case.script.declared.mended_by or "").split(", ")
    if not all(any(name in each for each in kept) for name in claimed):
        return f"it is mended by {kept}"
    return None


def run(results: Path | None) -> int:
    """How many claims are false."""
    interpreter = find_interpreter(sys.executable)
    claiming = [each for each in open_corpus(Options()).cases if each.script.declared.mended_by]
    cases = [each for each in claiming if not each.script.unmet_need(interpreter)]
    programs = [
        Program(
            x.script.name,
            sys.executable,
            x.script.path,
            unsafe="unsafe" in x.script.declared.fix_command,
        )
        for x in cases
    ]
    with ProcessPoolExecutor(usable_cores()) as pool:
        reports = list(pool.map(partial(report_on, results), programs))
    faults = {x.script.name: _fault(x, report) for x, report in zip(cases, reports, strict=True)}
    false = {name: fault for name, fault in faults.items() if fault}
    for name, fault in false.items():
        print(f"{name}: {fault}")
    print(f"{len(cases) - len(false)} of {len(cases)} claims hold.")
    print(f"{len(claiming) - len(cases)} more are for another torch or Python.")
    return len(false)


if __name__ == "__main__":
    sys.exit(bool(run(Path(sys.argv[1]).absolute() if sys.argv[1:] else None)))
