"""Expressions and simple statements that have no effect, or not the one meant."""

from neaten.lint.editing import delete_items, siblings
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.flow import is_cell_output
from neaten.lint.questions.values import constant_value, has_effects
from neaten.lint.registry import rule
from neaten.lint.sieves.shapes import having
from neaten.lint.sieves.text import odd_string_statements
from neaten.semantic import binding_kinds as bk
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assert,
    Attribute,
    Binary,
    Boolean,
    Class,
    Collection,
    Comparison,
    Conditional,
    Constant,
    Dict,
    DictComprehension,
    ExpressionStatement,
    FString,
    Function,
    Lambda,
    Literal,
    Module,
    Name,
    Node,
    Number,
    Set,
    Slice,
    String,
    Subscript,
    Tuple,
    Unary,
)

MAYBE_INERT = (
    Name,
    Attribute,
    Number,
    Constant,
    Collection,
    Dict,
    Unary,
    Binary,
    Boolean,
    Conditional,
    Lambda,
)


@rule("unary-prefix-increment-decrement", "B002", match=("++$_", "--$_"),
      message="Python has no ++ or --: write += 1 or -= 1")  # fmt: skip
def prefix_increment(file: File, node: Unary) -> None:
    """`++count` is two signs, and leaves `count` as it was.

    Flagged:
        ++count
    Fine:
        count += 1
    """


@rule("assignment-to-os-environ", "B003", match="os.environ = $_",
      message="this does not change the environment: use update()")  # fmt: skip
def replaced_environ(file: File, assignment: Node) -> None:
    """A dict in place of `os.environ` does not reach child processes or C libraries.

    Flagged:
        import os
        os.environ = {"LANG": "C"}
    Fine:
        import os
        os.environ["LANG"] = "C"
    """


@rule("assert-false", "B011", match=("assert False", "assert False, $_"), fix=UNSAFE)
def assert_false(file: File, statement: Assert) -> None:
    """`python -O` drops assertions, and would carry on past this one. Raise instead.

    Flagged:
        assert False, "unknown shape"
    Fixed:
        raise AssertionError("unknown shape")
    Fine:
        assert shape in SHAPES, "unknown shape"
    """
    fix = rewrite(
        file, statement, "raise AssertionError($TEXT)", text=statement.message or []
    )
    file.report(statement.test, "raise AssertionError, which -O does not remove", fix)


@rule("useless-comparison", "B015")
def unused_comparison(file: File) -> None:
    """Nothing uses the result. An `assert` or a `return` is missing, or `=` was meant.

    Flagged:
        def test_total():
            total([1, 2]) == 3
    Fine:
        def test_total():
            assert total([1, 2]) == 3
    """
    for statement in having(file, ExpressionStatement, (Comparison,)):
        if not is_cell_output(file, statement):
            file.report(statement.value, "nothing uses the result of this comparison")


@rule("useless-expression", "B018")
def unused_expression(file: File) -> None:
    """Nothing uses this value: a call may lack its parentheses, or a line its `return`.

    If a property is read for its effect, assign it to `_`.

    Flagged:
        stream.close
    Flagged:
        b"data"
    Fine:
        stream.close()
        "A string may serve as a comment."
    """
    for statement in having(
        file, ExpressionStatement, MAYBE_INERT
    ) + odd_string_statements(file):
        value = statement.value
        is_text = isinstance(value, String) or (
            isinstance(value, FString) and not value.is_template
        )
        if is_text or value.text == "...":
            continue
        if isinstance(value, Attribute) or not has_effects(file, value):
            if not is_cell_output(file, statement):
                file.report(value, "nothing uses this value")


@rule("f-string-docstring", "B021")
def f_string_docstring(file: File) -> None:
    """An f-string is no docstring: `__doc__` stays `None`.

    Flagged:
        def fetch():
            f"Try {RETRIES} times."
    Fine:
        def fetch():
            "Try several times."
    """
    for statement in odd_string_statements(file):
        value, owner = statement.value, statement.parent
        if isinstance(value, FString) and not value.is_template:
            if (
                isinstance(owner, Function | Class | Module)
                and siblings(file, statement)[0] == statement
            ):
                file.report(
                    statement, "Python does not take an f-string for a docstring"
                )


@rule(
    "unintentional-type-annotation", "B032", match=("$OWNER.$_: $_", "$OWNER[$_]: $_")
)
def colon_for_equals(file: File, statement: AnnotatedAssignment, owner: Node) -> None:
    """With `:` in place of `=`, this is an annotation, and stores nothing.

    Flagged:
        headers["Accept"]: "text/html"
    Fine:
        headers["Accept"] = "text/html"
        self.size: int
    """
    is_field = owner.text == "self" and isinstance(statement.target, Attribute)
    if isinstance(owner, Name) and not is_field:
        file.report(
            statement, "this is an annotation: to assign, write = in place of :"
        )


@rule("duplicate-value", "B033", on=Set, fix=SAFE)
def duplicate_in_set(file: File, display: Set) -> None:
    """A set keeps one of two equal values, so the second may be a slip for another.

    Flagged:
        VOWELS = {"a", "e", "a"}
    Fixed:
        VOWELS = {"a", "e"}
    Fine:
        VOWELS = {"a", "e", "A"}
    """
    elements, seen = display.elements, set()
    for index, element in enumerate(elements):
        if isinstance(element, Literal):
            value = constant_value(element)
            if value in seen:
                neighbours = elements[index - 1 : index + 2]
                file.report(
                    element,
                    "the set has this value already",
                    delete_items(file, neighbours, [element]),
                )
            seen.add(value)


@rule("static-key-dict-comprehension", "B035", on=DictComprehension)
def static_key(file: File, comprehension: DictComprehension) -> None:
    """The key is the same on every round, so only the last value is kept.

    Flagged:
        sizes = {"name": len(name) for name in names}
    Fine:
        sizes = {name: len(name) for name in names}
    """
    key = comprehension.element
    steady = (
        Literal
        | Name
        | Attribute
        | Subscript
        | Slice
        | Tuple
        | Unary
        | Binary
        | Boolean
    )
    for name in key.find(Name):
        binding = file.binding(name)
        if binding and (
            binding.scope == file.scope(key).number or binding.kind == bk.NAMED
        ):
            return
    if all(isinstance(part, steady) for part in key.find(Node)):
        file.report(key, "this key never changes, so the dict gets one entry")
