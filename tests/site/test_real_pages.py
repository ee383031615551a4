"""The pages of the real torch, from its recorded results."""

import html
import re
import sys

import markdown
import pytest
from markdown_it import MarkdownIt

from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.catalogue.page_text import page_blocks
from registry_tools.site.markup import Layout
from registry_tools.support.options import Options
from tests.helpers import process, regtool, script, write


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    assert regtool("docs", "generate", "--static", "--out", folder).exit_code == 0
    return folder


@pytest.fixture(scope="module")
def answer(browser, pages):
    page = browser.new_page()
    for name in ("lunr", "breaks", "search", "paste"):
        page.add_script_tag(path=pages / f"assets/{name}.js")
    ask = "text => regtoolSearch.answer(text).hits.map(hit => hit.gb_id ?? hit.location)"
    return lambda text: page.evaluate(ask, text)


@pytest.fixture
def shown(browser, pages):
    def open_page(name):
        page, text = browser.new_page(), (pages / f"{name}.md").read_text()
        page.set_content(markdown.markdown(text, extensions=["md_in_html", "fenced_code"]))
        return page

    return open_page


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("logger", "GB0291"),
        ("how do I fix item", "GB0124"),
        ("Unsupported: Data-dependent branching", "GB0170"),
        ("  Break Reason 1:\n    Reason: generic_jump TensorVariable()", "GB0170"),
    ],
)
def test_the_site_and_the_terminal_find_the_same(answer, query, first):
    assert answer(query)[0] == first and regtool("explain", query).output.startswith(first)


def test_the_site_and_the_terminal_find_a_function(answer, shown):
    assert answer("torch.corrcoef")[0] == "functions.html?text=torch.corrcoef"
    assert "samples break (GB0033), on torch 2.13.0" in regtool("explain", "corrcoef").output
    assert "torch.corrcoef" in shown("gb/gb0033").text_content(".giving")


def test_the_start_of_an_id_lists_those_that_have_it(answer):
    assert answer("gb017") == [f"GB017{last}" for last in range(10)]
    assert "10 breaks fit" in regtool("explain", "gb017").output


def test_a_setting_that_failed_somewhere_is_not_called_verified(shown):
    page = shown("gb/gb0033")
    check = page.locator(".hints > li > ul > li:has-text('capture_scalar_outputs')").first
    counts = re.search(r"works in (\d+) of \d+ examples, and fails in (\d+)", check.text_content())
    marks = [check.locator(f"li > .{tone}").count() for tone in ("good", "bad")]
    assert marks == list(map(int, counts.groups())) and check.locator("> .good").count() == 0


def test_the_pages_say_no_more_than_was_run(shown):
    def text(name):
        return shown(f"gb/{name}").text_content("body")

    assert "error of its own" not in text("gb0020")
    assert "has not been run" in text("gb0216") and "ran on another" not in text("gb0216")
    assert "limit type" not in text("gb0039")
    assert shown("gb/gb0039").locator("a[href$='#recompile-limit']").count() == 1


@pytest.fixture(scope="module")
def catalogue():
    return recorded_catalogue(Options())


@pytest.fixture(scope="module")
def texts(pages):
    """The plain Markdown of each page that is made from blocks, by that page's name."""
    paths = [*pages.glob("plain/gb/*"), *pages.glob("plain/recompile/*")]
    return {f"{path.parent.name}/{path.stem}": path.read_text() for path in paths}


def test_every_example_marks_its_line_and_no_stand_in_promises_an_upgrade(catalogue):
    causes = [x for gb_id in catalogue.linked.live for x in catalogue.page(gb_id).current_causes]
    lines = [each.script.code.split("\n")[each.line - 1] for each in causes if each.line]
    assert len(lines) > 0.97 * len(causes) and all(map(str.strip, lines))
    assert not [x for x in causes if x.script.path.name.startswith("library_") and x.upgrade]


def test_pages_agree_with_their_own_results(catalogue):
    assert catalogue.page("GB0029").causes[0].compiles_from == "2.11.0"
    assert catalogue.page("GB0029").successors == []
    assert catalogue.page("GB0038").successors == catalogue.page("GB0070").successors == ["GB0124"]


