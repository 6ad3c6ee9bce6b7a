"""What passes between the command and its workers."""

from typing import TYPE_CHECKING, NamedTuple

from neaten.records import Record
from neaten.settings.model import Settings
from neaten.text.errors import SourceError

if TYPE_CHECKING:
    from neaten.modules.references import Broken
else:  # a field's type in quotes would be compiled, which slows every start
    Broken = object


class Plan(Record):
    """What is the same for all the files of a run."""

    writes: bool = False
    makes_patch: bool = False
    patch_is_shown: bool = False  # to a person, rather than piped to git
    patch_color: bool = False
    formats: tuple[str, ...] = ("text",)
    color: bool = False
    most_fixes: int | None = None  # how many fixable findings of a file to list
    line_ranges: tuple[tuple[int, int], ...] = ()
    rule_paths: tuple[str, ...] = ()


class Task(NamedTuple):
    path: str  # absolute
    name: str  # to show
    settings: Settings
    size: int = 0
    content: bytes | None = None  # from the index or stdin, in place of the file's
    is_staged: bool = False
    changed_lines: tuple[tuple[int, int], ...] | None = None
    old_content: bytes | None = None  # before those lines changed
    broken_imports: tuple[Broken, ...] = ()
    mode: int = 0  # as in `os.stat`; of a staged file, the index's; 0 if unknown


class Outcome(Record):
    """Only built-in types, so that it can be marshalled."""

    entries: tuple[list[str], ...] = ()  # for each of the plan's formats
    counts: dict[str, int] = {}  # of findings, by code
    unfixed: int = 0  # lint findings that no edit answers
    fixable: dict[tuple[str, int], int] = {}  # of those, by code and level of fix
    is_changed: bool = False
    has_failed: bool = False
    patch: bytes = b""
    content: bytes | None = None  # the task's content, formatted
    # What the work tree is to become for staged content: its old bytes and its new.
    work_tree: tuple[bytes, bytes] | None = None
    passed_over: tuple[tuple[int, int, str, str], ...] = ()  # as `PassedOver` has them


CLEAN = Outcome()
CLEAN_FOR_NOW = Outcome()  # not cached: a new module could change that unnoticed


def io_failure(plan: Plan, task: Task, reason: str) -> Outcome:
    from neaten.runner.describing import failure

    return failure(plan, task, SourceError("io", reason, 1, 1))
