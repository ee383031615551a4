"""The catalogue of the real registry and the bundled corpus, and its search."""

from pathlib import Path

import pytest

from registry_tools import site
from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.catalogue.search import build_index, search
from registry_tools.site.generate import script_data
from registry_tools.support.options import Options

FIRST = {
    "nan check": "GB0170",
    "nonzero": "GB0036",
    "print statement": "GB0059",
    "time.time": "GB0007",
    "Data-dependent branching": "GB0170",
    "item()": "GB0124",
    "logger.info": "GB0291",
    "lstm": "GB0014",
    "torch.cuda.empty_cache": "GB0007",
}


@pytest.fixture(scope="module")
def catalogue():
    return recorded_catalogue(Options())


@pytest.fixture(scope="module")
def index(catalogue):
    return build_index(catalogue)


@pytest.mark.parametrize("query", FIRST)
def test_peoples_words_find_their_page_first(index, query):
    assert search(query, index)[0].gb_id == FIRST[query]


def test_a_hit_names_the_cause_that_matched(index):
    assert search("nan check", index)[0].anchor == "cause-nan-check"


def test_every_live_break_is_first_for_its_own_name(catalogue, index):
    names = {gb_id: catalogue.entries[gb_id].current.gb_type for gb_id in catalogue.linked.live}
    for name in names.values():
        assert names[search(name, index)[0].gb_id] == name


def test_the_browser_ranks_alike(browser, catalogue, index):
    page = browser.new_page()
    page.add_script_tag(
        content=script_data(catalogue, dict.fromkeys(catalogue.entries, ""), {}).decode()
    )
    for name in ("search", "paste"):
        page.add_script_tag(path=Path(site.__file__).parent / f"assets/{name}.js")
    titles = [case.script.title for case in catalogue.corpus.cases[::25]]
    for query in (*FIRST, *titles, "constructor", "__proto__", "dict key unhash", "_a__b_"):
        hits = page.evaluate("query => regtoolSearch.answer(query).hits", query)
        pages = [hit for hit in hits if not hit.get("isFunction")]
        found = [(hit["gb_id"], hit["location"].partition("#")[2]) for hit in pages]
        assert found == [(hit.gb_id, hit.anchor) for hit in search(query, index)], query


def test_pages_agree_with_their_own_records(catalogue):
    assert catalogue.page("GB0029").causes[0].compiles_from == "2.11.0"
    assert catalogue.page("GB0029").successors == []
    assert catalogue.page("GB0038").successors == catalogue.page("GB0070").successors == ["GB0124"]
