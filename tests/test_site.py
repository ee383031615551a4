"""The site, built from a small registry of hostile text, and driven in a real browser."""

import json
import os
import re
import shutil
import subprocess
import threading
from functools import partial
from http.client import HTTPConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urldefrag

import pytest
from conftest import (
    BRANCH,
    NO_BRANCH,
    REGTOOL,
    Checkout,
    call,
    functions,
    refused,
    regtool,
    revision,
    script,
    write,
)
from playwright.sync_api import expect, sync_playwright

from registry_tools.corpus.scripts import read_script

HOSTILE = (
    "zebra </title><img src=x onerror=alert(1)> {{ 7*7 }} {% x %} __init__ *a* a|b &amp; "
    '[link](http://a.example) --8<-- "x" ``` `code` \\ { #id }'
)
LONG = HOSTILE + '\n\n```\n# Not a heading\n--8<-- "mkdocs.yml"\n\n<script>alert(1)</script>'
WHY = "Dynamo cannot tell which side of {branch.name} to record before the data exists."
USER_HINT = "Your own code may be wrong."


def make_inputs(root):
    entries = {
        "GB0001": [revision("Tensor branch", "msg", []), revision("Old jump")],
        "GB0002": [revision(HOSTILE, LONG, [LONG], LONG, Additional_Info=[LONG])],
        "GB0003": [revision("Long gone")],
        "GB0004": [revision("Never seen")],
    }
    calls = [
        call("Tensor branch", WHY, [USER_HINT]),
        call(HOSTILE, LONG, [LONG], LONG),
        call("Never seen"),
    ]
    source = functions(*calls).replace(repr(WHY), "msg")
    write(
        Checkout(root, entries, f"msg = {WHY!r}\n{source}").root / "torch/version.py",
        "__version__ = '9.1.0'",
    )
    corpus = root / "corpus"
    hashes = {
        name: read_script(write(corpus / f"gb0001/{name}.py", script(body))).fingerprint
        for name, body in (("branch", BRANCH), ("branch_fixed", NO_BRANCH), ("edited", BRANCH))
    }
    write(corpus / "gb0001/edited_fixed.py", script("return 'unverified'"))
    write(corpus / "gb0001/note.md", "A **maintainer's** note.")
    write(corpus / "exemptions.toml", 'GB0004 = "An earlier check always fires."')
    breaks = {"outcome": "break-resumed", "ids": ["GB0001"], "reproduced": True, "eager": "runs"}
    for release, facts in {
        "9.0.0": {"outcome": "break-resumed", "ids": ["GB0003"]},
        "9.1.0": breaks | {"verified_fix": hashes["branch_fixed"]},
        "9.10.0": {"outcome": "compiled"},
    }.items():
        scripts = {
            "gb0001/branch.py": facts | {"hash": hashes["branch"]},
            "gb0001/edited.py": facts | {"hash": "0"},
        }
        record = {
            "version": 1,
            "release": release,
            "python": "3.11.0",
            "live": ["GB0001"],
            "scripts": scripts,
        }
        write(corpus / f"records/{release}.json", json.dumps(record))
    return ["--torch", root, "--corpus", corpus]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    built = regtool("docs", "build", *make_inputs(root / "in"), "--out", root / "www/sub/path")
    assert built.exit_code == 0 and "recorded on torch 9.1.0" in built.output
    handler = partial(SimpleHTTPRequestHandler, directory=root / "www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/sub/path/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def page(browser, site):
    """Fails the test on a console error, a dialog, or a request that leaves the site."""
    context = browser.new_context(base_url=site, permissions=["clipboard-read", "clipboard-write"])
    opened, faults = context.new_page(), []
    opened.on("console", lambda line: line.type == "error" and faults.append(line.text))
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on("dialog", lambda dialog: (faults.append("dialog"), dialog.dismiss()))
    context.route(
        lambda url: not url.startswith(site),
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    yield opened
    context.close()
    assert faults == []


def text_of(page, selector="article"):
    return " ".join(page.locator(selector).first.text_content().split())


def test_a_page_claims_only_what_was_recorded(page):
    page.goto("gb/gb0001.html")
    text = text_of(page)
    order = [
        WHY,
        "A limit of Dynamo",
        "A maintainer's note.",
        "Gives GB0001 on torch 9.1.0",
        "Verified on torch 9.1.0",
        "From torch 9.10.0",
        "9.0.0 gives GB0003",
        "Not run as it stands",
        "stale",
        USER_HINT,
        "Not true of the example",
        "Old jump",
        "torch/_dynamo/tracer.py:3",
    ]
    places = [text.index(part) for part in order]
    assert places == sorted(places) and "unverified" not in text
    assert text_of(page, "var") == "{branch.name}"
    assert text_of(page, ".after .hll") == NO_BRANCH


def test_a_page_with_no_example_says_why(page):
    page.goto("gb/gb0003.html")
    assert "Retired." in text_of(page)
    page.goto("gb/gb0004.html")
    assert "An earlier check always fires." in text_of(page)


def test_the_fix_can_be_copied(page):
    page.goto("gb/gb0001.html")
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
def test_a_paste_leads_to_its_page(page, paste):
    page.goto("index.html")
    page.fill("#paste", paste)
    page.press("#paste", "Enter")
    expect(page).to_have_url(re.compile(r"/sub/path/gb/gb0001\.html$"))


def test_a_paste_that_fits_nothing_says_so(page):
    page.goto("index.html")
    page.fill("#paste", "we took the Tensor branch out last week")
    expect(page.locator("#finder-status")).to_contain_text("No graph break was recognised")
    page.fill("#paste", "GB0777")
    expect(page.locator("#finder-status")).to_contain_text("not in this release")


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


def test_registry_text_shows_as_typed_everywhere(page):
    page.goto("gb/gb0002.html")
    assert page.title().startswith(f"GB0002: {HOSTILE}")
    assert text_of(page, "h1").startswith(f"GB0002: {HOSTILE}")
    assert text_of(page).count(" ".join(LONG.split())) == 4
    assert page.locator("img, article script, a[href*='a.example']").count() == 0
    page.goto("breaks.html")
    assert HOSTILE in text_of(page)
    page.goto("index.html")
    page.fill("#paste", "GB0002")
    assert HOSTILE in text_of(page, "#matches")
    page.locator("input[name=query]").press_sequentially("zebra", delay=50)
    expect(page.locator(".md-search-result__link").first).to_contain_text(HOSTILE, timeout=30_000)
    assert page.locator("img").count() == 0


def test_no_link_is_dead_and_nothing_overflows_a_phone(page, site):
    page.set_viewport_size({"width": 375, "height": 700})
    ids, links = {}, {site + "index.html"}
    while pending := {urldefrag(link).url for link in links} - ids.keys():
        url = pending.pop()
        assert page.goto(url).ok, url
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, url
        ids[url] = {"", *page.eval_on_selector_all("[id]", "all => all.map(each => each.id)")}
        found = page.eval_on_selector_all("a[href]", "all => all.map(each => each.href)")
        links |= {link for link in found if link.startswith("http://127.0.0.1")}
    assert len(ids) >= 9
    assert [
        link for link in links if urldefrag(link).fragment not in ids[urldefrag(link).url]
    ] == []


def test_serve_answers_on_this_machine(tmp_path):
    command = [*REGTOOL, "docs", "serve", "--port", "0", *map(str, make_inputs(tmp_path / "in"))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stdout if line.startswith("Serving"))
            port = int(re.search(r"127\.0\.0\.1:(\d+)", line)[1])
            connection = HTTPConnection("127.0.0.1", port)
            connection.request("GET", "/gb/gb0001.html")
            assert b"Tensor branch" in connection.getresponse().read()
        finally:
            server.terminate()


def test_out_removes_only_what_regtool_wrote(tmp_path):
    options = ["docs", "generate", *make_inputs(tmp_path / "in"), "--out", "out"]
    mine = write(Path("out/gb/mine.md"), "Mine.")
    assert regtool(*options).exit_code == 0 and Path("out/gb/gb0003.md").exists()
    Checkout(tmp_path / "in", {"GB0001": [revision("Tensor branch")]})
    assert regtool(*options).exit_code == 0
    assert mine.exists() and not Path("out/gb/gb0003.md").exists()
    write(Path("other/index.md"), "Mine.")
    assert refused(regtool(*options[:-1], "other"), "index.md was not written by regtool")
    assert [path.name for path in Path("other").iterdir()] == ["index.md"]


def test_pages_of_the_real_torch_show_the_real_message(tmp_path):
    write(tmp_path / "corpus/gb0170/branch.py", script(BRANCH))
    assert regtool("docs", "generate", "--corpus", "corpus", "--out", "out").exit_code == 0
    assert len(list(Path("out/gb").iterdir())) == 517
    text = Path("out/gb/gb0170.md").read_text()
    assert "Graph break in user code at branch.py:6" in text and "<var>{trace_info}</var>" in text
    assert "/tmp" not in text and "site-packages" not in text
