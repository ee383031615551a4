"""The files as the user will have them."""

from pathlib import Path

from registry_tools.messages.model import Frame
from registry_tools.usercode.files import SourceFile
from registry_tools.usercode.handover import Handover


def test_settings_are_pasted_below_what_has_to_come_first():
    text = b'#!/bin/python\r\n"""Doc."""\r\nfrom __future__ import annotations\r\nx = 1\r\n'
    path = Path("train.py").resolve()
    handover = Handover({}, ["import torch"], [path], {path: SourceFile(text)})
    assert handover.files == {path: text.replace(b"x = 1", b"import torch\r\n\r\nx = 1")}
    assert [handover.unpasted(Frame("train.py", each)).line for each in (2, 6)] == [2, 4]
