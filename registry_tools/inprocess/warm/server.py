"""Imports what regtool orders, and forks a run for each placeholder that asks."""

from __future__ import annotations

import atexit
import gc
import json
import logging
import os
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any, NoReturn

from .. import internals
from ..entering import linux
from ..entering.enter import contain, variables_in
from ..importing import after_import, install_hooks
from ..layer import bytecode
from ..origins import origin_of
from ..watching import probe
from .preloading import INDUCTOR, Preloaded


def install(orders: dict[str, Any]) -> None:
    """Serve, and return only in a run: the warm process, in no layer, must not run the program."""
    if sys.argv[0] == "-c":  # regtool is asking whether this Python gets here
        os._exit(0)
    server = _Server(orders)
    try:
        server.serve()
    except BaseException as error:
        server.give_up(f"{type(error).__name__}: {error}")
    install_hooks()  # the run's own, which its environment names
    _trace_to(os.environ.get("TORCH_DTRACE") or os.environ.get("TORCH_TRACE"))


def _trace_to(folder: str | None) -> None:
    handler, log = internals.get("trace handler"), logging.getLogger(internals.TRACE_LOGGER)
    handler.root_dir = folder
    if folder:
        log.addHandler(handler)
    else:
        log.removeHandler(handler)


def _descriptors() -> set[int]:
    names = os.listdir("/proc/self/fd")
    return {int(name) for name in names if os.path.exists(f"/proc/self/fd/{name}")}


def _thaw_if_needed(at_start: set[int]) -> None:
    """Let Python take torch apart at exit, which costs a second, only if something may need that.

    That is where a file is still open, or an object of the program's has a `__del__`.
    """
    trace = internals.get("trace handler").stream
    has_files = _descriptors() - at_start - ({trace.fileno()} if trace else set())
    kinds = {base for kind in set(map(type, gc.get_objects())) for base in kind.__mro__}
    endings = filter(None, (getattr(vars(kind).get("__del__"), "__code__", None) for kind in kinds))
    if has_files or any(origin_of(code.co_filename) == "user" for code in endings):
        gc.unfreeze()


class _Server:
    def __init__(self, orders: dict[str, Any]) -> None:
        self._orders = orders
        self._has_inductor = False
        self._keeper: int | None = None

    def give_up(self, why: str) -> NoReturn:
        """Tell regtool why a warm run would differ from a cold one, and end."""
        try:
            os.write(self._orders["objections"], f"{why}\n".encode(errors="replace"))
            if self._keeper:
                os.kill(self._keeper, signal.SIGTERM)
        finally:
            os._exit(1)

    def serve(self) -> None:
        """Do as regtool orders until it hangs up. Each forked run returns from here."""
        self._regtool = socket.socket(fileno=self._orders["channel"])
        self._preloaded = Preloaded(self._orders["script"], self.give_up)
        os.set_inheritable(self._orders["objections"], False)
        # Its end is in turn the end of a run's keeper, and so of the run.
        linux.signal_at_parents_death(signal.SIGKILL)
        while True:
            order, descriptors, *_ = socket.recv_fds(self._regtool, 4096, 5)
            if not order:
                os._exit(0)
            if not descriptors:
                self._preload(order)
                continue
            placeholder, environment, *streams = descriptors
            if (keeper := os.fork()) == 0:
                os.close(placeholder)
                self._become_run(Path(os.fsdecode(order)), environment, streams)
                return
            with suppress(BrokenPipeError):
                os.write(placeholder, b"%d\n" % keeper)
            status = os.waitstatus_to_exitcode(os.waitpid(keeper, 0)[1])
            with suppress(BrokenPipeError):
                os.write(placeholder, b"%d\n" % status)
            for each in descriptors:
                os.close(each)

    def _preload(self, what: bytes) -> None:
        opened, loader = _descriptors(), (SourceFileLoader.get_data, SourceFileLoader.set_data)
        bytecode.install(self._orders["bytecode"], [])
        gc.disable()  # looking for cycles takes a third of the time of the imports
        if what == b"libraries":
            self._preloaded.import_top_of_script(self._orders["writable"])
        if what == b"inductor":
            self._preloaded.import_inductor()
            self._has_inductor = True
        else:
            self._preloaded.import_dynamo()
            _trace_to(None)
        gc.freeze()
        gc.enable()
        # Each run installs its own.
        SourceFileLoader.get_data, SourceFileLoader.set_data = loader  # type: ignore[method-assign]
        tempfile.tempdir = None
        sys.stdout.flush()
        if os.fstat(1).st_size:
            self.give_up("an import prints")
        if (child := os.fork()) == 0:  # a fork stops OpenBLAS's threads until they are needed
            os._exit(0)
        os.waitpid(child, 0)
        if len(os.listdir("/proc/self/task")) > 1 or _descriptors() != opened:
            self.give_up("an import leaves a thread running, or a file or a device open")
        modules = [each for each in sys.modules.values() if issubclass(type(each), type(sys))]
        # A lazy module would import more if it were asked.
        files = (object.__getattribute__(each, "__dict__").get("__file__") for each in modules)
        answer = json.dumps([each for each in files if isinstance(each, str)])
        self._regtool.sendall(answer.encode() + b"\n")

    def _become_run(self, layer: Path, environment: int, streams: list[int]) -> None:
        self._regtool.close()
        warnings = Path("/proc/self/fd/2").read_bytes()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        os.write(2, warnings)
        # Only the differences, since an import may have set variables too.
        os.environb.update(variables_in(environment).items() - variables_in().items())
        contain(layer, self._orders["command"])
        self._keeper = os.getppid()
        probe.install()
        self._preloaded.watch_program()
        if not self._has_inductor:
            after_import(INDUCTOR, lambda _: self.give_up("inductor"))
        atexit.register(_thaw_if_needed, _descriptors())
