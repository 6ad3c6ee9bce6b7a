"""The spellings from `typing` that newer Pythons do without: `List[…]`, `Union[…]`."""

from neaten.lint.file import File
from neaten.lint.questions.types import type_arguments, typing, typing_member
from neaten.lint.registry import Option
from neaten.semantic import contexts
from neaten.syntax.view import Node, Starred, String, Subscript, Tuple

KEEP_RUNTIME_TYPING = Option("pyupgrade.keep-runtime-typing", False)
# Each alias, and the class that takes type arguments itself since Python 3.9.
GENERIC_ALIASES = {
    "typing.Dict": "dict",
    "typing.FrozenSet": "frozenset",
    "typing.List": "list",
    "typing.Set": "set",
    "typing.Tuple": "tuple",
    **dict.fromkeys(typing("Type"), "type"),
    **dict.fromkeys(typing("Deque"), "collections.deque"),
    **dict.fromkeys(typing("DefaultDict"), "collections.defaultdict"),
}


def subscript_of(name: Node) -> Subscript | None:
    """`name[…]`, if that is where the name stands."""
    parent = name.parent
    return parent if isinstance(parent, Subscript) and parent.value == name else None


def is_evaluated(file: File, node: Node) -> bool:
    """Does Python work out this type, in its place or when an alias is used?"""
    if file.is_in(node, contexts.NOT_AT_RUN_TIME & ~contexts.POSTPONED):
        return False
    is_annotation = file.is_in(node, contexts.ANNOTATION)
    return not (is_annotation and file.model.postpones_annotations)


def has_pipe_form(file: File, union: Subscript) -> bool:
    """Can this `Union[…]` or `Optional[…]` be written with `|`?"""
    members = type_arguments(union)
    while members:
        member = members.pop()
        if isinstance(member, Tuple):
            members += member.elements
        elif isinstance(member, Starred) or typing_member(file, member) == "NamedTuple":
            return False  # `NamedTuple` is a function
        elif isinstance(member, String) and is_evaluated(file, union):
            return False
    return True
