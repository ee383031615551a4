"""Tells the user what to change on a system that does not let regtool make namespaces."""

import sys
from contextlib import suppress
from pathlib import Path

# Each setting, with the value that forbids them and one that allows them.
_SETTINGS = {
    "user.max_user_namespaces": ("0", "15000"),
    "user.max_mnt_namespaces": ("0", "15000"),
    "user.max_net_namespaces": ("0", "15000"),
    "kernel.unprivileged_userns_clone": ("0", "1"),
    "kernel.apparmor_restrict_unprivileged_userns": ("1", "0"),
}
_CONTAINER_MARKS = (".dockerenv", "run/.containerenv")
_CONTAINER_FLAGS = "--security-opt seccomp=unconfined --security-opt apparmor=unconfined"


def way_to_full_containment(cause: str, root: Path = Path("/")) -> str:
    """Return a sentence of advice. `cause` is why no scratch layer could be entered."""
    steps = []
    if cause.startswith("loopback"):  # root may mount here, but not set up a network
        steps.append("start the container with `--cap-add NET_ADMIN`")
    elif any((root / mark).exists() for mark in _CONTAINER_MARKS):
        steps.append(f"start the container with `{_CONTAINER_FLAGS}`")
    for name, (forbidding, allowing) in _SETTINGS.items():
        with suppress(OSError):
            if (root / "proc/sys" / name.replace(".", "/")).read_text().strip() == forbidding:
                steps.append(f"run `sudo sysctl {name}={allowing}`")
    if not steps:
        steps.append("use Linux 5.12 or later with user namespaces")
        if sys.platform == "linux":
            steps.append("set TMPDIR to a local disk")
    return f"For full containment, {' and '.join(steps)}."
