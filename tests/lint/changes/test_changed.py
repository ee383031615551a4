"""`lint --changed`, on a real torch in a git repository of its own."""

import json
import os
import subprocess

import pytest

from benchmarks.changed import copy_torch
from registry_tools.lint.changes.additions import Approaches
from registry_tools.lint.changes.change import read_change
from registry_tools.lint.changes.edits import MODULE, compare, first_lines
from registry_tools.lint.changes.history import open_history
from registry_tools.registry.reader import read_registry
from registry_tools.torches.source import TorchSource
from tests.helpers import (
    BRANCH,
    REGTOOL,
    Checkout,
    call,
    functions,
    process,
    refused,
    script,
    write,
)

SOURCE = """
import os
LIMIT = 1

class Box:
    size = 1

    @staticmethod
    def open(lid, gently=True):
        '''Open it.'''
        def inner():
            return 1
        if lid:  # a comment
            unimplemented(gb_type="Lid", context=f"{lid}", explanation="Why.", hints=["Do."])
        return lambda: 2
"""


@pytest.mark.parametrize(
    ("old", "new", "changed", "reworded", "reworked"),
    [
        ("# a comment", "# another\n", [], [], []),
        ("Open it.", "Shut it.", [], [], []),
        ('["Do."]', '["Do.", *graph_break_hints.USER_ERROR]', [], ["Lid"], []),
        ("{lid}", "{lid.name}", [], ["Lid"], ["Lid"]),
        ('"Lid"', '"Top"', [], ["Lid", "Top"], ["Lid", "Top"]),
        ('"Lid"', "name", ["Box.open"], ["Lid"], []),
        ('["Do."]', '["Do."], from_exc=None', ["Box.open"], [], []),
        ("if lid:", "if not lid:", ["Box.open"], [], []),
        ("lambda: 2", "lambda: 3", ["Box.open"], [], []),
        ("return 1", "return 0", ["Box.open.inner"], [], []),
        ("LIMIT = 1", "LIMIT = 1\ndef os(): pass", [MODULE, "os"], [], []),
        ("LIMIT = 1", "LIMIT = 2", [MODULE], [], []),
        ("size = 1", "size = 2", [MODULE], [], []),
        ("gently=True", "gently=False", [MODULE], [], []),
        ("staticmethod", "classmethod", [MODULE], [], []),
        ("return lambda", "yield lambda", [MODULE, "Box.open"], [], []),
        ("class Box:", "class Box", [MODULE], [], []),
    ],
)
def test_an_edit_is_placed(old, new, changed, reworded, reworked):
    edit = compare(SOURCE.encode(), SOURCE.replace(old, new).encode())
    assert list(map(sorted, edit)) == [changed, reworded, reworked, []]


@pytest.mark.parametrize(
    ("old", "new", "added"),
    [
        ("LIMIT = 1", "\ndef helper(x=1): pass", {"helper"}),
        ("size = 1", "\n    @classmethod\n    def shut(cls): pass", {"Box.shut"}),
        ("size = 1", "\n    def size(self): pass", set()),
        ("size = 1", "\n    def __len__(self): pass", set()),
        ("size = 1", "\n    def shut(self, how=register()): pass", set()),
        ("size = 1", "\n    @register\n    def shut(self): pass", set()),
    ],
)
def test_a_new_def_is_an_addition_only_where_it_just_binds_a_name(old, new, added):
    edit = compare(SOURCE.encode(), SOURCE.replace(old, old + new).encode())
    assert (edit.added, MODULE in edit.functions) == (added, not added)


CLASSES = """
class Base:
    def size(self): pass
    def items(self): yield
    def dispatch(self, name): getattr(self, f"call_{name}")()
class Mixin:
    def shut(self): pass
class Box(Base): pass
class Crate(Box, Mixin): pass
class Proxy(Base):
    def forward(self, name): getattr(self, name)
class Visitor(ast.NodeVisitor): pass
class Listed: pass
MEMBERS = dir(Listed)
def calls(x): x.size(), x.items(), x.fresh()
def asks(x): hasattr(x, "size")
def measures(x): len(x)
"""


@pytest.mark.parametrize(
    ("added", "through"),
    [
        ("Box.unheard_of", set()),
        ("Box.fresh", {"calls"}),
        ("Box.size", {"Base.size", "asks"}),
        ("Box.items", {"Base.items", "calls"}),
        ("Box.shut", {"Mixin.shut"}),
        ("Box.call_len", {"Base.dispatch"}),
        ("Proxy.unheard_of", {"Proxy.forward"}),
        ("Box.LOAD_FAST", {MODULE}),
        ("Visitor.visit_Name", {MODULE}),
        ("Listed.unheard_of", {MODULE}),
        ("len", {"measures"}),
    ],
)
def test_a_new_function_is_reached_through_what_has_its_name(tmp_path, added, through):
    write(tmp_path / "torch/_dynamo/box.py", CLASSES)
    found = Approaches(TorchSource.at(tmp_path / "torch")).to({"_dynamo/box.py": {added}})
    assert found["_dynamo/box.py"] - {added} == through


def test_functions_are_known_by_the_line_of_their_code():
    names = {}
    exec(SOURCE, names)
    assert first_lines(SOURCE.encode(), {"Box.open"}) == {names["Box"].open.__code__.co_firstlineno}


