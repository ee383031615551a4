"""What each rule's mend does to one call."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from registry_tools.callsites import slips
from registry_tools.callsites.expressions import last_name
from registry_tools.callsites.flow import blocks, names_in
from registry_tools.callsites.written import HINTS_MODULE, WrittenCall
from registry_tools.lint.findings import Mend
from registry_tools.lint.mending import layout
from registry_tools.lint.mending.strings import edited_text

_Node = ast.expr | ast.stmt
_NAMES_FOR_AN_ERROR = ("e", "err", "error", "caught_error")


class Splice(NamedTuple):
    """`text[start:end] = new`."""

    start: int
    end: int
    new: str


class _Mender:
    def __init__(self, written: WrittenCall) -> None:
        self._written, self._text = written, written.module.text
        self._line_starts = [0, *accumulate(len(line) + 1 for line in written.module.lines)]

    def _offset(self, line: int, column: int) -> int:
        before = self._written.module.lines[line - 1].encode()[:column]  # `ast` counts bytes
        return self._line_starts[line - 1] + len(before.decode())

    def _span(self, node: _Node) -> tuple[int, int]:
        assert node.end_lineno and node.end_col_offset
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno, node.end_col_offset)

    def _code(self, node: _Node) -> str:
        return self._text[slice(*self._span(node))]

    def _before(self, node: _Node) -> str:
        return self._text[self._line_starts[node.lineno - 1] : self._span(node)[0]]

    def _insert(self, at: int, new: str) -> Splice:
        return Splice(at, at, new)

    def _replace(self, node: _Node, new: str) -> Splice:
        return Splice(*self._span(node), new)

    def _append(self, node: ast.expr, item: Callable[[int], list[str]]) -> Splice:
        start, end = self._span(node)
        code, after = self._text[start:end], self._text[end:].partition("\n")[0]
        code = code if isinstance(node, ast.List) or node is self._written.call else f"[*{code}]"
        return self._replace(node, layout.with_item(code, item, self._before(node), after))

    def splices(self, mend: Mend) -> Iterable[Splice]:
        written = self._written
        match mend.rule:
            case rule if rule in slips.MENDS_OF_TEXT:
                return self._in_texts(slips.MENDS_OF_TEXT[rule])
            case "misspelling":
                return self._in_texts(lambda text: slips.respelled(text, mend.old, mend.new))
            case "unknown-api":
                name = re.compile(rf"(?<![\w.]){re.escape(mend.old)}(?!\w|\.\w)")
                return self._in_texts(lambda x: (at := name.search(x)) and (*at.span(), mend.new))
            case "missing-f":
                lacking = ((x, string) for x in written.literals for string in written.without_f(x))
                return [self._insert(self._span(x)[0] + each.start(), "f") for x, each in lacking]
            case "missing-space":
                return self._spaces()
            case "stray-comma":
                return self._joints()
            case "duplicate-hint":
                first = list(written.repeated())[:1]
                return [self._replace(x, layout.without_item(self._code(x), n)) for x, n in first]
            case "malformed-call":
                stars = [self._insert(self._span(item)[0], "*") for item in written.unstarred()]
                return [*stars, *(self._hints_import() if written.lacks_hints_import else ())]
            case "unchained-exception":
                return self._chained()
        # Where a helper raises several types, a hint for one would be a hint for all.
        return self._hints(mend) if len({site.gb_type for site in written.sites}) == 1 else ()

    def _in_texts(self, next_edit: Callable[[str], slips.TextEdit | None]) -> Iterator[Splice]:
        for node in self._written.literals:
            if (new := edited_text(self._code(node), next_edit)) != self._code(node):
                yield self._replace(node, new)

    def _spaces(self) -> Iterator[Splice]:
        for node in self._written.literals:
            for first, _ in slips.lacking_space(slips.strings_in(self._code(node))):
                yield self._insert(self._span(node)[0] + first.end(3), " ")

    def _joints(self) -> Iterator[Splice]:
        for items in self._written.lists:
            for first, second in pairwise(items.elts):
                start, end = self._span(first)
                if (
                    slips.is_cut(first, second)
                    and self._text[end : self._span(second)[0]][0] == ","
                ):
                    texts = [slips.literal_text(each) or "" for each in (first, second)]
                    if not (texts[0][-1].isspace() or texts[1][0].isspace()):
                        last = slips.strings_in(self._code(first))[-1]
                        yield self._insert(start + last.end(3), " ")
                    yield Splice(end, end + 1, "")

    def _chained(self) -> Iterator[Splice]:
        written, handler = self._written, self._written.handler
        if (
            not handler
            or not handler.type
            or any(x.arg == "from_exc" for x in written.call.keywords)
        ):
            return
        if not (name := handler.name):
            # Python deletes the name when the handler ends, so it must be no other variable's.
            taken = _names_taken(next(iter(written.place.functions), written.module.tree), handler)
            others = (x for node in written.place.around for x in getattr(node, "handlers", ()))
            kept_for_outer = sum(not x.name and handler in ast.walk(x) for x in others) - 1
            if not (free := [x for x in _NAMES_FOR_AN_ERROR if x not in taken][kept_for_outer:]):
                return
            name = free[0]
            yield self._insert(self._text.index(":", self._span(handler.type)[1]), f" as {name}")
        yield self._append(written.call, lambda _: [f"from_exc={name}"])

    def _hints(self, mend: Mend) -> Iterator[Splice]:
        """`old` and `new` name shared lists, or `new` is a sentence."""
        written, hints = self._written, self._written.fields["hints"]
        if not hasattr(hints, "lineno"):
            return
        if mend.rule == "no-hints":
            if not any(site.hints or not site.hints_complete for site in written.sites):
                yield self._append(hints, partial(layout.string_lines, mend.new))
            return
        if mend.rule == "false-user-error":
            if not any(mend.new == hint.text for site in written.sites for hint in site.hints):
                yield self._append(hints, partial(layout.string_lines, mend.new))
            return
        for item in (each for items in written.lists for each in items.elts):
            if isinstance(item, ast.Starred) and last_name(item.value) == mend.old:
                yield self._replace(item, self._code(item).removesuffix(mend.old) + mend.new)
                return
        shared = f"*{HINTS_MODULE}.{mend.new}"
        if not mend.old and shared not in self._code(hints):
            yield self._append(hints, lambda _: [shared])

    def _hints_import(self) -> Iterator[Splice]:
        """Beside the import of the function that it calls, which is known to make no circle."""
        if not isinstance(own := self._written.own_import, ast.ImportFrom):
            return
        package = re.sub(r"(^|\.)exc$", "", own.module or "")
        holders = (self._written.module.tree, *self._written.place.around)
        block = next((each for x in holders for each in blocks(x) if own in each), [own])
        for node in (each for each in block if isinstance(each, ast.ImportFrom)):
            if (node.level, node.module or "") == (own.level, package):
                margin = self._before(node)
                yield self._replace(
                    node, layout.with_imported(self._code(node), HINTS_MODULE, margin)
                )
                return
        alike = (x for x in block if isinstance(x, ast.ImportFrom) and x.level == own.level)
        first = next(x for x in alike if (x.module or "").startswith(package))
        line = f"from {'.' * own.level}{package} import {HINTS_MODULE}\n"
        yield self._insert(self._span(first)[0], line + self._before(first))


def _names_taken(scope: ast.AST, handler: ast.ExceptHandler) -> set[str]:
    """All but those that only other handlers have, which neither hold this one nor lie in it."""
    taken, waiting = set(), [scope]
    own = set(ast.walk(handler))
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.ExceptHandler) and node.name and own.isdisjoint(ast.walk(node)):
            taken |= names_in(node) - {node.name}
            continue
        taken |= {getattr(node, key, "") for key in ("id", "arg", "name", "asname")}
        waiting += ast.iter_child_nodes(node)
    return taken


def splices_for(mend: Mend, written: WrittenCall) -> list[Splice]:
    """None, once there is nothing left for it to do."""
    return list(_Mender(written).splices(mend))
