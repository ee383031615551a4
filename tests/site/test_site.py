"""The site, built from a small registry of hostile text, and driven in a real browser."""

import os
import re
import socket
import threading
from pathlib import Path
from urllib.parse import urldefrag

import jsonschema
import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from registry_tools.site.build import BASE_CONFIG
from registry_tools.site.serving import local_server
from tests.helpers import BRANCH, NO_BRANCH, as_json, program_or_skip, regtool, script
from tests.site.inputs import HOSTILE, LONG, USER_HINT, WHY, make_inputs, older_release

expect.set_options(timeout=60_000)  # on a busy machine, a first page takes over the default 5 s
POINTERS = ["breaks.html", "not-a-break.html"]

# For what the site's own scripts and words decide, once another test has shown that they load.
one_builder = pytest.mark.parametrize("builder", ["mkdocs"], indirect=True)


@pytest.fixture(scope="module", params=["mkdocs", "zensical"])
def builder(request):
    return request.param


@pytest.fixture(scope="module")
def site(tmp_path_factory, builder):
    """Two releases, under a sub-path, with a 404 page that answers as on GitHub Pages."""
    root = tmp_path_factory.mktemp("site")
    out = root / "www/sub/path"
    with local_server(root / "www", 0, out / "404.html") as server:
        url = f"http://127.0.0.1:{server.server_port}/sub/path/"
        inputs = ["--torch", older_release(root / "old"), *make_inputs(root / "in")]
        options = ["--out", out, "--site-url", url, "--builder", builder]
        built = regtool("docs", "build", *inputs, *options)
        assert built.exit_code == 0 and "recorded on torch 9.1.0" in built.output, built.output
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield url
        server.shutdown()


def header_search(page, builder, query):
    """The links that it gives."""
    if builder == "zensical":
        field, links = page.get_by_role("combobox"), page.locator("li a:has(h2)")
        if not (field.is_visible() and field.input_value()):  # before 0.1 it only fades out
            page.click(".md-search__button")
    else:
        field, links = page.locator("input[name=query]"), page.locator(".md-search-result__link")
    field.fill(query[:-1])
    field.press_sequentially(query[-1])
    return links


@pytest.fixture(scope="module")
def tab(browser, site):
    """One for all tests, since a new one starts a process and compiles the theme's scripts."""
    context = browser.new_context(base_url=site, permissions=["clipboard-read", "clipboard-write"])
    opened, faults = context.new_page(), []
    opened.on("console", lambda line: line.type == "error" and faults.append(line.text))
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on("dialog", lambda dialog: (faults.append("dialog"), dialog.dismiss()))
    context.on("request", lambda each: each.url.startswith(site) or faults.append(each.url))
    yield opened, faults
    context.close()


@pytest.fixture
def page(tab):
    """Fails the test on a console error, a dialog, or a request that leaves the site."""
    opened, faults = tab
    faults.clear()
    opened.set_viewport_size({"width": 1280, "height": 720})
    yield opened
    opened.goto("llms.txt")  # or going to the same page again might not load it
    opened.evaluate("localStorage.clear(), sessionStorage.clear()")
    assert [each for each in faults if "status of 404" not in str(each)] == []


def text_of(page, selector="article"):
    return " ".join(page.locator(selector).first.text_content().split())


def test_a_page_claims_only_what_was_recorded(page):
    page.goto("gb/gb0001.html")
    text = text_of(page)
    order = [
        WHY.replace("{branch.name}", "⟨name⟩"),
        "A limit of Dynamo",
        "Seen in 2 of 3 models: a (zoo), b (zoo).",
        "A maintainer's note.",
        "Gives GB0001 on torch 9.1.0",
        "Not shown to be exact:",
        "Verified on torch 9.1.0",
        "Oldest torch that this fix passed on: 9.1.0.",
        "From torch 9.10.0",
        "9.0.0: gives GB0003",
        "Not run as it stands",
        "stale",
        USER_HINT,
        "Not true of the example",
        "Old jump",
        "torch/_dynamo/tracer.py:3",
    ]
    places = [text.index(part) for part in order]
    assert places == sorted(places) and "unverified" not in text and "_type" not in text
    assert text_of(page, "var") == "⟨name⟩"
    assert text_of(page, ".after .hll") == NO_BRANCH and text_of(page, ".before .hll") == BRANCH
    assert "gives no speed-up" in text and "When to leave it" in text


