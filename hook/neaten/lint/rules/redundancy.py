"""PIE: code that adds nothing."""

from collections import Counter

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import (
    at_level,
    delete,
    delete_items,
    delete_statement,
    replace,
    siblings,
    starts_line,
    token_after,
    whole_lines,
)
from neaten.lint.file import File
from neaten.lint.options import SAFE, UNSAFE
from neaten.lint.patterns.templates import rewrite
from neaten.lint.questions.definitions import (
    is_abstract,
    is_protocol,
)
from neaten.lint.questions.inference import type_of
from neaten.lint.questions.remembering import remembered
from neaten.lint.questions.types import typing_member
from neaten.lint.questions.values import (
    UNKNOWN,
    constant_value,
    is_same,
    plain_identifier,
)
from neaten.lint.registry import rule
from neaten.lint.sieves.names import imports_of, rebinding_classes
from neaten.lint.sieves.shapes import having
from neaten.semantic import contexts
from neaten.syntax import token_kinds as tk
from neaten.syntax.view import (
    AnnotatedAssignment,
    Assignment,
    Attribute,
    Boolean,
    Call,
    Class,
    Constant,
    Dict,
    ExpressionStatement,
    Function,
    Keyword,
    Name,
    Node,
    Number,
    Pass,
    Span,
    Starred,
    String,
    Tuple,
)


@rule("unnecessary-placeholder", "PIE790", on=Pass, once=True, fix=SAFE)
def needless_placeholder(file: File, statement: Pass | None = None) -> None:
    """`pass` and `...` only fill a block that has nothing else, not even a docstring.

    Flagged:
        class Timeout(Exception):
            "The server took too long."
            pass
    Fixed:
        class Timeout(Exception):
            "The server took too long."
    Fine:
        from typing import Protocol
        class Closable(Protocol):
            def close(self) -> int:
                "To a type checker, the dots say that there is no body."
                ...
    """
    for placeholder in [statement] if statement else _ellipses(file):
        body = siblings(file, placeholder)
        if len(body) > 1 and (statement or not _marks_missing_body(file, placeholder)):
            fix = _without_placeholder(file, placeholder)
            first = (
                next((each for each in body if each.text not in ("pass", "...")), None)
                if placeholder == body[0]
                else None
            )
            if isinstance(first, ExpressionStatement) and isinstance(
                first.value, String
            ):
                at_level(fix, UNSAFE)  # that string would become a docstring
            file.report(placeholder, f"this block needs no `{placeholder.text}`", fix)


def _ellipses(file: File) -> list[Node]:
    return [
        each
        for each in having(file, ExpressionStatement, (Constant,))
        if each.value.text == "..."
    ]


def _marks_missing_body(file: File, ellipsis: Node) -> bool:
    function = ellipsis.enclosing(Function)
    owner = ellipsis.enclosing(Class)
    return (
        file.is_in(ellipsis, contexts.TYPE_CHECKING)
        or (function is not None and is_abstract(file, function))
        or (owner is not None and is_protocol(file, owner))
    )


def _without_placeholder(file: File, statement: Node) -> Fix:
    """A comment after it stays, on a line of its own."""
    fix = delete_statement(file, statement)
    rest = file.source[statement.end : whole_lines(file, statement).end]
    if rest.lstrip().startswith(b"#") and starts_line(file, statement):
        fix.replacements = [(statement.start, statement.end + rest.index(b"#"), b"")]
    return fix


@rule("duplicate-class-field-definition", "PIE794", fix=UNSAFE)
def field_defined_twice(file: File) -> None:
    """The second definition silently replaces the first.

    Only an exact repeat has a fix: of two that differ, you must choose.

    Flagged:
        class User(Model):
            name = Text()
            email = Text()
            name = Text()
    Fixed:
        class User(Model):
            name = Text()
            email = Text()
    Fine:
        class Admin(User):
            fields = ["name"]
            fields = fields + ["role"]
    """
    for definition in rebinding_classes(file):
        _report_repeated_fields(file, definition)


