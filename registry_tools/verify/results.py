"""Recorded results: what each script did in one environment. Facts only, no text of torch's."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final, Literal, NamedTuple

from packaging.version import Version
from pydantic import BaseModel, Field

from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import Outcome, Script, VersionText, drill_fingerprint
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_text
from registry_tools.support.stored import json_in_rows, read_model
from registry_tools.support.writing import write_atomically

Effect = Literal["works", "moves", "no-effect"]
DrillVerdict = Literal["same", "differs", "incomplete"]
"""`incomplete`: nothing differed, but too little was seen to call it the same."""

CPU = "cpu"
VERSION: Final = 4
SAME_RANDOM_NUMBERS = "torch._inductor.config.fallback_random = True"
"""Inductor needs this setting to draw the numbers that eager does from the same seed."""

_FOLDER = "records"
_REMEDY = "Delete it, and record that environment again with `regtool corpus record`."
_CONFLICT = re.compile(
    r"^<{7}[^\n]*\n(.*?)(?:^\|{7}[^\n]*\n.*?)?^={7}\r?\n(.*?)^>{7}[^\n]*\n?", re.M | re.S
)


class Environment(NamedTuple):
    release: str
    python: str
    """The minor version, such as `3.11`: bytecode does not change within it."""
    device: str = CPU

    def __str__(self) -> str:
        return f"torch {self.release}, Python {self.python}, {self.device.upper()}"

    @property
    def order(self) -> tuple[Version, Version, bool, str]:
        return Version(self.release), Version(self.python), self.device != CPU, self.device


def minor_version(python: str) -> str:
    version = Version(python)
    return f"{version.major}.{version.minor}"


def device_of(case: Case) -> str:
    """Return the device that the case runs on. Unless it declares one, every GPU is hidden."""
    return case.script.declared.device or CPU


class SettingResult(BaseModel):
    setting: str
    effect: Effect
    instead_of: str | None = None


class DrillResult(BaseModel):
    """How the fix compared with its reproducer: inlined, under Inductor, and on other data."""

    hash: str = Field(description="The hash of both scripts, and of the fix's `other-data`.")
    verdict: DrillVerdict
    needs: list[str] = Field(
        default=[SAME_RANDOM_NUMBERS],
        description="The settings that the drill made. Version 3 always made the default.",
    )


class ScriptResult(BaseModel):
    hash: str = Field(description="The hash of the code; in version 1, of the whole script.")
    outcome: Outcome
    ids: list[str] = []
    compiles: int | None = Field(default=None, description="The compiles of a scenario.")
    reproduced: bool = False
    line: int | None = Field(default=None, description="The line that breaks, less the docstring.")
    eager: Literal["runs", "fails"] | None = None
    verified_fix: str | None = Field(default=None, description="The hash of the fix.")
    fix_not_run: bool = Field(default=False, description="The fix has changed since it ran here.")
    drill: DrillResult | None = None
    settings: list[SettingResult] = []

    def shows(self, case: Case) -> bool:
        """Return whether the script gave its break or, as a scenario, ended as it declares."""
        declared = case.script.declared
        as_declared = self.outcome == (declared.outcome or "compiled")
        is_counted = declared.compiles in (None, self.compiles)
        return self.reproduced if case.gb_id else as_declared and is_counted

    def verifies(self, fix: Script | None) -> bool:
        return fix is not None and fix.has_fingerprint(self.verified_fix)

    def has_tried(self, fix: Script) -> bool:
        """Return whether this result tells of the fix as it now stands."""
        return self.verifies(fix) or not (self.verified_fix or self.fix_not_run)

    def drill_of(self, case: Case) -> DrillResult | None:
        """Return the drill of the case's fix, or None where there was none or it is stale."""
        if not (self.drill and case.fix and self.verifies(case.fix)):
            return None
        return self.drill if self.drill.hash == drill_fingerprint(case.script, case.fix) else None


