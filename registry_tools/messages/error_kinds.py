"""Whose fault an error of the compiler's is, by the name of its class."""

from typing import Literal

ErrorKind = Literal["user-error", "internal-error", "backend-failure", "recompile-limit"]

_NAMES: dict[ErrorKind, str] = {
    "user-error": "UserError TorchRuntimeError GuardOnDataDependentSymNode "
    "ConstraintViolationError InvalidBackend",
    "internal-error": "InternalTorchDynamoError ResumePrologueTracingError",
    "backend-failure": "BackendCompilerFailed InductorError",
    "recompile-limit": "FailOnRecompileLimitHit FailOnCacheLimitHit",
}
KIND_OF_ERROR = {name: kind for kind, names in _NAMES.items() for name in names.split()}


def printed_names(kind: ErrorKind) -> list[str]:
    """Return the names with which the last line of such an error's traceback can start."""
    return [f"{name}:" for name in _NAMES[kind].split()]
