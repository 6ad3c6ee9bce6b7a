"""Matching a pattern against the nodes of a file."""

import sys
from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from neaten.lint.patterns.holes import DOLLAR, hole_in, parse_with_holes
from neaten.lint.patterns.parts import Word, is_same, parts_of, word_of
from neaten.semantic import binding_kinds as bk
from neaten.semantic.model import Model
from neaten.syntax import node_kinds as nk
from neaten.syntax.view.base import Node, Span
from neaten.syntax.view.expressions import (
    Attribute,
    Boolean,
    Dict,
    Keyword,
    Set,
    Starred,
    Tuple,
)
from neaten.syntax.view.literals import Bytes, FString, Name, Number, String
from neaten.syntax.view.statements import Block, Class, Function
from neaten.text.errors import SourceError

# What a part of a pattern is.
WORD: Final[i64] = 0
NODE: Final[i64] = 1
DOTTED_NAME: Final[i64] = 2  # it matches by what it resolves to
HOLE: Final[i64] = 3
MANY: Final[i64] = 4
# The last of these takes what is left, so a row of n parts costs at most n squared.
MOST_MANY_IN_A_ROW: Final = 3
DEEPEST: Final = 40
PASSED_OVER: Final = "(passed over)"  # as a hole: what a template would lose


@final
class Part:
    def __init__(self, role: i64, text: str) -> None:
        self.role: Final = role
        self.text: Final = text  # the word, the dotted name, or the hole's name
        self.view: type = Node
        self.kind: i64 = 0  # in the tree
        self.parts: list[Part] = []
        self.decorators: list[Part] = []  # with none, a definition may have any


def part_for(span: Span, depth: int) -> Part:
    if isinstance(span, Word):
        hole = hole_in(span.text)
        return hole_part(hole) if hole else Part(WORD, span.text.replace(DOLLAR, "$"))
    assert isinstance(span, Node)
    if depth > DEEPEST:
        raise SourceError("limit", f"this is nested over {DEEPEST} deep", 1, 1)
    kind = span.tree.kind(span.index)
    if kind != nk.BLOCK and (hole := hole_in(span.text)):
        part = hole_part(hole)
        return tuple_of(part) if part.role == MANY and span.outer is not span else part
    dotted = dotted_name(span)
    part = Part(DOTTED_NAME, dotted) if dotted else Part(NODE, "")
    part.view = type(span)
    part.kind = kind
    if isinstance(span, String):  # a `$` in a string is no hole
        part.parts = [Part(WORD, span.value.replace(DOLLAR, "$"))]
    elif not dotted:
        part.parts = row_for(parts_of(span), depth + 1, MOST_MANY_IN_A_ROW)
    if isinstance(span, (Function, Class)):
        part.decorators = [part_for(each, depth + 1) for each in span.decorators]
    return part


def hole_part(hole: str) -> Part:
    return Part(MANY if hole.startswith("$$$") else HOLE, hole.lstrip("$"))


def tuple_of(many: Part) -> Part:
    """`($$$XS)` has no comma, but can only mean a tuple."""
    part = Part(NODE, "")
    part.view, part.kind, part.parts = Tuple, nk.TUPLE, [many]
    return part


def row_for(spans: list[Span], depth: int, most_many: int) -> list[Part]:
    row = [part_for(span, depth) for span in spans]
    if len([part for part in row if part.role == MANY]) > most_many:
        raise SourceError("limit", f"one list here has over {most_many} of $$$", 1, 1)
    return row


def dotted_name(node: Node) -> str:
    """`a.b.c`, if the node is just that and has no hole; else ``."""
    names: list[str] = []
    while isinstance(node, Attribute) and len(names) < DEEPEST:
        names.append(node.name)
        node = node.value
    if not isinstance(node, Name):
        return ""
    dotted = ".".join([node.name, *reversed(names)])
    return "" if DOLLAR in dotted else dotted


