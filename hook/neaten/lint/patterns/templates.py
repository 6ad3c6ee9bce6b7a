"""Filling in a template, with the parentheses, indentation and imports it needs."""

import re
import sys
from collections.abc import Mapping, Sequence
from functools import cache

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import delete_statement, indentation, replace, starts_line
from neaten.lint.file import File
from neaten.lint.importing import name_for
from neaten.lint.patterns.holes import DOLLAR, hole_in, parse_with_holes
from neaten.lint.patterns.matcher import dotted_name
from neaten.lint.patterns.parts import Word, parts_of
from neaten.lint.precedence import fits
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.parser import parse_into
from neaten.syntax.tree import Tree
from neaten.syntax.view import (
    Attribute,
    Block,
    ExpressionStatement,
    Name,
    Node,
    Span,
    String,
)
from neaten.syntax.view.viewer import TreeViewer
from neaten.text.errors import SourceError

Filling = Span | Sequence[Span] | str  # code of the file, or new text


class CannotWrite(Exception):
    """The template has no faithful text at this place, so there is no fix."""


class Template:
    """Raises SourceError."""

    def __init__(self, source: str) -> None:
        self.nodes = parse_with_holes(source)
        tokens = self.nodes[0].tree.tokens
        self.text = tokens.text[: tokens.size].rstrip()
        self.holes: list[tuple[Span, str]] = []  # each with its name
        self.names: list[tuple[Span, str]] = []  # builtins, and what needs an import
        waiting: list[Span] = list(self.nodes)
        while waiting:
            part = waiting.pop()
            assert isinstance(part, Node | Word)
            if not isinstance(part, Block) and (hole := hole_in(part.text)):
                is_statement = isinstance(part, ExpressionStatement)
                self.holes.append(
                    (
                        (
                            part.first_part()
                            if is_statement and isinstance(part, Node)
                            else part
                        ),
                        hole.lstrip("$"),
                    )
                )
            elif isinstance(part, Name | Attribute) and (dotted := dotted_name(part)):
                if not isinstance(part, Name) or part.is_read:
                    self.names.append((part, dotted))
            elif isinstance(part, Node) and not isinstance(part, String):
                waiting += parts_of(part) + getattr(part, "decorators", [])


template_for = cache(Template)


def rewrite(
    file: File,
    old: Node | Sequence[Node],
    template: str,
    *,
    from_imports: bool = False,
    **holes: Filling,
) -> Fix | None:
    """Replace an expression, a statement or a run of them.

        rewrite(file, call, "$ITEMS[::-1]", items=call.arguments[0])

    A dotted name in the template is written as the file imports it, or else gets an
    import: with `from_imports`, one of the form `from a import b`.
    """
    fillings = {name.upper(): filling for name, filling in holes.items()}
    nodes = [old] if isinstance(old, Node) else list(old)
    try:
        return _Writer(file, nodes, from_imports).write(
            template_for(template), fillings
        )
    except CannotWrite:
        return None


def report_match(
    file: File,
    found: Sequence[Span],
    holes: Mapping[str, Span | Sequence[Span]],
    message: str,
    template: str | None,
) -> None:
    """The message may show holes too. An empty template deletes a statement."""
    nodes = [node for node in found if isinstance(node, Node)]

    def shown(hole: re.Match[str]) -> str:
        filling = holes.get(hole[1])
        return (
            hole[0]
            if filling is None
            else " ".join(file.text(_span_of(filling)).split())
        )

    fix = None
    if template:
        fix = rewrite(file, nodes, template, from_imports=False, **holes)
    elif (
        template is not None
        and len(nodes) == 1
        and (statement := _as_statement(nodes[0]))
    ):
        fix = delete_statement(file, statement)
    span = nodes[0] if len(nodes) == 1 else _span_of(nodes)
    file.report(span, re.sub(r"\$+(\w+)", shown, message), fix)


def _span_of(filling: Span | Sequence[Span]) -> Span:
    if isinstance(filling, Span):
        return filling
    if not filling:
        return Span(0, 0)
    first, last = (
        part.outer if isinstance(part, Node) else part
        for part in (filling[0], filling[-1])
    )
    return Span(first.start, last.end)


