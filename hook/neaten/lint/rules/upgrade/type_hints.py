"""Types that have a shorter spelling."""

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import at_level, replace
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.generics import (
    GENERIC_ALIASES,
    KEEP_RUNTIME_TYPING,
    has_pipe_form,
    is_evaluated,
    subscript_of,
)
from neaten.lint.questions.inference import value_of
from neaten.lint.questions.quoted_types import unquoted
from neaten.lint.questions.runtime_annotations import is_read_at_run_time
from neaten.lint.questions.types import type_arguments, typing, typing_member
from neaten.lint.questions.values import is_none
from neaten.lint.registry import rule, since
from neaten.lint.sieves.shapes import in_annotations
from neaten.semantic import binding_kinds as bk
from neaten.semantic import contexts, scopes
from neaten.syntax.view import (
    AnnotatedAssignment,
    Attribute,
    Binary,
    Call,
    Constant,
    Literal,
    Name,
    Node,
    Parameter,
    String,
    Subscript,
    Tuple,
)

# `Optional` takes these functions for types, but they have no `|`.
MISTAKEN_FOR_TYPES = frozenset("""
    any callable iter numpy.array torch.tensor threading.Lock threading.RLock
    multiprocessing.Condition multiprocessing.Event multiprocessing.Lock
    multiprocessing.Manager multiprocessing.Pool multiprocessing.Queue
    multiprocessing.RLock multiprocessing.Semaphore multiprocessing.Value
    """.split())
SKIPPED = contexts.POSTPONED | contexts.UNEVALUATED
GENERATORS = tuple(
    f"{module}.{name}"
    for module in ("collections.abc", "typing", "typing_extensions")
    for name in ("AsyncGenerator", "Generator")
)


def _allows_syntax(file: File, node: Node, version: int, places: int) -> bool:
    """Before that version, it can still stand in these places if Python skips them."""
    if file.target_version >= version or file.is_stub:
        return True
    is_skipped = file.model.postpones_annotations and file.is_in(node, places)
    return is_skipped and not file.option(KEEP_RUNTIME_TYPING)


def _fails_in_a_library(file: File, node: Node, version: int) -> bool:
    is_too_new = file.target_version < version and not file.is_stub
    return is_too_new and is_read_at_run_time(file, node)


@rule("non-pep585-annotation", "UP006", names=tuple(GENERIC_ALIASES), fix=SAFE)
def non_pep585_annotation(file: File, alias: Node) -> None:
    """Since Python 3.9, `list` and its kin take type arguments themselves. Before, they
    can under `from __future__ import annotations`, unless
    `pyupgrade.keep-runtime-typing` is set.

    The fix is unsafe before 3.10, and where the alias is a value: `origin is List`.

    Flagged:
        from typing import Dict
        ages: Dict[str, int] = {}
    Fixed:
        from typing import Dict
        ages: dict[str, int] = {}
    Fine [target=8, pyupgrade.keep-runtime-typing=True]:
        from __future__ import annotations
        from typing import Dict
        ages: Dict[str, int] = {}
    """
    if not _allows_syntax(file, alias, 9, contexts.ANNOTATION):
        return
    new = GENERIC_ALIASES[file.resolve(alias)]
    fix = rewrite(file, alias, new, from_imports=True)
    scope = file.scope(alias)
    if scope.kind == scopes.CLASS and new in scope.bindings:
        if not is_evaluated(file, alias):
            fix = None  # a later method `list` hides the builtin from this annotation
    if _fails_in_a_library(file, alias, 9):
        fix = None
    is_type = file.is_in(alias, contexts.TYPE) or subscript_of(alias)
    level = SAFE if is_type and file.target_version >= 10 else UNSAFE
    file.report(alias, f"write '{new}', not '{alias.text}'", at_level(fix, level))


