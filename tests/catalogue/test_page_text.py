"""What a page says, from recorded results that the tests write."""

import json
from pathlib import Path

import pytest

from registry_tools.catalogue.blanks import readable
from registry_tools.corpus.scripts import read_script
from tests.helpers import (
    BRANCH,
    NO_BRANCH,
    as_json,
    call,
    functions,
    regtool,
    revision,
    script,
    write,
)

NEEDS = '# /// script\n# dependencies = ["torch>=9.2"]\n# ///\n'
BREAKS = {"outcome": "break-resumed", "ids": ["GB0001"], "reproduced": True}
COMPILES = {"outcome": "compiled"}


def gives(gb_id):
    return {"outcome": "break-resumed", "ids": [gb_id]}


@pytest.fixture
def page(checkout):
    """Return GB0001's page on torch 9.5.0, given what its script did by release and Python."""

    def explain(results, *, is_live=True, block="", hints=()):
        entries = {f"GB000{n}": [revision(f"T{n}", hints=list(hints))] for n in (1, 2, 3, 4)}
        calls = [call(f"T{n}", hints=list(hints)) for n in ((1, 2, 3) if is_live else (2, 3))]
        checkout.set(entries, functions(*calls))
        write(Path("torch/version.py"), "__version__ = '9.5.0'")
        hashed = read_script(write(Path("corpus/gb0001/a.py"), script(BRANCH))).fingerprint
        fix = read_script(write(Path("corpus/gb0001/a_fixed.py"), block + script(NO_BRANCH)))
        for where, facts in results.items():
            release, _, python = where.partition(" ")
            passed = {"verified_fix": fix.fingerprint} if facts == "fixed" else {}
            row = {"hash": hashed} | (BREAKS | passed if passed else facts or {})
            stored = {"version": 3, "release": release, "python": python or "3.11", "live": []}
            stored["scripts"] = {"gb0001/a.py": row} if facts else {}
            write(Path(f"corpus/records/{where}.json"), json.dumps(stored))
        return " ".join(regtool("explain", "1", "--corpus", "corpus").output.split())

    return explain


def test_a_fix_names_only_releases_on_which_it_passed(page):
    results = {"9.0.0": BREAKS, "9.1.0": "fixed", "9.2.0": None, "9.3.0": "fixed", "9.5.0": "fixed"}
    text = page(results)
    assert "this fix passed on: 9.1.0. All on record: 9.1.0 and 9.3.0 to 9.5.0." in text
    assert "on torch 9.0.0 to 9.1.0 and 9.3.0 to 9.5.0: breaks." in text
    (cause,) = as_json("explain", "1", "--corpus", "corpus")["matches"][0]["causes"]
    assert (cause["fix_passed_on"], cause["fix_needs"]) == (["9.1.0", "9.3.0", "9.5.0"], None)


def test_a_pass_below_the_declared_range_does_not_count(page):
    text = page(dict.fromkeys(["9.1.0", "9.5.0"], "fixed"), block=NEEDS)
    assert "this fix passed on: 9.5.0. It needs `torch>=9.2`." in text


@pytest.mark.parametrize(
    ("now", "words"),
    [
        ({"9.5.0 3.11": gives("GB0002"), "9.5.0 3.12": gives("GB0003")}, "below gives GB0003."),
        ({"9.5.0 3.11": gives("GB0002"), "9.5.0 3.12": COMPILES}, "the examples below compile."),
        ({"9.5.0 3.11": gives("GB0002")}, "or report it under another id."),
        ({"9.5.0 3.11": COMPILES}, "or report it under another id."),
        ({"9.5.0 3.12": gives("GB0004")}, "or report it under another id."),
    ],
)
def test_a_successor_is_a_live_id_seen_in_a_python_in_which_the_example_broke(page, now, words):
    text = page({"9.1.0 3.11": gives("GB0002"), "9.1.0 3.12": BREAKS} | now, is_live=False)
    assert words in text.partition("Causes")[0]


def test_an_example_with_no_marked_line_says_so(page):
    assert "No line is marked" in page({"9.5.0": BREAKS})
    text = page({"9.1.0": BREAKS | {"line": 5}})
    assert "at line 5: import torch" in text and f"> {BRANCH}" in text and "No line" not in text


def test_a_hint_that_was_not_tried_says_so(page):
    hints = ["Pray.", "Set torch.a.b = 1.", "Set torch.a.c = 1."]
    tried = BREAKS | {"settings": [{"setting": "torch.a.b = 1", "effect": "works"}]}
    text = page({"9.5.0": tried}, hints=hints)
    assert "- Pray. (not tried) - Set torch.a.b = 1. - Verified: with `torch.a.b = 1`" in text
    assert "- Set torch.a.c = 1. (not tried)" in text


def test_a_hint_that_was_tried_on_an_older_release_names_it(page):
    tried = BREAKS | {"settings": [{"setting": "torch.a.b = 1", "effect": "no-effect"}]}
    text = page({"9.1.0": tried, "9.5.0": COMPILES}, is_live=False, hints=["Set torch.a.b = 1."])
    assert "leaves the break in place (torch 9.1.0)." in text and "(not tried)" not in text


@pytest.mark.parametrize(
    ("template", "shown"),
    [
        ("Past the {kind_type} size limit (now at {getattr(a, b)}).", "Past the size limit."),
        ("Raise pkg.config.{kind_type} a bit.", "Raise pkg.config.⟨name⟩ a bit."),
        ("Saw {len(rows)} rows of {type(vt).__name__}.", "Saw ⟨number⟩ rows of ⟨type⟩."),
        ("Skip the {attr_name} method of {self.objvar}.", "Skip the ⟨name⟩ method of ⟨value⟩."),
        ("{prefix}This is too much. {more}", "This is too much."),
        ("It is odd.{extra_info}", "It is odd."),
        ("Write `f'{x} is big'` or {}.", "Write `f'{x} is big'` or {}."),
    ],
)
def test_a_placeholder_is_a_marked_blank_or_is_left_out(template, shown):
    assert readable(template) == shown
