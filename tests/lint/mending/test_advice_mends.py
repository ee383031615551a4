"""What `--unsafe-fixes` may tell a user, and on what evidence."""

import json
from importlib.metadata import version
from pathlib import Path

import pytest

from registry_tools.corpus.checked_hints import hint_hash, read_checked
from registry_tools.corpus.folders import BUNDLED, sentences_in
from registry_tools.corpus.samples import Sample, Sweep, write_sweep
from registry_tools.lint.rules.blame import FOR_VALID_CODE
from registry_tools.torches.interpreter import find_interpreter
from registry_tools.torches.source import TorchSource
from tests.helpers import HINT_CLASSES, as_json, call, functions, regtool, revision, script, write

BLAME = ("--corpus", "corpus", "--select", "false-user-error,missing-user-error,text-drift")
OWN_FAULT, BUG = "Your own code may be wrong.", "Report it."
SITE = """\
from . import graph_break_hints
from .exc import unimplemented


def check():
    unimplemented(gb_type="{}", context="", explanation="Why.", hints=[*graph_break_hints.{}])
"""


def swept(checkout, hint_class, *calls, gb_type="T"):
    """Each call is a function, and whether it fails in eager."""
    write(checkout.dynamo / "graph_break_hints.py", f"{HINT_CLASSES}DYNAMO_BUG = [{BUG!r}]\n")
    hint = OWN_FAULT if hint_class == "USER_ERROR" else BUG
    checkout.set({"GB0001": [revision(gb_type, hints=[hint])]}, SITE.format(gb_type, hint_class))
    samples = [
        Sample(f"op/{name}/{number}", f"torch.{name}", "breaks", ("GB0001",), fails)
        for number, (name, fails) in enumerate(calls)
    ]
    write_sweep(Path("corpus"), Sweep(version("torch").partition("+")[0], "3.11", samples))
    return as_json("lint", "--torch", checkout.root, *BLAME)["findings"]


def hints_after_mending(checkout):
    mended = regtool("lint", "--torch", checkout.root, *BLAME, "--fix", "--unsafe-fixes")
    assert mended.exit_code == 0
    return checkout.entries["GB0001"][0]["Hints"]


def test_valid_code_gets_advice_beside_user_error_which_stays(checkout):
    (finding,) = swept(checkout, "USER_ERROR", ("add", False), ("cat", True))
    assert (finding["rule"], finding["severity"]) == ("false-user-error", "warning")
    assert "runs in eager:  torch.add" in finding["message"] and "op/cat/1" in finding["message"]
    assert hints_after_mending(checkout) == [OWN_FAULT, FOR_VALID_CODE]
    assert as_json("lint", "--torch", checkout.root, *BLAME)["findings"] == []


def test_one_script_does_not_overturn_dynamo_bug_but_with_a_sample_it_does(checkout):
    real = json.loads(TorchSource.at(find_interpreter(None).torch_root).registry_path.read_bytes())
    write(Path("corpus/gb0001/bad_call.py"), script("return x.size(1, 2, foo=3)"))
    gb_type = real["GB0117"][0]["Gb_type"]
    (finding,) = swept(checkout, "DYNAMO_BUG", gb_type=gb_type)
    assert "only one program" in finding["message"] and not finding["fixable_unsafely"]
    swept(checkout, "DYNAMO_BUG", ("add", True), gb_type=gb_type)
    assert hints_after_mending(checkout) == [OWN_FAULT, FOR_VALID_CODE]


@pytest.mark.parametrize(
    ("calls", "doubt"),
    [
        ([("add", True), ("cat", True)], "only samples"),
        ([("add", True), ("cat", True), ("sum", False)], "mixed"),
    ],
)
def test_dynamo_bug_stays_on_less(checkout, calls, doubt):
    (finding,) = swept(checkout, "DYNAMO_BUG", *calls)
    assert doubt in finding["message"] and not finding["fixable_unsafely"]


def test_a_break_that_valid_calls_give_too_says_nothing_of_a_mistake(checkout):
    assert swept(checkout, "DYNAMO_BUG", ("add", True), ("add", False)) == []


@pytest.mark.parametrize(("release", "is_added"), [("2.13.0", True), ("2.13.1a0", False)])
def test_a_bundled_hint_is_added_only_where_it_was_checked(checkout, release, is_added):
    write(checkout.root / "version.txt", release)
    checkout.set({"GB0126": [revision("T", hints=[])]}, functions(call("T", hints=[])))
    (finding,) = checkout.findings()
    assert "advice: Make a new tensor" in finding["message"]
    assert finding["fixable_unsafely"] == is_added
    assert ("only on torch 2.13.0" in finding["message"]) != is_added


@pytest.mark.parametrize("hint", ["Turn on `torch._dynamo.config.a`.", "Set TORCHDYNAMO_A=1."])
def test_a_setting_that_nobody_has_tried_is_not_advised(checkout, hint):
    write(Path("corpus/hints.toml"), f"GB0001 = '{hint}'")
    checkout.set({"GB0001": [revision("T", hints=[])]}, functions(call("T", hints=[])))
    (finding,) = checkout.findings("--corpus", "corpus")
    assert "no run has shown" in finding["message"] and not finding["fixable_unsafely"]


def test_each_bundled_hint_has_passed_its_trials_as_it_is_worded():
    hints = {(k, hint_hash(text)) for k, text in sentences_in("hints.toml", [BUNDLED]).items()}
    assert hints == {pair for passed in read_checked().values() for pair in passed.items()}
