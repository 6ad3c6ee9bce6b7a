"""Filling in a template, with the parentheses, indentation and imports it needs."""

import re
import sys
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from neaten.lint.diagnostics import Fix
from neaten.lint.editing import (
    delete,
    delete_statement,
    indentation,
    replace,
    siblings,
    starts_line,
    token_after,
    whole_lines,
)
from neaten.lint.file import File
from neaten.lint.importing import name_for
from neaten.lint.patterns.holes import DOLLAR, hole_in, parse_with_holes
from neaten.lint.patterns.matcher import dotted_name, is_imported
from neaten.lint.patterns.parts import Word, parts_of
from neaten.lint.precedence import fits
from neaten.syntax import node_kinds as nk
from neaten.syntax import token_kinds as tk
from neaten.syntax.parser import parse_into
from neaten.syntax.tree import Tree
from neaten.syntax.view import (
    Alias,
    Attribute,
    Block,
    Call,
    Class,
    ExpressionStatement,
    Function,
    Keyword,
    Name,
    Node,
    Parameter,
    Span,
    Starred,
    String,
    Tuple,
)
from neaten.syntax.view.viewer import TreeViewer
from neaten.text.errors import SourceError

Filling = Span | Sequence[Span] | str  # code of the file, or new text
LONGEST_QUOTE = 80  # characters of code in a message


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
        bound: set[str] = set()  # by the template itself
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
                else:
                    bound.add(dotted)
            elif isinstance(part, Node) and not isinstance(part, String):
                waiting += parts_of(part) + getattr(part, "decorators", [])
                if isinstance(part, Alias):
                    bound.add(part.as_name or part.name.partition(".")[0])
                elif isinstance(part, Parameter | Function | Class):
                    bound.add(part.name or "")
        self.names = [
            each for each in self.names if each[1].partition(".")[0] not in bound
        ]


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
    return _Writer(file, nodes, from_imports).attempt(template, fillings)


def fix_for(
    file: File,
    nodes: list[Node],
    holes: Mapping[str, Filling],
    template: str,
    imported: frozenset[str] = frozenset(),
) -> Fix | None:
    """An empty template deletes statements. `imported` names are written as is."""
    if template:
        return _Writer(file, nodes, False, imported).attempt(template, holes)
    statements = [each for each in map(_as_statement, nodes) if each]
    if len(statements) < len(nodes):
        return None
    if len(statements) == 1:
        return delete_statement(file, statements[0])
    return (
        replace(span_of(statements), "pass")
        if len(statements) == len(siblings(file, statements[0]))
        else _delete_run(file, statements)
    )


def _delete_run(file: File, statements: list[Node]) -> Fix | None:
    span = span_of(statements)
    if not starts_line(file, span) or re.compile(rb"[ \t]*;").match(
        file.source, span.end
    ):
        return None
    return delete(whole_lines(file, span))


def report_match(
    file: File,
    found: Sequence[Span],
    holes: Mapping[str, Span | Sequence[Span]],
    message: str,
    template: str | None,
) -> None:
    nodes = [node for node in found if isinstance(node, Node)]
    fix = None if template is None else fix_for(file, nodes, holes, template)
    span = nodes[0] if len(nodes) == 1 else span_of(nodes)
    file.report(span, filled_message(file, message, holes), fix)


def filled_message(
    file: File, message: str, holes: Mapping[str, Span | Sequence[Span]]
) -> str:
    """A message may show holes too."""

    def shown(hole: re.Match[str]) -> str:
        filling = holes.get(hole[1])
        return hole[0] if filling is None else one_line(file, span_of(filling))

    return re.sub(r"\$+(\w+)", shown, message) if "$" in message else message


def one_line(file: File, span: Span) -> str:
    """Its code, or the start of that, for a message."""
    head = file.source[span.start : min(span.end, span.start + 10 * LONGEST_QUOTE)]
    text = " ".join(head.decode(errors="ignore").split())
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"


def span_of(filling: Span | Sequence[Span]) -> Span:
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


