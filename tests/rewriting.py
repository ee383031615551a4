"""Applying one rewrite to a small program."""

import sys
import textwrap
from pathlib import Path
from types import ModuleType

from registry_tools.catalogue.clues import Clues
from registry_tools.messages.model import Record
from registry_tools.remedies.model import Plan, SeenBreak
from registry_tools.remedies.proposals import remedy_of
from registry_tools.remedies.rewrites import REWRITES
from registry_tools.remedies.rewrites.target import Target
from registry_tools.usercode.editing import Source
from registry_tools.usercode.files import SourceFile


def program(body, top="import torch\n"):
    body = textwrap.indent(body, "    ")
    return f"{top}\n\ndef step(x, self=None):\n{body}\n"


def remedy(name, text, callers=(), path=Path("model.py"), stack=(), context=""):
    """The break is at the line that is marked `# here`, else at the function's first."""
    source = Source(path, text)
    function = next(each for each in source.tree.root.body if getattr(each, "name", "") == "step")
    marked = (n for n, line in enumerate(text.split("\n"), 1) if "# here" in line)
    line = next(marked, function.body[0].lineno)
    statement = source.tree.statement_at(line)
    found = REWRITES[name](Target(source, line, statement, function, True, callers, stack, context))
    return found and remedy_of(
        name, SeenBreak(None, Record("logged-break"), Clues(frozenset())), line, found, Plan()
    )


def rewritten(name, text, callers=(), path=Path("model.py"), **more):
    found = remedy(name, text, callers, path, **more)
    return Plan().extended([found], {path: SourceFile(text.encode())}).texts[path]


def step_of(text):
    # Dynamo imports what it inlines, and remembers it by name.
    name = f"model_{len(sys.modules)}"
    sys.modules[name] = module = ModuleType(name)
    exec(compile(text.encode(), "model.py", "exec"), vars(module))
    return module.step
