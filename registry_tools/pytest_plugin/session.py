"""Tracing one pytest session. xdist's workers and other children inherit the tracing."""

from __future__ import annotations

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import click
import pytest

from registry_tools.execution.tracing import tracing
from registry_tools.execution.watch import Watched
from registry_tools.inprocess.watching import probe
from registry_tools.support.errors import RegtoolError
from registry_tools.support.settings import load_settings, options_of
from registry_tools.support.terminal import printable
from registry_tools.triage.delivery import Delivery
from registry_tools.triage.gate import Gate
from registry_tools.triage.report import TriageReport
from registry_tools.triage.triaging import catalogue_for, triage


class GraphBreaks:
    def __init__(self, config: pytest.Config) -> None:
        self._folder = config.invocation_params.dir
        self._report: TriageReport | None = None
        self._is_verbose = config.getoption("verbose", 0) > 0
        try:
            self._gate = Gate.open(
                strict=config.option.graph_breaks_strict,
                max_compiles=config.option.max_compiles,
                baseline=self._path(config.option.graph_breaks_baseline),
                write_baseline=self._path(config.option.graph_breaks_write_baseline),
            )
            options = options_of(load_settings(self._folder), static=True)
            self._catalogue = catalogue_for(sys.executable, options)
        except RegtoolError as error:
            raise pytest.UsageError(f"regtool: {printable(str(error))}") from error
        stack = ExitStack()
        config.add_cleanup(stack.close)
        self._tracing = stack.enter_context(tracing(os.environ))
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        for name, value in self._tracing.variables.items():
            patch.setenv(name, value)
        # Under `regtool run` it is there already, by another name.
        sys.modules.get("_regtool.watching.probe", probe).install()

    def _path(self, given: str | None) -> Path | None:
        return self._folder / given if given else None

    @pytest.hookimpl(tryfirst=True)  # before any plugin writes its report
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        run = Watched(int(session.exitstatus), self._tracing.files())
        # pytest is back in the folder where it started, from which a budget names its files.
        self._report = triage(run, self._catalogue, self._gate)
        reporter = session.config.pluginmanager.get_plugin("terminalreporter")
        if reporter is None:
            click.echo(self._text(), err=True, nl=False)
        if (gate := self._report.gate) and gate.status:
            session.exitstatus = session.exitstatus or gate.status
            _report_failure(session.config, f"{gate.reason}\n\n{click.unstyle(self._text())}")

    def _text(self) -> str:
        return Delivery(everything=self._is_verbose).render(self._report) if self._report else ""

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._report:
            text = self._text()
            has_failed = bool(self._report.gate and self._report.gate.status)
            terminalreporter.section("graph breaks", red=has_failed)
            terminalreporter.write(text if terminalreporter.hasmarkup else click.unstyle(text))


def _report_failure(config: pytest.Config, text: str) -> None:
    """Report a failed gate as a failed test, to `--junitxml` and its like.

    The terminal has a section of its own for it, and `--last-failed` could not run it.
    """
    plugins = config.pluginmanager
    left_out = [plugins.get_plugin(x) for x in ("terminalreporter", "lfplugin", "stepwiseplugin")]
    log = plugins.subset_hook_caller("pytest_runtest_logreport", left_out)
    name, place = "regtool::graph_breaks", ("regtool", None, "graph_breaks")
    log(report=pytest.TestReport(name, place, {}, "passed", None, "setup"))
    log(report=pytest.TestReport(name, place, {}, "failed", text, "call"))
    log(report=pytest.TestReport(name, place, {}, "passed", None, "teardown"))
