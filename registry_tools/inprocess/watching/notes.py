"""What the probe writes: notes in torch's trace, and word of what that trace may lack."""

from __future__ import annotations

import os
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .. import internals

GAP_PREFIX = "regtool_gap_"
"""A file so named, beside the traces, says what they may lack. On a full disk it is empty."""
_STARTED = time.time_ns()

folder: str | None = None
"""The folder of the traces, or None until the probe is installed."""


def report_gap(why: str) -> None:
    """Write down what the trace may lack. It gets a file of its own, as the trace may be broken."""
    if folder:
        name = f"{GAP_PREFIX}{os.getpid()}_{_STARTED}_{zlib.crc32(ascii(why).encode())}.log"
        with suppress(OSError):
            os.makedirs(folder, exist_ok=True)
            with open(os.path.join(folder, name), "wb") as file:
                file.write(why.encode(errors="backslashreplace"))


@contextmanager
def harmlessly() -> Iterator[None]:
    """Report an error in the block as a gap in the trace, and keep it from the program."""
    try:
        yield
    except internals.MissingNameError as error:
        report_gap(str(error))
    except Exception as error:
        report_gap(f"Watching a compile failed, with {type(error).__name__}: {error}")


def note(event: str, **fields: object) -> None:
    """Add a note to torch's trace."""
    internals.get("write to the trace")(
        "artifact",
        metadata_fn=lambda: {"name": "regtool_note", "encoding": "json"},
        payload_fn=lambda: {"event": event, **fields},
        expect_trace_id=False,
    )
