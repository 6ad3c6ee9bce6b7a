"""Room on Python's stack for deeply nested code, which the interpreted build needs."""

import sys
from _thread import allocate_lock
from collections.abc import Callable
from typing import TypeVar

from neaten.syntax.limits import RECURSION_LIMIT

T = TypeVar("T")
_RAISED = allocate_lock()  # held while the limit is raised for a library's call


def allow_deep_code() -> None:
    """For good, so only in a process that is ours."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))


def with_room(work: Callable[[], T]) -> T:
    """In a host's process, only deep code raises the limit, and only for its call."""
    try:
        return work()
    except RecursionError:
        pass
    with _RAISED:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + RECURSION_LIMIT)
        try:
            return work()
        finally:
            sys.setrecursionlimit(limit)
