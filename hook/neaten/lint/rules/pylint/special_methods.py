"""Methods that Python calls itself, and what it expects of them."""

from typing import TypeGuard

from neaten.lint.file import File
from neaten.lint.questions.definitions import (
    STATIC_METHOD,
    function_kind,
    has_stub_body,
)
from neaten.lint.questions.flow import always_raises
from neaten.lint.questions.values import constant_value, is_none
from neaten.lint.registry import outside_stubs, rule
from neaten.lint.rules.pylint.plain_types import plain_types
from neaten.semantic import scopes
from neaten.syntax.view import Class, Function, Node, Return, Yield

OPERATORS = "add and floordiv lshift matmul mod mul or rshift sub truediv xor".split()
# The fewest and the most arguments that Python passes, beside `self`.
ARGUMENT_COUNTS = {
    **dict.fromkeys("""
        abs aenter aiter anext await bool bytes ceil complex copy del dir enter float
        floor fspath getnewargs getnewargs_ex getstate hash index int invert iter len
        length_hint neg next pos reduce repr reversed sizeof str subclasses trunc
        """.split(), (0, 0)),
    **dict.fromkeys("""
        buffer class_getitem contains deepcopy delattr delete delitem divmod eq format
        ge getattr getattribute getitem gt instancecheck ipow le lt missing mro_entries
        ne rdivmod reduce_ex release_buffer rpow setstate subclasscheck subclasshook
        """.split(), (1, 1)),
    **{side + name: (1, 1) for side in ("", "r", "i") for name in OPERATORS},
    **dict.fromkeys(["get", "set", "set_name", "setattr", "setitem"], (2, 2)),
    "aexit": (3, 3), "exit": (3, 3), "pow": (1, 2), "round": (0, 1),
}  # fmt: skip


def _is_method(node: Node, file: File) -> TypeGuard[Function]:
    return isinstance(node, Function) and file.scope(node).kind == scopes.CLASS


@rule("yield-in-init", "PLE0100", on=Yield)
def yield_in_init(file: File, node: Yield) -> None:
    """With `yield`, `__init__` returns a generator, so making an instance is a
    TypeError.

    Flagged:
        class Rows:
            def __init__(self, rows): yield from rows
    Fine:
        class Rows:
            def __iter__(self): yield from self.rows
    """
    method = file.node(file.scope(node).node)
    if _is_method(method, file) and method.name == "__init__":
        file.report(node, "__init__ cannot be a generator")


@rule("return-in-init", "PLE0101", binds="__init__")
def return_in_init(file: File, method: Node) -> None:
    """If `__init__` returns anything but None, making an instance is a TypeError.

    Flagged:
        class Page:
            def __init__(self): return self
    Fine:
        class Page:
            def __init__(self): return
    """
    for statement in method.find(Return, is_local=True):
        if (
            statement.value
            and not is_none(statement.value)
            and _is_method(method, file)
        ):
            file.report(statement, "__init__ cannot return a value")


@rule(
    "unexpected-special-method-signature",
    "PLE0302",
    binds=tuple(f"__{name}__" for name in ARGUMENT_COUNTS),
)
def special_signature(file: File, method: Node) -> None:
    """Python passes a special method a fixed number of arguments. With other parameters
    the operation is a TypeError.

    Flagged:
        class Lock:
            def __exit__(self): self.release()
    Fine:
        class Lock:
            def __exit__(self, *details): self.release()
    """
    if not _is_method(method, file):
        return
    positional = method.positional
    others = [each.stars for each in method.parameters[len(positional) :]]
    if not positional or others not in ([], ["*"]):
        return
    if function_kind(file, method) != STATIC_METHOD:
        del positional[0]
    fewest, most = ARGUMENT_COUNTS[method.name.strip("_")]
    needed = sum(each.default is None for each in positional)
    if needed > most or (len(positional) < fewest and not others):
        passed = most if fewest == most else f"{fewest} or {most}"
        noun = "argument" if most == 1 else "arguments"
        file.report(
            method.name_span, f"{method.name} is passed {passed} {noun} beside self"
        )


def _check_result(file: File, method: Node, wanted: str) -> None:
    if not _is_method(method, file):
        return
    message = f"{method.name} must return {wanted}"
    returns = method.find(Return, is_local=True)
    if not (returns or has_stub_body(file, method) or always_raises(method.body)):
        file.report(method.name_span, message)
    for statement in returns:
        value = statement.value
        if value is None or plain_types(file, value) - {wanted}:
            file.report(value or statement, message)
        elif method.name == "__len__":
            if isinstance(size := constant_value(value), int) and size < 0:
                file.report(value, "a length cannot be negative")


@rule("invalid-length-return-type", "PLE0303", binds="__len__")
def length_result(file: File, method: Node) -> None:
    """`len` raises unless `__len__` returns an int that is not negative.

    Flagged:
        class Stream:
            def __len__(self): return -1
    Fine:
        class Stream:
            def __len__(self): raise TypeError("a stream has no length")
    """
    _check_result(file, method, "int")


@rule("invalid-bool-return-type", "PLE0304", binds="__bool__")
def bool_result(file: File, method: Node) -> None:
    """Testing an object is a TypeError unless `__bool__` returns True or False.

    Flagged:
        class Empty:
            def __bool__(self): return 0
    Fine:
        class Empty:
            def __bool__(self): return False
    """
    _check_result(file, method, "bool")


@rule("invalid-index-return-type", "PLE0305", binds="__index__")
def index_result(file: File, method: Node) -> None:
    """An object serves as an index only if `__index__` returns an int, and no bool.

    Flagged:
        class Second:
            def __index__(self): return 1.0
    Fine:
        class Second:
            def __index__(self): return 1
    """
    _check_result(file, method, "int")


@rule("invalid-str-return-type", "PLE0307", binds="__str__")
def str_result(file: File, method: Node) -> None:
    """Printing an object is a TypeError unless `__str__` returns a string.

    Flagged:
        class User:
            def __str__(self): print(self.name)
    Fine:
        class User:
            def __str__(self): return self.name
    """
    _check_result(file, method, "str")


@rule("invalid-bytes-return-type", "PLE0308", binds="__bytes__")
def bytes_result(file: File, method: Node) -> None:
    """`bytes(value)` is a TypeError unless `__bytes__` returns bytes.

    Flagged:
        class Ping:
            def __bytes__(self): return "PING"
    Fine:
        class Ping:
            def __bytes__(self): return b"PING"
    """
    _check_result(file, method, "bytes")


@rule("invalid-hash-return-type", "PLE0309", binds="__hash__")
def hash_result(file: File, method: Node) -> None:
    """An object can be a key only if `__hash__` returns an int.

    Flagged:
        class Point:
            def __hash__(self): return self.x, self.y
    Fine:
        class Point:
            def __hash__(self): return hash((self.x, self.y))
    """
    _check_result(file, method, "int")


@rule("eq-without-hash", "PLW1641", binds="__eq__", only=outside_stubs)
def eq_without_hash(file: File, method: Node) -> None:
    """Defining `__eq__` takes away the inherited `__hash__`, so instances cannot be
    keys or be in sets. Define it too, or say that this is meant with `__hash__ = None`.

    Flagged:
        class Tag:
            def __eq__(self, other): return self.name == other.name
    Fine:
        class Tag:
            def __eq__(self, other): return self.name == other.name
            __hash__ = None
    """
    scope, binding = file.scope(method), file.binding(method)
    if binding and not binding.previous and "__hash__" not in scope.bindings:
        if isinstance(owner := file.node(scope.node), Class):
            file.report(owner.name_span, f"{owner.name} has __eq__ but no __hash__")
