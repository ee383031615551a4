"""`pytest --graph-breaks`: each graph break, with the test that caused it.

Every pytest run loads this module, so it imports nothing until it is asked to work.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("regtool", "torch.compile's graph breaks")
    group.addoption(
        "--graph-breaks", action="store_true", help="Report each graph break, with its test."
    )
    group.addoption(
        "--graph-breaks-baseline", metavar="FILE", help="Fail on a break that this budget lacks."
    )
    group.addoption(
        "--graph-breaks-write-baseline", metavar="FILE", help="Save these breaks as the budget."
    )
    group.addoption(
        "--graph-breaks-strict", action="store_true", help="Fail on any break or failed compile."
    )
    group.addoption(
        "--max-compiles", type=int, metavar="N", help="Fail on a function that compiles more often."
    )


def pytest_configure(config: pytest.Config) -> None:
    given = config.option
    is_wanted = (
        given.graph_breaks
        or given.graph_breaks_baseline
        or given.graph_breaks_write_baseline
        or given.graph_breaks_strict
        or given.max_compiles is not None
    )
    is_xdist_worker = hasattr(config, "workerinput")
    if is_wanted and not (is_xdist_worker or given.collectonly or given.help):
        from registry_tools.pytest_plugin.session import GraphBreaks

        config.pluginmanager.register(GraphBreaks(config), "regtool-graph-breaks")
