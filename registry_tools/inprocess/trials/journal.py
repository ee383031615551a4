"""One process's account of a run: a file with a line of JSON for each event."""

from __future__ import annotations

import json
import os
import re
import sys
import time
from typing import NoReturn

from .. import stopping


def process_name() -> str:
    """Return a name that is the same in every run: rank, number as a child, and script."""
    processes = sys.modules.get("multiprocessing.process")
    lineage = processes.current_process()._identity if processes else ()
    script = os.path.basename(sys.argv[0]) if sys.argv else ""
    return re.sub(r"\W", "_", "_".join([os.environ.get("RANK", ""), *map(str, lineage), script]))


class Journal:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._paths: dict[int, str] = {}

    def write(self, event: str, **fields: object) -> None:
        # A forked child inherits this object, and needs a file of its own.
        name = os.path.join(self._folder, f"{process_name()}-{time.time_ns()}.jsonl")
        with open(self._paths.setdefault(os.getpid(), name), "a", encoding="utf-8") as file:
            file.write(json.dumps({"event": event, **fields}) + "\n")

    def stop(self, calls: int) -> NoReturn:
        """Write down after how many calls this process is stopped, and end it."""
        self.write("stopped", process=process_name(), calls=calls)
        stopping.stop()
