"""Handling signals for a while."""

import signal
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager


@contextmanager
def handling(names: Collection[str], handle: Callable[[signal.Signals], None]) -> Iterator[None]:
    """Handle these signals inside the block. One that is ignored, as under nohup, stays so."""
    before = {
        each: signal.signal(each, lambda number, _: handle(signal.Signals(number)))
        for each in signal.Signals
        if each.name in names and signal.getsignal(each) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
