"""Timing commands. Needs Linux."""

import os
import statistics
import subprocess
import threading
import time
from typing import NamedTuple


class Measure(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def measure(command, cwd=None, statuses=(0,), stdin=subprocess.DEVNULL, timeout=3600):
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, cwd=cwd, stdin=stdin, **quiet)
    watchdog = threading.Timer(timeout, process.kill)
    watchdog.start()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    watchdog.cancel()
    process.returncode = os.waitstatus_to_exitcode(status)
    if seconds < timeout and process.returncode not in statuses:
        raise SystemExit(f"{command} exited with {process.returncode}")
    return Measure(seconds, usage.ru_maxrss / 1024)


def race(contestants, rounds):
    """Call each in turn, round after round, and return the medians after a warm-up."""
    results = [[run() for run in contestants] for _ in range(rounds + (rounds > 1))]
    columns = zip(*results[rounds > 1 :], strict=True)
    return [
        Measure(*map(statistics.median, zip(*column, strict=True)))
        for column in columns
    ]
