"""The rules, grouped by their input. Importing this package registers them, in this order."""

# isort: off
from registry_tools.lint.rules import registry, source, wording, history, runtime, blame, hints
from registry_tools.lint.rules import samples

__all__ = ["blame", "hints", "history", "registry", "runtime", "samples", "source", "wording"]
