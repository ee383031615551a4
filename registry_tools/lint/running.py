"""Running the scripts that rules ask for, and leaving out those that a change cannot affect."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from registry_tools.lint.engine import NO_TORCH, STATIC, Missing
from registry_tools.registry.links import LinkedRegistry
from registry_tools.support.git import is_tracked
from registry_tools.support.options import Options
from registry_tools.torches.source import TorchSource

if TYPE_CHECKING:
    from registry_tools.lint.changes.history import History
    from registry_tools.verify.corpus_run import Observations


def run_scripts(
    options: Options,
    source: TorchSource | None,
    linked: LinkedRegistry,
    wanted: set[str],
    history: "History | None" = None,
    folders: Collection[str] | None = None,
) -> "tuple[Observations | Missing, list[str]]":
    """Return what a run of torch shows of the `wanted` values, and notices on what was run."""
    needs_scripts = bool(wanted & {"run", "applied_settings"})
    if options.static or not (needs_scripts or "unknown_names" in wanted):
        return STATIC, []
    from registry_tools.corpus.reader import open_corpus
    from registry_tools.execution.pool import pool_if_any
    from registry_tools.lint.changes.change import read_change
    from registry_tools.lint.changes.footprints import Footprints
    from registry_tools.lint.changes.selection import leave_out
    from registry_tools.verify.corpus_run import observe, run_corpus

    if not (pool := pool_if_any(options, source)):
        return NO_TORCH, []
    with pool:
        corpus = open_corpus(options, folders if needs_scripts else ())
        change = read_change(history, source, linked.registry) if history else None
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
            footprints = Footprints(pool, linked.registry, with_hints="applied_settings" in wanted)
        left_out, notices = leave_out(change, corpus, pool, footprints) if change else ([], [])
        run = run_corpus(corpus, pool, linked.registry, left_out=left_out)
        observed = observe(run, linked, pool, wanted)
        if isinstance(footprints, Footprints):
            footprints.remember(observed)
    return observed, [*filter(None, [pool.mismatch(source)]), *notices]


def corrections_in(observed: "Observations | Missing") -> set[tuple[str, str, str]]:
    """Return what the run adds to `Background.corrections`."""
    return {
        (each.result.case.gb_id or "", each.instead_of.name, each.setting.name)
        for each in ([] if isinstance(observed, Missing) else observed.applied_settings)
        if each.instead_of and each.effect == "works"
    }
