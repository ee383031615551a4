"""The error that stops a command."""


class RegtoolError(Exception):
    """A command cannot run. The message names the cause and the remedy; the exit status is 2."""


class NoTorchError(RegtoolError):
    """No torch was named and none was found, which some commands can work around."""