@one_builder
def test_a_page_with_no_example_says_why(page):
    page.goto("gb/gb0003.html")
    assert "Retired." in text_of(page)
    page.goto("gb/gb0004.html")
    assert "An earlier check always fires." in text_of(page)
    page.click("article >> text=GB0001")
    expect(page).to_have_url(re.compile("gb/gb0001.html"))
    page.goto("gb/gb0500.html")
    assert "A newer release printed it: torch 9.10.0" in text_of(page)


@pytest.mark.parametrize(
    "address", ["gb/GB0001.html", "gb/gb1.html", "gb0001", "gb/gb0001.html.", "gb/gb0001.html)"]
)
@one_builder
def test_an_id_that_is_spelled_otherwise_arrives(page, site, address):
    page.goto(address, wait_until="commit")
    expect(page).to_have_url(site + "gb/gb0001.html")


def test_the_404_page_names_the_id_and_has_the_box(page, site):
    assert page.goto("gb/gb0777.html").status == 404
    assert "GB0777" in text_of(page, "h1") and "any other release" in text_of(page)
    page.fill("#paste", "branch")
    page.press("#paste", "Enter")
    expect(page).to_have_url(re.compile(re.escape(site) + "gb/gb0001.html"))


@pytest.mark.parametrize(
    ("paste", "part"),
    [
        ("Recompiling function step in train.py:3", "recompiles"),
        ("torch._dynamo.exc.InternalTorchDynamoError: KeyError: 1", "internal-errors"),
        ("torch._dynamo.exc.BackendCompilerFailed: backend='x' raised:", "backend-failures"),
        ("torch.OutOfMemoryError: CUDA out of memory.", "out-of-memory"),
        ("Could not guard on data-dependent expression u0 > 1", "data-dependent-guards"),
        ("KeyError: 'branch'", "your-own-errors"),
        ('from user code:\n  File "a.py", line 3, in step', "cut-off"),
        ("AssertionError: no\nfrom user code:\n  File", "failed-compiles"),
        ("torch._dynamo.exc.Unsupported: Unheard of", "unknown-break"),
    ],
)
@one_builder
def test_what_is_no_break_leads_to_its_remedy(page, paste, part):
    page.goto("index.html")
    page.fill("#paste", paste)
    page.press("#paste", "Enter")
    expect(page).to_have_url(re.compile(f"not-a-break.html#{part}$"))
    assert text_of(page, f"#{part} + p + p").startswith("What to do.")


def test_the_header_finds_what_the_box_finds_and_the_manual(page, builder):
    page.goto("health.html")
    for query, address in (
        ("Tensor branch", "gb/gb0001.html"),
        ("gb 4", "gb/gb0004.html"),
        ("Unsupported: Old jump", "gb/gb0001.html"),
        ("corrcoef", r"functions.html\?.*text=torch.corrcoef"),
        ("oom", "#out-of-memory"),
        ("what is gb4", "gb/gb0004.html"),
        ("zzzz", "breaks.html"),
        ("budgets", "ci.html"),
    ):
        links = header_search(page, builder, query)
        expect(links.first).to_have_attribute("href", re.compile(address))
    links.first.click()
    expect(page).to_have_url(re.compile("/sub/path/ci.html"))


