"""The files as the user will have them: patched, and with the settings pasted in."""

import ast
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from registry_tools.messages.model import Frame
from registry_tools.support.patches import split_lines, unified_diff
from registry_tools.support.syntax import parse_quietly
from registry_tools.usercode.files import Line, Originals, SourceFile, text_of
from registry_tools.usercode.tree import Tree, first_line

_FOR_THE_SYSTEM = re.compile(r"#!|\s*#.*coding[:=]")


class Handover:
    """A handover holds the bytes of each changed file, and knows how their lines have moved."""

    def __init__(
        self,
        lines: Mapping[Path, Sequence[Line]],
        settings: Sequence[str],
        scripts: Iterable[Path],
        originals: Originals,
    ) -> None:
        files = dict(lines)
        self._pasted: dict[Path, range] = {}
        pasted = [Line(each, 0) for each in split_lines(settings_text(settings) + "\n")]
        for path in scripts if settings else ():
            old = list(files.get(path) or originals[path].lines)
            top = _top_of(old)
            files[path] = [*old[:top], *pasted, *old[top:]]
            self._pasted[path] = range(top + 1, top + len(pasted) + 1)
        self.files = {path: originals[path].encode(each) for path, each in files.items()}

    def pasted_line(self, path: Path, number: int) -> int:
        """Return where a line of the patched file stands once the settings are in."""
        pasted = self._pasted.get(path)
        return number + len(pasted) if pasted and number >= pasted.start else number

    def unpasted(self, frame: Frame) -> Frame:
        """Return the frame with the line that it would have without the pasted settings."""
        pasted = self._pasted.get(Path(frame.path).resolve()) if self._pasted else None
        if pasted and frame.line >= pasted.stop:
            return frame._replace(line=frame.line - len(pasted))
        return frame


def settings_text(settings: Sequence[str]) -> str:
    """Return the statements as a person would lay them out."""
    text = "".join(f"\n\n{x}\n\n\n" if x.startswith("def ") else f"{x}\n" for x in settings)
    return text.strip("\n") + "\n"


def with_decorator(lines: Sequence[Line], names: Collection[str], code: str) -> Sequence[Line]:
    """Decorate the named functions, in place of the blank line or comment above: no line moves."""
    result = list(lines)
    for name, node in Tree(text_of(lines)).definitions if names else ():
        above = first_line(node) - 2
        is_free = above >= 0 and result[above].text.lstrip()[:1] in ("", "#")
        if name in names and isinstance(node, ast.FunctionDef) and is_free:
            indent = lines[node.lineno - 1].text[: node.col_offset]
            result[above] = result[above]._replace(text=f"{indent}@{code}\n", saved=None)
    return result


def _top_of(lines: Sequence[Line]) -> int:
    """Return how many lines have to stay first, such as a docstring."""
    top = max((n for n, x in enumerate(lines[:2], 1) if _FOR_THE_SYSTEM.match(x.text)), default=0)
    for number, statement in enumerate(parse_quietly(text_of(lines)).body):
        match statement:
            case ast.Expr(ast.Constant(str())) if number == 0:
                top = statement.end_lineno or top
            case ast.ImportFrom("__future__"):
                top = statement.end_lineno or top
    return top


def patch_of(name: str, file: SourceFile, lines: Iterable[Line]) -> str:
    """Return a file's patch. One that is not UTF-8 gets less context, if that keeps it to ASCII."""
    before, after = (each.decode(file.encoding) for each in (file.data, file.encode(lines)))
    patch = unified_diff(name, before, after)
    if file.encoding == "utf-8" or patch.isascii():
        return patch
    narrower = (unified_diff(name, before, after, context) for context in (2, 1))
    return next(filter(str.isascii, narrower), patch)
