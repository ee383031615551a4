"""Makes a new network namespace look like this machine with its cables pulled."""

import fcntl
import os
import socket
import struct
from contextlib import suppress
from pathlib import Path

HOSTS = Path("/etc/hosts")
_SET_FLAGS, _SET_ADDRESS, _SET_MASK = 0x8914, 0x8916, 0x891C
_UP = 1


def bring_up(addresses: list[str]) -> None:
    """Start loopback, also with the machine's own `addresses`, which launchers hand to ranks."""
    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        try:
            fcntl.ioctl(handle, _SET_FLAGS, struct.pack("16sH22x", b"lo", _UP))
            for number, address in enumerate(addresses):
                for request, value in ((_SET_ADDRESS, address), (_SET_MASK, "255.255.255.255")):
                    fields = (b"lo:%d" % number, socket.AF_INET, socket.inet_aton(value))
                    fcntl.ioctl(handle, request, struct.pack("16sH2x4s16x", *fields))
        except OSError as error:
            raise OSError(error.errno, error.strerror, "loopback") from error


def hosts_with_own_name() -> bytes:
    """Return a hosts file in which the machine's name, which only DNS may know, is loopback."""
    name = socket.gethostname()
    short = name.partition(".")[0]
    names = {name, short}
    if (master := os.environ.get("MASTER_ADDR", "")).startswith(f"{short}."):
        names.add(master)
    hosts = os.fsencode(f"127.0.0.1 localhost\n127.0.0.1 {' '.join(sorted(names))}\n")
    hosts += b"::ffff:127.0.0.1 mapped.localhost\n"  # or c10d warns that its peers have no name
    with suppress(OSError):
        hosts += HOSTS.read_bytes()
    return hosts
