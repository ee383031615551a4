"""What a mend changes beside its call: the entry, and the tests that quote the message."""

import json
import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from benchmarks.changed import copy_torch
from tests.helpers import PROJECT, call, commit_all, process, regtool, revision, write
from tests.lint.mending.old_linter import objections

MANUAL = PROJECT / "docs/pytorch-checkout.md"
CALL = """\
from . import graph_break_hints

def check(value):
    unimplemented(
        gb_type="Odd value",
        context=f"{value}",
        explanation=f"Dynamo can not recieve the value {value}.\\nIt is odd.",
        hints=[
            "Pass a value that is "
            "not odd, and recieve it.",
            *graph_break_hints.SUPPORTABLE,
        ],
    )
"""
STORED = revision(
    "Odd value",
    "Dynamo can not recieve the value {value}.\nIt is odd.",
    ["Pass a value that is ", "not odd, and recieve it.", "This could be supported one day."],
    "{value}",
)
MESSAGE = """\
Odd value
  Explanation: Dynamo can not recieve the value 'recieve'.
    It is odd.
  Hint: Pass a value that is not odd, and recieve it.
  Hint: This could be supported one day.

  Developer debug context: recieve"""
MENDED = MESSAGE.replace("recieve ", "receive ")
ADVICE = 'Move the "call" (or C:\\new) out of the compiled function, and pass its result in to it.'


@pytest.fixture
def slipped(checkout):
    return checkout.set({"GB0001": [STORED]}, CALL)


def a_test(statement):
    return f"class Tests(TestCase):\n    def test_odd(self):\n        é = 1; {statement}\n"


def fixed(checkout, statement, *options):
    """The test's text afterwards, and the lines that name a test."""
    path = write(Path("test/dynamo/test_odd.py"), "")
    path.write_text(a_test(statement), encoding="utf-8")
    told = checkout.lint("--fix", *options).stderr
    return path.read_text(encoding="utf-8"), re.findall(r"^test/.*", told, re.M)


def test_a_slip_changes_its_own_letters_in_the_registry_and_no_more(slipped):
    before = slipped.registry.read_text()
    assert objections(slipped.dynamo) == []
    slipped.lint("--fix", "--select", "misspelling")
    assert slipped.registry.read_text() == before.replace("recieve", "receive")
    assert objections(slipped.dynamo) == []
    slipped.lint("--fix")
    assert objections(slipped.dynamo) == ["Odd value"] and len(slipped.entries["GB0001"]) == 1


@pytest.mark.parametrize(
    ("rule", "hints", "before", "after"),
    [
        ("missing-space", '["Do"\n    "it."]', ["Do", "it."], ["Do ", "it."]),
        ("stray-comma", '["Do,",\n    "now."]', ["Do,", "now."], ["Do, ", "now."]),
        (
            "doubled-word",
            '["Do the "\n    "the job."]',
            ["Do the ", "the job."],
            ["Do the", " job."],
        ),
        ("duplicate-hint", '["Do.", "Undo.", "Do."]', ["Do.", "Undo.", "Do."], ["Do.", "Undo."]),
    ],
)
def test_fragments_stay(checkout, rule, hints, before, after):
    source = f'unimplemented(gb_type="T", context="", explanation="Why.", hints={hints})'
    checkout.set({"GB0001": [revision("T", hints=before)]}, source).lint("--fix", "--select", rule)
    assert checkout.entries == {"GB0001": [revision("T", hints=after)]}
    assert objections(checkout.dynamo) == []


def test_a_slip_in_a_type_needs_no_revision_until_it_is_published(checkout):
    commit_all(checkout.root)
    checkout.set({"GB0001": [revision("Cannot recieve")]}, call("Cannot recieve")).lint("--fix")
    assert checkout.entries == {"GB0001": [revision("Cannot receive")]}


def test_a_type_that_is_mended_to_a_former_one_is_current_again(checkout):
    history = [revision("Cannot recieve"), revision("Cannot receive")]
    checkout.set({"GB0001": history}, call("Cannot recieve")).lint("--fix")
    assert checkout.entries == {"GB0001": [revision("Cannot receive"), *history]}


