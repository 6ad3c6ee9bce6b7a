"""Whether a program needs a name as it runs, or only a type checker does."""

from neaten.lint.file import File
from neaten.lint.questions.definitions import class_of, is_dataclass, unsubscripted
from neaten.lint.questions.runtime_annotations import (
    BASE_CLASSES,
    DECORATORS,
    is_read_at_run_time,
    may_be_read_at_run_time,
)
from neaten.lint.registry import Option
from neaten.semantic import contexts
from neaten.syntax.view import AnnotatedAssignment, Node

QUOTES = Option("flake8-type-checking.quote-annotations", False)
POSTPONES = Option("future-annotations", False)
# A dataclass looks these up, even in an annotation that is not evaluated.
MARKERS = ("dataclasses.InitVar", "dataclasses.KW_ONLY", "typing.ClassVar")
# With one of these names in it, a file may have its annotations read.
READERS = frozenset("""
    dataclass dataclasses functools singledispatch singledispatchmethod
    """.split())

# How much the running program needs a name that it reads.
NOT_NEEDED = 0
UNLESS_QUOTED = 1  # in an annotation that Python evaluates, and nothing reads
PERHAPS = 2
NEEDED = 3


def never_needed(file: File) -> int:
    """The `contexts` in which this file surely needs no name."""
    may_read = (
        file.option(BASE_CLASSES)
        or file.option(DECORATORS)
        or file.model.bindings_named(READERS)
    )
    return contexts.NOT_AT_RUN_TIME & ~(contexts.POSTPONED if may_read else 0)


def need_of(file: File, read: Node) -> int:
    if file.is_in(read, contexts.TYPE_CHECKING | contexts.UNEVALUATED):
        return NOT_NEEDED
    is_skipped = file.is_in(read, contexts.NOT_AT_RUN_TIME)
    if not file.is_in(read, contexts.ANNOTATION):
        if file.is_in(read, contexts.QUOTED):
            return NOT_NEEDED
        return PERHAPS if is_skipped else NEEDED  # `type` aliases run on demand
    if is_read_at_run_time(file, read) or _is_marker(file, read):
        return PERHAPS if file.is_in(read, contexts.QUOTED) else NEEDED
    is_metadata = not file.is_in(read, contexts.TYPE)  # of `Annotated`
    if is_metadata or may_be_read_at_run_time(file, read):
        return PERHAPS if is_skipped else NEEDED
    return NOT_NEEDED if is_skipped else UNLESS_QUOTED


def _is_marker(file: File, read: Node) -> bool:
    owner = class_of(file, read)
    field = read.enclosing(AnnotatedAssignment) if owner else None
    if not owner or not field:
        return False
    head = unsubscripted(field.annotation)
    is_marker = head.start == read.start and file.resolve(head) in MARKERS
    return is_marker and is_dataclass(file, owner)
