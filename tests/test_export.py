"""`docs export`, into a folder that is laid out as PyTorch's own site is."""

from pathlib import Path

import pytest
from conftest import refused, regtool, write
from site_inputs import make_inputs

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


def test_an_edit_in_our_part_is_kept(export):
    page = write(Path("theirs/docs/gb/gb0001.md"), START + END)
    export()
    page.write_text(edited := page.read_text().replace("A title", "A better title"))
    assert "left alone: GB0001" in export().output and page.read_text() == edited


def test_another_folder_is_refused(export):
    assert refused(export(), "no page")
