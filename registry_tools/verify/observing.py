"""All that running torch shows about a registry: by its scripts, and by trying its hints."""

from collections.abc import Collection
from typing import NamedTuple

from registry_tools.execution.pool import Pool
from registry_tools.registry.links import LinkedRegistry
from registry_tools.verify.corpus_run import CorpusRun
from registry_tools.verify.hints import AppliedSetting, UnknownNames, look_up_names, try_hints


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
    """The fields that are not `wanted` may be left empty."""
    names = look_up_names(linked, pool) if {"unknown_names", "applied_settings"} & {*wanted} else {}
    applied_settings = (
        try_hints(run.results, linked, names, pool) if "applied_settings" in wanted else []
    )
    return Observations(run, names, applied_settings)
