"""Starting and ending the warm process, from which runs are forked."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from registry_tools.execution.containment.choosing import Containment
from registry_tools.execution.containment.diverting import DivertingLayer
from registry_tools.execution.containment.layer import Layer
from registry_tools.execution.family import Family
from registry_tools.execution.tracing import STARTUP, tracing
from registry_tools.support.cache import cache_dir

_PLACEHOLDER = str(STARTUP / "start_placeholder.py")
_HARMLESS_OPTION = re.compile(r"-[uBOsqb]+|-W.+")


class UnfitError(Exception):
    """A warm run would not be the same as a cold one. The message says why."""


def _python_and_script(command: Sequence[str]) -> tuple[Sequence[str], str]:
    """Return the interpreter with its options, and the script, which for a package is no file."""
    python = shutil.which(command[0])
    if python and Path(python).name.startswith("python") and _is_binary(python):
        for number, word in enumerate(command[1:], 1):
            if word == "-m" and command[number + 1 :]:
                return command[:number], os.path.abspath(f"{command[number + 1]}.py")
            if not word.startswith("-") and os.path.isfile(word):
                return command[:number], os.path.abspath(word)
            if not _HARMLESS_OPTION.fullmatch(word):
                break
    raise UnfitError("the command is not `python FILE` or `python -m MODULE`")


def _is_binary(program: str) -> bool:
    """Return whether it is no script, which might do anything, and would do it in no layer."""
    with suppress(OSError), open(program, "rb") as file:
        return file.read(4) == b"\x7fELF"
    return False


class Warm:
    """regtool's handle on a process that runs `inprocess.warm.server`."""

    def __init__(
        self, process: subprocess.Popen[bytes], channel: socket.socket, objections: IO[bytes]
    ) -> None:
        self._process, self._channel, self._objections = process, channel, objections
        self._files: list[str] = []

    def preload(self, what: str) -> None:
        """Have it import the script's `libraries`, only `torch`, or also `inductor`."""
        try:
            self._channel.sendall(what.encode())
            with self._channel.makefile("rb") as answers:
                self._files = json.loads(answers.readline())
        except (OSError, ValueError) as error:
            raise UnfitError(self.objection() or "the warm process does not answer") from error

    def require_unused(self, replaced: Iterable[Path]) -> None:
        """Raise if it has imported one of these files, since a run would not see the new text."""
        paths = {path.resolve() for path in replaced}
        names = tuple(path.name for path in paths)
        for file in self._files:
            if file.endswith(names) and Path(file).resolve() in paths:
                raise UnfitError(f"{file} is rewritten")

    def placeholder(self, layer: Layer) -> list[str]:
        """Return the command that has one run forked, in that layer."""
        channel = str(self._channel.fileno())
        return [sys.executable, "-I", "-S", _PLACEHOLDER, channel, str(layer.folder)]

    def objection(self) -> str | None:
        """Return why the last run, or the last import, does not count."""
        self._objections.seek(0)
        why = self._objections.readline().decode().strip()
        self._objections.truncate(0)
        return why or (None if self._process.poll() is None else "the warm process has ended")


@contextmanager
def warming(
    command: Sequence[str],
    containment: Containment,
    environment: Mapping[str, str],
    timeout: float | None,
) -> Iterator[Warm]:
    """Start the command, held back before its first line and with nothing imported yet."""
    if containment.kind is not DivertingLayer:  # the others change how Python starts
        raise UnfitError("this system allows no scratch layer")
    python, script = _python_and_script(command)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="regtool-")))
        with containment.layer({}, scratch, scratch) as layer:
            bytecode = layer.caches.bytecode
        if "TMPDIR" in layer.variables:  # Inductor's import takes note of it
            raise UnfitError("each run has a temporary folder of its own")
        # What Inductor builds to probe the CPU lasts there.
        probes = {"TORCHINDUCTOR_CACHE_DIR": str(bytecode.with_name("probes"))}
        ours, theirs = map(stack.enter_context, socket.socketpair())
        ours.settimeout(timeout)
        ours.set_inheritable(True)  # for the placeholders
        objections = stack.enter_context((scratch / "objections").open("a+b", buffering=0))
        orders = {
            "command": list(command),
            "script": script,
            "channel": theirs.fileno(),
            "objections": objections.fileno(),
            "bytecode": str(bytecode),
            "writable": [os.path.join(each.resolve(), "") for each in (scratch, cache_dir())],
        }
        variables = os.environ | dict(environment) | layer.variables | probes
        traced = stack.enter_context(tracing(variables, [("warm.server", [orders])], scratch))
        family = Family()
        variables = family.marked(variables | traced.variables)
        # A Python that passed the hook by would run the program on the real files.
        asking = [*python, "-c", "raise SystemExit(1)"]
        if subprocess.run(asking, env=variables, capture_output=True, check=False).returncode:
            raise UnfitError("this Python does not run regtool's sitecustomize")
        with (scratch / "stdout").open("wb") as stdout, (scratch / "stderr").open("wb") as stderr:
            process = subprocess.Popen(
                command,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                pass_fds=(theirs.fileno(), objections.fileno()),
            )
        theirs.close()
        try:
            yield Warm(process, ours, objections)
        finally:
            family.kill(process)
