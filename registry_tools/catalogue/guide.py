"""The guide to what is not a graph break: its parts, and the scenarios of each."""

import re
from typing import NamedTuple, get_args

from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.pages import Catalogue
from registry_tools.inprocess.watching.guard_text import Kind


class Part(NamedTuple):
    title: str
    meaning: str
    words: str
    """Others by which people look for it."""
    prefix: str = ""
    """Of the file names of its scenarios."""


PARTS = {
    "recompiles": Part(
        "A recompile",
        "An assumption failed, so the function was compiled again",
        "recompiling recompilation guard failure slow compile time",
        "guard_",
    ),
    "recompile-limit": Part(
        "The recompile limit",
        "Dynamo gave up compiling this function again",
        "recompile_limit cache_size_limit",
        "limit_",
    ),
    "mark-dynamic": Part(
        "Marking a size as dynamic",
        "One graph for any size",
        "mark_dynamic shapes constraints violated",
        "mark_dynamic_",
    ),
    "data-dependent-guards": Part(
        "A guard on data",
        "The code branches on a value that is not known yet",
        "unbacked symint u0",
        "data_",
    ),
    "internal-errors": Part(
        "An internal error", "A bug in Dynamo, or in an extension", "InternalTorchDynamoError"
    ),
    "backend-failures": Part(
        "A backend failure",
        "Tracing worked, and generating code failed",
        "BackendCompilerFailed InductorError inductor triton compiler",
    ),
    "your-own-errors": Part(
        "An error of the program", "Check whether it occurs uncompiled too", "TorchRuntimeError own"
    ),
    "out-of-memory": Part(
        "Out of memory", "The device had too little memory", "oom OutOfMemoryError cuda", "memory_"
    ),
    "skipped-cuda-graphs": Part(
        "Skipped CUDA graphs",
        "The code is right, but may be slow",
        "cudagraphs skipping reduce-overhead",
        "cudagraphs_",
    ),
    "precompile": Part(
        "Precompile",
        "Saving compiled code for another process",
        "caching_precompile",
        "precompile_",
    ),
}
_PARTS_BY_OUTCOME = {
    "internal-error": "internal-errors",
    "backend-failure": "backend-failures",
    "user-error": "your-own-errors",
}
RECOMPILE_TITLES: dict[Kind, str] = {
    "size": "A tensor's size changes",
    "dtype": "A tensor's dtype changes",
    "stride": "A tensor's layout in memory changes",
    "value": "A number or a string changes",
    "length": "A list changes its length",
    "object": "Another function, object or type is passed",
    "mode": "Gradients, autocast or training are turned on or off",
    "mark": "The marks of mark_dynamic do not fit",
}


def _place(scenario: Cause) -> str:
    """The kind of recompile that it stands for, or else the anchor of its part."""
    script = scenario.script
    facts = re.findall(r"(?<!!)changed:(\w+)", " ".join(script.declared.example_of))
    named = (key for key, x in PARTS.items() if x.prefix and script.path.name.startswith(x.prefix))
    fallback = next(named, _PARTS_BY_OUTCOME.get(script.declared.outcome or "", "other"))
    return next((each for each in facts if each in get_args(Kind) and each != "other"), fallback)


def scenarios_by_place(catalogue: Catalogue) -> dict[str, list[Cause]]:
    places: dict[str, list[Cause]] = {}
    for each in catalogue.scenarios:
        places.setdefault(_place(each), []).append(each)
    return places