def test_a_traceback_that_is_pasted_into_the_header_leads_to_the_guide_alone(page, builder):
    page.goto("health.html")
    links = header_search(page, builder, "x")
    lines = ["Traceback (most recent call last):", '  File "a.py", line 3', "KeyError: 'branch'"]
    text = "".join(f"[rank0]: {line}\n" for line in lines)
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    for key in ("Control+a", "Control+v"):
        page.keyboard.press(key)
    expect(links.first).to_have_attribute("href", re.compile("#your-own-errors"))
    assert all("not-a-break.html" in each.get_attribute("href") for each in links.all())


@pytest.mark.parametrize(
    ("paste", "found"),
    [
        ("args: cache_size_limit=64 recompile_limit=8", []),
        ('    if "out of memory" in str(error):\n    except torch.OutOfMemoryError:', []),
        ("cuda graphs", ["not-a-break.html#skipped-cuda-graphs"]),
        ("Traceback (most recent call last):\nKeyError: 'x'", ["not-a-break.html#your-own-errors"]),
        (
            "Tensor branch\n  Explanation: x\n https://a.io/compile-graph-break-site/gb/gb0777.html",
            ["gb/gb0001.html"],
        ),
    ],
)
@one_builder
def test_the_box_drops_nothing_and_invents_nothing(page, site, paste, found):
    page.goto("index.html")
    page.fill("#paste", paste)
    links = page.eval_on_selector_all("#matches a", "all => all.map(each => each.href)")
    assert [each.removeprefix(site) for each in links] == (found or POINTERS)


def test_the_404_pages_menu_opens_on_a_phone(page, site):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto("no/such/page.html")
    page.click(".md-header [for=__drawer]")
    page.locator(".md-sidebar--primary").get_by_role("link", name="All breaks").click()
    expect(page).to_have_url(site + "breaks.html")


def test_the_switcher_leads_to_the_readers_release(page, site):
    page.goto("gb/gb0001.html")
    page.click(".switcher >> text=9.0.0")
    expect(page).to_have_url(site + "9.0.0/gb/gb0001.html")
    assert "As it was." in text_of(page) and text_of(page, ".switcher strong") == "9.0.0"
    page.goto("9.0.0/gb/gb0002.html")
    assert HOSTILE in text_of(page, "h1")
    assert page.locator("img, article script, a[href*='a.example']").count() == 0
    page.goto("gb/gb0009.html")
    assert "This page describes torch 9.0.0" in text_of(page) and "Dropped" in text_of(page, "h1")


def test_a_page_links_to_its_source_its_script_and_its_markdown(page, site, tmp_path):
    page.goto("gb/gb0001.html")
    assert "GB0001, Tensor branch" in page.get_attribute("meta[name=description]", "content")
    assert page.locator("a[href$='/blob/v9.1.0/torch/_dynamo/tracer.py#L3']").count() == 1
    with page.expect_download() as started:
        page.locator(".after a[download]").click()
    assert Path(started.value.path()).read_text() == script(NO_BRANCH)
    inputs = make_inputs(tmp_path)
    explained = regtool("explain", "1", *inputs, "--format", "markdown").stdout
    published = page.request.get("gb/gb0001.md").text()
    switcher = "For torch **9.1.0** [9.0.0](../9.0.0/gb/gb0001.md)\n\n"
    without_links = re.sub(r"\[(.*?)\]\(\.\./\S+\)", r"\1", published.replace(switcher, ""))
    assert switcher in published and without_links.startswith(explained)
    data, schema = (page.request.get(f"breaks{x}.json").json() for x in ("", ".schema"))
    jsonschema.validate(data, schema)
    assert data["breaks"][0] == as_json("explain", "1", *inputs)["matches"][0]
    listed = re.findall('href="(.*?)"', MarkdownIt().render(page.request.get("llms.txt").text()))
    assert "9.0.0/index.md" in listed and not [each for each in listed if ":" in each]
    assert len(listed) > 20 and all(page.request.get(each).ok for each in listed)


