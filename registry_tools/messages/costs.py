"""Reading where a compile's seconds went, and what the cache did, from torch's metrics."""

import json
import re
from contextlib import suppress
from typing import Any

from registry_tools.messages.model import CacheUse, Compile, Phase

ENTRIES = "aot_(?:inference|forward)_graph"
ARTIFACTS = "(?:fx_graph|aotautograd)_cache_(?:hit|miss|bypass)"
_MAX_LOOKUPS = 1000
_MISSES = {
    "full_miss": "it has no entry for this graph and these settings",
    "guard_miss": "its entry for this graph is for other sizes",
}
_SWITCHES = ('"force_disable_caches": true', '"fx_graph_cache": false')


def _field(name: str, payload: str) -> str:
    """Return one string of a payload, which holds the whole graph and may be cut off."""
    if found := re.search(rf'"{name}": ("(?:[^"\\]|\\.){{0,5000}}")', payload):
        with suppress(ValueError):
            return str(json.loads(found[1]))
    return ""


def _microseconds(metrics: dict[str, Any], name: str) -> float:
    value = metrics.get(f"{name}_us")
    return value if isinstance(value, int | float) and 0 < value < 1e15 else 0


class CostReader:
    """Gathers the cache lookups of one compile or backward pass, up to its metrics."""

    def __init__(self) -> None:
        self._lookups: list[CacheUse] = []
        self._has_autograd = False

    def take(self, name: str, payload: str) -> None:
        """Note the entry or artifact of this name."""
        if re.fullmatch(ENTRIES, name):
            self._has_autograd = True
        elif re.fullmatch(ARTIFACTS, name) and len(self._lookups) < _MAX_LOOKUPS:
            if name.endswith("hit"):
                self._lookups.append(CacheUse("hit"))
            elif name.endswith("miss"):
                reason = _MISSES.get(_field("cache_status_detailed", payload))
                self._lookups.append(CacheUse("missed", reason))
            else:
                reason = _field("cache_bypass_reason", payload).strip().split("\n")[0]
                self._lookups.append(CacheUse("bypassed", reason or None))

    def add_to(self, found: Compile, name: str, metrics: dict[str, Any], seconds: float) -> None:
        """Share `seconds`, which lack the time of writing the trace, among the compile's phases."""
        whole = _microseconds(metrics, "duration")
        inductor = min(_microseconds(metrics, "inductor_cumulative_compile_time"), whole)
        # Whatever its name says, this is the time of the whole backend.
        backend = min(_microseconds(metrics, "aot_autograd_cumulative_compile_time"), whole)
        parts: dict[Phase, float] = {"first_run": whole}
        if not name.endswith("_runtime"):
            backend = whole if name.startswith("bwd_") else max(backend, inductor)
            parts = {"tracing": whole - backend, "code_generation": inductor}
            parts[self._rest_of_backend(name, has_inductor=bool(inductor))] = backend - inductor
            found.cache += self._lookups
            if not found.cache and backend and metrics.get("has_guarded_code"):
                found.cache.append(_why_no_lookup(metrics, has_inductor=bool(inductor)))
        for phase, part in parts.items():
            if part:
                found.phases[phase] = found.phases.get(phase, 0) + seconds * part / whole

    def _rest_of_backend(self, name: str, *, has_inductor: bool) -> Phase:
        if has_inductor:
            return "autograd"
        if self._lookups and all(each.state == "hit" for each in self._lookups):
            return "cache_loading"
        return "autograd_and_backend" if self._has_autograd or "bwd" in name else "backend"


def _why_no_lookup(metrics: dict[str, Any], *, has_inductor: bool) -> CacheUse:
    if not has_inductor:
        return CacheUse("unused", "the backend did not run Inductor")
    settings = f"{metrics.get('compiler_config')} {metrics.get('inductor_config')}"
    if switch := next((each for each in _SWITCHES if each in settings), None):
        name, _, value = switch.replace('"', "").partition(": ")
        return CacheUse("off", f"{name} is {value.title()}")
    return CacheUse("unused")
