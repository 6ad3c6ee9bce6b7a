"""Names that look like digits."""

from neaten.lint.file import File
from neaten.lint.registry import outside_stubs, rule
from neaten.semantic import binding_kinds as bk
from neaten.semantic.scopes import Binding
from neaten.syntax import node_kinds as nk

LIKE_DIGITS = frozenset("lIO")
VARIABLE = (
    bk.ASSIGNMENT | bk.NAMED | bk.LOOP_TARGET | bk.WITH_TARGET | bk.EXCEPTION
    | bk.PARAMETER | bk.GLOBAL | bk.NONLOCAL | bk.ANNOTATION
)  # fmt: skip


def _like_digits(file: File, kinds: int) -> list[Binding]:
    return [x for x in file.model.bindings_named(LIKE_DIGITS) if x.kind & kinds]


def _report(file: File, binding: Binding) -> None:
    digit = 0 if binding.name == "O" else 1
    file.report(file.name_span(binding), f"'{binding.name}' looks like {digit}")


@rule("ambiguous-variable-name", "E741", only=outside_stubs)
def ambiguous_variable_name(file: File) -> None:
    """In many fonts, the variables `l`, `I` and `O` look like the digits 1 and 0.

    Flagged:
        sizes = [len(l) for l in lines]
    Fine:
        sizes = [len(line) for line in lines]
    """
    by_place = {binding.token: binding for binding in _like_digits(file, VARIABLE)}
    for binding in by_place.values():
        if file.tree.kind(binding.node) != nk.CAPTURE and (
            not file.options.follows_flake8 or _flake8_sees(file, binding)
        ):
            _report(file, binding)


def _flake8_sees(file: File, binding: Binding) -> bool:
    """It goes by the words beside the name, and so misses `for key, l in`."""
    text_of = file.tree.tokens.text_of
    return (
        binding.kind == bk.PARAMETER
        or text_of(binding.token + 1) in (b"=", b":=")
        or text_of(binding.token - 1) in (b"as", b"for", b"global", b"nonlocal")
    )


@rule("ambiguous-class-name", "E742")
def ambiguous_class_name(file: File) -> None:
    """In many fonts, a class `l`, `I` or `O` looks like the digit 1 or 0.

    Flagged:
        class O: ...
    Fine:
        class Origin: ...
    """
    for binding in _like_digits(file, bk.CLASS):
        _report(file, binding)


@rule("ambiguous-function-name", "E743")
def ambiguous_function_name(file: File) -> None:
    """In many fonts, a function `l`, `I` or `O` looks like the digit 1 or 0.

    Flagged:
        def I(size): ...
    Fine:
        def identity(size): ...
    """
    for binding in _like_digits(file, bk.FUNCTION):
        _report(file, binding)
