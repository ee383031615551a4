"""The values that a rule can name as parameters. Each is made when a rule first names it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from registry_tools.callsites.model import SourceScan
from registry_tools.linking import LinkedRegistry
from registry_tools.lint.rule import Need
from registry_tools.registry.reader import Registry

if TYPE_CHECKING:
    from registry_tools.changes.scope import Scope
    from registry_tools.corpus.reader import Corpus
    from registry_tools.runner.pool import Pool
    from registry_tools.verify.corpus_run import CorpusRun
    from registry_tools.verify.hints import HintChecks

UNREADABLE_REGISTRY = "the registry cannot be read"


class Missing(NamedTuple):
    """Why a rule cannot run."""

    reason: str
    by_choice: bool = False


class Runtime(NamedTuple):
    pool: "Pool"
    corpus: "Corpus"
    scope: "Scope | None" = None


NO_EARLIER = Missing("no earlier registry was named with --against", by_choice=True)
STATIC = Missing("--static leaves out the rules that run torch", by_choice=True)
NO_TORCH = Missing("no torch to run was found; install one, or name its interpreter with --python")


@dataclass
class RuleInputs:
    linked: LinkedRegistry
    earlier: Registry | None = None
    open_runtime: Callable[[], Runtime | Missing] = lambda: STATIC
    earlier_run: "CorpusRun | None" = None
    """Results to judge, in place of running the corpus."""

    def missing(self, need: Need) -> Missing | None:
        match need:
            case "json" if not self.registry.is_json:
                return Missing(UNREADABLE_REGISTRY)
            case "entries" if not self.registry.parsed:
                return Missing(UNREADABLE_REGISTRY)
            case "source" if self.scan.root is None:
                return Missing("no torch source was found; name one with --torch")
            case "all-source" if self.scan.unparsable:
                return Missing("a source file does not parse, or cannot be read")
            case "earlier" if self.earlier is None:
                return NO_EARLIER
            case "torch" if not self.earlier_run and isinstance(self.runtime, Missing):
                return self.runtime
        return None

    @property
    def registry(self) -> Registry:
        return self.linked.registry

    @property
    def scan(self) -> SourceScan:
        return self.linked.scan

    @cached_property
    def runtime(self) -> Runtime | Missing:
        return self.open_runtime()

    @cached_property
    def run(self) -> "CorpusRun":
        from registry_tools.verify.corpus_run import run_corpus

        if self.earlier_run:
            return self.earlier_run
        assert isinstance(self.runtime, Runtime)
        pool, corpus, scope = self.runtime
        return run_corpus(corpus, pool, self.registry, left_out=scope.left_out if scope else ())

    @property
    def checks_if_any(self) -> "HintChecks | None":
        return None if self.missing("torch") else self.checks

    @cached_property
    def checks(self) -> "HintChecks":
        from registry_tools.verify.hints import HintChecks

        assert isinstance(self.runtime, Runtime)
        return HintChecks(self.runtime.pool, self.run.results, self.linked)
