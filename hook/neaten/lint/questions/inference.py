"""What an expression plainly is, with no type checker."""

from neaten.lint.file import File
from neaten.lint.questions.types import type_arguments, typing_member
from neaten.lint.questions.values import UNKNOWN, constant_value, is_none
from neaten.semantic import binding_kinds as bk
from neaten.semantic.scopes import Binding
from neaten.syntax.view import (
    AnnotatedAssignment,
    As,
    Assert,
    Assignment,
    Attribute,
    Binary,
    Boolean,
    Bytes,
    Call,
    Collection,
    Conditional,
    Constant,
    Dict,
    DictComprehension,
    FString,
    Generator,
    If,
    IfClause,
    Lambda,
    List,
    ListComprehension,
    Name,
    Named,
    Node,
    Number,
    Parameter,
    Set,
    SetComprehension,
    Starred,
    String,
    Subscript,
    Tuple,
    Unary,
    While,
    With,
)

BY_CLASS: dict[type, str] = {
    String: "str", Bytes: "bytes", Tuple: "tuple", Generator: "generator",
    List: "list", ListComprehension: "list", Set: "set", SetComprehension: "set",
    Dict: "dict", DictComprehension: "dict",
}  # fmt: skip
BUILTINS = frozenset(
    "bool bytes complex dict float frozenset int list set str tuple".split()
)
CONTAINERS = ("bytearray", "dict", "frozenset", "list", "set", "tuple")
PATHS = ("pathlib.Path", "pathlib.PosixPath", "pathlib.WindowsPath")
FILE_MAKERS = frozenset("""
    open io.open io.open_code tempfile.NamedTemporaryFile tempfile.SpooledTemporaryFile
    tempfile.TemporaryFile
    """.split())
FILE_TYPES = frozenset("""
    io.BufferedIOBase io.BufferedRandom io.BufferedReader io.BufferedRWPair
    io.BufferedWriter io.BytesIO io.FileIO io.IOBase io.RawIOBase io.StringIO
    io.TextIOBase io.TextIOWrapper typing.BinaryIO typing.IO typing.TextIO
    """.split())
NUMBERS = ("bool", "int", "float", "complex")  # each takes in those before it
LONGEST_CHAIN = 50  # of operators


def only_binding(file: File, name: Node) -> Binding | None:
    """That which a name reads, if nothing else in its scope binds that name."""
    binding = file.binding(name) if isinstance(name, Name) else None
    if binding is None or binding.previous or binding.is_declared:
        return None
    is_last = file.model.scopes[binding.scope].bindings.get(binding.name) is binding
    return (
        binding if is_last and not binding.kind & (bk.BUILTIN | bk.OTHER_CELL) else None
    )


def value_of(file: File, binding: Binding) -> Node | None:
    """What was assigned to it, or the context manager that gave it."""
    if not binding.kind & (bk.ASSIGNMENT | bk.NAMED | bk.WITH_TARGET):
        return None
    name = file.node(binding.node)
    parent = name.parent
    if isinstance(parent, Collection) and isinstance(
        whole := parent.parent, Assignment
    ):
        targets, values = parent.elements, whole.value.children
        is_paired = isinstance(whole.value, Tuple | List) and len(targets) == len(
            values
        )
        if is_paired and not any(
            isinstance(each, Starred) for each in targets + values
        ):
            return values[targets.index(name)]
    if isinstance(parent, Assignment | AnnotatedAssignment | Named):
        return parent.value
    return (
        parent.value
        if isinstance(parent, As) and isinstance(parent.parent, With)
        else None
    )


def annotation_of(file: File, binding: Binding) -> Node | None:
    """Not that of `*args`, which is of one element."""
    if not binding.kind & (bk.PARAMETER | bk.ASSIGNMENT | bk.ANNOTATION):
        return None
    node = file.node(binding.node)
    if isinstance(node, Parameter):
        return None if node.stars else node.annotation
    return (
        node.parent.annotation if isinstance(node.parent, AnnotatedAssignment) else None
    )


def type_of(file: File, node: Node) -> str:
    """`list`, `str`, `None` and the like; the dotted name of what was called to make
    it, or of its annotation; or ``. A name counts if it is bound only once.
    """
    binding = only_binding(file, node)
    return type_of_binding(file, binding) if binding else type_of_expression(file, node)


def latest_type_of(file: File, node: Node) -> str:
    """As `type_of`, but a name goes by its latest binding, even one of several."""
    binding = file.binding(node) if isinstance(node, Name) else None
    return type_of_binding(file, binding) if binding else type_of_expression(file, node)


