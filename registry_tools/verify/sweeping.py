"""Running torch's and CPython's own samples in eager and compiled, and judging what each did."""

import difflib
import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from registry_tools.callsites.scan import shared_hints
from registry_tools.corpus.samples import Sample, SampleOutcome, Sweep, dynamo_hash
from registry_tools.execution.jobs import Job, Raised, Report
from registry_tools.execution.pool import Pool
from registry_tools.messages.identify import Identifier
from registry_tools.registry.models import classify_hints
from registry_tools.registry.reader import read_registry
from registry_tools.support.errors import RegtoolError
from registry_tools.support.terminal import one_line
from registry_tools.torches.interpreter import Interpreter
from registry_tools.torches.source import TorchSource
from registry_tools.verify.runs import Run

DEFAULT_SECONDS = 10.0

_MODULE = "_regtool.sweep.running"
_SCRIPT = f"import sys\nfrom {_MODULE} import main\nmain(*sys.argv[1:])\n"
_KILLED = "a hang or a kill while compiling"
_SERIES_IN_A_JOB = 40
# Each sample has a limit of its own. This is for one that hangs without using the processor.
_SECONDS_FOR_A_JOB = 900

Chosen = dict[str, list[int]]
"""The numbers of each series' samples; none stands for those that a whole sweep takes."""


class ShownSample(NamedTuple):
    """A sample, with the texts that are shown and never stored."""

    sample: Sample
    code: str = ""
    eager: Raised | None = None
    message: str = ""


@dataclass
class Swept:
    """What a sweep ran, and what it could not."""

    tried: list[ShownSample] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    """A sentence for each source that gave no samples."""
    troubles: dict[str, str] = field(default_factory=dict)
    """Why a series could not make all its samples."""

    @property
    def samples(self) -> list[Sample]:
        return [each.sample for each in self.tried]

    @property
    def remarks(self) -> list[str]:
        troubles = self.troubles.items()
        return [*self.missing, *(f"{name} is cut short: {one_line(why)}" for name, why in troubles)]


def _outcome(run: Run, eager: Raised | None) -> SampleOutcome:
    if (error := run.error) and not (eager and error.name == eager.name):
        # A plain error about an invalid sample blames nobody, even if eager's has another class.
        is_plain = eager and error.module == "builtins" and error.name != "AssertionError"
        is_internal = run.outcome in ("internal-error", "backend-failure")
        return "crashes" if is_internal and not is_plain else "raises"
    if run.report.logged or run.sightings:
        return "breaks"
    if run.error:
        return "raises"
    return "compiles" if run.report.graphs else "not-traced"


def _error(run: Run, eager: Raised | None, origin: str) -> str | None:
    if run.error is None or (eager and run.error.name == eager.name):
        return None
    name, inner = run.error.name, run.error.text.partition(":")[0]
    if name == "InternalTorchDynamoError" and inner.isidentifier():
        name = inner
    return f"{name} in {origin}" if origin else name


def _lacking(source: str, cause: str, python: str) -> str:
    if cause == "test":
        remedy = (
            f"{python} lacks CPython's `test` package. Install it (on Debian, "
            "libpython3.N-testsuite), or name another interpreter with --python."
        )
    elif cause.isidentifier():
        remedy = f"they need {cause}. Run `{python} -m pip install expecttest hypothesis numpy`."
    else:
        remedy = cause
    return f"No samples of {source}: {remedy}"


def _choose(names: Iterable[str], functions: Mapping[str, str], missing: Sequence[str]) -> Chosen:
    chosen: Chosen = {}
    whole: Chosen = {}
    for name in names:
        series, _, number = name.rpartition("/")
        if series in functions and number.isdecimal() and len(number) < 10:
            chosen[series] = sorted({*chosen.get(series, ()), int(number)})
        elif found := [
            each
            for each, function in functions.items()
            if name in (each, function, each.partition("/")[0])
        ]:
            whole |= {each: [] for each in found}
        else:
            close = difflib.get_close_matches(name, sorted({*functions.values()}), 1)
            advice = f"Did you mean {close[0]}?" if close else "Name one like torch.corrcoef."
            raise RegtoolError(" ".join([f"There is no sample of {name!r}.", advice, *missing]))
    return chosen | whole


