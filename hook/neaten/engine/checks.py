"""What to do with a text, and where in it."""

from collections.abc import Callable

from neaten.lint.options import FileFacts, LintOptions
from neaten.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from neaten.lint.diagnostics import Diagnostics


class Checks(Record):
    lint: LintOptions | None = None
    extra_rules: "tuple[Callable[[Diagnostics], None], ...]" = ()
    # First and last line of each change; `(n, n - 1)` is a deletion before line n.
    changed_lines: tuple[tuple[int, int], ...] | None = None
    formats: bool = True
    facts: FileFacts = FileFacts()
    offers_fixes: bool = False  # fill `Review.offers`
    formats_replaced: bool = False  # without `formats`: the statements of `--replace`
    # Before the change. A finding that it lacks is reported on any line.
    old_text: bytes | None = None
