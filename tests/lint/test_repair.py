import json
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from tests.helpers import (
    Checkout,
    as_json,
    call,
    dump,
    functions,
    process,
    regtool,
    revision,
    write,
)

SHARED_CALL = (
    "unimplemented(gb_type='T', context='', explanation='Why.', hints=[*hints.SUPPORTABLE])"
)


def test_a_change_of_meaning_goes_in_front_and_keeps_additional_info(checkout):
    old = revision("T", Additional_Info=["See the guide."])
    assert checkout.set({"GB0001": [old]}, call("T", "Café.")).lint("--fix").exit_code == 0
    assert checkout.entries == {"GB0001": [old | {"Explanation": "Café."}, old]}
    assert "Café." in checkout.registry.read_text(encoding="utf-8")


def test_mangled_text_is_repaired_in_place(checkout):
    source = "text = 'Why.'\n" + call("T").replace("'Why.'", "text")
    checkout.set({"GB0001": [revision("T", "text", ["Try ", "this."])]}, source).lint("--fix")
    assert checkout.entries == {"GB0001": [revision("T")]}


@pytest.mark.parametrize(
    ("stored", "revisions"),
    [("This could be supported some day.", 1), ("Your own code may be wrong.", 2)],
)
def test_a_reworded_shared_hint_stays_in_place_but_another_class_does_not(
    checkout, stored, revisions
):
    checkout.set({"GB0001": [revision("T", hints=[stored])]}, SHARED_CALL).lint("--fix")
    assert checkout.entries["GB0001"][0]["Hints"] == ["This could be supported one day."]
    assert len(checkout.entries["GB0001"]) == revisions


def test_a_rename_keeps_its_id_and_a_different_break_gets_a_new_one(checkout):
    entries = {
        "GB0001": [revision("Old", "Keys must hash.")],
        "GB0002": [revision("Gone", "Other.")],
    }
    checkout.set(entries, functions(call("New", "Keys must hash."), call("Fresh", "Unlike.")))
    checkout.lint("--fix")
    types = {key: [each["Gb_type"] for each in value] for key, value in checkout.entries.items()}
    assert types.pop("GB0001") == ["New", "Old"] and types.pop("GB0002") == ["Gone"]
    assert list(types.values()) == [["Fresh"]]


def test_diff_changes_nothing_and_is_a_patch_that_applies(checkout):
    before = checkout.set({"GB0001": [revision("T")]}, call("T", "Other.")).registry.read_bytes()
    result = checkout.lint("--diff")
    assert result.exit_code == 1 and checkout.registry.read_bytes() == before
    process("git", "apply", input=result.stdout, check=True)
    assert checkout.faults() == [] and checkout.lint("--diff").exit_code == 0


@pytest.mark.parametrize("damage", ["source", "registry", "write"])
def test_the_registry_is_never_damaged(checkout, damage, monkeypatch):
    checkout.set({"GB0001": [revision("T")]}, call("T", "Other."))
    if damage == "source":
        write(checkout.dynamo / "other.py", "unimplemented(gb_type=")
    elif damage == "registry":
        checkout.set({"GB0001": [revision("T")], "GB2": []})
    else:
        monkeypatch.setenv("REGTOOL_CACHE_DIR", str(checkout.registry))
        monkeypatch.setattr(Path, "replace", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
    before = checkout.registry.read_bytes()
    assert checkout.lint("--fix", "--no-cache").exit_code != 0
    assert checkout.registry.read_bytes() == before
    assert not list(checkout.dynamo.glob(".*"))


texts = st.text("ab é{}\"'\\\n`\ud800", max_size=8)
contents = st.tuples(texts, st.lists(texts, max_size=3), texts)
breaks = st.dictionaries(st.sampled_from(["A", "B", "C ", "Dé", 'E"']), contents, max_size=4)


@given(breaks, breaks, st.sampled_from([2, 4, None]), st.sampled_from(["\n", "\r\n"]))
def test_fix_converges_keeps_history_and_repeats_itself(stored, written, indent, newline):
    old = {f"GB000{n}": [revision(name, *text)] for n, (name, text) in enumerate(stored.items())}
    data = json.dumps(old, indent=indent).replace("\n", newline).encode()
    with tempfile.TemporaryDirectory() as folder:
        source = functions(*(call(name, *text) for name, text in written.items()))
        checkout, results = Checkout(Path(folder)), []
        for start in (data, data, None):
            checkout.set(source=start and source)
            checkout.registry.write_bytes(start or results[-1])
            checkout.lint("--fix")
            results.append(checkout.registry.read_bytes())
        assert results[0] == results[1] == results[2]
        assert [each for each in checkout.findings() if each["fixable"]] == []
        assert checkout.lint().exit_code == 0
        new, is_as_written = checkout.entries, (checkout.dynamo / "tracer.py").read_text() == source
    assert [gb_id for gb_id in new if gb_id in old] == list(old)
    for gb_id, (was,) in old.items():
        assert new[gb_id][-1]["Gb_type"] == was["Gb_type"]
        if is_as_written and written.get(was["Gb_type"]) == stored[was["Gb_type"]]:
            kept = json.dumps({gb_id: [was]}, indent=indent)[1:-1].strip().replace("\n", newline)
            assert kept.encode() in results[0]


def test_fixing_the_real_registry_adds_no_revision_and_keeps_its_layout():
    shutil.copy(find_source(Options()).registry_path, "registry.json")
    before = json.loads(Path("registry.json").read_bytes())
    assert regtool("lint", "--static", "--registry", "registry.json", "--fix").exit_code == 0
    text = Path("registry.json").read_text(encoding="utf-8")
    after = json.loads(text)
    assert text == dump(after) and len(after) == len(before) + 3
    assert all(after[gb_id][1:] == history[1:] for gb_id, history in before.items())
    assert after["GB0170"][0]["Explanation"].endswith(".{trace_info}")
    assert len(after["GB0170"][0]["Hints"]) == 5
    assert after["GB0007"][0]["Explanation"].count("\nOr: ") == 4
    left = as_json("lint", "--static", "--registry", "registry.json")["findings"]
    assert not any(finding["fixable"] for finding in left)
