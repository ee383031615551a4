"""Opening the registry that the options name, with its call sites."""

from registry_tools.callsites.model import Review, SourceScan
from registry_tools.callsites.scan import scan_source
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import read_registry
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from registry_tools.torches.source import NoTorchError, TorchSource


def source_if_any(options: Options) -> TorchSource | None:
    """Return the options' torch, or None where there is none and a registry was named alone."""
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
