import sys
from pathlib import Path

from tests.helpers import process, script, write


def test_pytest_takes_the_limit():
    test = "def test_it():\n    step(torch.ones(5)), step(torch.ones(9))"
    write(Path("test_a.py"), script("return x + 1", test))
    ran = process(sys.executable, "-m", "pytest", "--max-compiles", "1")
    assert ran.returncode == 1 and "Too many compiles: 2 in test_a.py" in ran.stdout
