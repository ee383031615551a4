"""The site, `explain` and `triage` give one answer, on the real registry and real messages."""

import json
import sys
from pathlib import Path

import pytest

from registry_tools import site
from registry_tools.catalogue.guide import GUIDE
from registry_tools.catalogue.lookup import look_up
from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.catalogue.search import WordIndex
from registry_tools.site.search_data import search_assets
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options
from registry_tools.triage.gate import Gate
from registry_tools.triage.text.rendering import render
from registry_tools.triage.triaging import triage
from tests.helpers import as_json, process, refused, regtool, write

FIRST = {
    "nan check": "GB0170",
    "nonzero": "GB0036",
    "print statement": "GB0059",
    "print in forward": "GB0059",
    "time.time": "GB0007",
    "Data-dependent branching": "GB0170",
    "item()": "GB0124",
    "int(tensor)": "GB0124",
    "float(tensor)": "GB0124",
    "logger.info": "GB0291",
    "logging": "GB0291",
    "lstm": "GB0014",
    "torch.cuda.empty_cache": "GB0007",
    "what is gb170": "GB0170",
    "#170": "GB0170",
    "see https://a.example/gb/gb0170.html.": "GB0170",
    "I get OOM": GUIDE + "out-of-memory",
    "OOM on GB200": GUIDE + "out-of-memory",
    "why does it keep recompiling": GUIDE + "recompiles",
    "batch size changes": "recompile/size.html",
}
PROGRAM = """\
import json, traceback, torch
X, texts = torch.ones(3), {}
def fail(name, function, *arguments):
    try:
        function(*arguments)
    except Exception:
        texts[name] = traceback.format_exc()
def compiled(function, **options):
    return torch.compile(function, backend="eager", **options)
def branch(x):
    return x * 2 if x.sum() > 0 else x
def divide(x):
    return x + 1 / 0
def look(x):
    return x + {}["loss"]
def plain(x):
    return x + 1
fail("division", divide, X)
fail("key", look, X)
fail("shapes", torch.matmul, X, torch.ones(7, 7))
fail("memory", torch.empty, 10**15)
fail("compiled key", compiled(look), X)
fail("break", compiled(branch, fullgraph=True), X)
compiled(plain)(X)
with torch.compiler.set_stance("fail_on_recompile"):
    fail("stance", compiled(plain), X.double())
texts["reasons"] = str(torch._dynamo.explain(branch)(X).break_reasons)
print(json.dumps(texts))
"""
OWN = GUIDE + "your-own-errors"
ANSWERS = {
    "division": OWN,
    "division's last line": OWN,
    "key": OWN,
    "key's last line": OWN,
    "shapes": OWN,
    "compiled key": OWN,
    "memory": GUIDE + "out-of-memory",
    "break": "GB0170",
    "break with no link": "GB0170",
    "break's end": GUIDE + "cut-off",
    "stance": GUIDE + "recompiles",
    "reasons": "GB0170",
}


@pytest.fixture(scope="module")
def catalogue():
    return recorded_catalogue(Options())


@pytest.fixture(scope="module")
def search(catalogue):
    return WordIndex(catalogue)


@pytest.fixture(scope="module")
def in_python(catalogue, search):
    def answer(text):
        try:
            return [(hit.key, hit.anchor) for hit in look_up(text, catalogue, search).hits]
        except RegtoolError:
            return []

    return answer


@pytest.fixture(scope="module")
def in_browser(browser, catalogue):
    page = browser.new_page()
    for script in search_assets(catalogue, dict.fromkeys(catalogue.entries, "")).values():
        page.add_script_tag(content=script.decode())
    for name in ("search", "paste"):
        page.add_script_tag(path=Path(site.__file__).parent / f"assets/{name}.js")

    def answer(text):
        return [
            (x["gb_id"], x["location"].partition("#")[2]) if "gb_id" in x else (x["location"], "")
            for x in page.evaluate("text => regtoolSearch.answer(text).hits", text)
        ]

    return answer


