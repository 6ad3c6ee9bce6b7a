"""The file as a rule sees it: what to ask about a node, and where to report."""

import re
from typing import Final, TypeVar, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from neaten.lint.diagnostics import Diagnostics, Fix, Problem
from neaten.lint.options import BY_HAND, FileFacts, LintOptions
from neaten.lint.registry import Option, Rule
from neaten.semantic import contexts
from neaten.semantic.model import Model
from neaten.semantic.scopes import Binding, Scope
from neaten.syntax import node_kinds as nk
from neaten.syntax.view.base import Node, Span
from neaten.syntax.view.literals import Field, FString, String
from neaten.syntax.view.statements import Module
from neaten.syntax.view.viewer import TreeViewer
from neaten.text.characters import LF, TAB
from neaten.text.columns import NONE
from neaten.text.edits import Cause
from neaten.text.positions import LineTable
from neaten.text.searching import find_byte

T = TypeVar("T")


@final
class File:
    def __init__(
        self,
        model: Model,
        diagnostics: Diagnostics,
        options: LintOptions,
        facts: FileFacts,
    ) -> None:
        self.model: Final = model
        self.tree: Final = model.tree
        self.viewer: Final = TreeViewer(model.tree)
        self.diagnostics: Final = diagnostics
        self.options: Final = options
        self.facts: Final = facts
        self.is_stub: Final = facts.is_stub
        self.target_version: Final = options.target_version
        self.lines: Final = LineTable(model.tree.tokens.text)
        self.kinds: Final = model.kinds
        self.kinds.fill(model.tree)
        self.rule: Rule | None = None  # the one that is running
        self.memo: Final[dict[object, object]] = {}  # for what several rules work out

    @property
    def source(self) -> bytes:
        """UTF-8 with LF line ends. Some NUL bytes follow its last line."""
        return self.tree.tokens.text

    @property
    def module(self) -> Module:
        return cast(Module, self.viewer.view(self.tree.count - 1))

    def text(self, span: Span) -> str:
        return self.tree.tokens.text[span.start : span.end].decode()

    def option(self, option: Option[T]) -> T:
        for key, value in self.options.rule_options:
            if key == option.key:
                return cast(T, value)
        return option.default

    def has_comments(self, span: Span) -> bool:
        return self.tree.tokens.comment_start.has_any(span.start, span.end)

    def comments(self, word: bytes = b"") -> list[Span]:
        """Those that hold this lower-case word, in any case."""
        return [Span(start, end) for start, end in self.tree.tokens.comments_with(word)]

    def line_of(self, span: Span) -> int:
        return self.lines.line_of(span.start)

    def indexes_of(self, kind: i64) -> vec[i64]:
        """Of the nodes of one of `node_kinds`, in order."""
        return self.kinds.of_kind(kind)

    def nodes_of_kind(self, kind: i64) -> list[Node]:
        """For the few rules that want one of `node_kinds`, not a class of the view."""
        return [self.viewer.view(node) for node in self.indexes_of(kind)]

    def strings_with(self, text: bytes) -> list[Node]:
        """The strings whose source holds this; of joined ones, each such part."""
        tree, source = self.tree, self.source
        found: list[int] = []
        for kind in (nk.STRING, nk.FSTRING):
            for node in self.indexes_of(kind):
                end = tree.end(node)
                start = find_byte(source, text[0], tree.start(node), end)
                if start < end and source.find(text, start, end) >= 0:
                    found.append(node)
        return [self.viewer.view(node) for node in sorted(found)]

    def long_lines(self, limit: i64) -> list[Span]:
        """Those that may be wider: with more bytes than that, or with a tab."""
        source, size = self.source, self.tree.tokens.size
        has_tabs = TAB in source
        found: list[Span] = []
        start: i64 = 0
        while start < size:
            end = find_byte(source, LF, start, size)
            if end - start > limit or (
                has_tabs and find_byte(source, TAB, start, end) < end
            ):
                found.append(Span(start, end))
            start = end + 1
        return found

    # Names.

    def resolve(self, node: Node | None) -> str:
        """`os.path.join` for `join` after `from os.path import join`; a builtin's own
        name; `` for all else.
        """
        return "" if node is None else self.model.resolve(node.index)

    def binding(self, node: Node) -> Binding | None:
        """That which a name reads; or which a target, a parameter, an alias or a
        definition makes.
        """
        return self.model.binding(node.index)

    def lookup(self, name: str, node: Node) -> Binding | None:
        """What `name` would read, if it stood where the node does."""
        return self.model.lookup(name, node.index)

    def scope(self, node: Node) -> Scope:
        return self.model.scope(node.index)

    def is_in(self, node: Node, context: i64) -> bool:
        """Does it stand in any of these `contexts`?"""
        return self.model.context(node.index) & context != 0

    def node(self, index: i64) -> Node:
        """The view of a binding's or a scope's `node`."""
        return self.viewer.view(index)

    def name_span(self, binding: Binding) -> Span:
        tokens = self.tree.tokens
        return Span(tokens.start(binding.token), tokens.end(binding.token))

    def reads(self, binding: Binding) -> list[Node]:
        return [self.viewer.view(node) for node in self.model.reads_of(binding)]

    def is_dummy(self, name: str) -> bool:
        """Is it a name, such as `_`, that is meant to go unused?"""
        return re.search(self.options.dummy_names, name) is not None

    # Findings.

    def report(
        self,
        span: Span,
        message: str,
        fix: Fix | None = None,
        noqa_at: Span | None = None,
    ) -> None:
        """A `# noqa` counts on the span's first line, and on that of `noqa_at`."""
        rule = self.rule
        assert rule is not None
        cause = self.cause_at(span, message)
        if fix is not None and isinstance(span, Node) and self.breaks_string(span, fix):
            fix = None
        cause.fix_level = BY_HAND
        if fix is not None:
            cause.fix_level = rule.fix if fix.level is None else fix.level
            for code, level in self.options.fix_levels:
                if code == rule.code:
                    cause.fix_level = level
        problem = Problem(cause, fix if fix is not None and fix.replacements else None)
        problem.spans_lines = rule.spans_lines
        problem.noqa_at = NONE if noqa_at is None else noqa_at.start
        self.diagnostics.add(problem)

    def is_silenced(self, span: Span, noqa_at: Span | None = None) -> bool:
        also_at = NONE if noqa_at is None else noqa_at.start
        return self.diagnostics.suppressions.silences(self.cause_at(span, ""), also_at)

    def cause_at(self, span: Span, message: str) -> Cause:
        assert self.rule is not None
        cause = Cause(self.rule.name, message, span.start, span.end)
        cause.alias = self.rule.code or None
        return cause

    def breaks_string(self, node: Node, fix: Fix) -> bool:
        """Code in a quoted type or in an f-string's field cannot take just any text."""
        string: Node | None = None
        if self.is_in(node, contexts.QUOTED):
            string = node.enclosing(String)
        elif not isinstance(node, Field) and self.tree.is_in_field(node.index):
            field = node.enclosing(Field)
            while field is not None and not field.is_debug:
                string = field.enclosing(FString)
                field = field.enclosing(Field)
            if field is not None or (
                isinstance(string, FString) and string.is_template
            ):
                return True  # its source is part of the value
        if string is None:
            return False
        source = self.source
        quote = source[string.end - 1 : string.end]
        for start, end, text in fix.replacements:
            if string.start < start and end < string.end:
                if quote in text or b"\\" in text or b"\n" in text:
                    return True
                if text.startswith(b"{") and source[start - 1] == ord("{"):
                    return True
        return False
