"""The edits from which mends are made, in the layout that PyTorch's formatter gives."""

import ast
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice

from registry_tools.callsites.flow import blocks
from registry_tools.callsites.written import HINTS_MODULE, WrittenCall
from registry_tools.lint.mending.edits import TextEdit, offset_of
from registry_tools.lint.mending.strings import edited_literal, masked, text_in

_WIDTH = 88
_INDENT = "    "
_MAX_EDITS = 50

_Node = ast.expr | ast.stmt


def span(call: WrittenCall, node: _Node) -> tuple[int, int]:
    """Return where the node starts and ends in the text of the call's file."""
    lines = call.module.lines
    start = offset_of(lines, node.lineno, node.col_offset)
    return start, offset_of(lines, node.end_lineno or 0, node.end_col_offset or 0)


def code_of(call: WrittenCall, node: _Node) -> str:
    return call.module.text[slice(*span(call, node))]


def _before(call: WrittenCall, node: _Node) -> str:
    """Return what stands before the node on its first line."""
    return call.module.lines[node.lineno - 1].encode()[: node.col_offset].decode()


def insert(at: int, new: str) -> TextEdit:
    return at, at, new


def replace(call: WrittenCall, node: _Node, new: str) -> TextEdit:
    return *span(call, node), new


def in_texts(
    call: WrittenCall, edits_in: Callable[[str], Iterator[TextEdit]]
) -> Iterator[TextEdit]:
    """Edit the text of each of the call's literals, until `edits_in` finds nothing more in it."""
    for node in call.literals:
        new = old = call.module.segment(node)
        for _ in range(_MAX_EDITS):
            if not (first := list(islice(edits_in(text_in(new)), 1))):
                break
            new = edited_literal(new, first) or new
        if new != old:
            yield replace(call, node, new)


def append(call: WrittenCall, node: ast.expr, item: str, *, is_text: bool = False) -> TextEdit:
    """Add an argument to the call, or an item to its hints. It is code, unless it `is_text`."""
    start, end = span(call, node)
    code, before = call.module.text[start:end], _before(call, node)
    old = [code_of(call, each) for each in node.elts] if isinstance(node, ast.List) else []
    if not (isinstance(node, ast.List) or node is call.call):
        code, old = f"[*{code}]", [f"*{code}"]
    margin = re.split(r"\S", before + code)[0]
    inner = f"\n{margin}{_INDENT}"
    lines = _string_lines(item, _WIDTH - len(margin + _INDENT)) if is_text else [item]
    tall = "".join(inner + line for line in lines) + ","
    last = len(masked(code)[:-1].rstrip())
    opening = code[:last] if code[last - 1] in ",[(" else code[:last] + ","
    if "\n" in code and (closing := code.rindex("\n")) >= last:
        return start, end, opening + code[last:closing] + tall + code[closing:]
    item = json.dumps(item, ensure_ascii=False) if is_text else item
    flat = f"{opening}{' ' if opening.endswith(',') else ''}{item}{code[-1]}"
    after = call.module.text[end:].partition("\n")[0]
    if "\n" in code or node is call.call or len(before + flat + after) <= _WIDTH:
        return start, end, flat
    return start, end, "[" + "".join(f"{inner}{each}," for each in old) + f"{tall}\n{margin}]"


def _string_lines(text: str, room: int) -> list[str]:
    """Return the source of a string, cut at spaces where it is too long for a line."""
    parts = [""]
    for word in re.findall(r"(?:`[^`]*`|\S)+\s*", text):
        if parts[-1] and len(json.dumps(parts[-1] + word)) >= room:
            parts.append("")
        parts[-1] += word
    return [json.dumps(part, ensure_ascii=False) for part in parts]


def remove_item(call: WrittenCall, items: ast.List | ast.Tuple, number: int) -> TextEdit:
    """Remove any item but the first. One that has lines of its own takes them along."""
    code = " " * span(call, items)[0] + masked(code_of(call, items))
    start, end = span(call, items.elts[number])
    comma = code.rindex(",", 0, start)
    for _ in range(code.count("(", comma, start)):
        end = code.index(")", end) + 1
    gap = code[comma + 1 : start].partition("(")[0]
    if "\n" in gap and (rest := re.match(r" *,? *(?=\n)", code[end:])):
        return comma + 1 + gap.rindex("\n"), end + rest.end(), ""
    needs_comma = isinstance(items, ast.Tuple) and len(items.elts) == 2 and "," not in code[end:]
    return comma, end, "," if needs_comma else ""


def hints_to_extend(call: WrittenCall) -> ast.expr | None:
    """Return the call's `hints`, unless it raises several types, which would all get a new hint."""
    hints = call.fields["hints"]
    is_one_break = len({site.gb_type for site in call.sites}) == 1
    return hints if is_one_break and hasattr(hints, "lineno") else None


def import_hints(call: WrittenCall) -> Iterator[TextEdit]:
    """Import the shared hints, if they are lacking.

    They go beside the import of the function that is called, which is known to make no circle.
    """
    if not (call.lacks_hints_import and isinstance(own := call.own_import, ast.ImportFrom)):
        return
    package = re.sub(r"(^|\.)exc$", "", own.module or "")
    holders = (call.module.tree, *call.place.around)
    block = next((each for x in holders for each in blocks(x) if own in each), [own])
    alike = [x for x in block if isinstance(x, ast.ImportFrom) and x.level == own.level]
    if same := next((x for x in alike if (x.module or "") == package), None):
        yield replace(call, same, _with_hints(same, code_of(call, same), _before(call, same)))
    else:
        first = next(x for x in alike if (x.module or "").startswith(package))
        line = f"from {'.' * own.level}{package} import {HINTS_MODULE}\n"
        yield insert(span(call, first)[0], line + _before(call, first))


def _with_hints(node: ast.ImportFrom, code: str, margin: str) -> str:
    """Return a `from` import that also has the shared hints, in their place in the alphabet."""
    names = list(map(ast.unparse, node.names))
    later = next((x for x in names if x.lower() > HINTS_MODULE), None)
    line = rf"\n *{re.escape(later)}\b" if later else r"(?<=,)[^,]*?\n *\)\Z"
    if code.endswith(")") and (found := re.search(line, code)):
        at = found.start() if later else code.rindex("\n")
        return f"{code[:at]}\n{margin}{_INDENT}{HINTS_MODULE},{code[at:]}"
    names.insert(names.index(later) if later else len(names), HINTS_MODULE)
    opening = code[: code.index(" import ")] + " import "
    if len(margin + (flat := opening + ", ".join(names))) <= _WIDTH:
        return flat
    return opening + "(" + "".join(f"\n{margin}{_INDENT}{x}," for x in names) + f"\n{margin})"