def test_the_table_keeps_its_order_and_filters_in_the_address(page):
    page.goto("breaks.html")
    page.select_option("[name=status]", "live")
    page.dblclick("th[data-sort=id] button")
    assert page.url.endswith("breaks.html?status=live&sort=-id")
    page.goto(page.url + "#")
    page.reload()
    expect(page.locator("#breaks tbody tr:visible a")).to_have_text(["GB0004", "GB0002", "GB0001"])


@pytest.fixture
def firefox(tmp_path):
    """As it is shipped. Playwright needs a build of its own."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program = os.path.realpath(program_or_skip("firefox-esr", "firefox"))
    driver = Marionette(bin=program, port=port, headless=True, workspace=str(tmp_path))
    driver.start_session()
    driver.set_window_rect(width=1400, height=900)
    yield driver
    driver.cleanup()


@one_builder
def test_the_site_works_in_firefox(site, firefox):
    def wait_until(expression):
        waiting = Wait(firefox, timeout=60, ignored_exceptions=Exception)
        waiting.until(lambda _: firefox.execute_script(f"return {expression}"), message=expression)

    def type_into(selector, text):
        wait_until("document.readyState == 'complete'")
        firefox.find_element(By.CSS_SELECTOR, selector).send_keys(text)

    firefox.navigate(site + "gb/gb0777.html")
    type_into("#paste", WHY.replace("{branch.name}", "x") + Keys.RETURN)
    wait_until("location.pathname == '/sub/path/gb/gb0001.html'")
    type_into("input[name=query]", "never seen")
    wait_until("document.querySelector('.md-search-result__link').href.includes('gb0004')")
    firefox.navigate(site + "breaks.html?text=zebra")
    wait_until("document.getElementById('shown').textContent == '1 of 4'")
    firefox.navigate(site + "gb/GB1.html")
    wait_until("document.querySelector('h1').textContent.startsWith('GB0001')")


@pytest.mark.parametrize("folder", ["", "9.0.0/"])
def test_the_fix_is_marked_and_can_be_copied(page, folder):
    page.goto(f"{folder}gb/gb0001.html")
    assert text_of(page, ".after .hll") == NO_BRANCH and text_of(page, ".before .hll") == BRANCH
    page.evaluate("navigator.clipboard.writeText('')")
    page.locator(".after button").first.click()
    assert (
        page.evaluate("navigator.clipboard.readText()")
        == script(NO_BRANCH).partition("\n")[2].strip()
    )


@pytest.mark.parametrize(
    "paste",
    [
        "gb1",
        "see https://a.example/gb/gb00\n01.html",
        "E   torch._dynamo.exc.Unsupported: Tensor branch\nE     Explanation: cut",
        "Old\njump\n  Explanation: wrapped",
        WHY.replace("{branch.name}", "x.y"),
        "branch",
    ],
)
@one_builder
def test_a_paste_leads_to_its_page(page, paste):
    page.goto("index.html")
    page.fill("#paste", paste)
    page.press("#paste", "Enter")
    expect(page).to_have_url(re.compile(r"/sub/path/gb/gb0001\.html(#.*)?$"))


@one_builder
def test_a_paste_that_fits_nothing_says_so(page):
    page.goto("index.html")
    page.fill("#paste", "we took the Tensor branch out last week")
    expect(page.locator("#finder-status")).to_contain_text("Nothing was recognised")
    page.fill("#paste", "GB0777")
    expect(page.locator("#finder-status")).to_contain_text("not in this release")
    for table in ("breaks", "functions"):
        page.goto(f"{table}.html?text=zzzz")
        expect(page.locator("#no-hit a").first).to_be_visible()


@one_builder
def test_the_table_filters(page):
    page.goto("breaks.html")
    shown = page.locator("#breaks tbody tr:visible a")
    for change, expected in (
        (lambda: page.fill("[name=text]", "ZEBRA"), ["GB0002"]),
        (lambda: page.select_option("[name=status]", "retired"), ["GB0003"]),
        (lambda: page.select_option("[name=class]", "USER_ERROR"), ["GB0001"]),
        (lambda: page.check("[name=fix]"), ["GB0001"]),
    ):
        page.evaluate("document.getElementById('filters').reset()")
        change()
        expect(shown).to_have_text(expected)


def test_the_table_of_functions_has_those_that_did_not_compile(page):
    page.goto("index.html")
    page.click("article >> text=the functions that do not compile")
    rows = page.locator("#functions tbody tr:visible")
    expect(rows.locator("code")).to_have_text(["torch.corrcoef", "Tensor.relu"])
    expect(page.locator("#functions th")).to_have_text(["Function", "torch 9.0.0", "torch 9.1.0"])
    page.fill("[name=text]", "gb0001")
    expect(rows.locator("td")).to_contain_text(["corrcoef", "1 of 1", "2 of 5 valid samples break"])
    rows.get_by_role("link", name="GB0001").click()
    expect(page.locator(".giving li")).to_have_text(["`torch.corrcoef` 2 of 5"])
    plain = page.request.get("functions.md").text()
    assert "| `torch.corrcoef` | 1 of 1 valid" in plain and "functional.relu" not in plain


@one_builder
def test_the_box_answers_for_a_function_whose_samples_compiled(page):
    page.goto("index.html")
    page.fill("#paste", "F.relu()")
    assert "2 of 2 valid samples compiled, on torch 9.1.0, CPU" in text_of(page, "#matches")
    page.press("#paste", "Enter")
    expect(page.locator("#functions tr:visible code")).to_have_text(["torch.nn.functional.relu"])


def test_registry_text_shows_as_typed_everywhere(page, builder):
    page.goto("gb/gb0002.html")
    assert page.title().startswith(f"GB0002: {HOSTILE}")
    assert text_of(page, "h1").startswith(f"GB0002: {HOSTILE}")
    assert text_of(page).count(" ".join(LONG.split())) == 3
    assert page.locator("img, article script, a[href*='a.example']").count() == 0
    page.goto("breaks.html")
    assert HOSTILE in text_of(page)
    page.goto("index.html")
    page.fill("#paste", "GB0002")
    assert HOSTILE in text_of(page, "#matches")
    links = header_search(page, builder, "zebra")
    expect(links.first).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0


# It parses each page without showing it, which spares the theme's scripts.
CRAWL = """async (site) => {
  const ids = {}, links = new Set([site + "index.html"]);
  for (const link of links) {
    const url = link.split("#")[0];
    if (url in ids) continue;
    const answer = await fetch(url);
    ids[url] = answer.ok ? [""] : [];
    if (!answer.ok || !answer.headers.get("content-type").includes("html")) continue;
    const parsed = new DOMParser().parseFromString(await answer.text(), "text/html");
    ids[url].push(...[...parsed.querySelectorAll("[id]")].map((each) => each.id));
    for (const each of parsed.querySelectorAll("a[href]")) {
      const target = new URL(each.getAttribute("href"), url);
      if (target.origin === location.origin) links.add(target.href);
    }
  }
  return [ids, [...links]];
}"""


def test_no_link_is_dead_and_nothing_overflows_a_phone(page, site, builder):
    page.goto("llms.txt")
    ids, links = page.evaluate(CRAWL, site)
    assert [x for x in links if urldefrag(x).fragment not in ids[urldefrag(x).url]] == []
    names = {url.removeprefix(site) for url in ids if url.endswith(".html")}
    assert len(names) >= 9 and "9.0.0/gb/gb0002.html" in names
    if builder == "zensical":  # the manual is plain Markdown, so one page of tables stands for all
        manual = re.findall(r"(?m)^ {6}- .*: (\S+)\.md$", BASE_CONFIG.read_text())
        names -= {f"{each}.html" for each in manual if each != "measurements"}
    page.set_viewport_size({"width": 375, "height": 700})
    for name in sorted(names):
        page.goto(name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, name
