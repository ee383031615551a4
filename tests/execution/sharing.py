"""Sparing a test the start of torch, where how a worker starts is not what it tests."""

from registry_tools.execution.workers import Workers


def share_workers(monkeypatch, pool):
    """Have every pool hand its jobs to the workers of this one, which are warm already."""
    run = pool._workers.run
    monkeypatch.setattr(Workers, "run", lambda _, job, timeout: run(job, timeout))
