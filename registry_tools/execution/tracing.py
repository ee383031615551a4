"""The environment in which Python processes write their compiles to a folder."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

STARTUP = Path(__file__).parents[1] / "inprocess" / "startup"

Hook = tuple[str, Sequence[object]]
"""A module of `inprocess`, and literals to call its `install` with."""


@dataclass(frozen=True)
class Tracing:
    variables: dict[str, str]
    """The program's environment needs these variables."""
    folder: Path
    earlier: frozenset[Path]

    def files(self) -> list[Path]:
        return sorted(set(self.folder.glob("*.log")) - self.earlier)


@contextmanager
def tracing(
    environment: Mapping[str, str], startup: Sequence[Hook] = (), scratch: Path | None = None
) -> Iterator[Tracing]:
    """Set up tracing to `scratch`, or else the user's folder of traces, or a temporary one."""
    with tempfile.TemporaryDirectory(prefix="regtool-", ignore_cleanup_errors=True) as temporary:
        name = "TORCH_DTRACE" if environment.get("TORCH_DTRACE") else "TORCH_TRACE"  # as in torch
        folder = Path(scratch or environment.get(name) or temporary).absolute()
        path = [str(STARTUP), *filter(None, [environment.get("PYTHONPATH")])]
        variables = {name: str(folder), "PYTHONPATH": os.pathsep.join(path)}
        if startup:
            file = Path(scratch or temporary, "hooks")
            file.write_text(ascii(list(startup)), encoding="ascii")
            variables["REGTOOL_STARTUP"] = str(file)
        yield Tracing(variables, folder, frozenset(folder.glob("*.log")))
