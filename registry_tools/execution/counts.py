"""What `inprocess.watching.counting` has counted, in all processes of a run."""

import struct
from pathlib import Path
from typing import NamedTuple

from registry_tools.inprocess.watching.counting import COUNTS_FORMAT


class Counts(NamedTuple):
    calls: int = 0
    with_backward: int = 0
    cut_short: bool = False


def counts_in(folder: Path) -> Counts:
    contents = (path.read_bytes() for path in folder.glob("*"))
    size = struct.calcsize(COUNTS_FORMAT)
    rows = [struct.unpack(COUNTS_FORMAT, each) for each in contents if len(each) == size]
    calls, with_backward, stopped = map(sum, zip((0, 0, 0), *rows, strict=True))
    return Counts(calls, with_backward, bool(stopped))
