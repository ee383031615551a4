"""What running torch shows about a registry: by the corpus's scripts, and by trying its hints."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from registry_tools.callsites.scan import shared_hints
from registry_tools.corpus.reader import Case, Corpus
from registry_tools.corpus.samples import Sample, Sweep, dynamo_hash, sweep_of
from registry_tools.execution.pool import Pool
from registry_tools.messages.identify import Identifier
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Registry
from registry_tools.support.terminal import plural
from registry_tools.torches.source import TorchSource
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.hints import AppliedSetting, UnknownNames, look_up_names, try_hints
from registry_tools.verify.results import read_results
from registry_tools.verify.running import run_cases


@dataclass(frozen=True)
class CorpusRun:
    """A corpus, and what its scripts did in one interpreter."""

    corpus: Corpus
    results: list[CaseResult]
    torch: TorchSource
    python: str
    left_out: Collection[Case] = ()
    """The cases that could have run, and have no result."""

    @cached_property
    def hint_classes(self) -> dict[str, list[str]]:
        """Return the shared hints as the torch that ran words them."""
        return shared_hints(self.torch).hint_classes

    @cached_property
    def elsewhere(self) -> dict[str, str]:
        """Return the environment in which each skipped script's id was recorded as reproduced."""
        release = self.torch.version
        skipped = [result.case for result in self.results if result.skipped]
        return {
            case.gb_id: str(stored.environment)
            for stored in read_results(*self.corpus.roots)
            if stored.release == release
            for case in skipped
            if case.gb_id and (found := stored.of(case)) and found.reproduced
            if case.script.applies_to(release)
        }

    @cached_property
    def sweep(self) -> Sweep | None:
        """Return the sweep that was recorded for the release that ran. None of it ran now."""
        return sweep_of(self.torch.version, self.corpus.roots)

    @property
    def samples(self) -> list[Sample]:
        return self.sweep.samples if self.sweep else []

    @cached_property
    def own_sweep(self) -> Sweep | None:
        """Return the sweep, unless Dynamo has changed since, as it does in a checkout."""
        return self.sweep if self.sweep and self.sweep.dynamo == dynamo_hash(self.torch) else None

    def describe(self) -> str:
        skipped = sum(bool(result.skipped) for result in self.results)
        ran = plural(len(self.results) - skipped, "script")
        rest = f"; {skipped} need another release, Python, package or device" if skipped else ""
        scripts = f"Ran {ran} on {self.torch.label}, Python {self.python}{rest}."
        read = f" Read the recorded results of {plural(len(self.samples), 'sample')}."
        return scripts + read if self.samples else scripts


def run_corpus(
    corpus: Corpus,
    pool: Pool,
    registry: Registry,
    *,
    any_version: bool = False,
    left_out: Collection[Case] = (),
) -> CorpusRun:
    identifier = Identifier(registry.id_of_type)
    cases = [case for case in corpus.cases if case not in left_out]
    results = run_cases(cases, pool, identifier, any_version=any_version)
    return CorpusRun(corpus, results, pool.torch, pool.interpreter.python_version, left_out)


class Observations(NamedTuple):
    run: CorpusRun
    unknown_names: UnknownNames
    applied_settings: list[AppliedSetting]


def observe(
    run: CorpusRun,
    linked: LinkedRegistry,
    pool: Pool,
    wanted: Collection[str] = Observations._fields,
) -> Observations:
    """Try the registry's hints beside a run. The fields that are not `wanted` may stay empty."""
    applies = "applied_settings" in wanted
    names = look_up_names(linked, pool) if applies or "unknown_names" in wanted else {}
    return Observations(run, names, try_hints(run.results, linked, names, pool) if applies else [])
