"""What `regtool corpus sweep` saw of torch's and CPython's own samples. Facts only, no text."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from packaging.version import Version
from pydantic import BaseModel, Field

from registry_tools.corpus.scripts import VersionText
from registry_tools.support.files import read_bytes
from registry_tools.support.stored import json_in_rows, read_model
from registry_tools.support.writing import write_atomically
from registry_tools.torches.source import TorchSource

SampleOutcome = Literal["compiles", "breaks", "raises", "crashes", "not-traced", "lost"]
"""What a sample did when compiled in default mode, without `fullgraph=True`.

compiles: Dynamo traced it with no break. breaks: it showed a break, and went on as eager does.
raises: it ended in an error, which for an invalid sample is only right. crashes: that error came
from Dynamo's own code. not-traced: Dynamo left it alone and said nothing. lost: its process hung
or died. With an `error` that was under Dynamo; with none it was in eager, and nothing is known.
"""

_FOLDER = "sweeps"
_REMEDY = "Delete it, and record that release again with `regtool corpus sweep`."
_Id = Annotated[str, Field(pattern=r"^GB\d{4,}$")]
_Name = Annotated[str, Field(pattern=r"^[\w./-]+$")]


class Sample(NamedTuple):
    name: str
    """The name is a series and a number, such as `op/corrcoef/3`, as `corpus sweep` takes it."""
    function: str
    """What it calls, as a user writes it: `torch.corrcoef` or `Tensor.allclose`."""
    outcome: SampleOutcome
    ids: tuple[str, ...] = ()
    """The ids of the breaks that a user would see, the cause first."""
    fails_in_eager: bool = False
    """Whether it is invalid. That need not be why it broke: valid ones may break alike."""
    hints: tuple[str, ...] = ()
    """The classes of the shared hints in the first break's message, such as `USER_ERROR`."""
    error: str | None = None
    """The error's class and its place in torch are kept if compiling changed how the call ends."""


class Alike(BaseModel):
    """Samples of one series that did the same."""

    numbers: list[int]
    outcome: SampleOutcome
    ids: tuple[_Id, ...] = ()
    fails_in_eager: bool = False
    hints: tuple[str, ...] = ()
    error: str | None = None


class SeriesResults(BaseModel):
    function: _Name
    results: list[Alike]


class SweepFile(BaseModel):
    """A file that `regtool corpus sweep` writes."""

    version: Literal[1]
    release: VersionText
    python: VersionText
    dynamo: str = Field(default="", description="A hash of the Dynamo that ran.")
    series: dict[_Name, SeriesResults] = Field(description="A sample's name is `SERIES/NUMBER`.")


@dataclass(frozen=True)
class Sweep:
    release: str
    python: str
    samples: list[Sample]
    path: Path | None = None
    dynamo: str = ""

    @cached_property
    def by_function(self) -> dict[str, list[Sample]]:
        groups: dict[str, list[Sample]] = {}
        for sample in self.samples:
            groups.setdefault(sample.function, []).append(sample)
        return groups


def dynamo_hash(torch: TorchSource) -> str:
    """Return a hash of Dynamo's source, since a checkout keeps its release number as it changes."""
    paths = sorted(torch.dynamo.rglob("[!.]*.py"), key=Path.as_posix)
    texts = (read_bytes(path).replace(b"\r", b"") for path in paths if path.is_file())
    return hashlib.sha256(b"\0".join(texts)).hexdigest()[:16]


def _read(path: Path) -> Sweep:
    stored = read_model(path, SweepFile, _REMEDY)
    samples = [
        Sample(f"{name}/{n}", series.function, x.outcome, x.ids, x.fails_in_eager, x.hints, x.error)
        for name, series in stored.series.items()
        for x in series.results
        for n in x.numbers
    ]
    return Sweep(stored.release, stored.python, samples, path, stored.dynamo)


def read_sweeps(*roots: Path) -> list[Sweep]:
    """Return one sweep for each release, the oldest first. A later folder's sweep wins."""
    paths = (path for root in roots for path in sorted((root / _FOLDER).glob("[!.]*.json")))
    sweeps = {sweep.release: sweep for sweep in map(_read, paths)}
    return sorted(sweeps.values(), key=lambda sweep: Version(sweep.release))


def sweep_of(release: str | None, roots: Iterable[Path]) -> Sweep | None:
    paths = [path for root in roots if (path := root / _FOLDER / f"{release}.json").is_file()]
    found = _read(paths[-1]) if paths else None
    return found if found and found.release == release else None


def write_sweep(root: Path, sweep: Sweep) -> Path:
    series: dict[str, SeriesResults] = {}
    groups: dict[Sample, Alike] = {}
    for sample in sweep.samples:
        name, _, number = sample.name.rpartition("/")
        own = series.setdefault(name, SeriesResults(function=sample.function, results=[]))
        if (key := sample._replace(name=name)) not in groups:
            groups[key] = Alike.model_validate({"numbers": [], **sample._asdict()})
            own.results.append(groups[key])
        groups[key].numbers.append(int(number))
    head = {"version": 1, "release": sweep.release, "python": sweep.python, "dynamo": sweep.dynamo}
    rows = {name: each.model_dump(exclude_defaults=True) for name, each in series.items()}
    path = root / _FOLDER / f"{sweep.release}.json"
    write_atomically(path, json_in_rows(head, "series", rows))
    return path
