import py_compile
import textwrap

import pytest

from registry_tools.callsites import outline
from registry_tools.callsites.definitions import read_definitions
from registry_tools.callsites.extract import extract
from registry_tools.callsites.scan import scan_source
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from tests.helpers import call, functions

DEFINITIONS = read_definitions(b'SHARED = ["Shared " "hint."]\nimport os; os.abort()', b"")


def scan(source):
    return extract("tracer.py", textwrap.dedent(source).encode(), DEFINITIONS)


def site(body, explanation='""', hints="[]", top=""):
    body = textwrap.indent(textwrap.dedent(body), "    ")
    call = f'unimplemented(gb_type="T", context="", explanation={explanation}, hints={hints})'
    (found,) = scan(f"{textwrap.dedent(top)}\ndef trace(self, value):\n{body}\n    {call}").sites
    return found


@pytest.mark.parametrize(
    ("body", "expression", "expected"),
    [
        ("", '"café " "au " + "lait"', ["café au lait"]),
        ("", 'f"Got {value.name!r} and {value[0]:>4}"', ["Got {value.name} and {value[0]}"]),
        ("", "str(value)", ["{value}"]),
        ("", '"Got " + describe(value)', ["Got {describe(value)}"]),
        ("", '"Got %s at 5%%" % (value,)', ["Got {value} at 5%"]),
        ("", '"{} in {place}".format(value, place="here")', ["{value} in here"]),
        ("", '" ".join(["One", "two."])', ["One two."]),
        ("", '"Yes." if value else "No."', ["Yes.", "No."]),
        ("text = describe(value)", "text", ["{text}"]),
        ('text = "Old."\ntext = "New."', "text", ["New."]),
        ('text = "A."\nif value:\n    text += " B."', "text", ["A.", "A. B."]),
        ('text = "A."\nif value:\n    text = "B."\n    return', "text", ["A."]),
        ('text = "A."\ntry:\n    go()\nexcept E:\n    text = "B."', "text", ["A.", "B."]),
        ('text = "A."\nfor text in value:\n    pass', "text", ["{text}"]),
        ('def say(what):\n    return f"Bad {what}."', 'say("key")', ["Bad key."]),
        ('def say(what):\n    return "Bad " + repr(what)', 'say("key")', ["Bad 'key'"]),
        ('def say(what):\n    return f"Bad {what!r}"', 'say("key")', ["Bad 'key'"]),
        ('text = "Usual."\nif value:\n    text = "Rare."', "text", ["Usual.", "Rare."]),
        ('name = "x"', 'f"Kept {name}"', ["Kept {name}"]),
    ],
)
def test_text_is_evaluated_and_the_unknown_becomes_a_placeholder(body, expression, expected):
    assert site(body, expression).explanations == expected


def test_a_module_constant_is_read_unless_a_parameter_hides_it():
    assert site("", "TEXT", top='TEXT = "Module."').explanations == ["Module."]
    assert site("", "value", top='value = "Module."').explanations == ["{value}"]


def test_hints_that_depend_on_a_branch_are_kept_and_marked():
    body = """
        hints = ["First."]
        if value:
            hints.append("Sometimes.")
        hints.extend(graph_break_hints.SHARED)
        hints += ["Last."]
    """
    assert site(body, hints="hints").hints == (
        ("First.", False),
        ("Sometimes.", True),
        ("Shared hint.", False),
        ("Last.", False),
    )


def test_each_wording_keeps_its_own_hints():
    body = (
        'if value:\n    text = "A."\n    hints = ["a"]\nelse:\n    text = "B."\n    hints = ["b"]'
    )
    wordings = site(body, "text", "hints").wordings
    assert [(each.explanation, each.hints) for each in wordings] == [
        ("A.", (("a", False),)),
        ("B.", (("b", False),)),
    ]


def test_a_list_that_cannot_be_read_is_known_to_be_incomplete():
    found = site("", hints='["Known.", *self.hints]')
    assert found.hints == (("Known.", False),) and not found.hints_complete


def test_many_branches_do_not_multiply():
    steps = (f'if value[{n}]:\n    text += "{n}"\n    hints.append("{n}")\n' for n in range(60))
    found = site('text = ""\nhints = []\n' + "".join(steps), "text", "hints")
    assert len(found.hints) == 60 and len(found.wordings) <= 24


@pytest.mark.parametrize(
    "source",
    [
        'exc.unimplemented(gb_type="T", context="c", explanation="e", hints=[])',
        'unimplemented_v2("T", "c", "e", [])',
        'unimplemented_v2_with_warning(error, code, "T", "c", "e", [])',
        'unimplemented_with_warning(error, code, gb_type="T", context="c", explanation="e")',
        'log(format_graph_break_message("T", "c", "e", []))',
        'stop = unimplemented\nstop(gb_type="T", context="c", explanation="e", hints=[])',
        'from .exc import unimplemented as stop\nstop(gb_type="T", context="c", explanation="e")',
        "\ndef set_up():\n    global stop\n    stop = unimplemented\n"
        'def trace():\n    stop(gb_type="T", context="c", explanation="e")',
        'name = "T"\nlater(lambda: unimplemented(gb_type=name, context="c", explanation="e"))',
    ],
)
def test_every_form_of_the_call_is_found(source):
    (found,) = scan(source).sites
    assert (found.gb_type, found.contexts, found.explanations) == ("T", ["c"], ["e"])


def test_calls_with_no_type_and_mere_mentions_are_no_sites():
    source = """
        unimplemented("an old break with no id")
        helper._unimplemented("op", "reason")
        # unimplemented(gb_type="In a comment")
        text = 'unimplemented(gb_type="In a string")'
    """
    assert not any(scan(source))


def test_a_helper_gives_one_site_for_each_constant_and_a_fault_for_the_rest():
    found = scan("""
        def refuse(api):
            unimplemented(gb_type=f"Call of {api}", context="", explanation=f"No {api}, {args}.")
        def trace(name):
            if name:
                refuse("save")
            if other:
                refuse(api="load")
            refuse(name)
    """)
    assert [(each.line, each.gb_type, each.explanations) for each in found.sites] == [
        (6, "Call of save", ["No save, {args}."]),
        (8, "Call of load", ["No load, {args}."]),
    ]
    assert [mark.line for mark in found.dynamic_types] == [9]


@pytest.mark.parametrize("data", [b"def broken(:", b"x = '\xff'", b"x = " + b"(" * 5000, b"\0"])
def test_a_file_that_python_cannot_read_is_reported(data):
    assert len(extract("tracer.py", data, DEFINITIONS).unparsable) == 1


@pytest.mark.parametrize(
    "other",
    [
        "def other():\n    return 1 +\n",
        "class Box:\n    def other(self):\n        if x:\n        pass\n",
        "def other():\n    text = 'a\n    b'\n",
    ],
)
def test_a_function_with_no_call_has_to_parse_too(checkout, other):
    path = checkout.set(source=functions(call("T"))).dynamo / "tracer.py"
    py_compile.compile(path)
    path.write_text(f"{path.read_text()}\n{other}")
    assert ("unparsable-source", "") in checkout.faults()


def test_leaving_functions_out_changes_nothing_in_the_real_torch(monkeypatch):
    source = find_source(Options())
    outlined = scan_source(source, use_cache=False).files
    monkeypatch.setattr(outline, "_functions", lambda _: [])
    assert scan_source(source, use_cache=False).files == outlined
