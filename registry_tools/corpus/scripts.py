"""One script of the corpus: its text, its docstring, and where it applies."""

import ast
import difflib
import hashlib
import importlib.util
import io
import platform
import re
import tokenize
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

import tomli
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from registry_tools.callsites.signatures import ENTRY_POINTS, STEMS
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_bytes
from registry_tools.support.stored import first_fault
from registry_tools.support.syntax import UNPARSABLE, parse_quietly
from registry_tools.torches.interpreter import Interpreter

Outcome = Literal[
    "compiled",
    "not-compiled",
    "break-resumed",
    "break-skipped",
    "break-raised",
    "user-error",
    "internal-error",
    "backend-failure",
    "recompile-limit",
    "crash",
    "timeout",
]

OUTCOME_WORDS: dict[Outcome, str] = {
    "compiled": "compiles cleanly",
    "not-compiled": "compiles nothing",
    "break-resumed": "breaks the graph and resumes",
    "break-skipped": "runs the whole function uncompiled",
    "break-raised": "raises the graph break as an error",
    "user-error": "fails with an error of its own",
    "internal-error": "fails with an internal Dynamo error",
    "backend-failure": "fails in the backend",
    "recompile-limit": "hits the recompile limit",
    "crash": "crashes",
    "timeout": "times out",
}

VersionText = Annotated[str, AfterValidator(lambda text: Version(text) and text)]
"""A version in a stored file, such as `2.13.0`. It is checked, and kept as it was written."""

_BLOCK = re.compile(r"^# /// script[ \t]*\n((?:#(?: .*)?\n)*?)# ///[ \t]*$", re.MULTILINE)


def fix_command(remedy: str) -> str:
    """Return the command that tries a remedy. One that rewrites a statement needs a flag."""
    is_rewrite = remedy in ("in-graph", "number-to-tensor")
    return "regtool fix --unsafe-fixes" if is_rewrite else "regtool fix"


class Declarations(BaseModel):
    """The table `[tool.regtool]` in a script's PEP 723 block."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    device: str | None = None
    outcome: Outcome | None = None
    compiles: int | None = Field(default=None, ge=0)
    first: bool = False
    """The commonest cause of its id, which leads the page."""
    contrived: bool = False
    """No ordinary program does this, so what it shows about hints is only a note."""
    example_of: list[str] = Field(default=[], alias="example-of")
    """Patterns of the real sites that it stands for, as `catalogue/clues.py` reads them."""
    mended_by: str | None = Field(default=None, alias="mended-by")
    """The remedy with which `regtool fix` removes its break."""
    changes: str | None = Field(default=None, pattern=r"\S")
    """How a fix behaves otherwise than its reproducer."""
    other_data: dict[str, list[str]] = Field(default={}, alias="other-data")
    """More values for a fix's drill to try, by the code of the data that both scripts make."""
    slow: bool = False
    """Whether it gets five times the timeout."""
    without: list[str] = []
    """Packages that must not be installed. The runner hides them."""

    @property
    def fix_command(self) -> str:
        return fix_command(self.mended_by or "")


class _Tools(BaseModel):
    regtool: Declarations = Declarations()


class _Block(BaseModel):
    dependencies: list[str] = []
    requires_python: str = Field(default="", alias="requires-python")
    tool: _Tools = _Tools()


@dataclass(eq=False)
class Script:
    path: Path
    name: str
    """The name is a folder and a file, such as `gb0170/tensor_if.py`."""
    text: str = ""
    title: str = ""
    account: str = ""
    code: str = ""
    """The text without the docstring and the PEP 723 block."""
    requirements: list[Requirement] = field(default_factory=list)
    python_range: SpecifierSet = field(default_factory=SpecifierSet)
    declared: Declarations = field(default_factory=Declarations)
    fault: str | None = None
    """Why it cannot be run."""

    @cached_property
    def fingerprint(self) -> str:
        """Return a hash of what decides a run. Prose and ranges can change with no new run."""
        return _hash(repr((self.code, self.declared.device, self.declared.without)))

    @property
    def lines_above_code(self) -> int:
        return self.text.rstrip().count("\n") - self.code.rstrip().count("\n")

    def has_fingerprint(self, recorded: str | None) -> bool:
        """Return whether a recorded hash is this script's. Version 1 hashed the whole text."""
        return recorded == self.fingerprint or recorded == _hash(self.text)

    @property
    def torch_range(self) -> SpecifierSet:
        ranges = (str(each.specifier) for each in self.requirements if each.name == "torch")
        return SpecifierSet(",".join(ranges))

    def applies_to(self, release: str | None) -> bool:
        return any(holds_for(release, self.torch_range))

    def must_hold_on(self, release: str | None) -> bool:
        """Return whether the range has the release, or both of those around a development build."""
        return all(holds_for(release, self.torch_range))

    def unmet_need(self, interpreter: Interpreter, *, any_version: bool = False) -> str | None:
        """Return what an interpreter lacks to run it. `any_version` waives the two ranges."""
        if not any_version and not satisfies(interpreter.python_version, self.python_range):
            return f"needs Python{self.python_range}"
        for requirement in self.requirements:
            if requirement.marker and not requirement.marker.evaluate(interpreter.markers):
                continue
            if requirement.name == "torch":
                release = None if any_version else interpreter.torch_release
                is_met = any(holds_for(release, requirement.specifier))
            else:
                version = installed_version(requirement.name, interpreter)
                is_met = version is not None and satisfies(version, requirement.specifier)
            if not is_met:
                return f"needs {requirement}"
        return None


