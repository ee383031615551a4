"""What regtool itself needs to know of the network that a run lacks."""

import re
import socket

import psutil

_TAIL_LINES = 80  # torchrun's summary, and the traceback of the rank above it
_FAILURE = re.compile(
    r"Network is unreachable|No route to host|Connection refused|failure in name resolution"
    r"|Name or service not known|No address associated with hostname|Could not resolve host"
    r"|[Cc]ould(n't| not) (connect to|reach) |Failed to (connect|establish a new connection)"
    r"|<urlopen error \[Errno (?!2\])|\b(Connect|Connection|DistNetwork|LocalEntryNotFound)Error\b"
    r"|\bOfflineModeIsEnabled\b"
    # Landlock refuses a socket with the words that it has for a file.
    r"|(connect|connection|bind|create_server)\b.*\n(.*[~^]\n)?PermissionError: .*denied(?!:)"
)


def looks_like_network_failure(error_text: str) -> bool:
    return bool(_FAILURE.search("\n".join(error_text.splitlines()[-_TAIL_LINES:])))


def own_addresses() -> list[str]:
    entries = (entry for interface in psutil.net_if_addrs().values() for entry in interface)
    addresses = {entry.address for entry in entries if entry.family == socket.AF_INET}
    return sorted(addresses - {"127.0.0.1"})
