"""DTZ: times with no zone."""

from neaten.lint.file import File
from neaten.lint.registry import rule
from neaten.syntax.view import Attribute, Call, Node


def _report_naive(file: File, call: Call, instead: str) -> None:
    """Not if `.astimezone()` follows, with or without a `.replace(…)` before it."""
    time: Node | None = call
    while isinstance(time, Call) and isinstance(method := time.parent, Attribute):
        if method.name == "astimezone":
            return
        time = method.parent if method.name == "replace" else None
    file.report(call, f"this time has no zone: write {instead}")


@rule("call-datetime-today", "DTZ002", calls="datetime.datetime.today")
def today(file: File, call: Call) -> None:
    """`today` gives the machine's local time, and keeps no record of its zone.

    Flagged:
        from datetime import datetime
        started = datetime.today()
    Fine:
        from datetime import datetime
        started = datetime.today().astimezone()
    """
    _report_naive(file, call, "datetime.now(tz=…)")


@rule("call-datetime-utcnow", "DTZ003", calls="datetime.datetime.utcnow")
def utc_now(file: File, call: Call) -> None:
    """What `utcnow` gives is not marked as UTC, so `timestamp` takes it for local time.

    Flagged:
        from datetime import datetime
        expires = datetime.utcnow() + lifetime
    Fine:
        from datetime import UTC, datetime
        expires = datetime.now(UTC) + lifetime
    """
    _report_naive(file, call, "datetime.now(tz=…)")


@rule(
    "call-datetime-utcfromtimestamp",
    "DTZ004",
    calls="datetime.datetime.utcfromtimestamp",
)
def utc_from_timestamp(file: File, call: Call) -> None:
    """What `utcfromtimestamp` gives is not marked as UTC, and passes for local time.

    Flagged:
        from datetime import datetime
        changed = datetime.utcfromtimestamp(status.st_mtime)
    Fine:
        from datetime import UTC, datetime
        changed = datetime.fromtimestamp(status.st_mtime, UTC)
    """
    _report_naive(file, call, "datetime.fromtimestamp(…, tz=…)")
