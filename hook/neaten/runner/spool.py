"""Where a report's entries wait for their turn, since files finish in any order."""

import marshal
from _thread import allocate_lock
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from neaten.runner.jobs import CLEAN, Outcome, Task

MOST_IN_MEMORY = 4_000_000  # bytes

# A marshalled list of entries, or its offset and size in the spool's file.
Part = bytes | tuple[int, int]


class Spool:
    """Uses a file that has no name, and only for a large report."""

    def __init__(self) -> None:
        self.parts: dict[int, list[Part]] = {}  # by the identity of their task
        self.size = 0
        self.file: IO[bytes] | None = None
        self.lock = allocate_lock()  # each worker is read by a thread of its own

    def begin(self, task: Task) -> None:
        """A task is done again if its worker dies."""
        self.parts.pop(id(task), None)

    def add(self, task: Task, batch: bytes) -> None:
        with self.lock:
            self.size += len(batch)
            part = self._stored(batch) if self.size > MOST_IN_MEMORY else batch
            self.parts.setdefault(id(task), []).append(part)

    def _stored(self, batch: bytes) -> Part:
        """With no room on disk, it stays in memory."""
        from tempfile import TemporaryFile

        with suppress(OSError):
            self.file = self.file or TemporaryFile(buffering=0)
            offset = self.file.tell()
            if self.file.write(batch) == len(batch):
                return offset, len(batch)
        return batch

    def entries(self, task: Task) -> Iterator[str]:
        """Once all are added."""
        for part in self.parts.get(id(task), ()):
            if isinstance(part, tuple):
                assert self.file
                self.file.seek(part[0])
                part = self.file.read(part[1])
            yield from marshal.loads(part)

    def close(self) -> None:
        if self.file:
            self.file.close()


class Entries:
    """Those of a whole run, in order. They can be read more than once."""

    def __init__(
        self, spool: Spool, tasks: list[Task], outcomes: list[Outcome]
    ) -> None:
        self.spool = spool
        self.tasks = tasks
        self.outcomes = outcomes

    def __iter__(self) -> Iterator[str]:
        for task, outcome in zip(self.tasks, self.outcomes, strict=True):
            if outcome.has_failed:  # that replaces what was found before
                yield from outcome.entries[0]
            elif outcome is not CLEAN:
                yield from self.spool.entries(task)
