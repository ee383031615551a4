"""`lint --fix` at call sites."""

import json
import textwrap
from pathlib import Path

import pytest

from registry_tools.support import writing
from tests.helpers import call, process, refused, regtool, revision, write

IMPORTS = "from . import graph_break_hints\nfrom .exc import unimplemented\n\n\n"


def source(explanation='"Why."', hints='["Try this."]', gb_type='"T"'):
    return IMPORTS + textwrap.dedent(f"""\
        def check(value):  # stays
            unimplemented(
                gb_type={gb_type},
                context="",
                explanation={explanation},
                hints={hints},
            )
        """)


def registered(checkout, text):
    """With a registry that has the call as it is written, slips and all."""
    checkout.set({}, text).lint("--fix", "--select", "unregistered-type")
    assert (checkout.dynamo / "tracer.py").read_text() == text
    return checkout.dynamo / "tracer.py"


@pytest.mark.parametrize(
    ("field", "before", "after"),
    [
        ("explanation", '"Can not recieve it."', '"Can not receive it."'),
        ("explanation", '"Not the the value."', '"Not the value."'),
        ("explanation", '"Not the " "the value."', '"Not the" " value."'),
        ("explanation", '"Cannot trace {value}."', 'f"Cannot trace {value}."'),
        ("explanation", 'f"Cannot trace f{value}."', 'f"Cannot trace {value}."'),
        ("explanation", '"Cannot use `a=1 here."', '"Cannot use `a=1` here."'),
        ("explanation", '"Café \\"recieve\\"\\n."', '"Café \\"receive\\"\\n."'),
        ("hints", '["Do.", "Undo.", "Do."]', '["Do.", "Undo."]'),
        ("hints", '["Do it.", ("Do " "it."), "Undo."]', '["Do it.", "Undo."]'),
        ("hints", '("Do.", "Do.")', '("Do.",)'),
        ("explanation", 'f"{value=} {value!r:>{9}} recieve"', 'f"{value=} {value!r:>{9}} receive"'),
        ("hints", "[graph_break_hints.SUPPORTABLE]", "[*graph_break_hints.SUPPORTABLE]"),
    ],
)
def test_a_slip_is_mended_and_nothing_else_changes(checkout, field, before, after):
    path = registered(checkout, source(**{field: before}))
    assert checkout.lint("--fix", "--strict").exit_code == 0
    assert path.read_text() == source(**{field: after})
    assert checkout.lint("--diff").stdout == ""


def test_a_deleted_hint_takes_its_own_line_and_no_other_comment(checkout):
    def text(*lines):
        return source(hints="HINTS").replace("HINTS", "\n".join(["[", *lines, "]"]))

    first, again = '"Do.",  # first', '"Do.",  # again'
    path = registered(checkout, text(first, "# alone", again, '"Undo."'))
    checkout.lint("--fix")
    assert path.read_text() == text(first, "# alone", '"Undo."')


def test_a_slip_is_called_fixable_only_where_its_mend_applies(checkout):
    for hints, is_fixable in (('["Do it, ", "now."]', True), ('[("Do it, "), "now."]', False)):
        (finding,) = checkout.set({}, source(hints=hints)).findings("--select", "stray-comma")
        assert finding["fixable"] is is_fixable


def test_a_mended_type_keeps_its_id_and_its_old_name(checkout):
    checkout.set({"GB0001": [revision("Cannot recieve")]}, source(gb_type='"Cannot recieve"'))
    checkout.lint("--fix")
    assert checkout.entries == {"GB0001": [revision("Cannot receive"), revision("Cannot recieve")]}


def test_a_file_keeps_its_encoding_and_line_ends(checkout):
    def saved(text):
        return f"# coding: latin-1\n# é\n{source(text)}".replace("\n", "\r\n").encode("latin-1")

    (path := checkout.dynamo / "tracer.py").write_bytes(saved('"Café, recieve."'))
    assert checkout.lint("--fix", "--strict").exit_code == 0
    assert path.read_bytes() == saved('"Café, receive."')


def test_hints_that_are_not_imported_are_found_and_imported(checkout):
    text = source(hints="[*graph_break_hints.SUPPORTABLE]")
    checkout.set({}, text.removeprefix("from . import graph_break_hints\n"))
    assert "malformed-call" in dict(checkout.faults())
    assert checkout.lint("--fix").exit_code == 0
    assert (checkout.dynamo / "tracer.py").read_text() == text


HANDLERS = """\
def check(e):
    try:
        __import__(e)
    except ImportError{}:
        try:
            torch.broadcast_shapes(e, e)
        except RuntimeError{}:
            unimplemented(gb_type="A", context="", explanation="Why.", hints=["Do."]{})
        unimplemented(gb_type="B", context="", explanation="Why.", hints=["Do."]{})
"""


