"""A corpus, and what its scripts did in one interpreter."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from registry_tools.callsites.scan import shared_hints
from registry_tools.corpus.reader import Case, Corpus
from registry_tools.corpus.samples import Sample, Sweep, dynamo_hash, sweep_of
from registry_tools.execution.pool import Pool
from registry_tools.messages.identify import Identifier
from registry_tools.registry.reader import Registry
from registry_tools.support.terminal import plural
from registry_tools.torches.source import TorchSource
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.coverage import reproduced_elsewhere
from registry_tools.verify.results import read_results
from registry_tools.verify.running import run_cases


@dataclass(frozen=True)
class CorpusRun:
    corpus: Corpus
    results: list[CaseResult]
    torch: TorchSource
    python: str
    left_out: Collection[Case] = ()
    """Those that could have run, and have no result."""

    @cached_property
    def hint_classes(self) -> dict[str, list[str]]:
        """The shared hints as the torch that ran words them."""
        return shared_hints(self.torch).hint_classes

    @cached_property
    def elsewhere(self) -> dict[str, str]:
        stored = read_results(*self.corpus.roots)
        return reproduced_elsewhere(self.results, stored, self.torch.version)

    @cached_property
    def sweep(self) -> Sweep | None:
        """What was recorded for the release that ran. Nothing of it was run now."""
        return sweep_of(self.torch.version, self.corpus.roots)

    @property
    def samples(self) -> list[Sample]:
        return self.sweep.samples if self.sweep else []

    @cached_property
    def own_sweep(self) -> Sweep | None:
        """The sweep, unless Dynamo has changed since, as it does in a checkout."""
        return self.sweep if self.sweep and self.sweep.dynamo == dynamo_hash(self.torch) else None

    def describe(self) -> str:
        skipped = sum(bool(result.skipped) for result in self.results)
        ran = plural(len(self.results) - skipped, "script")
        rest = f"; {skipped} need another release, Python, package or device" * bool(skipped)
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