@pytest.mark.parametrize(
    "form",
    [
        'self.assertExpectedInline(text, """\\\n{}""")',
        "self.assertExpectedInlineMunged(Error, f, r'''Graph Break Reason: {}''')",
        "self.assertEqual(text, {!r})",
    ],
)
def test_a_whole_quote_is_updated_but_for_its_values(slipped, form):
    assert fixed(slipped, form.format(MESSAGE)) == (a_test(form.format(MENDED)), [])


@pytest.mark.parametrize(
    "statement",
    [
        'self.assertIn("can not recieve the value", text)',
        'self.assertRaisesRegex(Error, r"Odd.*not odd, and " "recieve it\\\\.")',
        'self.assertRaisesRegex(Error, re.escape("not odd, and recieve it."))',
    ],
)
def test_a_long_part_is_updated(slipped, statement):
    assert fixed(slipped, statement) == (a_test(statement.replace("recieve", "receive")), [])


@pytest.mark.parametrize(
    "statement",
    [
        'self.assertIn("not recieve", text)',
        'self.assertIn("can not recieve the value 3", text)',
        'self.assertIn(f"can not recieve the value {x}", text)',
        'self.assertNotIn("can not recieve the value", text)',
        f"expected = {MESSAGE!r}",
        f"self.assertEqual(text, {MESSAGE.replace('It is odd', 'Other words')!r})",
    ],
)
def test_what_is_not_certain_is_named_and_left(slipped, statement):
    text, (told,) = fixed(slipped, statement)
    assert text == a_test(statement)
    assert told.startswith("test/dynamo/test_odd.py:3: check test_odd: 'Odd value' changes")
    assert "python test/dynamo/test_odd.py -k test_odd" in told


@pytest.mark.parametrize(
    "statement", ['self.assertRaisesRegex(Error, "Odd value")', 'send("to recieve mail")']
)
def test_what_still_holds_is_not_named(slipped, statement):
    assert fixed(slipped, statement) == (a_test(statement), [])


@pytest.mark.parametrize("spell", [json.dumps, lambda x: '"""' + x.replace("\\", "\\\\") + '"""'])
def test_a_new_hint_is_a_new_line_and_waits_for_the_switch(checkout, spell):
    write(Path("corpus/hints.toml"), f"GB0001 = '{ADVICE}'")
    checkout.set({"GB0001": [revision("T", hints=[])]}, call("T", hints=[]))
    form = "T\n  Higher Order Operator: cond\n  Explanation: Why.\n{}\n\n  Developer debug context:"
    before, after = (
        f"self.assertExpectedInline(text, {spell(form.format(hint))})"
        for hint in ("", f"  Hint: {ADVICE}")
    )
    assert fixed(checkout, before, "--unsafe-fixes", "--corpus", "corpus") == (a_test(after), [])
    assert objections(checkout.dynamo) == ["T"]


@pytest.mark.parametrize("part", ["Dynamo cannot trace this this", "this this strange function."])
def test_a_part_that_starts_or_ends_at_the_slip_is_not_missed(checkout, part):
    text = "Dynamo cannot trace this this strange function."
    checkout.set({"GB0001": [revision("T", text)]}, call("T", text))
    statement = f"self.assertIn({part!r}, text)"
    text, told = fixed(checkout, statement)
    assert text == a_test(statement if told else statement.replace("this this", "this"))


def test_a_new_cause_names_the_test_with_its_command(checkout):
    source = f"try:\n    __import__(name)\nexcept ImportError:\n    {call('T')}"
    quote = "T\n  Explanation: Why.\n  Hint: Try this.\n\n  Developer debug context:"
    checkout.set({"GB0001": [revision("T")]}, source)
    _, (told,) = fixed(checkout, f"self.assertExpectedInline(text, {quote!r})", "--unsafe-fixes")
    assert told.endswith("Run EXPECTTEST_ACCEPT=1 python test/dynamo/test_odd.py -k test_odd")