def installed_version(package: str, interpreter: Interpreter) -> str | None:
    installed = {canonicalize_name(name): each for name, each in interpreter.packages.items()}
    return installed.get(canonicalize_name(package))


def changed_lines(script: Script, fix: Script) -> tuple[list[int], list[int]]:
    """Return the lines of code that the fix removes from the reproducer, and those that it adds."""
    before, after = script.code.split("\n"), fix.code.split("\n")
    removed: list[int] = []
    added: list[int] = []
    matcher = difflib.SequenceMatcher(None, before, after)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            removed += [line + 1 for line in range(start, end) if before[line].strip()]
            added += [line + 1 for line in range(new_start, new_end) if after[line].strip()]
    return removed, added


def drill_fingerprint(script: Script, fix: Script) -> str:
    return _hash(repr((script.fingerprint, fix.fingerprint, fix.declared.other_data)))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def neighbours(version: str) -> tuple[str, str]:
    """Return the releases between which a development build lies. A release is both of its own."""
    with suppress(InvalidVersion):
        if (parsed := Version(version)).is_prerelease:
            major, minor, micro = parsed.major, parsed.minor, parsed.micro
            if micro:
                return f"{major}.{minor}.{micro - 1}", parsed.base_version
            return f"{major}.{minor - 1}.99" if minor else f"{major - 1}.99.99", parsed.base_version
    return version, version


def holds_for(version: str | None, wanted: SpecifierSet) -> list[bool]:
    """Return whether the range has each neighbour of a version of torch."""
    return [satisfies(each, wanted) for each in neighbours(version)] if version else [True]


def satisfies(version: str, wanted: SpecifierSet) -> bool:
    """Return whether the range has a version. A nightly counts as the release that it leads to."""
    try:
        return wanted.contains(Version(version).base_version)
    except InvalidVersion:
        return not wanted


def read_script(path: Path, fixing: Script | None = None) -> Script:
    """Return the script, with any fault noted in it. `fixing` is the reproducer that it fixes."""
    script = Script(path, f"{path.parent.name}/{path.name}")
    try:
        script.text = importlib.util.decode_source(read_bytes(path))
        script.fault = _read_block(script)
        if fixing:
            script.python_range &= fixing.python_range
        tree = _parse(script)
    except (*UNPARSABLE, tokenize.TokenError, RegtoolError) as error:
        script.fault = f"Python cannot read it (save it as valid UTF-8 source): {error}"
        return script
    docstring = ast.get_docstring(tree)
    title, _, account = (docstring or path.stem.replace("_", " ")).partition("\n\n")
    script.title, script.account = " ".join(title.split()), account.strip()
    lines = script.text.split("\n")[tree.body[0].end_lineno if docstring else 0 :]
    script.code = _BLOCK.sub("", "\n".join(lines)).strip("\n") + "\n"
    script.fault = script.fault or _imitation(script.code, tree)
    return script


def _parse(script: Script) -> ast.Module:
    """Return the script's tree, or only its docstring's where its syntax is a newer Python's."""
    try:
        return parse_quietly(script.text)
    except SyntaxError:
        if satisfies(platform.python_version(), script.python_range):
            raise
    tokens = tokenize.generate_tokens(io.StringIO(script.text).readline)
    first = next(each for each in tokens if each.type not in (tokenize.COMMENT, tokenize.NL))
    last_line = first.end[0] if first.type == tokenize.STRING else 0
    return parse_quietly("\n".join(script.text.split("\n")[:last_line]))


def _read_block(script: Script) -> str | None:
    """Give the script what its PEP 723 block declares, or return what is wrong with that."""
    try:
        if found := _BLOCK.search(script.text):
            content = "\n".join(line[2:] for line in found[1].split("\n"))
            block = _Block.model_validate(tomli.loads(content))
            script.requirements = list(map(Requirement, block.dependencies))
            script.python_range = SpecifierSet(block.requires_python)
            script.declared = block.tool.regtool
        elif re.search(r"^# /// script", script.text, re.MULTILINE):
            raise ValueError("it does not end with a line `# ///`")
    except (ValueError, RecursionError) as error:
        fault = first_fault(error) if isinstance(error, ValidationError) else error
        return f"Its `# /// script` block is wrong: {fault}"
    return None


def _imitation(code: str, tree: ast.Module) -> str | None:
    if not any(word in code for word in (*STEMS, "Unsupported")):
        return None
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)) | ast.alias(name):
                raises = name == "Unsupported" and isinstance(node, ast.Call)
                if raises or name in ENTRY_POINTS:
                    return f"It uses `{name}`, which imitates a break instead of causing one."
    return None
