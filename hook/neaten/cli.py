"""The `neaten` process: how it starts and how it ends."""

import gc
import io
import os
import sys

TYPE_CHECKING = False  # `typing` is to load only once `run` has calmed the collector
if TYPE_CHECKING:
    from typing import TextIO


def run() -> None:
    """The entry point of a process that does nothing else. It never returns."""
    gc.set_threshold(100_000)  # before the imports, which would collect a dozen times
    import signal

    # Compiled loops never see Python's handler; writes hold the signal back themselves.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from neaten.commands import main
    from neaten.runner.run import FAILED

    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, mode))
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)
    status = main(sys.argv[1:])
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except BrokenPipeError:
        pass  # the reader has seen enough
    except OSError:
        status = FAILED
    finally:
        os._exit(status)  # freeing everything first would take a tenth of a short run


def _prepared(stream: "TextIO") -> "TextIO":
    """A pipe or a file gets UTF-8, and a write that falls short is an error."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if isinstance(stream.buffer, io.RawIOBase):  # as under `python -u`
        stream = io.TextIOWrapper(
            io.BufferedWriter(stream.buffer), stream.encoding, line_buffering=True
        )
    encoding = stream.encoding if stream.isatty() else "utf-8"
    stream.reconfigure(encoding=encoding, errors="backslashreplace")
    return stream
