"""Running one command again and again, each time in a layer of its own."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from registry_tools.execution.containment.choosing import Containment
from registry_tools.execution.containment.layer import Layer
from registry_tools.execution.tracing import Hook
from registry_tools.execution.watch import Watched, watch


@dataclass
class Launcher:
    command: Sequence[str]
    containment: Containment
    timeout: float | None

    @contextmanager
    def run(
        self, files: Mapping[Path, bytes], folder: Path, hook: Hook, kernels: Path | None = None
    ) -> Iterator[tuple[Watched, Layer]]:
        """Run the command with `files` in place of the real ones, and its output in `folder`.

        The compiler keeps its graphs and kernels in `kernels`, or else starts with none.
        """
        seed = {"PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED", "0")}
        with self.containment.layer(files, folder) as layer:
            with watch(
                layer.command(self.command),
                environment=seed | layer.variables,
                startup=[*layer.startup, hook],
                capture=folder,
                timeout=self.timeout,
                wait=10,
            ) as watched:
                pass
            yield watched, layer


@contextmanager
def launching(
    command: Sequence[str], containment: Containment, timeout: float | None
) -> Iterator[Launcher]:
    yield Launcher(command, containment, timeout)
