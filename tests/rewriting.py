"""Applying one rewrite to a small program."""

import textwrap
from pathlib import Path

from registry_tools.remedies.model import Plan, Remedy
from registry_tools.remedies.rewrites import REWRITES
from registry_tools.remedies.rewrites.source import Source
from registry_tools.remedies.rewrites.spot import Spot


def program(body, top="import torch\n"):
    body = textwrap.indent(body, "    ")
    return f"{top}\n\ndef step(x, self=None):\n{body}\n"


def rewritten(name, text, callers=(), path=Path("model.py"), stack=()):
    """The break is at the line that is marked `# here`, else at the function's first."""
    source = Source(path, text)
    function = next(each for each in source.tree.root.body if getattr(each, "name", "") == "step")
    marked = (n for n, line in enumerate(text.split("\n"), 1) if "# here" in line)
    line = next(marked, function.body[0].lineno)
    spot = Spot(source, line, source.tree.statement_at(line), function, True, callers, stack)
    found = REWRITES[name](spot)
    return Plan().extended([Remedy(name, None, "", (), found.edits)], {path: text}).texts[path]


def step_of(text):
    names = {"__name__": "model"}
    exec(compile(text.encode(), "model.py", "exec"), names)
    return names["step"]