def type_of_binding(file: File, binding: Binding) -> str:
    if annotation := annotation_of(file, binding):
        return _annotated_type(file, annotation)
    if binding.kind == bk.PARAMETER and isinstance(
        parameter := file.node(binding.node), Parameter
    ):
        return {"*": "tuple", "**": "dict"}.get(parameter.stars, "")
    value = value_of(file, binding)
    return type_of_expression(file, value) if value else ""


def _annotated_type(file: File, annotation: Node) -> str:
    if isinstance(annotation, Subscript):
        if typing_member(file, annotation.value) in ("Annotated", "ClassVar", "Final"):
            return _annotated_type(file, type_arguments(annotation)[0])
        annotation = annotation.value
    alias = typing_member(file, annotation).lower()  # as `List` is of `list`
    return alias if alias in BUILTINS else file.resolve(annotation)


def type_of_expression(file: File, node: Node, depth: int = 0) -> str:
    """As `type_of`, but it follows no name."""
    if isinstance(node, Number):
        return type(node.value).__name__
    if isinstance(node, Constant):
        return "None" if is_none(node) else "ellipsis" if node.text == "..." else "bool"
    if isinstance(node, FString):
        return "template" if node.is_template else "str"
    if isinstance(node, Call):
        return file.resolve(node.function)
    if depth > LONGEST_CHAIN:
        return ""
    if isinstance(node, Unary):
        operand = type_of_expression(file, node.operand, depth + 1)
        return "bool" if node.operator == "not" else _wider(operand, "int")
    if isinstance(node, Named):
        return type_of_expression(file, node.value, depth + 1)
    if isinstance(node, Boolean | Conditional):
        choices = node.children[:: 2 if isinstance(node, Conditional) else 1]
        types = {type_of_expression(file, each, depth + 1) for each in choices}
        return types.pop() if len(types) == 1 else ""
    if isinstance(node, Binary):
        if node.operator == "@":
            return ""
        if node.operator == "**" and not isinstance(node.right, Number):
            return ""  # `2**-1` is a float
        left, right = (
            type_of_expression(file, each, depth + 1) for each in node.children
        )
        if node.operator in ("&", "|", "^") and left == right == "bool":
            return left
        if node.operator == "%" and left in ("str", "bytes"):
            return left
        if (
            node.operator == "+"
            and left == right
            and left in ("str", "bytes", "list", "tuple")
        ):
            return left
        return _wider(_wider(left, right), "float" if node.operator == "/" else "int")
    return BY_CLASS.get(type(node), "")


def _wider(left: str, right: str) -> str:
    are_numbers = left in NUMBERS and right in NUMBERS
    return max(left, right, key=NUMBERS.index) if are_numbers else ""


def truth_of(file: File, node: Node) -> bool | None:
    """None where it depends on a value."""
    value = constant_value(node)
    if value is not UNKNOWN:
        return bool(value)
    if isinstance(node, Collection | Dict):
        children = node.children
        is_open = children and all(isinstance(each, Starred) for each in children)
        return None if is_open else bool(children)
    if isinstance(node, FString):
        return any(isinstance(piece, str) and piece for piece in node.pieces) or None
    if isinstance(node, Call):
        function, *arguments = node.children
        if not arguments:
            return False if file.resolve(function) in (*BUILTINS, *CONTAINERS) else None
        if len(arguments) == 1 and file.resolve(function) in CONTAINERS:
            is_sized = isinstance(arguments[0], Collection | Dict | String | Call)
            return truth_of(file, arguments[0]) if is_sized else None
    return True if isinstance(node, Lambda | Generator) else None


def is_empty(file: File, node: Node) -> bool:
    """Is it a collection or a string with nothing in it?"""
    is_sized = type_of_expression(file, node) in (*CONTAINERS, "str", "bytes")
    if isinstance(node, FString):
        return not any(node.pieces)
    return is_sized and truth_of(file, node) is False


def is_file(file: File, node: Node) -> bool:
    """Is it an open file, or a name for one?"""
    binding = file.binding(node) if isinstance(node, Name) else None
    if binding and (annotation := annotation_of(file, binding)):
        return file.resolve(annotation) in FILE_TYPES
    call = value_of(file, binding) if binding else node
    if not isinstance(call, Call):
        return False
    function = call.function
    if isinstance(function, Attribute) and function.name == "open":
        if type_of_expression(file, function.value) in PATHS:
            return True
    return file.resolve(function) in FILE_MAKERS


def is_tested(file: File, node: Node) -> bool:
    """Is only its truth used, as in `if a or not b`?"""
    parent = node.parent
    while isinstance(parent, Boolean):
        node, parent = parent, parent.parent
    if isinstance(parent, Unary):
        return parent.operator == "not"
    if isinstance(parent, Assert | Conditional):
        return node == parent.test
    if isinstance(parent, Call):
        return file.resolve(parent.function) == "bool"
    return isinstance(parent, If | While | IfClause)
