"""The README shows what the commands really print."""

import re
import sys
from pathlib import Path

from tests.helpers import PROJECT, REGTOOL, process, regtool, write

README = (PROJECT / "README.md").read_text(encoding="utf-8")


def shown_after(command):
    return re.search(rf"\$ {re.escape(command)}\n(.*?)```", README, re.S)[1]


def test_the_report(monkeypatch):
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    write(Path("train.py"), re.search(r"```python\n(.*?)```", README, re.S)[1])
    ran = process(*REGTOOL, "run", "--", sys.executable, "train.py")
    shown = shown_after("regtool run -- python train.py")
    printed = re.sub(r"Slow compile.*\n(  .*\n)*", "", ran.stdout)  # on a busy machine
    assert re.sub(r"[\d.]+ s\b", "", printed) == re.sub(r"[\d.]+ s\b", "", shown)


def test_the_finding():
    command = "regtool lint --static --select unknown-api"
    printed = regtool(*command.split()[1:]).output
    assert re.sub(r"\S*/(?=torch/_dynamo)", "", printed) == shown_after(command)