def test_chaining_is_unsafe_and_takes_no_name_that_is_in_use(checkout):
    path = registered(checkout, before := HANDLERS.format(*[""] * 4))
    checkout.lint("--fix")
    assert path.read_text() == before
    assert refused(checkout.lint("--unsafe-fixes"), "--fix")
    checkout.lint("--fix", "--unsafe-fixes")
    names = (" as err", " as error", ", from_exc=error", ", from_exc=err")
    assert path.read_text() == HANDLERS.format(*names) and checkout.findings() == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("RuntimeError", "exc.Unsupported"),
        ("RuntimeError", "(RuntimeError, NotImplementedError)"),
        ("RuntimeError", "KeyError"),
        ("torch.broadcast_shapes", "torch._dynamo.utils.get_fake_value"),
        ("(e, e)", "(e, e.as_python_constant())"),
    ],
)
def test_an_error_that_may_be_dynamos_own_is_not_chained(checkout, old, new):
    text = HANDLERS.format(*[""] * 4).replace(old, new)
    checkout.set({}, text).lint("--fix", "--unsafe-fixes")
    assert [each["fixable_unsafely"] for each in checkout.findings()] == [False]


def test_the_corpus_gives_a_hint_where_there_is_none(checkout):
    advice = 'Move the "call" out of the compiled function, and pass {its} result in as a tensor.'
    write(Path("corpus/hints.toml"), f"GB0001 = '{advice}'")
    checkout.set({"GB0001": [old := revision("T", hints=[])]}, source(hints="[]"))
    (finding,) = checkout.findings("--corpus", "corpus")
    assert advice in finding["message"] and finding["fixable_unsafely"]
    assert checkout.findings("--corpus", "corpus", "--fix", "--unsafe-fixes") == []
    assert checkout.entries == {"GB0001": [revision("T", hints=[advice]), old]}
    assert max(map(len, (checkout.dynamo / "tracer.py").read_text().split("\n"))) <= 88


@pytest.mark.parametrize("line", ["GB0001 = 3", "GB0001 = ['A.']", "[GB0001]", "GB1 = 'A.'"])
def test_advice_that_is_no_sentence_never_reaches_a_call_site(checkout, line):
    write(Path("corpus/hints.toml"), line)
    checkout.set({"GB0001": [revision("T", hints=[])]}, before := source(hints="[]"))
    assert refused(checkout.lint("--corpus", "corpus", "--fix", "--unsafe-fixes"), "hints.toml")
    assert (checkout.dynamo / "tracer.py").read_text() == before


@pytest.fixture
def two_files(checkout):
    write(checkout.dynamo / "other.py", call("B", "The the end."))
    entries = {"GB0001": [revision("A", "Recieve.")], "GB0002": [revision("B", "The the end.")]}
    return checkout.set(entries, call("A", "Recieve."))


def test_select_gives_one_rules_patch_which_applies(two_files):
    patch = two_files.lint("--diff", "--select", "misspelling").stdout
    assert "tracer.py" in patch and "other.py" not in patch
    process("git", "apply", input=patch, check=True)
    assert two_files.faults() == [("doubled-word", "GB0002")]


def test_lintrunner_gets_each_files_replacement(two_files):
    messages = list(map(json.loads, two_files.lint("--format", "lintrunner").stdout.splitlines()))
    replacements = {x["path"]: x["replacement"] for x in messages if x["replacement"]}
    assert len(replacements) == 3
    for path, text in replacements.items():
        Path(path).write_text(text)
    assert two_files.faults() == []


def test_all_files_are_written_or_none(two_files, monkeypatch):
    before = {path: path.read_bytes() for path in two_files.dynamo.iterdir()}
    replace, targets = Path.replace, []

    def failing(path, target):
        targets.append(target)
        if len(targets) == 2:
            raise OSError(28, "No space left on device")
        return replace(path, target)

    monkeypatch.setattr(writing.Path, "replace", failing)
    assert two_files.lint("--fix", "--no-cache").exit_code == 2
    assert {path: path.read_bytes() for path in two_files.dynamo.iterdir()} == before


def test_the_patch_for_the_installed_torch_corrects_a_setting_that_was_run():
    patch = regtool("lint", "--diff", "--select", "unknown-api").stdout
    changed = [line for line in patch.split("\n") if line.startswith("+")]
    assert changed[-2] == "+++ b/torch/_dynamo/variables/tensor.py"
    assert "torch._dynamo.config.trace_autograd_ops=True" in changed[-1] and len(changed) < 14
