"""Python and the site's paste box give the same answers to the same pastes."""

import json
from pathlib import Path

import pytest

from registry_tools import site
from registry_tools.catalogue.lookup import read_paste
from registry_tools.messages.identify import Identifier
from registry_tools.messages.phrases import PHRASES
from registry_tools.site.search_data import paste_data

FILE = json.loads((Path(__file__).parent / "paste_cases.json").read_text())
IDENTIFIER = Identifier(
    {name: gb_id for gb_id, entry in FILE["registry"].items() for name in entry["types"]},
    {gb_id: [entry["explanation"]] for gb_id, entry in FILE["registry"].items()},
)


def in_python(text):
    ids, kinds = read_paste(text, IDENTIFIER)
    return {"ids": set(ids), "other": set(kinds)}


@pytest.fixture(scope="module")
def in_browser(browser):
    page = browser.new_page()
    page.add_script_tag(path=Path(site.__file__).parent / "assets/paste.js")
    page.add_script_tag(content=f"const data = {json.dumps(paste_data(IDENTIFIER))};")

    def read(text):
        answer = page.evaluate("text => readPaste(text, data)", text)
        return {key: set(values) for key, values in answer.items()}

    return read


@pytest.fixture(params=["python", "browser"])
def read(request):
    return in_python if request.param == "python" else request.getfixturevalue("in_browser")


@pytest.mark.parametrize("case", FILE["cases"], ids=lambda case: case["name"])
def test_a_paste(read, case):
    assert read("\n".join(case["paste"])) == {"ids": {*case["ids"]}, "other": {*case["other"]}}


def test_every_paste_is_found_at_the_end_of_a_long_log(read):
    noise = "epoch 1 loss 2.31\n" * 3000
    for case in FILE["cases"]:
        if case["name"] not in ("an explanation alone", "a wrapped former name"):
            expected = {"ids": {*case["ids"]}, "other": {*case["other"]}}
            assert read(noise + "\n".join(case["paste"])) == expected, case["name"]


def test_no_length_is_cut_off(read):
    text = "epoch 1 loss 2.31\n" * 70_000 + "\n".join(FILE["cases"][0]["paste"])
    assert read(text)["ids"] == {"GB0001"}


def test_the_box_reads_every_phrase(in_browser):
    for phrase in PHRASES.values():
        for wording in phrase.wordings if phrase.is_label and not phrase.then else ():
            assert in_browser(f"{wording} x") == in_python(f"{wording} x"), wording
