"""Whether two scripts left the same `result`."""

import math

from registry_tools.runner.jobs import Snapshot

# Relative and absolute. A rewrite may add in another order, so these are looser than one rounding.
_TOLERANCES = {
    "float64": (1e-7, 1e-9),
    "complex128": (1e-7, 1e-9),
    "float32": (1e-5, 1e-6),
    "complex64": (1e-5, 1e-6),
    "float16": (1e-3, 1e-4),
    "bfloat16": (1.6e-2, 1e-3),
}


def difference(expected: Snapshot, actual: Snapshot, where: str = "result") -> str | None:
    """The first place where they differ, in words."""
    for each in (expected, actual):
        if each.kind == "unreadable":
            return f"{where} cannot be compared ({each.value})"
    for aspect in ("kind", "dtype", "shape", "value"):
        wanted, found = getattr(expected, aspect), getattr(actual, aspect)
        if wanted != found:
            name = "type" if aspect == "kind" else aspect
            return f"{where} has the {name} {found}, not {wanted}"
    wanted_items, found_items = expected.items or {}, actual.items or {}
    if wanted_items.keys() != found_items.keys():
        return f"{where} has the items {list(found_items)}, not {list(wanted_items)}"
    for key, item in wanted_items.items():
        if inner := difference(item, found_items[key], f"{where}[{key}]"):
            return inner
    tolerance = _TOLERANCES.get(expected.dtype or "")
    pairs = zip(expected.values or (), actual.values or (), strict=True)
    for index, (wanted, found) in enumerate(pairs):
        if wanted != found and not (tolerance and _close(wanted, found, *tolerance)):
            element = f" in element {index}" if expected.shape else ""
            return f"{where} has {found:.7g}{element}, not {wanted:.7g}"
    return None


def _close(wanted: float, found: float, relative: float, absolute: float) -> bool:
    both_nan = math.isnan(wanted) and math.isnan(found)
    return both_nan or math.isclose(wanted, found, rel_tol=relative, abs_tol=absolute)