def _is_statement(part: Span) -> bool:
    return isinstance(part, Node) and nk.is_statement(part.tree.kind(part.index))


def _as_statement(node: Node) -> Node | None:
    if _is_statement(node):
        return node
    return node.parent if isinstance(node.parent, ExpressionStatement) else None


def _parsed(text: str) -> list[Node] | None:
    tree = Tree()
    try:
        parse_into(tree, text.encode())
    except SourceError:
        return None
    return TreeViewer(tree).view(tree.count - 1).children


def _expression(text: str) -> tuple[Node | None, bool]:
    """The expression that a text is, and whether it is one only inside parentheses."""
    for is_enclosed, source in ((False, text), (True, f"({text}\n)")):
        statements = _parsed(source)
        if (
            statements
            and len(statements) == 1
            and isinstance(statements[0], ExpressionStatement)
        ):
            return statements[0].value, is_enclosed
        if statements:
            break
    return None, False


def reindented(text: str, old: str, new: str) -> str:
    """Indent the lines after the first anew, but for those inside strings."""
    if "\n" not in text or old == new:
        return text
    tree = Tree()
    source = text.encode()
    prefix = b"if 1:\n" + old.encode() if old else b""
    try:
        parse_into(tree, prefix + source)
    except SourceError:
        return text  # an expression that needs brackets, where any indentation will do
    tokens = tree.tokens
    in_strings = {
        line_break.start() - len(prefix)
        for token in range(tokens.count)
        if tk.FSTRING_TEXT <= tokens.kind(token) <= tk.COMPLEX_STRING
        for line_break in re.compile(b"\n").finditer(
            tokens.text, tokens.start(token), tokens.end(token)
        )
    }

    def moved(line_break: re.Match[bytes]) -> bytes:
        return (
            line_break[0] if line_break.start() in in_strings else b"\n" + new.encode()
        )

    return re.sub(b"\n" + re.escape(old.encode()) + b"(?!\n)", moved, source).decode()


