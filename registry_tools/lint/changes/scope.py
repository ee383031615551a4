"""The scripts of one lint run: which to leave out, and what to learn from the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from registry_tools.corpus.reader import Case, Corpus
from registry_tools.execution.pool import Pool
from registry_tools.lint.changes.change import read_change
from registry_tools.lint.changes.footprints import Footprints
from registry_tools.lint.changes.history import History
from registry_tools.lint.changes.selection import select
from registry_tools.registry.reader import Registry
from registry_tools.support.git import is_tracked
from registry_tools.torches.source import TorchSource
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.hints import AppliedSetting


@dataclass
class Scope:
    with_hints: bool
    """Whether scripts are also run with the settings that their hints give."""
    footprints: Footprints | None = None
    left_out: list[Case] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def learn(
        self, results: Sequence[CaseResult], applied_settings: Iterable[AppliedSetting]
    ) -> None:
        if self.footprints is None:
            return
        reports = {
            each.case: [
                run.report
                for run in (each.compiled, each.eager, each.uncompiled, each.fix, each.fix_eager)
                if run
            ]
            for each in results
            if not each.skipped
        }
        for each in results:
            if each.drill:
                reports[each.case] += [each.drill.reference, each.drill.fix]
        for applied in applied_settings:
            reports[applied.result.case].append(applied.run.report)
        self.footprints.remember(reports, with_hints=self.with_hints)


def open_scope(
    history: History | None,
    source: TorchSource | None,
    registry: Registry,
    corpus: Corpus,
    pool: Pool,
    *,
    with_hints: bool,
) -> Scope:
    """With no `history`, nothing is left out."""
    scope = Scope(with_hints)
    change = read_change(history, source, registry) if history else None
    footprints: Footprints | str
    if not pool.uses_cache:
        footprints = "with --no-cache, what they execute is not known"
    elif source is None or source.root.resolve() != pool.torch.root.resolve():
        footprints = "the torch that runs is another, so what they execute is not known"
    elif change and not (change.functions or change.added or change.wide):
        footprints = "not needed"
    elif not is_tracked(source.dynamo):  # watching costs time, and only a checkout repays it
        footprints = "git does not track this torch"
    else:
        footprints = scope.footprints = Footprints(pool, registry)
        pool.watch_functions()
    if history and change:
        runnable = [case for case in corpus.cases if not case.script.unmet_need(pool.interpreter)]
        chosen = select(change, corpus, runnable, footprints, with_hints=with_hints)
        scope.left_out = [case for case in runnable if case not in chosen.cases]
        scope.notices = [
            f"Left out {len(scope.left_out)} of {len(runnable)} scripts, which the change since "
            f"{history.commit[:10]} does not reach.",
            *chosen.notices,
        ]
    return scope
