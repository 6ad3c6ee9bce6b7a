"""A progress bar, for a terminal and a run that lasts."""

import sys
import time

PATIENCE = 1.0  # seconds before it shows
WIDTH = 30


class Progress:
    def __init__(self, total: int, is_wanted: bool) -> None:
        self.total = total
        self.done = 0
        self.is_wanted = is_wanted
        self.is_shown = False
        self.next_draw = time.monotonic() + PATIENCE

    def advance(self, count: int) -> None:
        self.done += count
        if self.is_wanted and time.monotonic() > self.next_draw:
            self.next_draw = time.monotonic() + 0.1
            self.is_shown = True
            bar = "#" * (WIDTH * self.done // self.total)
            line = f"\r[{bar:<{WIDTH}}] {self.done}/{self.total} files"
            print(line, end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self.is_shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
