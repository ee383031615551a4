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
from typing import IO, NamedTuple

from registry_tools.execution.containment.choosing import Containment
from registry_tools.execution.containment.diverting import DivertingLayer
from registry_tools.execution.containment.layer import Layer
from registry_tools.execution.family import Family
from registry_tools.execution.tracing import tracing
from registry_tools.support.cache import cache_dir

_PLACEHOLDER = str(Path(__file__).with_name("placeholder.py"))
_HARMLESS_OPTION = re.compile(r"-[uBOsqb]+|-W.+")


class UnfitError(Exception):
    """A warm run would not be the same as a cold one. The message says why."""


class _Program(NamedTuple):
    python: Sequence[str]
    """With its options."""
    script: str
    """Where there is no such file, as for a package, no library is imported ahead."""


def _program_of(command: Sequence[str]) -> _Program:
    python = shutil.which(command[0])
    if python and Path(python).name.startswith("python") and _is_binary(python):
        for number, word in enumerate(command[1:], 1):
            if word == "-m" and command[number + 1 :]:
                return _Program(command[:number], os.path.abspath(f"{command[number + 1]}.py"))
            if not word.startswith("-") and os.path.isfile(word):
                return _Program(command[:number], os.path.abspath(word))
            if not _HARMLESS_OPTION.fullmatch(word):
                break
    raise UnfitError("the command is not `python FILE` or `python -m MODULE`")


def _is_binary(program: str) -> bool:
    """A script in Python's place might do anything, and would do it in no layer."""
    with suppress(OSError), open(program, "rb") as file:
        return file.read(4) == b"\x7fELF"
    return False


class Warm:
    def __init__(
        self, process: subprocess.Popen[bytes], channel: socket.socket, objections: IO[bytes]
    ) -> None:
        self._process, self._channel, self._objections = process, channel, objections
        self._files: list[str] = []

    def preload(self, what: str) -> None:
        try:
            self._channel.sendall(what.encode())
            with self._channel.makefile("rb") as answers:
                self._files = json.loads(answers.readline())
        except (OSError, ValueError) as error:
            raise UnfitError(self.objection() or "the warm process does not answer") from error

    def require_unused(self, replaced: Iterable[Path]) -> None:
        paths = {path.resolve() for path in replaced}
        names = tuple(path.name for path in paths)
        for file in self._files:
            if file.endswith(names) and Path(file).resolve() in paths:
                raise UnfitError(f"{file} is rewritten")

    @contextmanager
    def placeholder(self, layer: Layer) -> Iterator[list[str]]:
        """The command that has one run forked, in that layer."""
        self._channel.set_inheritable(True)
        arguments = (self._channel.fileno(), layer.folder)
        try:
            yield [sys.executable, "-I", "-S", _PLACEHOLDER, *map(str, arguments)]
        finally:
            self._channel.set_inheritable(False)

    def objection(self) -> str | None:
        """Why the last run, or the last import, does not count."""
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
    """It has imported nothing yet."""
    if containment.kind is not DivertingLayer:  # the others change how Python starts
        raise UnfitError("this system allows no scratch layer")
    program = _program_of(command)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="regtool-")))
        with containment.layer({}, scratch, scratch) as layer:
            bytecode = Path(str(dict(layer.startup)["layer.bytecode"][0]))
        if "TMPDIR" in layer.variables:  # Inductor's import takes note of it
            raise UnfitError("each run has a temporary folder of its own")
        # What Inductor builds to probe the CPU lasts there.
        probes = {"TORCHINDUCTOR_CACHE_DIR": str(bytecode.with_name("probes"))}
        ours, theirs = map(stack.enter_context, socket.socketpair())
        ours.settimeout(timeout)
        objections = stack.enter_context((scratch / "objections").open("a+b", buffering=0))
        orders = {
            "command": list(command),
            "script": program.script,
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
        asking = [*program.python, "-c", "raise SystemExit(1)"]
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
