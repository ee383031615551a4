import json
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from registry_tools.registry.models import classify_hints, parse_id, revisions_in
from registry_tools.registry.reader import parse_registry
from registry_tools.registry.schema import RegistryDocument, faults_in
from tests.helpers import PROJECT, as_json, dump, refused, regtool, revision, write

SCHEMAS = PROJECT / "schema"
VALIDATOR = jsonschema.Draft202012Validator(
    json.loads((SCHEMAS / "registry.schema.json").read_text())
)
GOOD = dump({"GB0001": [revision("First")], "GB0002": [revision("Second café")]})


def faults(data):
    Path("registry.json").write_bytes(data if isinstance(data, bytes) else data.encode())
    return as_json("validate", "registry.json")["findings"]


@pytest.mark.parametrize("text", [GOOD, GOOD.replace("\n", "\r\n"), json.dumps(json.loads(GOOD))])
def test_a_valid_registry_passes_however_it_is_laid_out(text):
    assert faults(text) == []


def test_every_fault_is_reported_in_one_pass_with_id_field_and_line():
    entries = {
        "GB1": [revision("Short id")],
        "GB0002": [],
        "GB0003": [revision("Bad hint", hints=["fine", 7])],
        "GB0004": [{"Gb_type": "Lacking", "Context": "", "Hints": [], "Extra": ""}],
    }
    lines = dump(entries).split("\n")
    found = [
        (f["gb_id"], lines[f["line"] - 1].strip(), f["message"]) for f in faults(dump(entries))
    ]
    assert [each[:2] for each in found] == [
        ("GB1", '"GB1": ['),
        ("GB0002", '"GB0002": [],'),
        ("GB0003", "7"),
        ("GB0004", "{"),
        ("GB0004", '"Extra": ""'),
    ]
    assert "Hints[1]" in found[2][2] and "Explanation" in found[3][2] and "Extra" in found[4][2]


def test_repeats_that_json_hides_are_found():
    assert [(f["rule"], f["line"]) for f in faults(GOOD.replace("GB0002", "GB0001"))] == [
        ("duplicate-id", 12)
    ]
    twice = GOOD.replace('"Context": "",', '"Context": "", "Context": "x",', 1)
    assert "Context is there twice" in faults(twice)[0]["message"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (GOOD.encode("utf-8-sig"), "byte-order mark"),
        (GOOD.encode("utf-16"), "utf-16"),
        (GOOD.encode("latin-1"), "not valid utf-8"),
        (GOOD[:90], "cut short"),
        ("", "empty"),
        (GOOD.replace('  "GB0002', '<<<<<<< HEAD\n  "GB0002'), "conflict"),
        (GOOD.replace("  ]\n}", "  ],\n}"), "trailing comma"),
        ("[" * 100_000, "nested"),
        ('{"GB0001": ' + "[" * 500 + "]" * 500 + "}", "nested"),
        ('{"GB0001": ' + "9" * 9000 + "}", "number"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_torch_cannot_load_is_a_finding_that_names_the_cause(data, cause):
    (finding,) = faults(data)
    assert finding["rule"] == "invalid-json" and cause in finding["message"]
    assert regtool("validate", "registry.json").exit_code == 1


def test_a_missing_or_huge_file_is_refused(tmp_path):
    assert refused(regtool("validate", "absent.json"), "absent.json")
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(65 * 2**20)
    assert refused(regtool("validate", "huge.json"), "64 MiB")


junk = st.sampled_from([None, 1, True, "", "text", [], [1], ["text"], {}, [[]]])
fields = st.sampled_from([*revision(""), "Additional_Info", "Other", "gb_type"])
revisions = st.builds(
    lambda changes, dropped: {
        k: v for k, v in (revision("T") | changes).items() if k not in dropped
    },
    st.just({}) | st.dictionaries(fields, junk, max_size=1),
    st.just(()) | st.sets(fields, max_size=1),
)
ids = st.sampled_from(["GB0001", "GB9999"]) | st.sampled_from(
    ["GB001", "gb0001", "GB0001\n", "GB00001", "GB\u0660\u0660\u0660\u0661", " GB0001"]
)


@settings(max_examples=500)
@given(st.dictionaries(ids, st.lists(revisions, max_size=2) | junk, max_size=2) | junk)
def test_schema_models_and_reader_accept_the_same_documents(document):
    try:
        by_model = RegistryDocument.model_validate(document) is not None
    except ValidationError:
        by_model = False
    by_reader = not parse_registry(json.dumps(document).encode(), Path("r.json")).faults
    assert VALIDATOR.is_valid(document) == by_model == by_reader


def test_schema_check_fails_only_where_a_file_is_out_of_date():
    assert regtool("schema", "--check", "--out", SCHEMAS).exit_code == 0
    assert regtool("schema").exit_code == 0
    Path("schema/diff.schema.json").write_text("{}")
    result = regtool("schema", "--check")
    assert result.exit_code == 1 and "diff.schema.json" in result.output


def test_hints_get_their_class_from_the_given_wording():
    hints = classify_hints(["Your bug. ", "Other."], {"USER_ERROR": ["Your bug."]})
    assert [hint.hint_class for hint in hints] == ["USER_ERROR", None]


@pytest.mark.parametrize("text", ["GB0170", "gb170", " 170", "https://a.example/gb/gb0170.html#x"])
def test_an_id_is_read_in_every_form(text):
    assert parse_id(text) == "GB0170"


def test_diff_sorts_each_id_into_one_list(tmp_path):
    old = {f"GB000{n}": [revision(f"T{n}")] for n in (1, 2, 3, 4)}
    new = {
        "GB0001": old["GB0001"],
        "GB0003": [revision("Renamed", "Other."), *old["GB0003"]],
        "GB0004": [revision("T4", hints=[])],
        "GB0005": [revision("T5")],
    }
    paths = write(tmp_path / "old.json", dump(old)), write(tmp_path / "new.json", dump(new))
    lists = {
        "added": ["GB0005"],
        "removed": ["GB0002"],
        "renamed": ["GB0003"],
        "changed": ["GB0004"],
    }
    assert as_json("diff", *paths) == {"version": 1, **lists, "retired": None, "revived": None}
    assert "T3  ->  Renamed" in regtool("diff", *paths).output
    assert refused(regtool("diff", paths[0], "nowhere"), "nowhere")
    broken = regtool("diff", paths[0], write(tmp_path / "cut.json", "{"))
    assert broken.exit_code == 1 and "cut short" in broken.stderr


_TEXTS = st.sampled_from(["", "a", None, 1, [], ["a"], [1], {}])
_CHANGES = st.dictionaries(
    st.sampled_from([*revision("T"), "Additional_Info", "Other"]), _TEXTS, max_size=2
)


@given(st.lists(_CHANGES | _TEXTS, max_size=2), st.sampled_from([None, None, *revision("T")]))
@settings(max_examples=500)
def test_the_quick_reader_accepts_just_what_the_model_does(changes, lacking):
    entry = [revision("T") | x if isinstance(x, dict) else x for x in changes]
    entry = [{k: x[k] for k in x if k != lacking} if isinstance(x, dict) else x for x in entry]
    assert (revisions_in(entry) is None) == bool(faults_in(entry))
