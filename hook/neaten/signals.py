"""Making Ctrl-C wait for a moment."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

STOPPING = [signal.SIGINT, signal.SIGTERM]
if hasattr(signal, "SIGHUP"):
    STOPPING.append(signal.SIGHUP)


@contextmanager
def signals_deferred() -> Iterator[None]:
    """Ctrl-C and a polite kill take effect at the end, after any cleaning up.

    They are caught rather than blocked, since a child would inherit the block:
    Ctrl-C must still stop a git that hangs. Only for the main thread.
    """
    caught: list[int] = []
    before = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in STOPPING
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])
