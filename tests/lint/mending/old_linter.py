"""A model of PyTorch's own registry linter, whose script is in no wheel.

It is right in that it finds the registry of an unchanged torch clean, fragments and all.
"""

import ast
import json
import re

_BREAKING = ("unimplemented", "unimplemented_with_warning")


def _text(node, lines):
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.JoinedStr):
        return "".join(
            x.value if isinstance(x, ast.Constant) else f"{{{ast.unparse(x.value)}}}"
            for x in node.values
        )
    own = lines[node.lineno - 1 : node.end_lineno]
    own[-1] = own[-1][: node.end_col_offset]
    code = b" ".join(own)[node.col_offset :].decode()
    code = re.sub(r"""["'] f["']""", " ", re.sub(r"""^f["']""", '"', code))
    if len(own) == 1:
        code = re.sub(r"""^["'](.*)["']$""", r"\1", code)
    return code.encode().decode("unicode_escape").replace('" "', " ")


def _revisions(data, shared):
    lines = data.splitlines()
    for node in ast.walk(ast.parse(data)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _BREAKING:
            texts = {each.arg: _text(each.value, lines) for each in node.keywords}
            if "gb_type" in texts and texts["gb_type"] != "gb_type":
                hints = re.findall(r'"([^"]*)"', texts["hints"])
                for name in shared:
                    if f"*graph_break_hints.{name}" in texts["hints"]:
                        hints += shared[name]
                        break
                yield {
                    "Gb_type": texts["gb_type"],
                    "Context": texts["context"],
                    "Explanation": texts["explanation"],
                    "Hints": hints,
                }


def objections(dynamo):
    """The types of the calls that no entry's newest revision equals."""
    lists = ast.parse((dynamo / "graph_break_hints.py").read_bytes()).body
    shared = {x.targets[0].id: ast.literal_eval(x.value) for x in lists if hasattr(x, "targets")}
    registry = json.loads((dynamo / "graph_break_registry.json").read_bytes())
    stored = {each[0]["Gb_type"]: each[0] for each in registry.values()}
    sources = (path.read_bytes() for path in sorted(dynamo.rglob("*.py")))
    return [
        found["Gb_type"]
        for data in sources
        if b"gb_type=" in data
        for found in _revisions(data, shared)
        if not found.items() <= stored.get(found["Gb_type"], {}).items()
    ]
