"""What rules and pages are made from. Each input is read when it is first needed."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from registry_tools.callsites.model import CallSite, SourceFacts
from registry_tools.callsites.scan import scan_source, shared_hints
from registry_tools.comparison import Comparison, closest
from registry_tools.errors import NoTorchError, RegtoolError
from registry_tools.files import short_path
from registry_tools.registry.reader import Entry, Registry, read_registry
from registry_tools.torches.source import TorchSource, find_source, source_around

if TYPE_CHECKING:
    from registry_tools.corpus.reader import Corpus
    from registry_tools.messages.identify import Identifier
    from registry_tools.runner.pool import Pool
    from registry_tools.verify.cases import CaseResult
    from registry_tools.verify.hints import HintChecks


@dataclass(frozen=True)
class Options:
    """The options that choose the inputs; each has the name of its flag."""

    torch: str | None = None
    python: str | None = None
    registry: Path | None = None
    dynamo_dir: Path | None = None
    corpus: Path | None = None
    against: str | None = None
    index_url: str | None = None
    static: bool = False
    no_cache: bool = False
    jobs: int | None = None
    timeout: float | None = None


@dataclass
class Inputs:
    """Use it in a `with` block: it may start workers."""

    options: Options
    _cleanup: ExitStack = field(default_factory=ExitStack)

    def __enter__(self) -> "Inputs":
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    @cached_property
    def source(self) -> TorchSource:
        options = self.options
        if options.dynamo_dir:
            return source_around(options.dynamo_dir)
        return find_source(options.torch, options.python, options.index_url)

    @cached_property
    def has_source(self) -> bool:
        """A registry that was named by itself can be checked with no torch around."""
        try:
            return bool(self.source)
        except NoTorchError:
            if self.options.registry is None:
                raise
            return False

    @cached_property
    def registry(self) -> Registry:
        return read_registry(self.options.registry or self.source.require_registry())

    @cached_property
    def facts(self) -> SourceFacts:
        if not self.has_source:
            return SourceFacts()
        if not self.source.dynamo.is_dir():
            self.source.require_registry()
        return scan_source(self.source, use_cache=not self.options.no_cache)

    def source_path(self, relative: str) -> str:
        return short_path(f"{self.source.root}/{relative}")

    def sites_of(self, entry: Entry) -> list[CallSite]:
        """The call sites with the entry's current type, else with a former one that links here."""
        sites = self.facts.sites_by_type
        former = (name for name in entry.types if self.registry.id_of_type[name] == entry.gb_id)
        for name in (entry.current.gb_type, *former):
            if name in sites:
                return sites[name]
        return []

    @cached_property
    def live(self) -> dict[str, list[CallSite]]:
        """The entries that have a call site."""
        found = {gb_id: self.sites_of(entry) for gb_id, entry in self.registry.entries.items()}
        return {gb_id: sites for gb_id, sites in found.items() if sites}

    @cached_property
    def comparisons(self) -> list[tuple[Entry, Comparison]]:
        entries = ((self.registry.entries[gb_id], sites) for gb_id, sites in self.live.items())
        return [(entry, closest(entry.current, sites)) for entry, sites in entries]

    def reread_registry(self) -> None:
        """After a change to the file, and before any script has run."""
        for name in ("registry", "live", "comparisons"):
            vars(self).pop(name, None)

    @cached_property
    def earlier(self) -> Registry:
        from registry_tools.registry.locate import registry_at

        if self.options.against is None:
            raise RegtoolError("Name an earlier registry with --against.")
        return registry_at(self.options.against, self.registry.path, self.options.index_url)

    @cached_property
    def corpus(self) -> "Corpus":
        from registry_tools.corpus.reader import read_corpus

        return read_corpus(self.options.corpus)

    @cached_property
    def identifier(self) -> "Identifier":
        from registry_tools.messages.identify import Identifier

        return Identifier(self.registry.id_of_type)

    @cached_property
    def pool(self) -> "Pool":
        from registry_tools.runner.pool import DEFAULT_TIMEOUT, Pool
        from registry_tools.torches.interpreter import find_interpreter

        options = self.options
        pool = Pool(
            find_interpreter(options.python),
            jobs=options.jobs,
            timeout=options.timeout or DEFAULT_TIMEOUT,
            use_cache=not options.no_cache,
        )
        pool.torch.require_registry()
        return self._cleanup.enter_context(pool)

    @cached_property
    def can_run(self) -> bool:
        """A source that was named or found can be checked with no torch to run."""
        try:
            return not self.options.static and bool(self.pool)
        except NoTorchError:
            if not self.has_source:
                raise
            return False

    @property
    def mismatch(self) -> str | None:
        """A notice, where the torch that runs is not the torch whose source is read."""
        running = self.pool.torch
        if running.root.resolve() == self.source.root.resolve():
            return None
        return (
            f"Scripts ran on {running.label} ({running.root}), which is not the torch that the "
            f"source comes from: {self.source.label} ({self.source.root})."
        )

    @cached_property
    def running_hint_classes(self) -> dict[str, list[str]]:
        """The shared hints as the torch that runs words them."""
        return shared_hints(self.pool.torch).hint_classes

    @cached_property
    def results(self) -> "list[CaseResult]":
        from registry_tools.verify.running import run_cases

        return run_cases(self.corpus.cases, self.pool, self.identifier)

    @cached_property
    def elsewhere(self) -> dict[str, str]:
        from registry_tools.verify.coverage import reproduced_elsewhere
        from registry_tools.verify.records import read_records

        records = read_records(self.corpus.root)
        return reproduced_elsewhere(self.results, records, self.pool.torch.version)

    @cached_property
    def hint_checks(self) -> "HintChecks":
        from registry_tools.verify.hints import HintChecks

        return HintChecks(self.pool, self.identifier, self.results, self.registry, self.live)
