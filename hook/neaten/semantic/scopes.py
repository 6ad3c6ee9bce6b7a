"""Scopes, and the bindings of names in them."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from neaten.text.columns import NONE

# The kinds of scope.
MODULE: Final[i64] = 0
FUNCTION: Final[i64] = 1
LAMBDA: Final[i64] = 2
CLASS: Final[i64] = 3
COMPREHENSION: Final[i64] = 4
TYPE_PARAMETERS: Final[i64] = 5
BUILTINS: Final[i64] = 6


@final
@mypyc_attr(acyclic=True)
class Binding:
    """One place where a name is bound. `kind` is one of `binding_kinds`."""

    def __init__(self, name: str, kind: i64, node: i64, token: i64, scope: i64) -> None:
        self.name: Final = name
        self.kind: Final = kind
        self.node: Final = node  # a name, an alias, a parameter or a definition
        self.token: Final = token  # of the name
        self.scope: Final = scope
        self.number: i64 = NONE  # among the model's bindings
        self.origin = ""  # the dotted name of what an import binds, or a builtin's own
        self.word = name  # the last name in `origin`, or else its own
        self.is_from_typing = False  # or from another module that has generic types
        self.is_declared = False  # by `global` or `nonlocal`
        self.previous: Binding | None = None  # of this name, in the same scope
        self.outer: Binding | None = None  # that it hides; only a first binding has one
        self.stands_for: Binding | None = None  # reading this one reads that one too
        # A binding takes over the reads of the one that it replaces: which of the two
        # a read sees can depend on a branch or a loop.
        self.last_read: i64 = NONE

    @property
    def is_read(self) -> bool:
        return self.last_read != NONE


@final
@mypyc_attr(acyclic=True)
class Scope:
    def __init__(
        self, kind: i64, node: i64, number: i64, parent: "Scope | None"
    ) -> None:
        self.kind: Final = kind
        self.node: Final = node
        self.number: Final = number
        self.parent: Final = parent
        self.bindings: Final[dict[str, Binding]] = {}  # the last of each name
        self.has_star_import = False
        self.calls_locals = False