class _Sweeper:
    """One sweep, which hands the series to jobs until each has finished or is cut short."""

    def __init__(self, pool: Pool, folder: str, seconds: float) -> None:
        self._pool, self._folder, self._seconds = pool, Path(folder), seconds
        self._identifier = Identifier(read_registry(pool.torch.require_registry()).id_of_type)
        self._hint_classes = shared_hints(pool.torch).hint_classes
        self._functions: dict[str, str] = {}
        self._done: set[str] = set()
        self._swept = Swept()

    def _journals(self, orders: Sequence[object]) -> Iterator[tuple[list[Any], Report]]:
        paths = [self._folder / f"{number}.jsonl" for number in range(len(orders))]
        jobs = [
            Job(
                mode="compiled", text=_SCRIPT, file_name="job.py", arguments=(json.dumps(x), str(p))
            )
            for x, p in zip(orders, paths, strict=True)
        ]
        reports = self._pool.run(jobs, "Sweeping")
        for job, path in zip(jobs, paths, strict=True):
            report, lines = reports[job], []
            with suppress(OSError, ValueError):  # a kill may have cut the last line short
                for line in path.read_bytes().splitlines():
                    lines.append(json.loads(line))
            path.unlink(missing_ok=True)
            if report.exceptions:
                report.detail = f"raised {report.exceptions[-1].summary}"
            if not lines:
                raise RegtoolError(f"The sweep could not start: it {report.detail}.")
            yield lines, report

    def _judge(
        self, name: str, function: str, eager: Raised | None, ran: dict[str, Any]
    ) -> ShownSample:
        run = Run(Report.model_validate(ran["report"]), self._identifier)
        texts = run.sightings[0].message.hints if run.sightings else []
        hints = {x.hint_class for x in classify_hints(texts, self._hint_classes) if x.hint_class}
        sample = Sample(
            name,
            function,
            _outcome(run, eager),
            tuple(run.ids),
            eager is not None,
            tuple(sorted(hints)),
            _error(run, eager, ran["origin"]),
        )
        message = run.shown_text(run.ids[0] if run.ids else None)
        if sample.error and run.error and run.report.logged:
            message += f"\n\n{run.error.summary}"
        return ShownSample(sample, ran["code"], eager, message)

    def _take(self, lines: list[Any], report: Report, waiting: Chosen) -> None:
        """Take in a job's journal. If the job died, one sample is lost, and the rest wait."""
        told: dict[str, dict[str, Any]] = {}
        for line in lines:
            if "trouble" in line:
                self._swept.troubles[line["series"]] = line["trouble"]
            if "sample" in line:
                told.setdefault(line["sample"], {}).update(line)
            if "finished" in line:
                del waiting[line["series"]]
        self._done.update(told)
        for name, ran in told.items():
            function = self._functions[ran["series"]]
            eager = Raised.model_validate(ran["eager"]) if ran.get("eager") else None
            if "report" in ran:
                self._swept.tried.append(self._judge(name, function, eager, ran))
            elif "is_void" not in ran:
                error = _KILLED if "code" in ran else None
                lost = Sample(name, function, "lost", fails_in_eager=bool(eager), error=error)
                ending = f"Its process {report.detail}."
                self._swept.tried.append(ShownSample(lost, ran.get("code", ""), eager, ending))
        if not {"sample", "finished"} & (last := lines[-1]).keys():
            self._swept.troubles[last["series"]] = f"its process {report.detail}"
            del waiting[last["series"]]

    def sweep(self, names: Sequence[str]) -> Swept:
        [([listed], _)] = self._journals([None])
        self._functions, python = listed["functions"], self._pool.interpreter.executable
        self._swept.missing = [_lacking(x, why, python) for x, why in listed["missing"].items()]
        everything: Chosen = {name: [] for name in self._functions}
        waiting = _choose(names, self._functions, self._swept.missing) if names else everything
        while pending := list(waiting.items()):
            orders = []
            for start in range(0, len(pending), _SERIES_IN_A_JOB):
                own = dict(pending[start : start + _SERIES_IN_A_JOB])
                done = [name for name in self._done if name.rpartition("/")[0] in own]
                orders.append({"series": own, "done": done, "seconds": self._seconds})
            for lines, report in self._journals(orders):
                self._take(lines, report, waiting)
        return self._swept


def sweep(
    interpreter: Interpreter, names: Sequence[str], *, jobs: int | None, seconds: float | None
) -> Swept:
    """Run the samples, series, kinds of series or functions of these names, or else all."""
    seconds = seconds or DEFAULT_SECONDS
    timeout = _SECONDS_FOR_A_JOB + seconds
    with (
        tempfile.TemporaryDirectory(prefix="regtool-") as folder,
        Pool(interpreter, jobs=jobs, timeout=timeout, use_cache=False, preload=[_MODULE]) as pool,
    ):
        swept = _Sweeper(pool, folder, seconds).sweep(names)
    if not swept.tried:
        remedy = "Name a function, such as torch.corrcoef, to see the samples that it has."
        raise RegtoolError(" ".join(["No sample ran.", *(swept.remarks or [remedy])]))
    return swept


def as_stored(swept: Swept, interpreter: Interpreter, earlier: Sweep | None) -> Sweep:
    """Return the sweep to store. A missing source keeps what the same Dynamo gave earlier."""
    torch, samples = TorchSource.at(interpreter.torch_root), swept.samples
    if not torch.version:
        raise RegtoolError(f"{torch.label} has no release number to record it under.")
    dynamo = dynamo_hash(torch)
    if swept.missing and earlier and earlier.dynamo == dynamo:
        kinds = {each.name.partition("/")[0] for each in samples}
        samples += [each for each in earlier.samples if each.name.partition("/")[0] not in kinds]
    return Sweep(torch.version, interpreter.python_version, samples, dynamo=dynamo)
