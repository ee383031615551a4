"""A scan after an edit reads only what the edit can affect, and finds what a fresh one does."""

import random

import pytest

from registry_tools.callsites import extract, outline, stamps
from registry_tools.callsites.scan import scan_source
from registry_tools.lint.review import call_review
from registry_tools.torches.source import TorchSource
from tests.helpers import call, functions, write

REVIEW = call_review()
SOURCE = '''\
import graph_break_hints
from .exc import unimplemented

TEXT = "Module text."
stop = unimplemented


def say(what):
    return f"Bad {what}."


def plain(name):
    unimplemented(gb_type="Plain", context="", explanation="Got {name}.", hints=[])


def with_constant():
    stop(gb_type="Constant", context="", explanation=TEXT, hints=[*graph_break_hints.FUNDAMENTAL])


def with_helper():
    hints = graph_break_hints.FUNDAMENTAL
    unimplemented(gb_type="Helper", context="", explanation=say("key"), hints=hints)


def idle():
    """It raises nothing."""
    return 1


def refuse(api):
    unimplemented(gb_type=f"Call of {api}", context="", explanation="No.", hints=[])


class Tracer:
    def _explain(self, why):
        unimplemented(gb_type="Private", context="", explanation=why, hints=[])

    def save(self, name):
        self._explain("Given text.")
        refuse("save")
        refuse(name)

    @staticmethod
    def caught():
        try:
            go()
        except ValueError:
            unimplemented(gb_type="Caught", context="", explanation="The the end.", hints=[])


def raw():
    raise Unsupported("raw")
    # The last line.
refuse(UNKNOWN)
'''
EXC = "def unimplemented(*, gb_type, context, explanation, hints, from_exc=None): ...\n"
OWN_ENTRY_POINT = "def unimplemented(gb_type, reason):\n    pass\n\n\n"
# Each changes what is found, most of them in a function that stays as it is.
EDITS = {
    "its own text": ("Got {name}.", "Found it."),
    "a constant": ("Module text.", "Other text."),
    "a helper": ("Bad {what}", "Poor {what}"),
    "a helper that is hidden by a later one": ("def idle():", "def say():"),
    "a caller's text": ("Given text.", "Passed text."),
    "a caller's type": ('refuse("save")', 'refuse("load")'),
    "a new caller": ("    return 1", '    refuse("idle")'),
    "a caller that goes": ('self._explain("Given text.")', "pass"),
    "lines above all": ('    return f"Bad', '    pass\n    return f"Bad'),
    "lines before a caller": ("    def save(self, name):\n", "    def save(self, name):\n\n"),
    "an alias": ("stop = unimplemented", "stop = print"),
    "an import": ("import graph_break_hints\n", "import os\n"),
    "a class's name": ("class Tracer", "class Other"),
    "a waiver in a caller": ("refuse(name)", "refuse(name)  # noqa: GB_REGISTRY"),
    "a waiver at the end of a function": ("# The last line.", "# noqa: GB_REGISTRY"),
    "a signature in the file": ("def idle", OWN_ENTRY_POINT + "def idle"),
    "a syntax error in an idle function": ("return 1", "return 1 +"),
    "a string that swallows functions": ('"""It raises nothing."""', '"""It raises nothing.'),
}
# Lines that a random edit puts anywhere, indented as the line below is.
LINES = [
    "",
    "pass",
    "return",
    "# noqa: GB_REGISTRY",
    'TEXT = "Set again."',
    'why = "Local text."',
    'refuse("again")',
    'self._explain(say("it"))',
    "halt = unimplemented",
    'halt(gb_type="Halt", context="", explanation=TEXT, hints=[])',
    "import graph_break_hints as shared",
    'unimplemented(gb_type="New", context="", explanation=why, hints=[*shared.ABSENT])',
    'def say(what): return "Short."',
    'def extra(): refuse("extra")',
]


@pytest.fixture
def scan(checkout, monkeypatch, tmp_path):
    """Scan a text through the cache, and check the result against that of a plain parse."""
    monkeypatch.setenv("REGTOOL_CACHE_DIR", str(tmp_path / "cache"))
    write(checkout.dynamo / "exc.py", EXC)

    def scan(text, *, check=True):
        checkout.set(source=text)
        source = TorchSource.at(checkout.dynamo.parent)
        found = scan_source(source, review=REVIEW).by_path
        if check:
            assert found == scan_source(source, use_cache=False, review=REVIEW).by_path, text
            with monkeypatch.context() as patch:
                patch.setattr(outline, "_functions", lambda _: [])
                assert found == scan_source(source, use_cache=False, review=REVIEW).by_path, text
        return found

    return scan


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_each_kind_of_edit_is_seen(scan, edit):
    assert scan(SOURCE) != scan(SOURCE.replace(*edit))


@pytest.mark.parametrize(
    ("name", "text"),
    [("exc.py", OWN_ENTRY_POINT), ("graph_break_hints.py", "FUNDAMENTAL = ['Reworded.']")],
)
def test_an_edit_to_the_shared_definitions_is_seen(scan, checkout, name, text):
    before = scan(SOURCE)
    write(checkout.dynamo / name, text)
    assert scan(SOURCE) != before


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("its own text", ["plain"]),
        ("a helper", ["with_helper"]),
        ("a caller's text", ["_explain", "refuse"]),
        ("lines above all", ["with_helper"]),
    ],
)
def test_only_what_an_edit_can_affect_is_read_again(scan, monkeypatch, edit, expected):
    read, really_read = [], extract.read_call

    def read_call(module, place, *more):
        read.append(place.functions[0].name)
        return really_read(module, place, *more)

    scan(SOURCE, check=False)
    monkeypatch.setattr(extract, "read_call", read_call)
    scan(SOURCE.replace(*EDITS[edit]), check=False)
    assert sorted(read) == expected


def edited(text, chance):
    lines, parts = text.split("\n"), text.split("\n\n\n")
    at = chance.randrange(len(lines))
    match chance.randrange(6):
        case 0:
            return text.replace(*chance.choice(list(EDITS.values())), 1)
        case 1:
            del lines[at]
        case 2:
            parts.insert(chance.randrange(len(parts)), parts.pop(chance.randrange(len(parts))))
            return "\n\n\n".join(parts)
        case 3:
            parts.insert(chance.randrange(len(parts)), chance.choice(parts))
            return "\n\n\n".join(parts)
        case _:
            margin = lines[at].removesuffix(lines[at].lstrip())
            lines.insert(at, margin + chance.choice(LINES))
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_give_what_a_fresh_scan_does(scan, seed):
    chance, text = random.Random(seed), SOURCE
    for _ in range(15):
        found = scan(changed := edited(text, chance))
        if not any(file.unparsable for file in found.values()):
            text = changed


def test_a_word_is_no_slip_once_a_comment_in_another_file_has_it(checkout, monkeypatch):
    monkeypatch.setattr(stamps, "SETTLING_NANOSECONDS", 0)
    texts = ["The frobnicator fails.", "A frobnicator is here.", "No frobnicaator is."]
    checkout.set(source=functions(*(call(f"T{n}", text) for n, text in enumerate(texts))))
    other = write(checkout.dynamo / "other.py", "# Nothing.")
    assert checkout.faults("--select", "misspelling") == [("misspelling", "")]
    other.write_text("# A frobnicaator is real.")
    assert checkout.faults("--select", "misspelling") == []