def test_the_markdown_opens_with_a_small_table_of_causes(pages):
    opening = (pages / "plain/gb/gb0170.txt").read_text().partition("\n### ")[0]
    assert opening.partition("| Cause |")[2].count("\n|") > 15 and len(opening) < 6000


def test_every_example_has_a_line_or_says_why_not_and_every_fix_its_oldest_torch(texts):
    for name, text in texts.items():
        for example in text.split("\n### ")[1:]:
            is_unmarked = bool(re.search(r"^Gives GB(?!.*at line)", example, re.M))
            assert is_unmarked == ("No line is marked" in example), name
            assert ("**Fix:**" in example) == ("Oldest torch that this fix" in example), name


def test_every_hint_was_tried_or_says_that_it_was_not(texts):
    parts = (re.search(r"## torch's hints(.*?)## Details", x, re.S) for x in texts.values())
    hints = [hint for part in parts if part for hint in part[1].split("\n- ")[1:]]
    assert len(hints) > 500
    assert all(("(not tried)" in each) != ("\n    - " in each) for each in hints)


def test_the_markdown_has_no_entities_and_no_html(pages, texts):
    others = [(pages / name).read_text() for name in ("llms.txt", "plain/not-a-break.txt")]
    for text in [*texts.values(), *others]:
        assert not re.search(r"&#?\w+;|⟨…⟩", text), text[:40]
    tokens = MarkdownIt().parse("\n".join(texts.values()))
    kinds = {each.type for token in tokens for each in [token, *(token.children or ())]}
    assert not kinds & {"html_block", "html_inline", "em_open", "image", "blockquote_open"}


def test_the_markdown_has_every_warning_of_its_page(pages, texts):
    def letters(text):
        return re.sub(r"[\W_]", "", text)

    for name, text in texts.items():
        plain = letters(re.sub(r"\]\(\S+\)", "", text))
        for warning in re.findall('<p class="callout.*', (pages / f"{name}.md").read_text()):
            assert letters(html.unescape(re.sub("<[^>]*>", "", warning))) in plain, name
        assert "--torch " in text or name.startswith("recompile/")


def test_a_recompile_has_its_heading_and_its_counts(pages, texts):
    assert texts["recompile/size"].startswith("# Recompiles: a tensor's size changes\n")
    assert "# Recompiles: a tensor's size changes" in (pages / "recompile/size.md").read_text()
    for words in ("| 4 before, 1 after |", "it compiles 4 times:", "it compiles once, with the"):
        assert words in texts["recompile/size"]
    rows = [x for k, text in texts.items() if k[0] == "r" for x in text.split("\n### ")[1:]]
    assert all("it compiles" in x.partition("**Fix:**")[2] for x in rows if "**Fix:**" in x)
    everything = [*texts.values(), (pages / "plain/not-a-break.txt").read_text()]
    assert not [each[:40] for each in everything if "fails with an error of its own" in each]


def test_a_long_page_of_an_older_release_folds_its_causes(browser, pages, catalogue):
    body = Layout("", {}).render(page_blocks(catalogue.page("GB0170")))
    page = browser.new_page()
    page.set_content(f'<article class="md-typeset">{body}</article>')
    for name in ("regtool", "older"):
        page.add_style_tag(path=pages / f"assets/{name}.css")
    page.add_script_tag(path=pages / "assets/older.js")
    assert page.evaluate("document.documentElement.scrollHeight") < 8000
    last = page.locator("details.cause").last
    assert last.locator(".before .hll").is_hidden()
    page.locator("table.causes a").last.click()
    assert last.locator(".before .hll").is_visible() and last.locator("button").count() == 2


def test_each_kind_of_recompile_has_a_page_with_a_fix(pages):
    texts = [path.read_text() for path in (pages / "recompile").iterdir()]
    assert len(texts) == 8 and all("Verified on torch" in each for each in texts)


def test_the_guides_test_for_ones_own_errors_passes_a_correct_program(pages, tmp_path):
    part = (pages / "not-a-break.md").read_text().partition("## Your own errors")[2]
    line = re.search(r"Put `(.*?)`", part)[1]
    text = script("return x + 1", options=", fullgraph=True").replace("\n\n", f"\n{line}\n", 1)
    assert process(sys.executable, write(tmp_path / "a.py", text)).returncode == 0
