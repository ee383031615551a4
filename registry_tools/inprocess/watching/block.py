"""Tracing a block of code in this very process, beside any trace that is being written already."""

from __future__ import annotations

import functools
import glob
import importlib
import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from .. import internals
from . import counting, notes, probe


@contextmanager
def _replaced(key: str, change: Callable[[Any], Any]) -> Iterator[None]:
    old = internals.get(key)
    internals.replace(key, change)
    try:
        yield
    finally:
        internals.replace(key, lambda _: old)


@contextmanager
def _gaps_reported_in(folder: str) -> Iterator[None]:
    outer, notes.folder = notes.folder, folder
    try:
        for key in internals.FOR_WATCHING:  # the probe tells of a missing name only once
            internals.when_there(key, notes.report_gap)
        yield
    finally:
        notes.folder = outer
        for gap in glob.glob(os.path.join(glob.escape(folder), f"{notes.GAP_PREFIX}*")):
            if outer:
                with suppress(OSError):
                    os.makedirs(outer, exist_ok=True)
                    shutil.copy(gap, outer)


@contextmanager
def _traced_in(folder: str) -> Iterator[None]:
    handler = internals.get("kind of trace handler")(folder)
    handler.setFormatter(internals.get("format of the trace")(trace=True))
    log = logging.getLogger(internals.TRACE_LOGGER)
    # First, as torch's own removes itself while it is called, and the next then misses a record.
    log.handlers = [handler, *log.handlers]
    try:
        probe.announce(again=True)
        # A trace spells out a file's name only once in the life of the process.
        for entry in list(internals.get("numbers of files").items()):
            write = internals.get("write to the trace")
            write("str", functools.partial(tuple, entry), suppress_context=True)
        yield
    finally:
        log.removeHandler(handler)
        handler.close()


@contextmanager
def tracing(traces: str, counts: str) -> Iterator[None]:
    """Trace and count the block in these folders. The probe stays, idle where no trace is on."""
    importlib.import_module(internals.DYNAMO)
    if notes.folder is None:
        probe.install()
    with ExitStack() as stack:
        stack.enter_context(_gaps_reported_in(traces))
        with notes.harmlessly():
            stack.enter_context(_traced_in(traces))
            for key, wrap in counting.wrappers(counts, None).items():
                stack.enter_context(_replaced(key, wrap))
        yield