@rule("non-pep604-annotation-union", "UP007", names=typing("Union"), fix=SAFE)
def non_pep604_annotation_union(file: File, name: Node) -> None:
    """Since Python 3.10, `|` joins types. Before, it can under
    `from __future__ import annotations`, unless `pyupgrade.keep-runtime-typing` is set.

    The fix is unsafe before 3.10. There is none where `|` would plainly fail when it
    runs, as with `threading.Lock`, which is a function.

    Flagged:
        from typing import Union
        key: Union[int, str] = 0
    Fixed:
        from typing import Union
        key: int | str = 0
    Fine:
        from typing import Union
        key: Union[int, "Key"] = 0
    """
    if union := _outdated_union(file, name):
        fix = _piped(file, union, type_arguments(union), "")
        file.report(union, "write this union with '|'", fix)


@rule("non-pep604-annotation-optional", "UP045", names=typing("Optional"), fix=SAFE)
def non_pep604_annotation_optional(file: File, name: Node) -> None:
    """`X | None` says it with no import. The versions and the fix are as for UP007.

    Flagged:
        from typing import Optional
        def find(name: str) -> Optional[int]: ...
    Fixed:
        from typing import Optional
        def find(name: str) -> int | None: ...
    Fine [target=9]:
        from typing import Optional
        def find(name: str) -> Optional[int]: ...
    """
    if optional := _outdated_union(file, name):
        key = optional.key
        while (
            isinstance(key, Subscript) and typing_member(file, key.value) == "Optional"
        ):
            key = key.key
        fix = _piped(file, optional, [key], "" if _names_none(key) else " | None")
        file.report(optional, "write 'X | None', not 'Optional[X]'", fix)


def _outdated_union(file: File, name: Node) -> Subscript | None:
    if not _allows_syntax(file, name, 10, contexts.ANNOTATION | contexts.QUOTED):
        return None
    union = subscript_of(name)
    return union if union and has_pipe_form(file, union) else None


def _names_none(node: Node) -> bool:
    while isinstance(node, Binary) and not is_none(node.right):
        node = node.left
    return isinstance(node, Binary) or is_none(node)


def _piped(file: File, union: Subscript, members: list[Node], tail: str) -> Fix | None:
    """Outside a type, `Union[x]` may be building one from values."""
    if not file.is_in(union, contexts.TYPE) or all(map(is_none, members)):
        return None
    if _fails_in_a_library(file, union, 10):
        return None
    texts = [_operand(file, member) for member in members]
    if not all(texts) or texts[:2] == ["None", "None"]:
        return None
    fix = rewrite(file, union, "$TYPE", type=" | ".join(texts) + tail)
    return at_level(fix, SAFE if file.target_version >= 10 else UNSAFE)


def _operand(file: File, member: Node) -> str:
    """Its text beside a `|`; `` if it cannot stand there."""
    if isinstance(member, String):
        # A string has no `|`, and libraries do evaluate postponed annotations.
        is_annotation = file.is_in(member, contexts.ANNOTATION)
        can_go_bare = is_annotation and file.is_in(member, SKIPPED)
        if can_go_bare or member.enclosing(String):
            return unquoted(file, member)
        return member.text
    if not isinstance(member, Name | Attribute | Subscript | Binary | Constant | Call):
        return ""
    return (
        "" if is_evaluated(file, member) and _is_no_type(file, member) else member.text
    )


def _is_no_type(file: File, member: Node) -> bool:
    if file.resolve(member) in MISTAKEN_FOR_TYPES or member.text == "...":
        return True
    binding = file.binding(member) if isinstance(member, Name) else None
    if binding is None:
        return False
    if binding.kind & (bk.FUNCTION | bk.IMPORT | bk.SUBMODULE_IMPORT):
        return True
    # In `date: Optional[date] = None`, the value is assigned first.
    field = member.enclosing(AnnotatedAssignment)
    if field and field.value and field.target.text == binding.name:
        return True
    return isinstance(value_of(file, binding), Literal)


