"""Updating the text that a checkout's tests expect. They are read, and never run."""

import ast
import os
import re
import shlex
import string
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from registry_tools.callsites.expressions import last_name
from registry_tools.callsites.model import SourceScan
from registry_tools.lint.mending.edits import TextEdit, offset_of, with_edits
from registry_tools.lint.mending.patching import MendedSite, saved_like
from registry_tools.lint.mending.quotes import Quotable, Quote
from registry_tools.lint.mending.strings import edited_literal
from registry_tools.lint.repair import Repair
from registry_tools.registry.links import LinkedRegistry
from registry_tools.support.files import short_path
from registry_tools.support.syntax import UNPARSABLE, parse_quietly
from registry_tools.support.terminal import printable
from registry_tools.usercode.files import SourceFile, text_of

_NOT_LETTERS = bytes(set(range(256)) - set((string.ascii_letters + string.digits).encode()))
# A lone dot is taken as the full stop that it nearly always stands for.
_IN_A_PATTERN = re.compile(r"\\\W|\\n|(\\.|\[[^]]*\]|.?[*+?]|[(){}|^$])|.", re.DOTALL)
_EXPECTS_TEXT = re.compile(
    r"assertExpected\w*|assert_expected_inline|Expect|assert(In|Equal|MultiLineEqual)|escape|check"
)
_EXPECTS_PATTERN = re.compile(r"assert(Raises|Warns)?Regex")


def update_tests(
    repair: Repair, changes: Sequence[MendedSite], before: LinkedRegistry, after: SourceScan
) -> None:
    """Add to the repair each test that quotes a changed message: updated, or else named."""
    assert after.root
    folder = after.root.parent / "test"
    updater = _Updater(folder, changes, before.scan, after)
    if folder.is_dir() and not folder.is_symlink():
        for parent, folders, names in os.walk(folder, onerror=updater.note_unreadable):
            folders.sort()
            for path in (Path(parent, name) for name in sorted(names) if name.endswith(".py")):
                if path.is_file() and not path.is_symlink():
                    updater.update(path)
    for path, name in dict.fromkeys(updater.updated):
        gb_id = before.registry.id_of_type.get(name)
        file = after.root / next(x.was.path for x in changes if x.was.gb_type == name)
        causes = [each for at, each in repair.mended if at == file]
        repair.mended.append((path, next((x for x in causes if x.gb_id == gb_id), causes[0])))
        repair.actions.append(f"{gb_id or 'a call'}: updated its quote in {short_path(path)}")
    repair.sources |= updater.sources
    repair.stale_tests = updater.left
    repair.actions += updater.left


