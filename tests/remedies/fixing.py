"""Running `regtool fix` on train.py."""

import json
import sys

from tests.helpers import regtool

COMMAND = ["--", sys.executable, "train.py"]


def fix(*options):
    done = regtool("fix", "--format", "json", *options, *COMMAND)
    assert done.exit_code == 0, done.output
    assert "several times" in done.stderr
    return json.loads(done.stdout)
