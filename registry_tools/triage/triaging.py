"""The library's entry point: from a log or a finished run to a judged report."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from registry_tools.catalogue.guide import TOPICS, topics_for
from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.execution.watch import Watched
from registry_tools.messages.model import Record
from registry_tools.messages.sources import records_at
from registry_tools.messages.trace import TracedRecord
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options
from registry_tools.triage.building import report_of, unplaced
from registry_tools.triage.gate import Gate
from registry_tools.triage.grouping import digest_of
from registry_tools.triage.report import TriageReport

_ORDINARY = "The text shows an error that is no graph break. See `regtool explain {}`."
_REFUSED = (
    "torch raised an error at a recompile, as the stance fail_on_recompile and the setting "
    "error_on_recompile ask. Remove the recompile's cause, or the stance or setting."
)
_SILENT_LOG = (
    "No compile was seen. torch logs breaks only when asked, and nothing for a clean compile: run "
    "the program with TORCH_LOGS=graph_breaks, or with `regtool run -- COMMAND`."
)
_SILENT_RUN = (
    "No compile was seen. Either nothing called a compiled function, or compiling is turned off "
    "(TORCH_COMPILE_DISABLE, TORCHDYNAMO_DISABLE, the stance force_eager), or the trace went "
    "elsewhere: the program sets TORCH_DTRACE or TORCH_TRACE itself, or tox, a container or a "
    "scheduler does not pass TORCH_TRACE and PYTHONPATH on."
)
_SILENT_BLOCK = (
    "No compile was seen: nothing new was compiled in this block. Code that was compiled earlier "
    "does not show its breaks again, so call torch.compiler.reset() first. For other processes, "
    "use `regtool run`."
)


def triage(
    source: str | Watched,
    catalogue: Catalogue,
    gate: Gate | None = None,
    reader: SourceReader | None = None,
    *,
    is_block: bool = False,
) -> TriageReport:
    """Return the report on a run, on the path of a log or folder, or on standard input (`-`)."""
    paths = [source] if isinstance(source, str) else [str(path) for path in source.traces]
    has_logged_break = False
    topics: dict[str, None] = {}

    def records() -> Iterator[Record]:
        nonlocal has_logged_break
        for path in paths:
            for record in records_at(path, catalogue.identifier):
                has_logged_break |= _needs_logging(record)
                if record.kind == "ordinary-error":
                    topics.update(dict.fromkeys(topics_for([record.kind], record.detail)))
                yield record

    digest = digest_of(records(), catalogue.identifier)
    report = report_of(digest, catalogue, reader or SourceReader())
    if isinstance(source, Watched):
        report.frames_compiled = report.frames_compiled or 0
        report.other += [unplaced("still-running", each) for each in source.still_running]
    if report.refused:
        report.remarks.append(_REFUSED)
    report.remarks += [_ORDINARY.format(TOPICS[each].title.lower()) for each in topics]
    if not report.saw_compile:
        why = why_silent(report, is_run=isinstance(source, Watched))
        report.remarks.append(_SILENT_BLOCK if is_block and why == _SILENT_RUN else why)
    if gate:
        # A trace does not vouch for the process of a text log that lies beside it.
        is_traced = report.frames_compiled is not None and not digest.has_text_log
        gate.apply(
            report,
            shows_breaks=has_logged_break or is_traced,
            counts_compiles=is_traced,
            command_failed=isinstance(source, Watched) and source.status != 0,
        )
    return report


def _needs_logging(record: Record) -> bool:
    """Tell whether only `TORCH_LOGS=graph_breaks` gives the record, unlike a warning or error."""
    is_logged = record.kind == "logged-break" and not isinstance(record, TracedRecord)
    return is_logged and bool(record.named_place or record.skipped_function)


def why_silent(report: TriageReport, *, is_run: bool) -> str:
    for name in ("TORCH_COMPILE_DISABLE", "TORCHDYNAMO_DISABLE"):
        if is_run and os.environ.get(name) == "1":
            return f"No compile was seen: {name}=1 turns compiling off. Unset it."
    if any(each.kind == "uncompiled-method" for each in report.other):
        return "No compile was seen: the program called another method than the compiled one."
    if any(each.kind == "skipped-frame" for each in report.other):
        return "No compile was seen: Dynamo skipped the functions that it was given."
    return _SILENT_LOG if report.frames_compiled is None else _SILENT_RUN


def catalogue_for(python: str | None, options: Options) -> Catalogue:
    """Return the catalogue of the interpreter's own torch, unless the options name another."""
    if python and not (options.torch or options.python):
        with suppress(RegtoolError):
            return recorded_catalogue(replace(options, python=python))
    return recorded_catalogue(options)
