"""The rules, grouped by their input. Importing this package registers them, in this order."""

# ruff: noqa: F401, I001
from registry_tools.lint.rules import registry
from registry_tools.lint.rules.source import malformed, entries, raising
from registry_tools.lint.rules.wording import strings, prose, spelling
from registry_tools.lint.rules import history, runtime, blame, hints, samples