def _report_repeated_fields(file: File, definition: Class) -> None:
    fields: dict[str, Node] = {}
    for statement in definition.body:
        if not isinstance(statement, (Assignment, AnnotatedAssignment)):
            continue
        target, *rest = statement.children
        if not isinstance(target, Name) or (
            isinstance(statement, Assignment) and len(rest) > 1
        ):
            continue
        name = target.name
        if earlier := fields.get(name):
            if not any(each.name == name for each in rest[-1].find(Name)):
                fix = (
                    delete_statement(file, statement)
                    if is_same(earlier, statement)
                    else None
                )
                file.report(statement, f"the class has a field {name} already", fix)
        fields[name] = statement


@rule("non-unique-enums", "PIE796")
def repeated_enum_value(file: File) -> None:
    """A member with the value of another is only its alias, and iteration skips it.

    Flagged:
        from enum import Enum
        class Level(Enum):
            LOW = 1
            HIGH = 1
    Fine:
        from enum import Enum, auto
        class Level(Enum):
            LOW = auto()
            HIGH = auto()
    Fine:
        from enum import IntEnum
        class Signal(IntEnum):
            ABRT = 6
            IOT = 6
    """
    if not imports_of(file, frozenset(["enum"])):
        return
    for definition in file.module.find(Class):
        seen: set[str] = set()
        # In an IntEnum or a Flag, a second name for a number is usually meant.
        is_plain = "enum.Enum" in map(file.resolve, definition.bases)
        for member in definition.body if is_plain else ():
            if isinstance(member, Assignment) and not _is_unspecified(
                file, member.value
            ):
                value = constant_value(member.value)
                key = member.value.text if value is UNKNOWN else repr(value)
                if key in seen:
                    file.report(member, "an earlier member has this value")
                seen.add(key)


def _is_unspecified(file: File, value: Node) -> bool:
    """`auto()`, or a stub's `...`."""
    if any(file.resolve(call.function) == "enum.auto" for call in value.find(Call)):
        return True
    if isinstance(value, Call) and typing_member(file, value.function) == "cast":
        value = value.children[-1]
    return file.is_stub and value.text == "..."


@rule("unnecessary-spread", "PIE800", fix=SAFE)
def dict_unpacked_in_dict(file: File) -> None:
    """A dict that is built only to be unpacked into another is a needless step.

    Flagged:
        options = {**defaults, **{"debug": True}}
    Fixed:
        options = {**defaults, "debug": True}
    Fine:
        options = {**defaults, **overrides}
    """
    for unpacking in having(file, Starred, (Dict,)):
        inner, outer = unpacking.value, unpacking.parent
        if isinstance(inner, Dict) and isinstance(outer, Dict):
            file.report(
                inner,
                "write these entries in the outer dict",
                _inlined(file, unpacking, inner),
            )


def _inlined(file: File, unpacking: Starred, inner: Dict) -> Fix:
    parts = inner.children
    if not parts:
        after = token_after(file, unpacking.end)
        has_comma = tk.is_comma(file.tree.tokens.kind(after))
        end = file.tree.tokens.end(after) if has_comma else unpacking.end
        return _without_tokens(file, Span(unpacking.start, end))
    first, last = parts[0].outer, parts[-1].outer
    margins = Span(unpacking.start, first.start), Span(last.end, unpacking.end)
    if not any(map(file.has_comments, margins)):
        return delete(margins[0]) + delete(margins[1])
    return _without_tokens(file, margins[0]) + _without_tokens(file, margins[1])


def _without_tokens(file: File, span: Span) -> Fix:
    """Its comments and its line breaks stay."""
    tokens = file.tree.tokens
    inside = range(token_after(file, span.start), token_after(file, span.end))
    return Fix([(tokens.start(token), tokens.end(token), b"") for token in inside])


