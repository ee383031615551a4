"""The error that stops a command."""


class RegtoolError(Exception):
    """A command cannot run. The message names the cause and the remedy."""

    exit_status = 2


class BrokenRegistryError(RegtoolError):
    """A broken registry is a finding, also for a command that cannot go on without it."""

    exit_status = 1


class NoTorchError(RegtoolError):
    """No torch was named and none was found, which some commands can work around."""