def git(folder, *arguments):
    user = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *user, *arguments], cwd=folder, check=True, capture_output=True)


def commit(folder):
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Change")


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("torch/_dynamo/tracer.py", None, "was deleted"),
        ("torch/_dynamo/new file.py", "", "is new"),
        ("torch/csrc/frame.cpp", "", "is not Python"),
        ("aten/sum.cpp", "", "built from"),
        ("torch/_dynamo/graph_break_hints.py", "USER_ERROR = []", "outside the bodies"),
        ("torch/README.md", "", None),
        ("test/test_sum.py", "", None),
    ],
)
def test_what_cannot_be_narrowed_says_why(tmp_path, name, text, why):
    checkout = Checkout(tmp_path, source=functions(call("Lid")))
    git(tmp_path, "init")
    commit(tmp_path)
    (tmp_path / name).unlink() if text is None else write(tmp_path / name, text)
    source = TorchSource.at(tmp_path / "torch")
    change = read_change(open_history("HEAD", source), source, read_registry(checkout.registry))
    assert why in change.wide[0] if why else not change.wide


def test_a_wrong_revision_is_refused(checkout):
    assert refused(checkout.lint("--changed", "HEAD"), "--changed", "repository")
    git(checkout.root, "init")
    commit(checkout.root)
    for revision in ("nowhere", "--all", "", "HEAD..HEAD", "^HEAD"):
        assert refused(checkout.lint(f"--changed={revision}"), "no such revision")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    root = copy_torch(tmp_path_factory.mktemp("changed") / "checkout").root.parent
    write(root / "corpus/gb0170/branch.py", script(BRANCH))
    write(root / "corpus/gb0025/asked.py", script("torch._dynamo.graph_break()\nreturn x + 1"))
    write(root / "corpus/gb0059/silent.py", script("return x * sum(n for n in (1, 2))"))
    commit(root)
    return root


@pytest.fixture(scope="module")
def first_runs(repository):
    """Return two reports on a new function: with an empty cache, and with what that run noted.

    The first runs every script, and also writes a baseline. The function is then committed.
    """
    with (repository / "torch/_dynamo/exc.py").open("a") as file:
        file.write("\n\ndef never_called():\n    pass\n")
    first = lint(repository, "--changed", "HEAD", "--write-baseline", "../baseline.json")
    second = lint(repository, "--changed", "HEAD")
    commit(repository)
    return first, second


@pytest.fixture
def root(repository, first_runs):
    yield repository
    git(repository, "checkout", "--", ".")
    git(repository, "clean", "-fdq")


def lint(root, *options, cache="cache"):
    environment = {"PYTHONPATH": str(root), "REGTOOL_CACHE_DIR": str(root.parent / cache)}
    command = [*REGTOOL, "lint", "--corpus", "corpus", "--jobs", "1", "--format", "json", *options]
    done = process(*command, cwd=root, env=os.environ | environment)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def found(report, *rules):
    return {each["gb_id"] for each in report["findings"] if each["rule"] in rules}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_a_calls_text_and_a_new_script_need_no_earlier_run_and_the_rest_is_not_misjudged(root):
    baseline = root.parent / "baseline.json"
    accepted = json.loads(baseline.read_text())["findings"]
    assert ("no-break", "GB0059") in [(each["rule"], each["gb_id"]) for each in accepted]
    old = "Remove the `torch._dynamo.graph_break()` call."
    edit(root / "torch/_dynamo/variables/functions.py", old, "Set torch._dynamo.config.verbose=1.")
    write(root / "corpus/gb0033/new.py", script("return x"))
    report = lint(root, "--changed", "HEAD", "--baseline", baseline, cache="empty")
    assert sorted(report["left_out_ids"]) == ["GB0059", "GB0170"]
    assert found(report, "no-break") == {"GB0033"}
    assert found(report, "text-drift") == {"GB0025"}
    assert found(report, "uncovered-entry").isdisjoint(report["left_out_ids"])
    assert not report["stale_baseline"]
    lint(root, "--changed", "HEAD", "--write-baseline", baseline, cache="empty")
    assert all(each in json.loads(baseline.read_text())["findings"] for each in accepted)


def test_a_function_selects_the_scripts_that_run_or_inline_it(root):
    polyfills = root / "torch/_dynamo/polyfills/builtins.py"
    header = next(line for line in polyfills.read_text().split("\n") if line.startswith("def sum("))
    edit(polyfills, header, f"{header}\n    torch._dynamo.graph_break()")
    edit(polyfills, "import functools", "import functools  # and a line that moves the rest\n")
    first = "    def python_type(self)"
    lists = root / "torch/_dynamo/variables/lists.py"
    edit(lists, first, f"    def describe_it(self):\n        pass\n\n{first}")
    report = lint(root, "--changed", "HEAD")
    assert sorted(report["left_out_ids"]) == ["GB0025", "GB0170"]
    assert "Chose 1 script for executing sum, what may call " in "".join(report["notices"])
    assert found(report, "wrong-break", "case-error") == {"GB0059"}


def test_with_no_knowledge_all_run(first_runs):
    first, second = first_runs
    assert first["left_out"] == 0 and "no earlier run" in first["notices"][-1]
    assert second["left_out"] == 3