@final
class Pattern:
    """One expression, one statement, or a run of statements. Raises SourceError."""

    def __init__(self, source: str) -> None:
        nodes: list[Span] = list(parse_with_holes(source))
        # A run is tried from each statement on, which is one more many-hole.
        self.row = row_for(nodes, 0, 1)
        if self.row[0].role >= HOLE and (len(nodes) == 1 or self.row[0].role == MANY):
            raise SourceError(
                "syntax-error", "a pattern needs more than a hole to start with", 1, 1
            )
        # The name that every match has, and how many nodes below the match it stands.
        self.hinge = ""
        self.hinge_depth: i64 = 0
        self.hinge_is_bare = False  # it is no attribute, so any name may be it
        self.has_names = False  # which must be resolved
        self.words: list[bytes] = []  # that the text of every matching file has
        self.conditions: dict[str, Callable[[Span], bool]] = {}  # by hole
        for part in self.row:
            self.survey(part, 0, len(nodes) == 1)

    def survey(self, part: Part, depth: i64, may_hinge: bool) -> None:
        name = ""
        if part.role == DOTTED_NAME:
            name = part.text.rpartition(".")[2]
            self.has_names = True
        elif (
            part.role == NODE
            and part.kind == nk.ATTRIBUTE
            and part.parts[-1].role == WORD
        ):
            name = part.parts[-1].text
        if len(name):
            self.words.append(name.encode())
        if may_hinge and len(name) > len(self.hinge):  # a longer name is a rarer one
            self.hinge, self.hinge_depth = name, depth
            self.hinge_is_bare = part.text == name
        is_literal = issubclass(part.view, (Number, String, Bytes, FString))
        for inner in part.parts:
            if inner.role == WORD and not is_literal and "." not in inner.text:
                self.words.append(inner.text.encode())
            # `parent` passes over blocks, and over the leading part of `a or b or c`.
            is_direct = inner.kind != nk.BLOCK and part.view is not Boolean
            self.survey(inner, depth + 1, may_hinge and is_direct)
        for inner in part.decorators:
            self.survey(inner, depth + 1, False)


@final
class Capture:
    """What a hole stands for: parts `start` up to `stop` of a row."""

    def __init__(
        self, name: str, row: list[Span], start: i64, stop: i64, is_many: bool
    ) -> None:
        self.name: Final = name
        self.row: Final = row
        self.start: Final = start
        self.stop: Final = stop
        self.is_many: Final = is_many

    def value(self) -> Span | list[Span]:
        return (
            self.row[self.start : self.stop] if self.is_many else self.row[self.start]
        )


