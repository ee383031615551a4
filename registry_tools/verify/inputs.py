"""From options to the values that commands work on. What only some need is imported late."""

from typing import TYPE_CHECKING

from registry_tools.callsites.model import Review, SourceScan
from registry_tools.callsites.scan import scan_source
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import read_registry
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from registry_tools.torches.source import NoTorchError, TorchSource

if TYPE_CHECKING:
    from collections.abc import Collection

    from registry_tools.corpus.reader import Corpus
    from registry_tools.execution.pool import Pool


def source_if_any(options: Options) -> TorchSource | None:
    """A registry that was named by itself can be checked with no torch around."""
    try:
        return find_source(options)
    except NoTorchError:
        if options.registry is None:
            raise
        return None


def open_linked(
    options: Options, source: TorchSource | None, review: Review | None = None
) -> LinkedRegistry:
    if source is None:
        assert options.registry
        return LinkedRegistry(read_registry(options.registry), SourceScan())
    registry = read_registry(options.registry or source.require_registry())
    if not source.dynamo.is_dir():
        source.require_registry()
    return LinkedRegistry(
        registry, scan_source(source, use_cache=not options.no_cache, review=review)
    )


def open_corpus(options: Options, only: "Collection[str] | None" = None) -> "Corpus":
    from registry_tools.corpus.reader import read_corpus

    return read_corpus(options.corpus, only, options.extra_corpus)


def open_pool(options: Options, preload: "Collection[str]" = ()) -> "Pool":
    """Use it in a `with` block: it starts workers."""
    from registry_tools.execution.pool import DEFAULT_TIMEOUT, Pool
    from registry_tools.torches.interpreter import find_interpreter

    pool = Pool(
        find_interpreter(options.python),
        jobs=options.jobs,
        timeout=options.timeout or DEFAULT_TIMEOUT,
        use_cache=not options.no_cache,
        preload=preload,
    )
    pool.torch.require_registry()
    return pool


def pool_if_any(options: Options, source: TorchSource | None) -> "Pool | None":
    """A source that was named or found can be checked with no torch to run."""
    try:
        return None if options.static else open_pool(options)
    except NoTorchError:
        if source is None:
            raise
        return None


def mismatch(source: TorchSource | None, running: TorchSource) -> str | None:
    """A notice, where the torch that runs is not the torch whose source is read."""
    if source is None or running.root.resolve() == source.root.resolve():
        return None
    return (
        f"Scripts ran on {running.label} ({running.root}), which is not the torch that the "
        f"source comes from: {source.label} ({source.root})."
    )
