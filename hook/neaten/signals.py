"""Making Ctrl-C wait for a moment."""

from collections.abc import Iterator
from contextlib import contextmanager

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    # `signal` tries each handler as an enum, which takes longer than writing a file.
    import _signal as signal

STOPPING = [signal.SIGINT, signal.SIGTERM]
if hasattr(signal, "SIGHUP"):
    STOPPING.append(signal.SIGHUP)

_is_deferring = False


@contextmanager
def signals_deferred() -> Iterator[None]:
    """Ctrl-C and a polite kill take effect at the end, after any cleaning up.

    They are caught rather than blocked, since a child would inherit the block:
    Ctrl-C must still stop a git that hangs. The outermost use must be in the main
    thread; one within it has nothing to add.
    """
    global _is_deferring
    if _is_deferring:
        yield
        return
    caught: list[int] = []
    before = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in STOPPING
        if signal.getsignal(number) != signal.SIG_IGN
    }
    _is_deferring = True
    try:
        yield
    finally:
        _is_deferring = False
        for number, handler in before.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])
