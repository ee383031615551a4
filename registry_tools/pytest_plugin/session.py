"""Tracing one pytest session. xdist's workers and other children inherit the tracing."""

from __future__ import annotations

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import click
import pytest

from registry_tools.errors import RegtoolError
from registry_tools.options import Options
from registry_tools.terminal import printable
from registry_tools.triage.delivery import Delivery
from registry_tools.triage.gate import Gate
from registry_tools.triage.probe import regtool_probe
from registry_tools.triage.report import TriageReport
from registry_tools.triage.tracing import tracing
from registry_tools.triage.triaging import catalogue_for, triage
from registry_tools.triage.watch import Watched


class GraphBreaks:
    def __init__(self, config: pytest.Config) -> None:
        self._folder = config.invocation_params.dir
        self._report: TriageReport | None = None
        self._is_verbose = config.option.verbose > 0
        try:
            self._gate = Gate.open(
                strict=config.option.graph_breaks_strict,
                baseline=self._path(config.option.graph_breaks_baseline),
                write_baseline=self._path(config.option.graph_breaks_write_baseline),
            )
            self._catalogue = catalogue_for(sys.executable, Options())
        except RegtoolError as error:
            raise pytest.UsageError(f"regtool: {printable(str(error))}") from error
        stack = ExitStack()
        config.add_cleanup(stack.close)
        self._tracing = stack.enter_context(tracing(os.environ))
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        for name, value in self._tracing.variables.items():
            patch.setenv(name, value)
        regtool_probe.install()
        regtool_probe.trace_into(str(self._tracing.folder))

    def _path(self, given: str | None) -> Path | None:
        return self._folder / given if given else None

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        run = Watched(int(session.exitstatus), self._tracing.files())
        # pytest is back in the folder where it started, from which a budget names its files.
        self._report = triage(run, self._catalogue, self._gate)
        if self._report.gate and not session.exitstatus:
            session.exitstatus = self._report.gate.status

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._report:
            text = Delivery(everything=self._is_verbose).render(self._report)
            has_failed = bool(self._report.gate and self._report.gate.status)
            terminalreporter.section("graph breaks", red=has_failed)
            terminalreporter.write(text if terminalreporter.hasmarkup else click.unstyle(text))
