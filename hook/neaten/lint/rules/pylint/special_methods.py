"""Methods that Python calls itself, and what it expects of them."""

from neaten.lint.file import File
from neaten.lint.questions.definitions import (
    STATIC_METHOD,
    function_kind,
    has_stub_body,
    is_dunder,
)
from neaten.lint.questions.flow import always_raises
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.values import constant_value, is_none
from neaten.lint.registry import outside_stubs, rule
from neaten.lint.rules.pylint.plain_types import plain_types
from neaten.semantic import binding_kinds as bk
from neaten.semantic import scopes
from neaten.syntax.view import Class, Function, Return, Yield

JUDGED = frozenset(
    "__bool__ __bytes__ __hash__ __index__ __init__ __len__ __str__".split()
)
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


@remembered
def _judged_methods(file: File) -> dict[str, list[Function]]:
    methods: dict[str, list[Function]] = {}
    for binding in file.model.bindings_named(JUDGED):
        method = file.node(binding.node)
        if isinstance(method, Function) and file.scope(method).kind == scopes.CLASS:
            methods.setdefault(binding.name, []).append(method)
    return methods


@rule("yield-in-init", "PLE0100")
def yield_in_init(file: File) -> None:
    """With `yield`, `__init__` returns a generator, so making an instance is a
    TypeError.

    Flagged:
        class Rows:
            def __init__(self, rows): yield from rows
    Fine:
        class Rows:
            def __iter__(self): yield from self.rows
    """
    for method in _judged_methods(file).get("__init__", ()):
        for node in method.find(Yield, is_local=True):
            file.report(node, "__init__ cannot be a generator")


@rule("return-in-init", "PLE0101")
def return_in_init(file: File) -> None:
    """If `__init__` returns anything but None, making an instance is a TypeError.

    Flagged:
        class Page:
            def __init__(self): return self
    Fine:
        class Page:
            def __init__(self): return
    """
    for method in _judged_methods(file).get("__init__", ()):
        for statement in method.find(Return, is_local=True):
            if statement.value and not is_none(statement.value):
                file.report(statement, "__init__ cannot return a value")


@rule("unexpected-special-method-signature", "PLE0302")
def special_signature(file: File) -> None:
    """Python passes a special method a fixed number of arguments. With other parameters
    the operation is a TypeError.

    Flagged:
        class Lock:
            def __exit__(self): self.release()
    Fine:
        class Lock:
            def __exit__(self, *details): self.release()
    """
    for binding in file.model.bindings_of(bk.FUNCTION):
        counts = is_dunder(binding.name) and ARGUMENT_COUNTS.get(binding.name[2:-2])
        method = file.node(binding.node) if counts else None
        if (
            not counts
            or not isinstance(method, Function)
            or file.scope(method).kind != scopes.CLASS
        ):
            continue
        positional = method.positional
        others = [each.stars for each in method.parameters[len(positional) :]]
        if not positional or others not in ([], ["*"]):
            continue
        if function_kind(file, method) != STATIC_METHOD:
            del positional[0]
        fewest, most = counts
        needed = sum(each.default is None for each in positional)
        if needed > most or (len(positional) < fewest and not others):
            passed = most if fewest == most else f"{fewest} or {most}"
            file.report(
                method.name_span,
                f"the number of arguments that {method.name} gets is {passed}",
            )


def _check_result(file: File, name: str, wanted: str) -> None:
    message = f"{name} must return {wanted}"
    for method in _judged_methods(file).get(name, ()):
        returns = method.find(Return, is_local=True)
        if not (returns or has_stub_body(file, method) or always_raises(method.body)):
            file.report(method.name_span, message)
        for statement in returns:
            value = statement.value
            if value is None or plain_types(file, value) - {wanted}:
                file.report(value or statement, message)
            elif (
                name == "__len__"
                and isinstance(size := constant_value(value), int)
                and size < 0
            ):
                file.report(value, "a length cannot be negative")


@rule("invalid-length-return-type", "PLE0303")
def length_result(file: File) -> None:
    """`len` raises unless `__len__` returns an int that is not negative.

    Flagged:
        class Stream:
            def __len__(self): return -1
    Fine:
        class Stream:
            def __len__(self): raise TypeError("a stream has no length")
    """
    _check_result(file, "__len__", "int")


@rule("invalid-bool-return-type", "PLE0304")
def bool_result(file: File) -> None:
    """Testing an object is a TypeError unless `__bool__` returns True or False.

    Flagged:
        class Empty:
            def __bool__(self): return 0
    Fine:
        class Empty:
            def __bool__(self): return False
    """
    _check_result(file, "__bool__", "bool")


@rule("invalid-index-return-type", "PLE0305")
def index_result(file: File) -> None:
    """An object serves as an index only if `__index__` returns an int, and no bool.

    Flagged:
        class Second:
            def __index__(self): return 1.0
    Fine:
        class Second:
            def __index__(self): return 1
    """
    _check_result(file, "__index__", "int")


@rule("invalid-str-return-type", "PLE0307")
def str_result(file: File) -> None:
    """Printing an object is a TypeError unless `__str__` returns a string.

    Flagged:
        class User:
            def __str__(self): print(self.name)
    Fine:
        class User:
            def __str__(self): return self.name
    """
    _check_result(file, "__str__", "str")


@rule("invalid-bytes-return-type", "PLE0308")
def bytes_result(file: File) -> None:
    """`bytes(value)` is a TypeError unless `__bytes__` returns bytes.

    Flagged:
        class Ping:
            def __bytes__(self): return "PING"
    Fine:
        class Ping:
            def __bytes__(self): return b"PING"
    """
    _check_result(file, "__bytes__", "bytes")


@rule("invalid-hash-return-type", "PLE0309")
def hash_result(file: File) -> None:
    """An object can be a key only if `__hash__` returns an int.

    Flagged:
        class Point:
            def __hash__(self): return self.x, self.y
    Fine:
        class Point:
            def __hash__(self): return hash((self.x, self.y))
    """
    _check_result(file, "__hash__", "int")


@rule("eq-without-hash", "PLW1641", only=outside_stubs)
def eq_without_hash(file: File) -> None:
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
    for binding in file.model.bindings_named(frozenset(["__eq__"])):
        scope = file.model.scopes[binding.scope]
        if not binding.previous and "__hash__" not in scope.bindings:
            if isinstance(owner := file.node(scope.node), Class):
                file.report(owner.name_span, f"{owner.name} has __eq__ but no __hash__")
