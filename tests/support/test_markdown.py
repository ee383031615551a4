"""Foreign text in Markdown, as two dialects render it."""

import html
import re

import markdown
import pytest
from markdown_it import MarkdownIt

from registry_tools.support.markdown import prose

DIALECTS = [
    MarkdownIt().enable(["strikethrough", "table"]).render,
    lambda text: markdown.markdown(text, extensions=["attr_list", "fenced_code", "tables"]),
]
TEXTS = [
    "<img src=x onerror=alert(1)> and <b>bold</b>, <!-- hidden --> <http://a.example>",
    "![x](y) [link](http://a.example) [a b](c) [ref]: there",
    "__init__ _private_ *a* **b c** ~~d~~ x * y < z",
    "&amp; &#60; a & b \\<b> ends in \\",
    "a stray ` tick <b>, ``` and `x`<b>",
    "`a``b` <i> ` `` ``` \\`<b>`",
    "# Title #",
    "> quoted",
    "- item",
    "1. item",
    "--- ",
    "* * *",
    "text { #id .class }",
]


@pytest.mark.parametrize("render", DIALECTS, ids=["commonmark", "python-markdown"])
@pytest.mark.parametrize("text", TEXTS)
def test_it_stays_text(text, render):
    rendered = render(prose(text))
    assert set(re.findall(r"<(?!/)[^>]*>", rendered)) <= {"<p>", "<code>"}
    shown = html.unescape(re.sub("<[^>]*>", "", rendered))
    assert shown.replace("`", "").split() == text.replace("`", "").split()


def test_a_program_reads_names_whole():
    text = "Set torch._dynamo.config.a_b, not `x[0]` or ``nn.Module``, if a < b."
    assert prose(text) == text.replace("torch._dynamo.config.a_b", "`torch._dynamo.config.a_b`")
