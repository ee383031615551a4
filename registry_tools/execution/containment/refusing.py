"""Layers for a system that cannot divert writes. An import hook shows the replaced files."""

import errno
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from registry_tools.errors import RegtoolError
from registry_tools.execution.containment.layer import Layer, header_cache_in
from registry_tools.execution.containment.refusals import could_write, is_bytecode, refused_in

_SHARED_MEMORY = "/dev/shm"  # semaphores are files there


class _HookedLayer(Layer):
    def __init__(self, folder: Path, replacements: Mapping[Path, bytes], scratch: Path) -> None:
        super().__init__(folder, replacements, scratch)
        self._temporary = folder / "tmp"
        headers = header_cache_in(self._temporary)
        headers.parent.mkdir(parents=True)
        headers.symlink_to(self._cache / "headers")
        self.variables["TMPDIR"] = str(self._temporary)
        self.startup.append(("layer.overlay", [self._stand_ins(self._replacements)]))


class OpenLayer(_HookedLayer):
    """Contains nothing."""

    def command(self, command: Sequence[str]) -> list[str]:
        return list(command)


class RefusingLayer(_HookedLayer):
    def __init__(self, folder: Path, replacements: Mapping[Path, bytes], scratch: Path) -> None:
        if Path.cwd().is_relative_to(os.path.realpath(_SHARED_MEMORY)):
            raise RegtoolError(
                f"On this system, files in {_SHARED_MEMORY} cannot be kept from a program's writes."
                " Run it from another folder."
            )
        super().__init__(folder, replacements, scratch)
        self._log = folder / "refused" / "paths"
        self._log.parent.mkdir()
        self._log.touch()
        own = (self._scratch, self._cache, self._temporary, self._log.parent)
        changeable = [*map(str, own), os.path.realpath(_SHARED_MEMORY)]
        overwritable = ["/dev", "/proc"]
        self._order("refuse", changeable=changeable, overwritable=overwritable)
        self.startup.append(("layer.attempts", [str(self._log), changeable + overwritable]))

    def refusals(self, last_error_line: str) -> list[str]:
        noted = os.fsdecode(self._log.read_bytes()).split("\0")[:-1]
        paths = [path for path in noted if could_write(path) and not is_bytecode(Path(path))]
        paths += refused_in(last_error_line, (errno.EACCES, errno.EXDEV))
        return list(dict.fromkeys(paths))