def test_a_test_keeps_its_bytes_and_no_link_is_followed(slipped, tmp_path_factory):
    def saved(message):
        text = "# coding: latin-1\n" + a_test(f'self.assertExpectedInline(x, """{message}""")')
        return text.replace("\n", "\r\n").encode("latin-1")

    (outside := tmp_path_factory.mktemp("outside") / "test_far.py").write_bytes(saved(MESSAGE))
    write(Path("test/test_broken.py"), f"({MESSAGE!r}")
    Path("test/test_near.py").write_bytes(saved(MESSAGE))
    Path("test/test_link.py").symlink_to(outside)
    Path("test/folder").symlink_to(outside.parent)
    assert "+++ b/test/test_near.py" in slipped.lint("--diff").stdout
    messages = map(json.loads, slipped.lint("--format", "lintrunner").stdout.splitlines())
    assert any(x["path"].endswith("test_near.py") and x["replacement"] for x in messages)
    assert "test/test_broken.py: does not parse" in slipped.lint("--fix").stderr
    assert Path("test/test_near.py").read_bytes() == saved(MENDED)
    assert outside.read_bytes() == saved(MESSAGE)


def test_a_test_folder_beside_an_installed_torch_is_not_its_own(slipped):
    Path("torch-2.13.0.dist-info").mkdir()
    write(Path("test/test_odd.py"), f"self.assertEqual(text, {MESSAGE!r})")
    patch = slipped.lint("--diff").stdout
    assert "tracer.py" in patch and "test_odd.py" not in patch


REAL_TESTS = '''\
import re
import expecttest, torch

def message(function):
    try:
        torch.compile(function, backend="eager", fullgraph=True)(torch.ones(2, requires_grad=True))
    except torch._dynamo.exc.Unsupported as error:
        return re.sub(r" +$", "", str(error).partition("\\n\\nfrom user code")[0], flags=re.M)

def backward(x):
    x.sum().backward()

def inner_nonstrict(x):
    return torch._dynamo.nonstrict_trace(lambda y: y + 1)(x)

class Dispatching(torch.Tensor):
    @classmethod
    def __torch_dispatch__(cls, *args, **kwargs):
        raise NotImplementedError

def subclass(x):
    return x.as_subclass(Dispatching)

class Tests(expecttest.TestCase):
    def test_part(self):
        self.assertIn("""""", message(backward))
'''
REAL_TEST = '''
    def test_{0}(self):
        self.assertExpectedInline(message({0}), """""")
'''


def test_the_manuals_pieces_pass_the_old_linter_and_the_tests_on_a_real_torch(tmp_path):
    dynamo = copy_torch(tmp_path, with_git=False).dynamo
    names = ("backward", "inner_nonstrict", "subclass")
    tests = write(Path("test/test_real.py"), REAL_TESTS + "".join(map(REAL_TEST.format, names)))

    def run(**variables):
        command = sys.executable, "-m", "unittest", "discover", "-s", "test"
        told = process(*command, env=os.environ | {"PYTHONPATH": "."} | variables).stderr
        failed = re.findall(r"^FAIL: \w+ \((\w+)", told, re.M)
        assert "ERROR: " not in told, told
        return int(re.search(r"^Ran (\d+) tests", told, re.M)[1]), failed

    assert run(EXPECTTEST_ACCEPT="1") == (4, [])
    hint = re.search(r"Hint: (.*)", tests.read_text())[1]
    tests.write_text(tests.read_text().replace('""""""', repr(hint)))
    Path("test/test_stale.txt").write_text(tests.read_text())
    before = json.loads((dynamo / "graph_break_registry.json").read_text())
    for step in re.findall(r"^regtool (.*--fix --select .*)", MANUAL.read_text(), re.M):
        done = regtool(*shlex.split(step))
        assert "Updated torch/_dynamo/" in done.stderr and ": check " not in done.stderr
    assert objections(dynamo) == []
    after = json.loads((dynamo / "graph_break_registry.json").read_text())
    for gb_id, revisions in before.items():
        assert {x["Gb_type"] for x in revisions} <= {x["Gb_type"] for x in after[gb_id]}
    Path("test/test_stale.txt").rename("test/test_stale.py")
    assert run() == (8, ["test_stale"] * 4)
