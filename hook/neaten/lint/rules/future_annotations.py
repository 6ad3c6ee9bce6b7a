"""FA: annotations that need the future import."""

from neaten.lint.file import File
from neaten.lint.importing import add_import
from neaten.lint.options import UNSAFE
from neaten.lint.questions.generics import (
    GENERIC_ALIASES,
    KEEP_RUNTIME_TYPING,
    has_pipe_form,
    subscript_of,
)
from neaten.lint.questions.types import typing
from neaten.lint.registry import Situation, rule
from neaten.lint.sieves.shapes import in_annotations
from neaten.semantic import contexts
from neaten.syntax.view import Binary, Node, Subscript

FUTURE_IMPORT = "from __future__ import annotations"
# The classes of each module that take type arguments only since Python 3.9.
NEWLY_GENERIC = {
    "": "dict frozenset list set tuple type",
    "asyncio": "Future Task",
    "collections": "ChainMap Counter OrderedDict defaultdict deque",
    "collections.abc": """
        AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString Callable
        Collection Container Coroutine Generator ItemsView Iterable Iterator KeysView
        Mapping MappingView MutableMapping MutableSequence MutableSet Reversible
        Sequence Set ValuesView""",
    "contextlib": "AbstractAsyncContextManager AbstractContextManager",
    "dataclasses": "Field",
    "functools": "cached_property partialmethod",
    "os": "PathLike",
    "queue": "LifoQueue PriorityQueue Queue SimpleQueue",
    "re": "Match Pattern",
    "shelve": "BsdDbShelf DbfilenameShelf Shelf",
    "types": "MappingProxyType",
    "weakref": "WeakKeyDictionary WeakMethod WeakSet WeakValueDictionary",
}


def _before_pipes(situation: Situation) -> bool:
    return situation.target_version < 10 and not situation.is_stub


def _report(file: File, node: Node, reason: str) -> None:
    file.report(node, f"{reason} '{FUTURE_IMPORT}'", add_import(file, FUTURE_IMPORT))


@rule("future-rewritable-type-annotation", "FA100", fix=UNSAFE, only=_before_pipes,
      names=(*GENERIC_ALIASES, *typing("Optional", "Union")))  # fmt: skip
def future_rewritable_type_annotation(file: File, name: Node) -> None:
    """With postponed annotations, even an older Python takes `list[int]` and
    `int | None`, and the UP rules can write them.

    The fix is unsafe because some libraries read annotations as the program runs.

    Flagged [target=9]:
        from typing import Optional
        def find(name: str) -> Optional[int]: ...
    Fixed:
        from __future__ import annotations
        from typing import Optional
        def find(name: str) -> Optional[int]: ...
    Fine [target=9]:
        from typing import Optional
        MaybeInt = Optional[int]
    """
    if file.model.postpones_annotations or file.option(KEEP_RUNTIME_TYPING):
        return
    if file.resolve(name) in GENERIC_ALIASES:
        is_outdated = file.target_version < 9
    else:
        union = subscript_of(name)
        is_outdated = union is not None and has_pipe_form(file, union)
    if is_outdated and file.is_in(name, contexts.ANNOTATION):
        _report(file, name, f"'{name.text}' has a shorter form after")


@rule("future-required-type-annotation", "FA102", fix=UNSAFE, only=_before_pipes)
def future_required_type_annotation(file: File) -> None:
    """Unless annotations are postponed, `list[int]` fails before Python 3.9, and
    `int | None` before 3.10.

    The fix is unsafe because some libraries read annotations as the program runs.

    Flagged [target=9]:
        def find(name: str) -> int | None: ...
    Fixed:
        from __future__ import annotations
        def find(name: str) -> int | None: ...
    Fine [target=9]:
        def find(name: str) -> list[int]: ...
    """
    if file.model.postpones_annotations:
        return
    too_new: list[Node] = [
        each for each in in_annotations(file, Binary) if each.operator == "|"
    ]
    if file.target_version < 9:
        for generic in in_annotations(file, Subscript):
            module, _, name = file.resolve(generic.value).rpartition(".")
            if name in NEWLY_GENERIC.get(module, "").split():
                too_new.append(generic)
    for node in too_new:
        if not file.is_in(node, contexts.QUOTED | contexts.UNEVALUATED):
            _report(file, node, f"in Python 3.{file.target_version} this needs")