@lru_cache(maxsize=128)  # a filling is often the whole result, and many recur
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
    def __init__(
        self,
        file: File,
        old: list[Node],
        from_imports: bool,
        imported: frozenset[str] = frozenset(),
    ) -> None:
        self.imported = imported
        self.file = file
        self.old = old
        self.from_imports = from_imports
        self.imports = Fix([])

    def attempt(self, template: str, fillings: Mapping[str, Filling]) -> Fix | None:
        try:
            return self.write(template_for(template), fillings)
        except CannotWrite:
            return None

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
        root = dotted.partition(".")[0]
        binding = file.lookup(root, place)
        if root in self.imported or (
            binding is None and self.is_taken_for_granted(root)
        ):
            return dotted
        if found := self.known_name(dotted):
            # A variable of another function is not a module that wants importing.
            if found[0] == dotted and not binding and self.is_a_variable(root):
                raise CannotWrite
            self.imports += found[1]
            return found[0]
        if root in file.model.builtin_names or (
            root != dotted and root in sys.stdlib_module_names
        ):
            raise CannotWrite  # something else has taken its name
        if root != dotted and (
            binding is None or (not binding.origin and is_imported(file.model, root))
        ):
            raise CannotWrite
        return dotted

    def is_taken_for_granted(self, name: str) -> bool:
        """Does the old code read it with no binding, as after `from a import *`?"""
        names = [each for node in self.old for each in node.find(Name)]
        return any(each.name == name and not self.file.binding(each) for each in names)

    def is_a_variable(self, name: str) -> bool:
        if name in sys.stdlib_module_names:
            return False
        memo, key = self.file.memo, (_Writer.is_a_variable, name)
        if key not in memo:
            bindings = self.file.model.bindings_named(frozenset([name]))
            memo[key] = any(not each.origin for each in bindings)
        return name in ("self", "cls") or bool(memo[key])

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
            text = self.file.text(self.with_comments(span_of(filling)))
            return part, reindented(text, old, line[: len(line) - len(line.lstrip())])
        if inner := self.whole_list(template, part, span_of(filling)):
            return part, self.file.text(inner)
        is_single = isinstance(filling, Span) or len(filling) == 1
        if not isinstance(filling, Span) and isinstance(part, Name):
            if is_single and part.outer is not part:  # `($$$XS)` is a tuple
                return part, self.file.text(span_of(filling)) + ","
        if not is_single or not isinstance(first, Node) or not isinstance(part, Name):
            return part, self.file.text(span_of(filling))
        if "\n" in self.file.text(first.outer) and first.outer is not first:
            return part, first.outer_text
        is_loose = not isinstance(first, Keyword | Starred) and not fits(first, part)
        if "\n" in first.text and not _is_in_brackets(part):
            # With no brackets, a line that starts `+ b` is a statement of its own.
            whole, needs_brackets = _expression(first.text)
            is_loose = is_loose or needs_brackets or whole is None
        return part, f"({first.text})" if is_loose else first.text

    def whole_list(self, template: Template, part: Span, items: Span) -> Span | None:
        """A call's arguments keep their lines and their last comma in another call."""
        if not isinstance(part, Node) or not isinstance(part.parent, Call):
            return None
        if (
            template.text[part.start - 1 : part.start]
            + template.text[part.end : part.end + 1]
            != b"()"
        ):
            return None
        tokens = self.file.tree.tokens
        opener = token_after(self.file, items.start) - 1
        closer = token_after(self.file, items.end)
        closer += tk.is_comma(tokens.kind(closer))
        if tokens.kind(opener) != tk.CALL_LPAR or tokens.after(opener) != closer + 1:
            return None
        inner = Span(tokens.end(opener), tokens.start(closer))
        is_plain = not self.file.has_comments(
            Span(inner.start, items.start)
        ) and not self.file.has_comments(Span(items.end, inner.end))
        return inner if is_plain and "\n" in self.file.text(inner) else None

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
        is_loose = not is_enclosed and not fits(new, old)
        if needs_brackets and new.start == 0:  # a tuple or a generator took them
            is_loose = not is_enclosed
        if is_loose or (needs_brackets and not (is_enclosed or _is_in_brackets(old))):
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
    if isinstance(part, Node) and isinstance(pair := part.parent, Tuple):
        if len(pair.children) == 2:  # the one item that is left needs its comma
            if pair.children[0] == part:
                raise CannotWrite
            return part, ""
    if after := re.match(rb"\s*,\s*", template.text[part.end :]):
        return Span(part.start, part.end + after.end()), ""
    before = re.search(rb"\s*,\s*\Z", template.text[: part.start])
    return Span(before.start() if before else part.start, part.end), ""
