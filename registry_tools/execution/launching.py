"""Running one command again and again, each time in a layer of its own."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from registry_tools.execution.containment.choosing import Containment
from registry_tools.execution.containment.layer import Layer
from registry_tools.execution.tracing import Hook
from registry_tools.execution.warming import UnfitError, Warm, warming
from registry_tools.execution.watch import Watched, capture

# These libraries would else try the network for minutes, before they use their caches or fail.
_OFFLINE = {"HF_HUB_OFFLINE": "1", "WANDB_MODE": "offline"}


class Launcher:
    """Runs a command, as a fork of a warm process for as long as that makes no difference."""

    def __init__(
        self, command: Sequence[str], containment: Containment, timeout: float | None
    ) -> None:
        self.command, self.containment, self.timeout = command, containment, timeout
        self.why_cold: str | None = None
        """Once it is set, each run imports for itself, and its first compile takes longer."""
        self._variables = {"PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED", "0")}
        if not containment.allow_network:
            self._variables |= _OFFLINE
        self._warm: Warm | None = None
        self._warming = ExitStack()

    @contextmanager
    def run(
        self, files: Mapping[Path, bytes], folder: Path, hook: Hook, kernels: Path | None = None
    ) -> Iterator[tuple[Watched, Layer]]:
        """Run the command with `files` in place of the real ones, and its output in `folder`.

        The compiler keeps its graphs and kernels in `kernels`, or else starts with none.
        """
        given, objection = set(folder.iterdir()), None
        while True:
            warm = self._warm_for(files, objection)
            with self.containment.layer(files, folder, kernels) as layer:
                command = warm.placeholder(layer) if warm else layer.command(self.command)
                variables, startup = self._variables | layer.variables, [*layer.startup, hook]
                watched = capture(command, folder, variables, startup, self.timeout)
                if not (objection := warm.objection() if warm else None):
                    yield watched, layer
                    return
            for path in set(folder.iterdir()) - given:
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()

    def stay_cold(self, why: str) -> None:
        self.why_cold = why
        self.close()

    def close(self) -> None:
        """End the warm process, if there is one."""
        self._warm = None
        self._warming.close()

    def _warm_for(self, files: Mapping[Path, bytes], objection: str | None) -> Warm | None:
        """Return the warm process, unless it is unfit for these files or the last run objects."""
        if self.why_cold:
            return None
        try:
            self._warm = self._warm or self._start()
            # The first run to need it is made again, so every run that uses it finds it there.
            if objection == "inductor":
                self._warm.preload("inductor")
            elif objection:
                raise UnfitError(objection)
            self._warm.require_unused(files)
        except UnfitError as error:
            self.stay_cold(str(error))
        return self._warm

    def _start(self, preloading: str = "libraries") -> Warm:
        """Start a warm process with the script's libraries, or failing that with only torch."""
        starting = warming(self.command, self.containment, self._variables, self.timeout)
        warm = self._warming.enter_context(starting)
        try:
            warm.preload(preloading)
        except UnfitError:
            if preloading == "torch":
                raise
            self.close()
            return self._start("torch")
        return warm
