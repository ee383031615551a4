"""regtool from Python. Each function returns the model behind its command's JSON.

Keywords are named as the command's flags are, and default to `[tool.regtool]`.
"""

import importlib
import importlib.util
import linecache
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.execution.counts import counts_in
from registry_tools.execution.watch import Watched
from registry_tools.lint import linting, output
from registry_tools.lint.findings import LintReport
from registry_tools.support.errors import RegtoolError
from registry_tools.support.settings import load_settings, options_of
from registry_tools.triage import triaging
from registry_tools.triage.delivery import Delivery
from registry_tools.triage.gate import Gate
from registry_tools.triage.report import Covered, TriageReport

__all__ = ["RegtoolError", "Seen", "as_text", "lint", "triage", "watch"]

_File = str | os.PathLike[str]


def _path(given: _File | None) -> Path | None:
    return None if given is None else Path(given)


def lint(
    *,
    select: str | Sequence[str] | None = None,
    ignore: str | Sequence[str] | None = None,
    baseline: _File | None = None,
    changed: str | None = None,
    **options: Any,
) -> LintReport:
    """Check the registry, as `regtool lint` does."""
    settings: dict[str, Any] = load_settings(Path.cwd())

    def rules(name: str, given: str | Sequence[str] | None) -> str:
        names = settings.get(name, ()) if given is None else given
        return names if isinstance(names, str) else ",".join(names)

    request = linting.LintRequest(
        rules("select", select),
        rules("ignore", ignore),
        baseline=_path(baseline or settings.get("baseline")),
        changed=changed,
    )
    return linting.lint(options_of(settings, **options), request).report


def _take_gate(keywords: dict[str, Any]) -> Gate:
    return Gate.open(
        strict=keywords.pop("strict", False),
        baseline=_path(keywords.pop("baseline", None)),
        write_baseline=_path(keywords.pop("write_baseline", None)),
        max_compiles=keywords.pop("max_compiles", None),
    )


def triage(path: _File, **options: Any) -> TriageReport:
    """Report on a log or a TORCH_TRACE folder, as `regtool triage` does."""
    gate = _take_gate(options)
    catalogue = recorded_catalogue(options_of(load_settings(Path.cwd()), static=True, **options))
    return triaging.triage(os.fspath(path), catalogue, gate)


class Seen:
    """The holder of a block's report, which `watch` fills in when the block ends."""

    def __init__(self) -> None:
        self._report: TriageReport | None = None

    @property
    def report(self) -> TriageReport:
        if self._report is None:
            raise RegtoolError("There is no report yet. Read it after the `with` block.")
        return self._report


def _sources_in_memory() -> dict[Path, str]:
    """Return the text of a notebook's cells, which `linecache` holds with no time of change."""
    entries: dict[str, Any] = linecache.cache.copy()
    return {
        Path(name).resolve(): "".join(entry[2])
        for name, entry in entries.items()
        if len(entry) == 4 and entry[1] is None
    }


@contextmanager
def watch(**options: Any) -> Iterator[Seen]:
    """Report on what this process compiles inside the block, as `regtool run` does."""
    if importlib.util.find_spec("torch") is None:
        raise RegtoolError("This Python has no torch. Install regtool where your program runs.")
    gate = _take_gate(options)
    chosen = options_of(load_settings(Path.cwd()), static=True, **options)
    catalogue = triaging.catalogue_for(sys.executable, chosen)
    # Under `regtool run` the probe is there already, by another name.
    package = "_regtool" if "_regtool.watching.probe" in sys.modules else "registry_tools.inprocess"
    block = importlib.import_module(f"{package}.watching.block")
    seen, status = Seen(), 1
    with tempfile.TemporaryDirectory(prefix="regtool-", ignore_cleanup_errors=True) as folder:
        counted = Path(folder, "counts")
        counted.mkdir()
        try:
            with block.tracing(folder, str(counted)):
                yield seen
            status = 0
        finally:
            counts = counts_in(counted)
            run = Watched(status, sorted(Path(folder).glob("*.log")), counts=counts)
            reader = SourceReader(_sources_in_memory())
            seen._report = report = triaging.triage(run, catalogue, gate, reader, is_block=True)
            if counts.calls or not report.saw_compile:
                report.covered = Covered(**counts._asdict())


def as_text(report: TriageReport | LintReport, *, everything: bool = False) -> str:
    """Return the report as its command prints it, with `everything` for `--all` or notes."""
    if isinstance(report, LintReport):
        text = output.render(report, "text", show_notes=everything, show_old=everything)
    else:
        text = Delivery(everything=everything).render(report)
    return click.unstyle(text)
