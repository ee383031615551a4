"""Applying one rewrite to a small program."""

import ast
import sys
import textwrap
from pathlib import Path
from types import ModuleType

from registry_tools.remedies.kinds import in_graph
from registry_tools.remedies.model import Aim, Remedy
from registry_tools.support.patches import split_lines
from registry_tools.usercode.editing import Source
from registry_tools.usercode.parameters import Target

REMEDY = Remedy("a rewrite", "rewrite", Aim())


def rewrite(target):
    return in_graph.rewrite(REMEDY, target)


def program(body, parameters="x", top="import torch\n"):
    return f"{top}\n\ndef step({parameters}):\n{textwrap.indent(body, '    ')}\n"


def target_in(text, line=None):
    """The break is at the line that is marked `# here`, else at the first of `step`."""
    source = Source(Path("model.py"), text)
    marked = (number for number, each in enumerate(split_lines(text), 1) if "# here" in each)
    steps = (x for x in ast.walk(source.tree.root) if getattr(x, "name", "") == "step")
    line = line or next(marked, None) or next(steps).body[0].lineno
    statement = source.tree.statement_at(line)
    return Target(source, statement, source.tree.scope(statement), needs_value=True)


def applied(text, *rewrites):
    lines, edits = split_lines(text), {edit for each in rewrites for edit in each.edits}
    for edit in sorted(edits, key=lambda each: (each.start, each.end, each.rank), reverse=True):
        lines[edit.start : edit.end] = edit.new
    return "".join(lines)


def moved_into_graph(text):
    return applied(text, rewrite(target_in(text)))


def module_of(text, name=None):
    # Dynamo imports what it inlines, and remembers it by name.
    name = name or f"model_{len(sys.modules)}"
    sys.modules[name] = module = ModuleType(name)
    exec(compile(text.encode(), "model.py", "exec"), vars(module))
    return module
