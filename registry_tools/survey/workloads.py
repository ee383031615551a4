"""The programs that the survey runs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from registry_tools.execution.jobs import Job
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_text, read_toml

PROGRAMS = Path(__file__).with_name("programs")

_MODELS = ("transformers.modeling_utils", "transformers.generation.utils")
# Importing these takes longer than compiling a tiny model, so a worker does it once for all.
PRELOADED = {
    "transformers": _MODELS,
    "peft": ("peft", *_MODELS),
    "diffusers": ("diffusers.models.modeling_utils", "diffusers.loaders.peft"),
}


class Workload(NamedTuple):
    """One run of the survey: `python programs/PROGRAM MODEL MODE`."""

    package: str
    program: str
    model: str
    mode: str
    held_out: bool = False
    """Whether it was kept out of view while advice and remedies were written."""

    def __str__(self) -> str:
        return f"{self.package} {self.model} {self.mode}"

    @property
    def job(self) -> Job:
        text, arguments = read_text(PROGRAMS / self.program), (self.model, self.mode)
        return Job(
            mode="compiled", text=text, file_name=self.program, arguments=arguments, slow=True
        )


def all_workloads() -> list[Workload]:
    return [
        Workload(group["package"], group["program"], model, mode, group.get("held-out", False))
        for group in read_toml(Path(__file__).with_name("workloads.toml"))["group"]
        for model in group["models"].split()
        for mode in group["modes"]
    ]


def chosen_workloads(words: Sequence[str]) -> list[Workload]:
    """Return the workloads of these packages or models, or else all."""
    workloads = all_workloads()
    names = [{each.package, each.model, each.model.partition("/")[0]} for each in workloads]
    for word in set(words).difference(*names):
        packages = ", ".join(dict.fromkeys(each.package for each in workloads))
        raise RegtoolError(f"--only {word}: no such model. The packages are {packages}.")
    return [each for each, own in zip(workloads, names, strict=True) if not words or own & {*words}]
