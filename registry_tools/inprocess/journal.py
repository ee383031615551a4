"""One process's account of a trial: a file with a line of JSON for each event."""

from __future__ import annotations

import json
import os
import time


class Journal:
    def __init__(self, folder: str, rank: int) -> None:
        self._stem = os.path.join(folder, f"{rank:06}-{time.time_ns()}")

    def write(self, event: str, **fields: object) -> None:
        with open(f"{self._stem}-{os.getpid():09}.jsonl", "a", encoding="utf-8") as file:
            file.write(json.dumps({"event": event, **fields}) + "\n")
