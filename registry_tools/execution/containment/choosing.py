"""Keeps the runs of a user's program from changing their files, as well as the system allows."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from registry_tools.cache import cache_dir
from registry_tools.errors import RegtoolError
from registry_tools.execution.containment.diverting import DivertingLayer
from registry_tools.execution.containment.layer import Layer, SetupError, layer_folder
from registry_tools.execution.containment.refusing import OpenLayer, RefusingLayer

_DIVERTED = (
    "What the program writes, renames or deletes goes to a scratch layer, and is thrown away after"
    " each run. Not contained: the network, devices, the kernel's settings, and what other"
    " processes and services do for it."
)
_REFUSED = (
    "This system allows no scratch layer ({cause}), so the program's writes are refused, except in"
    " a temporary folder of its own ($TMPDIR). Not contained: the network, devices, /dev/shm, the"
    " modes and times of files, the kernel's settings, and what other processes and services do for"
    " it."
)
_OPEN = (
    "Nothing is contained: each run writes, renames and deletes your real files, and starts from"
    " what the run before it left."
)


@dataclass(frozen=True)
class Containment:
    notice: str
    """To be said before the first run."""
    kind: type[Layer]
    parent: Path
    """The folder in which layers are made."""

    @contextmanager
    def layer(
        self, replacements: Mapping[Path, bytes], scratch: Path, kernels: Path | None = None
    ) -> Iterator[Layer]:
        """For one run, which sees `replacements` in place of those files.

        What it writes in the folder `scratch` is really written.
        """
        with ExitStack() as stack:
            try:
                folder = stack.enter_context(layer_folder(self.parent))
                layer = self.kind(folder, replacements, scratch)
            except OSError as error:
                raise SetupError(f"{error.filename or self.parent}: {error.strerror}") from error
            yield layer
            layer.require_entered()


def choose_containment(*, allow_none: bool = False, allow_network: bool = False) -> Containment:
    """The best that works here: writes are diverted, or refused, or with `allow_none` let be."""
    temporary = Path(tempfile.gettempdir())
    causes = ["it is not Linux"]
    if sys.platform == "linux":
        causes = []
        # Not every file system can hold an overlay's writes: a container's root cannot, nor NFS.
        for parent in (temporary, cache_dir(), Path("/dev/shm")):
            diverting = Containment(_DIVERTED, DivertingLayer, parent)
            if not (cause := _fault_of(diverting)):
                return diverting
            causes.append(cause)
        refusing = Containment(_REFUSED.format(cause=causes[0]), RefusingLayer, temporary)
        if not (cause := _fault_of(refusing)):
            return refusing
        causes[1:] = [cause]
    if allow_none:
        return Containment(_OPEN, OpenLayer, temporary)
    raise RegtoolError(
        f"This system can neither divert nor refuse the program's writes ({'; '.join(causes)})."
        " Use Linux with user namespaces or Landlock, or pass --uncontained to run on your real"
        " files."
    )


def _fault_of(containment: Containment) -> str | None:
    """Tries it on a command that writes a file."""
    with tempfile.TemporaryDirectory(prefix="regtool-") as name:
        scratch, file = Path(name, "scratch"), Path(name, "written").resolve()
        scratch.mkdir()
        try:
            with containment.layer({}, scratch) as layer:
                command = layer.command(["/bin/sh", "-c", 'echo > "$0"', str(file)])
                subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
                diverted = file in layer.changes()
        except SetupError as error:
            return error.cause
        if file.exists():
            return "a write went through"
    return None if diverted or containment.kind is RefusingLayer else "no overlay can be mounted"
