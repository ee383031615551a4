"""The error that stops a command."""


class RegtoolError(Exception):
    """A command cannot run. The message names the cause and the remedy."""

    exit_status = 2