class _Updater:
    def __init__(
        self, folder: Path, changes: Sequence[MendedSite], before: SourceScan, after: SourceScan
    ) -> None:
        self.sources: dict[Path, tuple[bytes, bytes]] = {}
        self.updated: list[tuple[Path, str]] = []
        """Each of those files, with each type whose quote is updated in it."""
        self.left: list[str] = []
        """A sentence on each test that may need a change, and did not get it."""
        self._checkout, self._types = folder.parent, list(before.sites_by_type)
        self._remaining = "\0".join(
            text for file in after.files for x in file.sites for text in x.texts
        )
        self._quotables = []
        for name in dict.fromkeys(each.was.gb_type for each in changes):
            own = [each for each in changes if each.was.gb_type == name]
            changed = {each.was[:2] for each in own}
            others = [x for x in before.sites_by_type.get(name, ()) if x[:2] not in changed]
            self._quotables.append(Quotable(own, others))
        self._clues = {clue.encode() for each in self._quotables for clue in each.clues if clue}

    def note_unreadable(self, error: OSError) -> None:
        self.left.append(f"{short_path(error.filename)}: cannot be read, so not updated.")

    def _may_quote(self, data: bytes) -> bool:
        if b"Explanation:" in data or b"Hint: " in data:
            return True
        # A prefix would stand between the halves of a text that is written as two strings.
        bare = data.replace(b' r"', b"").replace(b' f"', b"").translate(None, _NOT_LETTERS)
        return any(clue in bare for clue in self._clues)

    def update(self, path: Path) -> None:
        try:
            if not self._may_quote(data := path.read_bytes()):
                return
            file = SourceFile(data)
            tree = parse_quietly(text := text_of(file.lines))
        except OSError as error:
            self.note_unreadable(error)
            return
        except UNPARSABLE:
            self.left.append(f"{short_path(path)}: does not parse, so not updated.")
            return
        lines = text.split("\n")

        def may_quote(function: ast.stmt) -> bool:
            first = min(x.lineno for x in (function, *getattr(function, "decorator_list", ())))
            return self._may_quote("\n".join(lines[first - 1 : function.end_lineno]).encode())

        splices = []
        for node, test, user in _literals(tree, may_quote):
            assert isinstance(node.value, str) and node.end_lineno and node.end_col_offset
            is_pattern = bool(_EXPECTS_PATTERN.fullmatch(user))
            if not (quotes := self._quotes(node.value, is_pattern=is_pattern)):
                continue
            doubts = {each.gb_type: each.doubt for each in quotes if each.doubt}
            if edits := sorted(edit for each in quotes for edit in each.edits):
                start = offset_of(lines, node.lineno, node.col_offset)
                end = offset_of(lines, node.end_lineno, node.end_col_offset)
                types = list(dict.fromkeys(each.gb_type for each in quotes if each.edits))
                is_expected = is_pattern or _EXPECTS_TEXT.fullmatch(user)
                if is_expected and (code := _edited_literal(text[start:end], node.value, edits)):
                    splices.append((start, end, code))
                    self.updated += [(path, name) for name in types]
                else:
                    doubts |= dict.fromkeys(types, "it is not a plain expected text")
            if doubts:
                self._name(path, node.lineno, test, doubts, is_inline="expect" in user.lower())
        if splices:
            self.sources[path] = data, saved_like(file, with_edits(text, sorted(splices)))

    def _quotes(self, value: str, *, is_pattern: bool) -> list[Quote]:
        if is_pattern:
            return [quote for run in _plain_runs(value) for quote in self._quotes_in_run(*run)]
        whole = [x for each in self._quotables for x in each.whole_quotes(value, self._types)]
        if whole or "Developer debug context:" in value.partition("Explanation:")[2]:
            return whole
        found = (each.partial_quote(value, self._remaining) for each in self._quotables)
        parts = [each for each in found if each]
        # Two calls may have had one slip.
        if len({tuple(each.edits) for each in parts}) > 1:
            return [Quote(each.gb_type, doubt="it may quote a part") for each in parts]
        return parts[:1]

    def _quotes_in_run(self, text: str, places: list[int]) -> Iterator[Quote]:
        for quote in self._quotes(text, is_pattern=False):
            edits = [(places[start], places[end], _as_pattern(x)) for start, end, x in quote.edits]
            yield quote._replace(edits=edits)

    def _name(
        self, path: Path, line: int, test: str, doubts: dict[str, str], *, is_inline: bool
    ) -> None:
        command = shlex.join(["python", path.relative_to(self._checkout).as_posix()])
        if test.startswith("test"):
            command += f" -k {test}"
        how = f"Run EXPECTTEST_ACCEPT=1 {command}" if is_inline else f"Edit it if {command} fails"
        why = "; ".join(f"{name!r} changes, and {doubt}" for name, doubt in doubts.items())
        told = f"{short_path(path)}:{line}: check {test or 'this text'}: {why}. {how}"
        self.left.append(printable(told))


def _literals(
    tree: ast.Module, is_wanted: Callable[[ast.stmt], bool]
) -> list[tuple[ast.Constant, str, str]]:
    """Return each string, with the outermost function around it and the one that is given it."""
    found = []
    waiting: list[tuple[ast.AST, str, str]] = [(tree, "", "")]
    while waiting:
        node, test, user = waiting.pop()
        if isinstance(node, ast.Constant):
            if isinstance(node.value, str):
                found.append((node, test, user))
        elif isinstance(node, ast.Call):
            name = last_name(node.func) or ""
            # The text that is searched, and the message of a failure, are not expectations.
            own = node.args[:1] if name == "assertIn" else node.args
            own = node.args[1:2] if _EXPECTS_PATTERN.fullmatch(name) else own
            waiting += [(x, test, name if x in own else "") for x in ast.iter_child_nodes(node)]
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not test:
                if not is_wanted(node):
                    continue
                test = node.name
            waiting += [(each, test, "") for each in ast.iter_child_nodes(node)]
    return sorted(found, key=lambda each: (each[0].lineno, each[0].col_offset))


def _plain_runs(pattern: str) -> Iterator[tuple[str, list[int]]]:
    """Yield each stretch that matches only itself, with where its characters start and its end."""
    text, places = "", []
    for token in _IN_A_PATTERN.finditer(pattern + "$"):
        places.append(token.start())
        if token[1]:
            yield text, places
            text, places = "", []
        else:
            text += "\n" if token[0] == "\\n" else token[0][-1]


def _as_pattern(text: str) -> str:
    return re.sub(r"[.\\*+?(){}|^$[\]]", r"\\\g<0>", text)


def _edited_literal(code: str, value: str, edits: list[TextEdit]) -> str | None:
    """Return the source of the edited string, or None where its quoting cannot stay."""
    new = edited_literal(code, edits)
    try:
        (statement,) = parse_quietly(f"({new})").body
    except UNPARSABLE:
        return None
    found = getattr(getattr(statement, "value", None), "value", None)
    return new if found == with_edits(value, edits) else None
