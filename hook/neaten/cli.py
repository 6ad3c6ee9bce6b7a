"""The `neaten` process: how it starts and how it ends."""

import gc
import io
import os
import sys


def run() -> None:
    """The entry point of a process that does nothing else. It never returns."""
    gc.set_threshold(100_000)  # before the imports, which would collect a dozen times
    import signal

    # Compiled loops never see Python's handler; writes hold the signal back themselves.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from neaten.commands import main

    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = main(sys.argv[1:])
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)  # freeing everything first would take a tenth of a short run
