"""`docs export`, into a folder that is laid out as PyTorch's own site is."""

import re
from pathlib import Path

import pytest

from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.site.export import most_instructive
from registry_tools.support.options import Options
from tests.helpers import BRANCH, NO_BRANCH, refused, regtool, write
from tests.site.inputs import make_inputs

START = "<!-- ADDITIONAL INFORMATION START - and more words -->\n"
END = "<!-- ADDITIONAL INFORMATION END -->\n\nBelow.\n"


@pytest.fixture
def export(tmp_path):
    options = make_inputs(tmp_path / "in")
    return lambda: regtool("docs", "export", "--into", "theirs", *options)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_it_keeps_what_a_person_wrote_and_repeats_itself(export, newline):
    pages = [write(Path(f"theirs/docs/gb/gb000{number}.md"), "") for number in (1, 3)]
    for page in pages:
        page.write_text(original := f"Above.\n{START}A person's words.\n{END}", newline=newline)
    assert export().exit_code == 0
    text, written = pages[0].read_text(), pages[0].read_bytes()
    assert text.startswith(f"Above.\n{START}A person's words.\n") and text.endswith(END)
    assert text.index("{% raw %}") < text.index("torch.where") < text.index("{% endraw %}")
    assert "unverified" not in text and written.count(newline.encode()) == text.count("\n")
    assert "written" not in export().output
    assert (pages[0].read_bytes(), pages[1].read_text()) == (written, original)


@pytest.mark.parametrize("mixed", ["Above.\r{}Words.\r{}", "Above.\n{}Words.\r\n{}"])
def test_other_line_ends_are_written_once(export, mixed):
    page = write(Path("theirs/docs/gb/gb0001.md"), "")
    page.write_bytes(mixed.format(START, END).encode())
    assert "written" in export().output and "written" not in export().output


def generate(page):
    """It stands in for the site's generator, which keeps the section less its last blank lines."""
    kept = page.read_text().partition(START)[2].partition(END)[0]
    page.write_text(f"Above.\n{START}" + re.sub(r"(?m)^\s*\Z", "", kept) + END)


@pytest.mark.parametrize("theirs", ["", "\n", "Words.\n", "\nWords.\n\n\n"])
def test_export_and_the_sites_generator_leave_each_other_alone(export, theirs):
    page = write(Path("theirs/docs/gb/gb0001.md"), f"Above.\n{START}{theirs}{END}")
    export()
    written = page.read_text()
    generate(page)
    assert page.read_text() == written and "regtool start" in written
    for later in ("\n", "\nMore words.\n"):
        page.write_text(edited := written.replace(END, later + END))
        assert "1  are up to date" in export().output and page.read_text() == edited


def test_the_fix_is_a_diff_that_liquid_does_not_read(export):
    page = write(Path("theirs/docs/gb/gb0001.md"), START + END)
    export()
    raw = page.read_text().partition("{% raw %}")[2].partition("{% endraw %}")[0]
    assert f"-    {BRANCH}\n+    {NO_BRANCH}\n" in raw.partition("```diff\n")[2]
    assert raw.count("```python") == 1


def test_the_examples_show_different_fixes_and_the_commonest_cause():
    causes = [each for each in recorded_catalogue(Options()).causes("GB0170") if each.fix]
    chosen = most_instructive(causes)
    assert "torch.where" in chosen[0].fix.code and len(chosen) == 4
    for name in ("torch.cond(", "custom_op("):
        assert sum(name in each.fix.code for each in chosen) == 1
    assert max(causes, key=lambda each: len(each.seen_in)) in chosen


def test_an_edit_in_our_part_is_kept(export):
    page = write(Path("theirs/docs/gb/gb0001.md"), START + END)
    export()
    page.write_text(edited := page.read_text().replace("A title", "A better title"))
    assert "left alone: GB0001" in export().output and page.read_text() == edited


def test_another_folder_is_refused(export):
    assert refused(export(), "no page")