@rule("quoted-annotation", "UP037", fix=SAFE)
def quoted_annotation(file: File) -> None:
    """Python does not evaluate postponed annotations, or those of local variables, so
    they can name anything without quotes.

    From 3.14 on they are evaluated on demand, as by `inspect.signature`. There, with no
    `from __future__ import annotations`, the fix is unsafe.

    Flagged:
        from __future__ import annotations
        def merge(other: "Tree") -> list["Tree"]: ...
    Fixed:
        from __future__ import annotations
        def merge(other: Tree) -> list[Tree]: ...
    Fine:
        def merge(other: "Tree") -> list["Tree"]: ...
    Fine [flake8-type-checking.runtime-evaluated-base-classes=["pydantic.BaseModel"]]:
        from __future__ import annotations
        import pydantic
        class Tree(pydantic.BaseModel):
            left: "Tree"
    """
    for string in in_annotations(file, String):
        if not file.is_in(string, contexts.TYPE) or not file.is_in(string, SKIPPED):
            continue
        if string.index in file.model.bad_annotations or is_read_at_run_time(
            file, string
        ):
            continue
        text = unquoted(file, string)
        fix = rewrite(file, string, "$TYPE", type=text) if text else None
        level = UNSAFE if _is_evaluated_on_demand(file, string) else SAFE
        file.report(string, "this annotation needs no quotes", at_level(fix, level))


def _is_evaluated_on_demand(file: File, annotation: Node) -> bool:
    if file.target_version < 14 or file.is_stub:
        return False
    future = file.model.module().bindings.get("annotations")
    if future and future.kind == bk.FUTURE_IMPORT:
        return False
    is_local = file.scope(annotation).kind == scopes.FUNCTION
    return not (is_local and annotation.enclosing(AnnotatedAssignment))


@rule("typing-text-str-alias", "UP019", names=typing("Text"), fix=SAFE)
def typing_text_str_alias(file: File, name: Node) -> None:
    """`Text` stood for `unicode` in Python 2. Now it is a deprecated name of `str`.

    Flagged:
        import typing
        def greet(name: typing.Text): ...
    Fixed:
        import typing
        def greet(name: str): ...
    Fine:
        from tkinter import Text
        def clear(widget: Text): ...
    """
    file.report(name, f"write 'str', not '{name.text}'", rewrite(file, name, "str"))


@rule("unnecessary-default-type-arguments", "UP043", names=GENERATORS, fix=SAFE,
      only=lambda file: file.is_stub or file.target_version >= 13)  # fmt: skip
def unnecessary_default_type_arguments(file: File, name: Node) -> None:
    """Since Python 3.13, what a generator is sent and returns defaults to `None`.

    Flagged:
        from collections.abc import Generator
        def lines() -> Generator[str, None, None]: ...
    Fixed:
        from collections.abc import Generator
        def lines() -> Generator[str]: ...
    Fine:
        from collections.abc import Generator
        def lines() -> Generator[str, None, int]: ...
    """
    generator = subscript_of(name)
    arguments = type_arguments(generator) if generator else []
    if generator and len(arguments) > 1 and is_none(arguments[-1]):
        kept = arguments[:1] + [each for each in arguments[1:2] if not is_none(each)]
        text = ", ".join(each.outer_text for each in kept)
        file.report(
            generator, "'None' is the default here", replace(generator.key, text)
        )


@rule("non-pep646-unpack", "UP044", names=typing("Unpack"), fix=UNSAFE, only=since(11))
def non_pep646_unpack(file: File, name: Node) -> None:
    """Since Python 3.11, a star unpacks types as it does values.

    The fix is unsafe because code that inspects annotations can tell the two apart.

    Flagged:
        from typing import Unpack
        def call(*args: Unpack[Ts]) -> tuple[int, Unpack[Ts]]: ...
    Fixed:
        from typing import Unpack
        def call(*args: *Ts) -> tuple[int, *Ts]: ...
    Fine:
        from typing import Unpack
        def call(**options: Unpack[Options]): ...
    """
    unpack = subscript_of(name)
    if not unpack or not isinstance(unpack.key, Name | Attribute | Subscript):
        return
    place = unpack.parent
    if isinstance(place, Tuple):
        place = place.parent
    is_argument = isinstance(place, Subscript) and file.is_in(unpack, contexts.TYPE)
    if is_argument or (isinstance(place, Parameter) and place.stars == "*"):
        fix = replace(unpack.outer, f"*{unpack.key.text}")
        file.report(unpack, "write '*', not 'Unpack'", fix)
