"""Malformed calls, and slips in a call's text."""

import pytest

from tests.helpers import as_json, call, functions, revision, write

ENTRY = {"GB0001": [revision("T")]}
EXC = "def unimplemented(*, gb_type, context, explanation, hints, from_exc=None): ..."
OLD_EXC = """
def unimplemented(msg, *, from_exc=None): ...
def unimplemented_v2(gb_type, context, explanation, hints, *, from_exc=None): ...
"""
SLIPS = (
    "missing-f,stray-f,stray-comma,missing-space,open-backtick,doubled-word,duplicate-hint,"
    "contradictory-hints,misspelling,unknown-api,malformed-call"
)


def source(explanation="'Why.'", hints="['Try this.']", before="pass"):
    texts = f"context='', explanation={explanation}, hints={hints}"
    return f"def trace(self, name):\n    {before}\n    unimplemented(gb_type='T', {texts})\n"


WRONG_ANYWHERE = [
    source(hints="'Move it out.'"),
    source(hints="f'{name}'"),
    source(hints="None"),
    source(hints="[None]"),
    source(hints="[*'Move it out.']"),
    source(hints="[*graph_break_hints.SUPORTABLE]"),
    source(hints="h", before="h = []; h.append(graph_break_hints.SUPPORTABLE)"),
    source(hints="h", before="h = []; h += 'Move it out.'"),
    source(hints="h", before="h = []; h.extend(graph_break_hints.SUPORTABLE)"),
    source("('a ', 'b')"),
    source("None"),
    source("text", before="text = 'Why.',"),
    source().replace("hints=", "hint="),
    source().replace("gb_type=", "gb_typ="),
]
WRONG_BY_SIGNATURE = [
    source().replace("context='', ", ""),
    source(hints="[], colour=1"),
    "unimplemented('T', '', 'Why.', [])",
]


@pytest.mark.parametrize(
    ("text", "exc"),
    [(text, "") for text in WRONG_ANYWHERE]
    + [(text, EXC) for text in WRONG_ANYWHERE[-2:] + WRONG_BY_SIGNATURE],
)
def test_a_malformed_call_is_one_error_and_nothing_is_stored(checkout, text, exc):
    write(checkout.dynamo / "exc.py", exc)
    for entries, gb_id in ((ENTRY, "GB0001"), ({}, None)):
        found = checkout.set(entries, text).findings()
        assert [(f["rule"], f["gb_id"], f["fixable"]) for f in found] == [
            ("malformed-call", gb_id, False)
        ]
        assert checkout.lint("--fix").exit_code == 1 and checkout.entries == entries


def test_the_signature_is_that_of_the_source(checkout):
    checkout.set({}, "unimplemented(f'old {style}')")
    write(checkout.dynamo / "exc.py", EXC)
    assert checkout.faults() == [("malformed-call", "")]
    write(checkout.dynamo / "exc.py", OLD_EXC)
    assert checkout.faults() == []
    assert checkout.set(ENTRY, "unimplemented_v2('T', '', 'Why.', ['Try this.'])").faults() == []


def test_a_namesake_is_not_checked(checkout):
    write(checkout.dynamo / "exc.py", EXC)
    checkout.set({}, "self.unimplemented('x')")
    write(checkout.root / "torch/onnx/ops.py", "_unimplemented('op_v2', 'why')")
    assert checkout.faults() == []
    outside = "from torch._dynamo.exc import unimplemented\nunimplemented('x')"
    write(checkout.root / "torch/other.py", outside)
    assert checkout.faults() == [("malformed-call", "")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (source("'Got {name}.'"), "missing-f"),
        (source("f'é {name} ' 'in `{self.value}`.'"), "missing-f"),
        (source("text", before="text = 'Got {name}.'"), "missing-f"),
        (source("f'Write {{name}} for {name}.'"), None),
        (source("'Got {name}.'.format(name=name)"), None),
        (source("'Pass a set such as {a}, or {}.'"), None),
        (source("\"Drop `f'{name}'`.\""), None),
        (source("f'Got f{name}.'"), "stray-f"),
        (source("f'Got half{name}.'"), None),
        (source(hints="['Move it out of ', 'the function.']"), "stray-comma"),
        (source(hints="['Move it out ', 'Use a constant.']"), None),
        (source(hints="['move it out', 'use a constant']"), None),
        (source("'Cannot trace' 'this.'"), "missing-space"),
        (source(hints="['Do this.'  # it's first\n 'Do that.']"), "missing-space"),
        (source("'One.\\n' 'Two ' 'three' ' four.'"), None),
        (source("'See https://example.com/a' 'b and `torch.' 'cond`.'"), None),
        (source("'No `print here.'"), "open-backtick"),
        (source("'Not in the ' 'the graph.'"), "doubled-word"),
        (source("'Use torch torch.cond or `a a`.'"), None),
        (source(hints="['Do it.', 'Do it.']"), "duplicate-hint"),
        (source(hints="h", before="h = ['Do it.']; h.append('Do it.')"), "duplicate-hint"),
        (source(hints="['Do it.'] if name else ['Do it.', 'Or not.']"), None),
        (source(hints="[*h.FUNDAMENTAL, *h.SUPPORTABLE]"), "contradictory-hints"),
        (source(hints="h.FUNDAMENTAL if name else h.SUPPORTABLE"), None),
        (source("'It did not recieve it.'"), "misspelling"),
        (source("'No `recieve` or x.recieve here.'"), None),
        (
            functions(*(call(n, "No subgraph.") for n in "AB"), call("T", "A subgrph.")),
            "misspelling",
        ),
        (source("'No `print.'", before="# noqa: GB_REGISTRY"), None),
        (source(hints="['Set `torch._dynamo.config.allow_rn = True`.']"), "unknown-api"),
        (source(hints="['Set torch._dynamo.allow_rnn=True.']"), "unknown-api"),
        (source(hints="['Set torch._dynamo.config.allow_rnn = True.']"), None),
        (source(hints="['Use torch._dynamo.config.patch, torch._dynamo.config.allow_*']"), None),
        (source(hints="['Set torch.unread.config.option = 1.']"), None),
    ],
)
def test_slips(checkout, text, expected):
    shared = "FUNDAMENTAL = ['Never.']\nSUPPORTABLE = ['One day.']"
    write(checkout.dynamo / "graph_break_hints.py", shared)
    write(checkout.dynamo / "config.py", "allow_rnn = False")
    found = checkout.set(ENTRY, text).faults("--select", SLIPS)
    assert found == ([(expected, "GB0001")] if expected else [])


def test_a_bare_placeholder_is_a_note_before_the_fix_and_after(checkout):
    checkout.set({"GB0001": [revision("T", "msg")]}, source("msg", before="msg = describe(name)"))
    assert "empty-explanation" in [each["rule"] for each in checkout.findings()]
    (left,) = checkout.findings("--fix")
    assert (left["rule"], left["severity"]) == ("empty-explanation", "note")


def test_slips_in_the_real_torch():
    findings = as_json("lint", "--static", "--select", SLIPS)["findings"]
    found = {(each["rule"], each["gb_id"]) for each in findings}
    assert len(findings) == 13
    assert found >= {
        ("stray-f", "GB0289"),
        ("stray-comma", "GB0078"),
        ("missing-space", "GB3326"),
        ("open-backtick", "GB0172"),
        ("doubled-word", "GB0294"),
        ("unknown-api", "GB0123"),
        *(("misspelling", gb_id) for gb_id in ("GB0001", "GB0092", "GB9741")),
    }
