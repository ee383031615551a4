"""Keeps the runs of a user's program from their files and network, as well as the system allows."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from registry_tools.execution.containment.caches import caches_for_run
from registry_tools.execution.containment.diverting import DivertingLayer
from registry_tools.execution.containment.layer import Layer, SetupError, layer_folder
from registry_tools.execution.containment.obstacles import way_to_full_containment
from registry_tools.execution.containment.refusing import OpenLayer, RefusingLayer
from registry_tools.inprocess.entering.mounts import Mounts
from registry_tools.support.cache import cache_dir
from registry_tools.support.errors import RegtoolError

_NEVER_CONTAINED = "devices, the kernel's settings, and what other processes and services do for it"
_OPEN = (
    "Nothing is contained: each run uses the network, writes, renames and deletes your real files,"
    " and starts from what the run before it left."
)


@dataclass(frozen=True)
class Containment:
    """A way to contain runs on this system, which makes a layer for each."""

    notice: str
    """This tells the user what is contained, before the first run."""
    kind: type[Layer]
    parent: Path
    """The folder in which layers are made."""
    allow_network: bool = False

    @contextmanager
    def layer(
        self, replacements: Mapping[Path, bytes], scratch: Path, kernels: Path | None = None
    ) -> Iterator[Layer]:
        """Make the layer of one run, which sees `replacements` in place of those files.

        What it writes in the folder `scratch` is really written. So are the compilers' caches, in
        `kernels` or else in a folder that goes with the layer.
        """
        with ExitStack() as stack:
            try:
                folder = stack.enter_context(layer_folder(self.parent))
                # Not in `parent`, which may be /dev/shm, where kernels often may not be executed.
                own = stack.enter_context(layer_folder(Path(tempfile.gettempdir())))
                caches = stack.enter_context(caches_for_run(own, kernels))
                layer = self.kind(folder, replacements, scratch, caches, self.allow_network)
            except OSError as error:
                raise SetupError(f"{error.filename or self.parent}: {error.strerror}") from error
            stack.callback(layer.drop_unfinished_kernels)
            yield layer
            layer.require_entered()


def choose_containment(*, allow_none: bool = False, allow_network: bool = False) -> Containment:
    """Return the best way that works here: to divert, to refuse, or with `allow_none` neither."""
    best, cause = _best(allow_network)
    if best:
        return best
    advice = way_to_full_containment(cause)
    if not allow_network and (networked := _best(allow_network=True)[0]):
        if allow_none:
            return networked
        raise RegtoolError(
            f"This system cannot keep the program from the network ({cause}). {advice} Or pass"
            " --allow-network, to contain only its writes."
        )
    if allow_none:
        return Containment(_OPEN, OpenLayer, Path(tempfile.gettempdir()), allow_network=True)
    raise RegtoolError(
        f"This system can neither divert nor refuse the program's writes ({cause}). {advice} Or"
        " pass --uncontained, to run on your real files and network."
    )


def _best(allow_network: bool) -> tuple[Containment | None, str]:
    """Find the first way that works, and the reason if it is not a scratch layer."""
    if sys.platform != "linux":
        return None, "it is not Linux"
    temporary = Path(tempfile.gettempdir())
    causes = []
    # Not every file system can hold an overlay's writes: a container's root cannot, nor NFS.
    for parent in (temporary, cache_dir(), Path("/dev/shm")):
        diverting = Containment("", DivertingLayer, parent, allow_network)
        if not (cause := _fault_of(diverting)):
            return replace(diverting, notice=_diverted_notice(allow_network)), ""
        causes.append(cause)
    cause = next((each for each in causes if each.startswith("loopback")), causes[0])
    notice = _refused_notice(cause, allow_network)
    refusing = Containment(notice, RefusingLayer, temporary, allow_network)
    return None if _fault_of(refusing) else refusing, cause


def _diverted_notice(allow_network: bool) -> str:
    notice = (
        "What the program writes, renames or deletes goes to a scratch layer, and is thrown away"
        " after each run."
    )
    if mounts := Mounts().without_overlay():
        named = ", ".join(f"{mount.point} ({mount.kind})" for mount in mounts)
        notice += f" Writes are refused where no overlay is known to be safe: {named}."
    if allow_network:
        return f"{notice} Not contained: the network, {_NEVER_CONTAINED}."
    return (
        f"{notice} Its network is a loopback of its own. Not contained: Unix sockets that have a"
        f" path, {_NEVER_CONTAINED}."
    )


def _refused_notice(cause: str, allow_network: bool) -> str:
    if allow_network:
        network = "Not contained: the network"
    else:
        network = "So is TCP, also on loopback. Not contained: UDP, Unix and other sockets"
    return (
        f"This system allows no scratch layer ({cause}), so the program's writes are refused,"
        f" except in a temporary folder of its own ($TMPDIR). {network}, /dev/shm, the modes and"
        f" times of files, {_NEVER_CONTAINED}. {way_to_full_containment(cause)}"
    )


def _fault_of(containment: Containment) -> str | None:
    """Try the containment on a command that writes a file, and return why it fails, if it does."""
    try:
        with layer_folder(containment.parent) as folder:
            scratch, file = folder / "scratch", folder / "written"
            scratch.mkdir()
            with containment.layer({}, scratch) as layer:
                command = layer.command(["/bin/sh", "-c", 'echo > "$0"', str(file)])
                ended = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
            if file.exists():
                return "a write went through"
    except SetupError as error:
        return error.cause
    except OSError as error:
        return f"{containment.parent}: {error.strerror}"
    if ended.returncode and containment.kind is DivertingLayer:
        return "no overlay can be mounted"
    return None