@rule("unnecessary-dict-kwargs", "PIE804", fix=SAFE)
def dict_unpacked_in_call(file: File) -> None:
    """Keys that are plain names can be keywords, which tools can check.

    Flagged:
        connect(host, **{"port": 22, "user": name})
    Fixed:
        connect(host, port=22, user=name)
    Fine:
        render(**{"class": "wide", "data-id": 1})
    """
    for keyword in having(file, Keyword, (Dict,)):
        display, call = keyword.value, keyword.parent
        if keyword.name or not isinstance(display, Dict) or not isinstance(call, Call):
            continue
        entries = display.entries
        names = [plain_identifier(key) for key, _ in entries]
        fix: Fix | None = None
        if len(entries) == 1 and entries[0][0] is None:
            fix = replace(keyword, f"**{entries[0][1].outer_text}")
        elif not all(names):
            continue
        elif not entries:
            fix = delete_items(file, call.children[1:], [keyword])
        elif all(_times_passed(file, call)[name] == 1 for name in names):
            values = [value.outer_text for _, value in entries]
            fix = replace(keyword, ", ".join(map("{}={}".format, names, values)))
        file.report(keyword, "pass these as keywords, with no dict", fix)


@remembered
def _times_passed(file: File, call: Call) -> Counter[str | None]:
    """For each keyword. One that is written twice is a syntax error."""
    passed = Counter(keyword.name for keyword in call.keywords)
    for keyword in call.keywords:
        if not keyword.name and isinstance(display := keyword.value, Dict):
            passed.update(plain_identifier(key) for key, _ in display.entries)
    return passed


@rule("reimplemented-container-builtin", "PIE807", match=("lambda: []", "lambda: {}"),
      replace=("list", "dict"), fix=SAFE,
      message="write list or dict, with no lambda")  # fmt: skip
def lambda_for_empty(file: File, function: Node) -> None:
    """`list` and `dict` are functions that make an empty one already.

    Flagged:
        groups = defaultdict(lambda: [])
    Fixed:
        groups = defaultdict(list)
    Fine:
        groups = defaultdict(lambda: [0])
    """


@rule("unnecessary-range-start", "PIE808", match="range($START, $STOP)", fix=SAFE)
def range_from_zero(file: File, call: Call, start: Node, stop: Node) -> None:
    """A range starts at 0 unless it is told otherwise.

    Flagged:
        rows = range(0, height)
    Fixed:
        rows = range(height)
    Fine:
        rows = range(0, height, 2)
    """
    if isinstance(start, Number) and repr(start.value) == "0":
        file.report(
            start,
            "a range starts at 0 anyway",
            delete_items(file, [start, stop], [start]),
        )


@rule(
    "multiple-starts-ends-with",
    "PIE810",
    methods=("endswith", "startswith"),
    fix=UNSAFE,
)
def repeated_affix_test(file: File, call: Call) -> None:
    """`startswith` and `endswith` take a tuple, and try each of its strings.

    The fix is unsafe, since an argument may itself be a tuple.

    Flagged:
        is_web = url.startswith("http:") or url.startswith("https:")
    Fixed:
        is_web = url.startswith(("http:", "https:"))
    Fine:
        is_hidden = name.startswith(".") or name.endswith("~")
    """
    either = call.parent
    if not isinstance(either, Boolean) or either.operator != "or":
        return
    calls = _affix_tests(file, either).get(call.function.text, [])
    if len(calls) > 1 and calls[0] == call:
        affixes = [affix.outer_text for each in calls for affix in _affixes_of(each)]
        merged = f"{call.function.text}(({', '.join(affixes)}))"
        others = set(calls)
        operands = [
            merged if each == call else each.outer_text
            for each in either.operands
            if each == call or each not in others
        ]
        fix = rewrite(file, either, "$TEST", test=" or ".join(operands))
        file.report(either, f"call {call.function.text} once, with a tuple", fix)


@remembered
def _affix_tests(file: File, either: Boolean) -> dict[str, list[Call]]:
    """Its operands such as `name.method(affix)`, by `name.method`."""
    tests: dict[str, list[Call]] = {}
    for call in either.operands:
        if not isinstance(call, Call) or len(call.children) != 2:
            continue
        method, affix = call.children
        is_several = isinstance(affix, Starred | Keyword) or (
            isinstance(affix, Name) and type_of(file, affix) == "tuple"
        )
        if (
            isinstance(method, Attribute)
            and isinstance(method.value, Name)
            and not is_several
        ):
            tests.setdefault(method.text, []).append(call)
    return tests


def _affixes_of(call: Call) -> list[Node]:
    affix = call.arguments[0]
    return affix.elements if isinstance(affix, Tuple) else [affix]
