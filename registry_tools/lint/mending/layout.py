"""Adding and removing items, in the layout that PyTorch's formatter gives them."""

import json
import re
import sys
from collections.abc import Callable

import libcst as cst

WIDTH = 88
_INDENT = "    "


def code_of(node: cst.CSTNode) -> str:
    return cst.Module([]).code_for_node(node)


def string_lines(text: str, room: int) -> list[str]:
    """The source of a string, cut at spaces where it is too long for a line."""
    words = re.findall(r"(?:`[^`]*`|\S)+\s*", text)
    parts = [""]
    for word in words:
        if parts[-1] and len(json.dumps(parts[-1] + word)) >= room:
            parts.append("")
        parts[-1] += word
    return [json.dumps(part, ensure_ascii=False) for part in parts]


def with_item(code: str, item: Callable[[int], list[str]], before: str, after: str) -> str:
    """A list or a call, with one more item. That is given the room on a line, and gives its lines.

    `before` and `after` stand on the code's first and last line.
    """
    node = cst.parse_expression(code)
    assert isinstance(node, cst.List | cst.Call)
    items = node.elements if isinstance(node, cst.List) else node.args
    lacks_comma = bool(items) and not isinstance(items[-1].comma, cst.Comma)
    margin = re.split(r"\S", before + code)[0]
    inner, (body, _, closing) = margin + _INDENT, code.rpartition("\n")
    lines = "".join(f"\n{inner}{line}" for line in item(WIDTH - len(inner))) + ","
    if body and len(closing.strip()) == 1:
        if lacks_comma:
            end = code.rindex(last := code_of(items[-1].value)) + len(last)
            body = f"{body[:end]},{body[end:]}"
        return f"{body}{lines}\n{closing}"
    opening = code[:-1].rstrip() + "," * lacks_comma
    flat = opening + " " * bool(items) + " ".join(item(sys.maxsize)) + code[-1]
    if body or isinstance(node, cst.Call) or len(before + flat + after) <= WIDTH:
        return flat
    old = (code_of(each.with_changes(comma=cst.MaybeSentinel.DEFAULT)) for each in items)
    return "[" + "".join(f"\n{inner}{each}," for each in old) + f"{lines}\n{margin}]"


def without_item(code: str, number: int) -> str:
    """A list, or a tuple."""
    node = cst.parse_expression(code)
    assert isinstance(node, cst.List | cst.Tuple)
    items = list(node.elements)
    gone = items.pop(number)
    if items and number == len(items):
        comma = gone.comma if isinstance(node, cst.List) else cst.Comma()
        # A comment at the end of a line belongs to the space after that line's comma.
        line_end = getattr(getattr(items[-1].comma, "whitespace_after", None), "first_line", None)
        items[-1] = items[-1].with_changes(comma=comma)
        if line_end and isinstance(node, cst.List):
            space = node.rbracket.whitespace_before
            if isinstance(space, cst.ParenthesizedWhitespace):
                node = node.with_deep_changes(space, first_line=line_end)
    return code_of(node.with_changes(elements=items))


def with_imported(code: str, name: str, margin: str) -> str:
    """A `from` import with one more name, in its place in the alphabet."""
    (line,) = cst.parse_module(code).body
    assert isinstance(line, cst.SimpleStatementLine) and isinstance(line.body[0], cst.ImportFrom)
    node = line.body[0]
    assert not isinstance(node.names, cst.ImportStar)
    names = [code_of(each.with_changes(comma=cst.MaybeSentinel.DEFAULT)) for each in node.names]
    later = next((x for x in names if x.lower() > name), None)
    opening = code[: code.index(" import ")] + " import "
    if node.lpar and "\n" in code:
        found = re.search(rf"\n *{re.escape(later)}\b" if later else r"(?<=,)[^,]*?\n *\)\Z", code)
        if found:
            at = found.start() if later else code.rindex("\n")
            return f"{code[:at]}\n{margin}{_INDENT}{name},{code[at:]}"
    names.insert(names.index(later) if later else len(names), name)
    if len(margin + (flat := opening + ", ".join(names))) <= WIDTH:
        return flat
    return opening + "(" + "".join(f"\n{margin}{_INDENT}{x}," for x in names) + f"\n{margin})"
