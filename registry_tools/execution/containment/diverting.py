"""A layer that takes the run's writes, and in which the replaced files simply are the files."""

import errno
import glob
import json
import os
import socket
import tempfile
from pathlib import Path

import psutil

from registry_tools.execution.containment.caches import header_cache_in
from registry_tools.execution.containment.failures import is_bytecode, refused_in
from registry_tools.execution.containment.layer import Layer, unlock
from registry_tools.execution.containment.uppers import changes_in
from registry_tools.inprocess.entering.mounts import LOWER_KINDS, Mounts

_INTERFACE_VARIABLES = ("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME", "TP_SOCKET_IFNAME")
# A read-only mount; another user's file; a rename between overlays, or of one.
_REFUSALS = (errno.EROFS, errno.EOVERFLOW, errno.EXDEV, errno.EBUSY)


class DivertingLayer(Layer):
    def _prepare(self) -> dict[str, object]:
        mounts, temporary = Mounts(), Path(tempfile.gettempdir())
        self.startup.append(("layer.renames", [sorted(map(str, mounts.points))]))
        if mounts.kind_at(temporary) not in LOWER_KINDS:  # it will be read-only
            self.variables["TMPDIR"] = str(self.caches.temporary)
        if not self._allow_network:
            self.variables |= dict.fromkeys(_INTERFACE_VARIABLES, "lo")
        # Python and pytest both take an empty file for bytecode that is out of date.
        stale = {each: b"" for path in self._replacements for each in _bytecode_of(path)}
        orders = {
            "stand_ins": self._stand_ins(self._replacements | stale),
            "write_through": self._writable,
            "caches": {str(header_cache_in(temporary).resolve()): str(self.caches.headers)},
            "addresses": None if self._allow_network else own_addresses(),
        }
        return {"divert": orders}

    def changes(self) -> dict[Path, Path | None]:
        self.require_entered()
        unlock(self.folder)
        description = self.folder / "view.json"
        if not description.exists():
            return {}
        view = json.loads(description.read_bytes())
        changes = {}
        for top, upper in view["uppers"].items():
            for path, new in changes_in(Path(upper), Path(top)):
                if new and new.lstat().st_mtime_ns == view["copies"].get(str(path)):
                    continue  # a shared file, copied in case that the run would write it
                content = new and self._readable(new)
                if not (is_bytecode(path) or self._is_replacement(path, content)):
                    changes[path] = content
        return changes

    def refusals(self, last_error_line: str) -> list[str]:
        return refused_in(last_error_line, _REFUSALS)

    def _readable(self, new: Path) -> Path:
        if new.is_symlink():  # followed from outside the layer, it would lead to the wrong file
            descriptor, name = tempfile.mkstemp(dir=self.folder)
            with open(descriptor, "wb") as file:
                file.write(b"symbolic link to " + os.readlink(bytes(new)))
            return Path(name)
        if new.is_relative_to(self.folder) and not os.access(new, os.R_OK):
            new.chmod(0o600)
        return new

    def _is_replacement(self, path: Path, content: Path | None) -> bool:
        if content is None or path not in self._replacements:
            return False
        return content.read_bytes() == self._replacements[path]


def own_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, but for 127.0.0.1."""
    entries = (entry for interface in psutil.net_if_addrs().values() for entry in interface)
    addresses = {entry.address for entry in entries if entry.family == socket.AF_INET}
    return sorted(addresses - {"127.0.0.1"})


def _bytecode_of(source: Path) -> list[Path]:
    found = (source.parent / "__pycache__").glob(f"{glob.escape(source.stem)}.*.pyc")
    return [path.resolve() for path in found]