class _Writer:
    def __init__(self, file: File, old: list[Node], from_imports: bool) -> None:
        self.file = file
        self.old = old
        self.from_imports = from_imports
        self.imports = Fix([])

    def write(self, template: Template, fillings: Mapping[str, Filling]) -> Fix:
        changes = [(part, self.name(dotted)) for part, dotted in template.names]
        changes += [
            self.hole(template, part, fillings[name]) for part, name in template.holes
        ]
        pieces, position = [], 0
        for span, text in sorted(changes, key=lambda change: change[0].start):
            pieces += [
                template.text[position : span.start].decode().replace(DOLLAR, "$"),
                text,
            ]
            position = max(position, span.end)
        pieces.append(template.text[position:].decode().replace(DOLLAR, "$"))
        text = "".join(pieces)
        expression, needs_brackets = _expression(text)
        if expression and not _is_statement(self.old[0]):
            return self.imports + self.place_expression(
                text, expression, needs_brackets
            )
        return self.imports + self.place_statements(
            f"({text})" if needs_brackets else text
        )

    def name(self, dotted: str) -> str:
        file, place = self.file, self.old[0]
        if found := self.known_name(dotted):
            self.imports += found[1]
            return found[0]
        root = dotted.partition(".")[0]
        if root in file.model.builtin_names or (
            root != dotted and root in sys.stdlib_module_names
        ):
            raise CannotWrite  # something else has taken its name
        binding = file.lookup(root, place)
        if binding is None and root != dotted:
            raise CannotWrite
        return dotted

    def known_name(self, dotted: str) -> tuple[str, Fix] | None:
        root, dot, rest = dotted.partition(".")
        if root in self.file.model.builtin_names:
            builtin = name_for(self.file, self.old[0], root)
            return builtin and (builtin[0] + dot + rest, builtin[1])
        return name_for(self.file, self.old[0], dotted, self.from_imports)

    def hole(
        self, template: Template, part: Span, filling: Filling
    ) -> tuple[Span, str]:
        if isinstance(filling, str):
            new, needs_brackets = _expression(filling)
            is_loose = new and isinstance(part, Name) and not fits(new, part)
            return part, f"({filling})" if is_loose or needs_brackets else filling
        if not isinstance(filling, Span) and not filling:
            return _empty_hole(template, part)
        first = filling if isinstance(filling, Span) else filling[0]
        if _is_statement(first):
            line = template.text[: part.start].rpartition(b"\n")[2].decode()
            old = indentation(self.file, first)
            text = self.file.text(self.with_comments(_span_of(filling)))
            return part, reindented(text, old, line[: len(line) - len(line.lstrip())])
        if isinstance(filling, Node) and isinstance(part, Name):
            outer = filling.outer
            if "\n" in self.file.text(outer) and outer is not filling:
                return part, self.file.text(outer)
            return part, filling.text if fits(filling, part) else f"({filling.text})"
        return part, self.file.text(_span_of(filling))

    def with_comments(self, statements: Span) -> Span:
        """With the comment lines above them, if those are in what is replaced."""
        above = re.search(
            rb"(?:^[ \t]*#.*\n)+[ \t]*\Z",
            self.file.source[self.old[0].start : statements.start],
            re.MULTILINE,
        )
        if not above:
            return statements
        return Span(statements.start - len(above[0].lstrip()), statements.end)

    def place_expression(self, text: str, new: Node, needs_brackets: bool) -> Fix:
        old = self.old[0]
        source = self.file.source
        is_enclosed = old.outer is not old
        is_in_brackets = is_enclosed or _is_in_brackets(old)
        is_loose = not is_enclosed and not fits(new, old)
        if (
            needs_brackets and new.start == 0
        ):  # a tuple or a generator took them as its own
            is_loose = not is_enclosed
        if is_loose or (needs_brackets and not is_in_brackets):
            text = f"({text})"
        # `not"a"` and `"a"if b` are valid, but a name there would join the keyword.
        if re.fullmatch(
            rb"\w\w", source[old.start - 1 : old.start] + text[:1].encode()
        ):
            text = " " + text
        if re.fullmatch(rb"\w\w", text[-1:].encode() + source[old.end : old.end + 1]):
            text += " "
        return replace(old, text)

    def place_statements(self, text: str) -> Fix:
        file = self.file
        first, last = _as_statement(self.old[0]), _as_statement(self.old[-1])
        new = _parsed(text)
        if not first or not last or not new:
            raise CannotWrite
        # A pattern without decorators leaves a definition its own.
        keeps_decorators = not text.startswith("@") and first.text.startswith("@")
        span = Span(
            first.tree.start(first.index) if keeps_decorators else first.start, last.end
        )
        is_one_line = len(new) == 1 and not nk.is_compound(
            new[0].tree.kind(new[0].index)
        )
        shares_line = not starts_line(file, span) or re.compile(rb"[ \t]*;").match(
            file.source, span.end
        )
        if shares_line and not is_one_line:
            raise CannotWrite
        return replace(span, reindented(text, "", indentation(file, span)))


def _is_in_brackets(node: Node) -> bool:
    tokens = node.tree.tokens
    token = node.tree.last(node.index) + 1
    while not tk.ends_line(tokens.kind(token)) and not tk.is_closer(tokens.kind(token)):
        token = tokens.after(token)
    return tk.is_closer(tokens.kind(token))


def _empty_hole(template: Template, part: Span) -> tuple[Span, str]:
    """An empty hole takes a comma along, or leaves `pass` in a block."""
    if (
        isinstance(part, Node)
        and isinstance(part.parent, ExpressionStatement)
        and _is_statement(part.parent)
    ):
        is_alone = len(part.tree.children(part.tree.parent(part.parent.index))) == 1
        return part, "pass" if is_alone else ""
    if after := re.match(rb"\s*,\s*", template.text[part.end :]):
        return Span(part.start, part.end + after.end()), ""
    before = re.search(rb"\s*,\s*\Z", template.text[: part.start])
    return Span(before.start() if before else part.start, part.end), ""
