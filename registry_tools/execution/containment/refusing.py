"""Layers for a system that cannot divert writes. An import hook shows the replaced files."""

import errno
import os
from pathlib import Path

from registry_tools.execution.containment.failures import could_write, is_bytecode, refused_in
from registry_tools.execution.containment.layer import Layer
from registry_tools.support.errors import RegtoolError

_SHARED_MEMORY = "/dev/shm"  # semaphores are files there


class OpenLayer(Layer):
    """A layer that contains nothing."""

    def _prepare(self) -> dict[str, object]:
        self.variables["TMPDIR"] = str(self.caches.temporary)
        self.startup.append(("layer.stand_ins", [self._stand_ins(self._replacements)]))
        return {}


class RefusingLayer(OpenLayer):
    """A layer in which Landlock refuses the writes and the TCP of a run."""

    def _prepare(self) -> dict[str, object]:
        if Path.cwd().is_relative_to(os.path.realpath(_SHARED_MEMORY)):
            raise RegtoolError(
                f"On this system, files in {_SHARED_MEMORY} cannot be kept from a program's writes."
                " Run it from another folder."
            )
        super()._prepare()
        self._log = self.folder / "refused" / "paths"
        self._log.parent.mkdir()
        self._log.touch()
        changeable = [*self._writable, str(self._log.parent), os.path.realpath(_SHARED_MEMORY)]
        overwritable = ["/dev", "/proc"]
        self.startup.append(("layer.attempts", [str(self._log), changeable + overwritable]))
        folders = {"changeable": changeable, "overwritable": overwritable}
        return {"refuse": {**folders, "tcp": not self._allow_network}}

    def refusals(self, last_error_line: str) -> list[str]:
        noted = os.fsdecode(self._log.read_bytes()).split("\0")[:-1]
        paths = [path for path in noted if could_write(path) and not is_bytecode(Path(path))]
        paths += refused_in(last_error_line, (errno.EACCES, errno.EXDEV))
        return list(dict.fromkeys(paths))