class EnvironmentResults(BaseModel):
    """A file that `regtool corpus record` writes."""

    version: Literal[1, 2, 3, 4]
    release: VersionText
    python: VersionText
    device: str = Field(default=CPU, description="Version 1 has none, and was made on a CPU.")
    live: list[str]
    scripts: dict[str, ScriptResult]

    @property
    def environment(self) -> Environment:
        return Environment(self.release, minor_version(self.python), self.device)

    def of(self, case: Case) -> ScriptResult | None:
        """Return the case's result, or None where it did not run here or has changed since."""
        found = self.scripts.get(case.script.name)
        return found if found and case.script.has_fingerprint(found.hash) else None

    def stale_scripts(self, cases: Iterable[Case]) -> list[str]:
        """Return the recorded scripts that are gone, or that have changed or whose fix has."""
        current = {
            case.script.name
            for case in cases
            if (found := self.of(case)) and (found.verified_fix is None or found.verifies(case.fix))
            if found.drill == found.drill_of(case)
        }
        return sorted(self.scripts.keys() - current)


def _paths(corpus_root: Path) -> list[Path]:
    return sorted((corpus_root / _FOLDER).glob("[!.]*.json"))


def _read(path: Path, text: str) -> EnvironmentResults:
    if "<" * 7 in text and _CONFLICT.search(text):
        raise RegtoolError(
            f"{path} has a merge conflict. `regtool corpus record --missing` resolves it."
        )
    return read_model(path, EnvironmentResults, _REMEDY, newest=VERSION, text=text)


def _stored(corpus_root: Path) -> dict[Environment, tuple[Path, EnvironmentResults]]:
    files = ((path, _read(path, read_text(path))) for path in _paths(corpus_root))
    return {results.environment: (path, results) for path, results in files}


def resolve_conflicts(corpus_root: Path) -> Iterator[Path]:
    """Resolve each merge conflict in the stored results, and yield the file that had it.

    What either side recorded is kept. A result that they differ on goes, to be run again.
    """
    for path in _paths(corpus_root):
        if _CONFLICT.search(text := read_text(path)):
            ours, theirs = (_read(path, _CONFLICT.sub(side, text)) for side in (r"\1", r"\2"))
            both = ours.scripts | theirs.scripts
            ours.scripts = {name: x for name, x in both.items() if ours.scripts.get(name, x) == x}
            ours.live = sorted({*ours.live, *theirs.live})
            write_atomically(path, _as_json(ours))
            yield path


def read_results(*corpus_roots: Path) -> list[EnvironmentResults]:
    """Return the stored results of each environment, oldest release first."""
    merged: dict[Environment, EnvironmentResults] = {}
    for root in corpus_roots:
        for environment, (_, results) in _stored(root).items():
            if earlier := merged.get(environment):
                results.scripts = earlier.scripts | results.scripts
            merged[environment] = results
    return sorted(merged.values(), key=lambda results: results.environment.order)


def _path_for(corpus_root: Path, environment: Environment) -> Path:
    if found := _stored(corpus_root).get(environment):
        return found[0]
    # The usual environment has the short name.
    plain = corpus_root / _FOLDER / f"{environment.release}.json"
    if environment[1:] == ("3.11", CPU) and not plain.exists():
        return plain
    device = "".join(filter(str.isalnum, environment.device))
    return plain.with_name(f"{environment.release}-py{environment.python}-{device}.json")


def _as_json(results: EnvironmentResults) -> bytes:
    head = results.model_dump(exclude={"scripts"}) | {"version": VERSION}
    rows = {name: each.model_dump(exclude_defaults=True) for name, each in results.scripts.items()}
    return json_in_rows(head, "scripts", rows)


def write_results(corpus_root: Path, results: EnvironmentResults) -> Path:
    write_atomically(path := _path_for(corpus_root, results.environment), _as_json(results))
    return path
