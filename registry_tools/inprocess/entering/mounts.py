"""What is mounted where, and which of it may be given to an overlay."""

import os
import re
from pathlib import Path
from typing import NamedTuple

# Others are never tried: GPFS accepts the mount, and can then panic the machine.
UPPER_KINDS = frozenset({"btrfs", "ext2", "ext3", "ext4", "f2fs", "tmpfs", "xfs", "zfs"})
LOWER_KINDS = UPPER_KINDS | {"devtmpfs", "nfs", "nfs4", "overlay", "virtiofs"}
_NOT_FOR_DATA = ("/proc", "/sys", "/dev", "/run", "/boot")


class Mount(NamedTuple):
    point: Path
    kind: str
    is_writable: bool


class Mounts:
    def __init__(self) -> None:
        self._by_id = {}
        for line in filter(None, Path("/proc/self/mountinfo").read_bytes().split(b"\n")):
            fields = line.split(b" ")
            point = re.sub(rb"\\([0-7]{3})", lambda x: bytes([int(x[1], 8)]), fields[4])
            kind = os.fsdecode(fields[fields.index(b"-") + 1])
            mount = Mount(Path(os.fsdecode(point)), kind, fields[5].startswith(b"rw"))
            self._by_id[int(fields[0])] = mount
        self.points = {mount.point for mount in self._by_id.values()}

    def kind_at(self, path: Path) -> str:
        """Ask the kernel which mount the path is on, since one mount can cover another."""
        descriptor = os.open(path, os.O_PATH)
        try:
            details = Path(f"/proc/self/fdinfo/{descriptor}").read_text()
        finally:
            os.close(descriptor)
        found = re.search(r"mnt_id:\s*(\d+)", details)
        mount = self._by_id.get(int(found[1])) if found else None
        return mount.kind if mount else "unknown"

    def without_overlay(self) -> list[Mount]:
        """List the mounts that could hold a user's data, and that a run can only read."""
        return [
            mount
            for mount in {each.point: each for each in self._by_id.values()}.values()
            if mount.is_writable
            and mount.kind not in (*LOWER_KINDS, "autofs")
            and not any(map(mount.point.is_relative_to, _NOT_FOR_DATA))
        ]