@pytest.fixture(params=["python", "browser"])
def answer(request):
    return request.getfixturevalue(f"in_{request.param}")


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    program = write(tmp_path_factory.mktemp("program") / "app.py", PROGRAM)
    texts = json.loads(process(sys.executable, program).stdout)
    message = texts["break"]
    return texts | {
        "division's last line": texts["division"].splitlines()[-1],
        "key's last line": texts["key"].splitlines()[-1],
        "break with no link": "\n".join(x for x in message.split("\n") if "https://" not in x),
        "break's end": message[message.index("from user code:") :],
    }


@pytest.mark.parametrize("query", FIRST)
def test_peoples_words_find_their_page_first(answer, query):
    assert answer(query)[0][0] == FIRST[query]


def test_a_hit_names_the_cause_that_matched(answer):
    assert answer("nan check")[0] == ("GB0170", "cause-nan-check")


def test_every_live_break_is_first_for_its_own_name(catalogue, in_python):
    names = {gb_id: catalogue.entries[gb_id].current.gb_type for gb_id in catalogue.linked.live}
    for name in names.values():
        assert names[in_python(name)[0][0]] == name


def test_the_browser_ranks_alike(catalogue, in_python, in_browser):
    titles = [case.script.title for case in catalogue.corpus.cases[::25]]
    for query in (*titles, "constructor", "__proto__", "dict key unhash", "_a__b_", "try except"):
        assert in_browser(query) == in_python(query), query


@pytest.mark.parametrize(
    ("query", "place", "functions"),
    [
        ("item()", 1, ["Tensor.item"]),
        ("nonzero", 1, ["torch.nonzero", "Tensor.nonzero"]),
        ("torch.nonzero", 0, ["torch.nonzero"]),
        ("corrcoef", 0, ["torch.corrcoef", "Tensor.corrcoef"]),
        ("logging", 0, []),
    ],
)
def test_a_function_leads_unless_its_bare_name_is_a_word_of_its_break(
    in_python, in_browser, query, place, functions
):
    expected = in_python(query)
    expected[place:place] = [(f"functions.html?text={name}", "") for name in functions]
    assert in_browser(query) == expected


@pytest.mark.parametrize("prefix", ["", "[rank0]: ", "2026-01-02T03:04:05.678Z ", "E   "])
@pytest.mark.parametrize("line_end", ["\n", " "], ids=["lines", "flattened"])
def test_real_text_has_one_answer_and_no_other(real, answer, prefix, line_end):
    for name, expected in ANSWERS.items():
        text = line_end.join(prefix + line for line in real[name].splitlines())
        assert answer(text) == [(expected, "")], name


@pytest.mark.parametrize(
    ("name", "breaks", "other", "words"),
    [
        ("key", [], [], "no graph break. See `regtool explain your own errors`"),
        ("memory", [], [], "no graph break. See `regtool explain out of memory`"),
        ("break's end", [], ["compile-failure"], "Paste the lines above it"),
        ("stance", [], ["recompile"], "torch raised an error at a recompile"),
        ("reasons", [("GB0170", 11)], [], "in branch"),
    ],
)
def test_triage_says_the_same(real, catalogue, name, breaks, other, words):
    report = triage(str(write(Path("paste"), real[name])), catalogue)
    assert [(each.gb_id, each.line) for each in report.breaks] == breaks
    assert [each.kind for each in report.other] == other
    text = " ".join(render(report).split())
    assert words in text and "Harmless" not in text


def test_a_recompile_that_was_refused_has_its_cause_and_passes_no_gate(real, catalogue):
    report = triage(str(write(Path("log"), real["stance"])), catalogue, Gate(max_compiles=9))
    (function,) = report.functions
    assert (function.name, function.causes[0].kind, report.gate.status) == ("plain", "dtype", 2)


def test_explain_gives_the_guides_advice_and_never_ends_without_a_pointer():
    assert "What to do: Put `torch.compiler" in regtool("explain", "KeyError: 'loss'").stdout
    found = as_json("explain", "ZeroDivisionError: division by zero")
    assert found["matches"] == [] and [each["address"] for each in found["guide"]] == [OWN]
    assert refused(regtool("explain", "zzzz"), "regtool docs serve")