@final
class Matcher:
    """With `is_strict`, a name in a pattern matches only an import or a builtin."""

    def __init__(self, model: Model) -> None:
        self.model: Final = model
        self.captures: Final[list[Capture]] = []
        self.is_strict = True
        self.conditions: dict[str, Callable[[Span], bool]] = {}
        self.reached: i64 = 0  # where in its row the last match ended

    def match(self, pattern: Pattern, row: list[Span], start: i64) -> bool:
        """Do the parts from `start` on begin with the pattern?"""
        self.captures.clear()
        self.conditions = pattern.conditions
        return self.match_row(pattern.row, 0, row, start, False)

    def match_around(self, pattern: Pattern, node: Node) -> i64:
        """Where the part of the node that matches ends, or 0.

        As a surrounding, `if $C: $$$` takes the first branch of any `if`, and
        `def $F($$$): $$$` an `async def` too.
        """
        part = pattern.row[0]
        if not nk.is_compound(part.kind) or type(node) is not part.view:
            return node.end if self.match(pattern, [node], 0) else 0
        row = self.row_of(part, node)
        is_async = word_of(row[0]) == "async" and part.parts[0].text != "async"
        start: i64 = 1 if is_async else 0
        # A many-hole must not run on past the block that ends the pattern.
        for stop in range(start + 1, len(row) + 1):
            self.captures.clear()
            if isinstance(row[stop - 1], Block) and self.has_decorators(part, node):
                if self.match_row(part.parts, 0, row[:stop], start, True):
                    return row[stop - 1].end
        return 0

    def holes(self) -> dict[str, Span | list[Span]]:
        return {capture.name: capture.value() for capture in self.captures}

    def match_row(
        self, wanted: list[Part], index: i64, row: list[Span], at: i64, is_whole: bool
    ) -> bool:
        while index < len(wanted):
            part = wanted[index]
            index += 1
            if part.role == MANY:
                return self.match_many(wanted, index, row, at, is_whole)
            if at == len(row) or not self.match_part(part, row, at):
                return False
            at += 1
        self.reached = at
        return at == len(row) or not is_whole

    def match_many(
        self, wanted: list[Part], rest: i64, row: list[Span], at: i64, is_whole: bool
    ) -> bool:
        """The hole before `rest` takes as few parts as it can."""
        last: i64 = len(row)
        is_last = True
        for part in wanted[rest:]:
            if part.role == MANY:
                is_last = False
            else:
                last -= 1
        takes_all = is_last and (is_whole or rest == len(wanted))
        count = len(self.captures)
        for stop in range(max(last, at) if takes_all else at, last + 1):
            if self.capture(Capture(wanted[rest - 1].text, row, at, stop, True)):
                if self.match_row(wanted, rest, row, stop, is_whole):
                    return True
            del self.captures[count:]
        return False

    def capture(self, new: Capture) -> bool:
        """A hole that stands twice must match the same code both times."""
        if not len(new.name) or new.name == "_":
            return True
        for old in self.captures:
            if old.name == new.name:
                size = new.stop - new.start
                return size == old.stop - old.start and all(
                    is_same(old.row[old.start + step], new.row[new.start + step])
                    for step in range(size)
                )
        self.captures.append(new)
        return True

    def match_part(self, part: Part, row: list[Span], at: i64) -> bool:
        found = row[at]
        if part.role == HOLE:
            if not fills_a_hole(found):
                return False
            if part.text in self.conditions and not self.conditions[part.text](found):
                return False
            return self.capture(Capture(part.text, row, at, at + 1, False))
        if isinstance(found, Word):
            return part.role == WORD and found.text == part.text
        assert isinstance(found, Node)
        if part.role == DOTTED_NAME:
            if part.kind == nk.STORED_NAME:  # `id = $X` is not about the builtin
                return word_of(found) == part.text
            return self.is_named(found, part.text)
        if type(found) is not part.view and not (
            isinstance(found, Dict) and is_any_braces(part)
        ):
            return False
        if not self.has_decorators(part, found):
            return False
        return self.match_row(part.parts, 0, self.row_of(part, found), 0, True)

    def row_of(self, part: Part, node: Node) -> list[Span]:
        """A definition's type parameters and return type may go unmentioned."""
        row = parts_of(node)
        if not isinstance(node, (Function, Class)):
            return row
        size = len(row)
        wanted = [each.text for each in part.parts if each.role == WORD]
        words = [each.text if isinstance(each, Word) else "" for each in row]
        if "->" in words and "->" not in wanted:
            del row[words.index("->") : words.index("->") + 2]
        if "[" in words and "[" not in wanted:
            del row[words.index("[") : words.index("]") + 1]
        if len(row) < size:
            self.captures.append(Capture(PASSED_OVER, row, 0, 0, True))
        return row

    def has_decorators(self, part: Part, node: Node) -> bool:
        if not len(part.decorators) or not isinstance(node, (Function, Class)):
            return True
        return self.match_row(part.decorators, 0, list(node.decorators), 0, True)

    def is_named(self, node: Node, wanted: str) -> bool:
        if not isinstance(node, (Name, Attribute)):
            return False
        model = self.model
        if model.resolve(node.index) == wanted:
            return True
        if self.is_strict or dotted_name(node) != wanted:
            return False
        # It is spelled as wanted, so it matches unless it hides what that must mean.
        binding = model.binding(model.tree.subtree_start(node.index))
        if binding is None:
            return True
        root, is_dotted = binding.name, "." in wanted
        if binding.kind == bk.FROM_IMPORT and binding.origin.startswith(root + "."):
            return True  # `datetime.now`, after `from datetime import datetime`
        if root in model.builtin_names or (
            is_dotted and root in sys.stdlib_module_names
        ):
            return False
        if binding.kind & bk.ANY_IMPORT:
            return binding.word == root
        return not is_imported(model, root)


def is_imported(model: Model, name: str) -> bool:
    """At the top of the module, whatever has hidden it since."""
    binding = model.module().bindings.get(name)
    while binding is not None and not binding.kind & bk.ANY_IMPORT:
        binding = binding.previous
    return binding is not None


def fills_a_hole(part: Span) -> bool:
    """A name, an expression or a statement does; an operator or `a=b` does not."""
    if isinstance(part, Word):
        return part.text.replace(".", "_").isidentifier()
    return not isinstance(part, (Keyword, Starred))


def is_any_braces(part: Part) -> bool:
    """`{$$$}` parses as a set, but stands for a dict as well."""
    return part.view is Set and len(part.parts) == 3 and part.parts[1].role == MANY
