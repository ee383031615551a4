"""`regtool diff`, for the description of a pull request."""

import markdown

from tests.helpers import (
    Checkout,
    commit_all,
    regtool,
    revision,
)


def test_the_summary_shows_an_entry_before_and_after_as_text(tmp_path):
    commit_all(Checkout(tmp_path, {"GB0001": [revision("T")], "GB0002": [revision("U")]}).root)
    Checkout(tmp_path, {"GB0001": [revision("T", "```\n<b>x")], "GB0002": [revision("U")]})
    text = regtool("diff", "HEAD", ".", "--format", "markdown").stdout
    shown = markdown.markdown(text, extensions=["fenced_code"])
    assert shown.index("Explanation: Why.") < shown.index("&lt;b&gt;x") and "GB0002" not in shown
