"""Tries to refute each hint of `hints.toml`, with the scripts of `hint_scripts.toml`.

`python -m benchmarks.hints PYTHON` records those that pass on that torch in `hints-checked.json`.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from registry_tools.corpus.checked_hints import CHECKED, VERSION, hint_hash, read_checked
from registry_tools.corpus.folders import BUNDLED, sentences_in
from registry_tools.corpus.reader import Case, read_corpus
from registry_tools.corpus.scripts import Script
from registry_tools.execution.pool import Pool, open_pool
from registry_tools.messages.identify import Identifier
from registry_tools.registry.opening import open_linked
from registry_tools.support.files import read_toml
from registry_tools.support.options import Options
from registry_tools.support.writing import write_atomically
from registry_tools.torches.config import settings_named
from registry_tools.torches.discovery import find_source
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.running import run_cases

SCRIPTS = Path(__file__).with_name("hint_scripts.toml")

_HEAD = """\
import collections, dataclasses, functools, sys, types
import numpy as np
import torch
from torch import nn
compiled = torch.compile(backend="aot_eager")
"""


class Tried(NamedTuple):
    """The results of an id's reproducers, and of the other ways to reach that id."""

    reproducers: list[CaseResult]
    ways: list[CaseResult]


def _case(gb_id: str, way: str) -> Case:
    def script(kept: str, gone: str) -> Script:
        lines = (line.removeprefix(kept) for line in way.split("\n") if not line.startswith(gone))
        made = Script(Path("way.py"), f"{gb_id.lower()}/way.py")
        made.text = made.code = _HEAD + "\n".join(lines)
        return made

    return Case(gb_id, script("-", "+"), script("+", "-") if re.search(r"(?m)^[-+]", way) else None)


def try_ways(gb_id: str, ways: list[str], pool: Pool, identifier: Identifier) -> Tried:
    reproducers = read_corpus(only={gb_id.lower()}).cases
    cases = [_case(gb_id, way) for way in ways]
    return Tried(*(run_cases(each, pool, identifier) for each in (reproducers, cases)))


def _is_mended(way: CaseResult) -> bool:
    """Return whether following the hint leaves no break and the eager result. Output may differ."""
    return way.reproduced and way.fix is not None and way.fault_on_example is None


def objections(hint: str, tried: Tried) -> Iterator[str]:
    """Yield why the hint is not to be added on the torch that ran."""
    if not any(x.reproduced and not x.case.script.declared.contrived for x in tried.reproducers):
        yield "No reproducer that is not contrived gives the id."
    if sum(each.reproduced for each in tried.ways) < 2:
        yield "Fewer than two ways give the id."
    for number, way in enumerate(tried.ways, 1):
        if way.sighting and not _is_mended(way):
            yield f"Following it does not mend way {number}."
    mended = [way.case for way in tried.ways if _is_mended(way)]
    for name in settings_named(hint):
        if not any(x.fix and name in x.fix.text and name not in x.script.text for x in mended):
            yield f"No way is mended by {name}."


def _describe(way: CaseResult) -> str:
    if way.shortfall:
        return way.shortfall.why
    if _is_mended(way):
        return "It gives the id, and following the hint removes the break."
    if way.fault_on_example:
        return f"It gives the id. With the hint followed: {way.fault_on_example}"
    return f"It gives the id, and {'runs' if way.runs_in_eager else 'fails'} in eager."


def run(options: Options) -> None:
    hints, passed = sentences_in("hints.toml", [BUNDLED]), {}
    linked = open_linked(options, source := find_source(options))
    identifier = Identifier(linked.registry.id_of_type)
    with open_pool(options) as pool:
        for gb_id, entry in read_toml(SCRIPTS).items():
            if gb_id not in linked.live or "ways" not in entry:
                continue
            tried = try_ways(gb_id, entry["ways"], pool, identifier)
            if gb_id not in hints:
                verdict = f"has no hint. {entry['dropped']}"
            elif found := list(objections(hints[gb_id], tried)):
                verdict = f"FAILS. {' '.join(found)}"
            else:
                verdict, passed[gb_id] = "passes.", hint_hash(hints[gb_id])
            print(gb_id, verdict)
            for number, way in enumerate(tried.ways, 1):
                print(f"  {number}. {_describe(way)}", flush=True)
    releases = read_checked() | {str(source.version): passed}
    document = {"version": VERSION, "releases": releases}
    write_atomically(CHECKED, f"{json.dumps(document, indent=2)}\n".encode())
    print(f"{len(passed)} of {len(hints)} hints pass on {source.label}.")


if __name__ == "__main__":
    run(Options(python=sys.argv[1], jobs=1))
